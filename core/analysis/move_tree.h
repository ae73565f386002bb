#pragma once

// The moves that games play from a position, and from the positions that those lead to: an opening book.

#include "core/analysis/statistics.h"

namespace flipbook {

class MoveTree {
 public:
  struct Limits {
    /// The levels of moves below the root.
    int depth = 1;
    /// A move that fewer games played is left out, with all that follows it.
    std::int64_t fewest_games = 1;
  };

  struct Branch {
    /// The moves from the root, with this one.
    std::string line;
    int depth;
    /// Where it is played.
    Position position;
    Colour mover;
    /// As for `Grouping::move`.
    Counts::Row row;
  };

  MoveTree(const Board& root, Limits limits) : root_(root), limits_(limits) {}

  /// Appends all that the tree needs of a game. Any thread may call this. `has_colour` is as for `Statistics`.
  void pack(const Game& game, const HasColour& has_colour, std::string& packed) const;
  void add(std::string_view packed);

  /// Each move is followed by its replies, the commonest first. A position that several lines reach has the games of
  /// them all, and its replies follow only the line that most took. Valid as long as the tree.
  std::vector<Branch> branches();

 private:
  struct Node {
    TreeCounter counter;
    Counts counts{Grouping::move};
    /// By their rows' keys, the moves whose replies are listed here.
    std::vector<std::pair<std::string_view, const Node*>> children;
  };
  struct Placing;
  struct PlacingHash;
  struct Walker;

  static void count(std::span<Node> level, std::vector<Walker>& walkers);
  std::vector<Node> next_level(std::span<Node> level) const;
  std::vector<Counts::Row> rows_of(const Node& node) const;
  void list(const Node& node, const std::string& line, int depth, std::vector<Branch>& branches) const;

  Board root_;
  Position root_position_ = root_.position();
  Limits limits_;
  /// The different games as far as they matter, and how often each came.
  KeyTable games_;
  std::vector<std::int64_t> repeats_;
  std::vector<std::vector<Node>> levels_;
};

}  // namespace flipbook
