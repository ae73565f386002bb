#include "formats/jobs/diff.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/query/game_pairs.h"
#include "formats/jobs/collection_reading.h"
#include "formats/reports/change_report.h"

namespace flipbook {
namespace {

/// Returns the number of games that are the same.
template <class Visit>
std::uint64_t for_each_change(const ArchiveStore& store, const Collection& old_games, const Collection& new_games,
                              const GamePairs& pairs, Visit visit) {
  std::uint64_t unchanged = 0;
  for (std::size_t index = 0; index < old_games.size(); ++index) {
    const StoredGame& old_game = old_games[index];
    if (pairs.new_of_old[index] == GamePairs::none) {
      visit(Change{store, &old_game, nullptr});
      continue;
    }
    const StoredGame& new_game = new_games[pairs.new_of_old[index]];
    std::vector<Difference> differences = differences_between(store, old_game, new_game);
    unchanged += differences.empty() ? 1 : 0;
    for (Difference& difference : differences) visit(Change{store, &old_game, &new_game, std::move(difference)});
  }
  for (std::size_t index = 0; index < new_games.size(); ++index) {
    if (pairs.old_of_new[index] == GamePairs::none) visit(Change{store, nullptr, &new_games[index]});
  }
  return unchanged;
}

}  // namespace

bool diff_collections(Job& job, TableOptions options) {
  const std::vector<std::string> paths = job.options().input.paths;
  if (paths.size() != 2 || !job.options().input.moves_texts.empty())
    throw UsageError("give two collections, the old and the new: each a file, a directory or an archive");
  options.settle();
  const std::unique_ptr<Output> output = job.open_output(options.path);
  const bool is_report =
      options.format == "text" || (options.format.empty() && options.columns.empty() && output->is_terminal());
  TableOf<Change> table(*output, change_columns(), options);
  ArchiveStore store;
  CollectionReader reader(job, store);
  const Collection old_games = reader.read(paths[0]);
  const Collection new_games = reader.read(paths[1]);
  // What could not be read would show as added or removed.
  if (job.has_failed()) return true;
  ChangeReport report(palette_for(options.colouring, output->is_terminal()));
  const GamePairs pairs = pair_games(old_games, new_games, store.texts());
  if (!pairs.doubts.empty()) {
    job.note(fmt::format("{} of games much alike {} shown as removed and added, as {} and {} are",
                         counted(pairs.doubts.size(), "pair"), pairs.doubts.size() == 1 ? "is" : "are",
                         store.place_of(old_games[pairs.doubts[0].old_game]),
                         store.place_of(new_games[pairs.doubts[0].new_game])));
  }
  const std::uint64_t unchanged = for_each_change(store, old_games, new_games, pairs, [&](const Change& change) {
    is_report ? report.add(change) : table.add_row(change);
  });
  if (is_report) {
    Buffer text;
    report.write(unchanged, text);
    output->write(text.view());
  } else if (std::string note = table.finish(); !note.empty()) {
    job.note(std::move(note));
  }
  job.commit(*output);
  return unchanged != std::max(old_games.size(), new_games.size());
}

}  // namespace flipbook
