// Times whole processes against a baseline in the same run. docs/performance.md gives the method and the figures.
//
//     [EDAX=path] [RELEASED=path] [PYTHON=path] [PAGE=path] [OTHELLO_GPT=path]
//         benchmark [--quick] [--data DIR] [GROUP...]

#include <unistd.h>

#include <algorithm>
#include <vector>

#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {
namespace {

constexpr Sizes quick_sizes{.archives = 3, .solved_games = 20, .seconds_for_pair = 1.5};

struct Group {
  std::string_view name;
  void (*run)(const Bench&);
};

constexpr Group groups[]{
#define GROUP(name) {#name, name##_group},
#include "tests/bench/benchmark/groups.def"
#undef GROUP
};

void run_groups(const Bench& bench, const std::vector<std::string>& wanted) {
  for (const std::string& name : wanted) {
    if (std::ranges::find(groups, name, &Group::name) != std::end(groups)) continue;
    std::string known;
    for (const Group& group : groups) known += fmt::format(" {}", group.name);
    throw std::runtime_error(fmt::format("there is no group '{}'; the groups are:{}", name, known));
  }
  run("./flipbook --version", true);
  for (const Group& group : groups) {
    if (!wanted.empty() && std::ranges::find(wanted, group.name) == wanted.end()) continue;
    fmt::print("\n## {}\n\n| Job | ms | Baseline | ms | Ratio | Peak MiB |\n|---|--:|---|--:|--:|--:|\n", group.name);
    group.run(bench);
  }
}

void enter_scratch(const fs::path& scratch, const fs::path& build, const fs::path& data) {
  if (!fs::exists(data / "wthor"))
    throw std::runtime_error("no WTHOR archive in " + (data / "wthor").string() + "; give --data DIR");
  for (const char* variable : {"EDAX", "PAGE"}) {
    if (const fs::path path = program_in(variable); !path.empty()) setenv(variable, fs::canonical(path).c_str(), 1);
  }
  fs::create_directories(scratch);
  if (const fs::path released = program_in("RELEASED"); !released.empty())
    fs::create_symlink(fs::canonical(released), scratch / "released");
  fs::current_path(scratch);
  for (const fs::directory_entry& entry : fs::directory_iterator(data))
    fs::create_symlink(entry.path(), entry.path().filename());
  for (const char* name : {"flipbook", "benchmark", "solver_bench", "repair_bench"})
    fs::create_symlink(build / name, name);
}

}  // namespace
}  // namespace flipbook::bench

int main(int argc, char** argv) {
  using namespace flipbook::bench;
  std::vector<std::string> arguments(argv + 1, argv + argc);
  const Bench bench(std::erase(arguments, "--quick") > 0 ? quick_sizes : Sizes{});
  const fs::path build = fs::canonical("/proc/self/exe").parent_path();
  fs::path data = build.parent_path().parent_path() / "shared/data";
  if (arguments.size() >= 2 && arguments[0] == "--data") {
    data = fs::absolute(arguments[1]);
    arguments.erase(arguments.begin(), arguments.begin() + 2);
  }
  const fs::path scratch = fs::temp_directory_path() / fmt::format("flipbook-bench-{}", getpid());
  int status = 0;
  try {
    if (arguments.size() == 2 && arguments[0] == "--kernel") {
      time_kernel(std::stoi(arguments[1]));
    } else {
      enter_scratch(scratch, build, data);
      run_groups(bench, arguments);
    }
  } catch (const std::exception& error) {
    fmt::print(stderr, "benchmark: {}\n", error.what());
    status = 2;
  }
  fs::remove_all(scratch);
  return status;
}
