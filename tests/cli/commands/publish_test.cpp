#include "tests/support/events.h"

using namespace flipbook::test;

TEST_CASE("nothing is published while a question blocks, or if one file cannot be written", "[event]") {
  const EventScratch event;
  CHECK(event.run("flipbook publish event -o out").code == 2);
  CHECK_FALSE(event.has("out"));
  event.settle_all();
  CHECK(event.run("mkdir -p out/standings.html/taken; flipbook publish event -o out").code == 2);
  CHECK(event.out("find out -type f").empty());
}

TEST_CASE("the list counts in the results, and the board in WTHOR", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.out("flipbook publish event -o out && flipbook check out/wthor out/games.pgn");
  CHECK(has(event.read("out/results.ELO"), "900002 (36)>(28)"));
  CHECK(has(event.out("flipbook score out/wthor --columns black,white,recorded"), "Hazel Hugo\tBirch Bea\t38-26\n"));
  CHECK(event.has("out/bulletin.pdf") == event.can_draw());
}

TEST_CASE("a game keeps the ending on its sheet, if the list has the same score", "[event]") {
  const Scratch scratch;
  scratch.out(
      "mkdir event; printf '%s\\n' '%%Date: 05/12/2026' '%_% 1, MÜLLER, Jo, FRA' '%_% 2, ELM, Eva, FRA' '%Round: 1' "
      "'1 (31)<(33) 2 B' '%Round: 2' '2 (64)>(0) 1 B' >event/list.ELO; printf '%s\\n' 'Müller 31-33 Elm, on time' "
      "e6f4e3f6g5d6e7f5c5 '' 'Elm 64-0 Müller, resigned' f5d6c3d3c4 >event/sheets.txt; flipbook publish event -o out");
  CHECK(scratch.out("flipbook score out/games.pgn --no-header --columns black,recorded") ==
        "Müller Jo\t31-33 timeout\nElm Eva\t64-0 resigned\n");
  CHECK(scratch.out("flipbook score out/wthor --no-header --columns recorded") == "64-0\n64-0\n");
}

TEST_CASE("publishing again adds no game twice, and follows a changed ruling", "[event]") {
  const EventScratch event;
  event.settle_all();
  const std::string count = "flipbook publish event -o event/out && flipbook score --no-header event/out/wthor | wc -l";
  CHECK(event.out(count) == "6\n");
  CHECK(event.out(count) == "6\n");
  event.settle("other-discs", "drop");
  CHECK(event.out(count) == "5\n");
}

TEST_CASE("other events' games stay in the WTHOR folder", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.out("flipbook convert samples/club.pgn --to wthor -o out/wthor/ && flipbook publish event -o out");
  CHECK(event.run("flipbook diff samples/club.pgn out/wthor --no-header | cut -f1 | grep -v changed | uniq -c").out ==
        "      6 added\n");
}

TEST_CASE("each championship is published with its list's results and the federation's games", "[event][shared]") {
  NEEDS_SHARED_DATA();
  for (const std::string year : {"1996", "1999", "2005", "2014", "2018"}) {
    INFO(year);
    const EventScratch event;
    event.out("rm event/*; cp $shared/data/wthor/WTHOR.* $shared/data/elo/*WOC_" + year +
              ".ELO event; flipbook convert $shared/data/wthor/WTH_" + year +
              ".wtb --event 'World Championship' -o event/sheets.pgn");
    CHECK(event.settle_all() <= 12);
    event.out("flipbook publish event -o out && flipbook check out/wthor");
    const auto results = [&](const std::string& file) {
      return event.out("grep -av '^%' " + file + " | tr -d ' \\r' | grep '[<=>]'");
    };
    CHECK(results("out/results.ELO") == results("event/*.ELO"));
    const auto games = [&](const std::string& file) {
      return event.out("flipbook score --no-header --columns transcript,recorded " + file + " | sort");
    };
    CHECK(games("out/wthor") == games("event/sheets.pgn"));
  }
}

TEST_CASE("a sheet that is typed again replaces its earlier self in WTHOR", "[event]") {
  const Scratch scratch;
  const std::string publish =
      "flipbook publish event -o out; flipbook score out/wthor --no-header --columns white,status";
  scratch.out("mkdir event; flipbook convert samples/club.pgn --game 1 --to text > moves");
  CHECK(scratch.out("echo Ash 38-26 Brich $(cut -c1-116 moves) > event/a.txt;" + publish) == "Brich\tunfinished\n");
  CHECK(scratch.out("echo Ash 38-26 Birch $(cat moves) > event/a.txt;" + publish) == "Birch\tok\n");
}

TEST_CASE("a second event may be published in the same folder", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.out("mkdir next; flipbook select samples/club.pgn --game 1-2 -o next/a.pgn");
  CHECK(event.out("flipbook publish event -o out; flipbook publish next -o out; flipbook select --count out/wthor") ==
        "8\n");
}

TEST_CASE("the published list keeps its own header lines", "[event]") {
  const Scratch scratch;
  scratch.out(
      "mkdir event; printf '%s\\n' '%%Tournament: Cup' '%%Sender: Eva Elm' '%%Notes: 2 x 20 minutes' "
      "'%_% 1, ASH, Jo, FRA' '%_% 2, ELM, Eva, FRA' '%%Round: 1' '1 (31)<(33) 2 B' >event/list.ELO; "
      "flipbook publish event -o out");
  CHECK(has(scratch.read("out/results.ELO"), "\n%%Sender: Eva Elm\n%%Notes: 2 x 20 minutes\n\n%%Creator: flipbook\n"));
  CHECK(scratch.out("flipbook convert out/results.ELO --to elo") == scratch.read("out/results.ELO"));
}

TEST_CASE("a sheet without names that fits no line blocks, and is offered the lines without a sheet", "[event]") {
  const EventScratch event;
  event.out(
      "rm event/*; printf '%s\\n' '%%Date: 05/12/2026' '%_% 1, ASH, Jo, FRA' '%_% 2, ELM, Eva, FRA' '%Round: 1' "
      "'1 (63)>(1) 2 B' >event/list.ELO; echo e6f4e3f6g5d6e7f5c5 >event/sheet.txt");
  CHECK(event.run("flipbook publish event -o out").code == 2);
  CHECK(has(event.run("flipbook review event --format text").out, "1     it is ASH Jo v ELM Eva, 63-1, of round 1"));
  event.settle("unreadable", "1");
  event.out("flipbook publish event -o out");
  CHECK(event.out("flipbook score out/games.pgn --no-header --columns black,white") == "Ash Jo\tElm Eva\n");
}
