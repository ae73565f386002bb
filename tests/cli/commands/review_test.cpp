#include "tests/support/events.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("only what needs a person blocks, and each question names its cell", "[event]") {
  const EventScratch event;
  const Ran ran = event.run("flipbook review event --no-header --columns level,code,round,black,source,place");
  CHECK(ran.code == 1);
  CHECK(ran.out ==
        "blocks\tillegal-sheet\t1\tCedar\tevent/sheets.xlsx[Round 1]\tA27\n"
        "blocks\tillegal-sheet\t2\tCedar\tevent/sheets.xlsx[Round 2]\tH13\n"
        "blocks\tillegal-sheet\t3\tAsh\tevent/sheets.xlsx[Round 3]\tD12\n"
        "blocks\tentered-twice\t2\tHazel\tevent/sheets.xlsx[Round 2]\tA30\n"
        "blocks\tname-by-scores\t3\tHasel\tevent/sheets.xlsx[Round 3]\tA15\n"
        "note\tother-discs\t2\tHazel\tevent/sheets.xlsx[Round 2]\tA15\n");
}

TEST_CASE("a zip of the folder has the same questions, under the same ids", "[event]") {
  SKIP_UNLESS(has_program("zip"), "zip");
  const EventScratch event;
  event.settle("entered-twice", "drop");
  const std::string columns = " --settled --columns id,level,code";
  CHECK(event.run("zip -qr event.zip event && flipbook review event.zip" + columns).out ==
        event.run("flipbook review event" + columns).out);
  CHECK(event.run("flipbook settle event.zip " + event.id_of("illegal-sheet") + " 1").code == 2);
}

TEST_CASE("another game of the same players is no copy, and is published without counting", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.out(
      "flipbook convert samples/club.pgn --game 1 --to text | sed 's/^/Ash Anna - Birch Bea: /' > event/more.txt");
  CHECK(event.out("flipbook review event --no-header --columns code") == "unlisted-game\nother-discs\n");
  CHECK(event.out("flipbook publish event -o out && grep -c Event out/games.pgn") == "7\n");
}

TEST_CASE("two players who would share a WTHOR number block until one keeps it", "[event]") {
  const Scratch scratch;
  scratch.out("mkdir event; flipbook convert samples/club.pgn --to text | sed -n 1,2p > moves");
  const std::vector<std::string> moves = split(scratch.read("moves"));
  scratch.write("event/sheets.csv",
                "Event,Date,Round,Black,White,Moves\nCup,2026-03-01,1,Featherstonehaugh Alexander,Elm Eve," + moves[0] +
                    "\nCup,2026-03-01,1,Featherstonehaugh Alfreda,Yew Yan," + moves[1] + '\n');
  scratch.out("echo Featherstonehaugh A 64-0 Elm Eve " + wipeout +
              " | flipbook convert --to wthor -o old/; cp old/WTHOR.* event");
  const Ran asked = scratch.run("flipbook review event --no-header --columns code,id");
  REQUIRE(asked.out.starts_with("shared-number\t"));
  scratch.out("flipbook settle event " + split(split(asked.out)[0], '\t')[1] + " 1 && flipbook publish event -o out");
  CHECK(scratch.out("flipbook score out/wthor --no-header --columns black | sort -u | wc -l") == "2\n");
}

TEST_CASE("the sheets to pull show the squares to look at", "[event]") {
  const EventScratch event;
  SKIP_UNLESS(has_program("pdftotext") && event.can_draw(), "pdftotext and Cairo");
  CHECK(event.run("flipbook review event -o pull.pdf").code == 1);
  CHECK(has(event.out("pdftotext pull.pdf -"), "Look at c2 a6"));
}

TEST_CASE("a list of another event is refused with one message", "[event][shared]") {
  NEEDS_SHARED_DATA();
  const Ran ran = Scratch().run(
      "mkdir event; cp $shared/data/elo/*WOC_2014.ELO samples/tournament/sheets.xlsx event; flipbook review event");
  CHECK(ran.code == 2);
  CHECK(has(ran.err, "another event"));
}

TEST_CASE("without a list, names that may be one player's are asked about", "[event]") {
  const EventScratch event;
  event.out(
      "rm event/*; flipbook convert samples/club.pgn --game 1-3 --to text > moves;"
      "printf 'R1 Anna Ash v Bea Birch\\nR2 Birch v Ash Anna\\nR3 A. Ash v Bea Birch\\n' | paste -d' ' - moves > "
      "event/a.txt");
  CHECK(event.settle_all() == 2);
  CHECK(event.out("flipbook publish event -o out; flipbook standings out/results.ELO --no-header | wc -l") == "2\n");
}

TEST_CASE("a final is not taken for its players' game in the rounds", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.out(
      "flipbook publish event -o out; rm event/*.xlsx event/rulings.txt;"
      "flipbook select out/games.pgn --game 1 | flipbook edit --set black=Hazel --set white=Ash --set round=Final -o "
      "event/a.pgn");
  CHECK(event.out("flipbook review event --no-header --columns code | grep -v missing") == "unlisted-game\n");
}

TEST_CASE("one game's moves under two pairings block, if the list has another score for one", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.out(
      "flipbook publish event -o out; rm event/*.xlsx event/rulings.txt; flipbook select out/games.pgn --game 1 -o "
      "event/a.pgn;"
      "flipbook edit event/a.pgn --set black=Hazel --set white=Birch --set round=2 -o event/b.pgn");
  CHECK(has(event.run("flipbook review event --columns level,code").out, "blocks\tentered-twice"));
}
