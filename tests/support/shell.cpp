#include "tests/support/shell.h"

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>
#include <thread>
#ifdef _WIN32
#include <process.h>
#endif

#include "core/base/text.h"

namespace flipbook::test {

namespace fs = std::filesystem;

namespace {

/// Runs a script that ends by making the file `done`.
void run_to_the_end(const std::string& script, [[maybe_unused]] const std::string& done) {
#ifdef _WIN32
  // Wine starts a program of its host, but cannot wait for it.
  _spawnl(_P_NOWAIT, "/bin/bash", "/bin/bash", script.c_str(), nullptr);
  while (!fs::exists(done)) std::this_thread::sleep_for(std::chrono::milliseconds(5));
#else
  REQUIRE(std::system(("bash '" + script + "'").c_str()) == 0);
#endif
}

}  // namespace

Scratch::Scratch() {
  // Under Wine too, since a path without a drive is then the host's.
  const char* const setting = std::getenv("TMPDIR");
  const std::string stem = std::string(setting != nullptr ? setting : "/tmp") + "/flipbook-test-";
  for (std::random_device random; root_.empty() || !fs::create_directory(root_);)
    root_ = stem + std::to_string(random());
  fs::create_directory(path(""));
  fs::copy(FLIPBOOK_SOURCE_DIR "/samples", path("samples"), fs::copy_options::recursive);
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

Ran Scratch::run(const std::string& command, std::string_view input) const {
  write("../input", input);
  write("../script", "set -o pipefail; export PATH='" FLIPBOOK_BUILD_DIR "/emulated:" FLIPBOOK_BUILD_DIR
                     "':$PATH shared='" +
                         shared_path() + "'\n" + command + '\n');
  write("../start", "cd '" + path("") + "'; bash ../script <../input >../out 2>../err; echo $? >../code; : >../done\n");
  fs::remove(path("../done"));
  run_to_the_end(path("../start"), path("../done"));
  Ran ran{std::stoi(read("../code")), read("../out"), read("../err")};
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

bool has_program(const std::string& name) { return Scratch().run("command -v " + name).code == 0; }

std::string shared_path(const std::string& name) {
  return fs::path(FLIPBOOK_SOURCE_DIR).parent_path().generic_string() + "/shared/" + name;
}

}  // namespace flipbook::test
