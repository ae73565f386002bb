#pragma once

#include "cli/session/option_groups.h"
#include "cli/terminal/console.h"
#include "formats/packing/packed_output.h"

namespace flipbook::cli {

inline void describe_plain_table(Options& options, TableOptions& table) {
  options.text("-o,--output", "FILE", "Write here.", table.path);
  describe_table(options, table);
}

/// For a command that reads no games. `add_rows` gets the table.
template <class Row, class AddRows>
void print_plain_table(Columns<Row> columns, TableOptions options, AddRows add_rows) {
  options.colouring = colouring_for("auto");
  options.settle();
  PackedOutput output(options.path);
  TableOf<Row> table(output, columns, options);
  add_rows(table);
  if (const std::string note = table.finish(); !note.empty()) print_note(note);
  output.commit();
}

}  // namespace flipbook::cli
