#include "core/analysis/repair/search.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace flipbook::repair {
namespace {

constexpr Cost turned_transcript = 40;
/// Asking the move model takes about as long as this many steps.
constexpr std::uint64_t steps_to_judge = 150;

void pass_if_forced(Node& node) {
  node.legal = node.position.legal_moves();
  if (node.legal != 0) return;
  node.position = node.position.passed();
  node.to_move = opponent(node.to_move);
  node.legal = node.position.legal_moves();
}

Score discs_at(const Node& node) {
  const Position black = node.to_move == Colour::black ? node.position : node.position.passed();
  return {std::popcount(black.mover), std::popcount(black.other)};
}

}  // namespace

Cost even_choice(int moves) {
  static const auto costs = [] {
    std::array<Cost, 65> all{};
    for (int count = 1; count <= 64; ++count) all[count] = static_cast<Cost>(std::lround(cost_scale * std::log(count)));
    return all;
  }();
  return costs[moves];
}

Node Search::begin(Symmetry applied, int slips) {
  applied_ = applied;
  Node node{.position = transcript_.start, .to_move = transcript_.to_move, .slips_left = slips};
  if (applied != Symmetry::identity) node.cost = turned_transcript;
  pass_if_forced(node);
  return node;
}

Node Search::play(const Node& node, Square move) {
  line_[node.ply] = {node.position, move};
  judged_ = std::min(judged_, node.ply);
  Node next = node;
  next.position = node.position.after(move);
  next.to_move = opponent(node.to_move);
  next.guessed = 0;
  ++next.ply;
  pass_if_forced(next);
  return next;
}

Node Search::edited(Node node, const Edit& edit) {
  edits_.resize(node.edits++);
  edits_.push_back(edit);
  edits_.back().ply = node.ply;
  node.cost += cost_of(edit);
  if (!fills_gap(edit) && edit.kind != Edit::Kind::erase_doubt) --node.slips_left;
  return node;
}

std::optional<Node> Search::guess(const Node& node, const Edit& edit) {
  if (node.guessed == longest_guess) return std::nullopt;
  Node next = play(edited(node, edit), edit.square);
  next.guessed = node.guessed + 1;
  next.most_guessed = std::max(node.most_guessed, next.guessed);
  const Cost limit = worst_kept_ - next.cost;
  if (next.guessed > 1 && found_any() && play_cost(next.ply, limit) > limit) return std::nullopt;
  return next;
}

bool Search::may_complete(const Node& node) const {
  // Far from a full board only a wipe-out can be near.
  return result_is_known() && (node.guessed + node.position.empties() <= longest_guess || node.guessed == 0);
}

void Search::finish(const Node& node) {
  const Score discs = discs_at(node);
  const WrittenResult& written = transcript_.result;
  std::optional<ResultSlip> result;
  const bool far_from_full = node.position.empties() > longest_guess;
  const bool is_as_written = node.edits == 0 && applied_ == Symmetry::identity;
  Cost cost = node.cost;
  if (node.legal != 0 && !transcript_.ends_early) {
    const bool counted_here = written.pair == discs && (written.kind == WrittenResult::Kind::discs ||
                                                        written.kind == WrittenResult::Kind::discs_or_score);
    if (far_from_full) stops_short_ = true;
    if (result_is_known() && !counted_here) {
      result = unmarked_stop(written);
      if (result && is_as_written && !far_from_full && !as_written_)
        as_written_ = candidate(node, result, result->cost);
      return;
    }
    cost += unfinished_game;
  } else if (result_is_known()) {
    if (const std::vector<ResultSlip> slips = result_slips(written, discs); !slips.empty()) result = slips.front();
    // A guessed wipe-out that the result does not even show is invention.
    if (result && node.guessed > 0 && far_from_full) return;
    if (result) cost += result->cost;
    if (result && is_as_written && !as_written_) as_written_ = candidate(node, result, cost);
  }
  // With fewer slips, an earlier pass has found this game.
  if (node.slips_left != (result ? 1 : 0)) return;
  if (is_as_written && !result) sound_ = true;
  if (sound_) return;

  if (cost + play_cost(node.ply, worst_kept_ - cost) > worst_kept_) return;
  candidates_.push_back(candidate(node, result, cost));
  worst_kept_ = std::min(worst_kept_, candidates_.back().cost + window);
}

Candidate Search::candidate(const Node& node, std::optional<ResultSlip> result, Cost cost) {
  Candidate found{.edits = {edits_.begin(), edits_.begin() + node.edits},
                  .applied = applied_,
                  .discs = discs_at(node),
                  .is_over = node.legal == 0,
                  .result = result,
                  .most_guessed = node.most_guessed,
                  .open_ended = node.guessed > 0 && (result || !result_is_known()),
                  .cost = cost + play_cost(node.ply, std::numeric_limits<Cost>::max())};
  const bool is_aimless = node.ply > 0 && line_[node.ply - 1].aimless < line_[node.ply - 1].skilled;
  for (int ply = 0; ply < node.ply; ++ply) {
    found.moves.push_back(line_[ply].move);
    found.play_costs.push_back(is_aimless ? line_[ply].aimless : line_[ply].skilled);
  }
  return found;
}

Cost Search::play_cost(int plies, Cost limit) {
  judged_ = std::min(judged_, plies);
  Ply before = judged_ > 0 ? line_[judged_ - 1] : Ply{{}, Square::unknown(), 0, aimless_play};
  for (; judged_ < plies && before.cost() <= limit; ++judged_) {
    Ply& ply = line_[judged_];
    ply.skilled = before.skilled + judge(ply.position, before.move)[ply.move.index()];
    ply.aimless = before.aimless + even_choice(std::popcount(ply.position.legal_moves()));
    before = ply;
  }
  return before.cost();
}

const MoveCosts& Search::judge(Position position, Square previous) {
  const std::uint64_t hash =
      (position.mover * 0x9e3779b97f4a7c15 + position.other + previous.code()) * 0xd6e8feb86659fd93;
  Judgement& known = judgements_[(hash >> 53) % judgements_.size()];
  if (known.position != position || known.previous != previous) {
    known = {position, previous, move_costs(position, previous)};
    steps_ += steps_to_judge;
  }
  return known.costs;
}

std::vector<Candidate> Search::ranked() const {
  std::vector<Candidate> games = candidates_;
  std::ranges::stable_sort(games, {}, &Candidate::cost);
  std::set<std::string> seen;
  std::vector<Candidate> distinct;
  for (Candidate& game : games) {
    std::string key;
    for (const Square move : game.moves) key += static_cast<char>(move.code());
    if (game.cost <= worst_kept_ && seen.insert(key).second) distinct.push_back(std::move(game));
  }
  return distinct;
}

}  // namespace flipbook::repair
