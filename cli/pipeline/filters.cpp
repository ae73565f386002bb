#include "cli/pipeline/filters.h"

#include <limits>

#include "cli/pipeline/findings.h"
#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "core/replay/replay.h"
#include "core/text.h"
#include "formats/io/unicode.h"
#include "formats/openings_file.h"

namespace flipbook::cli {
namespace {

std::string_view take_word(std::string_view& text) {
  const auto is_in_word = [](char c) { return is_alphanumeric(c) || !is_ascii(c) || c == '*'; };
  take_while(text, [&](char c) { return !is_in_word(c); });
  return take_while(text, is_in_word);
}

bool has_word(std::string_view name, std::string_view wanted) {
  // Scripts that are written without spaces have no words to find.
  if (static_cast<unsigned char>(wanted[0]) >= 0xe0) return contains(name, trim(wanted, "*"));
  for (std::string_view word; !(word = take_word(name)).empty();) {
    if (wanted.ends_with('*') ? word.starts_with(wanted.substr(0, wanted.size() - 1)) : word == wanted) return true;
  }
  return false;
}

bool matches_any(const std::vector<NamePattern>& patterns, std::string_view name) {
  return patterns.empty() || std::any_of(patterns.begin(), patterns.end(),
                                         [&](const NamePattern& pattern) { return pattern.matches(name); });
}

void keep_games_that_reach_any(const std::vector<PositionSearch>& searches, std::vector<Record>& records) {
  if (searches.empty()) return;
  std::vector<PositionSearch::Memo> memos(searches.size());
  std::erase_if(records, [&](const Record& record) {
    for (std::size_t i = 0; i < searches.size(); ++i) {
      if (searches[i].is_reached_by(record, memos[i])) return false;
    }
    return true;
  });
}

/// An option that takes one or more names of an enumeration's values.
template <class Enum>
void add_enumeration(Options& options, std::string_view name, std::string help,
                     const std::vector<std::string_view>& names, std::vector<Enum>& values) {
  const auto take = [names, &values](const std::string& list) {
    std::string_view rest = list;
    do {
      values.push_back(static_cast<Enum>(find_name("value", take_until(rest, ','), names)));
    } while (!rest.empty());
  };
  options.add(name, "A,B", std::move(help), take).choices = names;
}

}  // namespace

NamePattern::NamePattern(std::string_view text)
    : is_whole_name_(text.starts_with('=')), folded_(folded(text.substr(is_whole_name_ ? 1 : 0))) {
  std::string_view words = folded_;
  is_whole_name_ |= take_word(words).empty();
}

bool NamePattern::matches(std::string_view name) const {
  const std::string candidate = folded(name);
  if (is_whole_name_) return candidate == folded_;
  std::string_view words = folded_;
  for (std::string_view word; !(word = take_word(words)).empty();) {
    if (!has_word(candidate, word)) return false;
  }
  return true;
}

void Filters::describe(Options& options) {
  const auto add_name = [&](std::string_view name, std::string help, std::vector<NamePattern>& patterns) {
    options.add(name, "NAME", std::move(help), [&patterns](const std::string& text) { patterns.emplace_back(text); });
  };
  options.group("Filters");
  options.add("--game", "LIST", "These games of each file, counted from 1: 7, or 10-20,31.",
              [this](const std::string& list) { games_.add(list); });
  options.add("--shard", "K/N",
              "Every Nth game of the whole input, starting with the Kth, so that N processes share a job.",
              [this](const std::string& text) { add_shard(text); });
  add_name("--player",
           "Games with this player. Case, accents and the order of words do not matter; 'Ta*' matches the start of a "
           "word, and '=Ash' only the whole name.",
           players_);
  add_name("--black", "Games with this player as Black.", blacks_);
  add_name("--white", "Games with this player as White.", whites_);
  add_name("--event", "Games of this event.", events_);
  options.add("--year", "LIST", "Games of these years: 1997, or 2000-2009.",
              [this](const std::string& list) { years_.add(list); });
  add_enumeration(options, "--status", "Games with this status.", {status_names.begin(), status_names.end()},
                  statuses_);
  add_enumeration(options, "--winner", "Games with this winner.", {"black", "white", "draw"}, winners_);
  options.texts("--opening", "NAME", "Games that pass through this opening, such as Tiger.", opening_names_);
  options.text("--openings", "FILE", "Take the openings from this table: on each line, moves and then a name.",
               openings_path_);
  options.texts("--through", "MOVES|BOARD",
                "Games that reach this position, by any move order and in any orientation. A board is 64 of X, O, - "
                "and ? for any, and perhaps the side to move.",
                through_texts_);
}

void Filters::add_shard(std::string_view text) {
  if (!contains(text, '/')) throw UsageError("write it as K/N, such as 2/8");
  const std::string_view shard = take_until(text, '/');
  shards_ = static_cast<std::uint64_t>(Options::parse_number(text, 1, std::numeric_limits<std::int64_t>::max()));
  shard_ = static_cast<std::uint64_t>(Options::parse_number(shard, 1, static_cast<std::int64_t>(shards_))) - 1;
}

const Openings& Filters::openings() {
  if (!openings_) openings_ = openings_path_.empty() ? Openings::well_known() : read_openings(openings_path_);
  return *openings_;
}

void Filters::prepare() {
  if (games_.contains(0)) throw UsageError("--game: games are numbered from 1");
  if (!openings_path_.empty()) openings();
  for (const std::string& name : std::exchange(opening_names_, {})) {
    const std::vector<std::string_view> names = openings().names();
    const std::string_view found = names[find_name("opening", name, names)];
    for (const Opening& opening : openings().all()) {
      if (opening.name == found) opening_searches_.emplace_back(Board(opening.position, opening.to_move));
    }
  }
  for (const std::string& text : std::exchange(through_texts_, {})) add_through(text);
}

void Filters::add_through(const std::string& text) {
  if (const auto search = PositionSearch::parse(text)) return through_searches_.push_back(*search);
  if (text.size() > 16 && std::none_of(text.begin(), text.end(), is_digit)) {
    throw UsageError("--through: a board is 64 of X, O, - and ?, and perhaps X or O for the side to move");
  }
  through_searches_.emplace_back(board_after_moves(text, "--through"));
}

bool Filters::keeps_header(const Record& record) const {
  if (!games_.empty() && !games_.contains(record.number)) return false;
  if (!years_.empty() && !years_.contains(static_cast<std::uint64_t>(parse_date(record[Field::date]).year)))
    return false;
  return matches_any(events_, record[Field::event]) && matches_any(blacks_, record[Field::black]) &&
         matches_any(whites_, record[Field::white]) &&
         (matches_any(players_, record[Field::black]) || matches_any(players_, record[Field::white]));
}

void Filters::before_replay(std::vector<Record>& records, std::uint64_t first_index) const {
  if (shards_ > 1) {
    const Record* first = records.data();
    std::erase_if(records, [&](const Record& record) {
      return (first_index + static_cast<std::uint64_t>(&record - first)) % shards_ != shard_;
    });
  }
  if (filters_header()) {
    std::erase_if(records, [&](const Record& record) { return !keeps_header(record); });
  }
  keep_games_that_reach_any(opening_searches_, records);
  keep_games_that_reach_any(through_searches_, records);
}

bool Filters::keeps_verdict(const Game& game) const {
  if (!statuses_.empty() && std::find(statuses_.begin(), statuses_.end(), game.verdict.status) == statuses_.end())
    return false;
  return winners_.empty() ||
         std::find(winners_.begin(), winners_.end(), outcome_of(game.record, game.verdict).winner) != winners_.end();
}

void Filters::after_replay(std::vector<Record>& records, std::vector<Verdict>& verdicts) const {
  if (statuses_.empty() && winners_.empty()) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < records.size(); ++i) {
    if (!keeps_verdict({records[i], verdicts[i]})) continue;
    records[kept] = records[i];
    verdicts[kept++] = verdicts[i];
  }
  records.resize(kept);
  verdicts.resize(kept);
}

std::optional<std::uint64_t> Filters::missing_game(std::uint64_t most_games_in_a_file) const {
  return !games_.empty() && games_.last_start() > most_games_in_a_file ? std::optional(games_.last_start())
                                                                       : std::nullopt;
}

Board board_after_moves(const std::string& moves, std::string_view option) {
  if (trim(moves).empty()) return Board();
  InputBlock block;
  Input({.moves_texts = {moves}, .moves_name = std::string(option)}).next(block);
  Batch batch;
  block.parse(batch);
  if (batch.records.size() != 1 || batch.records[0].shape() != Shape{})
    throw UsageError(std::string(option) + " takes one line of 8x8 moves, such as f5d6c3");
  batch.records[0].number = 1;
  const Verdict verdict = replay_plainly(batch.records[0]).verdict;
  const Games games(block, {1, 1}, batch.records, {&verdict, 1});
  if (verdict.is_sound()) return board_after(games[0], verdict.moves);

  FindingPrinter printer;
  printer.style.explains = is_terminal(Stream::error);
  FindingList findings(printer.style);
  findings.review(games);
  printer.print(findings);
  throw UsageError(std::string(option) + " is not a legal line of play");
}

}  // namespace flipbook::cli
