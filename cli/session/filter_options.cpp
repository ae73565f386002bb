#include "cli/session/filter_options.h"

#include <limits>

#include "formats/read/openings_file.h"
#include "formats/read/read_games.h"

namespace flipbook::cli {
namespace {

PositionSearch search_for(const std::string& text, Observer& observer) {
  constexpr std::size_t longest_mistyped_moves = 16;
  if (const auto search = PositionSearch::parse(text)) return *search;
  if (text.size() > longest_mistyped_moves && std::none_of(text.begin(), text.end(), is_digit))
    throw UsageError("--through: a board is 64 of X, O, - and ?, and perhaps X or O for the side to move");
  return PositionSearch(read_line_of_play(text, "--through", observer).board);
}

}  // namespace

void FilterOptions::describe(Options& options) {
  // Each of these is named after the property that it looks at.
  const auto add = [&](std::string_view name, std::string_view value_name, std::string help) -> Option& {
    return options.add(name, value_name, std::move(help),
                       [this, name](const std::string& value) { filters_.keep(name.substr(2), value); });
  };
  const auto add_choice = [&](std::string_view name, std::string help) {
    const auto choices = find_property(name.substr(2), "property").choices;
    add(name, "A,B", std::move(help)).choices = {choices.begin(), choices.end()};
  };
  options.group("Filters");
  add("--game", "LIST", "These games of each file, counted from 1: 7, or 10-20,31.");
  options.add("--shard", "K/N",
              "Every Nth game of the whole input, starting with the Kth, so that N processes share a job.",
              [this](const std::string& text) { add_shard(text); });
  add("--player", "NAME",
      "Games with this player. Case, accents and the order of words do not matter; 'Ta*' matches the start of a word, "
      "and '=Ash' only the whole name.");
  add("--black", "NAME", "Games with this player as Black.");
  add("--white", "NAME", "Games with this player as White.");
  add("--event", "NAME", "Games of this event.");
  add("--year", "LIST", "Games of these years: 1997, or 2000-2009.");
  add("--date", "FROM..TO", "Games of these days: 2025-10, or 2025-10-18..2026. Either end may be left out.");
  add("--round", "LIST", "Games of these rounds: 3, or 1-7,final.");
  add_choice("--status", "Games with this status.");
  add_choice("--winner", "Games with this winner.");
  options.texts("--opening", "NAME", "Games that pass through this opening, such as Tiger.", opening_names_);
  options.text("--openings", "FILE", "Take the openings from this table: on each line, moves and then a name.",
               openings_path_);
  options.texts("--through", "MOVES|BOARD",
                "Games that reach this position, by any move order and in any orientation. A board is 64 of X, O, - "
                "and ? for any, and perhaps the side to move.",
                through_texts_);
}

void FilterOptions::add_shard(std::string_view text) {
  if (!contains(text, '/')) throw UsageError("write it as K/N, such as 2/8");
  const std::string_view shard = take_until(text, '/');
  const std::int64_t count = parse_number(text, 1, std::numeric_limits<std::int64_t>::max());
  filters_.keep_shard(static_cast<std::uint64_t>(parse_number(shard, 1, count) - 1), static_cast<std::uint64_t>(count));
}

std::shared_ptr<const Openings> FilterOptions::openings(Observer& observer) const {
  const auto tell = [&](const std::string& note) { observer.on_message({false, openings_path_ + ": " + note}); };
  return openings_path_.empty() ? nullptr : std::make_shared<Openings>(read_openings(openings_path_, tell));
}

Filters FilterOptions::filters(const Openings* openings, Observer& observer) const {
  Filters filters = filters_;
  for (const std::string& name : opening_names_)
    filters.keep_opening(name, openings != nullptr ? *openings : Openings::well_known());
  for (const std::string& text : through_texts_) filters.keep_through(search_for(text, observer));
  return filters;
}

GivenLine read_line_of_play(const std::string& moves, std::string_view option, Observer& observer) {
  if (trim(moves).empty()) return {Board(), ""};
  const std::string name(option);
  const bool explains = os::is_terminal(os::Stream::error);
  std::optional<GivenLine> line;
  const VisitGame take = [&](const Games& /*games*/, const Game& game) {
    if (line || game.record.shape() != Shape{}) throw UsageError(name + " takes one line of 8x8 moves, such as f5d6c3");
    if (!game.verdict.is_sound()) throw UsageError(name + " is not a legal line of play");
    line = {board_after(game, game.verdict.moves), game.record.is_standard() ? transcript_of(game.record.moves) : ""};
  };
  read_games({.input = {.moves_texts = {moves}, .moves_name = name}, .review = {.explains = explains}, .threads = 1},
             observer, visiting_tasks(take));
  if (!line) throw UsageError(name + " takes one line of 8x8 moves, such as f5d6c3");
  return *line;
}

}  // namespace flipbook::cli
