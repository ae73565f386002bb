#pragma once

// What the searches of lists and of sheets share: the line being tried, the budget, and the corrections found.

#include <array>
#include <limits>
#include <vector>

#include "core/analysis/repair/edit.h"
#include "core/analysis/repair/repair.h"
#include "core/analysis/repair/result_slip.h"

namespace flipbook::repair {

/// The most moves running that are guessed. More would be invention.
constexpr int longest_guess = 8;

/// For a game that stops before its end although nothing says that it was resigned.
constexpr Cost unfinished_game = 50;
/// For a game played as by beginners, of whom the move model knows nothing.
constexpr Cost aimless_play = 50;
/// The cost of such a player's choice among so many moves.
Cost even_choice(int moves);

/// A point on the line being tried. The moves and edits that lead to it are kept by the `Search`.
struct Node {
  Position position;
  /// Any pass has been made, so none means that the game is over.
  Bitboard legal = 0;
  Colour to_move = Colour::black;
  int ply = 0;
  int edits = 0;
  /// How many more slips this line may assume.
  int slips_left = 0;
  /// Of the edits alone.
  Cost cost = 0;
  /// How many moves running have just been guessed, and the most at any point.
  int guessed = 0;
  int most_guessed = 0;
};

/// A legal game that the transcript could stand for.
struct Candidate {
  std::vector<Square> moves;
  std::vector<Edit> edits;
  Symmetry applied = Symmetry::identity;
  Score discs;
  bool is_over = true;
  std::optional<ResultSlip> result;
  int most_guessed = 0;
  /// It ends on a guess that no recorded result bears out.
  bool open_ended = false;
  /// Of the edits, the result and the play together.
  Cost cost = 0;
  /// Of the play up to and including each move.
  std::vector<Cost> play_costs;
};

class Search {
 public:
  Search(const Transcript& transcript, std::uint64_t budget) : transcript_(transcript), budget_(budget) {}

  /// Starts a pass that looks for corrections of exactly `slips` slips, in the transcript turned by `applied`.
  Node begin(Symmetry applied, int slips);

  /// Plays a move that the transcript gives.
  Node play(const Node& node, Square move);
  /// Makes an edit. The result is valid until another edit is made at `node`.
  Node edited(Node node, const Edit& edit);
  /// Makes an edit that fills a gap and plays its move, unless that cannot lead to a likely game.
  std::optional<Node> guess(const Node& node, const Edit& edit);

  /// Whether to guess at more moves when the transcript has none left.
  bool may_complete(const Node& node) const;
  /// Offers the line as a whole game.
  void finish(const Node& node);

  /// Counts a step; false once the budget is spent.
  bool step() { return ++steps_ <= budget_; }
  bool out_of_budget() const { return steps_ > budget_; }
  std::uint64_t steps() const { return steps_; }
  /// Whether the transcript needs no edit.
  bool sound() const { return sound_; }
  /// Whether the transcript has legal readings, but they all stop too far from the end to be completed.
  bool stops_short() const { return stops_short_ && !found_any(); }
  bool found_any() const { return !candidates_.empty(); }
  /// Also those that later ones have left far behind.
  const std::vector<Candidate>& found() const { return candidates_; }
  /// Each game once, the likeliest first.
  std::vector<Candidate> ranked() const;
  /// The game as it stands, if it is legal and at or near its end, however unlikely.
  const std::optional<Candidate>& as_written() const { return as_written_; }

 private:
  /// A game that costs this much more than the best is some 20,000 times less likely, and is dropped.
  static constexpr Cost window = 100;

  struct Ply {
    Position position;
    Square move;
    /// Of the play up to and including this move, by a tournament player and by one who picks any legal move. Only
    /// the first `judged_` plies have them.
    Cost skilled = 0;
    Cost aimless = 0;

    Cost cost() const { return std::min(skilled, aimless); }
  };
  struct Judgement {
    Position position;
    Square previous;
    MoveCosts costs;
  };

  /// The cost of the line's first moves, or any cost above `limit`. Most lines prove illegal and never need it.
  Cost play_cost(int plies, Cost limit);
  Candidate candidate(const Node& node, std::optional<ResultSlip> result, Cost cost);
  const MoveCosts& judge(Position position, Square previous);
  bool result_is_known() const {
    return !transcript_.ends_early && transcript_.result.kind != WrittenResult::Kind::none;
  }

  const Transcript& transcript_;
  std::uint64_t budget_;
  std::uint64_t steps_ = 0;
  Symmetry applied_ = Symmetry::identity;
  std::array<Ply, 64> line_{};
  int judged_ = 0;
  std::vector<Edit> edits_;
  std::vector<Judgement> judgements_ = std::vector<Judgement>(2048);
  std::vector<Candidate> candidates_;
  std::optional<Candidate> as_written_;
  Cost worst_kept_ = std::numeric_limits<Cost>::max();
  bool sound_ = false;
  bool stops_short_ = false;
};

/// Tries every reading of a transcript that the slips left at `start` allow.
void explore(Search& search, const Node& start, const std::vector<Square>& list);
void explore(Search& search, const Node& start, const SheetNumbers& sheet);

}  // namespace flipbook::repair
