#include <algorithm>

#include "cli/web/engine/jobs.h"
#include "core/analysis/correction.h"
#include "core/names/names.h"
#include "core/replay/replay.h"
#include "formats/diagrams/html.h"
#include "formats/jobs/check.h"
#include "formats/jobs/official_results.h"
#include "formats/jobs/show/values.h"
#include "formats/records/captions/caption_writer.h"
#include "formats/reports/finding_text.h"

namespace flipbook::web {
namespace {

constexpr std::uint64_t page_of_games = 100;
/// A second or two in a browser.
constexpr int solved_empties = 20;

/// The games that words ask for: a player or an event as `--player` and `--event` find them, though each word may go
/// on; "faulty"; or a status.
class Query {
 public:
  Query(std::string_view text, const std::set<GameName>& at_odds)
      : at_odds_(at_odds),
        text_(trim(text)),
        player_(with_open_ends(text_)),
        event_(with_open_ends(text_), cut_event_length) {}

  bool matches(const Game& game, const std::string& source) {
    if (text_.empty() || is_one_of(text_, {to_string(game.verdict.status)})) return true;
    if (is_one_of(text_, {"faulty"}))
      return game.verdict.has_error() || at_odds_.contains({source, game.record.number});
    return fits(player_, game.record[Field::black]) || fits(player_, game.record[Field::white]) ||
           fits(event_, game.record[Field::event]);
  }

 private:
  /// An archive has few different names, so each is judged once.
  struct Pattern {
    explicit Pattern(std::string_view text, std::size_t cut_length = cut_player_length) : rule(text, cut_length) {}
    NamePattern rule;
    std::map<std::string, bool, std::less<>> judged;
  };

  static std::string with_open_ends(std::string_view text) {
    std::string pattern;
    while (!text.empty()) {
      if (const std::string_view word = trim(take_until(text, ' '), ",*"); !word.empty()) (pattern += word) += "* ";
    }
    return pattern;
  }

  bool fits(Pattern& pattern, std::string_view name) const {
    const auto found = pattern.judged.find(name);
    if (found != pattern.judged.end()) return found->second;
    return pattern.judged[std::string(name)] = pattern.rule.matches(name) || NamePattern(text_).matches(name);
  }

  const std::set<GameName>& at_odds_;
  std::string text_;
  Pattern player_;
  Pattern event_;
};

void add_playback(JsonObject& object, const Game& game, std::string_view source,
                  std::span<const diagrams::PositionValues> values = {}) {
  write_html_game(object.member("playback"), game, {}, values, source);
}

JsonArray suggestions_for(const Game& game, const Repair& repair, std::string_view source) {
  JsonArray list;
  for (const Suggestion& suggestion : repair.suggestions) {
    const auto percent = static_cast<std::uint64_t>(std::clamp(100 * suggestion.share + 0.5, 0.0, 99.0));
    // Each reading of a disputed result is offered, however unlikely.
    const bool is_reading = repair.is_disputed && !suggestion.changes_moves;
    if (percent == 0 && &suggestion != repair.suggestions.data() && !is_reading) continue;
    Batch batch;
    RecordBuilder builder(batch);
    const Record& record = corrected(game.record, suggestion, builder);
    JsonObject json;
    json.text("edits", describe(suggestion)).text("discs", to_string(suggestion.discs)).number("percent", percent);
    json.flag("swapsPlayers", record[Field::black] != game.record[Field::black]);
    if (record.result != game.record.result) json.text("result", typed::result_in_caption(record.result));
    add_playback(json, {record, replay_plainly(record).verdict}, source);
    list.add(json);
  }
  return list;
}

}  // namespace

void answer_identify(Desk& desk, JsonObject& answer) {
  JsonArray lists;
  desk.hide_progress();
  for (const std::string& path : desk.request().paths) {
    desk.job().options().input.paths = {path};
    desk.read_while([&](const Games& games, const Game& /*game*/) {
      if (games.source().name == path && games.source().reader->is_results_list()) lists.add(path);
      return false;
    });
  }
  answer.group("resultsLists", lists);
}

void answer_check(Desk& desk, JsonObject& answer) {
  const Request& request = desk.request();
  check_games(desk.job(), {.is_tournament = request.is_tournament, .results_path = request.results_path});
  const Tally& tally = desk.job().tally();
  answer.text("summary", trim(summary_of(tally, {}))).number("games", tally.games());
  answer.number("errors", tally.errors).number("warnings", tally.warnings);
}

void answer_list(Desk& desk, JsonObject& answer) {
  desk.job().options().review.only_counts = true;
  Query query(desk.request().query, desk.request().at_odds);
  const std::uint64_t skip = desk.request().skip;
  std::uint64_t matches = 0;
  JsonArray rows;
  desk.read_while([&](const Games& games, const Game& game) {
    if (!query.matches(game, games.source().name) || ++matches <= skip) return true;
    if (matches > skip + page_of_games) return false;
    JsonObject row;
    diagrams::write_html_summary(row.next(), game, games.source().name);
    rows.add(row.text("path", games.source().name));
    return true;
  });
  answer.group("rows", rows).flag("hasMore", matches > skip + page_of_games);
}

void answer_game(Desk& desk, JsonObject& answer) {
  desk.job().options().review.only_counts = true;
  const GameName& wanted = desk.request().game;
  desk.read_while([&](const Games& games, const Game& game) {
    if (game.record.number != wanted.second || games.source().name != wanted.first) return true;
    std::vector<diagrams::PositionValues> values;
    if (desk.request().solves) values = show::solve_positions(game, 0, game.verdict.moves, {.empties = solved_empties});
    add_playback(answer, game, wanted.first, values);
    JsonArray faults;
    for (const Finding& finding : findings_of(game)) faults.add(to_json({.finding = finding}));
    answer.group("faults", faults).group("suggestions", suggestions_for(game, desk.repair_of(game), wanted.first));
    answer.flag("needsRepair", desk.is_faulty(game)).flag("isClear", desk.repair_of(game).clear);
    answer.text("obstacle", desk.is_faulty(game) ? why_beyond_repair(game) : "");
    return false;
  });
}

void answer_sheet(Desk& desk, JsonObject& answer) {
  ReadOptions& options = desk.job().options();
  // With only its first rows, a sheet does not yet look like one.
  options.input.format = &grid_format;
  options.review.suggests_repair = options.review.lists_unfinished = true;
  desk.read_while([&](const Games& games, const Game& game) {
    add_playback(answer, game, games.source().name);
    return true;
  });
}

void answer_pairings(Desk& desk, JsonObject& answer) {
  const Event list = read_results_list(desk.job(), desk.request().results_path);
  JsonArray rows;
  for (const Pairing& pairing : list.pairings()) {
    JsonObject row;
    row.number("game", list.origin(pairing).game).text("round", list.round_text(pairing));
    row.text("black", list.name(pairing, Colour::black)).text("white", list.name(pairing, Colour::white));
    rows.add(row.flag("hasColours", pairing.has_colours));
  }
  answer.group("pairings", rows).text("event", list.occasions()[0].event).text("date", list.occasions()[0].date);
}

}  // namespace flipbook::web
