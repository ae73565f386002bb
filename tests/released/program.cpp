// A program written against the headers of release 1.0. It must go on building and working, so it is never edited.

#include <core/analysis/correction.h>
#include <core/analysis/endgame.h>
#include <core/analysis/openings.h>
#include <core/analysis/orientation.h>
#include <core/analysis/position_search.h>
#include <core/analysis/repair/repair.h>
#include <core/analysis/solver/solver.h>
#include <core/limits.h>
#include <core/record/arena.h>
#include <core/record/batch.h>
#include <core/record/date.h>
#include <core/record/fault.h>
#include <core/record/record.h>
#include <core/record/result.h>
#include <core/replay/finding.h>
#include <core/replay/game.h>
#include <core/replay/outcome.h>
#include <core/replay/replay.h>
#include <core/replay/verdict.h>
#include <core/rules/board.h>
#include <core/rules/move_generator.h>
#include <core/rules/position.h>
#include <core/rules/score.h>
#include <core/rules/simd.h>
#include <core/rules/square.h>
#include <core/rules/symmetry.h>
#include <core/text.h>
#include <formats/diagrams/describe.h>
#include <formats/diagrams/diagram.h>
#include <formats/diagrams/drawing.h>
#include <formats/diagrams/html.h>
#include <formats/diagrams/pictures.h>
#include <formats/diagrams/svg.h>
#include <formats/diagrams/tex.h>
#include <formats/diagrams/text.h>
#include <formats/diagrams/theme.h>
#include <formats/input.h>
#include <formats/io/buffer.h>
#include <formats/io/failure.h>
#include <formats/openings_file.h>
#include <formats/records/aspect.h>
#include <formats/records/format.h>

#include <iostream>

namespace {

using namespace flipbook;

int count_formats() {
  int count = 0;
#define FLIPBOOK_FORMAT(id) count += id##_format.name.empty() ? 0 : 1;
#include <formats/records/formats.def>
#undef FLIPBOOK_FORMAT
  return count;
}

void use(const Game& game) {
  Buffer text;
  const Aspects lost = write_game(*find_format("text"), game, text);
  Buffer picture;
  diagrams::write_svg(picture, lay_out(describe(game, diagrams::Options{}), diagrams::green_theme), 200);
  Solver solver(1 << 20);
  std::string scratch;
  std::cout << players_of(game.record) << ' ' << to_string(game.verdict.status) << ' '
            << to_string(outcome_of(game.record, game.verdict).score.value_or(Score{})) << ' '
            << Openings::well_known().name_of(game) << ' ' << int{theoretical_of(game, 8, solver).score} << ' '
            << lost.has(aspect_of(Field::black)) << game.record.is_from_wthor << needs_repair(game)
            << findings_of(game).size() << picture.view().starts_with('<') << ' '
            << identity_of(game.record, scratch).size() << '\n';
}

}  // namespace

int main(int /*argc*/, char** argv) {
  for_each_game(argv[1], use);
  Input input({.paths = {argv[1]}, .block_bytes = 4096});
  InputBlock block;
  Batch batch;
  input.next(block);
  block.parse(batch);
  std::vector<Verdict> verdicts(batch.records.size());
  replay(batch.records, verdicts, Scoring::either, Simd::scalar);
  std::cout << block.source->format->name << ' ' << int{verdicts.at(0).moves} << ' ' << (count_formats() >= 10) << '\n';
  try {
    for_each_game("no such file", use);
  } catch (const Failure&) {
    std::cout << "refused\n";
  }
}
