#pragma once

// A spreadsheet's headings, read with the same phrases as captions.

#include <optional>
#include <string>
#include <string_view>

#include "core/record/record.h"
#include "formats/records/captions/sorts.h"

namespace flipbook::typed {

struct ColumnHeading {
  /// What all its words mean; empty if one of them is unknown.
  Sorts sorts;
  std::optional<Colour> side;
  /// The side is "1" or "2", which need not be a colour.
  bool is_numbered = false;

  std::optional<Field> field() const;
};

/// "Black", "Pions noirs", "black_rating", "BlackScore", "黒石数".
ColumnHeading read_heading(std::string_view text);

/// If the first line has only headings and the second their values, removes both and returns them as one line of labels
/// and values. Otherwise it is empty.
std::string take_headed_values(std::string_view& lines);

}  // namespace flipbook::typed
