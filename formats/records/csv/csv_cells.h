#pragma once

// The cells that need more than their heading to be understood.

#include <string_view>
#include <vector>

#include "formats/records/csv/csv_columns.h"
#include "formats/records/syntax/result_claims.h"

namespace flipbook::csv_records {

bool is_ditto_mark(std::string_view cell);
bool is_half_point(std::string_view cell);
/// Whether it gives Black as a letter, as "B" and "B+14" do under English headings.
bool is_black_letter(std::string_view cell, const Columns& columns);
bool is_total(std::string_view cell);
bool is_bye(std::string_view cell);
/// "forfeit" or "bye", in place of the moves.
bool is_unplayed(std::string_view cell);

/// What a row's cells say of its result, to be settled once the players and the moves are known.
struct RowNotes {
  struct Cell {
    const Column* column;
    std::string_view value;
    const char* place;
  };

  const Columns& columns;
  ResultClaims claims;
  /// Results in words.
  std::vector<Cell> results;
  std::vector<Cell> remarks;
  /// Those that are only kept as tags.
  std::vector<Cell> others;
  /// What the winner's or the loser's cell means, unless it is a player's name.
  std::optional<Winner> colour;
  bool has_bye = false;

  void read_result(const Cell& cell, RecordBuilder& builder);
  /// Of the winner or the loser.
  void read_side(const Cell& cell, RecordBuilder& builder);
  void settle(RecordBuilder& builder);
};

}  // namespace flipbook::csv_records
