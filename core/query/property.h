#pragma once

// The one table of a game's properties. Each is a column of `score`, a key to sort or split by, and a filter.

#include "core/analysis/openings.h"
#include "core/query/column.h"

namespace flipbook {

/// A game, with what its properties need besides.
struct GameRow {
  const Record& record;
  const Verdict& verdict;
  /// The name of its file.
  std::string_view source;
  /// Null for the well-known ones.
  const Openings* openings = nullptr;
  /// The games of the whole input before it.
  std::uint64_t index = 0;
  /// Where it starts in its file; 0 in a binary one.
  std::uint64_t line = 0;

  Game game() const { return {record, verdict}; }
};

struct Property {
  /// How a filter's text picks values.
  enum class Match : std::uint8_t { ranges, person, words, choice, round, dates };
  enum class Known : std::uint8_t { from_record, after_replay };

  Column<GameRow> column;
  Match match;
  Known known;
  /// For `Match::choice`.
  std::span<const std::string_view> choices = {};
  /// What to sort and split by, if not the column's value.
  Value (*key)(const GameRow&) = nullptr;

  std::string_view name() const { return column.head.name; }
  Value key_of(const GameRow& row) const { return (key != nullptr ? key : column.value)(row); }
};

std::span<const Property> game_properties();
std::vector<std::string_view> property_names();
/// Throws a `UsageError` that lists the near matches. `what` is the user's word for it: "key".
const Property& find_property(std::string_view name, std::string_view what);
/// The properties' columns in the same order, and then `index` and `line`.
Columns<GameRow> game_columns();

/// The moves without separators or passes.
std::string transcript_of(std::span<const Square> moves);

}  // namespace flipbook
