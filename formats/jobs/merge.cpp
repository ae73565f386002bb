#include "formats/jobs/merge.h"

#include <unordered_map>

#include "core/query/growing_collection.h"
#include "core/replay/replay.h"
#include "formats/compare/differences.h"
#include "formats/compare/merged_game.h"
#include "formats/jobs/collection_reading.h"
#include "formats/jobs/table_file.h"

namespace flipbook {
namespace {

class Merger {
 public:
  Merger(Job& job, const MergeOptions& options) : job_(job), writer_(job, options.output) {
    if (!options.conflicts_path.empty())
      conflicts_.emplace(job, change_columns(), TableOptions{options.conflicts_path});
  }

  void add(const std::string& path) {
    const Collection later = reader_.read(path);
    const GamePairs pairs = collection_.pair_with(later);
    for (const GamePairs::Doubt doubt : pairs.doubts) note_doubt(games_[doubt.old_game], later[doubt.new_game]);
    for (std::size_t index = 0; index < later.size(); ++index) {
      const StoredGame& game = later[index];
      const std::uint32_t partner = pairs.old_of_new[index];
      if (writer_.replaces(store_.source_of(game).name))
        numbers_in_output_[partner == GamePairs::none ? games_.size() : partner] = game.number;
      partner == GamePairs::none ? collection_.add(game) : merge(partner, game);
    }
  }

  MergeSummary finish() {
    constexpr std::size_t games_at_once = 1024;
    std::vector<Record> records;
    std::vector<Verdict> verdicts(games_at_once);
    for (std::size_t first = 0; first < games_.size(); first += games_at_once) {
      records.clear();
      for (std::size_t i = first; i < std::min(first + games_at_once, games_.size()); ++i)
        records.push_back(store_.record_of(games_[i]));
      replay(records, verdicts, job_.options().review.scoring);
      for (std::size_t i = 0; i < records.size(); ++i) write(first + i, {records[i], verdicts[i]});
      writer_.deliver(written_);
    }
    summary_.games = games_.size() - writer_.finish().left_out;
    if (conflicts_) conflicts_->finish();
    return summary_;
  }

 private:
  void merge(std::size_t index, const StoredGame& later) {
    const StoredGame& earlier = games_[index];
    ++summary_.merged;
    if (are_plainly_equal(earlier, later)) return;
    const StoredGame game = merged(store_, earlier, later);
    for (Difference& difference : differences_between(store_, earlier, later)) {
      if (!is_conflict(difference, earlier, game)) continue;
      const bool keeps_moves = difference.field == "moves" && game.identity == earlier.identity;
      ++(keeps_moves ? summary_.fragments : summary_.conflicts);
      if (conflicts_) (*conflicts_)->add_row({store_, &earlier, &later, std::move(difference)});
    }
    collection_.replace(index, game);
  }

  void note_doubt(const StoredGame& earlier, const StoredGame& later) {
    if (summary_.doubts++ == 0) summary_.first_doubt = store_.place_of(earlier) + " and " + store_.place_of(later);
    if (!conflicts_) return;
    for (Difference& difference : differences_between(store_, earlier, later))
      (*conflicts_)->add_row({store_, &earlier, &later, std::move(difference), true});
  }

  /// Whether the earlier copy's value is given up for a different one, or with its moves.
  static bool is_conflict(const Difference& difference, const StoredGame& earlier, const StoredGame& game) {
    const std::string& old_value = difference.old_value;
    const std::string& new_value = difference.new_value;
    if (old_value.empty()) return false;
    if (is_one_of(difference.field, {"result", "theoretical"}) && earlier.result == game.result &&
        earlier.theoretical == game.theoretical)
      return false;
    if (new_value.empty())
      return earlier.identity != game.identity && earlier.identity != 0 && !find_field(difference.field) &&
             !difference.field.starts_with("tag:") && difference.field != "result" && difference.field != "ending";
    const std::optional<Field> field = find_field(difference.field);
    return !field || (!says_more(*field, old_value, new_value) && !says_more(*field, new_value, old_value));
  }

  void write(std::size_t index, const Game& game) {
    const StoredGame& stored = games_[index];
    const ArchiveStore::Source& source = store_.source_of(stored);
    const auto own = numbers_in_output_.find(index);
    const std::string_view refusal = writer_.add(
        game, {source.format, source.header_line, own != numbers_in_output_.end() ? own->second : 0}, written_);
    if (refusal.empty()) return;
    FindingList found(job_.options().review);
    const Origin origin = {source.name, stored.number};
    const Finding finding{Fault::unwritable, game.verdict.is_sound() ? Severity::error : Severity::warning,
                          "left out: " + std::string(refusal)};
    found.add({origin, players_of(game.record), finding});
    job_.report(found);
  }

  Job& job_;
  GameWriter writer_;
  std::optional<TableFile<Change>> conflicts_;
  ArchiveStore store_;
  CollectionReader reader_{job_, store_};
  GrowingCollection collection_{store_.texts()};
  const Collection& games_ = collection_.games();
  /// By index, for the games that the output has already.
  std::unordered_map<std::size_t, std::uint32_t> numbers_in_output_;
  WrittenGames written_;
  MergeSummary summary_;
};

}  // namespace

MergeSummary merge_collections(Job& job, MergeOptions options) {
  const std::vector<std::string> paths = job.options().input.paths;
  if (!job.options().input.moves_texts.empty())
    throw UsageError("give the collections as files, directories or archives");
  options.output.keeps_invalid = options.output.keeps_all = options.output.keeps_captions = true;
  Merger merger(job, options);
  for (const std::string& path : paths) merger.add(path);
  return merger.finish();
}

}  // namespace flipbook
