// Words and columns are understood whole, or reported.

#include <fmt/format.h>

#include "formats/records/captions/clauses.h"
#include "formats/records/captions/headings.h"
#include "tests/support/shell.h"
#include "tests/support/snapshot.h"
#include "tests/support/transcripts.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

/// The text with Black's win by 64-0 in place of each `@`.
std::string with_games(std::string text) {
  for (std::size_t at = 0; (at = text.find('@')) != std::string::npos;) text.replace(at, 1, wipeout);
  return text + '\n';
}

std::ptrdiff_t unread_warnings(const std::string& text) {
  std::ptrdiff_t count = 0;
  for (const Snapshot& game : read_snapshots(with_games(text)))
    count += std::ranges::count(game.faults, Fault::unread_result);
  return count;
}

struct Reading {
  const char* text;
  /// Black, White, the result and the status.
  const char* row;
  int warnings = 0;
};

void check_readings(std::initializer_list<Reading> readings) {
  for (const auto& [text, row, warnings] : readings) {
    INFO(text);
    CHECK(reading_of(with_games(text)) == row + std::string("|9\n"));
    CHECK(unread_warnings(text) == warnings);
  }
}

}  // namespace

TEST_CASE("each pattern reads its own example", "[typed]") {
  for (const auto& [pattern, example] : typed::clause_examples()) {
    INFO(pattern << " for " << example);
    std::vector<std::string_view> used;
    typed::parse_caption(example, {.expects_pairing = true, .used = &used});
    CHECK(std::ranges::count(used, pattern) > 0);
  }
  for (const auto& [pattern, example] : typed::heading_examples())
    CHECK(typed::read_heading(example).pattern == pattern);
}

TEST_CASE("a name is what stands beside the score, or is empty with a warning", "[typed]") {
  check_readings({{"Oak 4.6 64-0 Pine (hazel) @", "Oak 4.6|Pine (hazel)|64-0|ok"},
                  {"Ash A. v Birch B. 64-0 @", "Ash A.|Birch B.|64-0|ok"},
                  {"v/d Eik Jan 64-0 Yew+ (de es) @", "v/d Eik Jan|Yew+ (de es)|64-0|ok"},
                  {"Elm Brett 64-0 Yew Vince @", "Elm Brett|Yew Vince|64-0|ok"},
                  {"R2 Table 4: Ash 1850 64-0 Birch 1720 @", "Ash|Birch|64-0|ok"},
                  {"黒 青木五段 64石\n白 白川三段 0石\n@", "青木|白川|64-0|ok"},
                  {"Ash 64-0 Birch, Paris @", "Ash||64-0|ok", 1},
                  {"Ash v Birch 13 @", "Ash|||ok", 1},
                  {"Ash thrashed Birch 64-0 today @", "|||ok", 1}});
  CHECK(reading_of(with_games("Ash 64-0 Elm @\n64-0 Yew @")) == "Ash|Elm|64-0|ok|9\n|Yew|64-0|ok|9\n");
  CHECK(reading_of(with_games("Ash 64-0 Elm @\n64-0 Chêne @")) == "Ash|Elm|64-0|ok|9\n|Chêne|64-0|ok|9\n");
}

TEST_CASE("an ending says whose it is, or fits the score and the board", "[typed]") {
  check_readings({{"Ash v Birch 0-64, agreed\n@", "Ash|Birch|0-64|mismatch"},
                  {"Ash v Birch 20-44, on time\n@", "Ash|Birch|20-44|mismatch"},
                  {"Ash v Birch 31-33, Ash was on time\n@", "Ash|Birch|31-33|mismatch"},
                  {"Ash v Birch 0-64, Cedar resigned\n@", "Ash|Birch|0-64|mismatch"},
                  {"Ash v Birch 31-33, on time\n@", "Ash|Birch|31-33 timeout|ok"},
                  {"Ash v Birch 20-44, Ash's flag fell\n@", "Ash|Birch|20-44 timeout|ok"},
                  {"Ash v Birch 33-31, Ash lost on time\n@", "Ash|Birch|white timeout|ok", 1},
                  {"Ash v Birch, on time\n@", "Ash|Birch||ok", 1},
                  {"Black,White,Result,Reason,Moves\nAsh,Birch,0-64,agreed,@", "Ash|Birch|0-64|mismatch"}});
}

TEST_CASE("a lone W is White only where it cannot be a win", "[typed]") {
  check_readings({{"Black,White,Result,Moves\nAsh,Birch,W,@", "Ash|Birch||ok", 1},
                  {"Ash v Birch\nResult: W\n@", "Ash|Birch||ok", 1},
                  {"Ash v Birch\nW by 64\n@", "Ash|Birch||ok", 1},
                  {"W,@", "|||ok", 1},
                  {"Black,White,Result,Moves\nAsh,Birch,W+4,@", "Ash|Birch|-4|mismatch"},
                  {"Black,White,Winner,Moves\nAsh,Birch,W,@", "Ash|Birch|white|mismatch"},
                  {"Ash v Birch\nW wins\n@", "Ash|Birch|white|mismatch"}});
  CHECK(reading_of(with_games("Black,White,Result,Moves\nAsh,Elm,W,@\nOak,Yew,B,@")) ==
        "Ash|Elm|white|mismatch|9\nOak|Yew|black|ok|9\n");
  CHECK(reading_of(with_games("W,@\nB,@")) == "||white|mismatch|9\n||black|ok|9\n");
}

TEST_CASE("a name after a score may be the winner's", "[typed]") {
  check_readings({{"Ash v Birch 0-64 (Ash)\n@", "Ash|Birch|64-0|ok", 1},
                  {"Ash v Birch 64-0 (Birch)\n@", "Ash|Birch|64-0|ok", 1},
                  {"Ash v Birch 20-44 (Ash)\n@", "Ash|Birch|20-44|mismatch", 1},
                  {"Ash v Birch 64-0 (Ash)\n@", "Ash|Birch|64-0|ok"}});
}

TEST_CASE("unread words give no result, and are reported if the game has none", "[typed]") {
  check_readings({{"Ash v Birch\nPutih menang\n@", "Ash|Birch||ok", 1},
                  {"@\nPutih menang", "|||ok", 1},
                  {"Ash v Birch*\n@", "Ash|Birch||ok", 1},
                  {"Ash v Birch\nAsh was defeated\n@", "Ash|Birch||ok", 1},
                  {"Ash v Birch\nBirch took it, 64 to 0\n@", "Ash|Birch||ok", 1},
                  {"Ash v Birch 30-34, recount: 64-0\n@", "Ash|Birch|64-0|ok", 1},
                  {"Ash v Birch\nBirch 0, Ash 64\n@", "Ash|Birch|64-0|ok"},
                  {"Ash 64-0 Birch\nWhat a game\n@", "Ash|Birch|64-0|ok"},
                  {"Club night\nAsh v Birch\nOpening: Tiger\nNotes: quick\n# short\n@", "Ash|Birch||ok"}});
  CHECK(unread_warnings("Club night\n@\n@") == 0);
  CHECK(unread_warnings("@\n@ menang\n@ menang\n@ kalah") == 2);
  CHECK(unread_warnings("Ash 64-0 Elm @\nI cannot play\nAsh 64-0 Yew @\nNor can I") == 2);
}

TEST_CASE("a column is understood whole, or reported once", "[typed][csv]") {
  check_readings({{"White,Black,Score,Moves\nBirch,Ash,0-64,@", "Ash|Birch|64-0|ok"},
                  {"White,Black,Score,Moves\nBirch,Ash,B+64,@", "Ash|Birch|+64|ok"},
                  {"Noir,Blanc,Vainqueur,Coups\nAsh,Birch,B,@", "Ash|Birch|white|mismatch"},
                  {"N,B,Score,Coups\nAsh,Birch,64-0,@", "Ash|Birch|64-0|ok"},
                  {"Joueur 1,Joueur 2,Vainqueur,Coups\nAsh,Birch,B,@", "Ash|Birch||ok", 1},
                  {"Black,White,White win,Moves\nAsh,Birch,yes,@", "Ash|Birch||ok", 1},
                  {"Player,Opponent,Colour,Moves\nBirch,Ash,White,@", "|||ok", 3},
                  {"Player 1,Player 2,Colour,Moves\nBirch,Ash,White,@", "|||ok", 3},
                  {"Player 2,Player 1,Moves\nBirch,Ash,@", "Ash|Birch||ok"},
                  {"White,Black,Winner,Moves\nBirch,Ash,-1,@", "Ash|Birch|black|ok"},
                  {"Black,White,Result,Moves\nAsh,Birch,0,@", "Ash|Birch||ok", 1},
                  {"Black,White,Mode,Score,Moves\nAsh,Birch,anti,64-0,@", "Ash|Birch|64-0|ok", 1},
                  {"Home,Away,Result,Moves\nAsh,Birch,64-0,@", "||64-0|ok", 2},
                  {"Ash,Birch,yes,@", "Ash|Birch||ok", 1},
                  {"Noir,Blanc,64-0,@", "Noir|Blanc|64-0|ok"}});
  std::string table = "Black,White,Győztes,Moves\n";
  for (int row = 0; row < 8000; ++row) table += "Ash,Birch,Ash," + wipeout + '\n';
  const std::string report = Scratch().out("flipbook check", table);
  CHECK(has(report, "--column Győztes=FIELD"));
  CHECK(has(report, " 1 warning"));
}

TEST_CASE("a result of 0 is a draw among margins, and a loss among points", "[csv]") {
  const Scratch scratch;
  const std::string winners = "flipbook score --strict --no-header --columns winner";
  CHECK(scratch.out(winners, "Black,White,Result\nAsh,Elm,0\nOak,Yew,-1\n") == "draw\nwhite\n");
  CHECK(scratch.out(winners, "Black,White,Result\nAsh,Elm,0\nOak,Yew,0.5\n") == "white\ndraw\n");
}

TEST_CASE("a second header in a list of results is an error", "[csv]") {
  CHECK(has(Scratch().run("flipbook check", "Black,White,Score\nAsh,Elm,38-26\nWhite,Black,Score\nOak,Yew,40-24\n").out,
            "another header"));
}

TEST_CASE("a round, a colour or a variant beside the names is read, and an unknown variant reported", "[typed]") {
  check_readings({{"2026-03-04 R3 Ash 64-0 Birch @", "Ash|Birch|64-0|ok"},
                  {"Ash 64-0 Birch 2026-03-04 R3 @", "Ash|Birch|64-0|ok"},
                  {"Ash (black) 64-0 Birch @", "Ash|Birch|64-0|ok"},
                  {"Variant: upside down\nAsh 64-0 Birch\n@", "Ash|Birch|64-0|ok", 1}});
  CHECK(Scratch().out("flipbook score --no-header --columns winner", with_games("Variant: anti\nAsh v Birch\n@")) ==
        "white\n");
}

TEST_CASE("the user says what a column holds", "[csv]") {
  const Scratch scratch;
  const std::string score = "flipbook score --strict --no-header --format csv --columns black,white,recorded ";
  CHECK(scratch.out(score + "--column hitam=black --column Putih=white --column 3=loser --column Ruang=ignore",
                    with_games("Hitam,Putih,Kalah,Ruang,Langkah\nAsh,Birch,Birch,Aula,@")) == "Ash,Birch,black\n");
  CHECK(scratch.out(score + "--column 1=event --column 2=white --column 3=black", with_games("Cup,Birch,Ash,0-64,@")) ==
        "Ash,Birch,64-0\n");
  CHECK(scratch.out(score + "--column Host=black --column Guest=white --column Tally=result",
                    "Host,Guest,Tally\nAsh,Birch,34-30\n") == "Ash,Birch,34-30\n");
  CHECK(has(scratch.run("flipbook check --column Host=blak", wipeout).err, "black"));
  CHECK(scratch.run("flipbook check --column Host", wipeout).code == 2);
}
