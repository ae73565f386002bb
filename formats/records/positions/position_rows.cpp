// What `positions` writes, as a table or as an array. Each row is read as a bare position, and keeps the rest as tags.

#include "formats/records/positions/position_rows.h"

#include <simdjson.h>

#include "core/base/per_thread.h"
#include "formats/records/format.h"
#include "formats/records/syntax/csv_row.h"
#include "formats/records/syntax/lines.h"
#include "formats/system/failure.h"
#include "formats/tables/npy.h"

namespace flipbook::position_records {
namespace {

/// The columns that follow from the board are not kept.
void read_cell(std::string_view column, std::string_view value, std::string& board, RecordBuilder& builder) {
  if (column == "board") {
    board.insert(0, value);
  } else if (column == "to_move") {
    board += is_one_of(value, {"black", "b", "x", "*", "0"}) ? " X"
             : is_one_of(value, {"white", "w", "o", "1"})    ? " O"
                                                             : " ?";
  } else if (!value.empty() && column != "legal_moves" && column != "empties") {
    builder.add_tag(builder.keep(column), builder.keep(value));
  }
}

void finish_row(const std::string& text, std::string_view row, RecordBuilder& builder) {
  const std::optional<Board> board = Board::parse(text);
  board ? builder.set_start(*board)
        : builder.fail(Fault::syntax, nullptr, "this row has no board of 64 squares with 'black' or 'white' to move");
  builder.finish(row);
}

/// Calls `visit(key, text)` for each member; false if the line is no JSON object.
template <class Visit>
bool for_each_member(std::string_view line, Visit visit) {
  FLIPBOOK_PER_THREAD(parser, simdjson::dom::parser);
  simdjson::dom::object object;
  if (parser.parse(line.data(), line.size()).get(object) != simdjson::SUCCESS) return false;
  for (const auto [key, value] : object)
    visit(key, value.is_string() ? std::string(value.get_string().value_unsafe())
               : value.is_null() ? ""
                                 : simdjson::minify(value));
  return true;
}

struct TableLayout {
  std::vector<std::string> columns;
  /// 0 for JSON Lines.
  char separator = 0;
  /// Empty if there is none.
  std::string header;

  /// None unless the first line shows that this is such a table.
  static std::optional<TableLayout> of(std::string_view head) {
    const std::string_view line = trim(head.substr(0, head.find('\n')));
    if (!contains(line, "_") && !contains(line, "black") && !contains(line, "white")) return std::nullopt;
    TableLayout layout;
    if (line.starts_with('{')) {
      if (!contains(line, "to_move")) return std::nullopt;
      for_each_member(line,
                      [&](std::string_view key, const std::string& /*text*/) { layout.columns.emplace_back(key); });
    } else {
      layout.separator = contains(line, '\t') ? '\t' : contains(line, ';') && !contains(line, ',') ? ';' : ',';
      layout.take_columns(head);
    }
    const auto has = [&](std::string_view column) { return std::ranges::count(layout.columns, column) == 1; };
    // A data frame writes its own index under no heading.
    auto known = static_cast<std::size_t>(has(""));
    for (const Column<PlacedPosition>& column : position_columns()) known += has(column.head.name) ? 1 : 0;
    // Beside these, any other column is one that the user has added.
    const bool is_ours = known == layout.columns.size() || has("legal_moves") || has("played");
    return known_if(has("board") && has("to_move") && is_ours, layout);
  }

 private:
  void take_columns(std::string_view head) {
    CsvRow row;
    row.take(head, separator);
    std::string scratch;
    for (const std::string_view cell : row.cells) columns.emplace_back(cell_value(cell, scratch));
    std::vector<std::string> usual;
    for (const Column<PlacedPosition>& column : position_columns()) {
      if (column.head.shown == Shown::usually) usual.emplace_back(column.head.name);
    }
    const auto board = static_cast<std::size_t>(std::ranges::find(usual, "board") - usual.begin());
    const bool is_usual_row = columns.size() == usual.size() && is_one_of(columns[board + 1], {"black", "white"}) &&
                              Board::parse(columns[board] + 'X');
    for (std::string& column : columns) std::ranges::transform(column, column.begin(), to_lower);
    is_usual_row ? void(columns = usual) : void(header = trim(row.text));
  }
};

class TableReader : public Reader {
 public:
  explicit TableReader(const ReadContext& context) : layout_(layout_of(context.head)) {}

  std::size_t whole_records(std::string_view bytes) const override { return whole_lines(bytes).size(); }
  std::string_view header_line() const override { return layout_.header; }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    CsvRow row;
    std::string scratch;
    for (std::string_view text = block.bytes; !text.empty();) {
      const std::string_view line = take_until(text, '\n');
      if (trim(line, ",;").empty() || trim(line) == layout_.header) continue;
      std::string board;
      if (layout_.separator == 0) {
        for_each_member(line,
                        [&](std::string_view key, const std::string& value) { read_cell(key, value, board, builder); });
      } else {
        std::string_view cells = line;
        row.take(cells, layout_.separator);
        for (std::size_t i = 0; i < std::min(row.cells.size(), layout_.columns.size()); ++i) {
          if (!layout_.columns[i].empty())
            read_cell(layout_.columns[i], cell_value(row.cells[i], scratch), board, builder);
        }
      }
      finish_row(board, line, builder);
    }
  }

 private:
  static TableLayout layout_of(const Head& head) {
    if (const auto layout = TableLayout::of(head.bytes)) return *layout;
    throw Failure("this is no table of 'positions' with the columns board and to_move");
  }

  TableLayout layout_;
};

/// Version 1 of the array ends with `margin`, and `solve` adds fields after `index`.
constexpr std::string_view first_fields =
    PositionRow::npy_description.substr(0, PositionRow::npy_description.find(", ('index'"));

bool is_array(const Head& head) {
  const auto header = NpyHeader::parse(head.bytes);
  return header && header->description.starts_with(first_fields) && header->shape.size() == 1;
}

class ArrayReader : public Reader {
 public:
  explicit ArrayReader(const ReadContext& context)
      : header_(NpyHeader::parse(context.head.bytes).value_or(NpyHeader{})) {
    if (!is_array(context.head) || header_.item_bytes == 0) throw Failure("this is no array that 'positions' wrote");
    const std::string_view all_fields = PositionRow::npy_description;
    has_index_ = header_.description.starts_with(all_fields.substr(0, all_fields.size() - 1));
  }

  std::size_t whole_records(std::string_view bytes) const override {
    return bytes.size() - bytes.size() % header_.item_bytes;
  }
  std::size_t preamble_bytes() const override { return header_.bytes; }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    std::string_view rest = block.bytes;
    for (; rest.size() >= header_.item_bytes; rest.remove_prefix(header_.item_bytes)) {
      PositionRow row{};
      std::memcpy(&row, rest.data(), has_index_ ? PositionRow::npy_bytes : offsetof(PositionRow, index));
      read_row(row, builder);
      builder.finish(rest.substr(0, header_.item_bytes));
    }
    const std::uint64_t rows = (block.offset + block.bytes.size() - header_.bytes) / header_.item_bytes;
    if (!block.is_last || (rest.empty() && rows >= header_.shape[0])) return;
    builder.fail(Fault::truncated, nullptr,
                 "the file ends after " + std::to_string(rows) + " whole rows, but its header counts " +
                     std::to_string(header_.shape[0]));
    builder.finish(rest);
  }

 private:
  void read_row(const PositionRow& row, RecordBuilder& builder) const {
    if ((row.black & row.white) != 0 || row.to_move > Colour::white)
      return builder.fail(Fault::syntax, nullptr,
                          "this row is no position: a square has two discs, or to_move is not 0 or 1");
    builder.set_start(Board(row.position(), row.to_move));
    const auto add = [&](std::string_view name, const std::string& value) {
      builder.add_tag(name, builder.keep(value));
    };
    add("game", std::to_string(row.game));
    if (row.played < 64) add("played", to_string(Square::from_index(row.played)));
    if (row.margin != PositionRow::unknown_margin) add("margin", std::to_string(row.margin));
    if (has_index_) add("index", std::to_string(row.index));
  }

  NpyHeader header_;
  bool has_index_ = false;
};

}  // namespace
}  // namespace flipbook::position_records

void flipbook::restore_origin(const Record& record, PositionRow& row) {
  if (!record.moves.empty()) return;
  row.game = parse_integer<std::uint32_t>(record.tag("game")).value_or(row.game);
  row.index = parse_integer<std::uint32_t>(record.tag("index")).value_or(row.index);
  row.margin = parse_integer<std::int8_t>(record.tag("margin")).value_or(row.margin);
  const std::optional<Square> played = parse_square(record.tag("played"));
  if (played && played->within(8)) row.played = static_cast<std::uint8_t>(played->index());
}

constinit const flipbook::Format flipbook::positions_format{
    .name = "positions",
    .description = "the table that 'positions' writes",
    .holds = {{}, {Aspect::tags}},
    .recognise =
        [](const Head& head) { return position_records::TableLayout::of(head.bytes) ? 0 : std::string_view::npos; },
    .open = open_reader<position_records::TableReader>,
};

constinit const flipbook::Format flipbook::npy_positions_format{
    .name = "npy-positions",
    .description = "the NumPy array that 'positions' writes",
    .holds = {{}, {Aspect::tags}},
    .is_binary = true,
    .recognise = [](const Head& head) { return position_records::is_array(head) ? 0 : std::string_view::npos; },
    .open = open_reader<position_records::ArrayReader>,
};
