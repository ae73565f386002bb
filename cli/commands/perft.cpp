#include "cli/commands/command.h"
#include "cli/pipeline/filters.h"
#include "cli/terminal/console.h"
#include "cli/terminal/table.h"

namespace flipbook::cli {
namespace {

class PerftCommand : public Command {
  static constexpr int deepest = 20;

  void describe(Options& options) override {
    options.operands("[DEPTH]", operands_);
    options.number("--depth", "The same as DEPTH; 9 by default.", 1, deepest, depth_);
    options.text("-m,--moves", "MOVES", "Start after these moves.", moves_);
    options.number("--size", "Start on a board of this size instead, with the plain engine.", Shape::smallest,
                   Shape::largest, size_);
    options.flag("--plain", "Use the plain engine on 8x8 too.", is_plain_);
    options.text("-o,--output", "FILE", "Write here.", output_path_);
    table_.describe(options);
  }

  Exit run() override {
    if (operands_.size() > 1) throw UsageError("give one depth");
    if (size_ != 8 && !moves_.empty()) throw UsageError("--moves is for the 8x8 board");
    if (!operands_.empty()) depth_ = static_cast<int>(Options::parse_number(operands_[0], 1, deepest));
    const Board start = size_ == 8 ? board_after_moves(moves_, "--moves") : Board(Shape{size_});
    Output output(output_path_);
    const TableLayout layout(table_, {"#depth #lines"}, output);
    Table table(layout, output, wants_colour("auto", output.is_terminal()));
    for (int depth = 1; depth <= depth_; ++depth) {
      const std::uint64_t lines = is_plain_ || size_ != 8 ? perft(start, depth) : perft(start.position(), depth);
      Buffer row;
      RowWriter cell(layout, row);
      cell.row([&](std::size_t column) { column == 0 ? cell.number(depth) : cell.number(lines); });
      table.add(row.view(), depth < 11);
    }
    table.finish();
    output.commit();
    return Exit::done;
  }

  std::vector<std::string> operands_;
  int depth_ = 9;
  std::string moves_;
  std::uint8_t size_ = 8;
  bool is_plain_ = false;
  std::string output_path_;
  TableOptions table_;
};

}  // namespace

constinit const CommandInfo perft_command{
    "perft",
    "Count the lines of play to a depth: the rules engine's self-check",
    "Prints the number of lines for each depth up to DEPTH. A pass counts as a ply, and a finished game as one line. "
    "From the start, the counts begin 4, 12, 56, 244, 1396.",
    "flipbook perft 9\nCount from the start.\n"
    "flipbook perft 5 --size 6\nCount on the 6x6 board.",
    make_command<PerftCommand>,
};

}  // namespace flipbook::cli
