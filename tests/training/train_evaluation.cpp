// Trains the evaluation that orders the solver's moves; docs/solver.md gives the method and the command.
// Games come on standard input, and core/analysis/solver/weights.inc goes to standard output.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <random>

#include "core/analysis/solver/solver.h"
#include "core/analysis/solver/workspace.h"
#include "tests/support/scored_games.h"

namespace {

using namespace flipbook;
using namespace flipbook::endgame;

constexpr int fewest_empties = 8;
constexpr int most_trained_empties = 24;
constexpr int most_random_moves = 5;
constexpr int label_depth = 5;
constexpr int epochs = 16;
constexpr std::array<std::size_t, stages> samples_by_stage{3'000'000, 1'500'000, 1'000'000};

struct Sample {
  Position position;
  float value;
};

using Terms = std::array<std::size_t, term_count>;

Terms terms_of(Position position) {
  Terms terms{};
  std::size_t next = 0;
  Patterns(position).for_each_term(count(position.legal_moves()), count(position.passed().legal_moves()),
                                   position.empties(), [&](std::size_t place) { terms[next++] = place; });
  return terms;
}

class Trainer {
 public:
  explicit Trainer(std::vector<test::ScoredGame> games) : games_(std::move(games)) {}

  /// Each stage starts from the weights of the one before, and learns from searches that end in the stages before.
  std::string train() {
    for (int stage = 0; stage < stages; ++stage) {
      write_stage(stage);
      std::vector<Sample> samples = draw_samples(stage);
      const std::vector<Sample> unseen(samples.end() - static_cast<std::ptrdiff_t>(samples.size() / 50), samples.end());
      samples.resize(samples.size() - unseen.size());
      fit(samples);
      write_stage(stage);
      fmt::print(stderr, "stage {}: {} positions; root mean square error {:.2f} discs, {:.2f} on {} others\n", stage,
                 samples.size(), error_in_discs(samples), error_in_discs(unseen), unseen.size());
    }
    return text_;
  }

 private:
  /// A search meets mostly positions that follow bad moves, so each sample leaves its game by a few random ones.
  std::optional<Position> draw_position(int empties) {
    const auto random_moves = static_cast<int>(random_() % (most_random_moves + 1));
    const std::optional<test::Turn> turn = test::turn_at(games_[random_() % games_.size()], empties + random_moves);
    if (!turn) return std::nullopt;
    Position position = turn->position;
    while (position.empties() > empties) {
      if (position.legal_moves() == 0) position = position.passed();
      Bitboard moves = position.legal_moves();
      if (moves == 0) return std::nullopt;
      for (auto skipped = random_() % count(moves); skipped > 0; --skipped) moves &= moves - 1;
      position = position.after(first_square(moves));
    }
    return position;
  }

  std::vector<Sample> draw_samples(int stage) {
    Solver solver(1 << 20);
    Workspace workspace(1 << 20);
    workspace.weights = text_.data();
    std::vector<Sample> samples;
    while (samples.size() < samples_by_stage[stage]) {
      const int empties = fewest_empties + static_cast<int>(random_() % (most_trained_empties - fewest_empties + 1));
      const std::optional<Position> position = stage_of(empties) == stage ? draw_position(empties) : std::nullopt;
      if (!position) continue;
      const int value =
          stage == 0 ? solver.value(*position) * units_per_disc : workspace.estimate(*position, label_depth);
      samples.push_back({*position, static_cast<float>(value)});
    }
    return samples;
  }

  float error_of(const Terms& terms, float value) const {
    for (const std::size_t place : terms) value -= weights_[place];
    return value;
  }

  /// Least squares by stochastic gradient descent, with each position seen in all its orientations by turns.
  void fit(const std::vector<Sample>& samples) {
    constexpr auto limit = static_cast<float>(max_weight);
    float rate = 0.006F;
    for (int epoch = 0; epoch < epochs; ++epoch, rate *= 0.8F) {
      std::size_t turn = epoch;
      for (const Sample& sample : samples) {
        const Terms terms = terms_of(turned(sample.position, all_symmetries[turn++ % all_symmetries.size()]));
        const float step = rate * error_of(terms, sample.value);
        for (const std::size_t place : terms) weights_[place] = std::clamp(weights_[place] + step, -limit, limit);
      }
    }
  }

  double error_in_discs(const std::vector<Sample>& samples) const {
    double squares = 0;
    for (const Sample& sample : samples) squares += std::pow(error_of(terms_of(sample.position), sample.value), 2);
    return std::sqrt(squares / static_cast<double>(samples.size())) / units_per_disc;
  }

  void write_stage(int stage) {
    std::transform(weights_.begin(), weights_.end(), text_.begin() + stage * stage_size,
                   [](float weight) { return static_cast<char>(zero_weight + std::lround(weight)); });
  }

  std::vector<test::ScoredGame> games_;
  std::mt19937_64 random_{1};
  std::vector<float> weights_ = std::vector<float>(stage_size);
  std::string text_ = std::string(stages * stage_size, zero_weight);
};

}  // namespace

int main() {
  std::vector<test::ScoredGame> games = test::read_scored_games(std::cin);
  std::erase_if(games, [](const test::ScoredGame& game) { return !test::turn_at(game, fewest_empties); });
  if (games.empty()) {
    fmt::print(stderr,
               "usage: train_evaluation < GAMES.tsv > weights.inc\nThe input has no games that are long enough.\n");
    return 2;
  }
  fmt::print("// Generated by tests/training/train_evaluation.cpp from {} games; do not edit.\n", games.size());
  fmt::print("// docs/solver.md gives the method and credits the games.\n");
  const std::string weights = Trainer(std::move(games)).train();
  constexpr std::size_t line_length = 729;
  for (std::size_t at = 0; at < weights.size(); at += line_length) {
    fmt::print("R\"({})\"\n", weights.substr(at, line_length));
  }
}
