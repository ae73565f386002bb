#pragma once

// A spreadsheet's headings, read with the same phrases as captions.

#include <optional>
#include <string>
#include <string_view>

#include "core/record/record.h"
#include "formats/records/captions/pattern.h"

namespace flipbook::typed {

struct ColumnHeading {
  enum class Topic : std::uint8_t {
    /// No pattern takes all of it.
    unknown,
    /// Neither a name nor a result, such as "Table".
    other,
    player,
    result,
    rating,
    clock,
    id,
    winner,
    loser,
    ending,
    moves,
    start,
    theoretical,
    theoretical_empties,
    /// `field` says which.
    field,
  };

  Topic topic = Topic::unknown;
  Field field = Field::comment;
  std::optional<Colour> side;
  /// The first letter of the word for the side.
  char initial = 0;
  /// The side is only that letter, and the other headings must show which colour it is.
  bool is_letter = false;
  /// The side is "1" or "2", which need not be a colour.
  bool is_numbered = false;
  /// The one that took it.
  std::string_view pattern;

  bool is_known() const { return topic != Topic::unknown; }
};

/// "Black", "Pions noirs", "black_rating", "BlackScore", "黒石数".
ColumnHeading read_heading(std::string_view text);

std::vector<PatternExample> heading_examples();

/// If the first line has only headings and the second their values, removes both and returns them as one line of labels
/// and values. Otherwise it is empty.
std::string take_headed_values(std::string_view& lines);

}  // namespace flipbook::typed
