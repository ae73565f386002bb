#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("the option --encoding names the text's encoding", "[encoding]") {
  const std::string game = "Black: \xc8\xe2\xe0\xed\nWhite: Ash\n" + wipeout + '\n';
  CHECK(Scratch().out("flipbook score --encoding cp1251 --no-header --columns black", game) == "Иван\n");
  CHECK(has(Scratch().run("flipbook check", game).out, "guessed-encoding"));
}
