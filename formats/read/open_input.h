#pragma once

#include "formats/read/cutter.h"
#include "formats/read/recognise.h"

namespace flipbook {

/// One file while it is read: its blocks, each with what the user must hear about it.
class OpenInput {
 public:
  OpenInput(Recognised found, InputSource source, std::size_t block_bytes);

  /// Not to be called after the last block, or after a `Failure`.
  void next(InputBlock& into);
  Cutter& cutter() { return cutter_; }

 private:
  void pass_on_remarks(InputBlock& into);
  void watch_for_captions(InputBlock& into);

  std::shared_ptr<const InputSource> source_;
  std::shared_ptr<Decoding> decoding_;
  /// The reader was chosen for bare move lists, before a whole head had come.
  bool expects_bare_lists_;
  Cutter cutter_;
};

}  // namespace flipbook
