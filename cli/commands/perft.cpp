#include "cli/interface/command.h"
#include "cli/session/filter_options.h"
#include "cli/session/plain_table.h"
#include "cli/terminal/printer.h"

namespace flipbook::cli {
namespace {

struct PerftRow {
  int depth;
  std::uint64_t lines;
};

constexpr Column<PerftRow> perft_columns[]{
    {"depth", [](const PerftRow& row) { return row.depth; }},
    {"lines", [](const PerftRow& row) { return row.lines; }},
};

class PerftCommand : public Command {
  static constexpr int deepest = 20;

  void describe(Options& options) override {
    options.operands("[DEPTH]", operands_);
    options.number("--depth", "The same as DEPTH; 9 by default.", 1, deepest, depth_);
    options.text("-m,--moves", "MOVES", "Start after these moves.", moves_);
    options.number("--size", "Start on a board of this size instead, with the plain engine.", Shape::smallest,
                   Shape::largest, size_);
    options.flag("--plain", "Use the plain engine on 8x8 too.", is_plain_);
    describe_plain_table(options, table_);
  }

  Exit run() override {
    if (operands_.size() > 1) throw UsageError("give one depth");
    if (size_ != 8 && !moves_.empty()) throw UsageError("--moves is for the 8x8 board");
    if (!operands_.empty()) depth_ = static_cast<int>(parse_number(operands_[0], 1, deepest));
    Printer printer = printer_of_options();
    const Board start = size_ == 8 ? read_line_of_play(moves_, "--moves", printer).board : Board(Shape{size_});
    print_plain_table<PerftRow>(perft_columns, table_, [&](TableOf<PerftRow>& table) {
      constexpr int first_slow_depth = 11;
      for (int depth = 1; depth <= depth_; ++depth)
        table.add_row({depth, is_plain_ || size_ != 8 ? perft(start, depth) : perft(start.position(), depth)},
                      depth < first_slow_depth);
    });
    return Exit::done;
  }

  std::vector<std::string> operands_;
  int depth_ = 9;
  std::string moves_;
  std::uint8_t size_ = 8;
  bool is_plain_ = false;
  TableOptions table_;
};

}  // namespace

extern constinit const CommandInfo perft_command{
    "perft",
    "Count the lines of play to a depth: the rules engine's self-check",
    "Prints the number of lines for each depth up to DEPTH. A pass counts as a ply, and a finished game as one line. "
    "From the start, the counts begin 4, 12, 56, 244, 1396.",
    "flipbook perft 9\nCount from the start.\n"
    "flipbook perft 5 --size 6\nCount on the 6x6 board.",
    make_command<PerftCommand>,
};

}  // namespace flipbook::cli
