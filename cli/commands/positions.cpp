#include <atomic>

#include "cli/pipeline/game_command.h"
#include "core/analysis/key_table.h"
#include "core/replay/outcome.h"
#include "core/replay/trace.h"
#include "formats/io/packing.h"
#include "formats/npy.h"

namespace flipbook::cli::position_rows {
namespace {

constexpr ColumnSet position_columns{
    "source #game #move board to_move played legal_moves #empties #margin +#black_margin"};

/// A position before a move. This is also a row of the .npy file.
struct Row {
  static constexpr std::int8_t unknown_margin = -128;

  Bitboard black;
  Bitboard white;
  Bitboard legal_moves;
  std::uint32_t game;
  Colour to_move;
  std::uint8_t played;
  std::uint8_t empties;
  /// For the side to move.
  std::int8_t margin;

  /// As four words, since a copy of the whole would wait for its small fields to be stored.
  char* put(char* at) const {
    const std::uint64_t small_fields = game | static_cast<std::uint64_t>(to_move) << 32 | std::uint64_t{played} << 40 |
                                       std::uint64_t{empties} << 48 |
                                       std::uint64_t{static_cast<std::uint8_t>(margin)} << 56;
    for (const std::uint64_t word : {black, white, legal_moves, small_fields})
      at = static_cast<char*>(std::memcpy(at, &word, 8)) + 8;
    return at;
  }

  /// What makes two positions the same.
  std::array<char, 17> identity() const {
    std::array<char, 17> bytes{};
    std::memcpy(bytes.data(), this, 16);
    bytes[16] = static_cast<char>(to_move);
    return bytes;
  }
};

constexpr std::string_view row_description =
    "[('black', '<u8'), ('white', '<u8'), ('legal_moves', '<u8'), ('game', '<u4'), ('to_move', '|u1'), ('played', "
    "'|u1'), ('empties', '|u1'), ('margin', '|i1')]";
static_assert(sizeof(Row) == 32);

Row image_of(Row row, Symmetry symmetry) {
  for (Bitboard* squares : {&row.black, &row.white, &row.legal_moves}) *squares = turned(*squares, symmetry);
  row.played = static_cast<std::uint8_t>(turned(Square::from_index(row.played), symmetry).index());
  return row;
}

std::array<char, 64> squares_of(const Row& row) {
  std::array<char, 64> squares{};
  for (std::size_t i = 0; i < squares.size(); ++i) squares[i] = "-XO"[(row.black >> i & 1) + 2 * (row.white >> i & 1)];
  return squares;
}

void write_table_row(RowWriter cell, std::string_view source_name, const Record& record, int number, const Row& row) {
  enum Column : std::size_t { source, game, move, board, to_move, played, legal_moves, empties, margin };
  cell.row([&](std::size_t column) {
    switch (column) {
      case source: return cell.text(source_name);
      case game: return cell.number(record.number);
      case move: return cell.number(number);
      case board: return cell.own_text({squares_of(row).data(), 64});
      case to_move: return cell.own_text(row.to_move == Colour::black ? "black" : "white");
      case played: return cell.own_text(to_string(Square::from_index(row.played)));
      case legal_moves: {
        std::array<char, 3 * 64> text;
        char* end = text.data();
        for (Bitboard rest = row.legal_moves; rest != 0; rest &= rest - 1)
          end = Buffer::put(Buffer::put(end, first_square(rest)), " ");
        return cell.own_text(between(text.data(), end - 1));
      }
      case empties: return cell.number(row.empties);
      default:
        return row.margin == Row::unknown_margin
                   ? cell.unknown()
                   : cell.number(column == margin || row.to_move == Colour::black ? +row.margin : -row.margin);
    }
  });
}

class PositionsCommand : public GameCommand {
  enum class Style : std::uint8_t { table, obf, npy };

  class PositionsTask : public GameTask {
   public:
    explicit PositionsTask(PositionsCommand& command) : command_(command) {}

    void work(const Games& games, FindingList& /*findings*/) override {
      source_name_ = games.source().name;
      bytes_.clear();
      written_.clear();
      games_ = 0;
      for (const Game game : games) {
        if (game.record.shape() != Shape{}) ++command_.other_boards_;
        if (game.verdict.is_sound() && game.record.shape() == Shape{}) add(game);
      }
      write_positions();
    }

    void deliver(bool is_more_imminent) override {
      if (command_.is_unique_) drop_repeats();
      if (command_.npy_) {
        // Only now is it known how many games came before.
        for (std::size_t at = offsetof(Row, game); at < bytes_.size(); at += sizeof(Row)) {
          std::uint32_t game = 0;
          std::memcpy(&game, bytes_.data() + at, sizeof game);
          game += command_.games_delivered_;
          std::memcpy(bytes_.data() + at, &game, sizeof game);
        }
        command_.games_delivered_ += games_;
        return command_.npy_->add(bytes_.view());
      }
      command_.table_ ? command_.table_->add(bytes_.view(), is_more_imminent) : command_.output_->write(bytes_.view());
    }

   private:
    struct TracedGame {
      const Record* record;
      int empties_at_start;
      /// By the colour to move.
      std::array<std::int8_t, 2> margins{Row::unknown_margin, Row::unknown_margin};
    };

    void add(const Game& game) {
      TracedGame& traced = traced_.emplace_back(TracedGame{&game.record, game.record.start_position().empties()});
      if (const auto score = outcome_of(game.record, game.verdict).score) {
        const int lead = std::clamp(score->margin(), -64, 64);
        traced.margins = {static_cast<std::int8_t>(lead), static_cast<std::int8_t>(-lead)};
      }
      if (!trace_.add(game)) write_positions();
    }

    void write_positions() {
      const std::uint64_t wanted_empties = command_.wanted_empties_;
      const bool is_plain_array = command_.style_ == Style::npy && !command_.is_unique_ &&
                                  !command_.gives_all_images_ && !command_.is_canonical_;
      char* next = is_plain_array ? bytes_.room(traced_.size() * 64 * sizeof(Row)) : nullptr;
      trace_.flush([&](int index, Position position, Colour mover, Square move, Bitboard legal_moves, int placed) {
        const TracedGame& game = traced_[static_cast<std::size_t>(index)];
        const int empties = game.empties_at_start - placed;
        if ((wanted_empties >> empties & 1) == 0) return;
        const Position for_black = mover == Colour::black ? position : position.passed();
        const Row row{for_black.mover,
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

    void write_images(const Record& record, int number, Row row, Position position) {
      if (!command_.gives_all_images_)
        return write(record, number, command_.is_canonical_ ? image_of(row, canonical_symmetry(position)) : row);
      for (const Symmetry symmetry : all_symmetries) write(record, number, image_of(row, symmetry));
    }

    void write(const Record& record, int number, const Row& row) {
      if (command_.style_ == Style::npy) {
        bytes_.advance_to(row.put(bytes_.room(sizeof row)));
      } else if (command_.style_ == Style::obf) {
        bytes_ << std::string_view(squares_of(row).data(), 64) << (row.to_move == Colour::black ? " X;\n" : " O;\n");
      } else {
        write_table_row({*command_.layout_, bytes_}, source_name_, record, number, row);
      }
      if (command_.is_unique_) written_.emplace_back(row.identity(), bytes_.size());
    }

    void drop_repeats() {
      std::size_t kept = 0;
      std::size_t begin = 0;
      for (const auto& [identity, end] : written_) {
        if (command_.seen_.add({identity.data(), identity.size()}).second) {
          std::memmove(bytes_.data() + kept, bytes_.data() + begin, end - begin);
          kept += end - begin;
        }
        begin = end;
      }
      bytes_.truncate(kept);
    }

    PositionsCommand& command_;
    std::string_view source_name_;
    Trace trace_;
    std::vector<TracedGame> traced_;
    Buffer bytes_;
    /// For `--unique`, each row's position and where its bytes end.
    std::vector<std::pair<std::array<char, 17>, std::size_t>> written_;
    std::uint32_t games_ = 0;
  };

  void describe_own(Options& options) override {
    options.add("--empties", "LIST", "Only positions with this many empty squares: 24, or 10-20.",
                [this](const std::string& list) { empties_.add(list); });
    options.flag("--canonical", "Turn each position to the one of its eight images that stands for them all.",
                 is_canonical_);
    options.flag("--symmetries", "Give all eight images of each position.", gives_all_images_);
    options.flag("--unique", "Give each position once, as it first comes; with --canonical, once in any orientation.",
                 is_unique_);
    table_options_.describe(options, {"obf", "npy"});
    options.choice("--to", "NAME", "The same as --format, for the two that are no tables.", {"obf", "npy"},
                   table_options_.format);
  }

  Exit run() override {
    if (is_canonical_ && gives_all_images_)
      throw UsageError("--canonical gives one image and --symmetries eight; give one of them");
    for (std::uint64_t empties = 0; empties < 64; ++empties)
      wanted_empties_ |= Bitboard{empties_.empty() || empties_.contains(empties)} << empties;
    const std::string_view format =
        table_options_.format.empty() ? extension_of(without_compression(output_path)) : table_options_.format;
    style_ = format == "npy" ? Style::npy : format == "obf" ? Style::obf : Style::table;
    if (style_ != Style::table && !table_options_.columns.empty())
      throw UsageError("--columns is for tables; " + std::string(format) + " has fixed fields");
    Output& output = output_.emplace(output_path);
    if (style_ == Style::npy && output.is_terminal()) throw UsageError("npy is binary; give a file with -o");
    if (style_ == Style::npy) npy_.emplace(output, std::string(row_description), sizeof(Row));
    if (style_ == Style::table)
      table_.emplace(layout_.emplace(table_options_, position_columns, output), output, has_colour(output));
    // A game's rows are a hundred times its size, or a thousand.
    pipeline.input.block_bytes = (style_ == Style::npy ? 16 << 10 : 4 << 10) / (gives_all_images_ ? 4 : 1);
    process([&] { return std::make_unique<PositionsTask>(*this); });

    if (npy_) npy_->finish();
    if (table_) table_->finish();
    commit(output);
    if (findings.tally().games() > 0 && findings.tally().moves == 0)
      print_note("a row is a position with the move played from it, and the input has no moves");
    if (other_boards_ > 0) print_note("left out " + counted(other_boards_, "game") + " on other boards than 8x8");
    return exit_code();
  }

  Ranges empties_;
  bool is_canonical_ = false;
  bool gives_all_images_ = false;
  bool is_unique_ = false;
  TableOptions table_options_;

  std::uint64_t wanted_empties_ = 0;
  Style style_ = Style::table;
  std::optional<Output> output_;
  std::optional<NpyWriter> npy_;
  std::optional<TableLayout> layout_;
  std::optional<Table> table_;
  KeyTable seen_;
  std::uint32_t games_delivered_ = 0;
  std::atomic<std::uint64_t> other_boards_ = 0;
};

}  // namespace
}  // namespace flipbook::cli::position_rows

constinit const flipbook::cli::CommandInfo flipbook::cli::positions_command{
    "positions",
    "One row for each position, for training and analysis",
    "Gives the position before each move of each legal 8x8 game: source, game, move, board (64 of X, O and -, from "
    "a1), to_move, played, legal_moves, empties and margin (the game's final one, for the side to move); on request, "
    "black_margin.\n"
    "An .npy file is a structured array of black, white and legal_moves (bitboards with a1 as bit 0), game (counted "
    "over the whole file), to_move (0 for Black), played (0 to 63), empties and margin (-128 if unknown).",
    "flipbook positions samples/games.txt --empties 20\nOne position from each game.\n"
    "flipbook positions samples/club.pgn --canonical --unique -o train.npy\nTraining data for numpy.load.",
    make_command<position_rows::PositionsCommand>,
};
