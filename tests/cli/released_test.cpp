// The promises to users: see tests/released/README.md.

#include "tests/support/shell.h"

using namespace flipbook::test;

namespace {

const std::string released = FLIPBOOK_SOURCE_DIR "/tests/released/";

}  // namespace

TEST_CASE("every file that a released program wrote still opens whole", "[released]") {
  const Scratch scratch;
  for (const std::string& release : {released, released + "3f423e9/"}) {
    for (const auto& entry : std::filesystem::directory_iterator(release + "contents")) {
      const std::string path = release + "files/" + entry.path().stem().string();
      INFO(path);
      CHECK(scratch.run("flipbook select -q '" + path + "'").out == read_file(entry.path().string()));
    }
  }
}

TEST_CASE("every released command still has its options", "[released]") {
  const Scratch scratch;
  for (const std::string& line : split(read_file(released + "options.txt"))) {
    const std::vector<std::string> words = split(line, ' ');
    const std::string help = scratch.out("flipbook " + words[0] + " --help | tr ',[\\n' '   '");
    for (std::size_t i = 1; i < words.size(); ++i) {
      INFO(words[0] << ' ' << words[i]);
      CHECK(has(help, ' ' + words[i] + ' '));
    }
  }
}

TEST_CASE("released commands print the same columns and values, with the same exit codes", "[released]") {
  const Scratch scratch;
  std::vector<std::pair<std::string, std::string>> steps;
  for (const std::string& line : split(read_file(released + "commands.txt"))) {
    line.starts_with("$ ") ? void(steps.emplace_back(line.substr(2), "")) : void(steps.back().second += line + '\n');
  }
  for (const auto& [command, printed] : steps) {
    const Ran ran = scratch.run("cd '" + released + "files'; " + command);
    INFO(command << '\n' << ran.err);
    CHECK(ran.out + "exit " + std::to_string(ran.code) + '\n' == printed);
  }
}
