#include "formats/reports/statistics_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "core/base/text.h"
#include "core/base/wording.h"

namespace flipbook {
namespace {

bool has_numeric_keys(Grouping grouping) {
  return grouping == Grouping::year || grouping == Grouping::length || grouping == Grouping::margin;
}

}  // namespace

Report::Report(const Statistics& statistics, Grouping grouping, const Board* tree, const Openings* openings)
    : grouping_(grouping), rows_(statistics[grouping].rows()), tree_(tree), openings_(openings) {
  choose_columns();
  if (statistics.follows_player() && can_follow_player(grouping)) add_followed_player();
  for (const std::string_view counter : counter_names(grouping).first(own_counter_count(grouping))) {
    if (std::any_of(columns_.begin(), columns_.end(), [&](const Column& shown) { return shown.name == counter; }))
      continue;
    derive(counter, counter);
    columns_.back().is_usual = false;
  }
  sort_rows();
}

Report::Report(const Statistics& statistics, std::vector<MoveTree::Branch> branches, std::string_view root_moves,
               const Openings* openings)
    : Report(statistics, Grouping::move, nullptr, openings) {
  for (MoveTree::Branch& branch : branches_.emplace(std::move(branches))) {
    branch.line.insert(0, root_moves);
    rows_.push_back(branch.row);
  }
}

void Report::derive(std::string_view name, std::string_view sum, std::string_view divisor, int decimals, double scale) {
  const auto counters = counter_names(grouping_);
  const auto index_of = [&](std::string_view counter) {
    return static_cast<std::size_t>(std::find(counters.begin(), counters.end(), counter) - counters.begin());
  };
  Column& column = columns_.emplace_back(Column{name, {}, {}, decimals});
  while (!sum.empty()) {
    std::string_view term = take_until(sum, ' ');
    const double weight = (term.starts_with('-') ? -scale : scale) * (term.ends_with("/2") ? 0.5 : 1);
    column.terms.emplace_back(index_of(trim(take_until(term, '/'), "-")), weight);
  }
  while (!divisor.empty()) column.divisor.push_back(index_of(take_until(divisor, ' ')));
}

void Report::choose_columns() {
  const auto show = [this](std::string_view counters) {
    while (!counters.empty()) {
      const std::string_view counter = take_until(counters, ' ');
      derive(counter, counter);
    }
  };
  const auto win_rate = [this] { derive("win_rate", "wins draws/2", "wins draws losses", 1, 100); };
  switch (grouping_) {
    case Grouping::player:
      derive("games", "black_games white_games");
      derive("wins", "black_wins white_wins");
      derive("draws", "black_draws white_draws");
      derive("losses", "black_losses white_losses");
      derive("points", "black_wins white_wins black_draws/2 white_draws/2", {}, 1);
      derive("discs", "black_discs white_discs");
      return show(
          "black_games black_wins black_draws black_losses black_discs white_games white_wins white_draws white_losses "
          "white_discs");
    case Grouping::square:
      show("games by_black");
      derive("by_white", "games -by_black");
      derive("mean_move", "move_total", "games", 1);
      show("wins draws losses");
      return win_rate();
    case Grouping::move:
      show("games wins draws losses");
      win_rate();
      return derive("mean_score", "discs", "scored", 2);
    default:
      show(grouping_ == Grouping::summary ? "games ok unfinished mismatch illegal malformed moves passes black_wins "
                                            "white_wins draws wipeouts ended_with_empties"
                                          : "games black_wins white_wins draws");
      derive("black_win_rate", "black_wins draws/2", "black_wins white_wins draws", 1, 100);
      derive("mean_margin", "black_score -white_score", "scored", 2);
      derive("mean_moves", "moves", "games", 2);
  }
}

void Report::sort_rows() {
  std::vector<std::pair<std::array<double, 2>, Row>> ranked;
  for (const Row& row : rows_) {
    std::array<double, 2> rank{-value(row, "games").value_or(0), 0};
    if (grouping_ == Grouping::player) rank = {-value(row, "points").value_or(0), -value(row, "discs").value_or(0)};
    if (has_numeric_keys(grouping_))
      rank = {row.key.empty() ? 1.0 : 0.0, static_cast<double>(parse_integer(row.key).value_or(0))};
    if (grouping_ == Grouping::square) {
      const auto square = parse_square(row.key);
      rank = {square ? square->code() : row.key.ends_with("corner") ? 256.0 : 257.0, 0};
    }
    ranked.emplace_back(rank, row);
  }
  std::sort(ranked.begin(), ranked.end(), [](const auto& a, const auto& b) {
    return std::tie(a.first, a.second.key) < std::tie(b.first, b.second.key);
  });
  for (std::size_t i = 0; i < rows_.size(); ++i) rows_[i] = ranked[i].second;
}

void Report::add_followed_player() {
  const auto counters = counter_names(grouping_).subspan(own_counter_count(grouping_));
  for (const std::string_view counter : counters) derive(counter, counter);
  derive("as_black_win_rate", "as_black_wins as_black_draws/2", "as_black_wins as_black_draws as_black_losses", 1, 100);
  derive("as_white_win_rate", "as_white_wins as_white_draws/2", "as_white_wins as_white_draws as_white_losses", 1, 100);
}

std::vector<ColumnHead> Report::heads(bool every_counter) const {
  const Shown rarely = every_counter ? Shown::usually : Shown::on_request;
  std::vector<ColumnHead> heads;
  if (branches_) heads = {{"line"}, {"depth", true}};
  if (grouping_ != Grouping::summary) heads.push_back({to_string(grouping_), has_numeric_keys(grouping_)});
  for (const Column& column : columns_) heads.push_back({column.name, true, column.is_usual ? Shown::usually : rarely});
  if (grouping_ != Grouping::move) return heads;
  // The followed player's columns come last, so that the others keep their places.
  const auto followed = std::ranges::find(heads, "as_black_games", &ColumnHead::name);
  heads.insert(followed, {{"opening"}, {"position", false, rarely}});
  return heads;
}

const Report::Column& Report::column(std::string_view name) const {
  return *std::find_if(columns_.begin(), columns_.end(), [&](const Column& known) { return known.name == name; });
}

std::optional<double> Report::value(const Row& row, std::string_view name) const {
  const Column& shown = column(name);
  double sum = 0;
  double divisor = shown.divisor.empty() ? 1 : 0;
  for (const auto& [counter, weight] : shown.terms) sum += weight * static_cast<double>(row.values[counter]);
  for (const std::size_t counter : shown.divisor) divisor += static_cast<double>(row.values[counter]);
  return divisor != 0 ? std::optional(sum / divisor) : std::nullopt;
}

Value Report::tree_cell(const Row& row, std::string_view name) const {
  const MoveTree::Branch* branch = branches_ ? &(*branches_)[static_cast<std::size_t>(&row - rows_.data())] : nullptr;
  if (branch == nullptr && tree_ == nullptr) return {};
  if (branch != nullptr && name == "line") return value_of(PlainText{branch->line});
  if (branch != nullptr && name == "depth") return value_of(branch->depth);
  if (name == "position")
    return value_of(branch != nullptr ? Board(branch->position, branch->mover).text() : tree_->text());
  const Position position = branch != nullptr ? branch->position : tree_->position();
  const auto square = parse_square(row.key);
  const bool is_legal = square && square->within(8) && (position.legal_moves() & bit(*square)) != 0;
  return is_legal && openings_ != nullptr ? value_of(openings_->name_of(position.after(*square))) : Value{};
}

Value Report::cell(const Row& row, std::string_view name) const {
  if (name == to_string(grouping_))
    return has_numeric_keys(grouping_) ? value_of(parse_integer(row.key)) : value_of(row.key);
  if (name == "position" || name == "opening" || name == "line" || name == "depth") return tree_cell(row, name);
  const auto number = value(row, name);
  if (!number) return {};
  return column(name).decimals == 0 ? value_of(static_cast<std::int64_t>(*number))
                                    : value_of(Decimal{*number, column(name).decimals});
}

void write_summary_json(const Statistics& statistics, Buffer& out) {
  const Report summary(statistics, Grouping::summary);
  char separator = '{';
  for (const ColumnHead& head : summary.heads(true)) {
    const std::string value = to_string(summary.cell(summary.rows()[0], head.name));
    out << std::exchange(separator, ',') << '"' << head.name << "\":" << (value.empty() ? "null" : value);
  }
  for (const Grouping grouping : {Grouping::margin, Grouping::length}) {
    const Report distribution(statistics, grouping);
    out << ",\"" << to_string(grouping) << "s\":{";
    std::string_view comma;
    for (const Report::Row& row : distribution.rows()) {
      if (!row.key.empty())
        out << std::exchange(comma, ",") << '"' << row.key << "\":" << distribution.count(row, "games");
    }
    out << '}';
  }
  out << "}\n";
}

}  // namespace flipbook
