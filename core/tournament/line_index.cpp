#include "core/tournament/line_index.h"

#include <algorithm>
#include <bit>

namespace flipbook {

OutcomeKey outcome_key(const Pairing& pairing) {
  const auto half = [](const std::optional<Discs>& discs, Colour colour) {
    return discs ? std::bit_cast<std::int32_t>((*discs)[colour]) : -1;
  };
  return {half(pairing.discs, Colour::black),
          half(pairing.discs, Colour::white),
          half(pairing.on_board, Colour::black),
          half(pairing.on_board, Colour::white),
          pairing.winner ? static_cast<std::int32_t>(*pairing.winner) : -1,
          static_cast<std::int32_t>(pairing.ending),
          pairing.recorded ? 1 : 0,
          pairing.has_colours ? 1 : 0};
}

KindsByRound::KindsByRound(const std::vector<LineKind*>& kinds) {
  for (LineKind* kind : kinds) {
    if (kind->by_round.empty()) unnumbered_.push_back(kind);
    for (const auto& [round, lines] : kind->by_round) numbered_.emplace(round, kind);
  }
}

std::vector<LineKind*> KindsByRound::in(std::optional<int> round) const {
  std::vector<LineKind*> found = unnumbered_;
  if (!round) return found;
  for (auto [entry, end] = numbered_.equal_range(*round); entry != end; ++entry) found.push_back(entry->second);
  return found;
}

LineIndex::LineIndex(const Event& list) : meetings_(list.player_count()) {
  OutcomeGroups numbers;
  for (std::size_t line = 0; line < list.pairings().size(); ++line) {
    const Pairing& listed = list.pairings()[line];
    const std::optional<int> round = list.round(listed).number();
    const auto [number, is_new] = numbers.add(listed, listed.players[0], listed.players[1], round.has_value());
    if (is_new) {
      for (const Colour colour : both_colours)
        meetings_[index_of(listed[colour])].emplace_back(listed[opponent(colour)],
                                                         static_cast<std::uint32_t>(kinds_.size()));
      kinds_.push_back({&listed});
    }
    LineKind& kind = kinds_[number];
    kind.all.add(line);
    if (!round) continue;
    kind.by_round[*round].add(line);
    rounds_.insert(*round);
  }
  for (auto& meetings : meetings_) std::ranges::sort(meetings);
}

void LineIndex::add_kinds_of(Player player, std::optional<Player> against, std::vector<LineKind*>& found) {
  const auto& meetings = meetings_[index_of(player)];
  auto meeting = against ? std::ranges::lower_bound(meetings, std::pair(*against, std::uint32_t{0})) : meetings.begin();
  for (; meeting != meetings.end() && (!against || meeting->first == against); ++meeting)
    found.push_back(&kinds_[meeting->second]);
}

}  // namespace flipbook
