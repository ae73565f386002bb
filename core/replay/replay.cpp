#include "core/replay/replay.h"

#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "core/replay/engines.h"
#include "core/replay/kernel.h"
#include "core/replay/outcome.h"

namespace flipbook {
namespace {

static_assert(std::endian::native == std::endian::little, "moves and passes are packed into words from the low end up");

bool is_reversed_by_writer(const Record& record, const Verdict& verdict, Scoring scoring) {
  return record.may_reverse_result && verdict.moves % 2 == 1 && record.result.form != Result::Form::score &&
         result_agrees(record, {verdict.white_discs, verdict.black_discs}, scoring);
}

/// For a game that the board alone does not decide.
void judge_other_ending(const Record& record, Verdict& verdict) {
  const Ending ending = record.result.ending;
  if (record.details->is_listed && record.moves.empty()) {
    verdict.status = Status::listed;
  } else if (!verdict.over && (ending == Ending::played_out || ending == Ending::tie_break)) {
    verdict.status = Status::unfinished;
    verdict.fault = Fault::unfinished;
  } else if (ending == Ending::tie_break && verdict.black_discs != verdict.white_discs) {
    verdict.status = Status::mismatch;
    verdict.fault = Fault::score_mismatch;
  }
}

/// Gives a game whose moves are all legal its status.
inline void judge_ending(const Record& record, Verdict& verdict, Scoring scoring) {
  const Result& result = record.result;
  if (result.ending != Ending::played_out || !verdict.over) [[unlikely]]
    return judge_other_ending(record, verdict);
  const bool is_disc_count_of_full_board = result.form == Result::Form::score && result.score() == verdict.discs() &&
                                           (verdict.black | verdict.white) == ~Bitboard{0};
  if (result.is_known() && !is_disc_count_of_full_board && !result_agrees(record, verdict.discs(), scoring)) {
    const bool is_excused = is_reversed_by_writer(record, verdict, scoring);
    verdict.status = is_excused ? Status::ok : Status::mismatch;
    verdict.fault = is_excused ? Fault::reversed_result : Fault::score_mismatch;
  }
}

template <class Engine>
bool can_other_move(Engine& engine) {
  engine.pass();
  const bool can = engine.can_move();
  engine.pass();
  return can;
}

/// Replays one game, a move at a time, on any of the engines.
template <class Engine>
class SingleReplay {
 public:
  /// `verdict` counts the moves and passes that `engine` has seen, none of which the record spells out as a pass.
  SingleReplay(const Record& record, Engine& engine, Verdict& verdict)
      : record_(record), engine_(engine), verdict_(verdict), mover_(record.first_to_move()) {
    if ((verdict.moves + verdict.passes) % 2 != 0) mover_ = opponent(mover_);
  }

  void run(Scoring scoring) {
    for (std::size_t ply = verdict_.moves; ply < record_.moves.size(); ++ply) {
      const Fault fault = play(record_.moves[ply]);
      if (fault == Fault::none) continue;
      verdict_.fault = fault;
      verdict_.fault_ply = static_cast<std::uint16_t>(ply);
      verdict_.status = fault == Fault::unknown_move ? Status::malformed : Status::illegal;
      break;
    }
    note_last_position();
    if (record_.details->malformed) {
      verdict_.status = Status::malformed;
      verdict_.fault = Fault::none;
    }
    if (verdict_.status == Status::ok) judge_ending(record_, verdict_, scoring);
  }

 private:
  void pass() {
    engine_.pass();
    mover_ = opponent(mover_);
    has_passed_ = true;
  }

  /// Returns why the side to move may not do this; `Fault::none` if it may.
  Fault play(Square move) {
    if (move.is_pass()) {
      if (engine_.can_move()) return move == Square::pass() ? Fault::needless_pass : Fault::wrong_turn;
      pass();
      return Fault::none;
    }
    if (!engine_.try_move(move)) [[unlikely]] {
      const bool is_stuck = !engine_.can_move();
      if (!is_stuck || record_.has_colours) return fault_of(move, is_stuck);
      pass();
      if (!engine_.try_move(move)) return fault_of(move, !engine_.can_move());
    }
    if (std::exchange(has_passed_, false)) {
      verdict_.passes_after[verdict_.moves] = true;
      ++verdict_.passes;
    }
    ++verdict_.moves;
    mover_ = opponent(mover_);
    return Fault::none;
  }

  /// Of a move that is not legal.
  Fault fault_of(Square move, bool is_stuck) {
    if (is_stuck && !can_other_move(engine_)) return Fault::after_end;
    if (move == Square::unknown()) return Fault::unknown_move;
    if (!record_.shape().contains(move)) return Fault::off_board;
    if (!engine_.is_empty(move)) return Fault::occupied;
    return is_stuck ? Fault::wrong_turn : Fault::no_flip;
  }

  void note_last_position() {
    const bool is_black = mover_ == Colour::black;
    const Score discs = engine_.discs();
    verdict_.black_discs = static_cast<std::uint8_t>(is_black ? discs.black : discs.white);
    verdict_.white_discs = static_cast<std::uint8_t>(is_black ? discs.white : discs.black);
    verdict_.over = verdict_.fault == Fault::none ? !engine_.can_move() && !can_other_move(engine_)
                                                  : verdict_.fault == Fault::after_end;
    const Position position = engine_.position();
    verdict_.black = is_black ? position.mover : position.other;
    verdict_.white = is_black ? position.other : position.mover;
  }

  const Record& record_;
  Engine& engine_;
  Verdict& verdict_;
  Colour mover_;
  bool has_passed_ = false;
};

template <class Engine>
Verdict replay_on(Engine engine, const Record& record, Scoring scoring) {
  Verdict verdict;
  SingleReplay(record, engine, verdict).run(scoring);
  return verdict;
}

/// Takes the games that the kernel can replay, and hands their verdicts back a few hundred at a time.
class KernelQueue {
 public:
  KernelQueue(Simd path, Scoring scoring)
      : scoring_(scoring), kernel_(kernel_for(path)), sliced_kernel_(sliced_kernel_for(path)) {}

  void add(const Record& record, Verdict& verdict) {
    // Found once, since any word that is stored might be `count_` for all the compiler knows.
    const Place place{groups_[count_ / width], count_ % width, waiting_[count_]};
    const Details& details = *record.details;
    if (details.shape != Shape{} || details.malformed || !load_moves(record, place)) [[unlikely]] {
      verdict = replay_one(record, scoring_);
      return;
    }
    const Position start = record.start_position();
    place.games.first[place.column] = start.mover;
    place.games.second[place.column] = start.other;
    place.waiting.record = &record;
    place.waiting.verdict = &verdict;
    if (++count_ == capacity) flush();
  }

  void flush() {
    const std::size_t used = (count_ + width - 1) / width;
    stops_at_faults_ = sliced_kernel_ != nullptr && used >= fewest_groups_to_slice;
    if (stops_at_faults_) {
      clear_up_to(capacity);
      sliced_kernel_(groups_.data());
    } else {
      clear_up_to(used * width);
      for (std::size_t group = 0; group < used; ++group) kernel_(groups_[group], nullptr);
    }
    const std::size_t count = std::exchange(count_, 0);
    for (std::size_t index = 0; index < count; ++index) collect(waiting_[index], groups_[index / width], index % width);
  }

 private:
  static constexpr std::size_t width = KernelGames::width;
  static constexpr std::size_t capacity = KernelGames::groups * width;
  static_assert(capacity == records_replayed_together);
  /// A sliced kernel takes as long for one group as for all.
  static constexpr std::size_t fewest_groups_to_slice = 3;

  struct Waiting {
    const Record* record;
    Verdict* verdict;
    std::uint64_t written_passes;
    bool ends_with_pass;
  };

  /// Where a game goes.
  struct Place {
    KernelGames& games;
    std::size_t column;
    Waiting& waiting;
  };

  /// Fills the places after the last game with empty ones.
  void clear_up_to(std::size_t end) {
    for (std::size_t index = count_; index < end; ++index) {
      KernelGames& group = groups_[index / width];
      for (auto& words : group.moves) words[index % width] = 0;
      group.length[index % width] = group.first[index % width] = group.second[index % width] = 0;
    }
  }

  static bool load_moves(const Record& record, Place place) {
    const std::span<const Square> moves = record.moves;
    if (record.has_passes || moves.size() <= 56 || moves.size() > KernelGames::most_moves)
      return load_any_moves(record, place);
    std::uint64_t word = 0;
    for (std::size_t i = 0; i < 7; ++i) {
      std::memcpy(&word, &moves[8 * i], 8);
      place.games.moves[i][place.column] = word;
    }
    std::memcpy(&word, &moves[moves.size() - 8], 8);
    place.games.moves[7][place.column] = word >> (8 * (KernelGames::most_moves - moves.size()));
    place.games.length[place.column] = moves.size();
    place.waiting.written_passes = 0;
    place.waiting.ends_with_pass = false;
    return true;
  }

  /// Takes out the written passes, to compare them later with those that the kernel finds.
  static bool load_any_moves(const Record& record, Place place) {
    std::array<std::uint64_t, KernelGames::most_moves / 8> words{};
    auto* codes = reinterpret_cast<std::uint8_t*>(words.data());
    std::uint64_t passes = 0;
    std::size_t length = 0;
    std::span<const Square> moves = record.moves;
    // Passes come late, so most of a game is copied eight moves at a time.
    constexpr std::uint64_t off_the_board = 0x8888888888888888;
    for (std::uint64_t word = 0; moves.size() >= 8 && length + 8 < KernelGames::most_moves; length += 8) {
      std::memcpy(&word, moves.data(), 8);
      if ((word & off_the_board) != 0) break;
      words[length / 8] = word;
      moves = moves.subspan(8);
    }
    for (const Square move : moves) {
      if (length == KernelGames::most_moves - 1) return false;
      if (!move.is_pass()) {
        codes[length++] = move.code();
      } else if ((passes >> length & 1) == 0) {
        passes |= std::uint64_t{1} << length;
      } else {
        return false;
      }
    }
    for (std::size_t i = 0; i < words.size(); ++i) place.games.moves[i][place.column] = words[i];
    place.games.length[place.column] = length;
    place.waiting.ends_with_pass = (passes >> length) != 0;
    place.waiting.written_passes = passes & ~(std::uint64_t{1} << length);
    return true;
  }

  /// Goes on from the position before the illegal move, if the kernel has kept it.
  [[gnu::noinline]] Verdict replay_from_fault(const Record& record, const KernelGames& games,
                                              std::size_t column) const {
    const std::uint64_t passes = games.passes[column];
    if (!stops_at_faults_ || record.has_passes || (record.has_colours && passes != 0))
      return replay_one(record, scoring_);
    Verdict verdict{.passes_after = passes,
                    .moves = static_cast<std::uint8_t>(games.length[column]),
                    .passes = games.pass_count[column]};
    const Position for_first{games.first[column], games.second[column]};
    StandardEngine engine{(verdict.moves + verdict.passes) % 2 == 0 ? for_first : for_first.passed()};
    SingleReplay(record, engine, verdict).run(scoring_);
    return verdict;
  }

  void collect(const Waiting& game, const KernelGames& games, std::size_t column) const {
    const Record& record = *game.record;
    Verdict& verdict = *game.verdict;
    const std::uint64_t passes = games.passes[column];
    const bool over = games.open[column] == 0;
    const std::uint64_t wrong_passes =
        record.has_colours ? game.written_passes ^ passes : game.written_passes & ~passes;
    if ((games.broken[column] | wrong_passes) != 0 || (game.ends_with_pass && !over)) [[unlikely]] {
      verdict = games.broken[column] != 0 ? replay_from_fault(record, games, column) : replay_one(record, scoring_);
      return;
    }
    // Field by field, since a copy of a whole verdict would wait for its small fields to be stored.
    const bool black_starts = record.first_to_move() == Colour::black;
    verdict.black = (black_starts ? games.first : games.second)[column];
    verdict.white = (black_starts ? games.second : games.first)[column];
    verdict.passes_after.reset();
    std::memcpy(static_cast<void*>(&verdict.passes_after), &passes, sizeof passes);
    verdict.fault_ply = 0;
    verdict.fault = Fault::none;
    verdict.status = Status::ok;
    verdict.moves = static_cast<std::uint8_t>(games.length[column]);
    verdict.passes = games.pass_count[column];
    verdict.black_discs = (black_starts ? games.first_count : games.second_count)[column];
    verdict.white_discs = (black_starts ? games.second_count : games.first_count)[column];
    verdict.over = over;
    judge_ending(record, verdict, scoring_);
  }

  // Not cleared, since many calls are for one game.
  std::array<KernelGames, KernelGames::groups> groups_;
  std::array<Waiting, capacity> waiting_;
  std::size_t count_ = 0;
  /// Of the kernel that ran last.
  bool stops_at_faults_ = false;
  Scoring scoring_;
  KernelFunction kernel_;
  SlicedKernelFunction sliced_kernel_;
};

}  // namespace

KernelFunction kernel_for([[maybe_unused]] Simd path) {
#ifdef __x86_64__
  if (path == Simd::avx2) return replay_kernel_avx2;
  if (path == Simd::avx512) return replay_kernel_avx512;
#endif
  return replay_kernel_scalar;
}

SlicedKernelFunction sliced_kernel_for(Simd path) {
#ifdef __x86_64__
  if (path == Simd::avx2) return replay_sliced_avx2;
  if (path == Simd::avx512) return replay_sliced_avx512;
#endif
  return path == Simd::neon || path == Simd::wasm ? replay_sliced_128 : nullptr;
}

void replay(std::span<const Record> records, std::span<Verdict> verdicts, Scoring scoring, Simd path) {
  KernelQueue queue(path, scoring);
  for (std::size_t i = 0; i < records.size(); ++i) queue.add(records[i], verdicts[i]);
  queue.flush();
}

Verdict replay_one(const Record& record, Scoring scoring) {
  if (record.shape() == Shape{}) return replay_on(StandardEngine{record.start_position()}, record, scoring);
  if (record.shape().size <= WidePosition::largest) return replay_on(WideEngine(record.start()), record, scoring);
  return replay_plainly(record, scoring).verdict;
}

PlainReplay replay_plainly(const Record& record, Scoring scoring) {
  PlainEngine engine{record.start()};
  Verdict verdict;
  SingleReplay(record, engine, verdict).run(scoring);
  return {verdict, engine.board};
}

}  // namespace flipbook
