// The cases of ../shared that are about reading.

#include <fmt/format.h>

#include <filesystem>
#include <map>

#include "tests/support/shell.h"
#include "tests/support/snapshot.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

std::vector<std::string> cells_of(const std::string& row) { return split(row + "\t.", '\t'); }

bool is_sound_and_quiet(const std::vector<Snapshot>& games) {
  return std::ranges::all_of(games, [](const Snapshot& game) { return game.faults.empty(); });
}

/// A string in a line of JSON whose only escape is `\n`.
std::string json_string(const std::string& line, const std::string& key) {
  const std::string opening = '"' + key + "\": \"";
  const std::size_t start = line.find(opening) + opening.size();
  std::string text = line.substr(start, line.find('"', start) - start);
  for (std::size_t at = 0; (at = text.find("\\n")) != std::string::npos;) text.replace(at, 2, "\n");
  return text;
}

}  // namespace

TEST_CASE("the public files and the workbooks give their expected rows, or may be refused", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  for (const std::string folder : {"public", "workbooks"}) {
    const std::vector<std::string> lines = split(read_file(shared_path("cases/" + folder + "/expected.tsv")));
    const std::vector<std::string> header = split(lines[0], '\t');
    const int first = header[1] == "may_refuse" ? 2 : 1;
    std::map<std::string, std::vector<std::vector<std::string>>> expected;
    for (std::size_t i = 1; i < lines.size(); ++i) expected[cells_of(lines[i])[0]].push_back(cells_of(lines[i]));
    for (const auto& [file, rows] : expected) {
      const Ran ran = scratch.run(fmt::format("flipbook score --no-header $shared/cases/{}/{} --columns {}", folder,
                                              file, fmt::join(header.begin() + first, header.end(), ",")));
      INFO(file << '\n' << ran.out << ran.err);
      if (rows[0][1] == "yes" && ran.code == 2 && ran.out.empty() && split(ran.err).size() == 1) continue;
      const auto fits = [&](const std::vector<std::string>& wanted, const std::string& row) {
        return std::ranges::equal(
            std::span(wanted).subspan(static_cast<std::size_t>(first)), cells_of(row),
            [](const std::string& one, const std::string& found) { return one == "*" || one == found; });
      };
      CHECK(std::ranges::equal(rows, split(ran.out), fits));
    }
  }
}

TEST_CASE("each script about reading succeeds", "[shared]") {
  NEEDS_SHARED_DATA();
  for (const auto& entry : std::filesystem::directory_iterator(shared_path("cases/scripts"))) {
    const std::string name = entry.path().filename().string();
    INFO(name);
    if (name.starts_with("read-")) CHECK(Scratch().run("bash $shared/cases/scripts/" + name).code == 0);
  }
}

TEST_CASE("in any wording a wrong result fails, a right one is no error, and no name is wrong", "[shared]") {
  NEEDS_SHARED_DATA();
  for (const std::string& line : split(read_file(shared_path("cases/wordings.jsonl")))) {
    INFO(line);
    CHECK_FALSE(is_sound_and_quiet(read_snapshots(json_string(line, "wrong"))));
    const std::vector<Snapshot> right = read_snapshots(json_string(line, "right"));
    REQUIRE(right.size() == 1);
    if (has(line, "\"ended_by_rule\": false")) CHECK(right[0].status == Status::ok);
    for (const Field side : {Field::black, Field::white}) {
      const std::string& name = right[0].values.at(static_cast<std::size_t>(aspect_of(side)));
      // The list leaves out the dot of an initial, which is part of the name as written.
      const std::string wanted = json_string(line, std::string(name_of(side)));
      CHECK((name == wanted || name == wanted + '.' || (name.empty() && !is_sound_and_quiet(right))));
    }
  }
}

TEST_CASE("the archive's names come back from beside their scores", "[shared]") {
  NEEDS_SHARED_DATA();
  const Scratch scratch;
  scratch.out(
      R"(flipbook score $shared/data/wthor/WTH_1993.wtb --no-header --columns black,white,recorded,transcript >rows
                 awk -F'\t' '{print $1, $3, $2, $4}' rows >games.txt)");
  const Ran ran = scratch.run("flipbook score games.txt --no-header --columns black,white,recorded,transcript");
  const std::vector<std::string> wanted = split(scratch.read("rows"));
  const std::vector<std::string> found = split(ran.out);
  REQUIRE(found.size() == wanted.size());
  std::size_t changed = 0;
  for (std::size_t i = 0; i < found.size(); ++i) {
    if (found[i] == wanted[i]) continue;
    ++changed;
    CHECK(has(ran.err, fmt::format("games.txt:{}:", i + 1)));
  }
  CHECK(200 * changed <= found.size());
}
