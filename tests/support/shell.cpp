#include "tests/support/shell.h"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/text.h"

namespace flipbook::test {

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string pattern = fs::temp_directory_path() / "flipbook-test-XXXXXX";
  REQUIRE(::mkdtemp(pattern.data()) != nullptr);
  root_ = pattern;
  fs::create_directory(path(""));
  fs::create_directory_symlink(FLIPBOOK_SOURCE_DIR "/samples", path("samples"));
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

Ran Scratch::run(const std::string& command, std::string_view input) const {
  write("../input", input);
  write("../script", "set -o pipefail; export PATH='" FLIPBOOK_BUILD_DIR "':$PATH shared='" + shared_path() + "'\n" +
                         command + '\n');
  const int status = std::system(("cd '" + path("") + "' && bash ../script <../input >../out 2>../err").c_str());
  Ran ran{WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
  // A sanitizer's report may come with an exit code that the test expects.
  INFO(command << '\n' << ran.err);
  REQUIRE_FALSE((contains(ran.err, "Sanitizer") || contains(ran.err, "runtime error:")));
  return ran;
}

std::string Scratch::out(const std::string& command, std::string_view input) const {
  const Ran ran = run(command, input);
  INFO(command << '\n' << ran.err);
  REQUIRE(ran.code == 0);
  return ran.out;
}

Ran Scratch::run_on_terminal(const std::string& command) const {
  write("../terminal", command);
  Ran ran = run("env -u NO_COLOR TERM=xterm script --quiet --return --command 'bash ../terminal' /dev/null");
  std::erase(ran.out, '\r');
  return ran;
}

void Scratch::write(const std::string& name, std::string_view bytes) const {
  fs::create_directories(fs::path(path(name)).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Scratch::read(const std::string& name) const { return read_file(path(name)); }

std::string read_file(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) parts.emplace_back(take_until(text, separator));
  return parts;
}

bool has(std::string_view text, std::string_view part) { return contains(text, part); }

bool has_program(const std::string& name) { return std::system(("command -v " + name + " >/dev/null").c_str()) == 0; }

std::string shared_path(const std::string& name) {
  return fs::path(FLIPBOOK_SOURCE_DIR).parent_path() / "shared" / name;
}

}  // namespace flipbook::test
