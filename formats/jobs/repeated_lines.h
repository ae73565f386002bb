#pragma once

#include <span>
#include <vector>

#include "core/record/origin.h"
#include "core/record/owned_record.h"

namespace flipbook {

struct ListLine {
  OwnedRecord record;
  Origin origin;
};

/// A pairing program's files repeat one another, as its work file does each round's results. This leaves one line for
/// each game of an event, with all that its copies say, and returns the index that each had. It throws a `Failure` if
/// two copies have different results.
std::vector<std::size_t> merge_repeated_lines(std::vector<ListLine>& lines);

}  // namespace flipbook
