// Every format and every command, on sound, faulty and short games, worst first. The formats come from the library, the
// commands from the program's help and the functions from the module, so a new one is timed, or listed as not fed.
//
// Each job has one thread, and its baseline is `md5sum` on as many bytes as the larger of its input and its output.
// Times are the processor's, but for the page's.

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

#include "core/base/text.h"
#include "tests/bench/benchmark/sweep_inputs.h"

namespace flipbook::bench {
namespace {

/// About a year of the archive.
constexpr int usual_games = 2500;
constexpr int sweep_rounds = 3;
/// A job that takes this long is not run again, and not on more games.
constexpr double long_seconds = 0.5;

const std::map<std::string_view, std::string_view> exempt_commands{
    {"solve", "solving"}, {"repair", "repair"}, {"show", "pictures"}, {"publish", "pictures and solving"}};
/// Without these, the command refuses to run.
const std::map<std::string_view, std::string_view> needed_options{{"edit", " --set site=Paris"}};

constexpr const char* python_script = R"(
import inspect, os, pickle, sys, time, warnings, flipbook
warnings.simplefilter("ignore")
given = {"source": sys.argv[1], "count": int(sys.argv[2]), "output": "out/games.pgn"}
for name, function in inspect.getmembers(flipbook, inspect.isfunction):
    if name not in flipbook.__all__:
        continue
    wanted = [p.name for p in inspect.signature(function).parameters.values()
              if p.default is p.empty and p.kind != p.VAR_KEYWORD]
    try:
        seconds = []
        for _ in range(int(sys.argv[3])):
            made = None
            start = time.process_time()
            made = function(*[given[key] for key in wanted], jobs=1)
            made = sum(1 for _ in made) if inspect.isgenerator(made) else made
            seconds.append(time.process_time() - start)
            size = len(pickle.dumps(made)) if made is not None else os.path.getsize(given["output"])
            if made is None:
                os.remove(given["output"])
        print(name, min(seconds), size, sep="\t")
    except Exception as error:
        print(name, repr(error), sep="\t")
)";

std::uintmax_t bytes_in(const fs::path& path) {
  if (!fs::is_directory(path)) return fs::file_size(path);
  std::uintmax_t bytes = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) bytes += bytes_in(entry);
  return bytes;
}

/// `md5sum` takes a start-up and a time for each byte, so two sizes tell its time for any.
class ChecksumTime {
 public:
  double seconds_for(std::uintmax_t bytes) const { return start_up_ + per_byte_ * static_cast<double>(bytes); }

 private:
  static constexpr std::size_t long_bytes = 8 << 20;

  static double measured(std::size_t bytes) {
    std::ofstream("summed") << std::string(bytes, 'x');
    double best = long_seconds;
    for (int round = 0; round < Bench::usual_rounds; ++round)
      best = std::min(best, run("md5sum summed").processor_seconds);
    return best;
  }

  double start_up_ = measured(0);
  double per_byte_ = (measured(long_bytes) - start_up_) / long_bytes;
};

class Sweep {
 public:
  void add(const Sample& sample) {
    for (const Format* format : all_formats()) add_format(*format, sample);
    for (const auto& [command, usage] : usages_) add_command(command, usage, sample);
    add_python(sample);
  }

  /// Each round starts a new browser, which checks all the inputs so far.
  void add_page() {
    if (program_in("PAGE").empty()) return skip("the page", "set PAGE to flipbook.html");
    const fs::path checkout = fs::canonical("flipbook").parent_path().parent_path();
    std::string line = "node " + (checkout / "tests/web/time_checks.js").string();
    for (const auto& [name, path] : inputs_) line += ' ' + path;
    for (int round = 0; round < sweep_rounds; ++round) {
      const std::vector<std::string> answers = printed_by(line);
      if (answers.size() != inputs_.size())
        return skip("the page", answers.empty() ? "is node there?" : answers.back());
      for (std::size_t i = 0; i < inputs_.size(); ++i)
        add_answer("the page on " + inputs_[i].first, answers[i], bytes_in(inputs_[i].second));
    }
  }

  void print() {
    std::ranges::sort(rows_, std::greater{}, [](const Row& row) { return row.seconds / row.baseline; });
    for (const auto& [name, seconds, baseline] : rows_) {
      fmt::print("| {} | {:.1f} | `md5sum` | {:.1f} | {:.2f} | |\n", name, 1000 * seconds, 1000 * baseline,
                 seconds / baseline);
    }
    for (const std::string& skipped : skipped_) fmt::print("| {} | | | | | |\n", skipped);
  }

 private:
  struct Row {
    std::string name;
    double seconds;
    double baseline;
  };

  /// For each command, the operands of its usage line.
  static std::map<std::string, std::string> read_usages() {
    constexpr std::string_view before_operands = "[options]";
    const std::vector<std::string> help = printed_by("./flipbook --help");
    std::map<std::string, std::string> usages;
    for (auto line = std::ranges::find(help, "Commands:"); line != help.end() && !line->empty(); ++line) {
      if (!line->starts_with("  ") || line->at(2) == ' ') continue;
      const std::string command = line->substr(2, line->find(' ', 2) - 2);
      const std::string usage = printed_by("./flipbook " + command + " --help").at(0);
      usages[command] = trim(usage.substr(usage.find(before_operands) + before_operands.size()));
    }
    if (usages.empty()) throw std::runtime_error("the program's help lists no commands");
    return usages;
  }

  void skip(std::string_view name, std::string_view why) {
    skipped_.insert(fmt::format("Not timed: {}: {}", name, why));
  }

  void add_format(const Format& format, const Sample& sample) {
    const std::string name = fmt::format("{}, {}", format.name, sample.name);
    const std::optional<std::string> path = sample.in_format(format);
    if (!path) return skip(name, format.can_write() ? "they cannot be written so" : "sweep_inputs.cpp has no maker");
    inputs_.emplace_back(name, *path);
    time(fmt::format("`check` on {}", format.name), sample, fmt::format("check --from {} {}", format.name, *path),
         bytes_in(*path));
    if (!format.can_write()) return;
    time(fmt::format("`convert` to {}", format.name), sample,
         fmt::format("convert --keep-invalid {} --to {} -o out/games.{}", sample.table(), format.name,
                     format.usual_extension()),
         bytes_in(sample.table()));
  }

  void add_command(const std::string& command, std::string_view usage, const Sample& sample) {
    const std::string name = '`' + command + '`';
    if (const auto exempt = exempt_commands.find(command); exempt != exempt_commands.end())
      return skip(name, fmt::format("exempt, as {}", exempt->second));
    if (command == "review" && sample.is_faulty) return skip("`review` of faulty games", "exempt, as repair");
    std::string words = command;
    std::uintmax_t bytes = 0;
    for (std::string_view rest = usage; !rest.empty();) {
      const std::string_view operand = take_until(rest, ' ');
      if (operand == "COUNT") {
        words += " 1";
      } else if (is_one_of(operand, {"[FILE...]", "OLD", "NEW", "NEW...", "DIR"})) {
        const std::string path = operand == "DIR" ? sample.as_event() : sample.table();
        words += ' ' + path;
        bytes += bytes_in(path);
      } else {
        return skip(
            name, fmt::format("the sweep has nothing to give as {}", contains(operand, '|') ? "its choice" : operand));
      }
    }
    if (bytes == 0) return skip(name, "it reads no games");
    if (const auto needed = needed_options.find(command); needed != needed_options.end()) words += needed->second;
    time(name, sample, words, bytes);
  }

  void add_python(const Sample& sample) {
    if (program_in("PYTHON").empty()) return skip("Python", "set PYTHON to one with flipbook");
    std::ofstream("sweep.py") << python_script;
    for (const std::string& line : printed_by(fmt::format("{} sweep.py {} {} {}", program_in("PYTHON").string(),
                                                          sample.table(), sample.games.size(), sweep_rounds))) {
      std::string_view answer = line;
      const std::string name = fmt::format("`flipbook.{}`, {}", take_until(answer, '\t'), sample.name);
      add_answer(name, answer, bytes_in(sample.table()));
    }
  }

  /// A script answers with the seconds, a tab and the bytes of the output, or else with why it could not. Its
  /// best time counts.
  void add_answer(const std::string& name, std::string_view answer, std::uintmax_t input_bytes) {
    if (answer.empty() || !is_digit(answer[0])) return skip(name, answer);
    const double seconds = std::stod(std::string(take_until(answer, '\t')));
    const std::uintmax_t bytes = std::max(input_bytes, parse_integer<std::uintmax_t>(answer).value_or(0));
    const auto earlier = std::ranges::find(rows_, name, &Row::name);
    if (earlier == rows_.end()) return rows_.push_back({name, seconds, checksum_.seconds_for(bytes)});
    earlier->seconds = std::min(earlier->seconds, seconds);
  }

  void time(const std::string& job, const Sample& sample, const std::string& words, std::uintmax_t input_bytes) {
    const std::string name = job + ", " + sample.name;
    if (sample.games.size() > usual_games && long_jobs_.contains(job)) return skip(name, "it is slow on fewer");
    Measure best;
    for (int round = 0; round < sweep_rounds && best.processor_seconds < long_seconds; ++round) {
      fs::remove_all("out");
      fs::create_directory("out");
      const Measure now = attempt("./flipbook " + words + " -j1", "out/printed");
      // Findings and differences give exit code 1.
      if (now.exit_code > 1) {
        const std::vector<std::string> said = lines_of("out/printed");
        return skip(name, said.empty() ? "it failed" : said.back());
      }
      if (round == 0 || now.processor_seconds < best.processor_seconds) best = now;
    }
    if (sample.games.size() <= usual_games && best.processor_seconds >= long_seconds) long_jobs_.insert(job);
    rows_.push_back({name, best.processor_seconds, checksum_.seconds_for(std::max(input_bytes, bytes_in("out")))});
  }

  ChecksumTime checksum_;
  std::map<std::string, std::string> usages_ = read_usages();
  /// Each has a name and a path.
  std::vector<std::pair<std::string, std::string>> inputs_;
  std::set<std::string> long_jobs_;
  std::vector<Row> rows_;
  std::set<std::string> skipped_;
};

}  // namespace

void sweep_group(const Bench& /*bench*/) {
  Sweep sweep;
  for (const int count : {usual_games, 10 * usual_games}) {
    for (const Sample& sample : samples_of(count)) sweep.add(sample);
  }
  sweep.add_page();
  sweep.print();
}

}  // namespace flipbook::bench
