#pragma once

// The cells that need more than their heading to be understood.

#include <string_view>
#include <vector>

#include "formats/records/csv/csv_layout.h"
#include "formats/records/syntax/result_claims.h"

namespace flipbook::csv_records {

bool is_ditto_mark(std::string_view cell);
bool is_total(std::string_view cell);
bool is_bye(std::string_view cell);
/// "forfeit" or "bye", in place of the moves.
bool is_unplayed(std::string_view cell);

/// What a row's cells say of its result, to be settled once the players and the moves are known.
struct RowNotes {
  /// A value, and its place.
  using Cells = std::vector<std::pair<std::string_view, const char*>>;

  ResultClaims claims;
  /// Results in words.
  Cells results;
  Cells remarks;
  /// Under headings that we do not know.
  Cells others;
  bool has_bye = false;

  void read_result(std::string_view value, const char* place, RecordBuilder& builder);
  void read_other(const Column& column, std::string_view value, const char* place);
  void settle(RecordBuilder& builder) const;
};

/// Marks a listed result whose columns do not say who had Black. Of a winner and a loser, the winner is put first.
void settle_unknown_colours(const Layout& layout, RecordBuilder& builder);

}  // namespace flipbook::csv_records
