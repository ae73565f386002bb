#include "core/names/name_register.h"

#include <algorithm>
#include <numeric>

namespace flipbook {

NameRegister::NameRegister(std::span<const std::string_view> names, Likeness least, std::size_t cut_length)
    : names_(names), least_(least), cut_length_(cut_length) {
  // One pass counts and the next fills, since a vector that doubles would take twice the memory.
  const auto for_each_clue = [&](auto visit) {
    for (std::uint32_t index = 0; index < names.size(); ++index) {
      const PersonName person(names[index], cut_length);
      if (index == sketches_.size()) sketches_.push_back(person.sketch());
      for (const std::uint32_t clue : person.clues(least)) visit(clue, index);
    }
  };
  sketches_.reserve(names.size());
  while ((std::uint64_t{1} << (32 - shift_)) < 2 * names.size()) --shift_;
  starts_.resize((std::size_t{1} << (32 - shift_)) + 2);
  for_each_clue([&](std::uint32_t clue, std::uint32_t /*index*/) { ++starts_[(clue >> shift_) + 2]; });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  clues_.resize(starts_.back());
  for_each_clue([&](std::uint32_t clue, std::uint32_t index) {
    clues_[starts_[(clue >> shift_) + 1]++] = {clue, index};
  });
  for (std::size_t i = 0; i + 1 < starts_.size(); ++i)
    std::sort(clues_.begin() + starts_[i], clues_.begin() + starts_[i + 1]);
}

std::vector<NameRegister::Match> NameRegister::alike(std::string_view name,
                                                     const std::function<bool(std::uint32_t)>& is_wanted) const {
  // A clue that more names share tells nothing.
  constexpr std::ptrdiff_t most_sharing = 256;
  const PersonName person(name, cut_length_);
  const NameSketch sketch = person.sketch();
  std::vector<std::uint32_t> candidates;
  for (const std::uint32_t clue : person.clues(least_)) {
    const auto [first, last] =
        std::equal_range(clues_.begin() + starts_[clue >> shift_], clues_.begin() + starts_[(clue >> shift_) + 1],
                         std::pair(clue, 0U), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto entry = first; entry != last && last - first <= most_sharing; ++entry) {
      if ((!is_wanted || is_wanted(entry->second)) && may_be_alike(sketch, sketches_[entry->second], least_))
        candidates.push_back(entry->second);
    }
  }
  std::ranges::sort(candidates);
  candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
  std::vector<Match> matches;
  for (const std::uint32_t index : candidates) {
    const Likeness found = likeness(person, PersonName(names_[index], cut_length_));
    if (found >= least_) matches.push_back({index, found});
  }
  std::stable_sort(matches.begin(), matches.end(),
                   [](const Match& a, const Match& b) { return a.likeness > b.likeness; });
  return matches;
}

}  // namespace flipbook
