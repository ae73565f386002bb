#include "formats/jobs/select.h"

#include "core/query/duplicates.h"
#include "formats/jobs/table_file.h"
#include "formats/tables/game_table.h"
#include "formats/write/sampler.h"
#include "formats/write/sorter.h"
#include "formats/write/splitter.h"

namespace flipbook {
namespace {

struct DuplicateRow {
  Duplicates::First own;
  Duplicates::First first;
};

constexpr Column<DuplicateRow> duplicate_columns[]{
    {"source", [](const DuplicateRow& row) { return row.own.source; }},
    {"game", [](const DuplicateRow& row) { return row.own.game; }},
    {"first_source", [](const DuplicateRow& row) { return row.first.source; }},
    {"first_game", [](const DuplicateRow& row) { return row.first.game; }},
};

/// Takes the written games through the steps that need them all.
class Selection {
 public:
  Selection(Job& job, const SelectOptions& own_options) : options(own_options), job_(job) {
    if (options.is_unique) duplicates.emplace(!options.duplicates_path.empty());
    if (options.sample_size) sampler_.emplace(*options.sample_size, options.seed);
    if (options.table) has_line_column = table.emplace(job, game_columns(), *options.table)->has("line");
    if (options.output) {
      WriteOptions output = *options.output;
      output.keeps_invalid = output.filters_in_place = true;
      output.reorders = !options.sort_keys.empty();
      writer.emplace(job, output, options.split_by != nullptr ? GameWriter::Files::parts : GameWriter::Files::one);
      if (options.split_by != nullptr) splitter_.emplace(*writer, output.path);
    }
    if (!options.duplicates_path.empty())
      duplicates_table.emplace(job, duplicate_columns, TableOptions{options.duplicates_path});
  }

  bool only_counts() const { return !writer && !table; }
  bool is_reordered() const { return !options.sort_keys.empty() || splitter_; }

  void keep(const HeldGame& game) {
    ++kept_;
    if (!only_counts()) sampler_ ? sampler_->add(game) : pass_on(game);
  }

  void flush(bool is_more_imminent) {
    if (table) (*table)->add(pending_.bytes.view(), is_more_imminent);
    if (writer) splitter_ ? writer->account_for(pending_) : writer->deliver(pending_);
    pending_.bytes.clear();
  }

  SelectSummary finish() {
    if (sampler_) sampler_->release([this](const HeldGame& game) { pass_on(game); });
    flush(true);
    if (splitter_) {
      splitter_->write(sorter_, job_.guard());
    } else if (is_reordered()) {
      sorter_.release([this](std::string_view /*key*/, std::string_view games) { emit(games); });
      flush(true);
    }
    if (table) table->finish();
    if (writer) writer->finish();
    if (duplicates_table) duplicates_table->finish();
    return {std::min(kept_, options.sample_size.value_or(kept_)), splitter_ ? splitter_->files() : 0,
            duplicates ? duplicates->count() : 0, duplicates ? duplicates->count_with_other_players() : 0};
  }

  const SelectOptions& options;
  std::optional<Duplicates> duplicates;
  std::optional<TableFile<DuplicateRow>> duplicates_table;
  std::optional<TableFile<GameRow>> table;
  bool has_line_column = false;
  std::optional<GameWriter> writer;

 private:
  void pass_on(const HeldGame& game) {
    pending_.losses.add(game.lost);
    if (splitter_) splitter_->note(game.key);
    is_reordered() ? sorter_.add(game.key, game.bytes) : emit(game.bytes);
  }

  void emit(std::string_view games) {
    constexpr std::size_t flush_bytes = 256 << 10;
    if ((pending_.bytes << games).size() > flush_bytes) flush(true);
  }

  Job& job_;
  std::optional<Sampler> sampler_;
  /// Splitting alone is promised little memory.
  Sorter sorter_{options.sort_keys.empty() ? Sorter::little_memory : Sorter::much_memory};
  std::optional<Splitter> splitter_;
  WrittenGames pending_;
  std::uint64_t kept_ = 0;
};

class SelectTask : public Task {
 public:
  explicit SelectTask(Selection& selection) : selection_(selection) {}

  void work(const Games& games, FindingList& found) override {
    if (selection_.duplicates) selection_.duplicates->look_up(games.records(), candidates_, identities_);
    ends_.clear();
    for (std::size_t i = 0; i < games.size(); ++i) {
      const std::optional<Aspects> lost = is_duplicate(i) ? std::nullopt : write(games, games[i], found);
      ends_.push_back({written_.bytes.size(), keys_.size(), lost});
    }
  }

  void deliver(const Games& games, bool is_more_imminent) override {
    if (selection_.writer) selection_.writer->account_for(written_);
    if (selection_.duplicates) settle_duplicates(*selection_.duplicates, games);
    End start{};
    for (std::size_t i = 0; i < ends_.size(); start = ends_[i++]) {
      const End& end = ends_[i];
      if (!end.lost || is_duplicate(i)) continue;
      selection_.keep({std::string_view(keys_).substr(start.key, end.key - start.key),
                       written_.bytes.view().substr(start.bytes, end.bytes - start.bytes), *end.lost});
    }
    selection_.flush(is_more_imminent);
    written_.bytes.clear();
    keys_.clear();
    identities_.clear();
  }

 private:
  /// Where a game's bytes and its key end, and what it lost if it was written.
  struct End {
    std::size_t bytes;
    std::size_t key;
    std::optional<Aspects> lost;
  };

  bool is_duplicate(std::size_t game) const { return selection_.duplicates && candidates_[game].first; }

  std::optional<Aspects> write(const Games& games, const Game& game, FindingList& found) {
    if (selection_.only_counts()) return Aspects{};
    const SelectOptions& options = selection_.options;
    const GameRow row = games.row_of(game, options.openings, selection_.has_line_column);
    if (options.split_by != nullptr) Splitter::append_part(to_string(options.split_by->key_of(row)), keys_);
    for (const SortKey& key : options.sort_keys) key.append_sortable(row, keys_);
    if (selection_.writer) return selection_.writer->write(games, game, written_, found);
    if (selection_.table) write_game_row(**selection_.table, row, written_.bytes);
    return Aspects{};
  }

  void settle_duplicates(Duplicates& duplicates, const Games& games) {
    duplicates.settle(games.source().name, candidates_);
    if (!selection_.duplicates_table) return;
    for (const Duplicates::Candidate& game : candidates_) {
      if (game.first)
        (*selection_.duplicates_table)
            ->add_row({{games.source().name, game.record->number}, duplicates.first_of(*game.first)});
    }
  }

  Selection& selection_;
  std::vector<Duplicates::Candidate> candidates_;
  Arena identities_;
  WrittenGames written_;
  std::string keys_;
  std::vector<End> ends_;
};

}  // namespace

SelectSummary select_games(Job& job, const SelectOptions& options) {
  Selection selection(job, options);
  job.read(job.options(), [&] { return std::make_unique<SelectTask>(selection); });
  return selection.finish();
}

}  // namespace flipbook
