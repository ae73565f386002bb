#include "core/analysis/correction.h"

#include <algorithm>

#include "core/analysis/repair/result_slip.h"
#include "core/replay/replay.h"

namespace flipbook {
namespace {

WrittenResult written_result_of(const Record& record, Scoring scoring) {
  using Kind = WrittenResult::Kind;
  const Result& result = record.result;
  const bool is_rescored = record.details->anti || record.details->komi != Margin{};
  if (result.scoring != Scoring::either) scoring = result.scoring;
  if (result.form == Result::Form::score) {
    return {scoring == Scoring::either  ? Kind::discs_or_score
            : scoring == Scoring::discs ? Kind::discs
                                        : Kind::score,
            result.score()};
  }
  if (result.form == Result::Form::margin) {
    const int lead = Margin{result.margin.thousandths + record.details->komi.thousandths}.rounded();
    return {.kind = Kind::margin, .margin = record.details->anti ? -lead : lead};
  }
  if (result.form == Result::Form::winner && !is_rescored) return {.kind = Kind::winner, .winner = result.winner};
  return {};
}

/// Whether all that the reader could not read is moves.
bool has_only_unread_moves(const Record& record) {
  const auto problems = record.details->problems;
  return std::all_of(problems.begin(), problems.end(), [&](const Problem& problem) {
    return problem.severity == Severity::warning || record.details->sheet != nullptr ||
           (problem.fault == Fault::syntax && problem.move > 0);
  });
}

bool is_unsure_reading(const Record& record) {
  return std::ranges::count(record.details->problems, Fault::unsure_reading, &Problem::fault) > 0;
}

std::vector<Square> moves_without_passes(const Record& record) {
  std::vector<Square> moves;
  std::ranges::copy_if(record.moves, std::back_inserter(moves), [](Square move) { return !move.is_pass(); });
  return moves;
}

Transcript transcript_to_repair(const Game& game, Scoring scoring) {
  const Record& record = game.record;
  Transcript transcript{record.start_position(),
                        record.first_to_move(),
                        {},
                        written_result_of(record, scoring),
                        record.result.ending != Ending::played_out};
  if (const Sheet* sheet = record.details->sheet) {
    static_assert(Sheet::blank == SheetNumbers::blank && Sheet::unreadable == SheetNumbers::unreadable);
    SheetNumbers& numbers = transcript.moves.emplace<SheetNumbers>();
    std::ranges::copy(sheet->cells, numbers.cells.begin());
    numbers.is_pictured = is_unsure_reading(record);
  } else {
    transcript.moves = moves_without_passes(record);
  }
  return transcript;
}

Repair repair_transcript(const Game& game, const Transcript& transcript, const RepairOptions& options,
                         Scoring scoring) {
  const Fault fault = game.verdict.fault;
  if (fault == Fault::needless_pass || fault == Fault::wrong_turn) {
    // The search takes no passes or colours, so it cannot see that only those are wrong.
    Record bare = game.record;
    bare.moves = std::get<std::vector<Square>>(transcript.moves);
    bare.has_passes = bare.has_colours = false;
    if (const Verdict verdict = replay_one(bare, scoring); !needs_repair({bare, verdict})) {
      const char* edit = fault == Fault::wrong_turn ? "the moves are right, but not the colours given them"
                                                    : "the moves are right, but not the passes written among them";
      return {.suggestions = {{{bare.moves.begin(), bare.moves.end()}, verdict.discs(), {}, {edit}, 1}},
              .clear = verdict.status == Status::ok,
              .equally_good = 1};
    }
  }
  Repair repair = suggest_repairs(transcript, options);
  repair.needs_picture = is_unsure_reading(game.record);
  repair.clear &= !repair.needs_picture;
  return repair;
}

bool faults_score(ResultReading reading) {
  return reading == ResultReading::miscounted || reading == ResultReading::score_reversed;
}

/// The reading of the list's result that the list itself bears out, on a legal board that gives another.
ResultReading reading_settled_by(const OfficialOutcome& listed, const WrittenResult& official, Score discs) {
  const std::vector<repair::ResultSlip> slips = repair::result_slips(official, discs);
  const auto fits = [&](ResultReading reading) {
    return std::ranges::any_of(
        slips, [&](const repair::ResultSlip& slip) { return slip.reading == reading && slip.is_exact; });
  };
  const bool may_be_swapped = fits(ResultReading::players_swapped) && listed.has_same_colours != true;
  if (may_be_swapped && listed.has_same_colours == false) return ResultReading::players_swapped;
  const bool may_be_time = listed.has_same_colours != false && repair::is_time_score(official, discs);
  return may_be_swapped == may_be_time ? ResultReading::none
         : may_be_swapped              ? ResultReading::players_swapped
                                       : ResultReading::loss_on_time;
}

/// Makes a suggestion whose game agrees with the list correct the record's own result too.
void correct_own_result(Suggestion& suggestion, const WrittenResult& own, const WrittenResult& official,
                        Ending ending) {
  const std::vector<repair::ResultSlip> slips = repair::result_slips(own, suggestion.discs);
  if (slips.empty() || suggestion.result) return;
  const auto is_of_score = [](const repair::ResultSlip& slip) { return slip.is_exact && faults_score(slip.reading); };
  const repair::ResultSlip slip = ending == Ending::timed_out
                                      ? repair::ResultSlip{ResultReading::loss_on_time, official}
                                      : *std::ranges::find_if(slips, is_of_score);
  suggestion.result = slip.corrected;
  suggestion.reading = slip.reading;
  suggestion.edits.push_back(describe(slip, ending == Ending::timed_out ? official : own) + ", as the list has it");
}

Result result_after(const Record& record, const Suggestion& suggestion, const WrittenResult& written) {
  using Kind = WrittenResult::Kind;
  if (suggestion.reading != ResultReading::loss_on_time) {
    if (record.result.form == Result::Form::score && written.kind != Kind::winner) return Result::of(written.pair);
    return Result::of(written.kind == Kind::discs ? suggestion.discs : tournament_score(suggestion.discs));
  }
  Result result = !written.is_official           ? record.result
                  : written.kind == Kind::winner ? Result::of(written.winner)
                                                 : Result::of(written.pair);
  result.ending = Ending::timed_out;
  return result;
}

}  // namespace

bool needs_repair(const Game& game) {
  return game.verdict.has_error() ||
         (game.verdict.status == Status::unfinished && (game.record.result.is_known() || game.verdict.moves >= 52));
}

std::string_view why_beyond_repair(const Game& game) {
  if (game.record.shape() != Shape{}) return "only 8x8 games can be repaired";
  return has_only_unread_moves(game.record) ? "" : "the record must be made readable first";
}

Repair repair_game(const Game& game, const RepairOptions& options, Scoring scoring) {
  return repair_transcript(game, transcript_to_repair(game, scoring), options, scoring);
}

Repair repair_game(const Game& game, const OfficialOutcome& listed, RepairOptions options, Scoring scoring) {
  Record record = game.record;
  record.result = listed.result;
  if (record.result.ending == Ending::played_out) record.result.ending = game.record.result.ending;
  const Verdict verdict = replay_one(record, scoring);
  Transcript transcript = transcript_to_repair({record, verdict}, scoring);
  transcript.result.is_official = true;
  if (verdict.status == Status::mismatch && options.assumed == ResultReading::none)
    options.assumed = reading_settled_by(listed, transcript.result, verdict.discs());

  Repair repair = repair_transcript({record, verdict}, transcript, options, scoring);
  if (repair.suggestions.empty() && !needs_repair({record, verdict})) {
    repair = {.suggestions = {{.moves = moves_without_passes(record),
                               .discs = verdict.discs(),
                               .share = 1,
                               .changes_moves = false}},
              .clear = true,
              .equally_good = 1};
  }
  // That the list is wrong is for the director to decide, and is no change to a game.
  if (repair.clear && faults_score(repair.suggestions[0].reading)) repair.clear = false;
  const WrittenResult own = written_result_of(game.record, scoring);
  for (Suggestion& suggestion : repair.suggestions) {
    if (record.result.ending == Ending::played_out ||
        (record.result.ending == Ending::timed_out && game.record.result.ending == Ending::played_out))
      correct_own_result(suggestion, own, transcript.result, listed.result.ending);
  }
  std::erase_if(repair.suggestions, [](const Suggestion& suggestion) { return suggestion.edits.empty(); });
  repair.clear = repair.clear && !repair.suggestions.empty();
  return repair;
}

std::string describe(const Suggestion& suggestion) {
  std::string text;
  for (const std::string& edit : suggestion.edits) text += (text.empty() ? "" : "; ") + edit;
  return text;
}

Record& corrected(const Record& record, const Suggestion& suggestion, RecordBuilder& builder) {
  builder.start_from(record);
  builder.clear_moves();
  builder.add_squares(suggestion.moves);
  // A note stays with its square, wherever the move now comes.
  for (std::size_t ply = 0; ply < record.details->notes.size(); ++ply) {
    const auto found = std::find(suggestion.moves.begin(), suggestion.moves.end(), record.moves[ply]);
    const Note& note = record.details->notes[ply];
    found != suggestion.moves.end()
        ? void(builder.note(static_cast<std::size_t>(found - suggestion.moves.begin())) = note)
        : builder.add_game_comment(note.comment);
  }
  if (suggestion.result) builder.result() = result_after(record, suggestion, *suggestion.result);
  if (suggestion.reading == ResultReading::players_swapped) builder.swap_players();
  builder.add_game_comment(builder.keep("Corrected: " + describe(suggestion) + '.'));
  return builder.finish(record.text);
}

Record& with_unknown_moves(const Record& record, RecordBuilder& builder) {
  builder.start_from(record);
  if (const Sheet* sheet = record.details->sheet) {
    builder.clear_moves();
    builder.set_sheet(*sheet);
    const auto& cells = sheet->cells;
    const auto filled = 64 - std::count(cells.begin(), cells.end(), Sheet::blank);
    const auto last =
        std::min<std::ptrdiff_t>(std::max<std::ptrdiff_t>(*std::max_element(cells.begin(), cells.end()), filled), 60);
    for (int number = 1; number <= last; ++number) {
      const auto index = static_cast<int>(std::find(cells.begin(), cells.end(), number) - cells.begin());
      builder.add_move(std::count(cells.begin(), cells.end(), number) == 1 ? Square::from_index(index)
                                                                           : Square::unknown());
    }
  }
  for (const Problem& problem : record.details->problems)
    builder.add_game_comment(builder.keep("Not corrected: " + std::string(problem.message) + '.'));
  return builder.finish(record.text);
}

}  // namespace flipbook
