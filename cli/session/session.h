#pragma once

#include "cli/interface/command.h"
#include "cli/terminal/printer.h"
#include "formats/jobs/job.h"

namespace flipbook::cli {

/// What the options that all commands share have asked for.
struct CommonSettings {
  ReadOptions reading;
  /// `-o`.
  std::string output_path;
  Colouring colouring = Colouring::never;
  bool is_quiet = false;
  bool is_strict = false;
  /// Null for the well-known ones.
  std::shared_ptr<const Openings> openings;
  /// Whether the user named any input.
  bool has_input = false;
};

/// One run of a command that reads games.
class Session {
 public:
  explicit Session(CommonSettings own_settings);

  /// These options, for the table or the games that go to `-o`.
  template <class Options>
  Options to_output(Options options) const {
    options.path = settings.output_path;
    if constexpr (requires { options.colouring; }) options.colouring = settings.colouring;
    return options;
  }
  /// As --explain does.
  void explain() {
    job.options().review.explains = true;
    printer.explain();
  }
  Exit exit_code() const;

  const CommonSettings settings;
  Printer printer;
  Job job;
};

}  // namespace flipbook::cli
