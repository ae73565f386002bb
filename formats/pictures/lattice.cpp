#include "formats/pictures/lattice.h"

#include <algorithm>
#include <deque>
#include <map>
#include <numeric>
#include <optional>

#include "formats/pictures/crossings.h"

namespace flipbook::pictures {
namespace {

/// How far a crossing may lie from where it is expected, in squares.
constexpr float leeway = 0.2F;
/// The inner crossings of a board, less a few; and of one that is half out of the picture.
constexpr std::size_t fewest_nodes = 40;
constexpr std::size_t fewest_nodes_at_edge = 27;
/// Anything wider is squared paper.
constexpr int widest_lattice = 48;

/// A node's column and row.
using Place = std::pair<int, int>;
using Nodes = std::map<Place, Point>;

class CrossingIndex {
 public:
  explicit CrossingIndex(std::span<const Point> crossings) : crossings_(crossings), by_height_(crossings.size()) {
    std::iota(by_height_.begin(), by_height_.end(), 0);
    std::ranges::stable_sort(by_height_, {}, [&](std::size_t i) { return crossings[i].y; });
  }

  /// The nearest first.
  std::vector<std::size_t> around(Point point, float reach) const {
    std::vector<std::size_t> near;
    auto next =
        std::ranges::lower_bound(by_height_, point.y - reach, {}, [&](std::size_t i) { return crossings_[i].y; });
    for (; next != by_height_.end() && crossings_[*next].y <= point.y + reach; ++next) {
      if (const Point offset = crossings_[*next] - point; dot(offset, offset) <= reach * reach) near.push_back(*next);
    }
    std::ranges::stable_sort(near, {}, [&](std::size_t i) { return (crossings_[i] - point).length(); });
    return near;
  }

 private:
  std::span<const Point> crossings_;
  std::vector<std::size_t> by_height_;
};

struct Expected {
  Point place;
  float square;
};

/// Fits a flat grid to the nodes within `reach`, the nearer the more closely. None if they lie on one line.
std::optional<Expected> expected_at(const Nodes& nodes, Place at, int reach) {
  std::vector<std::tuple<Point, Point, float>> known;
  Point mean_step;
  Point mean_place;
  float total = 0;
  for (int column = at.first - reach; column <= at.first + reach; ++column) {
    for (auto node = nodes.lower_bound({column, at.second - reach});
         node != nodes.end() && node->first <= Place{column, at.second + reach}; ++node) {
      const Point step{static_cast<float>(column - at.first), static_cast<float>(node->first.second - at.second)};
      const float weight = 1 / (1 + dot(step, step) * dot(step, step));
      known.emplace_back(step, node->second, weight);
      mean_step = mean_step + step * weight, mean_place = mean_place + node->second * weight, total += weight;
    }
  }
  if (known.size() < 3) return std::nullopt;
  mean_step = mean_step * (1 / total), mean_place = mean_place * (1 / total);
  Point spread_across, spread_down, pull_across, pull_down;
  for (const auto& [step, place, weight] : known) {
    const Point own = (step - mean_step) * (weight / total);
    spread_across = spread_across + (step - mean_step) * own.x,
    pull_across = pull_across + (place - mean_place) * own.x;
    spread_down = spread_down + (step - mean_step) * own.y, pull_down = pull_down + (place - mean_place) * own.y;
  }
  const float determinant = cross(spread_across, spread_down);
  if (determinant < 1e-3F) return std::nullopt;
  const Point across = (pull_across * spread_down.y - pull_down * spread_across.y) * (1 / determinant);
  const Point down = (pull_down * spread_across.x - pull_across * spread_down.x) * (1 / determinant);
  return Expected{mean_place - across * mean_step.x - down * mean_step.y, std::sqrt(std::abs(cross(across, down)))};
}

class LatticeFinder {
 public:
  explicit LatticeFinder(std::span<const Point> crossings)
      : crossings_(crossings), index_(crossings), is_tried_(crossings.size()) {}

  /// Empty unless the crossing is in the middle of four squares that no grid has taken.
  Nodes grow_from(std::size_t seed) {
    Nodes nodes = is_tried_[seed] ? Nodes{} : first_nodes(crossings_[seed]);
    std::deque<Place> waiting;
    for (const auto& node : nodes) waiting.push_back(node.first);
    for (; !waiting.empty(); waiting.pop_front()) {
      for (int neighbour = 0; neighbour < 9; ++neighbour) {
        const Place place{waiting[0].first + neighbour % 3 - 1, waiting[0].second + neighbour / 3 - 1};
        if (std::max(std::abs(place.first), std::abs(place.second)) > widest_lattice || nodes.contains(place)) continue;
        const std::optional<Expected> expected = expected_at(nodes, place, 2);
        if (!expected || expected->square < smallest_square / 2) continue;
        const std::vector<std::size_t> near = index_.around(expected->place, leeway * expected->square);
        if (near.empty()) continue;
        nodes[place] = crossings_[near[0]];
        is_tried_[near[0]] = true;
        waiting.push_back(place);
      }
    }
    for (const auto& node : nodes) is_tried_[index_.around(node.second, 0)[0]] = true;
    return nodes;
  }

 private:
  Nodes first_nodes(Point middle) const {
    constexpr std::size_t most_neighbours = 7;
    std::vector<std::size_t> near = index_.around(middle, 1.3F * largest_square);
    near.resize(std::min(near.size(), most_neighbours));
    for (std::size_t second = 2; second < near.size(); ++second) {
      for (std::size_t first = 1; first < second; ++first) {
        Nodes nodes = four_squares(middle, crossings_[near[first]] - middle, crossings_[near[second]] - middle);
        if (!nodes.empty()) return nodes;
      }
    }
    return {};
  }

  Nodes four_squares(Point middle, Point across, Point down) const {
    // No diagonal is as short as a side, even in a steep view.
    constexpr float most_stretch = 1.8F;
    if (down.length() > most_stretch * across.length() ||
        std::min((down - across).length(), (down + across).length()) < down.length())
      return {};
    // Most pictures are upright, and their squares are then read only once.
    if (std::abs(across.x) < std::abs(down.x)) std::swap(across, down);
    if (across.x < 0) across = across * -1;
    if (cross(across, down) < 0) down = down * -1;
    Nodes nodes;
    for (int node = 0; node < 9; ++node) {
      const Place place{node % 3 - 1, node / 3 - 1};
      const Point expected =
          middle + across * static_cast<float>(place.first) + down * static_cast<float>(place.second);
      const std::vector<std::size_t> near = index_.around(expected, leeway * across.length());
      if (near.empty()) return {};
      nodes[place] = crossings_[near[0]];
    }
    return nodes;
  }

  std::span<const Point> crossings_;
  CrossingIndex index_;
  std::vector<bool> is_tried_;
};

/// Beyond the nodes' reach, the farther ones have their say.
std::optional<Expected> expected_near_or_far(const Nodes& nodes, Place at) {
  constexpr int usual_reach = 3;
  const std::optional<Expected> expected = expected_at(nodes, at, usual_reach);
  return expected ? expected : expected_at(nodes, at, 2 * usual_reach + 1);
}

/// The first and the last node of a lattice.
struct Span {
  Place first;
  Place last;

  /// A grid that is too narrow for a board and its frame may go on past the image's edge. False if none does.
  bool reach_out_of(const Image& image, const Nodes& nodes, int Place::*axis) {
    const int missing = 9 - (last.*axis - first.*axis);
    const Place middle{(first.first + last.first) / 2, (first.second + last.second) / 2};
    bool has_grown = false;
    for (const auto& [end, step] : {std::pair(&(first.*axis), -1), std::pair(&(last.*axis), 1)}) {
      Place beyond = middle;
      beyond.*axis = *end + step;
      const std::optional<Expected> expected = missing > 0 ? expected_near_or_far(nodes, beyond) : std::nullopt;
      if (!expected || image.depth_of(expected->place) > -expected->square / 2) continue;
      *end += step * missing;
      has_grown = true;
    }
    return has_grown;
  }
};

/// With one more square all round, since a board's frame may look like no grid.
std::optional<Lattice> lattice_of(const Nodes& nodes, const Image& image, float scale) {
  if (nodes.size() < fewest_nodes_at_edge) return std::nullopt;
  const auto [top, bottom] = std::ranges::minmax_element(nodes, {}, [](const auto& node) { return node.first.second; });
  Span span{{nodes.begin()->first.first - 1, top->first.second - 1},
            {nodes.rbegin()->first.first + 1, bottom->first.second + 1}};
  const bool leaves_sideways = span.reach_out_of(image, nodes, &Place::first);
  if (!span.reach_out_of(image, nodes, &Place::second) && !leaves_sideways && nodes.size() < fewest_nodes)
    return std::nullopt;
  const Place corner = span.first;
  Lattice lattice(span.last.first - corner.first, span.last.second - corner.second);
  if (std::min(lattice.columns(), lattice.rows()) < 8 || std::max(lattice.columns(), lattice.rows()) > widest_lattice)
    return std::nullopt;
  for (int row = 0; row <= lattice.rows(); ++row) {
    for (int column = 0; column <= lattice.columns(); ++column) {
      const Place place{corner.first + column, corner.second + row};
      // Also for one that is seen: a frame's thickness or a stroke of the pen may have moved it.
      const std::optional<Expected> expected = expected_near_or_far(nodes, place);
      if (expected)
        lattice.node(column, row) = {expected->place * scale, nodes.contains(place),
                                     image.depth_of(expected->place) < -expected->square / 2};
    }
  }
  return lattice;
}

}  // namespace

Lattice Lattice::turned() const {
  Lattice other(rows_, columns_);
  for (int row = 0; row <= columns_; ++row) {
    for (int column = 0; column <= rows_; ++column) other.node(column, row) = node(row, rows_ - column);
  }
  return other;
}

Lattice Lattice::mirrored() const {
  Lattice other = *this;
  for (int row = 0; row <= rows_; ++row) std::reverse(&other.node(0, row), &other.node(columns_, row) + 1);
  return other;
}

std::vector<Lattice> find_lattices(std::span<const Point> crossings, const Image& image, float scale) {
  LatticeFinder finder(crossings);
  std::vector<Lattice> lattices;
  for (std::size_t seed = 0; seed < crossings.size(); ++seed) {
    if (std::optional<Lattice> lattice = lattice_of(finder.grow_from(seed), image, scale))
      lattices.push_back(std::move(*lattice));
  }
  return lattices;
}

}  // namespace flipbook::pictures
