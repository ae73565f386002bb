#include "cli/interface/command.h"
#include "cli/session/plain_table.h"

namespace flipbook::cli {
namespace {

std::string holdings_of(const Format& format) {
  std::string held;
  std::string lacking;
  for (std::size_t i = 0; i <= static_cast<std::size_t>(Aspect::tags); ++i) {
    std::string& list = format.holds.has(static_cast<Aspect>(i)) ? held : lacking;
    (list += list.empty() ? "" : " ") += to_string(static_cast<Aspect>(i));
  }
  return lacking.empty() ? "everything" : lacking.size() < held.size() ? "all but " + lacking : held;
}

constexpr Column<Format> format_columns[]{
    {"format", [](const Format& format) { return format.name; }},
    {"extensions", [](const Format& format) { return format.extensions; }},
    {"description", [](const Format& format) { return format.description; }},
    {"holds", [](const Format& format) { return holdings_of(format); }},
    {"written", [](const Format& format) { return format.can_write(); }},
};

class FormatsCommand : public Command {
  void describe(Options& options) override { describe_plain_table(options, table_); }

  Exit run() override {
    print_plain_table<Format>(format_columns, table_, [](TableOf<Format>& table) {
      for (const Format* format : all_formats()) table.add_row(*format);
    });
    return Exit::done;
  }

  TableOptions table_;
};

}  // namespace

extern constinit const CommandInfo formats_command{
    "formats",
    "List the formats, and what each can hold",
    "Every format is read, and 'written' says which are also written. 'holds' uses the names that convert gives to "
    "what is lost.",
    "flipbook formats\nList them.",
    make_command<FormatsCommand>,
};

}  // namespace flipbook::cli
