#include "cli/commands/command.h"
#include "cli/terminal/console.h"
#include "cli/terminal/table.h"
#include "formats/records/format.h"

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

class FormatsCommand : public Command {
  void describe(Options& options) override {
    options.text("-o,--output", "FILE", "Write here.", output_path_);
    table_.describe(options);
  }

  Exit run() override {
    Output output(output_path_);
    const TableLayout layout(table_, {"format extensions description holds"}, output);
    Buffer rows;
    RowWriter cell(layout, rows);
    for (const Format* format : all_formats()) {
      const std::string holds = holdings_of(*format);
      const std::array<std::string_view, 4> cells{format->name, format->extensions, format->description, holds};
      cell.row([&](std::size_t column) { cell.text(cells.at(column)); });
    }
    Table table(layout, output, wants_colour("auto", output.is_terminal()));
    table.add(rows.view());
    table.finish();
    output.commit();
    return Exit::done;
  }

  std::string output_path_;
  TableOptions table_;
};

}  // namespace

constinit const CommandInfo formats_command{
    "formats",
    "List the formats, and what each can hold",
    "Every format is both read and written. 'holds' uses the names that convert gives to what is lost.",
    "flipbook formats\nList them.",
    make_command<FormatsCommand>,
};

}  // namespace flipbook::cli
