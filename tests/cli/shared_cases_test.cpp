// The folders of ../shared/cases that have their own expectations.

#include "tests/support/shell.h"

using namespace flipbook::test;

TEST_CASE("the typed files and other programs' files give their expected rows", "[shared]") {
  NEEDS_SHARED_DATA();
  for (const std::string folder : {"typed", "programs"}) {
    const std::vector<std::string> expected = split(read_file(shared_path("cases/" + folder + "/expected.tsv")));
    const std::vector<std::string> rows = split(
        Scratch()
            .run(
                "cd $shared/cases/" + folder +
                R"(; flipbook score $(tail -n +2 expected.tsv | cut -f1 | uniq) --columns $(head -n 1 expected.tsv | tr '\t' , | sed s/^file/source/))")
            .out);
    REQUIRE(rows.size() == expected.size());
    for (std::size_t i = 1; i < rows.size(); ++i) {
      INFO(rows[i] << '\n' << expected[i]);
      const auto fits = [](const std::string& wanted, const std::string& found) {
        return wanted == "*" || wanted == found;
      };
      CHECK(std::ranges::equal(split(expected[i] + "\t.", '\t'), split(rows[i] + "\t.", '\t'), fits));
    }
  }
}

TEST_CASE("each command of the streams' cases succeeds", "[shared]") {
  NEEDS_SHARED_DATA();
  const std::vector<std::string> lines = split(read_file(shared_path("cases/streams/commands.tsv")));
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const Scratch scratch;
    scratch.write("case.sh", split(lines[i], '\t').at(2));
    INFO(lines[i]);
    CHECK(scratch.run("cp -r $shared/cases/streams s; chmod -R u+w s; cd s; bash ../case.sh").code == 0);
  }
}

TEST_CASE("repair changes none of the games that no slip explains", "[shared]") {
  NEEDS_SHARED_DATA();
  CHECK(has(Scratch().run("flipbook repair $shared/cases/slips --apply -o out.jsonl").out, " 0 corrected"));
}
