#pragma once

// What a subcommand is. Each has one file in cli/commands, and one line in commands.def there.

#include <memory>
#include <span>
#include <string_view>

#include "cli/interface/options.h"

namespace flipbook::cli {

enum class Exit : int { done = 0, faulty_games = 1, failed = 2 };

class Command {
 public:
  virtual ~Command() = default;
  virtual void describe(Options& options) = 0;
  /// Whether it would wait for a terminal to type games; the help is then shown instead.
  virtual bool lacks_input() const { return false; }
  virtual Exit run() = 0;
};

struct CommandInfo {
  std::string_view name;
  std::string_view summary;
  /// Paragraphs, a line each.
  std::string_view description;
  /// Lines by turns: a command, and what it does.
  std::string_view examples;
  std::unique_ptr<Command> (*make)();
};

template <class Subcommand>
std::unique_ptr<Command> make_command() {
  return std::make_unique<Subcommand>();
}

/// In the order of the help.
std::span<const CommandInfo* const> all_commands();

}  // namespace flipbook::cli
