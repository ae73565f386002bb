#pragma once

// What each column of a table holds: by its heading, by its cells, or because the user says so.

#include <array>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "formats/records/format.h"

namespace flipbook::csv_records {

struct Column {
  enum class Role : std::uint8_t {
    /// Kept as a tag, and reported if it may hold a name or a result that the game lacks.
    unread,
    /// Kept as a tag.
    other,
    field,
    moves,
    result,
    winner,
    loser,
    black_count,
    white_count,
    ending,
    theoretical,
    theoretical_empties,
    start,
  };

  Role role = Role::unread;
  Field field = Field::comment;
  /// As a tag's name.
  std::string heading;
  /// As `--column` takes it: the heading, or else the number.
  std::string label;
  bool is_chosen = false;
  /// What a lone number is in a column of results: 0 is a draw among margins, and a loss among points.
  enum class Numbers : std::uint8_t { unknown, margins, points } numbers = Numbers::unknown;
  /// Some cell is Black's letter, so a lone W in this column is White, and no "win".
  bool has_black_letter = false;

  bool is_player() const { return role == Role::field && field <= Field::white; }
};

struct Columns {
  std::vector<Column> list;
  /// The first letters of the headings for Black and White; `?` if there are none.
  std::array<char, 2> initials{'?', '?'};
  /// The players are "1" and "2", or the winner and the loser.
  bool lacks_colours = false;
  bool has_winner_first = false;

  bool has(Column::Role role) const { return std::ranges::find(list, role, &Column::role) != list.end(); }
  bool is_white_first() const {
    const auto first = std::ranges::find_if(list, &Column::is_player);
    return first != list.end() && first->field == Field::white &&
           std::any_of(first + 1, list.end(), std::mem_fn(&Column::is_player));
  }
};

using Cells = std::vector<std::string>;

/// `first` is the row below the header, and may be empty. In a list of results, a winner and a loser are the players.
Columns columns_by_header(const Cells& header, const Cells& first, std::span<const ColumnChoice> choices, bool is_list);

/// Without a header: a score and a date look like what they are, and if just two columns have words they are the
/// players. None if the row is a caption and its moves.
std::optional<Columns> columns_by_content(const Cells& row, std::size_t moves, std::span<const ColumnChoice> choices);

/// What a `ColumnChoice` can say that a column holds.
std::vector<std::string_view> column_fields();

}  // namespace flipbook::csv_records
