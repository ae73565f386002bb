// Feeds one of the readers of files that hold no games. FLIPBOOK_FUZZ_FORMAT is names, openings or counts.
// What is read must come back the same when it is written and read again.

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <map>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "core/replay/finding.h"
#include "formats/packing/walker.h"
#include "formats/read/openings_file.h"
#include "formats/records/wthor/wthor_name_index.h"
#include "formats/reports/statistics_report.h"
#include "formats/system/failure.h"

using namespace flipbook;

namespace {

void demand(bool holds, std::string_view what) {
  if (holds) return;
  fmt::print(stderr, "ROUND TRIP: {}\n", what);
  std::abort();
}

/// A path that holds these bytes until the next call.
std::string path_of(std::string_view bytes) {
  static const int file = memfd_create("input", 0);
  demand(ftruncate(file, 0) == 0 && pwrite(file, bytes.data(), bytes.size(), 0) >= 0, "no scratch file");
  return fmt::format("/proc/self/fd/{}", file);
}

/// None if the reader refuses its input.
template <class Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Failure&) {
    return std::nullopt;
  }
}

NameList read_names(std::string_view bytes) {
  struct OneFile : Folder {
    std::string bytes;
    std::string key() const override { return {}; }
    std::optional<Companion> companion(std::string_view name) override { return Companion{std::string(name), bytes}; }
  } folder;
  folder.bytes = bytes;
  return WthorNames::load(folder).players;
}

/// The bytes are a names file, and their lines are also new players.
void fuzz_names(std::string_view bytes) {
  const auto old = unless_refused([&] { return read_names(bytes); });
  if (!old) return;
  NameIndex index(*old);
  std::map<std::string_view, NameIndex::Entry> added;
  while (!bytes.empty()) {
    const std::string_view name = trim(take_until(bytes, '\n'));
    // A name with a tilde may be another's altered form, which is meant to be the same player.
    if (is_utf8(name) && !is_one_of(name, {"", "?", "???"}) && !contains(name, '~'))
      added.emplace(name, index.find(name, 0));
  }
  const std::vector<std::string> names = read_names(index.file()).names;
  demand(std::equal(old->names.begin(), old->names.end(), names.begin()), "a name was renumbered");
  std::map<std::uint16_t, std::string> owners;
  for (const auto& [name, entry] : added) {
    demand(!entry.is_exact || names.at(entry.index) == name, "a name changed without a word");
    demand(owners.emplace(entry.index, composed(name)).first->second == composed(name), "two players became one");
  }
}

void fuzz_openings(std::string_view bytes) {
  const auto openings = unless_refused([&] { return read_openings(path_of(bytes)); });
  if (!openings) return;
  std::string table;
  for (const Opening& opening : openings->all()) {
    demand(!openings->name_of(opening.position).empty(), "an opening is not found by its position");
    table += listed(opening.moves) + " Name\n";
  }
  const Openings again = read_openings(path_of(table));
  demand(std::equal(again.all().begin(), again.all().end(), openings->all().begin(), openings->all().end(),
                    [](const Opening& a, const Opening& b) { return a.position == b.position; }),
         table);
}

/// What `stats --merge --format jsonl` prints; empty unless the file has one kind of table.
std::string merged(std::string_view bytes) {
  Statistics statistics({});
  std::optional<Board> tree;
  const std::vector<Grouping> found = merge_report(path_of(bytes), statistics, tree);
  if (found.size() != 1) return {};
  Buffer out;
  if (found[0] == Grouping::summary) {
    write_summary_json(statistics, out);
  } else {
    const Report report(statistics, found[0]);
    const std::vector<ColumnHead> heads = report.heads(true);
    Output unused("");
    const Table table(unused, heads, {.format = "jsonl"});
    for (const Report::Row& row : report.rows())
      table.write_row([&](std::size_t column) { return report.cell(row, heads[column].name); }, out);
  }
  return std::string(out.view());
}

void fuzz_counts(std::string_view bytes) {
  if (const auto table = unless_refused([&] { return merged(bytes); })) demand(merged(*table) == *table, *table);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("FLIPBOOK_FUZZ_FORMAT");
  const std::string_view kind = name != nullptr ? name : "";
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  kind == "names" ? fuzz_names(bytes) : kind == "openings" ? fuzz_openings(bytes) : fuzz_counts(bytes);
  return 0;
}
