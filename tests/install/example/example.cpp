#include <formats/input.h>
#include <iostream>

int main(int argc, char** argv) {
  flipbook::for_each_game(argc > 1 ? argv[1] : "-", [](const flipbook::Game& game) {
    const flipbook::Score discs = game.verdict.discs();
    std::cout << flipbook::players_of(game.record) << ": " << discs.black << '-' << discs.white << ", "
              << to_string(game.verdict.status) << '\n';
  });
}
