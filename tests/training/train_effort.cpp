// Trains the solver's guess at the effort of a proof; docs/solver.md gives the method and the command.
// Games come on standard input, and core/analysis/solver/effort_weights.inc goes to standard output.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iostream>
#include <numeric>
#include <random>

#include "core/analysis/solver/stability.h"
#include "core/analysis/solver/workspace.h"
#include "tests/support/scored_games.h"

namespace {

using namespace flipbook;
using namespace flipbook::endgame;

constexpr int scored_empties = 24;
/// The number of choices that are sampled at each number of empty squares. Each one more costs over twice as much.
constexpr std::array<std::pair<int, int>, 8> choices_by_empties{
    {{11, 450'000}, {12, 450'000}, {13, 160'000}, {14, 120'000}, {15, 35'000}, {16, 25'000}, {17, 7'000}, {18, 5'000}}};
/// The moves that the rule of thumb likes best are all proved, and one in so many of the others.
constexpr std::size_t likely_moves = 3;
constexpr int unlikely_share = 6;
/// A move that fails counts as this many times its own proof and the best one: it is rare, and a logarithm hides it.
constexpr float failure_factor = 8;
constexpr int epochs = 3;

/// A side that reaches the threshold, and must choose how.
struct Choice {
  Position position;
  int threshold;
};

struct Proof {
  Prospect prospect;
  float nodes;
  bool has_held;
};

/// Some of the moves of one choice, of which at least one holds.
using Sample = std::vector<Proof>;

class Sampler {
 public:
  explicit Sampler(const std::vector<test::ScoredGame>& games) {
    // The proofs are those of a solver that has only the rule of thumb.
    workspace_.effort = {no_groups_.data(), no_rows_.data()};
    for (const test::ScoredGame& game : games) {
      const std::optional<test::Turn> turn = test::turn_at(game, scored_empties);
      const int value = 2 * game.theoretical - max_value;
      if (turn && std::abs(value) < max_value)
        roots_.push_back({turn->position, turn->to_move == Colour::black ? value : -value});
    }
  }

  bool is_empty() const { return roots_.empty(); }

  Sample draw(int empties) {
    while (true) {
      // Of two lines, the one with more beside it stands for more of a search.
      const auto [first, first_width] = descend(empties);
      const auto [second, second_width] = descend(empties);
      Sample sample = prove(first_width > second_width ? first : second);
      if (std::ranges::any_of(sample, &Proof::has_held)) return sample;
    }
  }

 private:
  /// The positions after each move, the likeliest first.
  std::vector<Prospect> prospects(const Choice& choice) {
    std::vector<Prospect> all;
    for (Bitboard moves = choice.position.legal_moves(); moves != 0; moves &= moves - 1) {
      const Position next = choice.position.after(first_square(moves));
      all.push_back({next, next.legal_moves(), next.passed().legal_moves(), workspace_.estimate(next, 0),
                     count(stable_among(next.other, empty_in(next))), -choice.threshold});
    }
    std::ranges::stable_sort(all, {}, effort_by_rule);
    return all;
  }

  /// Follows one line of the proof of a game's theoretical score: the loser plays at random, and the winner by rule.
  /// Also gives the product of the loser's numbers of moves.
  std::pair<Choice, double> descend(int empties) {
    while (true) {
      Choice choice = roots_[random_() % roots_.size()];
      bool wins = random_() % 2 == 0;
      choice.threshold += wins ? -1 : 1;
      double width = 1;
      for (; choice.position.empties() > empties && !choice.position.is_over(); wins = !wins) {
        Bitboard moves = choice.position.legal_moves();
        Position next = choice.position.passed();
        if (moves != 0 && wins) next = prospects(choice).front().position;
        if (moves != 0 && !wins) {
          width *= count(moves);
          for (auto skipped = random_() % count(moves); skipped > 0; --skipped) moves &= moves - 1;
          next = choice.position.after(first_square(moves));
        }
        choice = {next, -choice.threshold};
      }
      if (wins && count(choice.position.legal_moves()) > 1) return {choice, width};
    }
  }

  Sample prove(const Choice& choice) {
    tables_.proofs.age();
    Sample sample;
    for (const Prospect& prospect : prospects(choice)) {
      // The search orders no moves where one of them secures enough discs.
      if (max_value - 2 * prospect.stable < prospect.threshold) return {};
    }
    for (const Prospect& prospect : prospects(choice)) {
      if (sample.size() >= likely_moves && random_() % unlikely_share != 0) continue;
      const std::uint64_t before = workspace_.nodes;
      Agenda agenda({Inquiry::beside(prospect.position, prospect.threshold, Rigour::proof)});
      workspace_.answer(agenda, {tables_});
      const bool has_held = agenda[0].guess < prospect.threshold;
      sample.push_back({prospect, static_cast<float>(workspace_.nodes - before), has_held});
    }
    return sample;
  }

  static constexpr std::size_t table_bytes = 2 << 20;

  std::vector<Choice> roots_;
  std::mt19937_64 random_{1};
  std::string no_groups_ = std::string(stage_size, zero_weight);
  std::vector<HiddenRow> no_rows_ = std::vector<HiddenRow>(hidden_rows);
  Tables tables_{table_bytes};
  Workspace workspace_{table_bytes};
};

float least_nodes(const Sample& sample) {
  float least = INFINITY;
  for (const Proof& proof : sample) least = proof.has_held ? std::min(least, proof.nodes) : least;
  return least;
}

/// The guess in floating point, in doublings.
class Model {
 public:
  Model() {
    std::mt19937_64 random(2);
    for (Units& row : rows_) {
      for (float& weight : row) weight = static_cast<float>(random() % 1001) / 4000 - 0.125F;
    }
    for (int empties = 0; empties < rows_per_input; ++empties) rows_[empties][0] += static_cast<float>(empties) - 2;
  }

  /// One step of gradient descent on the squared error, in which the differences between the moves count most.
  void learn(const Sample& sample, Symmetry symmetry, float rate) {
    constexpr float share_of_mean = 0.3F;
    constexpr float group_rate = 4;
    constexpr float group_limit = float{max_weight} * effort_weight_scale / units_per_doubling;
    const float least = least_nodes(sample);
    std::vector<Guess> guesses;
    float mean = 0;
    for (const Proof& proof : sample) {
      Guess& guess = guesses.emplace_back(guess_at(proof.prospect, symmetry));
      guess.effort -= std::log2(proof.has_held ? proof.nodes + 4 : failure_factor * (proof.nodes + least));
      mean += guess.effort / static_cast<float>(sample.size());
    }
    // A long proof matters more than a short one with as many empty squares.
    const float usual_nodes = std::exp2(static_cast<float>(sample.front().prospect.position.empties()) - 2.5F);
    rate *= std::min(3.0F, std::sqrt(least / usual_nodes));
    for (const Guess& guess : guesses) {
      const float step = -rate * (guess.effort - (1 - share_of_mean) * mean);
      for (const std::size_t place : guess.places)
        groups_[place] = std::clamp(groups_[place] + group_rate * step, -group_limit, group_limit);
      Units change;
      for (int unit = 0; unit < hidden_units; ++unit) change[unit] = guess.hidden[unit] > 0 ? sign_of(unit) * step : 0;
      for (const int row : guess.rows) add(rows_[row], change);
    }
  }

  float effort(const Prospect& prospect) const { return guess_at(prospect, all_symmetries.front()).effort; }

  void print() const {
    constexpr std::size_t line_length = 729;
    std::string text;
    for (const float weight : groups_)
      text += static_cast<char>(zero_weight + std::lround(weight * units_per_doubling / effort_weight_scale));
    fmt::print("static constexpr char groups[] =\n");
    for (std::size_t at = 0; at < text.size(); at += line_length)
      fmt::print("R\"({})\"\n", text.substr(at, line_length));
    fmt::print(";\nstatic constexpr HiddenRow rows[]{{\n");
    for (const Units& row : rows_) {
      std::array<long, hidden_units> whole{};
      std::ranges::transform(row, whole.begin(), [](float weight) { return std::lround(weight * units_per_doubling); });
      fmt::print("{{{{{}}}}},\n", fmt::join(whole, ","));
    }
    fmt::print("}};\n");
  }

 private:
  using Units = std::array<float, hidden_units>;

  struct Guess {
    std::array<std::size_t, term_count> places;
    std::array<int, effort_inputs> rows;
    Units hidden;
    float effort;
  };

  static float sign_of(int unit) { return unit % 2 == 0 ? 1 : -1; }
  static void add(Units& total, const Units& term) {
    for (int unit = 0; unit < hidden_units; ++unit) total[unit] += term[unit];
  }

  Guess guess_at(const Prospect& prospect, Symmetry symmetry) const {
    Guess guess{.effort = static_cast<float>(effort_by_rule(prospect)) / units_per_doubling};
    std::size_t next = 0;
    Patterns(turned(prospect.position, symmetry))
        .for_each_term(count(prospect.moves), count(prospect.opposing_moves), prospect.position.empties(),
                       [&](std::size_t place) { guess.effort += groups_[guess.places[next++] = place]; });
    next = 0;
    for_each_row(prospect, [&](int row) { add(guess.hidden, rows_[guess.rows[next++] = row]); });
    for (int unit = 0; unit < hidden_units; ++unit) guess.effort += sign_of(unit) * std::max(guess.hidden[unit], 0.0F);
    return guess;
  }

  std::vector<float> groups_ = std::vector<float>(stage_size);
  std::vector<Units> rows_ = std::vector<Units>(hidden_rows);
};

/// The nodes that the moves take in this order, up to the first that holds.
float nodes_in_order(const Sample& sample) {
  float nodes = 0;
  for (const Proof& proof : sample) {
    nodes += proof.nodes;
    if (proof.has_held) break;
  }
  return nodes;
}

void report(const Model& model, std::vector<Sample> unseen) {
  for (const auto& [empties, choices] : choices_by_empties) {
    double by_rule = 0;
    double by_model = 0;
    for (Sample& sample : unseen) {
      if (sample.front().prospect.position.empties() + 1 != empties) continue;
      by_rule += nodes_in_order(sample);
      std::ranges::sort(sample, {}, [&](const Proof& proof) { return model.effort(proof.prospect); });
      by_model += nodes_in_order(sample);
    }
    fmt::print(stderr, "{} empty squares: the model's choices take {:.3f} of the rule's nodes\n", empties,
               by_model / by_rule);
  }
}

Model train(std::vector<Sample> samples) {
  constexpr float first_rate = 0.002F;
  std::mt19937_64 random(3);
  for (std::size_t left = samples.size(); left > 1; --left) std::swap(samples[left - 1], samples[random() % left]);
  const std::size_t seen = samples.size() - samples.size() / 25;
  Model model;
  for (std::size_t step = 0; step < epochs * seen; ++step) {
    const float rate = first_rate * (1 - static_cast<float>(step) / static_cast<float>(epochs * seen));
    model.learn(samples[step % seen], all_symmetries[random() % all_symmetries.size()], rate);
  }
  report(model, {samples.begin() + static_cast<std::ptrdiff_t>(seen), samples.end()});
  return model;
}

}  // namespace

int main() {
  const std::vector<test::ScoredGame> games = test::read_scored_games(std::cin);
  Sampler sampler(games);
  if (sampler.is_empty()) {
    fmt::print(stderr,
               "usage: train_effort < GAMES.tsv > effort_weights.inc\nThe input has no games that are long enough.\n");
    return 2;
  }
  std::vector<Sample> samples;
  for (const auto& [empties, choices] : choices_by_empties) {
    for (int choice = 0; choice < choices; ++choice) samples.push_back(sampler.draw(empties));
  }
  fmt::print("// Generated by tests/training/train_effort.cpp from {} games; do not edit.\n", games.size());
  fmt::print("// docs/solver.md gives the method and credits the games.\n");
  train(std::move(samples)).print();
}
