#include "formats/records/captions/pattern.h"

#include <array>
#include <stdexcept>
#include <string>

#include "core/base/text.h"

namespace flipbook::typed {
namespace {

Sorts sorts_named(std::string_view wanted) {
  using enum Sort;
  // Sorts that the patterns often want together.
  if (wanted == "break") return {edge, stop, comma, gap};
  if (wanted == "colour") return {black, white};
  if (wanted == "is") return {colon, equals};
  if (wanted == "verb") return {wins, loses, winner, loser};
  if (wanted == "end") return {resigned, timed_out, forfeit, bye, agreed, tie_break, draw};
  if (wanted == "trait") return {mark, count, lead, gap};
  if (wanted == "between") return {stop, comma, dash, slash, colon};
  static constexpr std::array names{
#define FLIPBOOK_SORT(sort) std::string_view(#sort),
      FLIPBOOK_SORTS(FLIPBOOK_SORT)
#undef FLIPBOOK_SORT
  };
  const auto found = std::ranges::find(names, wanted);
  if (found == names.end()) throw std::logic_error("a pattern names no sort: " + std::string(wanted));
  return {static_cast<Sort>(found - names.begin())};
}

}  // namespace

Pattern::Element Pattern::element_of(std::string_view text) {
  Element element{.is_negated = contains(text, '!'),
                  .is_optional = contains(text, '?') || contains(text, '*'),
                  .repeats = contains(text, '+') || contains(text, '*'),
                  .is_ahead = text.ends_with('>')};
  for (text = trim(text, "<>!?*+"); !text.empty();) element.sorts.add(sorts_named(take_until(text, '|')));
  return element;
}

Pattern::Pattern(std::string_view text) {
  if (text.starts_with('<')) behind_ = element_of(take_until(text, ' '));
  while (!text.empty()) elements_.push_back(element_of(take_until(text, ' ')));
}

bool Pattern::is_possible(const Sorts& present) const {
  return std::ranges::all_of(elements_, [&](const Element& element) {
    return element.is_optional || element.is_negated || present.meets(element.sorts);
  });
}

std::optional<std::size_t> Pattern::match(const Tokens& tokens, std::size_t first) const {
  if (behind_ && !behind_->takes(tokens[first - 1])) return std::nullopt;
  return match_from(tokens, first, 0);
}

std::optional<std::size_t> Pattern::match_from(const Tokens& tokens, std::size_t at, std::size_t index) const {
  if (index == elements_.size()) return at;
  const Element& element = elements_[index];
  // The last edge can be looked at, but is no part of a match.
  const std::size_t limit = tokens.size() - (element.is_ahead ? 0 : 1);
  std::size_t taken = 0;
  while (at + taken < limit && (taken == 0 || element.repeats) && element.takes(tokens[at + taken])) ++taken;
  for (std::size_t length = taken + 1; length-- > (element.is_optional ? 0U : 1U);) {
    if (const auto end = match_from(tokens, at + length, index + 1)) return element.is_ahead ? at : *end;
  }
  return std::nullopt;
}

}  // namespace flipbook::typed
