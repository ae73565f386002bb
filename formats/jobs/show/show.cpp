#include "formats/jobs/show/show.h"

#include <fmt/format.h>

#include <functional>

#include "core/base/wording.h"
#include "formats/jobs/official_results.h"
#include "formats/jobs/show/bulletin.h"
#include "formats/jobs/show/document.h"
#include "formats/jobs/show/names.h"
#include "formats/packing/packed_output.h"

namespace flipbook::show {
namespace {

/// A game that is ready to be written, or the reason why it is not.
struct DrawnGame {
  Part part;
  std::string path;
  std::string refusal;
};

using TakeDrawn = std::function<void(const DrawnGame&)>;

class DrawingTask : public Task {
 public:
  DrawingTask(const Settings& settings, const FileNames* names, const OfficialResults* official, const TakeDrawn& take)
      : settings_(settings), names_(names), official_(official), take_(take) {}

  void work(const Games& games, FindingList& /*findings*/) override {
    drawn_.resize(games.size());
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (!games[i].record.is_played()) continue;
      DrawnGame& drawn = drawn_[i];
      drawn.part.round = games[i].record[Field::round];
      drawn.part.bytes.clear();
      drawn.refusal.clear();
      try {
        draw_one(drawn.part, games, games[i]);
      } catch (const Failure& failure) {
        drawn.refusal = fmt::format("{}: game {}: {}", games.source().name, games[i].record.number, failure.what());
      }
      if (names_ != nullptr) drawn.path = names_->path_for(games[i], games.source().name);
    }
  }

  void deliver(const Games& games, bool /*is_more_imminent*/) override {
    for (std::size_t i = 0; i < games.size(); ++i) {
      if (games[i].record.is_played()) take_(drawn_[i]);
    }
  }

 private:
  void draw_one(Part& part, const Games& games, const Game& game) const {
    const bool is_whole = !settings_.solves && move_shown(game, settings_.diagram) == game.verdict.moves;
    const auto listed =
        official_ != nullptr && is_whole && game.verdict.is_sound() ? official_->result_of(games, game) : std::nullopt;
    // A page may be published, and the directories on its maker's disk are not for its readers.
    if (!listed) return render(part, game, settings_, file_name_of(games.source().name), tell_progress);
    diagrams::Diagram diagram = describe(game, settings_.diagram);
    show_official_result(diagram, listed->result, game);
    render(part, diagram, settings_);
  }

  const Settings& settings_;
  const FileNames* names_;
  /// For a bulletin, whose diagrams must have the results that its standings count.
  const OfficialResults* official_;
  const TakeDrawn& take_;
  std::vector<DrawnGame> drawn_;
};

void draw_games(Job& job, ReadOptions reading, Settings settings, const FileNames* names,
                const OfficialResults* official, const TakeDrawn& write) {
  const bool is_slow = settings.kind == Kind::png || settings.kind == Kind::gif;
  reading.games_per_task = is_slow ? 1 : 8;
  if (settings.solves) settings.solving = settings.solving.for_reading(reading);
  std::uint64_t written = 0;
  const TakeDrawn take = [&](const DrawnGame& drawn) {
    if (!drawn.refusal.empty()) return job.fail(drawn.refusal);
    write(drawn);
    ++written;
  };
  job.read(reading, [&] { return std::make_unique<DrawingTask>(settings, names, official, take); });
  if (written == 0 && !job.has_failed()) job.fail("there is no game to draw");
}

void write_score_sheets(Job& job, Document& document, const Settings& settings, Shape shape) {
  const auto copies = static_cast<std::size_t>(settings.kind == Kind::pdf ? settings.pages.per_page : 1);
  for (const diagrams::Diagram& diagram : settings.has_pairings
                                              ? sheets_for_pairings(job, settings, shape)
                                              : std::vector(copies, describe_score_sheet(shape, settings.diagram))) {
    Part sheet;
    render(sheet, diagram, settings);
    document.add(sheet);
  }
}

std::unique_ptr<OfficialResults> use_results(Job& job, ReadOptions& reading, const Settings& settings) {
  auto official = OfficialResults::if_any(job, reading, settings.blank ? "" : settings.results_path, {.headers = true});
  if (official && !(settings.kind == Kind::pdf && settings.has_standings)) official->note_differences();
  return official;
}

void write_one_file(Job& job, Settings& settings) {
  const std::unique_ptr<Output> output = job.open_output(settings.path);
  if (is_binary(settings.kind) && output->is_terminal()) {
    throw Failure(fmt::format("will not write {0} to a terminal; add -o game.{0}, or redirect the output",
                              to_string(settings.kind)));
  }
  if (palette_for(settings.colouring, output->is_terminal()).is_on)
    settings.text_style = settings.is_for_print == true ? diagrams::TextStyle::monochrome : diagrams::TextStyle::colour;
  if (settings.kind == Kind::text) settings.diagram.game_number = job.options().input.moves_texts.size() != 1;
  ReadOptions reading = job.options();
  const auto official = use_results(job, reading, settings);
  const std::optional<Standings> standings =
      settings.kind == Kind::pdf && !settings.blank ? bulletin_standings(job, settings) : std::nullopt;
  if (standings && settings.pages.heading.empty()) settings.pages.heading = standings->title;
  Document document(*output, settings, standings ? &*standings : nullptr);
  settings.blank ? write_score_sheets(job, document, settings, *settings.blank)
                 : draw_games(job, reading, settings, nullptr, standings ? official.get() : nullptr,
                              [&](const DrawnGame& drawn) { document.add(drawn.part); });
  if (document.empty()) return;
  document.finish();
  job.commit(*output);
}

void write_file_per_game(Job& job, const Settings& settings) {
  FileNames names(settings.path);
  ReadOptions reading = job.options();
  const auto official = use_results(job, reading, settings);
  std::string last_directory;
  std::string first_renamed;
  std::uint64_t renamed = 0;
  draw_games(job, reading, settings, &names, nullptr, [&](const DrawnGame& drawn) {
    const std::string path = names.unused(drawn.path);
    if (path != drawn.path && renamed++ == 0) first_renamed = path;
    if (directory_of(path) != last_directory) os::make_directories(last_directory = directory_of(path));
    PackedOutput output(path);
    if (output.replaces_file()) job.guard().demand_apart(path);
    Document document(output, settings);
    document.add(drawn.part);
    document.finish();
    output.commit();
  });
  if (renamed == 0) return;
  job.note(fmt::format(
      "{} got a number, as in {}, since another had the same file name; {{source}} and {{game}} tell games apart",
      counted(renamed, "game"), first_renamed));
}

}  // namespace

void draw(Job& job, Settings settings) {
  if (std::string note = settings.settle(); !note.empty()) job.note(std::move(note));
  if constexpr (diagrams::has_drawing_libraries) {
    if (is_binary(settings.kind)) diagrams::load_drawing_libraries();
  }
  FileNames::is_template(settings.path) ? write_file_per_game(job, settings) : write_one_file(job, settings);
}

}  // namespace flipbook::show
