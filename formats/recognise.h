#pragma once

#include <memory>
#include <string>

#include "formats/io/source.h"
#include "formats/records/format.h"

namespace flipbook {

struct Recognised {
  /// Null if the file is no game record; `why_not` then says what it is.
  const Format* format = nullptr;
  std::string why_not;
  /// Decoded, if the format is text.
  std::unique_ptr<PeekableSource> bytes;
  /// A view of the start of `bytes`.
  Head head;
};

/// Finds a file's format, unless `format` names it. A file that the user did not name must show its format early on.
Recognised recognise(std::unique_ptr<PeekableSource> bytes, std::string_view name, const Format* format,
                     const std::string& encoding, bool was_found);

}  // namespace flipbook
