#include "formats/encoding/remarks.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/base/text.h"
#include "core/base/wording.h"

namespace flipbook {
namespace {

using Kind = Decoding::Remark::Kind;

/// The first word beyond ASCII, which is most likely a name; or else the first line.
std::string first_foreign_word(std::string_view text) {
  const auto is_in_word = [](char c) { return is_letter(c) || !is_ascii(c); };
  auto start = static_cast<std::size_t>(std::ranges::find_if_not(text, is_ascii) - text.begin());
  if (start == text.size()) return quoted_briefly(take_until(text, '\n'));
  while (start > 0 && is_letter(text[start - 1])) --start;
  text.remove_prefix(start);
  return quoted_briefly(take_while(text, is_in_word));
}

}  // namespace

void note_guess(std::string_view encoding, std::string_view text, std::uint64_t offset, const DecodingOptions& options,
                Decoding& decoding) {
  decoding.is_guessed = true;
  decoding.remarks.push_back(
      {Kind::note, offset,
       fmt::format("the text is not UTF-8, and is read as {}, which gives {}; if that is wrong, {}", encoding,
                   first_foreign_word(text), options.remedy)});
}

void refuse_unknown_encoding(std::uint64_t offset, const DecodingOptions& options, Decoding& decoding) {
  decoding.is_lossy = true;
  decoding.remarks.push_back(
      {Kind::refusal, offset,
       fmt::format("the text is not UTF-8, and has too little to tell what it is; {}", options.remedy)});
}

void report_misfit(std::string_view text, std::uint64_t offset, const DecodingOptions& options, Decoding& decoding) {
  if (std::exchange(decoding.is_lossy, true)) return;
  const bool is_chosen = !options.encoding.empty();
  std::string remark = fmt::format("the text is read as {}, but {} is not in that encoding",
                                   decoding.encoding.empty() ? "UTF-8" : decoding.encoding, first_foreign_word(text));
  if (!is_chosen) remark += fmt::format("; give joined files one by one, or {}", options.remedy);
  decoding.remarks.push_back({is_chosen ? Kind::note : Kind::failure, offset, std::move(remark)});
}

void report_joined_text(Decoding& decoding) {
  decoding.is_lossy = true;
  decoding.remarks.push_back(
      {Kind::failure, 0,
       "text in another encoding is joined to the UTF-16, and is not read; give each file on its own"});
}

void report_binary_data(std::uint64_t offset, Decoding& decoding) {
  if (decoding.binary_start) return;
  decoding.binary_start = offset;
  decoding.remarks.push_back(
      {Kind::failure, offset,
       fmt::format("after {} bytes, binary data or UTF-16 is joined to the text, and is not read; "
                   "give such a file on its own",
                   offset)});
}

}  // namespace flipbook
