#include "core/analysis/move_tree.h"

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace flipbook {
namespace {

/// A game's first position within the tree's levels, and its result. Its moves from there follow it.
struct PackedGame {
  Position position;
  std::int16_t black_score;
  std::int16_t white_score;
  bool has_score;
  /// 0 for none, or else one more than the `Winner`.
  std::uint8_t winner;
  std::array<bool, 2> is_followed;
  Colour mover;
  std::uint8_t moves;
};

/// Without the padding, whose bytes would tell equal games apart.
constexpr std::size_t packed_bytes = offsetof(PackedGame, moves) + 1;

PackedGame unpacked(std::string_view bytes) {
  PackedGame game{};
  std::memcpy(static_cast<void*>(&game), bytes.data(), packed_bytes);
  return game;
}

}  // namespace

struct MoveTree::Placing {
  Position position;
  Colour mover;

  Placing after(Square move, Bitboard flipped) const { return {position.after(move, flipped), opponent(mover)}; }
  Placing passed() const { return {position.passed(), opponent(mover)}; }
  friend bool operator==(const Placing&, const Placing&) = default;
};

struct MoveTree::PlacingHash {
  std::size_t operator()(const Placing& placing) const {
    return static_cast<std::size_t>(
        KeyTable::hash_of({reinterpret_cast<const char*>(&placing.position), sizeof(Position)}));
  }
};

/// A game on its way through the levels.
struct MoveTree::Walker {
  Placing at;
  const char* packed;
  std::string_view moves;
  std::int64_t repeats;
};

void MoveTree::pack(const Game& game, const HasColour& has_colour, std::string& packed) const {
  if (game.record.shape() != Shape{} || !game.record.is_played()) return;
  const Conclusion end = outcome_of(game.record, game.verdict);
  PackedGame head{.black_score = static_cast<std::int16_t>(end.score.value_or(Score{}).black),
                  .white_score = static_cast<std::int16_t>(end.score.value_or(Score{}).white),
                  .has_score = end.score.has_value(),
                  .winner = static_cast<std::uint8_t>(end.winner ? 1 + static_cast<int>(*end.winner) : 0),
                  .is_followed = {has_colour && has_colour(game.record, Colour::black),
                                  has_colour && has_colour(game.record, Colour::white)}};
  std::array<char, 64> moves{};
  const int root_empties = root_position_.empties();
  int empties = game.record.start_position().empties();
  for_each_position(game, [&](Position position, Colour mover, Square move) {
    if (empties <= root_empties - limits_.depth) return false;
    if (empties-- > root_empties) return true;
    if (head.moves == 0) head.position = position, head.mover = mover;
    moves.at(head.moves++) = static_cast<char>(move.index());
    return true;
  });
  if (head.moves > 0)
    packed.append(reinterpret_cast<const char*>(&head), packed_bytes).append(moves.data(), head.moves);
}

void MoveTree::add(std::string_view packed) {
  while (!packed.empty()) {
    const std::string_view game = packed.substr(0, packed_bytes + unpacked(packed).moves);
    const auto [number, is_new] = games_.add(game);
    is_new ? repeats_.push_back(1) : void(++repeats_[number]);
    packed.remove_prefix(game.size());
  }
}

void MoveTree::count(std::span<Node> level, std::vector<Walker>& walkers) {
  std::unordered_map<Placing, Node*, PlacingHash> nodes;
  for (Node& node : level) {
    for (const Position image : node.counter.images()) nodes[{image, node.counter.to_move()}] = &node;
  }
  const int empties = level[0].counter.position().empties();
  for (Walker& walker : walkers) {
    // A game from a later position joins at its own level.
    if (walker.at.position.empties() != empties) continue;
    const Square move = Square::from_index(walker.moves[0]);
    Bitboard flipped = walker.at.position.flips(move);
    if (flipped == 0) flipped = (walker.at = walker.at.passed()).position.flips(move);
    if (const auto found = nodes.find(walker.at); found != nodes.end()) {
      const PackedGame game = unpacked({walker.packed, packed_bytes});
      Conclusion end;
      if (game.has_score) end.score = Score{game.black_score, game.white_score};
      if (game.winner != 0) end.winner = static_cast<Winner>(game.winner - 1);
      found->second->counter.count(found->second->counts, walker.at.position, move,
                                   {end, game.is_followed, walker.repeats});
    }
    walker.at = walker.at.after(move, flipped);
    walker.moves.remove_prefix(1);
  }
  std::erase_if(walkers, [](const Walker& walker) { return walker.moves.empty(); });
}

std::vector<Counts::Row> MoveTree::rows_of(const Node& node) const {
  std::vector<Counts::Row> rows = node.counts.rows();
  std::erase_if(rows, [&](const Counts::Row& row) { return row.values[0] < limits_.fewest_games; });
  std::ranges::sort(rows, {}, [](const Counts::Row& row) { return std::pair(-row.values[0], row.key); });
  return rows;
}

std::vector<MoveTree::Node> MoveTree::next_level(std::span<Node> level) const {
  std::vector<std::pair<Node*, Counts::Row>> moves;
  for (Node& node : level) {
    for (const Counts::Row& row : rows_of(node)) moves.emplace_back(&node, row);
  }
  std::ranges::stable_sort(moves, std::greater{}, [](const auto& move) { return move.second.values[0]; });
  std::vector<Node> next;
  next.reserve(moves.size());
  std::unordered_map<Placing, bool, PlacingHash> reached;
  for (const auto& [node, row] : moves) {
    const Square move = parse_square(row.key).value_or(Square::outside());
    const Placing before{node->counter.position(), node->counter.to_move()};
    Placing after = before.after(move, before.position.flips(move));
    if (after.position.legal_moves() == 0) after = after.passed();
    if (reached.try_emplace({canonical(after.position), after.mover}).second)
      node->children.emplace_back(row.key, &next.emplace_back(Node{TreeCounter(after.position, after.mover)}));
  }
  return next;
}

void MoveTree::list(const Node& node, const std::string& line, int depth, std::vector<Branch>& branches) const {
  for (const Counts::Row& row : rows_of(node)) {
    const std::string longer = line + std::string(row.key);
    branches.push_back({longer, depth, node.counter.position(), node.counter.to_move(), row});
    for (const auto& [move, child] : node.children) {
      if (move == row.key) list(*child, longer, depth + 1, branches);
    }
  }
}

std::vector<MoveTree::Branch> MoveTree::branches() {
  std::vector<Walker> walkers;
  for (const std::string_view game : games_.keys()) {
    const PackedGame head = unpacked(game);
    walkers.push_back({{head.position, head.mover}, game.data(), game.substr(packed_bytes), repeats_[walkers.size()]});
  }
  levels_.clear();
  levels_.emplace_back().push_back({TreeCounter(root_position_, root_.to_move())});
  while (!levels_.back().empty()) {
    count(levels_.back(), walkers);
    if (std::ssize(levels_) == limits_.depth) break;
    levels_.push_back(next_level(levels_.back()));
  }
  std::vector<Branch> branches;
  list(levels_[0][0], "", 1, branches);
  return branches;
}

}  // namespace flipbook
