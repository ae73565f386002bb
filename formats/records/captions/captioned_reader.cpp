#include "formats/records/captions/captioned_reader.h"

#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/records/captions/headings.h"
#include "formats/records/captions/move_line.h"
#include "formats/records/captions/own_layout.h"
#include "formats/records/syntax/stray_text.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::typed {
namespace {

/// What some lines of captions say between them.
struct CaptionKinds {
  int players = 0;
  bool result = false;
  bool heading = false;
  bool forfeit = false;
  bool bye = false;
  /// The one line, if it gives both players and their result.
  std::string_view scoring_line;

  bool names() const { return players > 0; }
  bool has_room_for(const CaptionKinds& other) const { return players + other.players <= std::ssize(both_colours); }
  /// As "Birch 39, Ash 25" does below "Ash v Birch".
  bool gives_result_of(std::string_view lines) const {
    if (forfeit || bye || scoring_line.empty()) return false;
    std::string_view own = scoring_line;
    const std::string labelled = take_headed_values(own);
    const NarrowText line(labelled.empty() ? take_until(own, '\n') : labelled);
    return std::ranges::all_of(parse_caption(line.text()).players,
                               [&](const Party& party) { return contains(lines, line.original(party.name)); });
  }
  void add(const CaptionKinds& other) {
    *this = {players + other.players, result || other.result, heading || other.heading, forfeit || other.forfeit,
             bye || other.bye};
  }
};

bool is_blank_line(std::string_view line) { return trim(line, ",;>").empty(); }

bool starts_blank(std::string_view lines) {
  take_while(lines, [](char c) { return c != '\n' && is_blank_line({&c, 1}); });
  return lines.empty() || lines[0] == '\n';
}

/// Removes one line, or a row of headings with the row of their values.
CaptionKinds take_kinds(std::string_view& lines) {
  if (lines.starts_with('\n')) {
    lines.remove_prefix(1);
    return {};
  }
  const char* start = lines.data();
  const std::string labelled = take_headed_values(lines);
  const NarrowText line(labelled.empty() ? take_until(lines, '\n') : labelled);
  const Caption& caption = glance_at_caption(line.text());
  // In flipbook's own layout, any words after these labels are a name.
  const bool is_odd_name = caption.players.empty() && !caption.unread.empty() &&
                           (line.text().starts_with("Black: ") || line.text().starts_with("White: "));
  const bool has_result = caption.has_result();
  const bool has_scorers = has_result && caption.players.size() == both_colours.size();
  return {.players = static_cast<int>(caption.players.size()) + (is_odd_name ? 1 : 0),
          .result = has_result,
          .heading = !caption.fields.empty(),
          .forfeit = caption.has_ending(Ending::forfeited),
          .bye = caption.has_ending(Ending::bye),
          .scoring_line = has_scorers ? between(start, lines.data()) : ""};
}

CaptionKinds kinds_in(std::string_view lines) {
  CaptionKinds kinds;
  while (!lines.empty()) kinds.add(take_kinds(lines));
  return kinds;
}

/// The lines about one pairing.
struct PairingLines {
  std::string_view text;
  CaptionKinds kinds;
  bool is_last = true;
};

PairingLines first_pairing(std::string_view lines) {
  PairingLines pairing;
  const char* end = lines.data();
  for (std::string_view rest = lines; !rest.empty();) {
    const bool goes_on = end == rest.data() && !starts_blank(rest);
    CaptionKinds line = take_kinds(rest);
    if (pairing.kinds.names() && !pairing.kinds.result && line.gives_result_of(between(lines.data(), end)))
      line.players = 0;
    if (line.names() && (!pairing.kinds.has_room_for(line) || pairing.kinds.bye)) {
      pairing.is_last = false;
      break;
    }
    const bool is_over = !goes_on && (pairing.kinds.forfeit || pairing.kinds.bye);
    if (is_over && !line.names()) continue;
    pairing.kinds.add(line);
    if (line.names() || line.result || (goes_on && !line.heading)) end = rest.data();
  }
  pairing.text = between(lines.data(), end);
  return pairing;
}

std::string_view without_blank_start(std::string_view text) {
  while (text.starts_with('\n')) text.remove_prefix(1);
  return text;
}

void read_unplayed(std::string_view lines, RecordBuilder& builder) {
  CaptionReader captions(builder);
  captions.read_lines(lines);
  captions.finish();
  builder.finish(without_blank_start(lines));
}

/// A pairing without moves takes all that is said of it along, and leaves only its headings and a warning.
void drop_pairing(std::string_view lines, RecordBuilder& builder) {
  Batch scratch;
  RecordBuilder dropped(scratch);
  read_unplayed(lines, dropped);
  for (const Heading& heading : scratch.headings) builder.add_heading(heading.field, builder.keep(heading.value));
  const Record& record = scratch.records[0];
  const std::string result = result_text(record.result);
  builder.warn(result.empty() ? Fault::ignored_text : Fault::unread_result, record.text.data(),
               "no moves came for the pairing of " + quoted_briefly(record[Field::black]) + " and " +
                   quoted_briefly(record[Field::white]) +
                   (result.empty() ? "" : ", so its result, " + result + ", does not count"));
}

/// Whether the line of the moves names a player whom the lines above it do not.
bool has_other_players(std::string_view game, std::string_view above) {
  game = game.substr(0, game.find('\n'));
  if (!may_be_game(game)) return false;
  const MoveLine line(game);
  return line.is_game() &&
         std::ranges::any_of(std::array{line.run.before, line.run.after}, [&](std::string_view words) {
           return !words.empty() && std::ranges::any_of(parse_caption(words).players, [&](const Party& party) {
             return !contains(above, line.narrow.original(party.name));
           });
         });
}

/// Makes records of the forfeits and byes in the lines above a game, and returns the lines that are the game's own.
/// `game` is its moves, and `below` the captions below them.
std::string_view take_other_pairings(std::string_view lines, std::string_view game, std::string_view below,
                                     RecordBuilder& builder) {
  std::vector<std::string_view> dropped;
  while (!lines.empty()) {
    const PairingLines pairing = first_pairing(lines);
    const bool is_unplayed = pairing.kinds.bye || (pairing.kinds.forfeit && pairing.kinds.names());
    // A game that has begun may be forfeited too, and then the caption touches its moves.
    const bool touches_moves = pairing.text.size() == lines.size() && !game.empty();
    const bool is_games_own =
        pairing.is_last &&
        (is_unplayed ? !pairing.kinds.bye && touches_moves && !has_other_players(game, {}) && !kinds_in(below).names()
                     : !pairing.kinds.names() || !has_other_players(game, pairing.text));
    if (is_games_own || pairing.text.empty()) break;
    is_unplayed ? read_unplayed(pairing.text, builder) : dropped.push_back(pairing.text);
    lines.remove_prefix(pairing.text.size());
  }
  for (const std::string_view pairing : dropped) drop_pairing(pairing, builder);
  return lines;
}

/// The lines before the first blank one.
std::string_view first_paragraph(std::string_view lines) {
  std::string_view rest = lines;
  for (std::string_view next = rest; !rest.empty() && !is_blank_line(take_until(next, '\n'));) rest = next;
  return lines.substr(0, lines.size() - rest.size());
}

/// The lines after the last blank one.
std::string_view last_paragraph(std::string_view lines) {
  for (std::string_view rest = lines; !rest.empty();) {
    if (is_blank_line(take_until(rest, '\n'))) lines = rest;
  }
  return lines;
}

/// Whether the last of these lines is not blank, and so touches what follows.
bool touches_next(std::string_view lines) {
  return !lines.empty() && !trim(lines.substr(whole_lines(lines.substr(0, lines.size() - 1)).size()), ",;").empty();
}

/// Of the lines above a file's first game: those above its players, result or headings, or above a blank line.
std::string_view title_in(std::string_view lead) {
  std::string_view title;
  for (std::string_view rest = lead; !rest.empty();) {
    const std::string_view above = between(lead.data(), rest.data());
    const bool is_blank = starts_blank(rest);
    const CaptionKinds line = take_kinds(rest);
    if (is_blank || line.names() || line.result || line.heading)
      title = between(lead.data(), line.heading ? rest.data() : end_of(above));
    if (line.names() || line.result) return title;
  }
  return title;
}

}  // namespace

bool has_unplayed_game(std::string_view text) {
  if (!leading_written_pairing(text).empty()) return true;
  const CaptionKinds kinds = first_pairing(text).kinds;
  return kinds.names() && (kinds.forfeit || kinds.bye);
}

CaptionedReader::Entry CaptionedReader::next_entry(std::string_view text) const {
  if (const std::string_view pairing = leading_written_pairing(text); !pairing.empty()) return {pairing, true};
  const std::string_view body = next_body(text);
  for (; text.data() != (body.empty() ? end_of(text) : body.data()) && !text.empty(); take_until(text, '\n')) {
    const std::string_view pairing = text.starts_with('\n') ? "" : leading_written_pairing(text);
    if (!pairing.empty()) return {pairing, true};
  }
  return {body};
}

void CaptionedReader::study_captions(const Head& head) {
  constexpr std::size_t games_to_study = 32;
  round_of_tab_ = round_of_tab(head.name);
  std::vector<std::string_view> gaps;
  std::string_view rest = head.bytes;
  const bool starts_with_own_names = has_other_players(next_body(rest), {});
  // What stands above the first game, and what follows each game.
  bool follows_game = false;
  for (Entry entry; gaps.size() < games_to_study && !(entry = next_entry(rest)).text.empty();) {
    if (follows_game || (gaps.empty() && !entry.is_unplayed)) gaps.push_back(between(rest.data(), entry.text.data()));
    follows_game = !entry.is_unplayed;
    habits_.has_players_beside_moves =
        habits_.has_players_beside_moves || (follows_game && has_other_players(entry.text, {}));
    habits_.has_black_letter |= MoveLine(entry.text.substr(0, entry.text.find('\n'))).side_cell() == "B";
    rest = between(end_of(entry.text), end_of(rest));
  }
  if (gaps.empty()) return;
  const bool saw_the_end = gaps.size() < games_to_study && head.is_whole;
  if (gaps.size() < games_to_study && follows_game) gaps.push_back(rest);

  // A caption belongs to the game that it touches. One that touches both, or neither, goes the way of the file's ends.
  const std::string_view lead = gaps[0];
  const std::string_view below_first = first_paragraph(gaps[1]);
  // Words that touch the first game are a title too, if the next game has none.
  const CaptionKinds in_lead = kinds_in(lead);
  const bool is_next_bare = gaps.size() > 2 && trim(gaps[1]).empty();
  habits_.title = is_next_bare && !in_lead.names() && !in_lead.result ? lead : title_in(lead);
  const bool touches_only_first = kinds_in(below_first).names() && below_first.size() < gaps[1].size();
  const bool ends_with_names = saw_the_end && kinds_in(rest).names();
  CaptionKinds above = in_lead;
  if (!touches_next(lead) && kinds_in(below_first).names() && (ends_with_names || (touches_only_first && !saw_the_end)))
    above = {};
  results_above_ = above.result;
  const std::string_view below_one = saw_the_end ? rest : results_above_ ? "" : gaps[1];
  results_apart_below_ = kinds_in(below_one.substr(first_paragraph(below_one).size())).result;
  for (std::string_view lines = lead; !lines.empty();) {
    const bool is_blank = starts_blank(lines);
    const CaptionKinds line = take_kinds(lines);
    if (line.names()) break;
    has_words_above_names_ = !is_blank && (has_words_above_names_ || !line.heading);
  }
  names_above_ = above.names();
  names_below_ = !above.names() && !starts_with_own_names && kinds_in(gaps[1]).names() &&
                 (saw_the_end ? ends_with_names || touches_only_first : kinds_in(below_first).names());
  for (std::size_t i = 1; i < gaps.size(); ++i) {
    has_captions_below_ |= trailer_length(gaps[i], saw_the_end && i + 1 == gaps.size()) > 0;
  }
}

std::size_t CaptionedReader::trailer_length(std::string_view gap, bool is_last) const {
  if (gap.empty() || !allows_captions_below_) return 0;
  const std::string_view paragraph = first_paragraph(gap);
  const CaptionKinds directly_below = kinds_in(paragraph);
  const bool stands_apart = paragraph.size() < gap.size() || is_last;
  const bool is_about_game =
      directly_below.result || directly_below.names() || (names_above_ && !directly_below.heading);
  const bool is_next_pairing = directly_below.bye || !directly_below.has_room_for({}) ||
                               (directly_below.names() && (names_above_ || (directly_below.forfeit && !names_below_)));
  if (!paragraph.empty() && stands_apart && is_about_game && !is_next_pairing) return paragraph.size();

  // Where each game starts with its names, all before the next names is about the last game.
  const bool starts_with_names = names_above_ && !has_words_above_names_;
  CaptionKinds taken;
  std::size_t length = 0;
  // What touches only the next game is that game's, unless the file's results stand apart below their games.
  const bool leaves_last = stands_apart && !is_last && !names_below_ && !results_apart_below_;
  const std::string_view own = gap.substr(0, gap.size() - (leaves_last ? last_paragraph(gap).size() : 0));
  for (std::string_view rest = own; !rest.empty();) {
    const CaptionKinds line = take_kinds(rest);
    const bool repeats = !taken.has_room_for(line) || (line.result && taken.result && !starts_with_names) || line.bye;
    if (repeats || (line.names() && !names_below_) || (line.result && results_above_ && !starts_with_names && !is_last))
      break;
    if (line.heading && starts_with_names) break;
    taken.add(line);
    const std::size_t end = own.size() - rest.size();
    if (line.names() || line.result || (starts_with_names && end <= paragraph.size())) length = end;
  }
  return length;
}

std::size_t CaptionedReader::whole_records(std::string_view bytes) const {
  const std::string_view lines = whole_lines(bytes);
  const char* end = nullptr;
  // Only the last few entries matter.
  constexpr std::size_t first_tail_bytes = 2048;
  for (std::size_t tail = first_tail_bytes; end == nullptr && tail < lines.size(); tail *= 4) {
    std::string_view rest = lines.substr(lines.size() - tail);
    while (take_until(rest, '\n'), !rest.empty() && !starts_afresh(rest)) {
    }
    const std::string_view body = next_body(rest);
    if (!body.empty()) end = end_of_whole_records(between(end_of(body), end_of(lines)));
  }
  if (end == nullptr) end = end_of_whole_records(lines);
  return end == nullptr ? 0 : static_cast<std::size_t>(end - bytes.data());
}

const char* CaptionedReader::end_of_whole_records(std::string_view lines) const {
  std::string_view rest = lines;
  // The last body may go on, and what looks like a caption after it may be its start.
  std::string_view last_gap;
  std::string_view gap;
  std::size_t bodies = 0;
  std::array<bool, 3> were_unplayed{};
  for (Entry entry; !(entry = next_entry(rest)).text.empty(); ++bodies) {
    last_gap = std::exchange(gap, between(rest.data(), entry.text.data()));
    were_unplayed = {were_unplayed[1], were_unplayed[2], entry.is_unplayed};
    rest = between(end_of(entry.text), end_of(rest));
  }
  // So the last whole record is the third from the end.
  if (bodies < were_unplayed.size()) return nullptr;
  return last_gap.data() + (were_unplayed[0] ? 0 : trailer_length(last_gap, were_unplayed[1]));
}

bool CaptionedReader::read_game(Cursor& cursor, RecordBuilder& builder) const {
  std::string_view& text = cursor.text;
  if (text.empty()) return false;
  const auto [body, is_unplayed] = cursor.next ? *cursor.next : next_entry(text);
  cursor.next.reset();
  if (body.empty()) return false;
  const std::string_view after = between(end_of(body), end_of(text));
  if (is_unplayed) {
    const std::string_view above = take_other_pairings(between(text.data(), body.data()), {}, {}, builder);
    read_unplayed(between(above.data(), end_of(body)), builder);
    text = after;
    return true;
  }
  std::string_view trailer = after.substr(0, 0);
  if (allows_captions_below_) {
    const Entry next = next_entry(after);
    const std::string_view gap = next.text.empty() ? after : between(after.data(), next.text.data());
    trailer = gap.substr(0, trailer_length(gap, next.text.empty() || next.is_unplayed));
    // No game follows that the file's last line could belong to.
    const std::string_view above = between(text.data(), body.data());
    if (std::string_view rest = gap; next.text.empty() && trailer.empty() && take_kinds(rest).gives_result_of(above) &&
                                     trim(rest).empty() && !kinds_in(above).result)
      trailer = gap;
    if (trailer.empty()) cursor.next = next;
  }
  read_games(between(text.data(), body.data()), body, trailer, builder);
  text = between(end_of(trailer), end_of(text));
  return true;
}

void CaptionedReader::read_games(std::string_view above, std::string_view body, std::string_view below,
                                 RecordBuilder& builder) const {
  above = take_other_pairings(above, body, below, builder);
  CaptionReader captions(builder, &habits_);
  captions.read_lines(above);
  read_body(body, builder, captions);
  captions.read_lines(below);
  captions.finish();
  builder.finish(without_blank_start(between(above.data(), end_of(below))));
}

void CaptionedReader::read_leftovers(std::string_view text, RecordBuilder& builder) const {
  if (text.empty()) return;
  const std::string_view rest = take_other_pairings(text, {}, {}, builder);
  CaptionReader captions(builder, &habits_);
  captions.read_lines(rest);
  captions.finish();
  const CaptionKinds kinds = kinds_in(rest);
  const bool is_record = kinds.result || kinds.names() || holds_games(rest);
  if (!is_record && !builder.has_problems()) return builder.discard();
  if (std::vector<Record>& records = builder.batch().records; !is_record && !records.empty()) {
    // Words after the last game go with it. They matter if it has no result, or is one of the games on a line each.
    const Record last = records.back();
    const Record words = builder.finish(rest);
    records.pop_back();
    if (last.result.is_known() && (names_above_ || names_below_ || results_above_ || has_captions_below_)) return;
    records.pop_back();
    builder.start_from_whole(last);
    for (const Problem& problem : words.details->problems) builder.add_problem(problem);
    builder.finish(last.text);
    return;
  }
  builder.fail(Fault::syntax, nullptr,
               holds_games(rest) ? std::string_view(foreign_games_message)
               : is_record       ? "these names or this result have no moves"
                                 : "this is no game");
  builder.finish(trim(trim(rest).empty() ? text : rest));
}

void CaptionedReader::read_tab_name(const Block& block, RecordBuilder& builder) const {
  if (block.is_first && !round_of_tab_.empty()) builder.add_heading(Field::round, round_of_tab_);
}

void CaptionedReader::parse(const Block& block, Batch& batch) const {
  RecordBuilder builder(batch);
  read_tab_name(block, builder);
  Cursor cursor{block.bytes};
  while (read_game(cursor, builder)) {
  }
  read_leftovers(cursor.text, builder);
}

}  // namespace flipbook::typed
