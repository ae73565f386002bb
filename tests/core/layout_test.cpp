// The source tree's own rules.

#include <filesystem>
#include <map>
#include <set>

#include "tests/support/shell.h"

using namespace flipbook;

namespace {

/// What each part of the tree includes, with the parts named by `part_of`.
using Uses = std::map<std::string, std::set<std::string>>;

Uses uses_between(std::string (*part_of)(const std::filesystem::path&)) {
  namespace fs = std::filesystem;
  Uses uses;
  for (const char* top : {"core", "formats", "cli"}) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fs::path(FLIPBOOK_SOURCE_DIR) / top)) {
      if (!entry.is_regular_file()) continue;
      const std::string user = part_of(entry.path().lexically_relative(FLIPBOOK_SOURCE_DIR));
      for (const std::string& line : test::split(test::read_file(entry.path().string()))) {
        if (line.starts_with("#include \"")) uses[user].insert(part_of(test::split(line, '"').at(1)));
      }
      uses[user].erase(user);
    }
  }
  return uses;
}

/// The parts that lie on a circle of any length, or between two circles.
std::string parts_in_circles(Uses uses) {
  const auto is_at_an_end = [&](const Uses::value_type& part) {
    return std::ranges::none_of(part.second, [&](const std::string& used) { return uses.contains(used); }) ||
           std::ranges::none_of(uses, [&](const auto& other) { return other.second.contains(part.first); });
  };
  while (std::erase_if(uses, is_at_an_end) > 0) {
  }
  std::string parts;
  for (const auto& part : uses) parts += part.first + ' ';
  return parts;
}

const std::string no_parts;

}  // namespace

TEST_CASE("a circle of three is found", "[layout]") {
  CHECK(parts_in_circles({{"a", {"b"}}, {"b", {"c"}}, {"c", {"a", "d"}}, {"e", {"a"}}}) == "a b c ");
}

TEST_CASE("no folders include one another in a circle", "[layout]") {
  CHECK(parts_in_circles(uses_between([](const auto& path) { return path.parent_path().generic_string(); })) ==
        no_parts);
}

TEST_CASE("no rooms include one another in a circle", "[layout]") {
  const auto room_of = [](const std::filesystem::path& path) {
    const std::string name = path.generic_string();
    return name.substr(0, name.find('/', name.find('/') + 1));
  };
  CHECK(parts_in_circles(uses_between(room_of)) == no_parts);
}

// In `core`, a search's parts share the types of the header that starts it.
TEST_CASE("no files of formats include one another in a circle", "[layout]") {
  const auto without_extension = [](const std::filesystem::path& path) {
    return (path.parent_path() / path.stem()).generic_string();
  };
  Uses uses = uses_between(without_extension);
  std::erase_if(uses, [](const auto& file) { return !file.first.starts_with("formats/"); });
  CHECK(parts_in_circles(uses) == no_parts);
}
