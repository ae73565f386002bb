#include "cli/pipeline/game_command.h"

#include <fmt/format.h>

#include <filesystem>

#include "cli/pipeline/cores.h"
#include "core/limits.h"
#include "core/text.h"
#include "formats/io/encoding.h"

namespace flipbook::cli {
namespace {

class ReviewingTask : public Task {
 public:
  ReviewingTask(std::unique_ptr<GameTask> task, FindingPrinter& printer)
      : task_(std::move(task)), printer_(printer), findings_(printer.style) {}

  void work(const Games& games) override {
    findings_.review(games);
    task_->work(games, findings_);
  }
  void deliver(bool is_more_imminent) override {
    printer_.print(findings_);
    task_->deliver(is_more_imminent);
  }
  void finish() override { task_->finish(); }

 private:
  std::unique_ptr<GameTask> task_;
  FindingPrinter& printer_;
  FindingList findings_;
};

class BytesTask : public GameTask {
 public:
  using Work = std::function<void(const Games&, Buffer&, FindingList&)>;
  using Deliver = std::function<void(std::string_view, bool)>;

  BytesTask(const Work& work, const Deliver& deliver) : work_(work), deliver_(deliver) {}

  void work(const Games& games, FindingList& findings) override {
    bytes_.clear();
    work_(games, bytes_, findings);
  }
  void deliver(bool is_more_imminent) override { deliver_(bytes_.view(), is_more_imminent); }

 private:
  const Work& work_;
  const Deliver& deliver_;
  Buffer bytes_;
};

}  // namespace

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const Format* format : all_formats()) names.push_back(format->name);
  return names;
}

const Format* format_in(const std::string& path) {
  InputBlock block;
  return Input({.paths = {path}}).next(block) && block.source ? block.source->format : nullptr;
}

void GameCommand::describe(Options& options) {
  options.operands("[FILE...]", pipeline.input.paths);
  describe_own(options);
  describe_input(options);
  filters.describe(options);
  options.group("Output");
  options.text("-o,--output", "FILE",
               "Write here, whole or not at all. A name ending in .gz, .bz2, .xz or .zst is compressed.", output_path);
  options.flag("-q,--quiet", "Do not list the faults of single games, and show no progress bar.", is_quiet);
  options.flag("--explain", "Follow each fault with its source line, the board and the likeliest correction.",
               explains_);
  options.flag("--strict", "Count warnings as errors.", is_strict_);
  options.choice("--color", "WHEN", "When to use colour.", {"auto", "always", "never"}, colour_);
}

void GameCommand::describe_input(Options& options) {
  InputOptions& input = pipeline.input;
  options.group("Input");
  options.add("-m,--moves", "MOVES", "Read this game, such as f5d6c3. An empty text is the start position.",
              [&input](const std::string& moves) {
                if (input.moves_texts.emplace_back(moves).empty()) input.moves_texts.back() = Board().text() + ';';
              });
  options.choice("--from", "NAME", "The format, if it is not to be recognised.", format_names(), from_);
  options.add(
      "--encoding", "NAME",
      "The text encoding, if it is not to be recognised: utf-8, utf-16, latin-1, shift-jis, or any that iconv knows.",
      [&input](const std::string& name) {
        if (!is_known_encoding(name)) find_name("encoding", name, {"utf-8", "utf-16", "latin-1", "shift-jis"});
        input.encoding = name;
      });
  options.add("--names", "DIR", "Where WTHOR.JOU and WTHOR.TRN are, if not beside the games.",
              [&input](const std::string& path) {
                if (!is_directory(path)) throw UsageError("'" + path + "' is not a directory");
                input.names_directory = path;
              });
  options.choice("--scoring", "RULE", "Demand this count of a recorded result; otherwise either is right.",
                 {"discs", "tournament"}, scoring_);
  options.number("-j,--jobs", "The number of threads; by default, one for each core. The output does not depend on it.",
                 1, limits::threads, jobs_);
}

bool GameCommand::lacks_input() const {
  return pipeline.input.paths.empty() && pipeline.input.moves_texts.empty() && is_terminal(Stream::input);
}

void GameCommand::style_findings(bool is_to_terminal) {
  has_styled_findings_ = true;
  findings.style.palette = {wants_colour(colour_, is_to_terminal)};
  findings.style.explains |= explains_;
  findings.style.shows_unfinished |= is_strict_;
  findings.style.is_silent |= is_quiet;
  findings.style.limits_warnings = is_to_terminal && findings.style.table == nullptr;
}

void GameCommand::process(const std::function<std::unique_ptr<GameTask>()>& make_task) {
  if (!has_styled_findings_) style_findings(is_terminal(Stream::error));
  InputOptions& input = pipeline.input;
  if (input.paths.empty() && input.moves_texts.empty()) input.paths = {"-"};
  if (!writes_games_) refuse_to_replace_input(output_path);
  input.format = find_format(from_);
  filters.prepare();
  pipeline.filters = &filters;
  pipeline.scoring = findings.style.scoring = scoring_.empty()      ? Scoring::either
                                              : scoring_ == "discs" ? Scoring::discs
                                                                    : Scoring::tournament;
  pipeline.jobs = jobs_.value_or(std::clamp(available_cores(), 1, limits::threads));
  pipeline.shows_progress = !is_quiet;

  const PipelineResult result =
      run_pipeline(pipeline, [&] { return std::make_unique<ReviewingTask>(make_task(), findings); });
  has_failed_ |= result.has_failed;
  findings.finish();
  const std::uint64_t most = result.most_games_in_a_file;
  if (const auto missing = filters.missing_game(most); missing && !has_failed_) {
    fail(fmt::format("there is no game {}: {}", *missing,
                     most == 0 ? "the input has no games" : fmt::format("the games are numbered 1 to {}", most)));
  } else if (findings.tally().games() == 0 && result.games_read > 0 && is_terminal(Stream::error)) {
    print_note(fmt::format("none of the {} matches", counted(result.games_read, "game")));
  }
}

void GameCommand::process(const BytesTask::Work& work, const BytesTask::Deliver& deliver) {
  process([&] { return std::make_unique<BytesTask>(work, deliver); });
}

void GameCommand::print_table(const TableLayout& layout, Output& output, const BytesTask::Work& write_rows) {
  Table table(layout, output, has_colour(output));
  process(write_rows, [&](std::string_view rows, bool is_more_imminent) { table.add(rows, is_more_imminent); });
  if (!has_failed_ || findings.tally().games() > 0) table.finish();
  commit(output);
}

bool GameCommand::may_commit(bool replaces_file) {
  if (has_failed_ && replaces_file) print_note(output_path + " is left as it was");
  return !has_failed_ || (!replaces_file && findings.tally().games() > 0);
}

void GameCommand::commit(Output& output) {
  if (may_commit(output.replaces_file())) output.commit();
}

void GameCommand::fail(std::string_view message) {
  print_error(message);
  has_failed_ = true;
}

Exit GameCommand::exit_code() const {
  const Tally& tally = findings.tally();
  if (has_failed_ || tally.refusals > 0) return Exit::failed;
  return tally.errors > 0 || (is_strict_ && tally.warnings > 0) ? Exit::faulty_games : Exit::done;
}

void GameCommand::refuse_to_replace_input(const std::string& path) const {
  if (is_input(path))
    throw UsageError("'" + path + "' is an input, and its games would be lost; write to another file");
}

bool GameCommand::is_input(const std::string& path) const {
  namespace fs = std::filesystem;
  std::error_code ignored;
  if (path.empty() || (!fs::is_regular_file(path, ignored) && !fs::is_directory(path, ignored))) return false;
  const std::string whole_path = fs::canonical(path, ignored);
  return std::any_of(pipeline.input.paths.begin(), pipeline.input.paths.end(), [&](const std::string& input) {
    if (fs::equivalent(input == "-" ? "/dev/stdin" : input, path, ignored)) return true;
    return fs::is_directory(input, ignored) && whole_path.starts_with((fs::canonical(input, ignored) / "").string()) &&
           format_in(path) != nullptr;
  });
}

void GameCommand::demand_own_file(const std::string& path) const {
  refuse_to_replace_input(path);
  const auto whole = [](const std::string& name) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(name, ignored), ignored);
  };
  if (!output_path.empty() && !path.starts_with("/dev/") && whole(path) == whole(output_path))
    throw UsageError("'" + path + "' is the output too; give each its own file");
}

}  // namespace flipbook::cli
