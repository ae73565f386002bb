#include "cli/interface/arguments.h"

#include <CLI/CLI.hpp>
#include <algorithm>

#include "formats/system/system.h"
#include "formats/system/wildcards.h"

namespace flipbook::cli {
namespace {

/// What CLI11 reports for a flag without a value.
constexpr const char* no_value = "true";

[[noreturn]] void refuse_argument(const Options& options, const std::string& argument) {
  if (!argument.starts_with('-')) throw UsageError("unexpected argument '" + argument + "'");
  std::vector<std::string_view> names{"--help"};
  for (const Option& option : options.all()) names.push_back(option.long_name());
  const std::string name = argument.substr(0, argument.find('='));
  throw UsageError("unknown option '" + name + "'; did you mean " +
                   std::string(names[find_name("option", name, names)]) + "?");
}

/// A value that may be left out needs its `=`, or it would be read as a file.
void refuse_detached_values(const Options& options, const std::vector<std::string>& arguments) {
  for (const Option& option : options.all()) {
    const auto name = std::find(arguments.begin(), arguments.end(), option.long_name());
    if (option.needs_value() || option.value_name.empty() || arguments.end() - name < 2) continue;
    const std::string& next = name[1];
    if (next.find_first_not_of("0123456789-") == std::string::npos && next != "-" && !os::status_of(next).exists())
      throw UsageError("write " + *name + '=' + next + ", with no space");
  }
}

void apply(const Option& option, const std::string& value) {
  try {
    if (option.value_name.empty() && value != no_value) throw UsageError("it takes no value");
    option.take(option.needs_value() || value != no_value ? value : "");
  } catch (const UsageError& error) {
    throw UsageError(std::string(option.long_name()) + ": " + error.what());
  }
}

}  // namespace

bool parse_arguments(const Options& options, std::vector<std::string> arguments) {
  CLI::App app;
  app.allow_extras();
  std::vector<const CLI::Option*> parsed;
  for (const Option& option : options.all()) {
    const std::string names(option.names);
    CLI::Option* added =
        option.needs_value() ? app.add_option(names)->expected(1)->allow_extra_args(false) : app.add_flag(names);
    parsed.push_back(added->multi_option_policy(CLI::MultiOptionPolicy::TakeAll));
  }
  // Everything after "--" is a file name.
  const auto end_of_options = std::find(arguments.begin(), arguments.end(), "--");
  const std::vector<std::string> literal(end_of_options + (end_of_options == arguments.end() ? 0 : 1), arguments.end());
  arguments.erase(end_of_options, arguments.end());
  refuse_detached_values(options, arguments);
  std::reverse(arguments.begin(), arguments.end());
  try {
    app.parse(arguments);
  } catch (const CLI::CallForHelp&) {
    return false;
  } catch (const CLI::ArgumentMismatch& error) {
    const std::string what = error.what();
    throw UsageError(what.substr(0, what.find(':')) + " needs a value");
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  std::vector<std::string> operands = app.remaining();
  for (const std::string& operand : operands) {
    if (operand.size() > 1 && operand[0] == '-') refuse_argument(options, operand);
  }
  operands.insert(operands.end(), literal.begin(), literal.end());
  if (options.operand_target() != nullptr) {
    *options.operand_target() = os::shell_expands_wildcards ? std::move(operands) : expand_wildcards(operands);
  } else if (!operands.empty()) {
    refuse_argument(options, operands[0]);
  }
  for (std::size_t i = 0; i < parsed.size(); ++i) {
    for (const std::string& value : parsed[i]->results()) apply(options.all()[i], value);
  }
  return true;
}

}  // namespace flipbook::cli
