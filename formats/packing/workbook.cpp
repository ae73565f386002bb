#include "formats/packing/workbook.h"

#include <archive.h>
#include <archive_entry.h>
#include <array>
#include <chrono>
#include <map>
#include <memory>
#include <pugixml.hpp>

#include "core/base/text.h"
#include "core/record/date.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

/// For all the XML of a workbook, and for its cells as text. Both are held in memory.
constexpr std::size_t most_bytes = std::size_t{64} << 20;
/// Excel's own limits.
constexpr std::size_t most_rows = std::size_t{1} << 20;
constexpr std::size_t most_columns = std::size_t{1} << 14;

using Parts = std::map<std::string, std::string, std::less<>>;

[[noreturn]] void refuse_size() { throw Failure("a workbook may unpack to at most 64 MiB; save its tabs as CSV"); }

Parts xml_parts(std::string_view zip) {
  const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_read_free);
  archive_read_support_format_zip(reader.get());
  const auto check = [](auto status) {
    if (status < 0) throw Failure("the workbook's zip is damaged");
    return status;
  };
  check(archive_read_open_memory(reader.get(), zip.data(), zip.size()));
  Parts parts;
  std::size_t total = 0;
  std::array<char, 1 << 14> piece{};
  for (archive_entry* entry = nullptr; check(archive_read_next_header(reader.get(), &entry)) != ARCHIVE_EOF;) {
    const char* path = archive_entry_pathname(entry);
    const std::string_view name = path == nullptr ? "" : path;
    if (!name.ends_with(".xml") && !name.ends_with(".rels")) continue;
    std::string& part = parts[std::string(name)];
    while (const auto got =
               static_cast<std::size_t>(check(archive_read_data(reader.get(), piece.data(), piece.size())))) {
      if ((total += got) > most_bytes) refuse_size();
      part.append(piece.data(), got);
    }
  }
  return parts;
}

/// Empty if there is no such part.
pugi::xml_document parsed(const Parts& parts, std::string_view name) {
  pugi::xml_document document;
  const auto part = parts.find(name);
  if (part != parts.end() && !document.load_buffer(part->second.data(), part->second.size(),
                                                   pugi::parse_default | pugi::parse_ws_pcdata_single))
    throw Failure("the workbook's XML is damaged");
  return document;
}

std::string_view local_name(pugi::xml_node node) {
  const std::string_view name = node.name();
  return name.substr(name.find(':') + 1);
}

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

/// Without formulas, notes and Japanese readings.
std::string text_in(pugi::xml_node root) {
  std::string text;
  walk(root, [&](pugi::xml_node node) {
    if (!text.empty() && is_one_of(local_name(node), {"p", "s", "tab", "line-break"})) text += ' ';
    text += node.value();
    return !is_one_of(local_name(node), {"f", "rPh", "annotation"});
  });
  return text;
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
      for (std::size_t at = 0; (at = value.find('"', at)) != std::string::npos; at += 2) value.insert(at, 1, '"');
      value = '"' + value + '"';
    }
    const std::size_t commas = column + 1 - std::max<std::size_t>(rows_[row].cells, 1);
    spend(commas + value.size());
    rows_[row].text.append(commas, ',') += value;
    rows_[row].cells = column + 1;
    width_ = std::max(width_, column + 1);
  }

  void finish(std::string name, std::vector<WorkbookTab>& tabs) {
    if (rows_.empty()) return;
    spend(rows_.size() * width_);
    std::string csv;
    for (const Row& row : rows_) (csv += row.text).append(width_ - std::max<std::size_t>(row.cells, 1), ',') += '\n';
    tabs.push_back({std::move(name), std::move(csv)});
  }

 private:
  struct Row {
    std::string text;
    std::size_t cells = 0;
  };

  void spend(std::size_t bytes) {
    if (bytes > most_bytes || (total_ += bytes) > most_bytes) refuse_size();
  }

  std::size_t& total_;
  std::vector<Row> rows_;
  std::size_t width_ = 0;
};

/// For each style, whether it shows a number as a date.
std::vector<bool> date_styles(const pugi::xml_document& styles) {
  std::map<int, bool> own;
  for_each(styles, "numFmt", [&](pugi::xml_node format) {
    own[format.attribute("numFmtId").as_int()] = contains(format.attribute("formatCode").value(), "yy") ||
                                                 contains(format.attribute("formatCode").value(), "YY") ||
                                                 contains(format.attribute("formatCode").value(), "mmm");
  });
  std::vector<bool> is_date;
  for_each(styles, "cellXfs", [&](pugi::xml_node list) {
    for_each(list, "xf", [&](pugi::xml_node style) {
      // The built-in formats of dates, Western and East Asian.
      const int id = style.attribute("numFmtId").as_int();
      is_date.push_back(own.contains(id)
                            ? own[id]
                            : (id >= 14 && id <= 17) || id == 22 || (id >= 27 && id <= 31) || (id >= 50 && id <= 58));
    });
  });
  return is_date;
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

std::vector<WorkbookTab> read_xlsx(const Parts& parts) {
  std::vector<std::string> strings;
  for_each(parsed(parts, "xl/sharedStrings.xml"), "si", [&](pugi::xml_node item) { strings.push_back(text_in(item)); });
  const std::vector<bool> is_date = date_styles(parsed(parts, "xl/styles.xml"));
  std::map<std::string, std::string> paths;
  for_each(parsed(parts, "xl/_rels/workbook.xml.rels"), "Relationship", [&](pugi::xml_node link) {
    const std::string target = link.attribute("Target").value();
    paths[link.attribute("Id").value()] = target.starts_with('/') ? target.substr(1) : "xl/" + target;
  });
  const pugi::xml_document book = parsed(parts, "xl/workbook.xml");
  constexpr int days_until_1904 = 1462;
  int first_day = 0;
  for_each(book, "workbookPr", [&](pugi::xml_node settings) {
    first_day = settings.attribute("date1904").as_bool() ? days_until_1904 : 0;
  });
  const auto value_of = [&](pugi::xml_node cell) {
    const std::string_view type = cell.attribute("t").as_string("n");
    std::string text(trim(text_in(cell)));
    if (type == "s") {
      const std::size_t index = parse_integer<std::size_t>(text).value_or(strings.size());
      if (index >= strings.size()) throw Failure("a cell of the workbook names a text that it lacks");
      return strings[index];
    }
    const std::size_t style = cell.attribute("s").as_uint();
    const bool shows_date = type == "n" && !text.empty() && style < is_date.size() && is_date[style];
    return shows_date ? date_of_day(cell.last_child().text().as_double() + first_day) : text;
  };
  std::vector<WorkbookTab> tabs;
  std::size_t total = 0;
  for_each(book, "sheet", [&](pugi::xml_node sheet) {
    // Each part is read once, however many tabs name it.
    const auto path = paths.extract(sheet.attribute("r:id").value());
    if (!path || !parts.contains(path.mapped())) throw Failure("the workbook lacks one of its tabs");
    if ((total += parts.at(path.mapped()).size() / 2) > most_bytes) refuse_size();
    TabWriter writer(total);
    unsigned row_number = 0;
    for_each(parsed(parts, path.mapped()), "row", [&](pugi::xml_node row) {
      row_number = row.attribute("r").as_uint(row_number + 1);
      std::size_t column = 0;
      for_each(row, "c", [&](pugi::xml_node cell) {
        std::string_view name = cell.attribute("r").value();
        column = name.empty() ? column + 1 : 0;
        for (const char letter : take_while(name, is_upper))
          column = 26 * column + static_cast<std::size_t>(letter - 'A') + 1;
        writer.put(row_number - 1, column - 1, value_of(cell));
      });
    });
    writer.finish(sheet.attribute("name").value(), tabs);
  });
  return tabs;
}

std::vector<WorkbookTab> read_ods(const Parts& parts) {
  std::vector<WorkbookTab> tabs;
  std::size_t total = 0;
  for_each(parsed(parts, "content.xml"), "table", [&](pugi::xml_node table) {
    TabWriter writer(total);
    std::size_t row_index = 0;
    for_each(table, "table-row", [&](pugi::xml_node row) {
      std::vector<std::pair<std::size_t, std::string>> cells;
      std::size_t column = 0;
      std::size_t bytes = 0;
      for (const pugi::xml_node cell : row.children()) {
        const std::string_view date = cell.attribute("office:date-value").value();
        const std::string value = date.empty() ? text_in(cell) : std::string(date.substr(0, date.find('T')));
        const std::size_t end =
            column + std::min<std::size_t>(cell.attribute("table:number-columns-repeated").as_uint(1), most_columns);
        for (; !value.empty() && column < end && column <= most_columns; ++column) {
          if ((bytes += value.size()) > most_bytes) refuse_size();
          cells.emplace_back(column, value);
        }
        column = end;
      }
      const std::size_t end =
          row_index + std::min<std::size_t>(row.attribute("table:number-rows-repeated").as_uint(1), most_rows);
      for (; !cells.empty() && row_index < end; ++row_index) {
        for (const auto& [place, value] : cells) writer.put(row_index, place, value);
      }
      row_index = end;
    });
    writer.finish(table.attribute("table:name").value(), tabs);
  });
  return tabs;
}

}  // namespace

std::vector<WorkbookTab> read_workbook(std::string_view zip) {
  const Parts parts = xml_parts(zip);
  return parts.contains("xl/workbook.xml") ? read_xlsx(parts) : read_ods(parts);
}

std::string cell_name(std::size_t column, std::size_t row) {
  std::string letters;
  for (; column > 0; column = (column - 1) / 26) letters.insert(0, 1, static_cast<char>('A' + (column - 1) % 26));
  return letters + std::to_string(row);
}

}  // namespace flipbook
