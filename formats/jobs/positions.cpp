#include "formats/jobs/positions.h"

#include <array>

#include "core/base/key_table.h"
#include "core/base/wording.h"
#include "core/replay/outcome.h"
#include "core/replay/trace.h"
#include "formats/tables/npy.h"
#include "formats/tables/position_row.h"

namespace flipbook {
namespace {

using Images = PositionOptions::Images;

/// Without an array or a table, the positions are written as OBF.
struct PositionsRun {
  const PositionOptions& options;
  std::unique_ptr<Output> output;
  std::optional<NpyWriter> npy;
  std::optional<TableOf<PlacedPosition>> table;
  /// A bit for each number of empty squares.
  std::uint64_t wanted_empties = 0;
  KeyTable seen;
  std::uint32_t games_delivered = 0;
  std::atomic<std::uint64_t> other_boards = 0;
  std::atomic<std::uint64_t> faulty_games = 0;

  bool is_array() const { return npy || options.take_rows; }
};

class PositionsTask : public Task {
 public:
  explicit PositionsTask(PositionsRun& run) : run_(run) {}

  void work(const Games& games, FindingList& /*findings*/) override {
    source_name_ = games.source().name;
    bytes_.clear();
    written_.clear();
    games_ = 0;
    for (const Game game : games) {
      if (game.record.shape() != Shape{}) {
        ++run_.other_boards;
      } else if (!game.verdict.is_sound() && (!run_.options.keeps_invalid || game.record.moves.empty())) {
        ++run_.faulty_games;
      } else if (game.record.is_played()) {
        add(game, as_row_index(games.index_of(game.record)));
      }
    }
    write_traced();
  }

  void deliver(const Games& /*games*/, bool is_more_imminent) override {
    if (run_.options.is_unique) drop_repeats();
    if (!run_.is_array())
      return run_.table ? run_.table->add(bytes_.view(), is_more_imminent) : run_.output->write(bytes_.view());
    // Only now is it known how many games came before.
    for (std::size_t at = offsetof(PositionRow, game); at < bytes_.size(); at += PositionRow::npy_bytes) {
      std::uint32_t game = 0;
      std::memcpy(&game, bytes_.data() + at, sizeof game);
      game += run_.games_delivered;
      std::memcpy(bytes_.data() + at, &game, sizeof game);
    }
    run_.games_delivered += games_;
    run_.npy ? run_.npy->add(bytes_.view()) : run_.options.take_rows(bytes_.view());
  }

 private:
  struct TracedGame {
    Game game;
    std::uint32_t index;
    int empties_at_start;
    std::array<std::int8_t, 2> margins;
  };

  void add(const Game& game, std::uint32_t index) {
    traced_.push_back({game, index, game.record.start_position().empties(), final_margins(game)});
    if (!trace_.add(game)) write_traced();
  }

  void write_traced() {
    const std::uint64_t wanted_empties = run_.wanted_empties;
    const bool is_plain_array = run_.is_array() && !run_.options.is_unique && run_.options.images == Images::own;
    char* next = is_plain_array ? bytes_.room(traced_.size() * 65 * PositionRow::npy_bytes) : nullptr;
    const std::span<const TracedGame> games = traced_;
    const std::uint32_t first_game = games_ + 1;
    const auto add_row = [&](int column, PositionRow row, int placed) __attribute__((always_inline)) {
      const TracedGame& traced = games[static_cast<std::size_t>(column)];
      const int empties = traced.empties_at_start - placed;
      if ((wanted_empties >> empties % 64 & 1) == 0) return;
      row.game = first_game + static_cast<std::uint32_t>(column);
      row.empties = static_cast<std::uint8_t>(empties);
      row.margin = traced.margins[static_cast<std::size_t>(row.to_move)];
      row.index = traced.index;
      is_plain_array ? void(next = row.put(next)) : write_images(traced.game.record, placed + 1, row);
    };
    trace_.flush(
        [&](int column, Position position, Colour mover, Square move, Bitboard legal_moves, int placed) {
          add_row(column, PositionRow::of(position, mover, legal_moves, static_cast<std::uint8_t>(move.index())),
                  placed);
        },
        [&](int column) {
          const Game& game = traced_[static_cast<std::size_t>(column)].game;
          if (run_.options.adds_final) add_row(column, final_row(game), game.verdict.moves);
        });
    if (is_plain_array) bytes_.advance_to(next);
    games_ += static_cast<std::uint32_t>(traced_.size());
    traced_.clear();
  }

  static PositionRow final_row(const Game& game) {
    const Board board = board_at_end(game, game.verdict.moves + game.verdict.passes, !game.verdict.over);
    return PositionRow::of(board.position(), board.to_move(), std::nullopt);
  }

  void write_images(const Record& record, int number, PositionRow row) {
    const Images images = run_.options.images;
    if (images != Images::all)
      return write(record, number, images == Images::canonical ? row.image(canonical_symmetry(row.position())) : row);
    for (const Symmetry symmetry : all_symmetries) write(record, number, row.image(symmetry));
  }

  void write(const Record& record, int number, const PositionRow& row) {
    if (run_.is_array()) {
      bytes_.advance_to(row.put(bytes_.room(sizeof row)));
    } else if (run_.table) {
      run_.table->write({source_name_, record.number, number, row}, bytes_);
    } else {
      bytes_ << row.squares() << (row.to_move == Colour::black ? " X;\n" : " O;\n");
    }
    if (run_.options.is_unique) written_.emplace_back(row.identity(), bytes_.size());
  }

  void drop_repeats() {
    std::size_t kept = 0;
    std::size_t begin = 0;
    for (const auto& [identity, end] : written_) {
      if (run_.seen.add({identity.data(), identity.size()}).second) {
        std::memmove(bytes_.data() + kept, bytes_.data() + begin, end - begin);
        kept += end - begin;
      }
      begin = end;
    }
    bytes_.truncate(kept);
  }

  PositionsRun& run_;
  std::string_view source_name_;
  Trace trace_;
  std::vector<TracedGame> traced_;
  Buffer bytes_;
  /// For unique positions, each row's position and where its bytes end.
  std::vector<std::pair<PositionRow::Identity, std::size_t>> written_;
  std::uint32_t games_ = 0;
};

}  // namespace

void write_positions(Job& job, PositionOptions options) {
  options.table.settle({"obf", "npy"});
  const std::string& format = options.table.format;
  const bool is_table = format != "obf" && format != "npy" && !options.take_rows;
  if (!is_table && !options.table.columns.empty())
    throw UsageError("--columns is for tables; " + format + " has fixed fields");
  PositionsRun run{options, job.open_output(options.table.path)};
  if (format == "npy") run.npy.emplace(*run.output, std::string(PositionRow::npy_description), PositionRow::npy_bytes);
  if (is_table) run.table.emplace(*run.output, position_columns(), options.table);
  for (std::uint64_t empties = 0; empties < 64; ++empties)
    run.wanted_empties |= Bitboard{options.empties.empty() || options.empties.contains(empties)} << empties;
  ReadOptions reading = job.options();
  // A game's rows are a hundred times its size, or a thousand.
  reading.input.block_bytes = (run.is_array() ? 16 << 10 : 4 << 10) / (options.images == Images::all ? 4 : 1);
  job.read(reading, [&] { return std::make_unique<PositionsTask>(run); });
  if (run.npy) run.npy->finish();
  if (std::string note = run.table ? run.table->finish() : ""; !note.empty()) job.note(std::move(note));
  job.commit(*run.output);
  if (job.tally().games() > 0 && job.tally().moves == 0 && !options.adds_final)
    job.note("a row is a position with the move played from it, and the input has no moves");
  // Otherwise each has had its finding.
  if (run.faulty_games > 0 && reading.review.only_counts)
    job.note("left out " + counted(run.faulty_games, "faulty game"), "--keep-invalid gives the legal part of each");
  if (run.other_boards > 0) job.note("left out " + counted(run.other_boards, "game") + " on other boards than 8x8");
}

}  // namespace flipbook
