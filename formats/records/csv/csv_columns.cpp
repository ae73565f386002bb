#include "formats/records/csv/csv_columns.h"

#include "core/base/unicode.h"
#include "core/record/date.h"
#include "formats/records/captions/clauses.h"
#include "formats/records/captions/headings.h"
#include "formats/records/captions/tokens.h"
#include "formats/records/syntax/narrow_text.h"

namespace flipbook::csv_records {
namespace {

using Role = Column::Role;
using Topic = typed::ColumnHeading::Topic;

constexpr auto chosen_roles = std::to_array<std::pair<std::string_view, Role>>({
    {"moves", Role::moves},
    {"transcript", Role::moves},
    {"result", Role::result},
    {"winner", Role::winner},
    {"loser", Role::loser},
    {"black_score", Role::black_count},
    {"white_score", Role::white_count},
    {"black_discs", Role::black_count},
    {"white_discs", Role::white_count},
    {"ending", Role::ending},
    {"start", Role::start},
    {"theoretical", Role::theoretical},
    {"theoretical_empties", Role::theoretical_empties},
    {"ignore", Role::other},
});

void make_field(Column& column, Field field) {
  column.role = Role::field;
  column.field = field;
}

/// Columns with their names, and with what the user says of them.
std::vector<Column> named_columns(const Cells& header, std::span<const ColumnChoice> choices) {
  std::vector<Column> columns;
  for (const std::string& heading : header) {
    const std::string number = std::to_string(columns.size() + 1);
    Column& column = columns.emplace_back();
    column.heading = heading.empty() ? "column_" + number : heading;
    column.label = heading.empty() || std::ranges::count(header, heading) > 1 ? number : heading;
    for (const ColumnChoice& choice : choices) {
      if (choice.heading != number && (heading.empty() || folded(choice.heading) != folded(heading))) continue;
      column.is_chosen = true;
      if (const auto field = find_field(choice.field)) make_field(column, *field);
      for (const auto& [name, role] : chosen_roles) column.role = name == choice.field ? role : column.role;
    }
  }
  return columns;
}

/// What the user chose comes first; and a second column for one thing is something else.
void drop_repeats(std::vector<Column>& columns) {
  for (Column& column : columns) {
    const bool may_repeat = column.role <= Role::other || column.role == Role::result ||
                            (column.role == Role::field && column.field == Field::comment);
    const auto comes_first = [&](const Column& other) {
      return other.role == column.role && other.field == column.field && (other.is_chosen || &other < &column);
    };
    if (!column.is_chosen && !may_repeat && std::ranges::any_of(columns, comes_first)) column.role = Role::unread;
  }
}

/// A letter is a colour only beside the other colour's: B is Black beside W, and Blanc beside N or Noir.
void settle_letters(std::vector<typed::ColumnHeading>& headings) {
  const auto has = [&](std::string_view letters) {
    return std::ranges::any_of(headings, [&](const auto& heading) { return contains(letters, heading.initial); });
  };
  const bool is_b_white = !has("w") && has("np");
  for (typed::ColumnHeading& heading : headings) {
    if (!heading.is_letter) continue;
    const char letter = heading.initial;
    heading.side = letter == 'w' || (letter == 'b' && is_b_white) ? Colour::white : Colour::black;
    const bool is_paired = letter == 'b'   ? has("wnp")
                           : letter == 'w' ? has("bsz")
                           : letter == 'n' ? has("b")
                                           : letter != 'l' && has("w");
    if (!is_paired) heading.topic = Topic::unknown;
  }
}

void give_role(Column& column, const typed::ColumnHeading& heading, bool holds_number) {
  const bool is_black = heading.side == Colour::black;
  const Role count = is_black ? Role::black_count : Role::white_count;
  const auto sided = [&](Field black, Field white) {
    column.role = Role::other;
    if (heading.side) make_field(column, is_black ? black : white);
  };
  switch (heading.topic) {
    case Topic::unknown: return;
    case Topic::player:
      if (heading.side) sided(Field::black, Field::white);
      if (heading.is_letter && holds_number) column.role = count;
      return;
    case Topic::rating: return sided(Field::black_rating, Field::white_rating);
    case Topic::clock: return sided(Field::black_clock, Field::white_clock);
    case Topic::field: return make_field(column, heading.field);
    case Topic::id:
      if (heading.side) column.heading = is_black ? "black_id" : "white_id";
      [[fallthrough]];
    case Topic::other: column.role = Role::other; return;
    case Topic::result: column.role = heading.side ? count : Role::result; return;
    case Topic::winner: column.role = Role::winner; return;
    case Topic::loser: column.role = Role::loser; return;
    case Topic::ending: column.role = Role::ending; return;
    case Topic::moves: column.role = holds_number ? Role::other : Role::moves; return;
    case Topic::start: column.role = Role::start; return;
    case Topic::theoretical: column.role = Role::theoretical; return;
    case Topic::theoretical_empties: column.role = Role::theoretical_empties; return;
  }
}

bool is_colour(std::string_view cell) {
  const typed::ColumnHeading word = typed::read_heading(cell);
  return word.topic == Topic::player && word.initial != 0;
}

/// "Player, Opponent" are the two sides in turn, unless another column says which colour the first had.
void pair_players(Columns& columns, const std::vector<Column*>& unsided, const Cells& first) {
  if (unsided.size() != 2 || std::ranges::any_of(columns.list, &Column::is_player)) return;
  bool has_colour_column = false;
  for (std::size_t i = 0; i < std::min(first.size(), columns.list.size()); ++i)
    has_colour_column |= columns.list[i].role == Role::unread && is_colour(first[i]);
  if (has_colour_column && columns.has(Role::moves)) {
    for (Column& column : columns.list)
      column.role = column.role == Role::result && !column.is_chosen ? Role::unread : column.role;
    return;
  }
  make_field(*unsided[0], Field::black);
  make_field(*unsided[1], Field::white);
  columns.lacks_colours = true;
}

/// "Black, Score, White, Score": two like headings above numbers are the players' in turn.
void pair_counts(Columns& columns, const Cells& first) {
  std::vector<Column*> counts;
  for (std::size_t i = 0; i < columns.list.size(); ++i) {
    const bool holds_pair =
        i < first.size() && !first[i].empty() && (!parse_margin(first[i]) || !is_digit(first[i][0]));
    if (columns.list[i].role == Role::result && !holds_pair) counts.push_back(&columns.list[i]);
  }
  if (counts.size() != 2) return;
  counts[0]->role = columns.is_white_first() ? Role::white_count : Role::black_count;
  counts[1]->role = columns.is_white_first() ? Role::black_count : Role::white_count;
}

/// Not a value such as "yes", and no word of a result.
bool could_be_name(std::string_view cell) {
  const NarrowText narrow(cell);
  const typed::Tokens tokens = typed::tokens_of(narrow.text());
  return !is_one_of(cell, {"yes", "no", "true", "false", "y", "n", "oui", "non", "vrai", "faux", "ja", "nein", "nee",
                           "wahr", "falsch", "si", "sí", "sì", "ok"}) &&
         typed::longest_name(std::span(tokens).subspan(1)) > 0;
}

bool is_date_cell(std::string_view cell, bool is_first) {
  constexpr int first_year = 1971;
  constexpr int last_year = 2099;
  const Date date = parse_date(cell);
  // A first cell of four digits may as well count the games.
  const bool is_year = parse_integer(cell) == date.year && date.year >= first_year && date.year <= last_year;
  return date.year != 0 && is_digit(cell[0]) && (date.month != 0 || (is_year && !is_first));
}

/// Each count follows its name, or both follow the second name, or the first.
void find_counts(const Cells& row, std::size_t black, std::size_t white, std::vector<Column>& columns) {
  const auto count_at = [&](std::size_t at) {
    return at < row.size() && !columns[at].is_chosen ? parse_integer<std::uint8_t>(row[at]) : std::nullopt;
  };
  for (const auto& [first, second] :
       {std::pair{black + 1, white + 1}, {white + 1, white + 2}, {black + 1, black + 2}}) {
    const auto one = count_at(first);
    const auto other = count_at(second);
    if (!one || !other || !typed::could_be_disc_counts(*one, *other)) continue;
    columns[first].role = Role::black_count;
    columns[second].role = Role::white_count;
    return;
  }
}

}  // namespace

Columns columns_by_header(const Cells& header, const Cells& first, std::span<const ColumnChoice> choices,
                          bool is_list) {
  Columns columns{named_columns(header, choices)};
  std::vector<typed::ColumnHeading> headings;
  for (const std::string& heading : header) headings.push_back(typed::read_heading(heading));
  settle_letters(headings);
  std::vector<Column*> unsided;
  for (std::size_t i = 0; i < header.size(); ++i) {
    Column& column = columns.list[i];
    const typed::ColumnHeading& heading = headings[i];
    if (column.is_chosen) continue;
    give_role(column, heading, i < first.size() && parse_margin(first[i]));
    // "Player 1" is Black only if nothing says otherwise.
    if (column.is_player() && heading.is_numbered && !is_list) column.role = Role::unread;
    if (heading.topic == Topic::player && !column.is_player() && (!heading.side || heading.is_numbered))
      unsided.insert(heading.side == Colour::black ? unsided.begin() : unsided.end(), &column);
    if (column.is_player()) columns.lacks_colours |= heading.is_numbered;
    if (heading.is_known() && heading.side && heading.initial != 0)
      columns.initials.at(static_cast<std::size_t>(*heading.side)) = heading.initial;
  }
  drop_repeats(columns.list);
  if (is_list && columns.has(Role::winner) && columns.has(Role::loser) &&
      std::ranges::none_of(columns.list, &Column::is_player)) {
    make_field(*std::ranges::find(columns.list, Role::winner, &Column::role), Field::black);
    make_field(*std::ranges::find(columns.list, Role::loser, &Column::role), Field::white);
    columns.lacks_colours = columns.has_winner_first = true;
  }
  pair_players(columns, unsided, first);
  pair_counts(columns, first);
  columns.lacks_colours &= is_list;
  return columns;
}

std::optional<Columns> columns_by_content(const Cells& row, std::size_t moves, std::span<const ColumnChoice> choices) {
  Columns columns{named_columns(Cells(row.size()), choices), {'b', 'w'}};
  std::vector<std::size_t> words;
  for (std::size_t i = 0; i < row.size(); ++i) {
    Column& column = columns.list[i];
    const std::string& cell = row[i];
    if (column.is_chosen || cell.empty()) continue;
    if (i == moves) {
      column.role = Role::moves;
    } else if (parse_result(cell).value_or(Result{}).is_known() && cell.size() > 1) {
      column.role = Role::result;
    } else if (is_date_cell(cell, i == 0)) {
      make_field(column, Field::date);
    } else if (!parse_margin(cell)) {
      // "Ash 35-29 Birch, f5d6…" and "Ash 35-29 Birch; Jr" are captions of a move list.
      const typed::Caption caption = typed::parse_caption(cell);
      if ((caption.has_names() || caption.has_result()) && choices.empty()) return std::nullopt;
      if (could_be_name(cell)) words.push_back(i);
    }
  }
  const auto cells = std::ranges::count_if(row, [](const std::string& cell) { return !cell.empty(); });
  if (cells == 1 || (cells == 2 && words.size() == 1 && choices.empty())) return std::nullopt;
  // Words after the moves are a remark, if the players come before them.
  if (words.size() > 2 && words[1] < moves) std::erase_if(words, [&](std::size_t column) { return column > moves; });
  if (words.size() == 2 && std::ranges::none_of(columns.list, &Column::is_player)) {
    make_field(columns.list[words[0]], Field::black);
    make_field(columns.list[words[1]], Field::white);
    find_counts(row, words[0], words[1], columns.list);
  }
  drop_repeats(columns.list);
  return columns;
}

std::vector<std::string_view> column_fields() {
  std::vector<std::string_view> names(field_names.begin(), field_names.end());
  for (const auto& [name, role] : chosen_roles) names.push_back(name);
  return names;
}

}  // namespace flipbook::csv_records
