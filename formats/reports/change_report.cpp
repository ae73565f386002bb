#include "formats/reports/change_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/base/unicode.h"
#include "formats/encoding/escape.h"

namespace flipbook {
namespace {

enum ChangeKind : std::size_t { changed_games, added_games, removed_games };

std::string game_label(const ArchiveStore& store, const StoredGame& game) {
  const Record record = game.record(store.texts());
  std::string about = players_of(record);
  for (const Field field : {Field::event, Field::date}) {
    if (!record[field].empty()) (about += about.empty() ? "" : ", ") += record[field];
  }
  return printable(
      fmt::format("{} game {}{}", store.source_of(game).name, game.number, about.empty() ? "" : " (" + about + ')'));
}

std::string shown_value(std::string_view value) {
  constexpr std::size_t most_bytes = 60;
  if (value.empty()) return "nothing";
  return "'" + printable(first_bytes(value, most_bytes)) + (value.size() > most_bytes ? "...'" : "'");
}

std::string parting_of(const Change& change, Palette palette) {
  constexpr std::ptrdiff_t moves_before = 2;
  constexpr std::ptrdiff_t moves_after = 8;
  const std::array games{change.old_game->upright_moves(), change.new_game->upright_moves()};
  const std::ptrdiff_t common = std::ranges::mismatch(games[0], games[1]).in1 - games[0].begin();
  const auto line = [&](const std::vector<Square>& moves) {
    const auto stretch = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
      return listed(
          {moves.begin() + std::max<std::ptrdiff_t>(from, 0), moves.begin() + std::min(to, std::ssize(moves))});
    };
    const std::string own = common == std::ssize(moves) ? "(ends)" : stretch(common, common + moves_after);
    return fmt::format("{}{} | {}{}", common > moves_before ? "... " : "", stretch(common - moves_before, common),
                       palette.bold(own), common + moves_after < std::ssize(moves) ? " ..." : "");
  };
  return fmt::format("moves part at move {}\n      old: {}\n      new: {}", common + 1, line(games[0]), line(games[1]));
}

}  // namespace

void ChangeReport::add(const Change& change) {
  if (change.old_game == nullptr || change.new_game == nullptr) {
    const bool is_added = change.old_game == nullptr;
    ++counts_[is_added ? added_games : removed_games];
    (is_added ? added_ : removed_) << "  " << game_label(change.store, is_added ? *change.new_game : *change.old_game)
                                   << '\n';
    return;
  }
  if (std::exchange(last_changed_, change.new_game) != change.new_game) ++counts_[changed_games];
  const auto& [field, old_value, new_value] = change.difference;
  if (is_one_of(field, {"black", "white", "event", "site", "date"})) {
    Repeats& repeats = values_[{field == "black" || field == "white" ? "player" : field, old_value, new_value}];
    if (repeats.games++ == 0)
      repeats.game = fmt::format("{} game {}", change.store.source_of(*change.new_game).name, change.new_game->number);
    return;
  }
  if (std::exchange(last_named_, change.new_game) != change.new_game)
    own_changes_ << "  " << game_label(change.store, *change.new_game) << '\n';
  own_changes_ << "    "
               << (field == "moves"
                       ? parting_of(change, palette_)
                       : fmt::format("{} {} -> {}", printable(field), shown_value(old_value), shown_value(new_value)))
               << '\n';
}

void ChangeReport::write(std::uint64_t unchanged_games, Buffer& out) const {
  std::vector<std::pair<std::array<std::string, 3>, Repeats>> values(values_.begin(), values_.end());
  std::ranges::stable_sort(
      values, {}, [](const auto& entry) { return std::pair(std::string_view(entry.first[0]), ~entry.second.games); });
  Buffer renamed;
  for (const auto& [what, repeats] : values) {
    renamed << fmt::format("  {} {} -> {} ({})\n", what[0], shown_value(what[1]), shown_value(what[2]),
                           repeats.games == 1 ? printable(repeats.game) : counted(repeats.games, "game"));
  }
  const auto section = [&](std::string_view heading, const Buffer& lines) {
    if (!lines.empty()) out << palette_.bold(heading) << '\n' << lines.view();
  };
  section("Renamed", renamed);
  section("Changed", own_changes_);
  section("Removed", removed_);
  section("Added", added_);
  out << fmt::format("{} the same, {} changed, {} added, {} removed\n", counted(unchanged_games, "game"),
                     counts_[changed_games], counts_[added_games], counts_[removed_games]);
}

}  // namespace flipbook
