#include "core/names/name_register.h"

#include <algorithm>
#include <deque>
#include <numeric>

namespace flipbook {

NameRegister::NameRegister(std::span<const std::string_view> names, Likeness least, std::size_t cut_length)
    : names_(names), least_(least), cut_length_(cut_length) {
  sketches_.reserve(names.size());
  while ((std::uint64_t{1} << (32 - shift_)) < 2 * names.size()) --shift_;
  starts_.resize((std::size_t{1} << (32 - shift_)) + 2);
  // A vector that doubles would take twice the memory.
  std::deque<std::uint32_t> unsorted;
  std::vector<std::size_t> counts;
  counts.reserve(names.size());
  for (const std::string_view name : names) {
    const PersonName person(name, cut_length);
    sketches_.push_back(person.sketch());
    const std::vector<std::uint32_t> own = person.clues(least);
    for (const std::uint32_t clue : own) ++starts_[(clue >> shift_) + 2];
    unsorted.insert(unsorted.end(), own.begin(), own.end());
    counts.push_back(own.size());
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  clues_.resize(starts_.back());
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    for (; counts[index] > 0; --counts[index], unsorted.pop_front())
      clues_[starts_[(unsorted.front() >> shift_) + 1]++] = {unsorted.front(), index};
  }
  for (std::size_t i = 0; i + 1 < starts_.size(); ++i)
    std::sort(clues_.begin() + starts_[i], clues_.begin() + starts_[i + 1]);
}

std::vector<NameRegister::Match> NameRegister::alike(std::string_view name,
                                                     const std::function<bool(std::uint32_t)>& is_wanted) const {
  const PersonName person(name, cut_length_);
  const NameSketch sketch = person.sketch();
  std::vector<std::uint32_t> candidates;
  for (const std::uint32_t clue : person.clues(least_)) {
    const auto [first, last] =
        std::equal_range(clues_.begin() + starts_[clue >> shift_], clues_.begin() + starts_[(clue >> shift_) + 1],
                         std::pair(clue, 0U), [](const auto& a, const auto& b) { return a.first < b.first; });
    for (auto entry = first; entry != last && last - first <= std::ptrdiff_t{most_sharing}; ++entry) {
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
