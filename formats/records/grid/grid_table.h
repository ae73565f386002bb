#pragma once

// From the typed lines of a score sheet to the 64 squares that they fill.

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/records/syntax/narrow_text.h"

namespace flipbook::grid_records {

struct GridCell {
  enum class Kind : std::uint8_t { blank, number, disc, unreadable };

  /// As typed, within the file.
  std::string_view text;
  Kind kind = Kind::blank;
  std::int16_t number = 0;
  /// The first of its columns on the line, and the one after its last.
  std::uint16_t left = 0;
  std::uint16_t right = 0;
};

struct GridLine {
  enum class Kind : std::uint8_t {
    other,
    /// Nothing, or a ruled line.
    spacing,
    /// Separators only: a row without moves, or a spreadsheet's empty row.
    empty_row,
    /// a to h.
    labels,
    row,
  };

  /// The lines of a sheet are asked about several times, so the last few are remembered. Valid until the next call.
  static const GridLine& of(std::string_view line);
  /// The same as `of(line).kind`, but quick for a caption.
  static Kind kind_of(std::string_view line);

  Kind kind = Kind::other;
  std::string_view text;
  /// With separators other than spaces, every cell is listed, blank or not.
  bool has_separators = false;
  /// The labels run from h to a.
  bool is_reversed = false;
  std::vector<GridCell> cells;
  /// A caption beside the row.
  std::string_view aside;

 private:
  void read(std::string_view line);
  void settle_kind();
};

/// The separator that the line has most of, if it has enough for a row; else a space.
char separator_of(std::string_view text);

/// `text` starts with a row or with labels. Removes those lines and the ones that go with them, and returns them if
/// they are a sheet.
std::string_view take_sheet(std::string_view& text);
/// The lines of the first sheet in `text`, with their last line end; empty if there is none.
std::string_view find_sheet(std::string_view text);

struct GridTable {
  /// By `Square::index`.
  std::array<GridCell, 64> cells;
  std::vector<std::string_view> asides;
  /// Why the lines do not make an 8×8 table, and where; empty if they do.
  std::string fault;
  /// What would explain missing numbers: a row that is short, or too few rows.
  std::string doubt;
  const char* fault_place = nullptr;
};

GridTable lay_out(std::span<const std::string_view> lines);

}  // namespace flipbook::grid_records
