#pragma once

// The same game, however the board was turned.

#include <string>
#include <string_view>

#include "core/record/batch.h"

namespace flipbook {

/// Bytes that are equal exactly when two games have the same start and the same moves, in any orientation.
/// They are in the record, or else in `scratch`.
std::string_view identity_of(const Record& record, std::string& scratch);

/// The symmetry that makes a game from the usual start open with f5; the identity for any other game.
Symmetry normalizing_symmetry(const Record& record);

/// Adds a turned copy of a game from the usual start to the builder's batch. Variations and markup are dropped, since
/// the squares in them would no longer be right.
Record& turned(const Record& record, Symmetry symmetry, RecordBuilder& builder);

}  // namespace flipbook
