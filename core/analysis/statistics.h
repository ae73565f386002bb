#pragma once

// Counts over games. They are all sums, so the counts of any parts of an archive add up to those of the whole.

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/analysis/openings.h"
#include "core/base/key_table.h"
#include "core/replay/outcome.h"

namespace flipbook {

/// What a table's rows are. `move` is the moves from one position.
enum class Grouping : std::uint8_t { summary, player, event, year, opening, length, square, margin, move };

constexpr std::array<std::string_view, 9> grouping_names{"summary", "player", "event",  "year", "opening",
                                                         "length",  "square", "margin", "move"};

constexpr std::string_view to_string(Grouping grouping) { return grouping_names[static_cast<std::size_t>(grouping)]; }

/// A grouping's counters, in the order of a row.
std::span<const std::string_view> counter_names(Grouping grouping);
/// The rows of these end with the results of one player, by colour.
constexpr bool can_follow_player(Grouping grouping) {
  return grouping == Grouping::opening || grouping == Grouping::move;
}
/// How many counters come before those.
std::size_t own_counter_count(Grouping grouping);

/// Rows of counters, by key. An unknown key is empty.
class Counts {
 public:
  explicit Counts(Grouping grouping) : width_(counter_names(grouping).size()) {}

  /// Valid until the next call.
  std::span<std::int64_t> row(std::string_view key) {
    const auto [number, is_new] = keys_.add(key);
    if (is_new) [[unlikely]]
      values_.resize(values_.size() + width_);
    return std::span(values_).subspan(number * width_, width_);
  }
  /// The row whose key `spell()` gives, found more quickly by a small number that stands for that key.
  template <class Spell>
  std::span<std::int64_t> row(std::size_t shortcut, Spell spell) {
    if (shortcut >= shortcuts_.size()) [[unlikely]]
      shortcuts_.resize(shortcut + 1, none);
    if (shortcuts_[shortcut] == none) [[unlikely]] {
      const std::int64_t* start = row(spell()).data();
      shortcuts_[shortcut] = static_cast<std::size_t>(start - values_.data());
    }
    return std::span(values_).subspan(shortcuts_[shortcut], width_);
  }

  void add(const Counts& other);

  struct Row {
    std::string_view key;
    std::span<const std::int64_t> values;
  };
  /// In no particular order.
  std::vector<Row> rows() const;

 private:
  static constexpr std::size_t none = ~std::size_t{0};

  std::size_t width_;
  KeyTable keys_;
  std::vector<std::int64_t> values_;
  std::vector<std::size_t> shortcuts_;
};

/// Whether the player who is followed has this colour in a game.
using HasColour = std::function<bool(const Record&, Colour)>;

/// Counts the moves that games play from one position, as the position's own orientation shows them.
class TreeCounter {
 public:
  /// Games that came out alike.
  struct Ends {
    Conclusion conclusion;
    /// By colour.
    std::array<bool, 2> is_followed;
    std::int64_t games;
  };

  TreeCounter(Position position, Colour to_move);

  Position position() const { return images_[0]; }
  Colour to_move() const { return to_move_; }
  std::span<const Position> images() const { return images_; }

  /// Does nothing unless `image` is one of the position's.
  void count(Counts& counts, Position image, Square move, const Ends& ends) const;

 private:
  Colour to_move_;
  std::array<Position, all_symmetries.size()> images_;
};

class Statistics {
 public:
  /// `openings` is needed to group by opening, and `tree` to group by move; both must outlive this.
  explicit Statistics(std::vector<Grouping> groupings, const Openings* openings = nullptr, const Board* tree = nullptr);

  void add(std::span<const Record> records, std::span<const Verdict> verdicts);
  void add(const Statistics& other);
  /// Statistics that are only added to need no `has_colour`.
  void follow_player(HasColour has_colour = {}) {
    follows_player_ = true;
    has_colour_ = std::move(has_colour);
  }
  bool follows_player() const { return follows_player_; }
  /// Gives each player one row, under the spelling that has the most games.
  void join_spellings();

  Counts& operator[](Grouping grouping) { return counts_[static_cast<std::size_t>(grouping)]; }
  const Counts& operator[](Grouping grouping) const { return counts_[static_cast<std::size_t>(grouping)]; }

 private:
  std::vector<Grouping> groupings_;
  const Openings* openings_;
  const Board* tree_;
  bool follows_player_ = false;
  HasColour has_colour_;
  std::vector<Counts> counts_;
};

}  // namespace flipbook
