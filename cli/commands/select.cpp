#include <fmt/format.h>

#include <limits>
#include <mutex>
#include <set>
#include <shared_mutex>

#include "cli/pipeline/game_output.h"
#include "cli/pipeline/score_row.h"
#include "cli/select/game_key.h"
#include "cli/select/held_games.h"
#include "core/analysis/key_table.h"
#include "core/analysis/orientation.h"
#include "formats/io/packing.h"
#include "formats/io/unicode.h"

namespace flipbook::cli::selecting {
namespace {

constexpr ColumnSet duplicate_columns{"source #game first_source #first_game"};

/// The games seen so far, for `--unique`.
struct SeenGames {
  std::shared_mutex mutex;
  KeyTable identities;
  /// By a game's number in `identities`, its source and its number there; kept only for `--duplicates`.
  std::vector<std::pair<std::uint32_t, std::uint64_t>> places;
  std::vector<std::string> sources;
};

class SelectCommand : public GameCommand {
  class SelectTask : public GameTask {
   public:
    explicit SelectTask(SelectCommand& command) : command_(command) {}

    void work(const Games& games, FindingList& found) override {
      source_name_ = games.source().name;
      candidates_.clear();
      candidates_.resize(games.size());
      if (command_.is_unique_) look_for_duplicates(games);
      for (std::size_t i = 0; i < games.size(); ++i) {
        if (!candidates_[i].first) write(games, games[i], candidates_[i], found);
      }
    }

    void deliver(bool is_more_imminent) override {
      command_.output_.account_for(written_);
      if (command_.is_unique_) command_.note_identities(source_name_, candidates_);
      const std::string_view bytes = written_.bytes.view();
      for (const Candidate& game : candidates_) {
        if (!game.first && game.is_written)
          command_.keep({bytes.substr(game.begin, game.end - game.begin), game.sort_key, game.part, game.lost});
      }
      command_.flush(is_more_imminent);
      written_.bytes.clear();
      keys_.clear();
    }

    struct Candidate {
      std::uint64_t number = 0;
      /// Empty for a game without moves or that could not be read, which is no other's duplicate.
      std::string_view identity;
      std::uint64_t hash = 0;
      /// The earlier game with the same moves.
      std::optional<std::uint32_t> first;
      bool is_written = false;
      std::size_t begin = 0;
      std::size_t end = 0;
      std::string_view sort_key;
      std::string_view part;
      Aspects lost;
    };

   private:
    /// A game that has been seen need not be written. The others are looked for again in their turn.
    void look_for_duplicates(const Games& games) {
      const KeyTable& seen = command_.seen_.identities;
      const std::shared_lock lock(command_.seen_.mutex);
      for (std::size_t i = 0; i < games.size(); ++i) {
        const Record& record = games[i].record;
        const std::string_view identity = record.details->malformed ? "" : identity_of(record, text_);
        Candidate& game = candidates_[i];
        game.number = record.number;
        game.identity = identity.data() == text_.data() ? keys_.keep(identity) : identity;
        game.hash = KeyTable::hash_of(identity);
        seen.prefetch(game.hash);
      }
      for (Candidate& game : candidates_) game.first = seen.find(game.identity, game.hash);
    }

    void write(const Games& games, const Game& game, Candidate& candidate, FindingList& found) {
      candidate.begin = written_.bytes.size();
      candidate.is_written = true;
      if (command_.counts_) return;
      if (command_.rows_) {
        command_.rows_->write(source_name_, game, written_.bytes);
      } else {
        const auto lost = command_.output_.write(games, game, written_, found);
        candidate.is_written = lost.has_value();
        candidate.lost = lost.value_or(Aspects{});
      }
      candidate.end = written_.bytes.size();
      text_.clear();
      for (const GameKey& key : command_.sort_keys_) key.append_sortable(source_name_, game, text_);
      candidate.sort_key = keys_.keep(text_);
      if (command_.split_key_) candidate.part = keys_.keep(command_.split_key_->text_of(source_name_, game));
    }

    SelectCommand& command_;
    std::string_view source_name_;
    std::vector<Candidate> candidates_;
    WrittenGames written_;
    Arena keys_;
    std::string text_;
  };

  void describe_own(Options& options) override {
    constexpr std::int64_t any = std::numeric_limits<std::int64_t>::max();
    options.flag("--unique", "Drop a game whose moves came before, in any orientation.", is_unique_);
    options.text("--duplicates", "FILE",
                 "As --unique, and list here what it drops: source, game, first_source, first_game.", duplicates_path_);
    options.texts("--sort", "KEY,KEY",
                  "Sort by these; KEY:desc reverses one. A key is " + either_of(GameKey::names()) + '.', sort_lists_);
    options.number("--sample", "Keep N games, chosen at random, in their order.", 0, any, sample_size_);
    options.number("--seed", "Which sample; the same seed gives the same one.", 0, any, seed_);
    options.text("--split-by", "KEY",
                 "Write a file for each value of this key. -o is a directory, or a name with {KEY} in it.", split_by_);
    options.flag("--count", "Print only the number of games.", counts_);
    output_.describe(options, "jsonl");
  }

  void note_identities(std::string_view source_name, std::vector<SelectTask::Candidate>& games) {
    const std::unique_lock lock(seen_.mutex);
    if (duplicates_ && (seen_.sources.empty() || seen_.sources.back() != source_name))
      seen_.sources.emplace_back(source_name);
    Buffer rows;
    for (SelectTask::Candidate& game : games) {
      if (!game.first && !game.identity.empty()) {
        const auto [number, is_new] = seen_.identities.add(game.identity, game.hash);
        if (!is_new) game.first = number;
        if (is_new && duplicates_)
          seen_.places.emplace_back(static_cast<std::uint32_t>(seen_.sources.size() - 1), game.number);
      }
      dropped_ += game.first ? 1 : 0;
      if (!game.first || !duplicates_) continue;
      const auto first = seen_.places[*game.first];
      RowWriter cell(duplicates_->layout, rows);
      cell.row([&](std::size_t column) {
        column % 2 == 0 ? cell.text(column == 0 ? source_name : seen_.sources[first.first])
                        : cell.number(column == 1 ? game.number : first.second);
      });
    }
    if (duplicates_) duplicates_->table.add(rows.view());
  }

  void keep(const WrittenGame& game) {
    ++kept_;
    if (!counts_) reordering_ ? reordering_->add(game) : emit(game);
  }

  void emit(const WrittenGame& game) {
    constexpr std::size_t flush_bytes = 256 << 10;
    pending_.losses.add(game.lost);
    split_key_ ? splitting_.add(game) : void(pending_.bytes << game.bytes);
    if (pending_.bytes.size() > flush_bytes) flush(true);
  }

  void flush(bool is_more_imminent) {
    if (table_) table_->table.add(pending_.bytes.view(), is_more_imminent);
    table_ || split_key_ || counts_ ? output_.account_for(pending_) : output_.deliver(pending_);
    pending_.bytes.clear();
  }

  /// The output's name for the part `name`.
  std::string path_for(const std::string& name, const Format& format) const {
    const std::size_t open = output_path.find('{');
    const std::size_t close = output_path.find('}', open);
    if (close != std::string::npos) return output_path.substr(0, open) + name + output_path.substr(close + 1);
    const std::string_view extension = extension_of(without_compression(output_path));
    if (extension.empty() || is_directory(output_path))
      return fmt::format("{}{}{}.{}", output_path, output_path.ends_with('/') ? "" : "/", name,
                         format.usual_extension());
    const std::size_t dot = without_compression(output_path).size() - extension.size() - 1;
    return output_path.substr(0, dot) + '-' + name + output_path.substr(dot);
  }

  void write_parts(const Format& format) {
    // Two values must not share a file, even where file names ignore case.
    std::set<std::string> taken;
    const std::vector<std::string> parts = splitting_.parts();
    for (const std::string& part : parts) {
      const std::string plain = parse_integer(part) ? (part[0] == '-' ? "minus" + part : part) : file_name_part(part);
      std::string name = plain;
      for (int copy = 2; !taken.insert(folded(name)).second; ++copy) name = fmt::format("{}-{}", plain, copy);
      const std::string path = path_for(name, format);
      make_directories(std::string(directory_of(path)));
      const std::unique_ptr<GameSink> sink = open_sink(format, path);
      splitting_.release(part, [&](std::string_view games) { sink->add(games); });
      output_.close(*sink);
    }
    if (is_terminal(Stream::error)) print_note("wrote " + counted(parts.size(), "file"));
  }

  Exit run() override {
    for (std::string_view list : sort_lists_) {
      do {
        sort_keys_.emplace_back(take_until(list, ','), filters);
      } while (!list.empty());
    }
    if (!split_by_.empty()) split_key_.emplace(split_by_, filters);
    if (split_key_ && (counts_ || output_path.empty() || output_path == "-"))
      throw UsageError(counts_ ? "--count does not go with --split-by; 'stats --by' counts by a key"
                               : "--split-by needs -o, such as -o 'by-year/{year}.pgn'");
    if (sample_size_ || !sort_keys_.empty()) reordering_.emplace(sample_size_, seed_);
    if (!duplicates_path_.empty()) demand_own_file(duplicates_path_);
    if (!duplicates_path_.empty()) duplicates_.emplace(duplicates_path_, duplicate_columns, false);
    is_unique_ |= duplicates_.has_value();

    const Format* format = nullptr;
    if (!counts_ && !output_.is_asked_for() && is_terminal(Stream::output)) {
      rows_.emplace(table_.emplace("", score_columns, has_colour(Output(""))).layout, filters);
    } else if (!counts_) {
      output_.keeps_invalid = output_.filters_in_place = true;
      format = &output_.choose_format(false, split_key_.has_value());
      if (!split_key_) output_.open();
    }
    process([&] { return std::make_unique<SelectTask>(*this); });

    if (reordering_) reordering_->release([this](const WrittenGame& game) { emit(game); });
    flush(true);
    if (table_) table_->table.finish();
    if (split_key_) write_parts(*format);
    if (format != nullptr) output_.finish();
    if (counts_) {
      Output output(output_path);
      output.write(fmt::format("{}\n", std::min(kept_, sample_size_.value_or(kept_))));
      commit(output);
    }
    if (duplicates_) {
      duplicates_->table.finish();
      commit(duplicates_->output);
    }
    if (dropped_ > 0 && !is_quiet && !counts_)
      print_note("dropped " + counted(dropped_, "duplicate") + (duplicates_ ? "" : "; --duplicates FILE lists them"));
    return exit_code();
  }

  struct OpenTable {
    OpenTable(const std::string& path, ColumnSet columns, bool has_colour)
        : output(path), layout({}, columns, output), table(layout, output, has_colour) {}

    Output output;
    TableLayout layout;
    Table table;
  };

  bool is_unique_ = false;
  std::string duplicates_path_;
  std::vector<std::string> sort_lists_;
  std::optional<std::uint64_t> sample_size_;
  std::uint64_t seed_ = 0;
  std::string split_by_;
  bool counts_ = false;

  std::vector<GameKey> sort_keys_;
  std::optional<GameKey> split_key_;
  SeenGames seen_;
  std::optional<OpenTable> duplicates_;
  std::optional<Reordering> reordering_;
  Splitting splitting_;
  GameOutput output_{*this};
  /// On a terminal, the rows of `score` stand in for the games.
  std::optional<OpenTable> table_;
  std::optional<ScoreRows> rows_;
  WrittenGames pending_;
  std::uint64_t kept_ = 0;
  std::uint64_t dropped_ = 0;
};

}  // namespace
}  // namespace flipbook::cli::selecting

constinit const flipbook::cli::CommandInfo flipbook::cli::select_command{
    "select",
    "Filter, search by position, remove duplicates, sort, split",
    "Writes the games that pass every filter, faulty ones too where the format can hold them. The steps go in this "
    "order: filters, --unique, --sample, --sort, --split-by. Without -o or --to it writes jsonl, which loses nothing, "
    "or on a terminal the table of 'score'.",
    "flipbook select samples/club.pgn --player meleze --winner black\nFind games, without minding case or accents.\n"
    "flipbook select samples/club.pgn --through f5d6c3d3c4 --count\nCount the games that reach a position.\n"
    "flipbook select samples/club.pgn --unique --sort date,round --split-by year -o 'years/{year}.pgn'\nTidy an "
    "archive.",
    make_command<selecting::SelectCommand>,
};
