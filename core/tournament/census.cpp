#include "core/tournament/census.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/names/name_register.h"
#include "core/record/date.h"

namespace flipbook {
namespace {

struct Link {
  Likeness likeness;
  /// The name that says less, or else is rarer, and the other.
  std::uint32_t lesser;
  std::uint32_t fuller;
};

std::size_t letters_in(std::string_view name) {
  const std::string key = player_key(name.substr(0, name.find('~')));
  return count_characters(key) - static_cast<std::size_t>(std::ranges::count(key, ' '));
}

/// Most names a letter apart are two people's. A slip is rare beside the right name, and falls within its years.
bool is_likely_slip(const CensusRow& rare, const CensusRow& usual) {
  constexpr std::uint64_t least_ratio = 3;
  const bool has_years = rare.first_year != 0 && usual.first_year != 0;
  constexpr std::uint64_t most_games = 2;
  return rare.games <= most_games && rare.games * least_ratio <= usual.games &&
         (!has_years || (rare.first_year >= usual.first_year && rare.last_year <= usual.last_year));
}

/// Names that only sound alike, and are used in different decades, are more often two people's than one's.
bool are_contemporary(const CensusRow& a, const CensusRow& b) {
  constexpr int longest_break = 10;
  return a.first_year == 0 || b.first_year == 0 ||
         std::max(a.first_year, b.first_year) - std::min(a.last_year, b.last_year) <= longest_break;
}

/// Groups of names that are one person.
class People {
 public:
  explicit People(const std::vector<std::vector<std::uint32_t>>& opponents)
      : opponents_(opponents), group_of_(opponents.size()), members_(opponents.size()) {
    std::iota(group_of_.begin(), group_of_.end(), 0);
    for (std::uint32_t name = 0; name < members_.size(); ++name) members_[name] = {name};
  }

  std::uint32_t group_of(std::uint32_t name) const { return group_of_[name]; }
  const std::vector<std::uint32_t>& members_with(std::uint32_t name) const { return members_[group_of_[name]]; }

  bool have_met(std::uint32_t a, std::uint32_t b) const {
    return std::ranges::any_of(members_with(a), [&](std::uint32_t name) {
      return std::ranges::any_of(opponents_[name],
                                 [&](std::uint32_t other) { return group_of_[other] == group_of_[b]; });
    });
  }

  void join(std::uint32_t a, std::uint32_t b) {
    if (group_of_[a] == group_of_[b] || have_met(a, b)) return;
    for (const std::uint32_t name : std::exchange(members_[group_of_[a]], {}))
      members_[group_of_[name] = group_of_[b]].push_back(name);
  }

 private:
  const std::vector<std::vector<std::uint32_t>>& opponents_;
  std::vector<std::uint32_t> group_of_;
  std::vector<std::vector<std::uint32_t>> members_;
};

std::vector<Link> links_between(const std::vector<CensusRow>& rows) {
  std::vector<std::string_view> names;
  names.reserve(rows.size());
  for (const CensusRow& row : rows) names.emplace_back(row.name);
  const NameRegister known(names, Likeness::initials);
  std::vector<Link> links;
  for (std::uint32_t name = 0; name < rows.size(); ++name) {
    for (const auto& [other, likeness] : known.others_like(name, [&](std::uint32_t index) { return index < name; })) {
      const bool is_shortened = likeness == Likeness::cut || likeness == Likeness::initials;
      const bool is_lesser =
          is_shortened ? letters_in(names[name]) < letters_in(names[other]) : rows[name].games <= rows[other].games;
      const Link link{likeness, is_lesser ? name : other, is_lesser ? other : name};
      if (likeness == Likeness::spelling && !are_contemporary(rows[name], rows[other])) continue;
      if (likeness != Likeness::slip || is_likely_slip(rows[link.lesser], rows[link.fuller])) links.push_back(link);
    }
  }
  std::ranges::sort(links, [](const Link& a, const Link& b) {
    return std::tie(b.likeness, a.lesser, a.fuller) < std::tie(a.likeness, b.lesser, b.fuller);
  });
  return links;
}

}  // namespace

void Census::add(const Record& record) {
  const int year = parse_date(record[Field::date]).year;
  std::array<std::optional<std::uint32_t>, 2> players;
  for (std::size_t side = 0; side < players.size(); ++side) {
    const std::string_view name = record.player(static_cast<Colour>(side));
    if (name.empty()) continue;
    const auto [number, is_new] = numbers_.add(name);
    if (is_new) rows_.push_back({std::string(name)}), opponents_.emplace_back();
    CensusRow& row = rows_[number];
    row.games += side == 1 && players[0] == number ? 0 : 1;
    if (year != 0) row.first_year = row.first_year == 0 ? year : std::min(row.first_year, year);
    row.last_year = std::max(row.last_year, year);
    players.at(side) = number;
  }
  const auto [black, white] = players;
  if (!black || !white || black == white) return;
  for (const auto& [own, other] : {std::pair(*black, *white), std::pair(*white, *black)}) {
    std::vector<std::uint32_t>& met = opponents_[own];
    // Repeats go only when the room is used up, which keeps both time and memory small.
    if (met.size() == met.capacity()) {
      std::ranges::sort(met);
      met.erase(std::unique(met.begin(), met.end()), met.end());
      met.reserve(2 * met.size() + 1);
    }
    met.push_back(other);
  }
}

std::vector<CensusRow> Census::rows() const {
  const std::vector<Link> links = links_between(rows_);
  People people(opponents_);
  std::vector<bool> is_shortened(rows_.size());
  for (auto first = links.begin(); first != links.end();) {
    const auto last = std::find_if(first, links.end(), [&](const Link& link) {
      return link.likeness != first->likeness || link.lesser != first->lesser;
    });
    std::vector<Link> open;
    std::copy_if(first, last, std::back_inserter(open),
                 [&](const Link& link) { return !people.have_met(link.lesser, link.fuller); });
    const bool says_less = first->likeness == Likeness::cut || first->likeness == Likeness::initials;
    // "A. Ash" is nobody, if it could be Anna or Arthur.
    const bool is_one_person = std::ranges::all_of(
        open, [&](const Link& link) { return people.group_of(link.fuller) == people.group_of(open[0].fuller); });
    for (const Link& link : open) {
      if (is_one_person || (!says_less && link.likeness != Likeness::slip)) people.join(link.lesser, link.fuller);
      is_shortened[link.lesser] = is_shortened[link.lesser] || says_less;
    }
    first = last;
  }
  std::vector<CensusRow> rows = rows_;
  // The fullest and most usual, and then the one with accents and without shouting.
  const auto rank = [&](std::uint32_t name) {
    const std::string& text = rows_[name].name;
    return std::tuple(!is_shortened[name], rows_[name].games, !std::ranges::all_of(text, is_ascii),
                      std::ranges::any_of(text, is_upper), -std::ranges::count_if(text, is_upper), ~name);
  };
  for (std::uint32_t name = 0; name < rows.size(); ++name) {
    if (people.group_of(name) != name) continue;
    const std::uint32_t best = std::ranges::max(people.members_with(name), {}, rank);
    for (const std::uint32_t member : people.members_with(name)) {
      if (member != best) rows[member].same_as = rows_[best].name;
    }
  }
  std::vector<std::pair<std::string, CensusRow>> sorted;
  sorted.reserve(rows.size());
  for (CensusRow& row : rows) sorted.emplace_back(folded(row.name) + '\n' + row.name, std::move(row));
  std::ranges::sort(sorted, {}, &std::pair<std::string, CensusRow>::first);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = std::move(sorted[i].second);
  return rows;
}

}  // namespace flipbook
