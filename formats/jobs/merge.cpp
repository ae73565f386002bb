#include "formats/jobs/merge.h"

#include <fmt/format.h>

#include "core/analysis/correction.h"
#include "core/base/per_thread.h"
#include "core/query/game_pairs.h"
#include "core/record/owned_record.h"
#include "core/replay/replay.h"
#include "formats/compare/differences.h"
#include "formats/jobs/collection_reading.h"
#include "formats/jobs/table_file.h"

namespace flipbook {
namespace {

bool is_kept_from_earlier(Field field, std::string_view earlier, std::string_view later) {
  return !earlier.empty() && (later.empty() || says_more(field, earlier, later));
}

/// Gives the builder's moves the earlier copy's notes, where they have none of that kind. The two may differ in their
/// passes, and be turned.
void fill_notes(const Record& earlier, const Record& later, RecordBuilder& builder) {
  const bool can_keep_lines =
      earlier.moves[0] == later.moves[0] &&
      (later.details->notation == Notation::none || later.details->notation == earlier.details->notation);
  std::size_t own = 0;
  for (std::size_t ply = 0; ply < earlier.moves.size(); ++ply) {
    while (own < later.moves.size() && later.moves[own].is_pass() && !earlier.moves[ply].is_pass()) ++own;
    if (own == later.moves.size() || later.moves[own].is_pass() != earlier.moves[ply].is_pass()) continue;
    const Note& from = earlier.details->notes[ply];
    Note& note = builder.note(own++);
    for (const auto part : {&Note::evaluation, &Note::seconds, &Note::comment, &Note::variations, &Note::markup}) {
      if ((note.*part).empty() && (can_keep_lines || (part != &Note::variations && part != &Note::markup)))
        note.*part = from.*part;
    }
  }
  if (can_keep_lines && earlier.details->notation != Notation::none) builder.set_notation(earlier.details->notation);
}

/// The details of both copies. Those of `moves_from` come first, since its notes belong to its moves.
const Details* merged_details(const Record& earlier, const Record& later, const Record& moves_from, bool has_same_moves,
                              Arena& arena) {
  FLIPBOOK_PER_THREAD(scratch, Batch);
  scratch.clear();
  RecordBuilder builder(scratch);
  builder.start_from_whole(moves_from);
  for (const Record* copy : {&earlier, &later}) {
    for (const Field field : std::span(all_fields).subspan(common_field_count)) builder.set(field, (*copy)[field]);
    for (const Tag& tag : copy->details->tags) builder.remove_tag(tag.name);
    for (const Tag& tag : copy->details->tags) builder.add_tag(tag.name, tag.value);
  }
  if (has_same_moves && &moves_from == &later && !earlier.details->notes.empty()) fill_notes(earlier, later, builder);
  return kept_copy({.details = builder.finish({}).details}, arena).details;
}

/// The later copy, with whatever only the earlier has.
StoredGame merged(ArchiveStore& store, const StoredGame& earlier, const StoredGame& later) {
  const TextPool& texts = store.texts();
  const bool has_same_moves = earlier.identity == later.identity;
  const bool keeps_earlier_moves =
      later.identity == 0 || (has_same_moves && later.details->notes.empty() && !earlier.details->notes.empty());
  StoredGame game = keeps_earlier_moves ? earlier : later;
  game.source = later.source;
  game.number = later.number;
  for (std::size_t i = 0; i < common_field_count; ++i) {
    const bool is_kept = earlier.fields[i] != later.fields[i] &&
                         is_kept_from_earlier(all_fields[i], texts[earlier.fields[i]], texts[later.fields[i]]);
    game.fields[i] = (is_kept ? earlier : later).fields[i];
  }
  // The result and the theoretical score of other moves say nothing of these.
  const bool is_same_play = has_same_moves || earlier.identity == 0 || later.identity == 0;
  const bool is_vaguer =
      later.result.form == Result::Form::winner && earlier.stated_outcome(texts).winner == later.result.winner;
  const bool keeps_result =
      (is_same_play || !later.is_complete) && earlier.result.is_known() && (!later.result.is_known() || is_vaguer);
  game.result = (keeps_result ? earlier : later).result;
  game.may_reverse_result = (keeps_result ? earlier : later).may_reverse_result;
  if (game.result.ending == Ending::played_out &&
      (keeps_result || earlier.stated_outcome(texts).winner == later.stated_outcome(texts).winner))
    game.result.ending = (keeps_result ? later : earlier).result.ending;
  game.theoretical = (is_same_play && !later.theoretical.is_known() ? earlier : later).theoretical;
  if (earlier.details != &no_details || keeps_earlier_moves) {
    const Record first = earlier.record(texts);
    const Record second = later.record(texts);
    game.details = merged_details(first, second, keeps_earlier_moves ? first : second, has_same_moves, store.arena());
  }
  return game;
}

class Merger {
 public:
  Merger(Job& job, const MergeOptions& options) : job_(job), writer_(job, options.output) {
    if (!options.conflicts_path.empty())
      conflicts_.emplace(job, change_columns(), TableOptions{options.conflicts_path});
  }

  void add(const std::string& path) {
    Collection later = read_collection(job_, path, store_);
    if (games_.empty()) return games_.swap(later);
    const GamePairs pairs = pair_games(games_, later, store_.texts(), Years::must_agree);
    for (std::size_t index = 0; index < later.size(); ++index) {
      const std::uint32_t partner = pairs.old_of_new[index];
      partner == GamePairs::none ? games_.push_back(later[index]) : merge(games_[partner], later[index]);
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
      for (std::size_t i = 0; i < records.size(); ++i) write(games_[first + i], {records[i], verdicts[i]});
      writer_.deliver(written_);
    }
    summary_.games = games_.size() - writer_.finish().left_out;
    if (conflicts_) conflicts_->finish();
    return summary_;
  }

 private:
  void merge(StoredGame& earlier, const StoredGame& later) {
    ++summary_.merged;
    if (are_plainly_equal(earlier, later)) return;
    const StoredGame game = merged(store_, earlier, later);
    for (Difference& difference : differences_between(store_, earlier, later)) {
      if (!is_conflict(difference, earlier, game)) continue;
      ++summary_.conflicts;
      if (conflicts_) (*conflicts_)->add_row({store_, &earlier, &later, std::move(difference)});
    }
    earlier = game;
  }

  /// Whether the earlier copy's value is given up for a different one, or with its moves.
  static bool is_conflict(const Difference& difference, const StoredGame& earlier, const StoredGame& game) {
    const std::string& old_value = difference.old_value;
    const std::string& new_value = difference.new_value;
    if (old_value.empty()) return false;
    if (new_value.empty())
      return earlier.identity != game.identity && earlier.identity != 0 && !find_field(difference.field) &&
             !difference.field.starts_with("tag:") && difference.field != "result" && difference.field != "ending";
    const std::optional<Field> field = find_field(difference.field);
    return !field || (!says_more(*field, old_value, new_value) && !says_more(*field, new_value, old_value));
  }

  void write(const StoredGame& stored, const Game& game) {
    const std::string_view refusal = writer_.add(game, written_);
    if (refusal.empty()) return;
    FindingList found(job_.options().review);
    const Origin origin = {store_.source_of(stored).name, stored.number};
    const Finding finding{Fault::unwritable, game.verdict.is_sound() ? Severity::error : Severity::warning,
                          "left out: " + std::string(refusal)};
    found.add({origin, players_of(game.record), finding});
    job_.report(found);
  }

  Job& job_;
  GameWriter writer_;
  std::optional<TableFile<Change>> conflicts_;
  ArchiveStore store_;
  Collection games_;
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
