#pragma once

// What decoding tells the user. An offset is in the decoded text, and `text` starts there.

#include "formats/encoding/decoding.h"

namespace flipbook {

void note_guess(std::string_view encoding, std::string_view text, std::uint64_t offset, const DecodingOptions& options,
                Decoding& decoding);
void refuse_unknown_encoding(std::uint64_t offset, const DecodingOptions& options, Decoding& decoding);
/// Once for a file. It is only a note if the user chose the encoding.
void report_misfit(std::string_view text, std::uint64_t offset, const DecodingOptions& options, Decoding& decoding);
void report_joined_text(Decoding& decoding);
void report_binary_data(std::uint64_t offset, Decoding& decoding);

}  // namespace flipbook
