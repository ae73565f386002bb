#pragma once

// Runs the real program, as a user would, in a scratch directory.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/catch.h"

namespace flipbook::test {

struct Ran {
  int code = 0;
  std::string out;
  std::string err;
};

/// A directory that is removed afterwards. `samples` in it is a copy of the project's samples.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  ~Scratch();

  /// A bash command with `pipefail`, the built `flipbook` on its path, `$shared` set, and `input` on standard input.
  Ran run(const std::string& command, std::string_view input = {}) const;
  /// The standard output of a command that must exit with 0.
  std::string out(const std::string& command, std::string_view input = {}) const;
  /// With a terminal for all three streams; `out` is what it showed.
  Ran run_on_terminal(const std::string& command) const;

  void write(const std::string& name, std::string_view bytes) const;
  std::string read(const std::string& name) const;
  bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
  std::string path(const std::string& name) const { return root_ + "/work/" + name; }

 private:
  std::string root_;
};

std::string read_file(const std::string& path);
std::vector<std::string> split(std::string_view text, char separator = '\n');
bool has(std::string_view text, std::string_view part);
bool has_program(const std::string& name);

/// The real data beside the project.
std::string shared_path(const std::string& name = {});

/// Ends the test, which CTest then reports as skipped, unless the condition holds.
#define SKIP_UNLESS(condition, what) \
  if (!(condition)) {                \
    WARN("SKIPPED: needs " what);    \
    return;                          \
  }
#define NEEDS_SHARED_DATA() SKIP_UNLESS(std::filesystem::exists(flipbook::test::shared_path("data")), "../shared")

}  // namespace flipbook::test
