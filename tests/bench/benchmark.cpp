// Times whole processes against a baseline in the same run. docs/performance.md gives the method and the figures.
//
//     [EDAX=path] benchmark [--data DIR] [GROUP...]

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <list>

#include "core/replay/replay.h"
#include "core/text.h"
#include "formats/input.h"

namespace {

namespace fs = std::filesystem;
using namespace flipbook;
using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

struct Measure {
  double seconds = 1e9;
  double mebibytes = 0;
};

/// A command without shell syntax is run directly, so that no shell is timed with it.
Measure run(const std::string& command, bool shows_output = false) {
  std::vector<std::string> words{"/bin/sh", "-c", command};
  if (command.find_first_of("|<>;$'*") == std::string::npos) {
    words.clear();
    for (std::string_view rest = command; !rest.empty();) words.emplace_back(take_until(rest, ' '));
  }
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  std::fflush(stdout);
  const auto start = Clock::now();
  const pid_t child = fork();
  if (child == 0) {
    const int nowhere = open("/dev/null", O_WRONLY);
    if (!shows_output) dup2(nowhere, STDOUT_FILENO), dup2(nowhere, STDERR_FILENO);
    execvp(arguments[0], arguments.data());
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  if (status != 0) throw std::runtime_error("this failed: " + command);
  return {seconds_since(start), static_cast<double>(usage.ru_maxrss) / 1024};
}

/// Runs in a process of its own, to keep the games out of the memory that later processes start with.
int time_kernel() {
  Input input({.paths = {"wthor"}});
  std::list<InputBlock> blocks;
  std::list<Batch> batches;
  while (input.next(blocks.emplace_back())) blocks.back().parse(batches.emplace_back());
  std::vector<Verdict> verdicts;
  const auto start = Clock::now();
  for (int repeat = 0; repeat < 10; ++repeat) {
    for (const Batch& batch : batches) {
      verdicts.resize(std::max(verdicts.size(), batch.records.size()));
      replay(batch.records, verdicts);
    }
  }
  std::ofstream("kernel-seconds") << seconds_since(start);
  return 0;
}

class Benchmark {
 public:
  void replay_group() {
    const std::string check = "./flipbook check -j1" + ten_;
    compare("`check -j1`, scalar path", "env FLIPBOOK_SIMD=scalar " + check, "best path", check, "2 or more");
    compare("`check -j1`, scalar path", "env FLIPBOOK_SIMD=scalar " + check, "AVX2 path",
            "env FLIPBOOK_SIMD=avx2 " + check, "2 or more");
    compare("`check -j1`", check, "replay alone", "./benchmark --kernel", "1.3");
    compare("`check -j1` on move lists", "./flipbook check -j1 " + tenfold("txt"), "on WTHOR", check, "1.5");
    compare("`score -j1` to TSV", "./flipbook score -j1" + ten_, "`check -j1`", check, "2");
    compare("`check -j1`", check, "`check -j2`", "./flipbook check -j2" + ten_, "1.8 or more");
    compare("`score -m f5d6`", "./flipbook score -m f5d6", "`/bin/true`", "/bin/true", "10", 200);
  }

  void formats_group() {
    for (const std::string format : {"ggf", "pgn", "sgf", "xml", "jsonl"}) {
      const std::string file = tenfold(format);
      const std::string target = format == "xml" || format == "jsonl" ? "4" : "2";
      compare("`check -j1` on " + format, "./flipbook check -j1 " + file, "`md5sum`", "md5sum " + file, target, 3);
      compare("`convert -j1` to " + format, "./flipbook convert -j1 -o out/games." + format + ten_, "`md5sum`",
              "md5sum " + file, target, 3);
      fs::remove(file);
    }
  }

  void analysis_group() {
    const std::string check = "./flipbook check -j1" + ten_;
    const auto against_check = [&](const std::string& job, const std::string& target) {
      compare('`' + job + '`', "./flipbook " + job + " -j1" + ten_, "`check -j1`", check, target);
    };
    against_check("stats", "1.5");
    against_check("stats --by player", "1.5");
    against_check("select --through f5d6c3d3c4 --count", "1");
    against_check("select --through f5d6c3d3c4", "1");
    against_check("select --through f5f6e6f4g5", "1");
    against_check("select --unique", "3");
    against_check("select --sort black", "none");
    run("./flipbook positions -o ten.npy" + ten_);
    compare("`positions -j1` to .npy", "./flipbook positions -j1 -o out/ten.npy" + ten_, "`cat`",
            "cat ten.npy >out/ten.npy", "3", 3);
    fs::remove("ten.npy");
  }

  static void pictures_group() {
    const std::string show = "./flipbook show -j1 wthor/WTH_2004.wtb --numbers -o ";
    run(show + "svg/{game}-{black}-{white}.svg");
    compare("`show -j1`, a year of SVG files", show + "out/svg/{game}-{black}-{white}.svg", "`cp -r`",
            "cp -r svg out/svg", "3");
  }

  void scale_group() {
    const auto repeated = [](const std::string& text, int times) {
      std::string all;
      while (times-- > 0) all += text;
      return all;
    };
    for (const std::string job : {"check", "score", "convert --to ggf"}) {
      compare(fmt::format("`{}`, 100 archives", job), "./flipbook " + job + repeated(ten_, 10), "10 archives",
              "./flipbook " + job + ten_, "10", 2);
    }
    const auto piped = [&](int times) { return "cat" + repeated(' ' + tenfold("txt"), times) + " | ./flipbook score"; };
    compare("`score` on a pipe, 100 archives", piped(10), "10 archives", piped(1), "10", 2);
  }

  /// Edax reads its commands from standard input, finds its weights beside itself, and appends to its output.
  static void edax_group() {
    if (edax().empty()) return fmt::print("| Edax: set EDAX to its program to compare | | | | | | |\n");
    const auto converting = [](const std::string& from, const std::string& to) {
      return fmt::format("here=$PWD; cd '{}'; echo \"{}\" | '{}'", edax().parent_path().string(),
                         from.empty() ? "" : fmt::format("base convert $here/{} $here/{}", from, to), edax().string());
    };
    run("./flipbook convert wthor -o one/all.wtb");
    for (const std::string format : {"txt", "ggf", "pgn"}) run(converting("one/all.wtb", "one/all." + format));
    double start_up = 1e9;
    for (int round = 0; round < 5; ++round) start_up = std::min(start_up, run(converting("", "")).seconds);
    for (const auto& [from, to] :
         {std::pair{"wtb", "txt"}, {"wtb", "ggf"}, {"txt", "ggf"}, {"ggf", "txt"}, {"pgn", "txt"}}) {
      const std::string in = fmt::format("one/all.{}", from);
      const std::string out = fmt::format("out/all.{}", to);
      // Edax garbles some games in its own PGN, which flipbook then reports.
      if (std::string_view(from) == "pgn") run("./flipbook convert one/all.wtb -o one/all.pgn");
      compare(fmt::format("Edax, {} to {}", from, to), converting(in, out), "`convert`",
              fmt::format("./flipbook convert {} -o {}", in, out), "10 or more", 5, start_up);
    }
  }

  static void solver_group() {
    run(std::string(scored_games) + " >games.tsv");
    run("./solver_bench obf games.tsv", true);
    if (edax().empty()) return;
    run(fmt::format(
            "head -n 10 obf/fforum-40-59.obf >ten.obf; here=$PWD; cd '{}'; '{}' -n 1 -l 60 -solve $here/ten.obf",
            edax().parent_path().string(), edax().string()),
        true);
  }

  static void repair_group() { run(std::string(scored_games) + " | ./repair_bench", true); }

 private:
  static constexpr std::string_view scored_games =
      "./flipbook score wthor --columns date,black_score,theoretical,transcript --no-header";

  static fs::path edax() {
    const char* path = std::getenv("EDAX");
    return path != nullptr ? path : "";
  }

  /// The archive ten times over, in one file.
  std::string tenfold(const std::string& extension) {
    std::string file = "ten." + extension;
    if (!fs::exists(file)) run("./flipbook convert -o " + file + ten_);
    return file;
  }

  /// Runs the two by turns, and takes the best time of each.
  static void compare(const std::string& name, const std::string& command, const std::string& baseline_name,
                      const std::string& baseline, const std::string& target, int rounds = 9, double start_up = 0) {
    std::array<Measure, 2> best;
    for (int round = 0; round < 2 * rounds; ++round) {
      fs::remove_all("out");
      fs::create_directory("out");
      Measure measure = run(round % 2 == 0 ? command : baseline);
      if (round % 2 == 1 && baseline.ends_with("--kernel")) std::ifstream("kernel-seconds") >> measure.seconds;
      Measure& side = best.at(static_cast<std::size_t>(round % 2));
      side = {std::min(side.seconds, measure.seconds), std::max(side.mebibytes, measure.mebibytes)};
    }
    const double seconds = best[0].seconds - start_up;
    fmt::print("| {} | {:.1f} | {} | {:.1f} | {:.2f} | {} | {:.0f} |\n", name, 1000 * seconds, baseline_name,
               1000 * best[1].seconds, seconds / best[1].seconds, target, best[start_up > 0 ? 1 : 0].mebibytes);
  }

  const std::string ten_ = " wthor wthor wthor wthor wthor wthor wthor wthor wthor wthor";
};

void run_groups(std::vector<std::string> groups) {
  Benchmark benchmark;
  const std::vector<std::pair<std::string, std::function<void()>>> known{
      {"replay", [&] { benchmark.replay_group(); }},
      {"formats", [&] { benchmark.formats_group(); }},
      {"analysis", [&] { benchmark.analysis_group(); }},
      {"pictures", Benchmark::pictures_group},
      {"scale", [&] { benchmark.scale_group(); }},
      {"edax", Benchmark::edax_group},
      {"repair", Benchmark::repair_group},
      {"solver", Benchmark::solver_group}};
  const bool runs_all = groups.empty();
  run("./flipbook --version", true);
  fmt::print("| Job | ms | Baseline | ms | Ratio | Target | Peak MiB |\n|---|--:|---|--:|--:|---|--:|\n");
  for (const auto& [name, run_group] : known) {
    if (runs_all || std::erase(groups, name) > 0) run_group();
  }
  if (!groups.empty())
    throw std::runtime_error("the groups are replay, formats, analysis, pictures, scale, edax, repair and solver");
}

}  // namespace

int main(int argc, char** argv) {
  std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments == std::vector<std::string>{"--kernel"}) return time_kernel();
  const fs::path build = fs::canonical("/proc/self/exe").parent_path();
  fs::path data = build.parent_path().parent_path() / "shared/data";
  if (arguments.size() >= 2 && arguments[0] == "--data") {
    data = fs::absolute(arguments[1]);
    arguments.erase(arguments.begin(), arguments.begin() + 2);
  }
  const fs::path scratch = fs::temp_directory_path() / fmt::format("flipbook-bench-{}", getpid());
  int status = 0;
  try {
    if (!fs::exists(data / "wthor"))
      throw std::runtime_error("no WTHOR archive in " + (data / "wthor").string() + "; give --data DIR");
    if (const char* edax = std::getenv("EDAX")) setenv("EDAX", fs::canonical(edax).c_str(), 1);
    fs::create_directories(scratch / "one");
    fs::current_path(scratch);
    for (const char* name : {"wthor", "obf"}) fs::create_symlink(data / name, name);
    for (const char* name : {"flipbook", "benchmark", "solver_bench", "repair_bench"})
      fs::create_symlink(build / name, name);
    run_groups(arguments);
  } catch (const std::exception& error) {
    fmt::print(stderr, "benchmark: {}\n", error.what());
    status = 2;
  }
  fs::remove_all(scratch);
  return status;
}
