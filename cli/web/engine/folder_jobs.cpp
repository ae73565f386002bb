// Files coming into the page's folder, and the folder going out.

#include <fmt/format.h>

#include "cli/web/engine/disk.h"
#include "cli/web/engine/jobs.h"
#include "cli/web/engine/parsed_ahead.h"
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

/// What the first records of a path are.
struct Contents {
  std::uint64_t records = 0;
  bool has_lines = false;
  bool has_moves = false;
};

struct SeenEnough {};

Contents contents_at(const std::string& path, Desk& desk) {
  Contents contents;
  ReadOptions options = desk.job().options();
  options.input.paths = {path};
  // The reading gets no records, so it replays nothing.
  options.parse = [&](const InputBlock& block, Batch& /*batch*/) {
    if (!block.source) return;
    parse_ahead(block, [&](const Batch& batch) {
      const bool is_list = block.source->reader->is_results_list();
      for (const Record& record : batch.records) {
        if (contents.records++ >= most_records_looked_at) break;
        contents.has_lines |= is_list || record.details->is_listed;
        contents.has_moves |= !record.moves.empty();
      }
    });
    if (contents.records >= most_records_looked_at) throw SeenEnough();
  };
  try {
    desk.job().read(options, visiting_tasks([](const Games& /*games*/, const Game& /*game*/) {}));
  } catch (const SeenEnough&) {
    return contents;
  }
  return contents;
}

}  // namespace

void answer_identify(Desk& desk, JsonObject& answer) {
  JsonArray kinds;
  JsonArray rulings;
  desk.hide_progress();
  desk.job().options().input.reads_results_lists = desk.job().options().review.only_counts = true;
  for (const std::string& path : desk.request().paths) {
    Contents contents;
    if (holds_rulings(path)) {
      const std::string text =
          read_side_text(std::make_unique<PeekableSource>(open_file(path)), most_rulings_bytes, {});
      for (const Ruling& ruling : parse_rulings(text, std::string(file_name_of(path))))
        rulings.add(JsonObject().text("id", ruling.id).text("line", line_of(ruling)));
    } else {
      contents = contents_at(path, desk);
    }
    JsonObject kind;
    kind.flag("isRulings", holds_rulings(path)).flag("hasList", contents.has_lines);
    kinds.add(kind.flag("isResultsList", contents.has_lines && !contents.has_moves));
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
