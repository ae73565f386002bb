#include "formats/tables/table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/base/request.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/names/names.h"
#include "formats/encoding/escape.h"
#include "formats/packing/output_kind.h"

namespace flipbook {
namespace {

TableStyle table_style_for(std::string_view format, const Output& output) {
  const auto found = std::find(table_style_names.begin(), table_style_names.end(), format);
  if (found != table_style_names.end()) return static_cast<TableStyle>(found - table_style_names.begin());
  return output.is_terminal() ? TableStyle::table : TableStyle::tsv;
}

std::vector<std::size_t> chosen_columns(const std::vector<ColumnHead>& available,
                                        const std::vector<std::string>& lists) {
  std::vector<std::size_t> chosen;
  std::vector<std::string_view> names;
  for (const ColumnHead& head : available) {
    if (head.shown == Shown::usually && (lists.empty() || lists[0].starts_with('+'))) chosen.push_back(names.size());
    names.push_back(head.name);
  }
  for (std::string_view list : lists) {
    do {
      chosen.push_back(find_name("column", trim(take_until(list, ','), "+"), names));
    } while (!list.empty());
  }
  return chosen;
}

}  // namespace

void TableOptions::settle(std::vector<std::string_view> more_kinds) {
  more_kinds.insert(more_kinds.begin(), table_style_names.begin() + 1, table_style_names.end());
  if (format.empty()) format = output_kind(path, more_kinds);
}

Table::Table(Output& output, std::vector<ColumnHead> available, const TableOptions& options)
    : output_(output),
      held_table_(options.held),
      style_(options.held != nullptr ? TableStyle::held : table_style_for(options.format, output)),
      palette_(palette_for(options.colouring, output.is_terminal())),
      has_usual_columns_(options.columns.empty()),
      may_hide_columns_(has_usual_columns_ && options.format.empty() && output.is_terminal()),
      chosen_(chosen_columns(available, options.columns)),
      widths_(chosen_.size()),
      holds_header_(!options.has_no_header && style_ < TableStyle::jsonl) {
  for (const std::size_t column : chosen_) heads_.push_back(available[column]);
  if (held_table_ != nullptr) held_table_->start(heads_);
  if (!holds_header_) return;
  for (const ColumnHead& head : heads_) (held_ += head.name) += style_ == TableStyle::csv ? ',' : '\t';
  held_.back() = '\n';
}

bool Table::has(std::string_view column) const {
  return std::ranges::find(heads_, column, &ColumnHead::name) != heads_.end();
}

void Table::write_cell(const Value& value, Buffer& out) const {
  using Kind = Value::Kind;
  const bool is_json = style_ == TableStyle::jsonl;
  const std::string_view text = value.text;
  switch (value.kind) {
    case Kind::unknown: return void(out << (is_json ? "null" : ""));
    case Kind::decimal: return void(out << text);
    case Kind::plain_text: return void(is_json ? out << '"' << text << '"' : out << text);
    case Kind::text: break;
    case Kind::list:
      if (!is_json) return write_cell(value_of(to_string(value)), out);
      out << '[';
      for (std::string_view rest = text; !rest.empty();) {
        if (rest.data() != text.data()) out << ',';
        write_json_string(out, take_until(rest, Value::list_separator));
      }
      return void(out << ']');
    default: return void(out << to_string(value));
  }
  if (is_json) return write_json_string(out, text);
  char* at = out.room(text.size());
  const bool is_plain = copy_if_plain_ascii(at, text);
  if (style_ == TableStyle::csv) return is_plain ? write_csv_cell(out, text) : write_csv_cell(out, printable(text));
  is_plain ? out.advance_to(at + text.size()) : write_printable(out, text);
}

void Table::add(std::string_view rows, bool is_more_imminent) {
  constexpr std::size_t rows_aligned_together = 2000;
  if (rows.empty() && is_more_imminent) return;
  if (held_table_ != nullptr) return held_table_->add(rows);
  if (style_ != TableStyle::table) {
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
    if (is_one_of(heads_[i].name, {"black", "white", "player"})) widths_[i] = std::max(widths_[i], cut_player_length);
  }
  print_aligned();
}

std::string Table::finish() {
  if (style_ != TableStyle::table) return output_.write(std::exchange(held_, {})), "";
  print_aligned();
  std::vector<std::string_view> hidden;
  for (std::size_t i = 0; i < widths_.size(); ++i) {
    if (are_hidden_[i]) hidden.emplace_back(heads_[i].name);
  }
  return hidden.empty() ? ""
                        : fmt::format("no room for {}; --format table shows every column", fmt::join(hidden, ", "));
}

/// Hides the columns that say least, and then those on the right, until a row fits on a line.
void Table::hide_columns() {
  constexpr std::size_t gap = 2;
  are_hidden_.resize(widths_.size());
  const std::optional<int> room = may_hide_columns_ ? os::terminal_width(os::Stream::output) : std::nullopt;
  // A table that is about its widest column, such as a board, is better wrapped.
  if (!room || has("board") || has("holds")) return;
  std::size_t needed = std::accumulate(widths_.begin(), widths_.end(), gap * (widths_.size() - 1));
  const auto hide = [&](std::size_t column) {
    if (needed <= static_cast<std::size_t>(*room) || column == widths_.size() || are_hidden_[column]) return;
    are_hidden_[column] = true;
    needed -= widths_[column] + gap;
  };
  // These are the rows of games; a table of statistics has its least telling columns on the right.
  if (heads_[0].name == "source") {
    for (const std::string_view name : {"source", "line", "empties", "white_discs", "black_discs", "passes", "event",
                                        "date", "moves", "to_move", "winner"})
      hide(static_cast<std::size_t>(std::ranges::find(heads_, name, &ColumnHead::name) - heads_.begin()));
  }
  for (std::size_t column = widths_.size() - 1; column > 1; --column) {
    if (!heads_[column].name.empty()) hide(column);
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
      line.append(heads_[i].is_number ? padding : 0, ' ')
          .append(cell)
          .append(heads_[i].is_number ? 2 : padding + 2, ' ');
    }
    line.erase(line.find_last_not_of(' ') + 1);
    out << Palette{std::exchange(holds_header_, false) && palette_.is_on}.bold(line) << '\n';
  }
  held_.clear();
  held_rows_ = 0;
  output_.write(out.view());
}

}  // namespace flipbook
