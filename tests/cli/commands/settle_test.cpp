#include "tests/support/events.h"

using namespace flipbook::test;

TEST_CASE("rulings change no input, count once, and can be taken back", "[event]") {
  const EventScratch event;
  const std::string before = event.run("flipbook review event").out;
  const std::string id = event.id_of("illegal-sheet");
  event.out("flipbook settle event " + id + " 1");
  const std::string once = event.read("event/rulings.txt");
  event.out("flipbook settle event " + id + " 1");
  CHECK(event.read("event/rulings.txt") == once);
  CHECK_FALSE(has(event.run("flipbook review event").out, id));
  event.out("flipbook settle event " + id + " undo && diff -r -x rulings.txt event samples/tournament");
  CHECK(event.run("flipbook review event").out == before);
}

TEST_CASE("an unknown question, or an answer that is not offered, is refused", "[event]") {
  const EventScratch event;
  for (const std::string& words : {std::string("nosuch list"), event.id_of("illegal-sheet") + " list",
                                   event.id_of("illegal-sheet") + " 7", event.id_of("other-discs") + " undo"})
    CHECK(event.run("flipbook settle event " + words).code == 2);
  CHECK_FALSE(event.has("event/rulings.txt"));
}

TEST_CASE("a ruling survives more rounds and another format", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.out("flipbook publish event -o out && rm event/sheets.xlsx event/rulings.txt");
  event.out(
      "sed -i 's/(36)>(28)/(28)<(36)/' event/results.ELO; flipbook select out/games.pgn --round 1-2 -o event/a.pgn");
  event.settle("other-winner", "list");
  event.out("rm event/a.pgn; flipbook convert out/games.pgn -o event/b.ggf");
  CHECK(event.out("flipbook review event --settled --no-header --columns level,code | grep -v list-fault") ==
        "settled\tother-winner\n");
}

TEST_CASE("a ruling lapses when its line of the list changes, and its question is open again", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.out("sed -i 's/(36)>(28)/(28)<(36)/' event/results.ELO");
  event.settle("other-winner", "list");
  event.out("flipbook review event; sed -i 's/(28)<(36)/(27)<(37)/' event/results.ELO");
  const Ran ran = event.run("flipbook review event --columns code");
  CHECK(ran.code == 1);
  CHECK(has(ran.out, "other-winner\nlapsed-ruling\n"));
}

TEST_CASE("'sheet' gives the list the board's result", "[event]") {
  const EventScratch event;
  event.settle_all();
  event.settle("other-discs", "sheet");
  CHECK(has(event.out("flipbook publish event -o out && cat out/results.ELO"), "900002 (38)>(26)"));
}

TEST_CASE("rulings given at the same time are all kept", "[event]") {
  const EventScratch event;
  event.run("flipbook review event --no-header --columns id | head -4 | xargs -P 4 -I ID flipbook settle event ID 1");
  CHECK(event.out("grep -vc '^#' event/rulings.txt") == "4\n");
}

TEST_CASE("version 1 of the rulings settles the sample, as Windows saves it too", "[event][released]") {
  const EventScratch event;
  event.out("sed 's/$/\\r/' " FLIPBOOK_SOURCE_DIR
            "/tests/released/rulings-1.txt | iconv -t utf-16 > event/rulings.txt");
  CHECK(event.out("flipbook review event --no-header").empty());
  event.out("echo '# flipbook rulings, version 2' > event/rulings.txt");
  CHECK(has(event.run("flipbook review event").err, "later flipbook"));
}
