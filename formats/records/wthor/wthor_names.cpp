#include "formats/records/wthor/wthor_names.h"

#include <array>
#include <chrono>
#include <tuple>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/packing/folder.h"
#include "formats/records/wthor/wthor_layout.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

void load_list(Folder& folder, NameList& list) {
  auto file = folder.companion(list.usual_file_name);
  if (!file) return;
  if (file->bytes.size() < WthorHeader::bytes || WthorHeader::parse(file->bytes).games != 0) {
    throw Failure(file->path + ": this is not a WTHOR list of names");
  }
  list.path = std::move(file->path);
  list.bytes = std::move(file->bytes);
  std::string_view rest = std::string_view(list.bytes).substr(WthorHeader::bytes);
  list.names.reserve(rest.size() / list.width);
  for (; rest.size() >= list.width; rest.remove_prefix(list.width)) {
    std::string_view entry = rest.substr(0, list.width);
    entry = trim(take_until(entry, '\0'));
    std::string& name = list.names.emplace_back();
    if (entry == NameList::unknown || entry == "?") continue;
    name = take_while(entry, is_ascii);
    for (const char latin1 : entry) append_utf8(name, static_cast<unsigned char>(latin1));
  }
}

}  // namespace

WthorHeader WthorHeader::parse(std::string_view text) {
  const auto byte = [&](std::size_t at) { return static_cast<std::uint8_t>(text[at]); };
  return {static_cast<std::uint32_t>(read_u16(&text[6])) << 16 | read_u16(&text[4]),
          read_u16(&text[8]),
          read_u16(&text[10]),
          byte(12),
          byte(13),
          byte(14)};
}

bool WthorHeader::says_the_same(const WthorHeader& other) const {
  const auto meaning = [](const WthorHeader& header) {
    return std::tuple(header.games, header.year, WthorLayout::of(header.board_size).size,
                      header.theoretical_empties != 0 ? header.theoretical_empties : unstated_wthor_empties);
  };
  return meaning(*this) == meaning(other);
}

std::string WthorHeader::encoded() const {
  const std::chrono::year_month_day today(std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
  const auto this_year = static_cast<unsigned>(static_cast<int>(today.year()));
  const std::array<unsigned, bytes> values{this_year / 100,
                                           this_year % 100,
                                           static_cast<unsigned>(today.month()),
                                           static_cast<unsigned>(today.day()),
                                           games,
                                           games >> 8,
                                           games >> 16,
                                           games >> 24,
                                           names,
                                           names / 256U,
                                           year,
                                           year / 256U,
                                           board_size,
                                           kind,
                                           theoretical_empties,
                                           0};
  std::string text;
  for (const unsigned value : values) text += static_cast<char>(value & 0xff);
  return text;
}

bool WthorHeader::starts_with_date(std::string_view text) {
  const auto within = [&](std::size_t at, int least, int most) {
    return at >= text.size() ||
           (static_cast<unsigned char>(text[at]) >= least && static_cast<unsigned char>(text[at]) <= most);
  };
  return text.size() >= 4 && within(0, 19, 21) && within(1, 0, 199) && within(2, 0, 12) && within(3, 0, 31);
}

bool is_wthor_names(std::string_view head) {
  if (head.size() < WthorHeader::bytes || !WthorHeader::starts_with_date(head)) return false;
  const WthorHeader header = WthorHeader::parse(head);
  return header.games == 0 && header.names > 0;
}

WthorNames WthorNames::load(Folder& folder) {
  WthorNames names;
  load_list(folder, names.players);
  load_list(folder, names.events);
  return names;
}

std::string_view WthorNames::missing_files() const {
  if (players.is_missing() && events.is_missing()) return "WTHOR.JOU and WTHOR.TRN";
  return players.is_missing() ? players.usual_file_name : events.is_missing() ? events.usual_file_name : "";
}

}  // namespace flipbook
