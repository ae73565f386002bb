#pragma once

#include <memory>

#include "core/replay/game.h"
#include "core/replay/kernel.h"
#include "core/rules/simd.h"

namespace flipbook {

/// The position before each legal move of some 8×8 games, with its legal moves, worked out by the vector kernel.
class Trace {
 public:
  explicit Trace(Simd path = active_simd()) : kernel_(kernel_for(path)) {}

  /// Adds a game, and returns whether there is room for another.
  bool add(const Game& game);

  /// Calls `visit(game, position, colour, move, legal_moves, placed)` before each move of the games that were added, in
  /// order, and `end(game)` after each one's moves. Then it forgets them. `game` counts them from 0.
  template <class Visit, class End>
  void flush(Visit visit, End end) {
    run_kernel();
    // In variables, since any byte that `visit` stores might be one of the members for all the compiler knows.
    const KernelGames& games = *games_;
    const KernelSteps& steps = *steps_;
    for (int game = 0; game < count_; ++game) {
      Colour colour = first_colours_[game];
      const std::uint64_t passes = games.passes[game];
      const auto length = static_cast<int>(games.length[game]);
      for (int step = 0; step < length; ++step, colour = opponent(colour)) {
        if ((passes >> step & 1) != 0) colour = opponent(colour);
        const auto code = static_cast<int>(games.moves[step / 8][game] >> step % 8 * 8 & 0xff);
        visit(game, Position{steps.mover[step][game], steps.other[step][game]}, colour, Square(code & 15, code >> 4),
              steps.legal[step][game], step);
      }
      end(game);
    }
    count_ = 0;
  }

 private:
  void run_kernel();

  KernelFunction kernel_;
  std::unique_ptr<KernelGames> games_ = std::make_unique<KernelGames>();
  std::unique_ptr<KernelSteps> steps_ = std::make_unique<KernelSteps>();
  Colour first_colours_[KernelGames::width]{};
  int count_ = 0;
};

}  // namespace flipbook
