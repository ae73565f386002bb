#pragma once

#include "cli/session/filter_options.h"
#include "cli/session/option_groups.h"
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

  void describe_input(Options& options);

  CommonSettings settings_;
  FilterOptions filters_;
  std::string colour_ = "auto";
};

}  // namespace flipbook::cli
