#pragma once

// Rows of named columns, as an aligned table, TSV, CSV or JSON Lines.

#include "core/query/column.h"
#include "formats/system/buffer.h"
#include "formats/system/output.h"
#include "formats/tables/held_table.h"
#include "formats/tables/palette.h"

namespace flipbook {

enum class TableStyle : std::uint8_t { table, tsv, csv, jsonl, held };

constexpr std::array<std::string_view, 4> table_style_names{"table", "tsv", "csv", "jsonl"};

struct TableOptions {
  /// Empty for standard output.
  std::string path;
  /// A style's name or a job's own kind of output. If it is empty, `settle` goes by the path.
  std::string format;
  /// Lists of names with commas. A `+` in front of the first adds them to the usual ones.
  std::vector<std::string> columns;
  bool has_no_header = false;
  Colouring colouring = Colouring::never;
  /// If set, the rows go there, and nothing is written.
  HeldTable* held = nullptr;

  /// Takes the format from the path's extension, unless one is given. `more_kinds` are a job's own.
  void settle(std::vector<std::string_view> more_kinds = {});
};

class Table {
 public:
  /// Without a format, it is `table` on a terminal and otherwise `tsv`.
  Table(Output& output, std::vector<ColumnHead> available, const TableOptions& options);

  TableStyle style() const { return style_; }
  bool has_usual_columns() const { return has_usual_columns_; }
  bool has(std::string_view column) const;

  /// Appends a row for `add`; `value_at(index)` gives the value of that available column. Any thread may call this.
  template <class ValueAt>
  void write_row(ValueAt value_at, Buffer& out) const {
    if (style_ == TableStyle::held) {
      for (const std::size_t column : chosen_) HeldTable::pack(value_at(column), out);
      return;
    }
    const char separator = style_ <= TableStyle::tsv ? '\t' : ',';
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
      if (style_ == TableStyle::jsonl) out << (i == 0 ? "{\"" : "\"") << heads_[i].name << "\":";
      const Value value = value_at(chosen_[i]);
      value.kind == Value::Kind::integer ? void(out << value.integer) : write_cell(value, out);
      out << separator;
    }
    out.truncate(out.size() - 1);
    out << (style_ == TableStyle::jsonl ? "}\n" : "\n");
  }

  /// An aligned table holds rows back to learn its widths, unless someone at a terminal may have to wait for more.
  void add(std::string_view rows, bool is_more_imminent = true);
  /// Returns a note on the columns for which a terminal had no room; empty if there are none.
  std::string finish();

 private:
  void write_cell(const Value& value, Buffer& out) const;
  void print_aligned();
  void hide_columns();

  Output& output_;
  HeldTable* held_table_;
  TableStyle style_;
  Palette palette_;
  bool has_usual_columns_;
  /// Nobody asked for these columns or this style, so some may give way to a narrow terminal.
  bool may_hide_columns_;
  /// Indexes of available columns, in the order of printing. The other vectors go by that order.
  std::vector<std::size_t> chosen_;
  std::vector<ColumnHead> heads_;
  std::vector<std::size_t> widths_;
  /// Settled by the first rows.
  std::vector<bool> are_hidden_;
  std::string held_;
  std::size_t held_rows_ = 0;
  bool holds_header_;
};

template <class Row>
class TableOf : public Table {
 public:
  TableOf(Output& output, Columns<Row> columns, const TableOptions& options)
      : Table(output, heads_of(columns), options), columns_(columns) {}

  /// Any thread may call this.
  void write(const Row& row, Buffer& out) const {
    write_row([&](std::size_t column) { return columns_[column].value(row); }, out);
  }

  void add_row(const Row& row, bool is_more_imminent = true) {
    constexpr std::size_t bytes_at_once = 32 << 10;
    write(row, waiting_);
    if (is_more_imminent && waiting_.size() < bytes_at_once) return;
    add(waiting_.view(), is_more_imminent);
    waiting_.clear();
  }

  std::string finish() {
    add(waiting_.view());
    return Table::finish();
  }

 private:
  Columns<Row> columns_;
  Buffer waiting_;
};

}  // namespace flipbook
