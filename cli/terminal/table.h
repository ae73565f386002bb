#pragma once

// Rows of named columns, as an aligned table, TSV, CSV or JSON Lines.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/interface/options.h"
#include "formats/io/buffer.h"
#include "formats/io/escape.h"
#include "formats/io/output.h"

namespace flipbook::cli {

enum class TableStyle : std::uint8_t { table, tsv, csv, jsonl };

struct TableOptions {
  std::string format;
  std::vector<std::string> columns;
  bool has_no_header = false;

  /// `more_formats` are a command's own, which `TableLayout` takes as if none were given.
  void describe(Options& options, std::vector<std::string_view> more_formats = {});
};

/// The columns that a command can print.
struct ColumnSet {
  /// Separated by spaces. A `#` in front marks a number, and a `+` in front of that a column printed only on request.
  std::string_view names;
};

/// Which columns are printed, and how.
struct TableLayout {
  /// Without `--format`: the output's extension, or `table` on a terminal, or else `tsv`.
  TableLayout(const TableOptions& options, ColumnSet available, const Output& output);

  bool has(std::size_t column) const { return std::find(columns.begin(), columns.end(), column) != columns.end(); }

  TableStyle style = TableStyle::tsv;
  bool has_header;
  bool is_default = true;
  /// Nobody asked for these columns or this style, so some may give way to a narrow terminal.
  bool may_hide_columns = false;
  /// Indexes into the column set, in the order of printing; and for each of them, the next two.
  std::vector<std::size_t> columns;
  std::vector<std::string> names;
  std::vector<bool> are_numbers;
};

/// Appends rows to a buffer, for a `Table` to print. Any thread may have one.
class RowWriter {
 public:
  RowWriter(const TableLayout& layout, Buffer& out) : layout_(layout), out_(out) {}

  /// Calls `write_cell(index)` for each chosen column, which must call one of the members below once.
  template <class WriteCell>
  void row(WriteCell write_cell) {
    const char separator = layout_.style <= TableStyle::tsv ? '\t' : ',';
    for (std::size_t i = 0; i < layout_.columns.size(); ++i) {
      if (layout_.style == TableStyle::jsonl) out_ << (i == 0 ? "{\"" : "\"") << layout_.names[i] << "\":";
      write_cell(layout_.columns[i]);
      out_ << separator;
    }
    out_.truncate(out_.size() - 1);
    out_ << (layout_.style == TableStyle::jsonl ? "}\n" : "\n");
  }

  void unknown() {
    if (layout_.style == TableStyle::jsonl) out_ << "null";
  }
  /// Empty text is unknown.
  void text(std::string_view value);
  template <std::integral Integer>
  void number(Integer value) {
    out_ << value;
  }
  template <class Integer>
  void number(std::optional<Integer> value) {
    value ? number(*value) : unknown();
  }
  /// Text of our own, such as a board, that no style needs to escape.
  void own_text(std::string_view value) {
    layout_.style == TableStyle::jsonl ? out_ << '"' << value << '"' : out_ << value;
  }
  /// A list in JSON, and otherwise one text with semicolons.
  void texts(const std::vector<std::string>& values);
  void truth(bool value) { out_ << (value ? "true" : "false"); }
  /// `part / whole` to so many decimals; unknown if `whole` is 0.
  void ratio(double part, std::uint64_t whole, int decimals);

 private:
  const TableLayout& layout_;
  Buffer& out_;
};

/// Prints the rows that `RowWriter`s made.
class Table {
 public:
  Table(const TableLayout& layout, Output& output, bool has_colour);

  /// An aligned table holds rows back to learn its widths, unless someone at a terminal may have to wait for more.
  void add(std::string_view rows, bool is_more_imminent = true);
  void finish();

 private:
  void print_aligned();
  void hide_columns();

  const TableLayout& layout_;
  Output& output_;
  bool has_colour_;
  std::string held_;
  std::size_t held_rows_ = 0;
  bool holds_header_ = false;
  std::vector<std::size_t> widths_;
  /// By column; settled by the first rows.
  std::vector<bool> are_hidden_;
};

}  // namespace flipbook::cli
