#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/commands/command.h"
#include "cli/pipeline/findings.h"
#include "cli/pipeline/pipeline.h"

namespace flipbook::cli {

/// A task whose games are reviewed first, so that their faults are counted and reported.
class GameTask {
 public:
  virtual ~GameTask() = default;
  /// As in `Task`. `findings` takes whatever else the command finds wrong.
  virtual void work(const Games& games, FindingList& findings) = 0;
  virtual void deliver(bool /*is_more_imminent*/) {}
  virtual void finish() {}
};

/// A command that reads games: the options, the pipeline and the exit code that all of them share.
class GameCommand : public Command {
 public:
  void describe(Options& options) final;
  bool lacks_input() const override;

 protected:
  /// The command's own options, which the help shows first.
  virtual void describe_own(Options& options) = 0;

  /// Runs the pipeline. Unless `findings` has been set up otherwise, faults go to standard error.
  void process(const std::function<std::unique_ptr<GameTask>()>& make_task);

  /// For a command that turns games into bytes: `work` runs on any thread, and `deliver` in order.
  void process(const std::function<void(const Games&, Buffer&, FindingList&)>& work,
               const std::function<void(std::string_view, bool)>& deliver);
  /// Prints a table of the rows that `write_rows` makes, and commits the output.
  void print_table(const TableLayout& layout, Output& output,
                   const std::function<void(const Games&, Buffer&, FindingList&)>& write_rows);

  /// Sets `findings` up for a stream that is, or is not, a terminal.
  void style_findings(bool is_to_terminal);

  /// Whether to commit output: after a failure, an old file is worth more than a part of the new one.
  bool may_commit(bool replaces_file);
  void commit(Output& output);
  /// Marks the job as not wholly done, and says why.
  void fail(std::string_view message);
  Exit exit_code() const;

  bool has_colour(const Output& output) const { return wants_colour(colour_, output.is_terminal()); }
  /// Whether this path is one of the files that are read.
  bool is_input(const std::string& path) const;

  void refuse_to_replace_input(const std::string& path) const;
  /// For a second output: it is neither an input nor the first.
  void demand_own_file(const std::string& path) const;

  friend class GameOutput;

  /// `-o`.
  std::string output_path;
  bool is_quiet = false;
  /// Set `games_per_task` or `input.block_bytes` before `process`.
  PipelineOptions pipeline;
  Filters filters;
  FindingPrinter findings;

 private:
  void describe_input(Options& options);

  std::string colour_ = "auto";
  std::string scoring_;
  std::string from_;
  bool is_strict_ = false;
  bool explains_ = false;
  bool has_styled_findings_ = false;
  bool has_failed_ = false;
  bool writes_games_ = false;
  std::optional<int> jobs_;
};

/// The names of the record formats.
std::vector<std::string_view> format_names();
/// The format of the first games at this path; null if there are none.
const Format* format_in(const std::string& path);

}  // namespace flipbook::cli
