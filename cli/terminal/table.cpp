#include "cli/terminal/table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

#include "cli/terminal/console.h"
#include "core/text.h"
#include "formats/io/packing.h"
#include "formats/io/unicode.h"

namespace flipbook::cli {
namespace {

constexpr std::array<std::string_view, 4> table_style_names{"table", "tsv", "csv", "jsonl"};

TableStyle table_style_for(std::string_view format, const Output& output) {
  if (format.empty()) format = extension_of(without_compression(output.name()));
  if (format == "json" || format == "ndjson") return TableStyle::jsonl;
  const auto* found = std::find(table_style_names.begin(), table_style_names.end(), format);
  if (found != table_style_names.end()) return static_cast<TableStyle>(found - table_style_names.begin());
  return output.is_terminal() ? TableStyle::table : TableStyle::tsv;
}

}  // namespace

void TableOptions::describe(Options& options, std::vector<std::string_view> more_formats) {
  const bool has_own_default = !more_formats.empty() && more_formats[0] == "text";
  if (more_formats.empty()) options.group("Tables");
  more_formats.insert(more_formats.end(), table_style_names.begin(), table_style_names.end());
  options.choice("--format", "NAME",
                 has_own_default ? "The style; by default text."
                                 : "The style; by default the output's extension, table on a terminal, or tsv. A "
                                   "narrow terminal gets fewer columns, unless this or --columns is given.",
                 more_formats, format);
  options.texts("--columns", "A,B,C",
                "Print these columns, in this order. With a + in front, add them to the usual ones.", columns);
  options.flag("--no-header", "Leave out the row of column names.", has_no_header);
}

TableLayout::TableLayout(const TableOptions& options, ColumnSet available, const Output& output)
    : style(table_style_for(options.format, output)), has_header(!options.has_no_header && style != TableStyle::jsonl) {
  std::vector<std::string_view> marked;
  std::vector<std::string_view> known;
  for (std::string_view rest = available.names; !rest.empty();) {
    marked.push_back(take_until(rest, ' '));
    known.push_back(trim(marked.back(), "+#"));
  }
  is_default = options.columns.empty();
  may_hide_columns = is_default && options.format.empty() && output.is_terminal();
  if (is_default || options.columns[0].starts_with('+')) {
    for (std::size_t i = 0; i < marked.size(); ++i) {
      if (marked[i][0] != '+') columns.push_back(i);
    }
  }
  for (std::string_view list : options.columns) {
    do {
      columns.push_back(find_name("column", trim(take_until(list, ','), "+"), known));
    } while (!list.empty());
  }
  for (const std::size_t column : columns) {
    names.emplace_back(known[column]);
    are_numbers.push_back(contains(marked[column], '#'));
  }
}

void RowWriter::text(std::string_view value) {
  if (value.empty()) return unknown();
  if (layout_.style == TableStyle::jsonl) return write_json_string(out_, value);
  char* at = out_.room(value.size());
  const bool is_plain = copy_if_plain_ascii(at, value);
  if (layout_.style == TableStyle::csv)
    return is_plain ? write_csv_cell(out_, value) : write_csv_cell(out_, printable(value));
  is_plain ? out_.advance_to(at + value.size()) : write_printable(out_, value);
}

void RowWriter::texts(const std::vector<std::string>& values) {
  if (layout_.style != TableStyle::jsonl) return text(fmt::format("{}", fmt::join(values, "; ")));
  out_ << '[';
  for (const std::string& value : values) write_json_string(out_ << (&value == values.data() ? "" : ","), value);
  out_ << ']';
}

void RowWriter::ratio(double part, std::uint64_t whole, int decimals) {
  if (whole == 0) return unknown();
  const std::string number = fmt::format("{:.{}f}", part / static_cast<double>(whole), decimals);
  out_ << (number.find_first_not_of("-0.") == std::string::npos ? trim(number, "-") : number);
}

Table::Table(const TableLayout& layout, Output& output, bool has_colour)
    : layout_(layout),
      output_(output),
      has_colour_(has_colour),
      holds_header_(layout.has_header),
      widths_(layout.columns.size()) {
  if (!layout.has_header) return;
  for (const std::string& name : layout.names) held_ += name + (layout.style == TableStyle::csv ? ',' : '\t');
  held_.back() = '\n';
}

void Table::add(std::string_view rows, bool is_more_imminent) {
  constexpr std::size_t usual_name_width = 19;
  constexpr std::size_t rows_aligned_together = 2000;
  if (rows.empty() && is_more_imminent) return;
  if (layout_.style != TableStyle::table) {
    output_.write(std::exchange(held_, {}));
    return output_.write(rows);
  }
  // A fixed number of rows at a time, so that the widths do not depend on how the input was cut.
  for (std::string_view rest = rows; !rest.empty();) {
    (held_ += take_until(rest, '\n')) += '\n';
    if (++held_rows_ == rows_aligned_together) print_aligned();
  }
  if (is_more_imminent || rows.empty() || !output_.is_terminal()) return;
  // Rows that come one by one must leave room for the longer names still to come.
  for (std::size_t i = 0; i < widths_.size() && held_rows_ == 1; ++i) {
    if (is_one_of(layout_.names[i], {"black", "white", "player"})) widths_[i] = std::max(widths_[i], usual_name_width);
  }
  print_aligned();
}

void Table::finish() {
  if (layout_.style != TableStyle::table) return output_.write(std::exchange(held_, {}));
  print_aligned();
  std::vector<std::string_view> hidden;
  for (std::size_t i = 0; i < widths_.size(); ++i) {
    if (are_hidden_[i]) hidden.emplace_back(layout_.names[i]);
  }
  if (!hidden.empty())
    print_note(fmt::format("no room for {}; --format table shows every column", fmt::join(hidden, ", ")));
}

/// Hides the columns that say least, and then those on the right, until a row fits on a line.
void Table::hide_columns() {
  constexpr std::size_t gap = 2;
  are_hidden_.resize(widths_.size());
  const std::optional<int> room = layout_.may_hide_columns ? terminal_width(Stream::output) : std::nullopt;
  // A table that is about its widest column, such as a board, is better wrapped.
  if (!room || std::any_of(layout_.names.begin(), layout_.names.end(),
                           [](const std::string& name) { return name == "board" || name == "holds"; }))
    return;
  std::size_t needed = std::accumulate(widths_.begin(), widths_.end(), gap * (widths_.size() - 1));
  const auto hide = [&](std::size_t column) {
    if (needed <= static_cast<std::size_t>(*room) || column == widths_.size() || are_hidden_[column]) return;
    are_hidden_[column] = true;
    needed -= widths_[column] + gap;
  };
  const std::vector<std::string>& names = layout_.names;
  // These are the rows of games; a table of statistics has its least telling columns on the right.
  if (names[0] == "source") {
    for (const char* name : {"source", "line", "empties", "white_discs", "black_discs", "passes", "event", "date",
                             "moves", "to_move", "winner"})
      hide(static_cast<std::size_t>(std::find(names.begin(), names.end(), name) - names.begin()));
  }
  for (std::size_t column = widths_.size() - 1; column > 1; --column) {
    if (!names[column].empty()) hide(column);
  }
}

void Table::print_aligned() {
  for (std::string_view rows = held_; !rows.empty();) {
    std::string_view row = take_until(rows, '\n');
    for (std::size_t& width : widths_) width = std::max(width, display_width(take_until(row, '\t')));
  }
  if (are_hidden_.empty()) hide_columns();
  Buffer out;
  for (std::string_view rows = held_; !rows.empty();) {
    std::string_view row = take_until(rows, '\n');
    std::string line;
    for (std::size_t i = 0; i < widths_.size(); ++i) {
      const std::string_view cell = take_until(row, '\t');
      if (are_hidden_[i]) continue;
      const std::size_t padding = widths_[i] - display_width(cell);
      line.append(layout_.are_numbers[i] ? padding : 0, ' ')
          .append(cell)
          .append(layout_.are_numbers[i] ? 2 : padding + 2, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out << Palette{has_colour_ && std::exchange(holds_header_, false)}.bold(line) << '\n';
  }
  held_.clear();
  held_rows_ = 0;
  output_.write(out.view());
}

}  // namespace flipbook::cli
