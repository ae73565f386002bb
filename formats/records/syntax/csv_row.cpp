#include "formats/records/syntax/csv_row.h"

#include "core/base/text.h"
#include "formats/system/byte_vector.h"

namespace flipbook {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t longest_quoted_cell = 64 << 10;

/// `text` starts with a quote. Where the quote that ends the cell is; npos if the text ends first, and 0 if a quote on
/// a later line shows that this one was never closed.
std::size_t find_closing_quote(std::string_view text, std::size_t line_bytes, char separator) {
  for (std::size_t at = 1; (at = text.find('"', at)) != npos; ++at) {
    std::string_view rest = text.substr(at + 1);
    if (rest.starts_with('"')) {
      ++at;
      continue;
    }
    take_while(rest, [](char c) { return c == ' '; });
    if (rest.empty() || rest[0] == separator || rest[0] == '\n') return at;
    if (at > line_bytes) return 0;
  }
  return npos;
}

/// A quote by itself in a cell is a ditto mark, unless the line has another that closes it.
bool is_ditto(std::string_view line, char separator) {
  if (line.size() < 2 || line[1] != separator) return false;
  const std::size_t next = line.find('"', 1);
  return next == npos || line[next - 1] == separator;
}

/// True only if the line's last quote can end a cell and cannot start one, so that no cell goes on below.
bool closes_its_quotes(std::string_view line, char separator) {
  const std::size_t after = length_after<'"'>(line);
  if (after == line.size()) return true;
  const std::size_t quote = line.size() - after - 1;
  return quote > 0 && !contains("\" ", line[quote - 1]) && line[quote - 1] != separator &&
         (after == 0 || line[quote + 1] == separator);
}

}  // namespace

std::string_view whole_rows(std::string_view text, char separator) {
  CsvRow row;
  for (std::string_view rest = text;;) {
    const std::size_t line_end = rest.find('\n');
    if (line_end != npos && closes_its_quotes(rest.substr(0, line_end), separator)) {
      rest.remove_prefix(line_end + 1);
      continue;
    }
    row.take(rest, separator);
    if (row.may_go_on) return between(text.data(), row.text.data());
  }
}

void CsvRow::take(std::string_view& rest, char separator) {
  cells.clear();
  open_quote = nullptr;
  may_go_on = false;
  bool has_sound_quotes = true;
  std::size_t line_end = std::min(rest.find('\n'), rest.size());
  for (std::size_t start = 0, end = 0; start <= line_end; start = end + 1) {
    std::size_t at = start;
    while (at < line_end && rest[at] == ' ') ++at;
    if (at < line_end && rest[at] == '"' && has_sound_quotes && !is_ditto(rest.substr(at, line_end - at), separator)) {
      const std::size_t closing = find_closing_quote(rest.substr(at, longest_quoted_cell), line_end - at, separator);
      may_go_on = closing == npos && rest.size() - at < longest_quoted_cell;
      has_sound_quotes = closing != npos && closing != 0;
      if (has_sound_quotes) {
        at += closing;
        if (at > line_end) line_end = std::min(rest.find('\n', at), rest.size());
      } else if (!contains(rest.substr(at + 1, line_end - at - 1), '"')) {
        open_quote = &rest[at];
      }
    }
    end = std::min(rest.substr(0, line_end).find(separator, at), line_end);
    cells.push_back(rest.substr(start, end - start));
  }
  may_go_on |= line_end == rest.size();
  text = rest.substr(0, line_end);
  rest.remove_prefix(std::min(line_end + 1, rest.size()));
}

bool CsvRow::is_blank() const {
  return std::all_of(cells.begin(), cells.end(), [](std::string_view cell) { return trim(cell, "\"").empty(); });
}

std::string_view cell_value(std::string_view cell, std::string& scratch) {
  cell = trim(cell);
  if (cell.size() < 2 || cell.front() != '"' || cell.back() != '"') return cell;
  cell = cell.substr(1, cell.size() - 2);
  if (!contains(cell, "\"\"")) return trim(cell);
  scratch.clear();
  for (std::size_t i = 0; i < cell.size(); ++i) {
    scratch += cell[i];
    if (cell.substr(i).starts_with("\"\"")) ++i;
  }
  return trim(scratch);
}

}  // namespace flipbook
