#include "tests/bench/benchmark/bench.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <fstream>
#include <map>
#include <set>
#include <vector>

#include "core/base/text.h"

namespace flipbook::bench {
namespace {

constexpr std::string_view todays_program = "./flipbook";

bool is_ours(const Command& command) { return command.line.find(todays_program) != std::string::npos; }

Command as_released(Command job) {
  job.name = "released";
  job.line.replace(job.line.find(todays_program), todays_program.size(), "./released");
  return job;
}

Measure measure(const Command& command) {
  fs::remove_all("out");
  fs::create_directory("out");
  Measure measured = run(command.line);
  if (!command.seconds_file.empty()) std::ifstream(command.seconds_file) >> measured.seconds;
  measured.seconds -= command.start_up;
  return measured;
}

}  // namespace

Measure attempt(const std::string& command, const char* printed) {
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
  const auto start = std::chrono::steady_clock::now();
  const pid_t child = fork();
  if (child == 0) {
    if (printed != nullptr) dup2(creat(printed, S_IRUSR | S_IWUSR), STDOUT_FILENO), dup2(STDOUT_FILENO, STDERR_FILENO);
    execvp(arguments[0], arguments.data());
    _exit(127);
  }
  int status = 0;
  rusage usage{};
  wait4(child, &status, 0, &usage);
  const auto seconds_in = [](timeval time) {
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6;
  };
  return {std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count(),
          static_cast<double>(usage.ru_maxrss) / 1024, seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
          WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status)};
}

Measure run(const std::string& command, bool shows_output) {
  const Measure measured = attempt(command, shows_output ? nullptr : "/dev/null");
  if (measured.exit_code != 0) throw std::runtime_error("this failed: " + command);
  return measured;
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

fs::path program_in(const char* variable) {
  const char* path = std::getenv(variable);
  return path != nullptr ? path : "";
}

std::string Bench::archives_as(const std::string& extension) const {
  std::string file = "archives." + extension;
  if (!fs::exists(file)) run("./flipbook convert -o " + file + archives());
  return file;
}

Bench Bench::beside_released() const {
  Bench other = *this;
  other.is_beside_released_ = true;
  return other;
}

void Bench::compare(const Command& first, const Command& second, int rounds) const {
  compare({{first, second}}, rounds);
}

void Bench::compare(const std::vector<Comparison>& rows, int rounds) const {
  if (!is_beside_released_) return print_rows(rows, rounds);
  static std::set<std::string> done;
  for (const Comparison& row : rows) {
    for (const Command& job : {row.first, row.second}) {
      if (is_ours(job) && done.insert(job.line).second) print_rows({{job, as_released(job)}}, rounds);
    }
  }
}

void Bench::print_rows(const std::vector<Comparison>& rows, int rounds) const {
  constexpr int fewest_rounds = 2;
  std::map<std::string, Measure> best;
  const double allowed = sizes_.seconds_for_pair * static_cast<double>(rows.size());
  double spent = 0;
  for (int round = 0; round < rounds && (round < fewest_rounds || spent < allowed); ++round) {
    std::set<std::string> done;
    for (const Comparison& row : rows) {
      for (const Command& command : {row.first, row.second}) {
        if (!done.insert(command.line).second) continue;
        const Measure now = measure(command);
        Measure& kept = best.try_emplace(command.line, now).first->second;
        kept = {std::min(kept.seconds, now.seconds), std::max(kept.mebibytes, now.mebibytes)};
        spent += now.seconds;
      }
    }
  }
  for (const auto& [first, second] : rows) {
    const Measure& job = best[first.line];
    const Measure& baseline = best[second.line];
    fmt::print("| {} | {:.1f} | {} | {:.1f} | {:.2f} | {:.0f} |\n", first.name, 1000 * job.seconds, second.name,
               1000 * baseline.seconds, job.seconds / baseline.seconds, (is_ours(first) ? job : baseline).mebibytes);
  }
}

}  // namespace flipbook::bench
