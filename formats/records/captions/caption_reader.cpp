#include "formats/records/captions/caption_reader.h"

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/replay/outcome.h"
#include "core/replay/replay.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/headings.h"
#include "formats/records/syntax/result_claims.h"

namespace flipbook::typed {
namespace {

constexpr std::string_view second_bye = " may be a second bye, and does not count; give each a line of its own";

constexpr std::size_t seat(Colour side) { return static_cast<std::size_t>(side); }
constexpr Field name_field(Colour side) { return side == Colour::black ? Field::black : Field::white; }
constexpr Winner as_winner(Colour side) { return side == Colour::black ? Winner::black : Winner::white; }

/// What ○ and a letter mean depends on what the other side has: ○ is White beside ●, and B is Blanc beside N.
void settle_marks(Party& party, const Party& other) {
  if (party.marks.has(Sort::circle)) {
    const bool is_colour =
        other.marks.has(Sort::black) && !party.marks.has(Sort::white) && !other.marks.has(Sort::lost_mark);
    party.marks.add(is_colour ? Sort::white : Sort::won_mark);
  }
  switch (party.initial) {
    case 0: return;
    case 'l': return party.marks.add(Sort::lost_mark);
    case 'w': return party.marks.add(other.initial == 'l' ? Sort::won_mark : Sort::white);
    case 'b': return party.marks.add(other.initial == 'n' ? Sort::white : Sort::black);
    default: return party.marks.add(Sort::black);
  }
}

std::string padded(std::string_view name) {
  std::string text = ' ' + folded(NarrowText(name).text()) + ' ';
  std::erase(text, ',');
  return text;
}

}  // namespace

void CaptionReader::read(std::string_view text, bool is_heading, const char* place) {
  if (trim(text).empty()) return;
  Line& line = lines_.emplace_back(text);
  line.place = place != nullptr ? place : trim_front(text).data();
  line.caption = parse_caption(line.narrow.text());
  for (const auto& [field, narrow_value] : line.caption.fields) {
    const std::string_view earlier = builder_.get(field);
    const bool is_in_line = std::less_equal<>()(line.narrow.text().data(), narrow_value.data()) &&
                            std::less_equal<>()(narrow_value.data(), end_of(line.narrow.text()));
    builder_.set(field, is_in_line ? line.narrow.original(narrow_value) : narrow_value);
    if (!earlier.empty() && earlier != builder_.get(field)) builder_.add_game_comment(earlier);
    if (is_heading) builder_.add_heading(field, builder_.get(field));
  }
}

void CaptionReader::read_lines(std::string_view lines) {
  while (!lines.empty()) {
    const char* place = lines.data();
    const std::string labelled = take_headed_values(lines);
    labelled.empty() ? read(take_until(lines, '\n'), true) : read(builder_.keep(labelled), true, place);
  }
}

void CaptionReader::read_cell(std::string_view text, const char* place) {
  Line& line = lines_.emplace_back(text);
  line.place = place;
  line.caption = parse_caption(line.narrow.text());
  line.is_cell = true;
}

void CaptionReader::keep_as_comment(std::string_view text, const Line& line) {
  const bool is_in_remark = text.data() != line.caption.remark.data() && !line.caption.remark.empty();
  if (!line.is_cell && !is_in_remark) builder_.add_game_comment(line.narrow.original(text));
}

void CaptionReader::report(std::string_view text, const Line& line, std::string_view why) {
  builder_.warn(
      Fault::unread_result, line.place,
      quoted_briefly(line.narrow.original(text)) +
          std::string(why.empty() ? " could be a result, and is not checked; write it as in Ash 35-29 Birch" : why));
}

/// "Ash 39" above "Birch 25".
void CaptionReader::seat_counted_names() {
  const auto counted_name = [](const Line& line) {
    const auto& said = line.caption.statements;
    return said.size() == 1 && said[0].verb.empty() && said[0].subject.marks.empty() && !said[0].subject.name.empty()
               ? said[0].subject.count
               : std::nullopt;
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

/// In flipbook's own layout a name is the rest of its line, as in "Black: Hal 9000", unless both lines end in a rating
/// or a count.
void CaptionReader::take_whole_names() {
  const auto starts = [&](std::size_t index, std::string_view label) {
    return lines_[index].narrow.text().starts_with(label);
  };
  const std::size_t count = lines_.size();
  if (count < 4 || !starts(count - 3, "Black: ") || !starts(count - 2, "White: ") || !starts(count - 1, "Result: ") ||
      std::ranges::none_of(lines_, [](const Line& line) { return line.narrow.text().starts_with("Event: "); }))
    return;
  const std::array names{trim(lines_[count - 3].narrow.text().substr(7)),
                         trim(lines_[count - 2].narrow.text().substr(7))};
  const auto last_number = [](std::string_view name) {
    return parse_integer(trim(name.substr(name.rfind(' ') + 1), "()")).value_or(-1);
  };
  const auto is_rating = [](int number) { return number >= 400 && number <= 3000; };
  const int black = last_number(names[0]);
  const int white = last_number(names[1]);
  if ((is_rating(black) && is_rating(white)) || (black >= 0 && white >= 0 && could_be_disc_counts(black, white)))
    return;
  for (const Colour side : both_colours) {
    const std::string_view name = names.at(seat(side));
    if (name.empty() || name == "?" || name.starts_with('"') || name.ends_with(')')) continue;
    lines_[count - 3 + seat(side)].caption = {
        .players = {{name, {side == Colour::black ? Sort::black : Sort::white, Sort::mark}}}};
  }
}

void CaptionReader::seat_players() {
  take_whole_names();
  std::size_t seated = 0;
  const bool are_given = !builder_.get(Field::black).empty();
  for (Line& line : lines_) {
    for (const Party& party : line.caption.players) {
      if (seated == 2 || are_given) {
        line.caption.statements.push_back({line.narrow.text(), party});
        continue;
      }
      player_lines_.at(seated) = &line;
      players_.at(seated++) = party;
    }
  }
  if (seated == 0 && !are_given) seat_counted_names();
  const std::array<Party, 2> as_typed = players_;
  settle_marks(players_[0], as_typed[1]);
  settle_marks(players_[1], as_typed[0]);
  is_white_first_ = players_[0].marks.has(Sort::white) || players_[1].marks.has(Sort::black);
  if (is_white_first_) {
    std::swap(players_[0], players_[1]);
    std::swap(player_lines_[0], player_lines_[1]);
  }
  if (players_[0].marks.has(Sort::white) || players_[1].marks.has(Sort::black))
    builder_.warn(Fault::unread_result, lines_[0].place, "both players are given the same colour");
  for (const Colour side : {Colour::black, Colour::white}) {
    if (const Line* line = player_lines_.at(seat(side)))
      builder_.set(name_field(side), line->narrow.original(players_.at(seat(side)).name));
  }
}

std::optional<Colour> CaptionReader::side_of(const Party& party) const {
  if (party.name.empty()) {
    if (party.marks.has(Sort::black) || party.initial == 'b') return Colour::black;
    if (party.marks.meets({Sort::white, Sort::circle}) || party.initial == 'w') return Colour::white;
    return std::nullopt;
  }
  const std::string words = padded(party.name);
  const std::string black = padded(builder_.get(Field::black));
  const std::string white = padded(builder_.get(Field::white));
  if ((words == black) != (words == white)) return words == black ? Colour::black : Colour::white;
  if (contains(black, words) != contains(white, words)) return contains(black, words) ? Colour::black : Colour::white;
  if (words == " b " || words == " w ") return words == " b " ? Colour::black : Colour::white;
  return std::nullopt;
}

std::optional<Colour> CaptionReader::side_named_in(std::string_view words) const {
  for (const Colour side : {Colour::black, Colour::white}) {
    const std::string name = folded(builder_.get(name_field(side)));
    if (!name.empty() && !is_ascii(name[0]) && contains(folded(words), name)) return side;
  }
  while (!words.empty()) {
    const std::string_view word = take_until(words, ' ');
    if (const auto side = word.size() > 1 ? side_of({word}) : std::nullopt) return side;
  }
  return std::nullopt;
}

bool CaptionReader::board_shows(Result result) const {
  Record record;
  record.moves = builder_.moves();
  record.result = result;
  const Verdict verdict = replay_plainly(record, Scoring::either).verdict;
  return verdict.over && verdict.status == Status::ok;
}

void CaptionReader::claim(Result result, const Line& line, bool may_be_turned) {
  const bool is_first_score = result.form == Result::Form::score && builder_.result().form != Result::Form::score;
  add_result(result, is_score_free_, line.place, builder_);
  if (is_first_score) is_score_free_ = may_be_turned;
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
  const Colour winner = statement.verb.has(Sort::loses) ? opponent(subject) : subject;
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

void CaptionReader::read_statement(const Statement& statement, const Line& line) {
  const Party& party = statement.subject;
  const bool has_subject = !party.name.empty() || !party.marks.empty();
  const auto side = side_of(party);
  const bool is_understood = side && (statement.object.empty() || side_of({statement.object}) == opponent(*side));
  Result& result = builder_.result();
  if (statement.ending == Ending::bye && builder_.move_count() == 0) {
    result.ending = Ending::bye;
    if (!party.name.empty() && !side) report(statement.text, line, second_bye);
    if (statement.score) claim(*statement.score, line);
  } else if (!has_subject || statement.verb.has(Sort::draw)) {
    result.ending = std::max(result.ending, statement.ending);
    const bool is_turned = statement.is_in_order_of_names && is_white_first_;
    if (statement.score)
      claim(is_turned ? reversed(*statement.score) : *statement.score, line, !statement.is_in_order_of_names);
    if (statement.verb.has(Sort::draw)) claim(Result::of(Winner::draw), line);
    if (party.lead) claim(Result::of(Margin::of(*party.lead)), line);
    if (party.count)
      players_.at(seat(players_.at(seat(named_last_)).count ? opponent(named_last_) : named_last_)).count = party.count;
  } else if (is_understood && !statement.verb.empty()) {
    result.ending = std::max(result.ending, statement.ending);
    if (party.count) players_.at(seat(*side)).count = party.count;
    read_verb(statement, *side, line);
  } else if (is_understood) {
    Party& known = players_.at(seat(*side));
    if ((party.count && known.count && party.count != known.count) || statement.score) report(statement.text, line);
    known = {known.name, party.marks, 0, party.count ? party.count : known.count, party.lead};
    read_traits(*side, line);
  } else if (statement.verb.empty()) {
    // Words that are no player's name, and a number: a label that we do not know, or a title.
    keep_as_comment(statement.text, line);
    const bool is_label = contains(statement.text, ':') && !side_named_in(party.name);
    if (statement.score && is_label && !result.is_known()) return claim(*statement.score, line);
    weigh(
        {statement.text, statement.score || party.lead ? Doubt::Weight::grave : Doubt::Weight::slight, statement.score},
        line);
  } else {
    // "Birch won easily" needs no warning if the result says so too.
    keep_as_comment(statement.text, line);
    const auto named = side ? side : side_named_in(party.name);
    const bool agrees = named && result.is_known() && !statement.score && !party.lead &&
                        leader_of(result) == as_winner(statement.verb.has(Sort::loses) ? opponent(*named) : *named);
    if (agrees) return;
    report(statement.text, line,
           statement.is_bare_name
               ? " is no score, and names neither player; write Black's discs first, as in 35-29"
               : " says who won or lost, but not with which colour; name Black first, as in Ash 35-29 Birch");
  }
}

void CaptionReader::weigh(const Doubt& doubt, const Line& line) {
  using Weight = Doubt::Weight;
  const Result& result = builder_.result();
  if (doubt.weight == Weight::mistyped) {
    return builder_.warn(Fault::bad_value, line.place,
                         quoted_briefly(line.narrow.original(doubt.text)) +
                             " is not read as names and a result, such as Ash 35-29 Birch");
  }
  if (result.ending == Ending::bye && doubt.weight == Weight::words &&
      (is_upper(doubt.text[0]) || !is_ascii(doubt.text[0])))
    return report(doubt.text, line, second_bye);
  if (doubt.score && result.is_known() && result.score() == doubt.score->score()) return;
  if (result.is_known() && doubt.weight != Weight::grave) return;
  if (doubt.weight == Weight::words && !side_named_in(doubt.text)) return;
  if (doubt.score && !result.is_known()) {
    // Words that we do not know may say whose discs come first, if they name a player.
    const bool is_plain = !side_named_in(doubt.text) || doubt.weight == Weight::slight;
    if (doubt.weight == Weight::grave || board_shows(*doubt.score)) claim(*doubt.score, line);
    if (result.is_known() && is_plain) return;
  }
  report(doubt.text, line);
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

void CaptionReader::finish() {
  if (lines_.empty()) return;
  seat_players();
  const std::array names{builder_.get(Field::black), builder_.get(Field::white)};
  for (Line& line : lines_) {
    const bool may_join_names = !line.caption.has_names() && !std::ranges::all_of(line.narrow.text(), is_ascii);
    if (may_join_names) line.caption = parse_caption(line.narrow.text(), names);
  }
  // Scores come first, since what is said of a winner is weighed against them; and last what names no player.
  const auto stage_of = [&](const Statement& statement) {
    const bool has_subject = !statement.subject.name.empty() || !statement.subject.marks.empty();
    return !has_subject ? 0 : side_of(statement.subject) && statement.object.empty() ? 1 : 2;
  };
  for (int stage = 0; stage < 3; ++stage) {
    for (const Line& line : lines_) {
      for (const Colour side : {Colour::black, Colour::white}) {
        if (player_lines_.at(seat(side)) != &line) continue;
        if (player_lines_[0] != player_lines_[1]) named_last_ = side;
      }
      for (const Statement& statement : line.caption.statements) {
        if (stage_of(statement) == stage) read_statement(statement, line);
      }
    }
    for (const Colour side : {Colour::black, Colour::white}) {
      if (stage == 0 && player_lines_.at(seat(side)) != nullptr) read_traits(side, *player_lines_.at(seat(side)));
    }
    if (stage == 1) read_counts();
  }
  for (const Line& line : lines_) {
    for (const Doubt& doubt : line.caption.doubts) weigh(doubt, line);
    keep_as_comment(line.caption.remark, line);
  }
}

}  // namespace flipbook::typed
