#pragma once

#include <memory>
#include <string>

#include "formats/encoding/decoding.h"
#include "formats/records/format.h"
#include "formats/system/source.h"

namespace flipbook {

/// How much of a text file a reader is shown, unless the file is shorter or starts a pipe with bare move lists.
constexpr std::size_t text_head_bytes = 32 << 10;

struct Recognised {
  /// Null if the file is no game record; `why_not` then says what it is.
  const Format* format = nullptr;
  std::string why_not;
  /// Decoded, if the format is text.
  std::unique_ptr<PeekableSource> bytes;
  /// A view of the start of `bytes`.
  Head head;
  /// Null unless it is text.
  std::shared_ptr<Decoding> decoding;
  /// The file only serves others, as a list of names does.
  bool is_companion = false;
  /// The head is short only because a pipe of bare move lists went quiet.
  bool is_head_early = false;
};

/// Finds a file's format, unless `format` names it. A file that the user did not name must show its format early on.
Recognised recognise(std::unique_ptr<PeekableSource> bytes, std::string_view name, const Format* format,
                     const std::string& encoding, bool was_found, std::span<const ColumnChoice> columns = {});

/// Whether some format's files are served by files of this name.
bool is_companion_name(std::string_view path);

}  // namespace flipbook
