// The manual's commands are run, and what they print is compared with what it shows.

#include <algorithm>
#include <array>

#include "core/record/fault.h"
#include "tests/support/shell.h"

using namespace flipbook::test;

namespace {

std::string manual_text(const std::string& name) { return read_file(FLIPBOOK_SOURCE_DIR "/" + name); }

/// Runs the lines that start with "$ " in the page's console blocks, in order and in one directory.
void check_console_blocks(const std::string& page) {
  const Scratch scratch;
  std::vector<std::pair<std::string, std::string>> steps;
  bool is_in_block = false;
  for (const std::string& line : split(manual_text(page))) {
    if (line.starts_with("```")) {
      is_in_block = line == "```console";
    } else if (is_in_block && line.starts_with("$ ")) {
      steps.emplace_back(line.substr(2), "");
    } else if (is_in_block) {
      steps.back().second += line + '\n';
    }
  }
  REQUIRE_FALSE(steps.empty());
  for (const auto& [command, shown] : steps) {
    INFO(page << ": " << command);
    CHECK(scratch.run("export LC_ALL=C; exec 2>&1; " + command).out == shown);
  }
}

/// The examples that end with 1, since they find the samples' faults or differences.
bool finds_faults(std::string_view example) {
  constexpr std::array starts{
      "flipbook check samples/faulty.txt",  "flipbook check --tournament samples/tournament",
      "flipbook repair samples/faulty.txt", "flipbook review samples/tournament",
      "flipbook repair samples/tournament", "flipbook diff samples/games.txt samples/faulty.txt",
      "flipbook players samples/tournament"};
  return std::ranges::any_of(starts, [&](const char* start) { return example.starts_with(start); });
}

}  // namespace

TEST_CASE("the manual's commands print what it shows", "[docs]") {
  for (const char* page : {"README.md", "docs/tournament.md", "docs/diagnostics.md", "docs/formats.md", "docs/files.md",
                           "docs/repair.md", "docs/archives.md", "docs/solver.md", "docs/standings.md"})
    check_console_blocks(page);
}

TEST_CASE("the cookbook's pipelines, and sharding with GNU parallel, print what they show", "[docs]") {
  SKIP_UNLESS(has_program("jq") && has_program("sqlite3") && has_program("parallel") && has_program("lbzip2"),
              "jq, sqlite3, parallel and lbzip2");
  check_console_blocks("docs/cookbook.md");
  check_console_blocks("docs/statistics.md");
}

TEST_CASE("the page on pictures prints what it shows", "[docs][networks]") { check_console_blocks("docs/pictures.md"); }

TEST_CASE("the command reference is the program's own, and its examples run", "[docs]") {
  const Scratch scratch;
  const std::string reference = scratch.out("flipbook manual markdown");
  const bool can_draw = scratch.run("flipbook show -m f5 -o probe.png").code == 0;
  // A build without the drawing libraries says so in its help.
  if (can_draw) CHECK(reference == manual_text("docs/commands.md"));
  for (const std::string& line : split(reference)) {
    const bool needs_drawing = has(line, ".png") || has(line, ".gif") || has(line, ".pdf");
    if (!line.starts_with("flipbook ") || has(line, "[options]") || has(line, "man -l") || (needs_drawing && !can_draw))
      continue;
    const Ran ran = scratch.run(line);
    INFO(line << '\n' << ran.err);
    CHECK(ran.code == (finds_faults(line) ? 1 : 0));
  }
}

TEST_CASE("the manual explains every code of a finding", "[docs]") {
  using flipbook::Fault;
  const std::string page = manual_text("docs/diagnostics.md");
  for (int fault = 1; fault < static_cast<int>(Fault::count); ++fault)
    CHECK(has(page, "| `" + std::string(to_string(static_cast<Fault>(fault))) + "` |"));
}
