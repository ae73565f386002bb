#include "cli/interface/command.h"

namespace flipbook::cli {

#define FLIPBOOK_COMMAND(name) extern const CommandInfo name##_command;
#include "cli/commands/commands.def"
#undef FLIPBOOK_COMMAND

std::span<const CommandInfo* const> all_commands() {
  static constexpr const CommandInfo* commands[] = {
#define FLIPBOOK_COMMAND(name) &name##_command,
#include "cli/commands/commands.def"
#undef FLIPBOOK_COMMAND
  };
  return commands;
}

}  // namespace flipbook::cli
