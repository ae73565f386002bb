#include "formats/records/captions/pattern.h"

#include <array>
#include <stdexcept>
#include <string>

#include "formats/records/captions/name_words.h"

namespace flipbook::typed {
namespace {

Sorts sorts_named(std::string_view wanted) {
  // Sorts that the patterns often want together.
  static constexpr auto groups = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"colour", "black|white"},
      {"who", "name|black|white|circle|initial"},
      {"is", "colon|equals"},
      {"verb", "wins|loses|winner|loser|tie_break"},
      {"how", "resigned|timed_out|on_time|forfeit|agreed|tie_break"},
      {"detail", "by|with|how|pair|lead|count|discs"},
      {"trait", "mark|aside|stop"},
      {"between", "stop|comma|dash|slash|colon"},
      {"break", "edge|between|open|close|dot|aside"},
  });
  static constexpr std::array names{
#define FLIPBOOK_SORT(sort) std::string_view(#sort),
      FLIPBOOK_SORTS(FLIPBOOK_SORT)
#undef FLIPBOOK_SORT
  };
  Sorts sorts;
  while (!wanted.empty()) {
    const std::string_view name = take_until(wanted, '|');
    // Every job that reads text starts with this, and the first letter spares most calls.
    const auto is_it = [&](std::string_view known) { return name.starts_with(known[0]) && known == name; };
    const auto group = std::ranges::find_if(groups, is_it, &std::pair<std::string_view, std::string_view>::first);
    const auto found = std::ranges::find_if(names, is_it);
    if (group == groups.end() && found == names.end())
      throw std::logic_error("a pattern names no sort: " + std::string(name));
    sorts.add(group != groups.end() ? sorts_named(group->second) : Sorts{static_cast<Sort>(found - names.begin())});
  }
  return sorts;
}

}  // namespace

class Pattern::Search {
 public:
  Search(const Pattern& pattern, const Tokens& tokens, Parts& parts, const Options& options)
      : elements_(pattern.elements_), tokens_(tokens), parts_(parts), options_(options) {}

  std::optional<std::size_t> from(std::size_t at, std::size_t index, bool has_one = false) {
    if (index == elements_.size()) return at;
    const Element& element = elements_[index];
    const Token& token = tokens_[at];
    if (element.is_ahead && element.takes(token)) return at;
    // The last edge can be looked at, but is no part of a match.
    if (!element.is_ahead && !token.is(Sort::edge)) {
      if (element.takes(token)) {
        if (const auto end =
                with({static_cast<std::uint8_t>(at), 0}, at + 1, element.repeats ? index : index + 1, element.repeats))
          return end;
      }
      if (element.sorts.has(Sort::name)) {
        if (const auto end = with_name(at, index)) return end;
      }
    }
    if (element.is_optional || has_one) {
      if (const auto end = from(at, index + 1)) return end;
      // A later element skips the filler, unless this one can go on after it.
      if (!token.is_any(options_.fillers) || !leads_to(element, at)) return std::nullopt;
    }
    return token.is_any(options_.fillers) ? from(at + 1, index, has_one) : std::nullopt;
  }

 private:
  bool leads_to(const Element& element, std::size_t at) const {
    while (!element.takes(tokens_[at]) && tokens_[at].is_any(options_.fillers)) ++at;
    return element.takes(tokens_[at]);
  }

  std::optional<std::size_t> with(Part part, std::size_t next, std::size_t index, bool has_one) {
    // Fillers that an element takes too would make a line of them take exponential time.
    constexpr int most_steps = 4000;
    if (++steps_ > most_steps) return std::nullopt;
    parts_.push_back(part);
    const auto end = from(next, index, has_one);
    if (!end) parts_.pop_back();
    return end;
  }

  std::optional<std::size_t> with_name(std::size_t at, std::size_t index) {
    const std::span<const Token> rest = std::span(tokens_).subspan(at);
    const std::size_t earlier_parts = parts_.size();
    for (std::size_t length = longest_name(rest); length > 0; --length) {
      const std::span<const Token> words = rest.first(length);
      const auto end =
          with({static_cast<std::uint8_t>(at), static_cast<std::uint8_t>(length)}, at + length, index + 1, false);
      if (!end) continue;
      if (!options_.is_name || options_.is_name(words)) return end;
      parts_.resize(earlier_parts);
    }
    return std::nullopt;
  }

  const std::vector<Element>& elements_;
  const Tokens& tokens_;
  Parts& parts_;
  const Options& options_;
  int steps_ = 0;
};

Pattern::Element Pattern::element_of(std::string_view text) {
  return {.sorts = sorts_named(trim(text, "<>!?*+")),
          .is_negated = contains(text, '!'),
          .is_optional = contains(text, '?') || contains(text, '*'),
          .repeats = contains(text, '+') || contains(text, '*'),
          .is_ahead = text.ends_with('>')};
}

Pattern::Pattern(std::string_view text) : text_(text) {
  if (text.starts_with('<')) behind_ = element_of(take_until(text, ' '));
  while (!text.empty()) elements_.push_back(element_of(take_until(text, ' ')));
  for (const Element& element : elements_) {
    if (!element.is_optional && !element.is_negated && !element.sorts.has(Sort::name)) needs_.push_back(element.sorts);
  }
}

std::optional<std::size_t> Pattern::match(const Tokens& tokens, std::size_t first, Parts& parts,
                                          const Options& options) const {
  parts.clear();
  if (behind_ && !behind_->takes(tokens[first - 1])) return std::nullopt;
  return Search(*this, tokens, parts, options).from(first, 0);
}

}  // namespace flipbook::typed
