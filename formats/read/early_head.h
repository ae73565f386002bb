#pragma once

#include <memory>
#include <string>

#include "formats/read/input.h"
#include "formats/system/source.h"

namespace flipbook {

/// A reader that was chosen before a slow pipe had sent a whole head may have chosen wrongly. This keeps what comes, to
/// find out.
class EarlyHead {
 public:
  /// The result hands on all that `bytes` gives, and must not outlive this.
  std::unique_ptr<PeekableSource> watch(std::unique_ptr<PeekableSource> bytes);
  bool is_complete() const { return is_complete_; }
  /// Throws a `Failure` unless the source's reader makes of the head what a file's reader would.
  void confirm(const InputSource& source, const Format* given_format) const;

 private:
  class Watcher;
  std::string bytes_;
  bool is_complete_ = false;
};

}  // namespace flipbook
