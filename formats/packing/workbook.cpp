#include "formats/packing/workbook.h"

#include <fmt/format.h>

#include <chrono>
#include <cmath>
#include <set>

#include "core/base/arena.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/record/date.h"
#include "formats/packing/office_package.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

/// Excel's own limits.
constexpr std::size_t most_rows = std::size_t{1} << 20;
constexpr std::size_t most_columns = std::size_t{1} << 14;

/// Visits the nodes below `root` in order, and goes into those for which `visit` is true. Depth costs no stack.
template <class Visit>
void walk(pugi::xml_node root, Visit visit) {
  for (pugi::xml_node node = root.first_child(); !node.empty();) {
    if (visit(node) && !node.first_child().empty()) {
      node = node.first_child();
      continue;
    }
    while (node != root && node.next_sibling().empty()) node = node.parent();
    node = node == root ? pugi::xml_node() : node.next_sibling();
  }
}

template <class Visit>
void for_each(pugi::xml_node root, std::string_view name, Visit visit) {
  walk(root, [&](pugi::xml_node node) {
    if (local_name(node) == name) visit(node);
    return local_name(node) != name;
  });
}

/// Takes one tab's cells in order. A merged cell's value stays in its first, as in a saved CSV.
class TabWriter {
 public:
  explicit TabWriter(std::size_t& total) : total_(total) {}

  void put(std::size_t row, std::size_t column, std::string value) {
    if (value.empty()) return;
    if (row >= most_rows || column >= most_columns || row + 1 < rows_.size())
      throw Failure("a cell of the workbook is out of place");
    rows_.resize(row + 1);
    if (column < rows_[row].cells) throw Failure("a cell of the workbook is out of place");
    std::ranges::replace_if(
        value, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    if (value.find_first_of(",\"") != std::string::npos) {
      std::string quoted = "\"";
      for (const char c : value) quoted.append(c == '"' ? 2 : 1, c);
      value = std::move(quoted += '"');
    }
    const std::size_t commas = column + 1 - std::max<std::size_t>(rows_[row].cells, 1);
    spend(commas + value.size());
    text_.append(commas, ',') += value;
    rows_[row].bytes += commas + value.size();
    rows_[row].cells = column + 1;
    width_ = std::max(width_, column + 1);
  }

  void finish(std::string name, std::vector<WorkbookTab>& tabs) {
    if (rows_.empty()) return;
    spend(rows_.size() * width_);
    std::string csv;
    csv.reserve(text_.size() + rows_.size() * width_);
    for (std::size_t start = 0; const Row& row : rows_) {
      csv.append(text_, start, row.bytes).append(width_ - std::max<std::size_t>(row.cells, 1), ',') += '\n';
      start += row.bytes;
    }
    tabs.push_back({std::move(name), std::move(csv)});
  }

 private:
  struct Row {
    std::size_t bytes = 0;
    std::size_t cells = 0;
  };

  void spend(std::size_t bytes) {
    if (bytes > most_workbook_bytes || (total_ += bytes) > most_workbook_bytes) refuse_workbook_size();
  }

  std::size_t& total_;
  /// The rows so far, without their last commas and their line ends.
  std::string text_;
  std::vector<Row> rows_;
  std::size_t width_ = 0;
};

/// How a cell shows its number.
enum class Shown : std::uint8_t { number, date, hours, minutes };

/// As a saved CSV has it, "34:30:00", where a score such as 34:30 was taken for a time.
std::string time_text(double seconds, Shown shown) {
  constexpr double longest = 1e9;
  constexpr std::int64_t sixty = 60;
  const std::int64_t whole = seconds >= 0 && seconds < longest ? std::llround(seconds) : 0;
  if (shown == Shown::minutes) return fmt::format("{}:{:02}", whole / sixty, whole % sixty);
  return fmt::format("{}:{:02}:{:02}", whole / sixty / sixty, whole / sixty % sixty, whole % sixty);
}

/// By the letters of a number format such as "[h]:mm:ss", without its literal text and its colours.
Shown shown_by(std::string_view code) {
  std::string letters;
  for (code = code.substr(0, code.find(';')); !code.empty();) {
    const char c = to_lower(code[0]);
    code.remove_prefix(1);
    if (c == '"') take_until(code, '"');
    if (contains("\\_*", c)) code.remove_prefix(code.empty() ? 0 : 1);
    const std::string_view bracket = c == '[' ? take_until(code, ']') : "";
    letters += is_one_of(bracket, {"h", "hh", "m", "mm"}) ? to_lower(bracket[0]) : c;
  }
  if (contains(letters, "general")) return Shown::number;
  if (contains(letters, 'y') || contains(letters, 'd') || contains(letters, "mmm")) return Shown::date;
  return contains(letters, 'h') ? Shown::hours : contains(letters, 's') ? Shown::minutes : Shown::number;
}

/// The standard's built-in formats, Western and East Asian.
Shown shown_by(int id) {
  const auto is_within = [id](int first, int last) { return id >= first && id <= last; };
  if (is_within(14, 17) || id == 22 || is_within(27, 31) || id == 36 || is_within(50, 58)) return Shown::date;
  if (is_within(18, 21) || is_within(32, 35) || id == 46) return Shown::hours;
  return id == 45 || id == 47 ? Shown::minutes : Shown::number;
}

std::vector<Shown> read_styles(const pugi::xml_document& styles) {
  std::map<int, Shown> own;
  for_each(child_of(styles.document_element(), "numFmts"), "numFmt", [&](pugi::xml_node format) {
    own[format.attribute("numFmtId").as_int()] = shown_by(format.attribute("formatCode").value());
  });
  std::vector<Shown> shown;
  for_each(child_of(styles.document_element(), "cellXfs"), "xf", [&](pugi::xml_node style) {
    const int id = style.attribute("numFmtId").as_int();
    shown.push_back(own.contains(id) ? own[id] : shown_by(id));
  });
  return shown;
}

/// Excel writes a character that XML cannot hold as _x000D_.
std::string without_escapes(std::string_view text) {
  constexpr std::size_t length = std::string_view("_x000D_").size();
  std::string plain;
  while (!text.empty()) {
    std::uint16_t code = 0;
    const bool is_escape = text.size() >= length && text.starts_with("_x") && text[length - 1] == '_' &&
                           std::from_chars(&text[2], &text[length - 1], code, 16).ptr == &text[length - 1];
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    is_escape ? append_utf8(plain, code < ' '     ? U' '
                                   : is_surrogate ? replacement_character
                                                  : char32_t{code})
              : void(plain += text[0]);
    text.remove_prefix(is_escape ? length : 1);
    // A line end of two characters is one.
    if (is_escape && code == '\r' && text.starts_with('\n')) text.remove_prefix(1);
  }
  return plain;
}

/// The runs of an Excel text, without their Japanese readings.
std::string text_of_runs(pugi::xml_node item) {
  std::string text;
  walk(item, [&](pugi::xml_node node) {
    if (local_name(node.parent()) == "t") text += node.value();
    return local_name(node) != "rPh";
  });
  return without_escapes(text);
}

/// Excel counts days, and has 25569 for the first of 1970.
std::string date_of_day(double serial) {
  using namespace std::chrono;
  constexpr int unix_epoch = 25569;
  constexpr double last_day = 2958465;
  const year_month_day date{
      sys_days(days(static_cast<int>(serial >= 0 && serial <= last_day ? serial : 0) - unix_epoch))};
  return to_string(Date{static_cast<int>(date.year()), static_cast<int>(static_cast<unsigned>(date.month())),
                        static_cast<int>(static_cast<unsigned>(date.day()))});
}

class XlsxReader {
 public:
  XlsxReader(const OfficePackage& package, std::string_view book_part)
      : package_(package), book_(package.parsed(book_part)) {
    for (const auto& [id, kind, target] : package.relationships_of(book_part)) {
      if (kind == "styles" && styles_.empty()) styles_ = read_styles(package.parsed(target));
      if (kind == "sharedStrings" && strings_.empty()) read_strings(target);
      parts_[id] = target;
    }
    constexpr int days_until_1904 = 1462;
    const bool starts_in_1904 = child_of(book_.document_element(), "workbookPr").attribute("date1904").as_bool();
    first_day_ = starts_in_1904 ? days_until_1904 : 0;
  }

  std::vector<WorkbookTab> tabs() {
    std::vector<WorkbookTab> tabs;
    std::size_t total = 0;
    std::size_t bytes_parsed = 0;
    for_each(child_of(book_.document_element(), "sheets"), "sheet", [&](pugi::xml_node sheet) {
      const std::string name = without_escapes(sheet.attribute("name").value());
      if (is_one_of(sheet.attribute("state").value(), {"hidden", "veryHidden"}))
        return tabs.push_back({.name = name, .is_hidden = true});
      // Each part is read once, however many tabs name it.
      const auto part = parts_.extract(attribute_of(sheet, "id").value());
      if (!part || package_.size_of(part.mapped()) == 0) throw Failure("the workbook lacks one of its tabs");
      if ((bytes_parsed += package_.size_of(part.mapped())) > most_workbook_bytes) refuse_workbook_size();
      TabWriter writer(total);
      unsigned row_number = 0;
      package_.parse_in_pieces(part.mapped(), "row",
                               [&](const pugi::xml_document& piece) { read_cells(piece, row_number, writer); });
      writer.finish(name, tabs);
    });
    return tabs;
  }

 private:
  void read_strings(std::string_view part) {
    package_.parse_in_pieces(part, "si", [&](const pugi::xml_document& piece) {
      for_each(piece, "si", [&](pugi::xml_node item) { strings_.push_back(string_bytes_.keep(text_of_runs(item))); });
    });
  }

  void read_cells(const pugi::xml_document& sheet, unsigned& row_number, TabWriter& writer) const {
    for_each(child_of(sheet.document_element(), "sheetData"), "row", [&](pugi::xml_node row) {
      row_number = row.attribute("r").as_uint(row_number + 1);
      std::size_t column = 0;
      for_each(row, "c", [&](pugi::xml_node cell) {
        std::string_view name = cell.attribute("r").value();
        column = name.empty() ? column + 1 : 0;
        for (const char letter : take_while(name, is_letter))
          column = 26 * column + static_cast<std::size_t>(to_upper(letter) - 'A') + 1;
        row_number = parse_integer<unsigned>(name).value_or(row_number);
        writer.put(row_number - 1, column - 1, value_of(cell));
      });
    });
  }

  std::string value_of(pugi::xml_node cell) const {
    constexpr double seconds_of_a_day = 24 * 60 * 60;
    const std::string_view type = cell.attribute("t").as_string("n");
    if (const pugi::xml_node inline_text = child_of(cell, "is")) return text_of_runs(inline_text);
    const pugi::xml_text value = child_of(cell, "v").text();
    const std::string_view text = trim(value.get());
    if (text.empty()) return {};
    if (type == "s") {
      const std::size_t index = parse_integer<std::size_t>(text).value_or(strings_.size());
      if (index >= strings_.size()) throw Failure("a cell of the workbook names a text that it lacks");
      return std::string(strings_[index]);
    }
    if (type == "b") return value.as_bool() ? "TRUE" : "FALSE";
    const std::size_t style = cell.attribute("s").as_uint();
    const Shown shown = style < styles_.size() ? styles_[style] : Shown::number;
    if (type == "d")
      return std::string(shown == Shown::hours ? text.substr(text.find('T') + 1, 8) : text.substr(0, text.find('T')));
    if (type != "n" || shown == Shown::number) return without_escapes(text);
    return shown == Shown::date ? date_of_day(value.as_double() + first_day_)
                                : time_text(value.as_double() * seconds_of_a_day, shown);
  }

  const OfficePackage& package_;
  pugi::xml_document book_;
  /// By the id of the relationship.
  std::map<std::string, std::string> parts_;
  std::vector<std::string_view> strings_;
  Arena string_bytes_;
  std::vector<Shown> styles_;
  int first_day_ = 0;
};

/// "PT34H30M00S".
double seconds_of_duration(std::string_view text) {
  double seconds = 0;
  while (take_while(text, is_letter), !text.empty()) {
    const int number = parse_integer(take_while(text, is_digit)).value_or(0);
    take_while(text, [](char c) { return !is_letter(c); });
    const char unit = text.empty() ? 'S' : text[0];
    seconds += number * (unit == 'D' ? 86400.0 : unit == 'H' ? 3600.0 : unit == 'M' ? 60.0 : 1.0);
  }
  return seconds;
}

/// A cell's own paragraphs. A note, a text box or a picture that is anchored there is no part of it.
std::string value_of_ods_cell(pugi::xml_node cell) {
  if (const std::string_view date = attribute_of(cell, "date-value").value(); !date.empty())
    return std::string(date.substr(0, date.find('T')));
  std::string text;
  walk(cell, [&](pugi::xml_node node) {
    const std::string_view name = local_name(node);
    if (!text.empty() && is_one_of(name, {"p", "s", "tab", "line-break"})) text += ' ';
    if (node.parent() != cell) text += node.value();
    return node.parent() == cell ? name == "p" : is_one_of(name, {"span", "a", "ruby", "ruby-base"});
  });
  // A duration of more than a day may be shown without its days.
  const double seconds = seconds_of_duration(attribute_of(cell, "time-value").value());
  if (seconds > 0 && text != time_text(seconds, Shown::minutes)) return time_text(seconds, Shown::hours);
  return text.empty() ? attribute_of(cell, "value").as_string(attribute_of(cell, "string-value").value()) : text;
}

/// Takes the pieces of content.xml in order.
class OdsReader {
 public:
  void read(pugi::xml_node content) {
    for (const pugi::xml_node style : child_of(content, "automatic-styles").children()) {
      if (!attribute_of(child_of(style, "table-properties"), "display").as_bool(true))
        hidden_styles_.insert(attribute_of(style, "name").value());
    }
    const pugi::xml_node spreadsheet = child_of(child_of(content, "body"), "spreadsheet");
    is_spreadsheet_ |= !spreadsheet.empty();
    for (const pugi::xml_node table : spreadsheet.children()) {
      if (local_name(table) != "table") continue;
      if (!XmlPieces::is_continued(table)) start_tab(table);
      if (writer_) for_each(table, "table-row", [&](pugi::xml_node row) { read_row(row, *writer_); });
    }
  }

  /// None if the document is no spreadsheet.
  std::optional<std::vector<WorkbookTab>> finish() {
    finish_tab();
    return is_spreadsheet_ ? std::optional(std::move(tabs_)) : std::nullopt;
  }

 private:
  void start_tab(pugi::xml_node table) {
    finish_tab();
    name_ = attribute_of(table, "name").value();
    row_index_ = 0;
    if (hidden_styles_.contains(attribute_of(table, "style-name").value()))
      return tabs_.push_back({.name = name_, .is_hidden = true});
    writer_.emplace(total_);
  }

  void finish_tab() {
    if (writer_) writer_->finish(name_, tabs_);
    writer_.reset();
  }

  void read_row(pugi::xml_node row, TabWriter& writer) {
    std::vector<std::pair<std::size_t, std::string>> cells;
    std::size_t column = 0;
    std::size_t bytes = 0;
    for (const pugi::xml_node cell : row.children()) {
      if (!local_name(cell).ends_with("table-cell")) continue;
      const std::string value = value_of_ods_cell(cell);
      const std::size_t end =
          column + std::min<std::size_t>(attribute_of(cell, "number-columns-repeated").as_uint(1), most_columns);
      for (; !value.empty() && column < end && column <= most_columns; ++column) {
        if ((bytes += value.size()) > most_workbook_bytes) refuse_workbook_size();
        cells.emplace_back(column, value);
      }
      column = end;
    }
    const std::size_t end =
        row_index_ + std::min<std::size_t>(attribute_of(row, "number-rows-repeated").as_uint(1), most_rows);
    for (; !cells.empty() && row_index_ < end; ++row_index_) {
      for (const auto& [place, value] : cells) writer.put(row_index_, place, value);
    }
    row_index_ = end;
  }

  std::set<std::string> hidden_styles_;
  std::vector<WorkbookTab> tabs_;
  std::size_t total_ = 0;
  bool is_spreadsheet_ = false;
  /// Of the tab in hand. A hidden one has no writer.
  std::string name_;
  std::optional<TabWriter> writer_;
  std::size_t row_index_ = 0;
};

}  // namespace

std::optional<std::vector<WorkbookTab>> read_workbook(std::string_view zip) {
  const OfficePackage package(zip);
  // Some writers leave out the relationship that leads to the workbook.
  std::string book = "xl/workbook.xml";
  for (const auto& [id, kind, target] : package.relationships_of({})) {
    if (kind == "officeDocument") book = target;
  }
  if (local_name(package.parsed(book).document_element()) == "workbook") return XlsxReader(package, book).tabs();
  const pugi::xml_document manifest = package.parsed("META-INF/manifest.xml");
  for_each(manifest, "encryption-data",
           [](pugi::xml_node) { throw Failure("the workbook has a password; save it without one"); });
  OdsReader reader;
  package.parse_in_pieces("content.xml", "table-row",
                          [&](const pugi::xml_document& piece) { reader.read(piece.document_element()); });
  return reader.finish();
}

std::string cell_name(std::size_t column, std::size_t row) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26) letters.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
  return letters + std::to_string(row);
}

}  // namespace flipbook
