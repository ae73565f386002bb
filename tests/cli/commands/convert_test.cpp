#include <fmt/format.h>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

namespace {

std::string jsonl_game(std::string_view black, std::string_view more = "") {
  return fmt::format(R"({{"black":"{}","date":"2026",{}"moves":"{}"}})", black, more, "f5d6c5f4e7f6g5e6e3") + '\n';
}

}  // namespace

TEST_CASE("faulty games are left out and kept as rejects, and a mismatch is written as recorded", "[convert]") {
  const Scratch scratch;
  const Ran ran = scratch.run("flipbook convert samples/faulty.txt -o out.pgn --rejects bad.txt");
  CHECK(ran.code == 1);
  CHECK(scratch.read("bad.txt") == split(scratch.read("samples/faulty.txt"))[1] + '\n');
  CHECK(scratch.run("flipbook score out.pgn --no-header --columns status").out == "ok\nmismatch\nunfinished\n");
  CHECK(scratch
            .run("flipbook convert samples/faulty.txt --keep-invalid --to ggf | flipbook score --no-header --columns "
                 "status")
            .out == "ok\nillegal\nmismatch\nunfinished\n");
}

TEST_CASE("a table's rejects keep its header", "[convert]") {
  const Scratch scratch;
  scratch.run("flipbook convert --rejects bad.csv", "white,black,moves\nElm,Ash,f5\nElm,Ash,f5f5\n");
  CHECK(scratch.read("bad.csv") == "white,black,moves\nElm,Ash,f5f5\n");
}

TEST_CASE("what a format cannot hold is summed up, or refused", "[convert]") {
  const Scratch scratch;
  CHECK(has(scratch.run("flipbook convert samples/server.ggf --to csv").err, "evaluations, times (4 games)"));
  scratch.write("old.csv", "old");
  CHECK(scratch.run("flipbook convert samples/server.ggf --lossless -o old.csv").code == 2);
  CHECK(scratch.read("old.csv") == "old");
  const Ran other_board = scratch.run("flipbook convert samples/server.ggf --game 1-2 --to grid");
  CHECK(other_board.code == 2);
  CHECK(has(other_board.err, "game 2 (yew v larch): left out: a score sheet holds only 8x8"));
}

TEST_CASE("GGF keeps every tag, evaluation and time through each format that holds them", "[convert]") {
  const Scratch scratch;
  const std::string expected = scratch.out("flipbook convert samples/server.ggf --to ggf");
  CHECK(expected == scratch.out("cut -c3- samples/server.ggf | sed -E 's/TY.8k.KM.1.500./KM[1.500]TY[8k]/; "
                                "s/(KM.1.500.)//; s/(RW.1720.)(TI[^]]*.TY.8k)/\\1KM[1.500]\\2/'"));
  for (const std::string format : {"xml", "jsonl", "pgn", "sgf"}) {
    CHECK(scratch.out("flipbook convert samples/server.ggf --lossless --to " + format +
                      " | flipbook convert --lossless --to ggf") == expected);
  }
}

TEST_CASE("a file can be converted onto itself, unless that would lose a game", "[convert]") {
  const Scratch scratch;
  scratch.write("a.txt", "E6 F4 E3\n");
  scratch.out("chmod 640 a.txt && flipbook convert a.txt --normalize -o a.txt");
  CHECK(scratch.read("a.txt") == "F5 D6 C5\n");
  CHECK(scratch.out("stat -c %a a.txt") == "640\n");
  scratch.write("b.txt", "f5\na1\n");
  CHECK(scratch.run("flipbook convert b.txt -o b.txt").code == 2);
  CHECK(scratch.read("b.txt") == "f5\na1\n");
}

TEST_CASE("our XML passes its schema", "[convert][xml]") {
  SKIP_UNLESS(has_program("xmllint"), "xmllint");
  const Scratch scratch;
  scratch.write(
      "odd.pgn",
      "[Black \"<b>&\\\"\x01\"]\n[Own \"tag\"]\n[TheoreticalScore \"30\"]\n{text} 1. f5!? {c} (1. e6) d6 *\n");
  scratch.run("flipbook convert samples odd.pgn --keep-invalid -o all.xml");
  CHECK(has(scratch.read("all.xml"), "<fb:tag"));
  CHECK(scratch.run("xmllint --nonet --noout --schema " FLIPBOOK_SOURCE_DIR "/docs/xof.xsd all.xml").err ==
        "all.xml validates\n");
}

TEST_CASE("a formula in a CSV cell is defused, and read back as it was", "[convert][csv]") {
  const Scratch scratch;
  for (const std::string name : {"=cmd()", "+1+1", "@x", "-a", "'=x"}) {
    CHECK(has(scratch.out("flipbook convert --to csv", jsonl_game(name)), ",'" + name + ','));
    CHECK(scratch.out("flipbook convert --to csv | flipbook score --no-header --columns black", jsonl_game(name)) ==
          name + '\n');
  }
}

TEST_CASE("a WTHOR set has a file for each year, and its names files only grow", "[convert][wthor]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn --to wthor -o w");
  CHECK(scratch.out("ls -A w | LC_ALL=C sort") == "WTHOR.JOU\nWTHOR.TRN\nWTH_2025.wtb\nWTH_2026.wtb\n");
  const std::string year = scratch.read("w/WTH_2025.wtb");
  CHECK(year.size() == 16 + 15 * 68);
  CHECK(year.substr(4, 12) == std::string("\x0f\0\0\0\0\0\xe9\x07\x08\0\x01\0", 12));
  CHECK(year.substr(16 + 7, 2) == "\x26\x38");
  CHECK(scratch.out("flipbook score w --game 1 --no-header --columns theoretical,date") == "\t2025\n\t2026\n");

  const std::string names = scratch.read("w/WTHOR.JOU").substr(16);
  scratch.out("mv w/WTHOR.JOU w/wth.jou && flipbook convert -o w/more.wtb", jsonl_game("Yew") + jsonl_game("Mélèze"));
  CHECK(scratch.read("w/wth.jou").substr(16) == names + "Yew" + std::string(17, '\0'));
  CHECK(scratch.out("flipbook score w/more.wtb --no-header --columns black") == "Yew\nMélèze\n");
  scratch.out("flipbook convert w/WTH_2025.wtb -o w/copy.wtb");
  CHECK(scratch.read("w/copy.wtb").substr(4) == year.substr(4));
}

TEST_CASE("names that WTHOR cannot hold are altered with a note, and never merge", "[convert][wthor]") {
  const Scratch scratch;
  const std::string games = jsonl_game("Maximilian Mountain-Ash I") + jsonl_game("Maximilian Mountain-Ash II") +
                            jsonl_game("さくら") + jsonl_game("もみじ") + jsonl_game("Łarch") + jsonl_game("Larch");
  CHECK(has(scratch.run("flipbook convert -o a.wtb", games).err, "wrote 'Łarch' as 'Larch~"));
  scratch.out("flipbook convert -o b.wtb", games);
  CHECK(scratch.out("flipbook score a.wtb b.wtb --no-header --columns black | sort -u | wc -l") == "6\n");
}

TEST_CASE("each fault of a WTHOR file gets its own message, and the other games are read", "[wthor]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn --year 2025 -o good.wtb");
  const std::string good = scratch.read("good.wtb");
  const auto finding_with = [&](std::size_t offset, std::string_view bytes, std::size_t size = std::string::npos) {
    scratch.write("bad.wtb", std::string(good).replace(offset, bytes.size(), bytes).substr(0, size));
    return scratch.run("flipbook check bad.wtb").out;
  };
  constexpr std::size_t second = 16 + 68;
  CHECK(has(finding_with(second + 2, "\xff\x7f"), "bad.wtb:2: warning: game 2 (#32767 v"));
  CHECK(has(finding_with(second + 9, "\x63"), "move 2: White's i9 is not on the board [off-board]\n15 games: 14 ok"));
  CHECK(has(finding_with(second + 20, std::string(1, '\0')), "[after-padding]\n15 games: 14 ok"));
  CHECK(has(finding_with(0, "", second + 30),
            "bad.wtb:2: error: game 2: the file ends 30 bytes into this game's 68 [truncated]\n2 games: 1 ok"));
  CHECK(has(finding_with(4, "\xff\xff\xff\xff"), "the file ends after 15 games, but its header counts 4294967295"));
  CHECK(has(finding_with(4, "\x02"), "[header-count]\n15 games: 15 ok"));
  const Ran alone = scratch.run(
      "mkdir x && cp good.wtb x && flipbook score x/good.wtb x/good.wtb --game 1 --no-header --columns black");
  CHECK(alone.out == "#1\n#1\n");
  CHECK(split(alone.err).size() == 1);
  CHECK(scratch.out("flipbook score --names . --game 1 --no-header --columns black <x/good.wtb") == "Ash\n");
}

TEST_CASE("a filter does not thin out a file that is converted or repaired in place", "[convert]") {
  const Scratch scratch;
  scratch.out("cp samples/faulty.txt a.txt");
  for (const std::string job : {"convert", "repair --apply"}) {
    CHECK(scratch.run("flipbook " + job + " a.txt --game 3 -o a.txt").code == 2);
    CHECK(scratch.read("a.txt") == scratch.read("samples/faulty.txt"));
  }
  CHECK(scratch.out("flipbook select a.txt --game 1 -o a.txt && wc -l <a.txt") == "1\n");
}

TEST_CASE("a WTHOR directory loses no game of a year, and no game there gets another's names", "[convert][wthor]") {
  const Scratch scratch;
  scratch.out(
      "flipbook convert samples/club.pgn --to wthor -o w && flipbook convert samples/club.pgn --to wthor -o w && cp -r "
      "w before");
  const Ran replacing = scratch.run("flipbook convert --to wthor -o w", jsonl_game("Yew"));
  CHECK(replacing.code == 2);
  CHECK(has(replacing.err, "w/WTH_2026.wtb would lose 15 of its games"));
  scratch.out("diff -r before w");
  CHECK(scratch.out("flipbook convert w - --to wthor -o w && flipbook select w --count", jsonl_game("Yew")) == "31\n");

  const Ran beside = scratch.run("mkdir x && cp w/WTH_2025.wtb x && flipbook convert -o x/new.wtb", jsonl_game("Yew"));
  CHECK(has(beside.err, "x/WTH_2025.wtb has no names files"));
  CHECK(scratch.out("ls -A x") == "WTH_2025.wtb\n");
}

TEST_CASE("a forfeit stays a forfeit, and WTHOR invents no result", "[convert]") {
  const Scratch scratch;
  for (const std::string format : {"sgf", "ggf", "pgn", "xml", "jsonl", "csv", "grid"}) {
    INFO(format);
    CHECK(scratch.out("flipbook convert --lossless --to " + format + " | flipbook score --no-header --columns recorded",
                      "(;FF[4]GM[2]RE[B+F];B[f5])") == "black forfeit\n");
  }
  const Ran unfinished = scratch.run("flipbook convert -m f5d6c3 --to wthor | wc -c");
  CHECK((unfinished.code == 2 && unfinished.out == "16\n" && has(unfinished.err, "left out: it has no result")));
}

TEST_CASE("WTHOR has the board's score of a game that was played out", "[convert][wthor]") {
  const std::string command = "flipbook convert --to wthor | flipbook score --no-header --columns recorded,status";
  for (const std::string result : {R"("result":"31-33","ending":"timeout")", R"("result":"26-38")"})
    CHECK(Scratch().run(command, '{' + result + R"(,"moves":")" + sample_game(1) + "\"}").out == "15-49\tok\n");
}

TEST_CASE("a game that joins solved games in WTHOR is solved too", "[convert][wthor]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn --game 1 --solve --empties 12 -o a.wtb");
  scratch.out("flipbook select samples/club.pgn --game 2-3 | flipbook merge a.wtb - -o a.wtb");
  CHECK(scratch.out("flipbook score a.wtb --columns theoretical") ==
        scratch.out("flipbook solve samples/club.pgn --game 1-3 --empties 12 --columns theoretical"));
}

TEST_CASE("a results file that is made with a list is that list", "[convert][tournament]") {
  const Scratch scratch;
  scratch.write("mail.txt", "# Call me at home\nDate: 2027-01-04\nAsh Anna v Hazel Hugo\n" + sample_game(1));
  scratch.run("flipbook convert mail.txt --results samples/tournament/results.ELO -o a.ELO");
  CHECK(scratch.read("a.ELO") == scratch.out("flipbook convert samples/tournament/results.ELO --to elo"));
  CHECK_FALSE(has(scratch.out("flipbook convert mail.txt --to elo"), "home"));
}

TEST_CASE("a list of several days gives a game their month, and not the first of them", "[tournament]") {
  CHECK(Scratch().out(
            "sed 's|^%%Date:.*|%%Date: 05/12/2026 - 06/12/2026|' samples/tournament/results.ELO > two.ELO;"
            "echo Ash 47-17 Hazel f5d6 | flipbook convert --results two.ELO --to csv | flipbook score --no-header "
            "--columns date") == "2026-12\n");
}
