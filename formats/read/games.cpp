#include "formats/read/games.h"

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/packing/workbook.h"
#include "formats/system/byte_vector.h"

namespace flipbook {

Place place_after(Place start, std::string_view text, std::uint64_t lines) {
  if (lines > 0) text.remove_prefix(text.size() - length_after<'\n'>(text));
  const bool is_wide = any_byte(text, [](Bytes16 bytes) { return bytes >= 0x80; });
  return {start.line + lines, (lines == 0 ? start.column : 1) + (is_wide ? count_characters(text) : text.size())};
}

std::optional<std::uint64_t> Games::offset_of(std::string_view text) const {
  const Block& block = block_.block;
  const std::less<> is_before;
  if (is_before(text.data(), block.bytes.data()) || is_before(end_of(block.bytes), end_of(text))) return std::nullopt;
  return block.offset + static_cast<std::uint64_t>(text.data() - block.bytes.data());
}

const char* Games::byte_of(const Record& record, const Finding& finding) const {
  const char* byte = finding.place;
  if (finding.ply && !source().format->is_binary) {
    FLIPBOOK_PER_THREAD(batch, Batch);
    FLIPBOOK_PER_THREAD(places, std::vector<const char*>);
    places.clear();
    batch.clear();
    batch.move_places = &places;
    source().reader->parse({record.text}, batch);
    if (*finding.ply < places.size()) byte = places[*finding.ply];
  }
  const std::less_equal<> is_at_most;
  const bool is_within =
      byte != nullptr && is_at_most(record.text.data(), byte) && is_at_most(byte, end_of(record.text));
  return is_within ? byte : record.text.data();
}

Place Games::place_of(const char* byte) const {
  if (source().format->is_binary) return {};
  if (byte < cursor_) {
    // Findings of one record come in any order, so a step back is short.
    const std::size_t lines = count_lines(between(byte, cursor_));
    const char* line_start = line_at(byte).data();
    cursor_place_ = line_start == block_.block.bytes.data() ? start_ : Place{cursor_place_.line - lines, 1};
    cursor_ = line_start;
  }
  const std::string_view passed = between(std::exchange(cursor_, byte), byte);
  cursor_place_ = place_after(cursor_place_, passed, count_lines(passed));
  if (!is_workbook_tab(source().name)) return cursor_place_;
  // In a workbook, the column is the cell's.
  Place cell{cursor_place_.line, 1};
  bool is_quoted = false;
  for (const char c : between(line_at(byte).data(), byte)) {
    is_quoted ^= c == '"';
    cell.column += c == ',' && !is_quoted ? 1 : 0;
  }
  return cell;
}

std::string_view Games::line_at(const char* byte) const {
  const std::string_view bytes = block_.block.bytes;
  const std::string_view rest = bytes.substr(between(bytes.data(), byte).rfind('\n') + 1);
  return rest.substr(0, rest.find('\n'));
}

}  // namespace flipbook
