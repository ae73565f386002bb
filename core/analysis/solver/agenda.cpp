#include "core/analysis/solver/agenda.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/analysis/solver/tuning.h"

namespace flipbook::endgame {
namespace {

/// About how many times as long a position takes with one more.
constexpr double cost_of_an_empty_square = 2.0;
/// With this many fewer than the most, an inquiry is a slight part of the work.
constexpr int slight_by_squares = 8;
/// Of the work that is left of an inquiry, what a search that does not end it has usually done.
constexpr double share_of_a_trial = 0.05;
constexpr double share_of_a_proof = 0.45;

}  // namespace

Inquiry Inquiry::into(Position position) {
  const bool has_trial = position.empties() >= trial_from;
  return {.position = position,
          .rigour = has_trial ? Rigour::trial : Rigour::proof,
          .needs_proof = has_trial,
          .needs_guess = true};
}

Inquiry Inquiry::beside(Position position, int threshold, Rigour rigour) {
  return {.position = position, .rigour = rigour, .lower = threshold - 1, .upper = threshold + 1};
}

int Inquiry::threshold() const { return std::clamp(guess | 1, lower + 1, upper - 1); }

Agenda::Agenda(std::vector<Inquiry> inquiries, std::function<void(double)> tell)
    : inquiries_(std::move(inquiries)), order_(inquiries_.size()), tell_(std::move(tell)) {
  // The slight inquiries are answered first, and give the pace from which the time left is told.
  const int most = empties() - slight_by_squares;
  const auto is_slight = [&](int index) { return inquiries_[index].position.empties() <= most; };
  std::iota(order_.begin(), order_.end(), 0);
  slight_ = static_cast<int>(std::stable_partition(order_.begin(), order_.end(), is_slight) - order_.begin());
  std::reverse(order_.begin(), order_.begin() + slight_);
  if (!tell_) return;
  double whole = 0;
  for (const Inquiry& inquiry : inquiries_)
    whole += work_left_.emplace_back(std::pow(cost_of_an_empty_square, inquiry.position.empties()));
  for (double& work : work_left_) work /= whole;
}

const std::vector<Inquiry>& Agenda::inquiries() const { return inquiries_; }
int Agenda::size() const { return static_cast<int>(inquiries_.size()); }
const Inquiry& Agenda::operator[](int index) const { return inquiries_[index]; }
int Agenda::due() const { return answered_ < slight_ ? slight_ : size(); }
int Agenda::index_after(int started) const { return order_[started]; }
bool Agenda::is_answered() const { return answered_ == size(); }

int Agenda::empties() const {
  int most = 0;
  for (const Inquiry& inquiry : inquiries_) most = std::max(most, inquiry.position.empties());
  return most;
}

void Agenda::start_from(int index, int guess) {
  inquiries_[index].guess = guess;
  inquiries_[index].needs_guess = false;
}

bool Agenda::hear(int index, int bound) {
  Inquiry& inquiry = inquiries_[index];
  (bound > inquiry.threshold() ? inquiry.lower : inquiry.upper) = bound;
  inquiry.guess = bound;
  const double share = inquiry.rigour == Rigour::trial ? share_of_a_trial : share_of_a_proof;
  // Proving first that the trial's value is reached takes a little less than starting with the other side.
  if (inquiry.lower >= inquiry.upper && inquiry.needs_proof) inquiry = {inquiry.position, bound - 1};
  const bool goes_on = inquiry.lower < inquiry.upper;
  answered_ += goes_on ? 0 : 1;
  if (tell_) credit(index, goes_on ? share : 1);
  return goes_on;
}

void Agenda::credit(int index, double share) {
  work_done_ += share * work_left_[index];
  work_left_[index] *= 1 - share;
  tell_(is_answered() ? 1 : std::min(work_done_, 1.0));
}

}  // namespace flipbook::endgame
