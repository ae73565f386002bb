#include <flipbook/flipbook.h>

#include <iostream>

int main(int argc, char** argv) {
  flipbook::Job job({.input = {.paths = {argc > 1 ? argv[1] : "-"}}});
  job.for_each([](const flipbook::Games&, const flipbook::Game& game) {
    const flipbook::Score discs = game.verdict.discs();
    std::cout << flipbook::players_of(game.record) << ": " << discs.black << '-' << discs.white << ", "
              << to_string(game.verdict.status) << '\n';
  });
  if (argc > 2) flipbook::convert_games(job, {.output = {.path = argv[2]}});
}
