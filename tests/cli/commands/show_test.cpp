#include <fmt/format.h>

#include "formats/diagrams/pictures.h"
#include "tests/support/shell.h"

namespace flipbook::test::show_test {

/// It has passes, and ends 40-24.
constexpr std::string_view whole_game =
    "c4c3f5d6c2b3b4b5a4a2d7e6a3b2a5g5a1e3c6a6f4d3c5f3e2f6e7f1g7b1"
    "a7f2d1c7g3e8g6d2f8h3h5f7b8h4g4g8b6b7e1h6h8c1a8h7g1g2h2c8d8h1";
constexpr std::string_view awkward_name = R"(</script><b>&"\%)";

#define NEEDS_DRAWING() SKIP_UNLESS(diagrams::has_drawing_libraries, "a build with Cairo")

/// Has games.csv: fourteen games, the first two with names that are hard to write.
struct Games : Scratch {
  Games() {
    std::string rows =
        fmt::format("black,white,moves\n\"</script><b>&\"\"\\%\",Cèdre,{0}\n../../x,欅,{0}\n", whole_game);
    for (int game = 3; game <= 14; ++game) rows += fmt::format("Ash,Birch,{}\n", whole_game);
    write("games.csv", rows);
  }

  void refuses(const std::string& command, std::string_view reason) const {
    const Ran ran = run(command);
    INFO(command << '\n' << ran.err);
    CHECK(ran.code == 2);
    CHECK(ran.out.empty());
    CHECK(test::has(ran.err, reason));
  }
};

TEST_CASE("show writes ASCII to a pipe and colour to a terminal", "[show]") {
  const Scratch scratch;
  CHECK(has(scratch.out("flipbook show -m f5d6 --move 1 --legal"),
            " 5  .  .  .  X  X (X) .  .\n 6  .  .  .  +  .  +  .  .\n"));
  const std::string shown = scratch.run_on_terminal("flipbook show -m f5").out;
  CHECK((has(shown, "\x1b[") && has(shown, "●")));
}

TEST_CASE("show draws a faulty game up to its fault, and exits with 1", "[show]") {
  const Ran ran = Scratch().run("flipbook show -m f5d6f5c3 --numbers");
  CHECK(ran.code == 1);
  CHECK(has(ran.out, "[X1]"));
  CHECK(has(ran.err, "[occupied]"));
}

TEST_CASE("show names the range of what is out of range, and leaves no file", "[show]") {
  const Games games;
  games.refuses("flipbook show games.csv --game 3 --move 61 -o x.svg", "from 0 to 60");
  games.refuses("flipbook show games.csv --game 3 --move=-1 -o x.svg", "from 0 to 60");
  games.refuses("flipbook show games.csv --game 15 -o x.svg", "1 to 14");
  games.refuses("flipbook show -m f5d6 --numbers=21-40 -o x.svg", "from 0 to 2");
  games.refuses("flipbook show -m f5 --mark j10 -o x.svg", "a1 to h8");
  games.refuses("flipbook show -m f5 --size 100000 -o x.svg", "32 to 8192");
  CHECK(games.out("ls -A") == "games.csv\nsamples\n");
}

TEST_CASE("show refuses what it cannot do", "[show]") {
  const Games games;
  games.refuses("flipbook show games.csv --as svg", "--game N");
  games.refuses("flipbook show games.csv -o '{blak}.svg'", "black");
  games.refuses("flipbook show games.csv -o '{game.svg'", "'}'");
  games.refuses("flipbook show games.csv --as text -o games.csv", "is an input");
  games.refuses("flipbook show -m f5 --mark a1=hexagon", "triangle");
  games.refuses("flipbook show -m f5 --numbers=40-21", "from 40");
  games.refuses("flipbook show --blank --as html", "--blank");
  if (!diagrams::has_drawing_libraries) return games.refuses("flipbook show -m f5 --as png", "no png, gif or pdf");
  games.refuses("flipbook show -m f5 --as gif --size 4000", "2048");
  const Ran ran = games.run_on_terminal("flipbook show -m f5 --as png");
  CHECK(ran.code == 2);
  CHECK(has(ran.out, "-o game.png"));
}

TEST_CASE("show gives each game a file of its own, within the directory", "[show]") {
  const Games games;
  games.out("flipbook show games.csv --game 1-3 -o 'out/{game:2}-{black}-{white}.svg'");
  CHECK(games.out("LC_ALL=C ls -A out") == "01-__script__b_&__%-Cèdre.svg\n02-_._.._x-欅.svg\n03-Ash-Birch.svg\n");
  CHECK(games.read("out/03-Ash-Birch.svg") == games.out("flipbook show games.csv --game 3 --as svg"));

  const Ran ran = games.run("flipbook show games.csv --game 3-5 -o 'same/{black}.svg'");
  CHECK(has(ran.err, "2 games got a number"));
  CHECK(games.out("LC_ALL=C ls same") == "Ash-2.svg\nAsh-3.svg\nAsh.svg\n");
}

TEST_CASE("show --solve gives each legal move its value", "[show]") {
  const Games games;
  // The last move is Black's or White's only one, so its value is the game's margin.
  const std::string last = games.out("flipbook show games.csv --game 3 --move 59 --solve");
  CHECK(has(last, has(last, "Black to move") ? "+16" : "-16"));
  games.refuses("flipbook show games.csv --game 3 --move 10 --solve", "50 empty squares");
  games.refuses("echo '(;GM[2]SZ[4])' | flipbook show --solve", "8x8");
}

TEST_CASE("show makes the same bytes on any number of threads", "[show]") {
  const Games games;
  for (const std::string kind : {"text", "html", "tex", "pdf"}) {
    if (kind == "pdf" && !diagrams::has_drawing_libraries) continue;
    CHECK(games
              .run(fmt::format("cmp <(flipbook show games.csv --as {0} -j1) <(flipbook show games.csv --as {0} -j3)",
                               kind))
              .code == 0);
  }
}

TEST_CASE("show plays a GIF from the start of the game or of the numbers", "[show]") {
  NEEDS_DRAWING();
  const auto frames = [](const std::string& options) {
    const std::string gif = Games().out("flipbook show games.csv --game 3 --as gif --size 64 " + options);
    int count = 0;
    // A frame's control block: kept on the screen, with a transparent colour.
    for (std::size_t at = 0; (at = gif.find("\x21\xf9\x04\x05", at + 1)) != std::string::npos;) ++count;
    return count;
  };
  CHECK(frames("") == 61);
  CHECK(frames("--numbers=51-55 --solve") == 6);
}

TEST_CASE("show needs Cairo only for the outputs that Cairo draws", "[show]") {
  NEEDS_DRAWING();
  const Games games;
  games.write("broken/libpangocairo-1.0.so.0", "");
  CHECK(games.out("LD_LIBRARY_PATH=broken flipbook show -m f5 --as svg").starts_with("<svg"));
  games.refuses("LD_LIBRARY_PATH=broken flipbook show -m f5 --as png", "need Cairo and Pango");
}

TEST_CASE("show makes a bulletin and score sheets", "[show]") {
  NEEDS_DRAWING();
  SKIP_UNLESS(has_program("pdftotext"), "poppler-utils");
  const Games games;
  const auto pages = [&](const std::string& options) {
    return split(games.out("flipbook show --as pdf " + options + " | pdftotext - -"), '\f');
  };
  const std::vector<std::string> bulletin = pages("games.csv --title 'Woodland Open'");
  REQUIRE(bulletin.size() == 3);
  for (const std::string_view text :
       {awkward_name, {"Cèdre"}, {"Woodland Open"}, {"Game 6"}, {"Result 40-24"}, {"Moves 1-60"}}) {
    CHECK(has(bulletin[0], text));
  }
  CHECK((has(bulletin[2], "Game 14") && !has(bulletin[2], "Game 12")));
  CHECK(pages("games.csv --per-page 12").size() == 2);
  CHECK(pages("games.csv --per-page 1").size() == 14);
  CHECK(games.out("flipbook show --blank --per-page 4 --as pdf | pdftotext - - | grep -c Round") == "4\n");
  if (games.run("fc-list :lang=ja | grep .").code == 0) CHECK(has(bulletin[0], "欅"));
}

TEST_CASE("a bulletin gives a game the result that its standings count", "[show]") {
  NEEDS_DRAWING();
  SKIP_UNLESS(has_program("pdftotext"), "poppler-utils");
  const Games games;
  // The list has 36-28 for the board's 38-26.
  const std::string text = games.out(
      "flipbook convert samples/tournament/sheets.xlsx --round 2 --game 2 -o one.pgn && "
      "flipbook show one.pgn --results samples/tournament/results.ELO --round 2 -o one.pdf 2>notes && pdftotext "
      "one.pdf -");
  CHECK(has(text, "Standings after round 2"));
  CHECK(has(split(text, '\f').back(), "Black wins"));
  CHECK_FALSE(has(split(text, '\f').back(), "38-26"));
}

TEST_CASE("show writes TikZ that LaTeX compiles, alone and within a book", "[show]") {
  SKIP_UNLESS(has_program("pdflatex") && has_program("pdftotext"), "LaTeX and poppler-utils");
  const Games games;
  games.out("flipbook show games.csv --game 1-2 --numbers=21-40 --flips --mark a8=triangle,h8=# -o alone.tex");
  games.write("book.tex",
              R"(\documentclass{book}\usepackage{tikz}\begin{document}\input{alone} Afterword\end{document})");
  const auto compiled = [&](const std::string& name) {
    return games.out(fmt::format(
        "TEXMFVAR=. pdflatex -halt-on-error -interaction=nonstopmode {0}.tex >&2 && pdftotext {0}.pdf -", name));
  };
  CHECK(has(compiled("alone"), awkward_name));
  const std::string book = compiled("book");
  CHECK((has(book, "Moves 21-40") && has(book, "Afterword")));
}

TEST_CASE("a caption names a variant that decides the winner, and a detached range gets a hint", "[show]") {
  const Scratch scratch;
  CHECK(has(scratch.out("flipbook show", "(;GM[Othello]TY[8ka]KM[1.5]B[f5];)"), "fewest discs win, komi +1.5"));
  CHECK(has(scratch.run("flipbook show -m f5d6 --numbers 1-2").err, "write --numbers=1-2"));
}

TEST_CASE("the options --theme, --paper and --delay change the picture", "[show]") {
  const Scratch scratch;
  scratch.out("flipbook show -m f5 --theme print -o print.svg && flipbook show -m f5 -o green.svg");
  CHECK(scratch.read("print.svg") != scratch.read("green.svg"));
  SKIP_UNLESS(scratch.run("flipbook show -m f5 -o a.png").code == 0 && has_program("pdfinfo"), "Cairo and pdfinfo");
  CHECK(has(scratch.out("flipbook show samples/games.txt --paper letter -o a.pdf && pdfinfo a.pdf"), "612 x 792"));
  scratch.out("flipbook show -m f5d6c3 --delay 1230 -o a.gif");
  const std::string gif = scratch.read("a.gif");
  CHECK(gif.at(gif.find("\x21\xf9\x04") + 4) == 123);
}

}  // namespace flipbook::test::show_test
