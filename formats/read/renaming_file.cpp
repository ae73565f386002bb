#include "formats/read/renaming_file.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <utility>

#include "core/base/request.h"
#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/packing/walker.h"
#include "formats/records/syntax/csv_row.h"
#include "formats/system/byte_vector.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

std::string whole_text_of(const std::string& path, const TakeNote& take_note) {
  constexpr std::size_t most_bytes = 64 << 20;
  try {
    Walker walker({path});
    std::optional<InputFile> file = walker.next();
    return file ? read_side_text(std::move(file->bytes), most_bytes, take_note) : "";
  } catch (const Failure& failure) {
    throw Failure(path + ": " + failure.what());
  }
}

void read_json_rows(std::string_view text, const std::string& path, Renaming& renaming) {
  simdjson::dom::parser parser;
  for (std::uint64_t number = 1; !text.empty(); ++number) {
    const std::string_view line = trim(take_until(text, '\n'));
    const std::string place = fmt::format("{}:{}", path, number);
    simdjson::dom::object row;
    std::string_view name;
    std::string_view target;
    if (line.empty()) continue;
    if (parser.parse(line.data(), line.size()).get(row) != simdjson::SUCCESS ||
        row["player"].get(name) != simdjson::SUCCESS)
      throw UsageError(place + ": this is no object with a \"player\"");
    if (row["same_as"].get(target) == simdjson::SUCCESS && !trim(target).empty())
      renaming.add(name, trim(target), place);
  }
}

std::string cell_at(const CsvRow& row, std::size_t column) {
  std::string scratch;
  return std::string(column < row.cells.size() ? trim(without_formula_guard(cell_value(row.cells[column], scratch)))
                                               : "");
}

std::size_t column_headed(const CsvRow& row, std::initializer_list<std::string_view> headings) {
  std::size_t column = 0;
  while (column < row.cells.size() && !is_one_of(cell_at(row, column), headings)) ++column;
  return column;
}

/// False if no row is the header with this separator.
bool read_cell_rows(std::string_view text, char separator, const std::string& path, Renaming& renaming) {
  std::optional<std::pair<std::size_t, std::size_t>> columns;
  std::size_t width = 0;
  CsvRow row;
  for (std::uint64_t line = 1; !text.empty();) {
    const char* start = text.data();
    row.take(text, separator);
    const std::string place =
        fmt::format("{}:{}", path, std::exchange(line, line + count_lines(between(start, text.data()))));
    if (!columns) {
      const std::pair found{column_headed(row, {"player"}), column_headed(row, {"same_as", "same as"})};
      if (std::max(found.first, found.second) < (width = row.cells.size())) columns = found;
      continue;
    }
    if (row.open_quote != nullptr) throw UsageError(place + ": a quote is never closed");
    for (std::size_t extra = width; extra < row.cells.size(); ++extra) {
      if (!cell_at(row, extra).empty())
        throw UsageError(place + ": the row has more cells than the header; a separator within a name needs quotes");
    }
    const std::string name = cell_at(row, columns->first);
    const std::string target = cell_at(row, columns->second);
    if (name.empty() && !target.empty()) throw UsageError(place + ": the row has no player");
    if (is_one_of(target, {"#N/A", "#REF!", "#NAME?", "#VALUE!", "#NV", "#N/D", "#N/B"}))
      throw UsageError(fmt::format("{}: {} is a spreadsheet's error, and no name; empty the cell", place, target));
    if (!target.empty()) renaming.add(name, target, place);
  }
  return columns.has_value();
}

}  // namespace

Renaming read_renaming(const std::string& path, const TakeNote& take_note) {
  const std::string text = whole_text_of(path, take_note);
  Renaming renaming;
  if (trim_front(text).starts_with('{')) {
    read_json_rows(text, path, renaming);
    return renaming;
  }
  for (const char separator : {'\t', ',', ';'}) {
    if (read_cell_rows(text, separator, path, renaming)) return renaming;
  }
  throw UsageError(path + ": there is no header with the columns player and same_as, as 'flipbook players' prints");
}

}  // namespace flipbook
