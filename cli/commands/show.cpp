#include <fmt/format.h>

#include "cli/session/diagram_options.h"
#include "cli/session/game_command.h"
#include "formats/jobs/show/show.h"

namespace flipbook::cli {
namespace {

Shape parse_board_size(std::string_view text) {
  if (text == "octagon") return Shape::octagon();
  if (text.empty()) return {};
  const auto size = static_cast<int>(parse_number(text, Shape::smallest, Shape::largest));
  if (size % 2 != 0) throw UsageError("a board's size is even");
  return {static_cast<std::uint8_t>(size)};
}

class ShowCommand : public GameCommand {
  bool lacks_input() const override { return !show_.blank && GameCommand::lacks_input(); }

  void describe_own(Options& options) override {
    const std::string_view missing = diagrams::has_drawing_libraries ? "" : " This build has no png, gif or pdf.";
    options.pick("--as", "KIND",
                 fmt::format("What to make; by default, what the output's extension says, or else text.{}", missing),
                 {show::kind_names.begin(), show::kind_names.end()},
                 [this](std::size_t index) { show_.asked_kind = static_cast<show::Kind>(index); });
    options.add("--blank", "[=SIZE]",
                "Draw blank score sheets instead of games, for a board of this size (8) or 'octagon'. With pairings as "
                "the input, each gets a sheet.",
                [this](const std::string& size) { show_.blank = parse_board_size(size); });
    describe_diagram(options, show_.diagram);
    options.flag("--solve", "Put each legal move's exact value on the board, and the perfect-play curve in html.",
                 show_.solves);
    describe_solving(options, show_.solving);
    describe_appearance(options);
    options.group("Tournaments");
    describe_results(
        options, show_.results_path,
        "They fill in the captions, give a pdf its standings, and with --blank fill in a sheet for each pairing.");
    options.add("--no-standings", {}, "Leave the standings, the crosstable and the rounds' headings out of a pdf.",
                [this](const std::string&) { show_.has_standings = false; });
    describe_standing_rules(options, show_.rules);
  }

  void describe_appearance(Options& options) {
    static constexpr std::array per_page{1, 2, 4, 6, 12};
    options.group("Appearance");
    options.pick("--theme", "NAME", "Green, or black and white. The default is print for pdf, tex and score sheets.",
                 {"green", "print"}, [this](std::size_t index) { show_.is_for_print = index == 1; });
    options.number("--size",
                   fmt::format("The width in pixels: 480 for svg and gif, 800 for png; at most {}, or {} for gif.",
                               diagrams::widest_picture, diagrams::widest_gif),
                   diagrams::narrowest_picture, diagrams::widest_picture, show_.width);
    options.number("--delay", "The milliseconds for which a gif shows each move (700).", 20, 60'000,
                   show_.frame_milliseconds);
    options.pick("--per-page", "N", "The diagrams on a page of a pdf (6). With 1, each page is cut to its diagram.",
                 {"1", "2", "4", "6", "12"}, [this](std::size_t index) { show_.per_page = per_page.at(index); });
    describe_paper(options, show_.pages.paper);
    options.text("--title", "TEXT", "The heading of a pdf's pages, or of the html page.", show_.pages.heading);
  }

  Exit run(Session& session) override {
    show_.has_pairings = session.settings.has_input || !show_.results_path.empty();
    show::draw(session.job, session.to_output(show_));
    return session.exit_code();
  }

  show::Settings show_;
};

}  // namespace

extern constinit const CommandInfo show_command{
    "show",
    "Draw a position or a whole game",
    "Draws each game's last position, the position after --move, or with --numbers the numbered transcript. A faulty "
    "game is drawn up to its fault.\n"
    "A pdf of one tournament, whose games all have rounds, starts with the standings and the crosstable.\n"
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
    make_command<ShowCommand>,
};

}  // namespace flipbook::cli
