#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>

#include "formats/encoding/decoding.h"
#include "formats/system/source.h"

namespace flipbook {

/// Replaces what `decode_text` would drop or change in this UTF-8, and returns whether there was any.
bool replace_undecodable(std::span<char> bytes);

/// The source as well-formed UTF-8, with `\n` for every line end, and without byte order marks and DOS end marks.
///
/// A file has one encoding: that of its byte order mark, or else the one in the options. Failing both, its first line
/// beyond ASCII decides, wherever that comes: it is UTF-8 if it can be, else what the text declares, else what ICU
/// guesses. `decoding` learns which, and gets a remark for a guess and for text that does not fit.
std::unique_ptr<Source> decode_text(std::unique_ptr<PeekableSource> bytes, DecodingOptions options,
                                    std::shared_ptr<Decoding> decoding);

using TakeNote = std::function<void(const std::string&)>;

/// All of a small file that is no game record, and to which `--encoding` does not apply. Throws `Failure` for any
/// remark but a note that `take_note` can have.
std::string read_side_text(std::unique_ptr<PeekableSource> bytes, std::size_t limit, const TakeNote& take_note);

}  // namespace flipbook
