#include "formats/records/captions/caption_reader.h"

#include "core/base/text.h"
#include "core/replay/replay.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/headings.h"
#include "formats/records/syntax/result_claims.h"

namespace flipbook::typed {
namespace {

constexpr std::size_t seat(Colour side) { return static_cast<std::size_t>(side); }
constexpr Field name_field(Colour side) { return side == Colour::black ? Field::black : Field::white; }
constexpr Winner as_winner(Colour side) { return side == Colour::black ? Winner::black : Winner::white; }

/// What ○ and a letter mean depends on what the other side has: ○ is White beside ●, and B is Blanc beside N. False if
/// that does not settle it.
bool settle_marks(Party& party, const Party& other) {
  if (party.marks.has(Sort::circle)) {
    const bool is_colour =
        other.marks.has(Sort::black) && !party.marks.has(Sort::white) && !other.marks.has(Sort::lost_mark);
    party.marks.add(is_colour ? Sort::white : Sort::won_mark);
  }
  if (!party.marks.has(Sort::initial)) return true;
  switch (party.initial) {
    case 'l': party.marks.add(Sort::lost_mark); return true;
    case 'w': party.marks.add(other.initial == 'l' ? Sort::won_mark : Sort::white); return other.initial != 0;
    case 'b': party.marks.add(other.initial == 'n' ? Sort::white : Sort::black); return other.initial != 0;
    default: party.marks.add(Sort::black); return true;
  }
}

/// The number that ends a name such as "Ash 1850".
std::optional<int> last_number(std::string_view name) {
  return contains(name, ' ') ? parse_integer(name.substr(name.rfind(' ') + 1)) : std::nullopt;
}

bool ends_in_rating(const Party& party) {
  constexpr int lowest = 400;
  constexpr int highest = 3000;
  const int number = last_number(party.name).value_or(0);
  return !party.is_exact && number >= lowest && number <= highest;
}

/// The verdict on the builder's moves, if they had this result.
Verdict verdict_with(Result result, RecordBuilder& builder) {
  Record record = builder.unfinished_record();
  record.result = result;
  record.result.ending = Ending::played_out;
  return replay_plainly(record, Scoring::either).verdict;
}

bool board_shows(Result result, RecordBuilder& builder) {
  const Verdict verdict = verdict_with(result, builder);
  return verdict.over && verdict.status == Status::ok;
}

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

void CaptionReader::read(std::string_view text, Kind kind, const char* place) {
  if (trim(text).empty()) return;
  Line& line = lines_.emplace_back(text);
  line.kind = kind;
  line.place = place != nullptr ? place : trim_front(text).data();
  line.caption = parse_caption(line.narrow.text(), {.expects_pairing = expects_pairing(kind)});
  if (kind == Kind::result_cell || kind == Kind::note_cell) return;
  for (const auto& [field, narrow_value] : line.caption.fields) {
    const std::string_view earlier = builder_.get(field);
    const bool is_in_line = std::less_equal<>()(line.narrow.text().data(), narrow_value.data()) &&
                            std::less_equal<>()(narrow_value.data(), end_of(line.narrow.text()));
    builder_.set(field, is_in_line ? line.narrow.original(narrow_value) : narrow_value);
    if (!earlier.empty() && earlier != builder_.get(field)) builder_.add_game_comment(earlier);
    if (kind == Kind::line) builder_.add_heading(field, builder_.get(field));
  }
}

void CaptionReader::read_lines(std::string_view lines) {
  while (!lines.empty()) {
    const char* place = lines.data();
    const std::string labelled = take_headed_values(lines);
    labelled.empty() ? read(take_until(lines, '\n'), Kind::line) : read(builder_.keep(labelled), Kind::line, place);
  }
}

void CaptionReader::report(std::string_view text, const Line& line, std::string_view why) {
  builder_.warn(Fault::unread_result, line.place, quoted_briefly(line.narrow.original(text)) + std::string(why));
}

/// In flipbook's own layout a name is the rest of its line, as in "Black: Hal 9000", and the result is a field, which
/// holds whatever its ending.
void CaptionReader::read_own_layout() {
  constexpr std::array<std::string_view, 3> labels{"Black: ", "White: ", "Result: "};
  if (lines_.size() < labels.size()) return;
  const auto own = lines_.end() - labels.size();
  std::array<std::string_view, labels.size()> values;
  for (int i = 0; i < std::ssize(labels); ++i) {
    if (!own[i].narrow.text().starts_with(labels.at(i))) return;
    values.at(i) = trim(own[i].narrow.text().substr(labels.at(i).size()));
  }
  const bool has_event =
      std::any_of(lines_.begin(), own, [](const Line& line) { return line.narrow.text().starts_with("Event: "); });
  const std::optional<Result> result = parse_result(values[2]);
  if (!result || (!has_event && builder_.move_count() > 0)) return;
  if (result->ending != Ending::played_out && values[2].ends_with(')')) {
    builder_.result() = *result;
    own[2].caption = {};
  } else if (!has_event) {
    return;
  }
  const bool have_counts =
      could_be_disc_counts(last_number(values[0]).value_or(-1), last_number(values[1]).value_or(-1));
  for (const int i : {0, 1}) {
    const std::string_view name = values.at(i);
    const bool is_read = own[i].caption.has_names() && own[i].caption.unread.empty();
    if (is_read && (have_counts || name.starts_with('"') || name.ends_with(')'))) continue;
    own[i].caption = {.players = {{name, {i == 0 ? Sort::black : Sort::white, Sort::mark}, i == 0 ? 'b' : 'w'}}};
  }
}

/// "Ash 39" above "Birch 25".
void CaptionReader::seat_counted_names() {
  const auto counted_name = [](const Line& line) {
    const auto& said = line.caption.statements;
    const bool is_counted = said.size() == 1 && said[0].verb == Verb::none && said[0].subject.marks.empty() &&
                            !said[0].subject.name.empty() && !reads_like_prose(said[0].subject.name);
    return is_counted ? said[0].subject.count : std::nullopt;
  };
  for (std::size_t i = 0; i + 1 < lines_.size(); ++i) {
    const auto first = counted_name(lines_[i]);
    const auto second = counted_name(lines_[i + 1]);
    if (!first || !second || !could_be_disc_counts(*first, *second)) continue;
    player_lines_ = {&lines_[i], &lines_[i + 1]};
    players_ = {lines_[i].caption.statements[0].subject, lines_[i + 1].caption.statements[0].subject};
    return;
  }
}

void CaptionReader::seat_players() {
  std::size_t seated = 0;
  for (Line& line : lines_) {
    for (const Party& party : line.caption.players) {
      if (seated == 2 || line.kind == Kind::note_cell || names() != Names{}) break;
      player_lines_.at(seated) = &line;
      players_.at(seated++) = party;
    }
  }
  if (seated == 0 && names() == Names{}) seat_counted_names();
  if (player_lines_[0] == nullptr) return;
  const std::array<Party, 2> as_typed = players_;
  for (const std::size_t i : {0U, 1U}) {
    if (!settle_marks(players_.at(i), as_typed.at(1 - i)) && seated == 2 && (i == 0) == (players_.at(i).initial == 'w'))
      report(player_lines_.at(i)->narrow.text(), *player_lines_.at(i),
             " has a letter that may mean two things; mark both players, as in Ash (B) v Birch (W)");
  }
  is_white_first_ = players_[0].marks.has(Sort::white) || players_[1].marks.has(Sort::black);
  if (is_white_first_) {
    std::swap(players_[0], players_[1]);
    std::swap(player_lines_[0], player_lines_[1]);
  }
  if (players_[0].marks.has(Sort::white) || players_[1].marks.has(Sort::black))
    builder_.warn(Fault::unread_result, lines_[0].place, "both players are given the same colour");
  const bool have_ratings = ends_in_rating(players_[0]) && ends_in_rating(players_[1]);
  for (const Colour side : both_colours) {
    const Line* line = player_lines_.at(seat(side));
    const std::string_view name = players_.at(seat(side)).name;
    if (line != nullptr)
      builder_.set(name_field(side), line->narrow.original(have_ratings ? name.substr(0, name.rfind(' ')) : name));
  }
}

/// A line that names the players again says something of them; one that names others is not about this game.
void CaptionReader::read_pairing_again(Line& line) {
  Caption& caption = line.caption;
  const std::optional<Colour> first = side_of({caption.players[0].name});
  const bool is_same = first && (caption.players.size() == 1 || side_of({caption.players[1].name}) == opponent(*first));
  if (!is_same) {
    const std::optional<Result> score = caption.statements.empty() ? std::nullopt : caption.statements[0].score;
    caption = {.unread = {{line.narrow.text(), Unread::Kind::words, {Sort::versus}, score}},
               .remark = line.narrow.text()};
    return;
  }
  for (Statement& statement : caption.statements) {
    if (statement.order != Order::of_names) continue;
    statement.order = Order::of_colours;
    if (statement.score && first == Colour::white) statement.score = reversed(*statement.score);
  }
  for (const Party& party : caption.players) caption.statements.push_back({line.narrow.text(), party});
}

/// Without a result, a small number that ends a name may be that player's discs.
void CaptionReader::drop_doubtful_names() {
  for (const Colour side : both_colours) {
    const Party& party = players_.at(seat(side));
    const Line* line = player_lines_.at(seat(side));
    const int number = last_number(party.name).value_or(-1);
    const bool may_end_in_count = !builder_.result().is_known() && !party.is_exact &&
                                  player_lines_[0] == player_lines_[1] && number >= 0 &&
                                  number <= builder_.shape().squares();
    if (line == nullptr || !(party.is_in_doubt || may_end_in_count)) continue;
    builder_.unset(name_field(side));
    if (line->caption.remark.empty()) builder_.add_game_comment(line->narrow.original(line->narrow.text()));
    report(line->narrow.text(), *line,
           " does not show where a name ends, so that name is left empty; write it as in Black: \"Ash, Ann\"");
  }
}

/// None if the words fit neither player, or are the name of one and the colour of the other.
std::optional<Colour> CaptionReader::side_of(const Party& party) const {
  const std::optional<Colour> by_name = player_called(party.name, names());
  std::optional<Colour> by_colour;
  if (party.marks.meets({Sort::black, Sort::white, Sort::circle})) {
    by_colour = party.marks.has(Sort::black) ? Colour::black : Colour::white;
  } else if (party.marks.has(Sort::initial)) {
    const bool is_known = players_[0].initial == party.initial || players_[1].initial == party.initial;
    const char black = is_known || players_[0].initial == '?' ? players_[0].initial : 'b';
    const char white = is_known ? players_[1].initial : 'w';
    if (party.initial == black || party.initial == white)
      by_colour = party.initial == black ? Colour::black : Colour::white;
  }
  return by_name && by_colour && by_name != by_colour ? std::nullopt : by_name ? by_name : by_colour;
}

void CaptionReader::claim(Result result, const Line& line, bool may_be_turned) {
  Result& known = builder_.result();
  const bool has_score = known.form == Result::Form::score;
  if (has_score && result.form == Result::Form::winner && known.ending != Ending::played_out &&
      known.black != known.white && leader_of(known) != result.winner &&
      verdict_with({}, builder_).discs() != known.score() && builder_.move_count() > 0 && !board_shows(known, builder_))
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
  const auto side = side_of(party);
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
  if (board_shows(Result::of(whole), builder_)) return add_counts(whole, builder_);
  builder_.warn(Fault::unread_result, nullptr, "only one side's count is given, and the board does not show it");
}

/// An ending switches off the check of the score, so one that is nobody's must fit the score and the board.
void CaptionReader::settle_ending() {
  if (!unowned_ending_) return;
  const auto& [statement, line] = *unowned_ending_;
  Result& result = builder_.result();
  const Verdict verdict = verdict_with(result, builder_);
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

/// Whether unread words without a score are worth a warning.
bool CaptionReader::matters(const Unread& unread, const Line& line) const {
  using enum Sort;
  const Result& known = builder_.result();
  const auto mentioned = player_mentioned(unread.text, names());
  const bool says_who = unread.sorts.meets({wins, beats, loses, winner, loser}) && !unread.sorts.has(hedge);
  if (!known.is_known()) {
    const bool is_title = habits_ != nullptr && line.kind == Kind::line && !unread.sorts.has(colon) &&
                          contains(habits_->title, line.narrow.original(line.narrow.text()));
    const bool is_free_text = is_title || unread.kind == Unread::Kind::note || line.kind == Kind::note_cell;
    return !is_free_text || mentioned || says_who ||
           unread.sorts.meets({black, white, mark, draw, lead, numeral, versus, resigned, timed_out, on_time, forfeit});
  }
  if (unread.sorts.has(hedge)) return false;
  if (says_who) {
    const bool has_lost = unread.sorts.meets({loses, loser});
    return !mentioned || leader_of(known) != as_winner(has_lost ? opponent(*mentioned) : *mentioned);
  }
  // Among games on a line each, any other line may be a game that was spoilt.
  const bool is_stray =
      line.kind == Kind::line && habits_ != nullptr &&
      !contains(habits_->title, line.narrow.original(line.narrow.text())) && unread.kind == Unread::Kind::words &&
      line.caption.fields.empty() && std::ranges::none_of(lines_, [](const Line& other) {
        return other.kind == Kind::line && (other.caption.has_names() || !other.caption.statements.empty());
      });
  const bool lacks_names = names() == Names{} && (unread.sorts.meets({colon, versus}) || expects_pairing(line.kind)) &&
                           line.kind <= Kind::beside_moves && unread.kind == Unread::Kind::words;
  return is_stray || lacks_names || line.kind == Kind::result_cell || unread.sorts.meets({lead, numeral, mistyped}) ||
         (known.ending == Ending::bye && unread.sorts.has(bye)) ||
         (unread.sorts.has(result) && unread.sorts.has(colon));
}

void CaptionReader::weigh(const Unread& unread, const Line& line) {
  constexpr std::string_view unchecked = " is not understood, and may be a result; write one as in Ash 35-29 Birch";
  Result& result = builder_.result();
  if (!unread.score || unread.sorts.has(Sort::hedge)) {
    if (!matters(unread, line)) return;
    if (unread.sorts.has(Sort::mistyped) && contains(line.narrow.text(), '-')) {
      return builder_.warn(Fault::bad_value, line.place,
                           quoted_briefly(line.narrow.original(unread.text)) +
                               " is not read as names and a result, such as Ash 35-29 Birch");
    }
    const bool is_labelled = unread.sorts.has(Sort::result) && unread.sorts.has(Sort::colon);
    const std::string_view why =
        is_labelled ? " is no score, and names neither player; write Black's discs first, as in 35-29" : unchecked;
    return builder_.warn_once(Fault::unread_result, line.place,
                              quoted_briefly(line.narrow.original(unread.text)) + std::string(why));
  }
  const Result& score = *unread.score;
  const bool is_the_result = result.is_known() && to_string(result) == to_string(score);
  if (is_the_result ? names() != Names{} : result.is_known() && unread.kind == Unread::Kind::hint) return;
  const bool is_borne_out = board_shows(score, builder_) && result.ending == Ending::played_out;
  if (!result.is_known() && is_borne_out && unread.kind >= Unread::Kind::hint &&
      !(unread.kind == Unread::Kind::labelled_score && player_mentioned(unread.text, names()))) {
    result = score;
    return;
  }
  if (result.is_known() && is_borne_out && !board_shows(result, builder_)) {
    report(unread.text, line,
           " is a second score, and the one that the board shows; " + to_string(result) + " is dropped");
    result = score;
    return;
  }
  const bool lacks_colours = names() == Names{} && unread.sorts.meets({Sort::wins, Sort::beats, Sort::loses});
  report(unread.text, line,
         lacks_colours ? " says who won or lost, but not with which colour; name Black first, as in Ash 35-29 Birch"
                       : unchecked);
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
    if (line.kind <= Kind::beside_moves) builder_.add_game_comment(line.narrow.original(line.caption.remark));
  }
  drop_doubtful_names();
}

}  // namespace flipbook::typed
