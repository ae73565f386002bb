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

/// Without `npy` or `table`, the positions are written as OBF.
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
      if (game.record.shape() != Shape{}) ++run_.other_boards;
      if (game.verdict.is_sound() && game.record.shape() == Shape{} && game.record.is_played()) add(game);
    }
    write_traced();
  }

  void deliver(const Games& /*games*/, bool is_more_imminent) override {
    if (run_.options.is_unique) drop_repeats();
    if (!run_.npy)
      return run_.table ? run_.table->add(bytes_.view(), is_more_imminent) : run_.output->write(bytes_.view());
    // Only now is it known how many games came before.
    for (std::size_t at = offsetof(PositionRow, game); at < bytes_.size(); at += sizeof(PositionRow)) {
      std::uint32_t game = 0;
      std::memcpy(&game, bytes_.data() + at, sizeof game);
      game += run_.games_delivered;
      std::memcpy(bytes_.data() + at, &game, sizeof game);
    }
    run_.games_delivered += games_;
    run_.npy->add(bytes_.view());
  }

 private:
  struct TracedGame {
    const Record* record;
    int empties_at_start;
    /// By the colour to move.
    std::array<std::int8_t, 2> margins{PositionRow::unknown_margin, PositionRow::unknown_margin};
  };

  void add(const Game& game) {
    TracedGame& traced = traced_.emplace_back(TracedGame{&game.record, game.record.start_position().empties()});
    if (const auto score = outcome_of(game.record, game.verdict).score) {
      const int lead = std::clamp(score->margin(), -64, 64);
      traced.margins = {static_cast<std::int8_t>(lead), static_cast<std::int8_t>(-lead)};
    }
    if (!trace_.add(game)) write_traced();
  }

  void write_traced() {
    const std::uint64_t wanted_empties = run_.wanted_empties;
    const bool is_plain_array = run_.npy && !run_.options.is_unique && run_.options.images == Images::own;
    char* next = is_plain_array ? bytes_.room(traced_.size() * 64 * sizeof(PositionRow)) : nullptr;
    trace_.flush([&](int index, Position position, Colour mover, Square move, Bitboard legal_moves, int placed) {
      const TracedGame& game = traced_[static_cast<std::size_t>(index)];
      const int empties = game.empties_at_start - placed;
      if ((wanted_empties >> empties & 1) == 0) return;
      const Position for_black = mover == Colour::black ? position : position.passed();
      const PositionRow row{for_black.mover,
                            for_black.other,
                            legal_moves,
                            games_ + static_cast<std::uint32_t>(index) + 1,
                            mover,
                            static_cast<std::uint8_t>(move.index()),
                            static_cast<std::uint8_t>(empties),
                            game.margins[static_cast<std::size_t>(mover)]};
      is_plain_array ? void(next = row.put(next)) : write_images(*game.record, placed + 1, row, position);
    });
    if (is_plain_array) bytes_.advance_to(next);
    games_ += static_cast<std::uint32_t>(traced_.size());
    traced_.clear();
  }

  void write_images(const Record& record, int number, PositionRow row, Position position) {
    const Images images = run_.options.images;
    if (images != Images::all)
      return write(record, number, images == Images::canonical ? row.image(canonical_symmetry(position)) : row);
    for (const Symmetry symmetry : all_symmetries) write(record, number, row.image(symmetry));
  }

  void write(const Record& record, int number, const PositionRow& row) {
    if (run_.npy) {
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
  const bool is_table = format != "obf" && format != "npy";
  if (!is_table && !options.table.columns.empty())
    throw UsageError("--columns is for tables; " + format + " has fixed fields");
  PositionsRun run{options, job.open_output(options.table.path)};
  if (format == "npy" && run.output->is_terminal()) throw UsageError("npy is binary; give a file with -o");
  if (format == "npy") run.npy.emplace(*run.output, std::string(PositionRow::npy_description), sizeof(PositionRow));
  if (is_table) run.table.emplace(*run.output, position_columns(), options.table);
  for (std::uint64_t empties = 0; empties < 64; ++empties)
    run.wanted_empties |= Bitboard{options.empties.empty() || options.empties.contains(empties)} << empties;
  ReadOptions reading = job.options();
  // A game's rows are a hundred times its size, or a thousand.
  reading.input.block_bytes = (run.npy ? 16 << 10 : 4 << 10) / (options.images == Images::all ? 4 : 1);
  job.read(reading, [&] { return std::make_unique<PositionsTask>(run); });
  if (run.npy) run.npy->finish();
  if (std::string note = run.table ? run.table->finish() : ""; !note.empty()) job.note(std::move(note));
  job.commit(*run.output);
  if (job.tally().games() > 0 && job.tally().moves == 0)
    job.note("a row is a position with the move played from it, and the input has no moves");
  if (run.other_boards > 0) job.note("left out " + counted(run.other_boards, "game") + " on other boards than 8x8");
}

}  // namespace flipbook
