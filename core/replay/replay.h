#pragma once

#include <span>

#include "core/record/record.h"
#include "core/replay/verdict.h"
#include "core/rules/simd.h"

namespace flipbook {

/// Replay is quickest for a multiple of this many records.
constexpr std::size_t records_replayed_together = 256;

/// Gives each record its verdict. 8×8 games go through the vector kernel as far as they are legal, and the rest through
/// `replay_one`. `scoring` demands one way of counting of results whose format does not fix one.
void replay(std::span<const Record> records, std::span<Verdict> verdicts, Scoring scoring = Scoring::either,
            Simd path = active_simd());

/// The same verdict for a single game, by the quickest engine for its board.
Verdict replay_one(const Record& record, Scoring scoring = Scoring::either);

/// A verdict by the plain engine, with the board on which it stopped.
struct PlainReplay {
  Verdict verdict;
  Board board;
};

PlainReplay replay_plainly(const Record& record, Scoring scoring = Scoring::either);

}  // namespace flipbook
