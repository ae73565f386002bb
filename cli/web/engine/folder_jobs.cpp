// Files coming into the page's folder, and the folder going out.

#include <fmt/format.h>

#include "cli/web/engine/disk.h"
#include "cli/web/engine/jobs.h"
#include "formats/encoding/encoding.h"
#include "formats/packing/archive_reader.h"
#include "formats/system/path.h"
#include "formats/tables/rulings_file.h"

namespace flipbook::web {
namespace {

/// A workbook may have its list behind all the sheets of a large event.
constexpr std::uint64_t most_records_looked_at = 2000;
constexpr std::size_t most_rulings_bytes = 4 << 20;
/// As much as the page takes.
constexpr std::size_t most_unpacked_bytes = 500'000'000;

bool holds_rulings(std::string_view path) { return equal_ignoring_case(file_name_of(path), rulings_file_name); }

ArchiveReader open_zip(const std::string& path) {
  const auto meter = std::make_shared<ExpansionMeter>();
  return {ExpansionMeter::count_packed(open_file(path), meter), Packing::zip, meter};
}

bool is_event_zip(const std::string& path) {
  try {
    ArchiveReader zip = open_zip(path);
    while (const std::optional<std::string> name = zip.next_file()) {
      if (holds_rulings(*name)) return true;
    }
  } catch (const Failure&) {
    // The check tells what is wrong with it.
    return false;
  }
  return false;
}

}  // namespace

void answer_identify(Desk& desk, JsonObject& answer) {
  JsonArray kinds;
  JsonArray rulings;
  desk.hide_progress();
  desk.job().options().input.reads_results_lists = desk.job().options().review.only_counts = true;
  for (const std::string& path : desk.request().paths) {
    std::uint64_t records = 0;
    std::uint64_t lines = 0;
    std::uint64_t played = 0;
    if (holds_rulings(path)) {
      const std::string text =
          read_side_text(std::make_unique<PeekableSource>(open_file(path)), most_rulings_bytes, {});
      for (const Ruling& ruling : parse_rulings(text, std::string(file_name_of(path))))
        rulings.add(JsonObject().text("id", ruling.id).text("line", line_of(ruling)));
    } else {
      desk.job().options().input.paths = {path};
      desk.read_while([&](const Games& games, const Game& game) {
        const bool is_line = games.source().reader->is_results_list() || game.record.details->is_listed;
        lines += is_line ? 1 : 0;
        played += game.record.moves.empty() ? 0 : 1;
        return ++records < most_records_looked_at;
      });
    }
    JsonObject kind;
    kind.flag("isRulings", holds_rulings(path)).flag("hasList", lines > 0);
    kinds.add(kind.flag("isResultsList", lines > 0 && played == 0));
  }
  answer.group("kinds", kinds).group("rulings", rulings);
}

void answer_unpack(Desk& desk, JsonObject& answer) {
  JsonArray files;
  const std::string& path = desk.request().paths.at(0);
  if (is_event_zip(path)) {
    ArchiveReader zip = open_zip(path);
    std::string piece(64 << 10, '\0');
    std::size_t total = 0;
    for (int number = 0; const std::optional<std::string> name = zip.next_file(); ++number) {
      std::string bytes;
      while (const std::size_t got = zip.read(piece.data(), piece.size())) {
        if ((total += got) > most_unpacked_bytes) throw Failure("the zip holds more than the page takes");
        bytes.append(piece, 0, got);
      }
      put_file(fmt::format("{}{}", output_directory, number), bytes);
      files.add(JsonObject().text("path", *name).text("fileName", std::to_string(number)));
    }
  }
  answer.group("files", files);
}

void answer_pack(Desk& desk, JsonObject& answer) {
  // Even without a ruling, this file is what shows the zip to be an event.
  put_file(std::string(rulings_file_name), with_ruling("", "", {}) + desk.request().rulings);
  const std::string name = file_name_part(desk.request().file_name) + ".zip";
  pack_directory(".", output_directory + name);
  answer.text("fileName", name);
}

}  // namespace flipbook::web
