#pragma once

#include "core/replay/game.h"
#include "formats/records/aspect.h"
#include "formats/system/buffer.h"

namespace flipbook::typed {

/// What a game with captions holds.
constexpr Aspects captioned_aspects{
    {Field::black, Field::white, Field::event, Field::date, Field::round, Field::site, Field::comment},
    {Aspect::result, Aspect::ending, Aspect::moves}};

/// Writes lines such as "Black: Ash", and returns what it had to change.
Aspects write_captions(const Game& game, Buffer& out);
/// What follows "Result: ", as in "33-31 (timeout)".
std::string result_in_caption(const Result& result);
/// Writes only the players and the result, which is all that a forfeit or a bye has.
Aspects write_pairing(const Game& game, Buffer& out);

/// Why typed text cannot hold this record; empty if it can.
std::string_view refusal_of_text(const Game& game);

}  // namespace flipbook::typed
