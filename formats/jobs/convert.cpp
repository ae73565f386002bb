#include "formats/jobs/convert.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/replay/replay.h"
#include "formats/jobs/official_results.h"

namespace flipbook {
namespace {

const Record& solved_copy(const Game& game, const Solving& solving, bool wants_evaluations, Batch& scratch) {
  RecordBuilder builder(scratch);
  builder.start_from(game.record);
  if (wants_evaluations) {
    const std::vector<EndgameStep> steps = endgame_of(game, solving.empties);
    const std::vector<int> values = values_of(steps, solving.solver());
    int number = 0;
    for (std::size_t ply = 0; ply < game.record.moves.size(); ++ply) {
      if (game.record.moves[ply].is_pass() || ++number < steps[0].number) continue;
      const int value = played_value(steps, values, static_cast<std::size_t>(number - steps[0].number));
      builder.note(ply).evaluation = builder.keep(std::to_string(value) + ".00");
    }
  }
  builder.theoretical() = theoretical_of(game, solving.empties, solving.solver());
  return builder.finish(game.record.text);
}

class ConvertTask : public Task {
 public:
  ConvertTask(GameWriter& writer, const std::optional<Solving>& solving) : writer_(writer), solving_(solving) {}

  void work(const Games& games, FindingList& found) override {
    const bool holds_evaluations = writer_.format().holds.has(Aspect::evaluations);
    for (const Game game : games) {
      const bool solves = solving_ && Solving::accepts(games, game, solving_->empties, found);
      const Record& record = solves ? solved_copy(game, *solving_, holds_evaluations, written_.scratch) : game.record;
      writer_.add(games, {record, game.verdict}, written_, found);
    }
  }

  void deliver(const Games& /*games*/, bool /*is_more_imminent*/) override { writer_.deliver(written_); }

 private:
  GameWriter& writer_;
  const std::optional<Solving>& solving_;
  WrittenGames written_;
};

/// A results file that is made with a list is that list: the games only show where they differ from it.
void write_list(Job& job, const ReadOptions& reading, const OfficialResults& official, GameWriter& writer) {
  job.for_each(reading, [](const Games& /*games*/, const Game& /*game*/) {});
  const Ranges rounds = reading.filters.ranges_of("round");
  WrittenGames written;
  for (const OwnedRecord& line : official.completed_lines()) {
    const std::optional<int> round = Round((*line)[Field::round]).number();
    if (!rounds.empty() && !(round && rounds.contains(static_cast<std::uint64_t>(*round)))) continue;
    const std::string_view refusal = writer.add({*line, replay_one(*line)}, {}, written);
    if (!refusal.empty())
      throw Failure(fmt::format("nothing is written, since the list's line {} cannot be: {}",
                                quoted_briefly(trim((*line).text)), refusal));
  }
  writer.deliver(written);
}

}  // namespace

void write_games(Job& job, ReadOptions reading, GameWriter& writer, std::optional<Solving> solving) {
  if (solving) solving = solving->for_reading(reading);
  job.read(reading, [&] { return std::make_unique<ConvertTask>(writer, solving); });
}

WriteSummary convert_games(Job& job, const ConvertOptions& options) {
  GameWriter writer(job, options.output);
  ReadOptions reading = job.options();
  const Amendments amendments{.headers = true, .names = options.takes_listed_names || writer.format().is_binary};
  const auto official = OfficialResults::if_any(job, reading, options.results_path, amendments);
  if (official) official->note_differences();
  if (official && writer.format().holds_only_results) {
    write_list(job, reading, *official, writer);
  } else {
    write_games(job, reading, writer, options.solves ? std::optional(options.solving) : std::nullopt);
  }
  return writer.finish();
}

}  // namespace flipbook
