#pragma once

// The command line, described for people and for shells.

#include <string>
#include <string_view>

#include "cli/interface/command.h"

namespace flipbook::cli {

std::string version_text();
std::string program_help();
std::string command_help(const CommandInfo& command);

std::string manual_page();
std::string markdown_reference();

std::string bash_completion();
std::string zsh_completion();
std::string fish_completion();
std::string powershell_completion();

/// A command with its options, which are bound to it.
struct DescribedCommand {
  explicit DescribedCommand(const CommandInfo& info) : command(info.make()) { command->describe(options); }

  std::unique_ptr<Command> command;
  Options options;
};

}  // namespace flipbook::cli
