#include "cli/interface/arguments.h"
#include "cli/interface/manual.h"
#include "cli/terminal/console.h"
#include "core/rules/simd.h"
#include "formats/system/heap.h"
#include "formats/system/output.h"

namespace flipbook::cli {
namespace {

Exit print_text(std::string_view text) {
  Output("").write(text);
  return Exit::done;
}

void read_simd_setting() {
  const std::string setting = os::environment("FLIPBOOK_SIMD");
  if (setting.empty()) return;
  cap_simd(static_cast<Simd>(find_name("FLIPBOOK_SIMD", setting, {"scalar", "avx2", "avx512", "neon", "wasm"})));
}

const CommandInfo& find_command(const std::string& name) {
  std::vector<std::string_view> names;
  for (const CommandInfo* command : all_commands()) names.push_back(command->name);
  if (name.starts_with('-') || name.find_first_of("./\\") != std::string::npos)
    throw UsageError("the command comes first, as in 'flipbook check " + name + "'");
  return *all_commands()[find_name("command", name, names)];
}

/// `help` is set to the command that would explain a `UsageError`.
Exit run_program(const std::vector<std::string>& arguments, std::string& help) {
  read_simd_setting();
  if (arguments.empty()) {
    write_error_stream(program_help());
    return Exit::failed;
  }
  const std::string& first = arguments[0];
  if (first == "--version" || first == "-V") return print_text(version_text());
  if (first == "--help" || first == "-h" || first == "help") {
    return print_text(arguments.size() > 1 ? command_help(find_command(arguments[1])) : program_help());
  }
  const CommandInfo& info = find_command(first);
  help = "flipbook " + std::string(info.name) + " --help";
  const DescribedCommand described(info);
  if (!parse_arguments(described.options, {arguments.begin() + 1, arguments.end()}))
    return print_text(command_help(info));
  if (!described.command->lacks_input()) return described.command->run();
  write_error_stream(command_help(info));
  return Exit::failed;
}

}  // namespace
}  // namespace flipbook::cli

int main(int argc, char** argv) {
  using namespace flipbook::cli;
  flipbook::prefer_large_pages_for_heap();
  flipbook::os::on_interrupt(flipbook::Output::discard_all_pending);
  std::string help = "flipbook --help";
  try {
    return static_cast<int>(run_program(flipbook::os::arguments(argc, argv), help));
  } catch (const flipbook::UsageError& error) {
    print_error(error.what());
    write_error_stream("See '" + help + "'.\n");
  } catch (...) {
    print_error(std::current_exception());
  }
  return static_cast<int>(Exit::failed);
}
