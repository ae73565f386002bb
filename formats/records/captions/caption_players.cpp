// The part of `CaptionReader` that finds who played, and with which colour.

#include "formats/records/captions/caption_reader.h"

namespace flipbook::typed {
namespace {

constexpr Field name_field(Colour side) { return side == Colour::black ? Field::black : Field::white; }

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
[[gnu::always_inline]] inline std::optional<int> last_number(std::string_view name) {
  if (name.empty() || !is_digit(name.back()) || !contains(name, ' ')) return std::nullopt;
  return parse_integer(name.substr(name.rfind(' ') + 1));
}

bool ends_in_rating(const Party& party) {
  constexpr int lowest = 400;
  constexpr int highest = 3000;
  const int number = last_number(party.name).value_or(0);
  return !party.is_exact && number >= lowest && number <= highest;
}

}  // namespace

/// In flipbook's own layout a name is the rest of its line, as in "Black: Hal 9000", and the result is a field, which
/// holds whatever its ending.
void CaptionReader::read_own_layout() {
  static constexpr std::array<std::string_view, 3> labels{"Black: ", "White: ", "Result: "};
  if (lines_.size() < labels.size()) return;
  const auto first_own = std::prev(lines_.end(), labels.size());
  const std::array own{&*first_own, &*std::next(first_own), &lines_.back()};
  std::array<std::string_view, labels.size()> values;
  for (int i = 0; i < std::ssize(labels); ++i) {
    if (!own.at(i)->narrow.text().starts_with(labels.at(i))) return;
    values.at(i) = trim(own.at(i)->narrow.text().substr(labels.at(i).size()));
  }
  const bool has_event = std::any_of(lines_.begin(), first_own,
                                     [](const Line& line) { return line.narrow.text().starts_with("Event: "); });
  const std::optional<Result> result = parse_result(values[2]);
  if (!result || (!has_event && builder_.move_count() > 0)) return;
  if (result->ending != Ending::played_out && values[2].ends_with(')')) {
    builder_.result() = *result;
    own[2]->caption.clear();
  } else if (!has_event) {
    return;
  }
  const bool have_counts =
      could_be_disc_counts(last_number(values[0]).value_or(-1), last_number(values[1]).value_or(-1));
  for (const int i : {0, 1}) {
    const std::string_view name = values.at(i);
    const bool is_read = own.at(i)->caption.has_names() && own.at(i)->caption.unread.empty();
    if (is_read && (have_counts || name.starts_with('"') || name.ends_with(')'))) continue;
    own.at(i)->caption.clear();
    own.at(i)->caption.players.push_back({name, {i == 0 ? Sort::black : Sort::white, Sort::mark}, i == 0 ? 'b' : 'w'});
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
  for (auto upper = lines_.begin(), lower = std::next(upper); lower != lines_.end(); upper = lower++) {
    const auto first = counted_name(*upper);
    const auto second = counted_name(*lower);
    if (!first || !second || !could_be_disc_counts(*first, *second)) continue;
    player_lines_ = {&*upper, &*lower};
    players_ = {upper->caption.statements[0].subject, lower->caption.statements[0].subject};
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
    builder_.warn(Fault::unread_result, lines_.front().place, "both players are given the same colour");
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

}  // namespace flipbook::typed
