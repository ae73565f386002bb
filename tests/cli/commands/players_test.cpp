#include <fmt/format.h>

#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

TEST_CASE("players joins two spellings, but not two who have met", "[players]") {
  const std::string command = "flipbook players --suggestions --no-header --columns player,same_as";
  const std::string games = fmt::format("Anna Ash v Elm {0}\nAsh Anna v Elm {0}\nAsh Anna v Yew {0}\n", wipeout);
  CHECK(Scratch().out(command, games) == "Anna Ash\tAsh Anna\n");
  CHECK(Scratch().out(command, games + "Anna Ash v Ash Anna " + wipeout).empty());
}
