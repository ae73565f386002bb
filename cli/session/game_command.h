#pragma once

#include "cli/session/option_groups.h"
#include "cli/session/reading_options.h"
#include "cli/session/session.h"

namespace flipbook::cli {

/// A command that reads games. It brings the options that all of them share, and makes a `Session` of them.
class GameCommand : public Command {
 public:
  void describe(Options& options) final;
  bool lacks_input() const override;
  Exit run() final;

 private:
  /// The command's own options, which the help shows first.
  virtual void describe_own(Options& options) = 0;
  virtual Exit run(Session& session) = 0;
  virtual std::string_view operand_name() const { return "[FILE...]"; }
  /// Without any, standard input is then read.
  virtual bool needs_input() const { return true; }
  /// Removes those that are no files.
  virtual void take_own_operands(std::vector<std::string>& /*operands*/) {}

  CommonSettings settings_;
  ReadingOptions reading_;
  std::string colour_ = "auto";
};

}  // namespace flipbook::cli
