#include <fmt/format.h>

#include "cli/pipeline/game_command.h"
#include "cli/show/document.h"
#include "cli/show/names.h"
#include "formats/io/failure.h"

namespace flipbook::cli {
namespace show {
namespace {

/// A game that is ready to be written, or the reason why it is not.
struct DrawnGame {
  Part part;
  std::string path;
  std::string refusal;
};

class DrawingTask : public GameTask {
 public:
  using Deliver = std::function<void(const DrawnGame&)>;

  DrawingTask(const Settings& settings, const FileNames* names, const Deliver& deliver)
      : settings_(settings), names_(names), deliver_(deliver) {}

  void work(const Games& games, FindingList& /*findings*/) override {
    drawn_.resize(games.size());
    for (std::size_t i = 0; i < games.size(); ++i) {
      DrawnGame& drawn = drawn_[i];
      drawn.part.bytes.clear();
      drawn.refusal.clear();
      try {
        render(drawn.part, games[i], settings_);
      } catch (const Failure& failure) {
        drawn.refusal = fmt::format("{}: game {}: {}", games.source().name, games[i].record.number, failure.what());
      }
      if (names_ != nullptr) drawn.path = names_->path_for(games[i], games.source().name);
    }
  }

  void deliver(bool /*is_more_imminent*/) override {
    for (const DrawnGame& drawn : drawn_) deliver_(drawn);
  }

 private:
  const Settings& settings_;
  const FileNames* names_;
  const Deliver& deliver_;
  std::vector<DrawnGame> drawn_;
};

class ShowCommand : public GameCommand {
 public:
  bool lacks_input() const override { return !settings_.blank && GameCommand::lacks_input(); }

  Exit run() override {
    const bool is_file_per_game = FileNames::is_template(output_path);
    settings_.settle(output_path, is_file_per_game);
    if constexpr (diagrams::has_drawing_libraries) {
      if (is_binary(settings_.kind)) diagrams::load_drawing_libraries();
    }
    is_file_per_game ? write_file_per_game() : write_one_file();
    return exit_code();
  }

 private:
  void describe_own(Options& options) override { settings_.describe(options); }

  void draw_games(const FileNames* names, const DrawingTask::Deliver& write) {
    const bool is_slow = settings_.solves || settings_.kind == Kind::png || settings_.kind == Kind::gif;
    pipeline.games_per_task = is_slow ? 1 : 8;
    std::uint64_t written = 0;
    const DrawingTask::Deliver deliver = [&](const DrawnGame& drawn) {
      if (!drawn.refusal.empty()) return fail(drawn.refusal);
      write(drawn);
      ++written;
    };
    process([&] { return std::make_unique<DrawingTask>(settings_, names, deliver); });
    if (written == 0 && exit_code() != Exit::failed) fail("there is no game to draw");
  }

  void refuse_to_replace_input(const Output& output) const {
    if (output.replaces_file() && is_input(output.name()))
      throw Failure("will not draw over the input " + output.name());
  }

  void write_one_file() {
    Output output(output_path);
    refuse_to_replace_input(output);
    if (is_binary(settings_.kind) && output.is_terminal()) {
      throw Failure(fmt::format("will not write {0} to a terminal; add -o game.{0}, or redirect the output",
                                to_string(settings_.kind)));
    }
    if (has_colour(output))
      settings_.text_style = settings_.is_for_print() ? diagrams::TextStyle::monochrome : diagrams::TextStyle::colour;
    if (settings_.kind == Kind::text) settings_.diagram.game_number = pipeline.input.moves_texts.size() != 1;
    Document document(output, settings_);
    if (settings_.blank) return write_score_sheets(document, output);
    draw_games(nullptr, [&](const DrawnGame& drawn) { document.add(drawn.part); });
    if (document.empty()) return;
    document.finish();
    commit(output);
  }

  void write_score_sheets(Document& document, Output& output) const {
    if (!pipeline.input.paths.empty() || !pipeline.input.moves_texts.empty())
      throw UsageError("--blank reads no games; a board's size is written as in --blank=10");
    Part sheet;
    render(sheet, describe_score_sheet(*settings_.blank, settings_.diagram), settings_);
    for (int copies = settings_.kind == Kind::pdf ? settings_.pages.per_page : 1; copies > 0; --copies)
      document.add(sheet);
    document.finish();
    output.commit();
  }

  void write_file_per_game() {
    FileNames names(output_path);
    std::string last_directory;
    std::string first_renamed;
    std::uint64_t renamed = 0;
    draw_games(&names, [&](const DrawnGame& drawn) {
      const std::string path = names.unused(drawn.path);
      if (path != drawn.path && renamed++ == 0) first_renamed = path;
      if (directory_of(path) != last_directory) make_directories(last_directory = directory_of(path));
      Output output(path);
      refuse_to_replace_input(output);
      Document document(output, settings_);
      document.add(drawn.part);
      document.finish();
      output.commit();
    });
    if (renamed == 0) return;
    print_note(fmt::format(
        "{} got a number, as in {}, since another had the same file name; {{source}} and {{game}} tell games apart",
        counted(renamed, "game"), first_renamed));
  }

  Settings settings_;
};

}  // namespace
}  // namespace show

const CommandInfo show_command{
    "show", "Draw a position or a whole game",
    "Draws each game's last position, the position after --move, or with --numbers the numbered transcript. A faulty "
    "game is drawn up to its fault.\n"
    "text, pdf, html and tex hold any number of games; svg, png and gif hold one. A pdf is a bulletin of transcripts, "
    "a gif plays the game through, and html is a page that steps through every game.\n"
    "An output name with {game}, {black}, {white}, {event}, {date}, {year}, {round}, {result} or {source} in it gives "
    "each game its own file. {game:3} has three digits.",
    "flipbook show -m f5d6c3 --legal\nDraw a position in the terminal.\n"
    "flipbook show samples/club.pgn --game 3 --move 24 -o position.svg\nDraw one position as a picture.\n"
    "flipbook show samples/club.pgn --year 2026 --numbers -o 'out/{game}-{black}-{white}.png'\nWrite a transcript for "
    "each game.\n"
    "flipbook show samples/club.pgn --per-page 12 --title 'Club Open' -o bulletin.pdf\nMake a tournament bulletin.\n"
    "flipbook show samples/club.pgn -o games.html\nMake a page to browse the games in.",
    make_command<show::ShowCommand>};

}  // namespace flipbook::cli
