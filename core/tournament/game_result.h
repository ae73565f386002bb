#pragma once

#include "core/tournament/event.h"

namespace flipbook {

/// What an event would count of this game: a pairing with its result, but no players, round or moves.
Pairing result_in_event(const Game& game);

}  // namespace flipbook
