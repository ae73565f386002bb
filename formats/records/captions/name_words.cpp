#include "formats/records/captions/name_words.h"

#include <functional>

#include "core/base/per_thread.h"
#include "core/base/unicode.h"
#include "formats/records/syntax/narrow_text.h"
#include "formats/records/syntax/text_memo.h"

namespace flipbook::typed {
namespace {

enum class LetterCase : std::uint8_t { none, lower, upper };

LetterCase case_of(std::string_view word) {
  if (word.empty() || is_ascii(word[0]))
    return word.empty() || !is_letter(word[0]) ? LetterCase::none
           : is_upper(word[0])                 ? LetterCase::upper
                                               : LetterCase::lower;
  // Latin, Greek and Cyrillic come before it.
  constexpr char32_t first_without_case = 0x530;
  const std::string_view first = word.substr(0, character_length(word));
  if (take_character(word) >= first_without_case) return LetterCase::none;
  return folded(first) == without_accents(first) ? LetterCase::lower : LetterCase::upper;
}

bool can_be_in_name(const Token& token) {
  using enum Sort;
  static constexpr Sorts shapes{word, code, country, month, weak, number, count, quoted, note, ornament, initial};
  static constexpr Sorts of_a_result{black, white, versus, wins, beats, loses, draw, bye, prose, clock, discs, ahead};
  if (!token.is_any({word, number, quoted, note})) return false;
  // "Kim Won" is a name, and "Kim won" is none.
  if (token.is(weak)) return !token.is_any(of_a_result) || case_of(token.text) == LetterCase::upper;
  return shapes.has_all(token.sorts);
}

using PaddedMemo = TextMemo<std::string, 256>;

/// The words in the form in which names are compared, each with a space on either side.
std::string_view padded_words(std::string_view name, PaddedMemo& memo) {
  const auto work_out = [](std::string_view typed, std::string& text) {
    text.assign(1, ' ');
    append_folded(text, NarrowText(typed).text());
    text += ' ';
    std::erase_if(text, [](char c) { return contains(",.!\"", c); });
  };
  return memo.recall(name, work_out).value;
}

}  // namespace

std::size_t longest_name(std::span<const Token> tokens) {
  // More words than any name has are a sentence.
  constexpr std::size_t most_words = 7;
  if (!tokens[0].is_any({Sort::word, Sort::quoted})) return 0;
  // In a chat, "<cedar>" is who speaks.
  if (tokens[0].text.starts_with('<')) return 1;
  std::size_t length = 0;
  while (length < std::min(most_words, tokens.size()) && can_be_in_name(tokens[length])) ++length;
  return length;
}

Sorts spelling_of(const Token& token) {
  if (token.text.starts_with('<')) return {Sort::speaker};
  if (case_of(token.text) != LetterCase::upper) return {};
  return {is_ascii(token.text[0]) ? Sort::ascii_capital : Sort::capital};
}

bool reads_like_prose(std::string_view name) {
  // Such as van, der and bin, which may lead to a word in lower case.
  constexpr std::size_t longest_particle = 3;
  bool has_capital = false;
  bool has_common_word = false;
  bool follows_particle = false;
  for (name = trim(name.substr(0, name.find('('))); !name.empty();) {
    const std::string_view word = take_while(name, [](char c) { return c != ' '; });
    name.remove_prefix(name.empty() ? 0 : 1);
    // As in "Bd 2 Ash".
    if (!name.empty() && parse_integer<std::uint8_t>(word)) return true;
    const LetterCase letter_case = case_of(word);
    const bool is_lower = letter_case == LetterCase::lower &&
                          std::ranges::none_of(word, [](char c) { return is_upper(c) || is_digit(c); });
    const bool is_particle = is_lower && count_characters(word) <= longest_particle && !name.empty();
    has_capital |= letter_case == LetterCase::upper;
    has_common_word |= is_lower && !is_particle && !(follows_particle && name.empty());
    follows_particle = is_particle;
  }
  return has_capital && has_common_word;
}

std::optional<Colour> player_called(std::string_view words, const Names& names) {
  if (words.ends_with("'s")) words.remove_suffix(2);
  if (words.empty()) return std::nullopt;
  FLIPBOOK_PER_THREAD(memos, std::array<PaddedMemo, 3>);
  const std::string_view wanted = padded_words(words, memos[2]);
  const std::string_view black = padded_words(names[0], memos[0]);
  const std::string_view white = padded_words(names[1], memos[1]);
  if (wanted.size() > std::max(black.size(), white.size()) || trim(wanted).empty()) return std::nullopt;
  if ((wanted == black) != (wanted == white)) return wanted == black ? Colour::black : Colour::white;
  if (contains(black, wanted) == contains(white, wanted)) return std::nullopt;
  return contains(black, wanted) ? Colour::black : Colour::white;
}

std::optional<Colour> player_mentioned(std::string_view text, const Names& names) {
  const auto is_gap = [](char c) { return is_ascii(c) && !is_alphanumeric(c) && c != '_'; };
  while (take_while(text, is_gap), !text.empty()) {
    const std::string_view word = take_while(text, std::not_fn(is_gap));
    if (const auto side = word.size() > 1 ? player_called(word, names) : std::nullopt) return side;
    // Some scripts join a name to the next word.
    if (is_ascii(word.back())) continue;
    if (!names[0].empty() && contains(word, names[0])) return Colour::black;
    if (!names[1].empty() && contains(word, names[1])) return Colour::white;
  }
  return std::nullopt;
}

}  // namespace flipbook::typed
