#include "core/names/name_register.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace flipbook {

NameRegister::NameRegister(std::span<const std::string_view> names, Likeness least, std::size_t cut_length)
    : names_(names), least_(least), cut_length_(cut_length), shares_clue_(names.size()) {
  sketches_.reserve(names.size());
  while ((std::uint64_t{1} << (32 - shift_)) < 2 * names.size()) --shift_;
  // The clues are first dealt into parts, since sorting one that fits the processor's cache is several times as fast.
  constexpr int bits_within_part = 12;
  const int part_shift = std::min(shift_ + bits_within_part, 31);
  std::vector<std::deque<Clue>> parts(std::size_t{1} << (32 - part_shift));
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    const PersonName person(names[index], cut_length);
    sketches_.push_back(person.sketch());
    for (const std::uint32_t clue : person.clues(least)) parts[clue >> part_shift].emplace_back(clue, index);
  }
  for (std::deque<Clue>& part : parts) add_sorted(std::exchange(part, {}), std::size_t{1} << (part_shift - shift_));
}

void NameRegister::add_sorted(const std::deque<Clue>& part, std::size_t slots) {
  const auto slot_of = [&](const Clue& clue) { return (clue.first >> shift_) & (slots - 1); };
  std::vector<std::uint32_t> places(slots + 1);
  for (const Clue& clue : part) ++places[slot_of(clue) + 1];
  std::partial_sum(places.begin(), places.end(), places.begin());
  for (std::size_t slot = 1; slot <= slots; ++slot)
    starts_.push_back(static_cast<std::uint32_t>(clues_.size() + places[slot]));
  std::vector<Clue> sorted(part.size());
  for (const Clue& clue : part) sorted[places[slot_of(clue)]++] = clue;
  for (std::size_t slot = 0; slot < slots; ++slot)
    std::sort(sorted.begin() + (slot == 0 ? 0 : places[slot - 1]), sorted.begin() + places[slot]);
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i].first == sorted[i - 1].first)
      shares_clue_[sorted[i].second] = shares_clue_[sorted[i - 1].second] = true;
  }
  clues_.insert(clues_.end(), sorted.begin(), sorted.end());
}

std::vector<NameRegister::Match> NameRegister::others_like(std::uint32_t index, const IsWanted& is_wanted) const {
  if (!shares_clue_[index]) return {};
  return alike(names_[index], [&](std::uint32_t other) { return other != index && is_wanted(other); });
}

std::vector<NameRegister::Match> NameRegister::alike(std::string_view name, const IsWanted& is_wanted) const {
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
