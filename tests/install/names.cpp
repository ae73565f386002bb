// Uses each name and header of docs/library.md, as that page writes it.

#include <core/analysis/solver/solver.h>
#include <core/replay/finding.h>
#include <core/replay/game.h>
#include <core/rules/board.h>
#include <core/rules/position.h>
#include <flipbook/flipbook.h>
#include <formats/diagrams/describe.h>
#include <formats/diagrams/pictures.h>
#include <formats/diagrams/svg.h>
#include <formats/diagrams/tex.h>
#include <formats/diagrams/text.h>

#include <filesystem>
#include <stdexcept>

namespace {

using namespace flipbook;

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

template <class Exception, class Act>
bool throws(Act act) {
  try {
    act();
    return false;
  } catch (const Exception&) {
    return true;
  }
}

struct CountingObserver : Observer {
  void on_findings(std::span<const PlacedFinding> findings) override { count += findings.size(); }
  std::size_t count = 0;
};

void run_jobs() {
  const std::string text = "Ash v Birch f5d6c3d3c4a1\nElm v Yew f5d6c3d3c4\n";
  const ReadOptions reading{.input = {.moves_texts = {text}}, .threads = 1};
  CountingObserver observer;
  Job job(reading, observer);
  job.options().filters.keep("player", "Ash");
  check_games(job);
  require(job.tally().games() == 1 && observer.count > 0, "check");
  const RepairJobOptions options{.output = WriteOptions{.path = "mended.pgn"}};
  require(repair_games(job, options).faulty == 1, "repair");
  job.observer().has_enough_findings = true;
  job.observer().should_stop = true;
  require(throws<Cancelled>([&] { check_games(job); }), "cancel");
  Job missing({.input = {.paths = {"no such file"}}});
  require(throws<Failure>([&] { check_games(missing); }), "failure");
}

void keep_and_write(const Game& game) {
  OwnedRecord kept(game.record);
  kept.set(Field::event, "Cup");
  GameFile file({.path = "WTH_2026.wtb"});
  file.add(*kept);
  file.commit();
}

void walk_and_solve(const Game& game) {
  Position last;
  for_each_position(game, [&](Position position, Colour, Square) { return last = position, true; });
  require(last.legal_moves() != 0 && board_after(game, game.verdict.moves).is_over(), "walk");
  require(Board().legal_moves(Colour::black).size() == 4 && findings_of(game).empty(), "rules");
  require(Solver(1 << 20).value({~Bitboard{3}, 2}) == 64, "solve");
  repair_game(game, {});
}

void draw(const Game& game) {
  const diagrams::Diagram diagram = diagrams::describe(game, {});
  const diagrams::Drawing drawing = lay_out(diagram, diagrams::green_theme);
  Buffer out;
  diagrams::write_svg(out, drawing, 200);
  diagrams::write_tex_picture(out, drawing);
  diagrams::write_text(out, diagram, diagrams::TextStyle::plain);
  if constexpr (diagrams::has_drawing_libraries) diagrams::write_png(out, drawing, 200);
  require(out.view().starts_with('<'), "draw");
}

}  // namespace

int main() {
  run_jobs();
  Job job({.input = {.memory_files = {{"game.txt", "Ash 64-0 Birch e6f4e3f6g5d6e7f5c5"}}}});
  job.for_each([](const Games& /*games*/, const Game& game) {
    keep_and_write(game);
    walk_and_solve(game);
    draw(game);
  });
  require(std::filesystem::exists("WTH_2026.wtb"), "write");
}
