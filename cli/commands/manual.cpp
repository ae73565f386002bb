#include "cli/interface/manual.h"

#include <array>

#include "formats/packing/packed_output.h"

namespace flipbook::cli {
namespace {

class ManualCommand : public Command {
  void describe(Options& options) override {
    options.operands("man|markdown|bash|zsh|fish|powershell", kinds_);
    options.text("-o,--output", "FILE", "Write here.", output_path_);
  }

  Exit run() override {
    constexpr std::array writers{manual_page,    markdown_reference, bash_completion,
                                 zsh_completion, fish_completion,    powershell_completion};
    const std::vector<std::string_view> names{"man", "markdown", "bash", "zsh", "fish", "powershell"};
    if (kinds_.size() != 1) throw UsageError("name one of " + either_of(names));
    const std::string text = writers.at(find_name("kind", kinds_[0], names))();
    PackedOutput output(output_path_);
    output.write(text);
    output.commit();
    return Exit::done;
  }

  std::vector<std::string> kinds_;
  std::string output_path_;
};

}  // namespace

extern constinit const CommandInfo manual_command{
    "manual",
    "Print the manual page, or a shell's completions",
    "They are made from the same definitions as the help. An installed flipbook has them in place already.",
    "flipbook manual man | man -l -\nRead the manual page.\n"
    "source <(flipbook manual bash)\nComplete commands and options in this shell.\n"
    "Invoke-Expression (flipbook manual powershell | Out-String)\nThe same in PowerShell.",
    make_command<ManualCommand>,
};

}  // namespace flipbook::cli
