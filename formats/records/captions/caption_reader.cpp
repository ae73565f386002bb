#include "formats/records/captions/caption_reader.h"

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/replay/replay.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/headings.h"
#include "formats/records/syntax/result_claims.h"

namespace flipbook::typed {
namespace {

/// Whether the rules give this result to a finished game that had this ending, though its board shows another.
bool is_awarded(const Result& result, Ending ending, Score discs, int squares) {
  if (ending == Ending::agreed || ending == Ending::bye || !result.is_known()) return false;
  if (result.form == Result::Form::winner) return result.winner != Winner::draw;
  const int lead = result.form == Result::Form::score ? result.score().margin() : result.margin.rounded();
  // After a loss on time, the winner gets the board's score or the narrowest win, whichever is better.
  constexpr int narrowest_win = 2;
  const bool is_narrowest = std::abs(lead) == narrowest_win && lead * discs.margin() <= 0;
  return std::abs(lead) == squares || (ending == Ending::timed_out && is_narrowest);
}

}  // namespace

std::list<CaptionReader::Line>& CaptionReader::spare_lines() {
  FLIPBOOK_PER_THREAD(lines, std::list<Line>);
  return lines;
}

CaptionReader::~CaptionReader() {
  constexpr std::size_t most_spare_lines = 64;
  if (!lines_.empty() && lines_.size() <= most_spare_lines) spare_lines().splice(spare_lines().begin(), lines_);
}

void CaptionReader::read(std::string_view text, Kind kind, const char* place) {
  if (trim(text).empty()) return;
  std::list<Line>& spare = spare_lines();
  if (spare.empty()) spare.emplace_back();
  lines_.splice(lines_.end(), spare, spare.begin());
  Line& line = lines_.back();
  line.narrow.assign(text);
  line.kind = kind;
  line.place = place != nullptr ? place : trim_front(text).data();
  parse_caption(line.narrow.text(), {.expects_pairing = expects_pairing(kind)}, line.caption);
  if (kind == Kind::result_cell || kind == Kind::note_cell) return;
  for (const auto& [field, narrow_value] : line.caption.fields) {
    const std::string_view earlier = builder_.get(field);
    builder_.set(field, line.narrow.original(narrow_value));
    if (!earlier.empty() && earlier != builder_.get(field)) builder_.add_game_comment(earlier);
    if (kind == Kind::line && field != Field::variant) builder_.add_heading(field, builder_.get(field));
  }
}

void CaptionReader::read_lines(std::string_view lines) {
  while (!lines.empty()) {
    if (lines[0] == '\n') {
      lines.remove_prefix(1);
      continue;
    }
    const char* place = lines.data();
    const std::string labelled = take_headed_values(lines);
    labelled.empty() ? read(take_until(lines, '\n'), Kind::line) : read(builder_.keep(labelled), Kind::line, place);
  }
}

void CaptionReader::report(std::string_view text, const Line& line, std::string_view why) {
  builder_.warn(Fault::unread_result, line.place, quoted_briefly(line.narrow.original(text)) + std::string(why));
}

Verdict CaptionReader::verdict_with(Result result) const {
  Record record = builder_.unfinished_record();
  record.result = result;
  record.result.ending = Ending::played_out;
  return replay_one(record);
}

bool CaptionReader::board_shows(Result result) const {
  const Verdict verdict = verdict_with(result);
  return verdict.over && verdict.status == Status::ok;
}

void CaptionReader::claim(Result result, const Line& line, bool may_be_turned) {
  Result& known = builder_.result();
  const bool has_score = known.form == Result::Form::score;
  if (has_score && result.form == Result::Form::winner && known.ending != Ending::played_out &&
      known.black != known.white && leader_of(known) != result.winner && verdict_with({}).discs() != known.score() &&
      builder_.move_count() > 0 && !board_shows(known))
    report(line.narrow.text(), line,
           " gives the game to one side, and a score that the board does not show to the other");
  add_result(result, is_score_free_, line.place, builder_);
  if (result.form == Result::Form::score && !has_score) is_score_free_ = may_be_turned;
}

void CaptionReader::read_traits(Colour side, const Line& line) {
  const Party& party = players_.at(seat(side));
  const bool has_lost = party.marks.has(Sort::lost_mark);
  if (party.lead) {
    const int lead = has_lost ? -std::abs(*party.lead) : *party.lead;
    claim(Result::of(Margin::of(side == Colour::black ? lead : -lead)), line);
  }
  if (party.marks.has(Sort::drawn_mark)) claim(Result::of(Winner::draw), line);
  if (has_lost || party.marks.has(Sort::won_mark)) claim(Result::of(as_winner(has_lost ? opponent(side) : side)), line);
}

void CaptionReader::read_verb(const Statement& statement, Colour subject, const Line& line) {
  const Colour winner = statement.verb == Verb::loses ? opponent(subject) : subject;
  builder_.result().ending = std::max(builder_.result().ending, statement.ending);
  if (statement.subject.count) players_.at(seat(subject)).count = statement.subject.count;
  if (statement.score) {
    // "Birch wins 39-25" and "Ash lost 39-25" start with the winner's discs, and "Birch lost 25-39" with Birch's.
    const bool keeps_order =
        leader_of(*statement.score) == as_winner(winner) || (subject == Colour::black && winner == subject);
    claim(keeps_order ? *statement.score : reversed(*statement.score), line);
  }
  if (const auto lead = statement.subject.lead)
    claim(Result::of(Margin::of(winner == Colour::black ? std::abs(*lead) : -std::abs(*lead))), line);
  claim(Result::of(as_winner(winner)), line);
}

void CaptionReader::read_statement(const Statement& statement, Line& line) {
  const Party& party = statement.subject;
  const auto side = party.is_nobody() ? std::nullopt : side_of(party);
  if (party.is_nobody()) {
    const bool follows_names =
        statement.order == Order::of_names || (statement.order == Order::free && line.kind == Kind::result_cell);
    const bool is_turned = is_white_first_ && follows_names;
    if (statement.score)
      claim(is_turned ? reversed(*statement.score) : *statement.score, line, statement.order == Order::free);
    if (statement.verb == Verb::draws) claim(Result::of(Winner::draw), line);
    if (party.lead) claim(Result::of(Margin::of(is_turned ? -*party.lead : *party.lead)), line);
    if (party.count)
      players_.at(seat(players_.at(seat(named_last_)).count ? opponent(named_last_) : named_last_)).count = party.count;
    if (statement.ending != Ending::played_out) unowned_ending_ = {statement, &line};
  } else if (!side || (!statement.object.is_nobody() && side_of(statement.object) != opponent(*side))) {
    line.caption.unread.push_back({statement.text, Unread::Kind::words, {Sort::versus}, statement.score});
    line.caption.remark = line.narrow.text();
  } else if (statement.verb != Verb::none) {
    read_verb(statement, *side, line);
  } else {
    Party& known = players_.at(seat(*side));
    if (party.count && known.count && party.count != known.count)
      report(statement.text, line, " gives that player a second count");
    known.marks = party.marks;
    known.lead = party.lead;
    if (party.count) known.count = party.count;
    read_traits(*side, line);
  }
}

void CaptionReader::read_counts() {
  const auto& [black, white] = players_;
  if (black.count && white.count) return add_counts({*black.count, *white.count}, builder_);
  if (!black.count && !white.count) return;
  // One side's count is checked as if the other had the rest of the board.
  const int squares = builder_.shape().squares();
  const Score whole =
      black.count ? Score{*black.count, squares - *black.count} : Score{squares - *white.count, *white.count};
  const Result& result = builder_.result();
  const bool is_stated =
      result.form == Result::Form::score && (black.count ? result.black == whole.black : result.white == whole.white);
  if (is_stated) return;
  if (board_shows(Result::of(whole))) return add_counts(whole, builder_);
  builder_.warn(Fault::unread_result, nullptr, "only one side's count is given, and the board does not show it");
}

/// An ending switches off the check of the score, so one that is nobody's must fit the score and the board.
void CaptionReader::settle_ending() {
  if (!unowned_ending_) return;
  const auto& [statement, line] = *unowned_ending_;
  Result& result = builder_.result();
  const Verdict verdict = verdict_with(result);
  const bool is_boards = result.is_known() && verdict.status == Status::ok && statement.ending != Ending::agreed;
  const bool fits = statement.ending == Ending::bye
                        ? builder_.move_count() == 0
                        : !verdict.over || is_boards ||
                              is_awarded(result, statement.ending, verdict.discs(), builder_.shape().squares());
  if (fits) {
    result.ending = std::max(result.ending, statement.ending);
  } else {
    line->caption.unread.push_back({statement.text});
    line->caption.remark = line->narrow.text();
  }
}

void CaptionReader::finish() {
  if (lines_.empty()) return;
  read_own_layout();
  seat_players();
  for (Line& line : lines_) {
    if (line.caption.has_names() && player_lines_[0] != &line && player_lines_[1] != &line) {
      read_pairing_again(line);
      continue;
    }
    if (!line.caption.depends_on_players && !expects_pairing(line.kind)) continue;
    const bool may_name_player =
        !line.caption.unread.empty() || std::ranges::any_of(line.caption.statements, [&](const Statement& said) {
          return !said.subject.is_nobody() && (!side_of(said.subject) || !said.object.is_nobody());
        });
    if (!may_name_player) continue;
    Caption again = parse_caption(line.narrow.text(), {names()});
    if (again.players.size() == line.caption.players.size()) line.caption = std::move(again);
  }
  // Scores come first, since what is said of a winner is weighed against them.
  for (const bool has_subject : {false, true}) {
    for (Line& line : lines_) {
      for (const Colour side : both_colours) {
        if (player_lines_.at(seat(side)) == &line && player_lines_[0] != player_lines_[1]) named_last_ = side;
      }
      for (const Statement& statement : line.caption.statements) {
        if (statement.subject.is_nobody() != has_subject) read_statement(statement, line);
      }
    }
    for (const Colour side : both_colours) {
      if (!has_subject && player_lines_.at(seat(side)) != nullptr) read_traits(side, *player_lines_.at(seat(side)));
    }
  }
  read_counts();
  settle_ending();
  // A score among the unread words may yet give the game its result.
  for (const bool has_score : {true, false}) {
    for (const Line& line : lines_) {
      for (const Unread& unread : line.caption.unread) {
        if (unread.score.has_value() == has_score) weigh(unread, line);
      }
    }
  }
  for (const Line& line : lines_) {
    if (line.kind <= Kind::beside_moves && !line.caption.remark.empty())
      builder_.add_game_comment(line.narrow.original(line.caption.remark));
  }
  drop_doubtful_names();
}

}  // namespace flipbook::typed
