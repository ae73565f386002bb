#include "formats/records/captions/unspaced.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/records/captions/lexicon.h"

namespace flipbook::typed {
namespace {

/// Takes a number below 100 in Chinese numerals, such as 三十九.
std::optional<int> take_numeral(std::string_view& text) {
  const auto take_one_of = [&](std::u32string_view characters) {
    std::string_view rest = text;
    const std::size_t index = text.empty() ? std::u32string_view::npos : characters.find(take_character(rest));
    if (index == std::u32string_view::npos) return 0;
    text = rest;
    return static_cast<int>(index) + 1;
  };
  constexpr std::u32string_view units = U"一二三四五六七八九";
  const int first = take_one_of(units);
  if (take_one_of(U"十") == 0) return first == 0 ? std::nullopt : std::optional(first);
  return 10 * std::max(first, 1) + take_one_of(units);
}

/// The longest name, phrase or numeral with which the text starts; or its first character, with no sort.
Token first_piece(std::string_view text, std::span<const std::string_view> names) {
  for (const std::string_view name : names) {
    if (count_characters(name) > 1 && text.starts_with(name)) return {{Sort::word}, text.substr(0, name.size())};
  }
  std::string_view rest = text;
  if (const auto value = take_numeral(rest))
    return {{Sort::number, Sort::count, Sort::weak}, between(text.data(), rest.data()), *value};
  Token piece;
  for (std::size_t length = 0; length < longest_unspaced_phrase && !rest.empty(); ++length) {
    take_character(rest);
    const std::string_view start = between(text.data(), rest.data());
    if (const Sorts sorts = meaning_of(start).sorts; !sorts.empty() || length == 0) piece = {sorts, start};
  }
  return piece;
}

bool is_sure(const Token& piece) { return !piece.sorts.empty() && !piece.is(Sort::weak); }

/// Among letters that are unknown, keeps the weak phrases that link a name to a sure one, as の does in 青木の勝ち.
void forget_weak_pieces(std::span<Token> pieces) {
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    if (!pieces[i].is(Sort::weak)) continue;
    const bool leads_to_sure = i + 1 < pieces.size() && is_sure(pieces[i + 1]);
    const bool follows_ending = i > 0 && pieces[i - 1].is_any({Sort::timed_out, Sort::forfeit, Sort::resigned});
    if (!follows_ending && !(leads_to_sure && pieces[i].is_any({Sort::particle, Sort::against}))) pieces[i].sorts = {};
  }
}

}  // namespace

void add_unspaced_tokens(std::string_view run, std::vector<std::string_view>& names, Tokens& tokens) {
  Tokens pieces;
  for (std::string_view rest = run; !rest.empty(); rest.remove_prefix(pieces.back().text.size()))
    pieces.push_back(first_piece(rest, names));
  const bool follows_number =
      tokens.back().is_any({Sort::number, Sort::pair}) && end_of(tokens.back().text) == run.data();
  // 白石, 和子 and 三平 are names, although each of their characters means something.
  const bool says_something =
      pieces.size() == 1 || follows_number || std::ranges::any_of(pieces, is_sure) ||
      std::ranges::any_of(pieces,
                          [](const Token& piece) {
                            return piece.is_any({Sort::round, Sort::numbered});
                          }) ||
      (pieces[0].is_any({Sort::black, Sort::white}) && pieces.back().is_any({Sort::wins, Sort::loses, Sort::particle}));
  // A rank, as in 青木五段, is no part of the name.
  const bool ends_with_rank = pieces.size() > 2 && pieces.back().is(Sort::rating) && pieces.end()[-2].is(Sort::number);
  if (!says_something || std::ranges::any_of(pieces, [](const Token& piece) { return piece.sorts.empty(); }))
    forget_weak_pieces(std::span(pieces).first(pieces.size() - (ends_with_rank ? 2 : 0)));
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Token& token = tokens.emplace_back(pieces[i]);
    if (!token.sorts.empty()) {
      token.sorts.remove(Sort::weak);
      continue;
    }
    while (i + 1 < pieces.size() && pieces[i + 1].sorts.empty()) ++i;
    token = {{Sort::word}, between(token.text.data(), end_of(pieces[i].text))};
    names.push_back(token.text);
  }
}

}  // namespace flipbook::typed
