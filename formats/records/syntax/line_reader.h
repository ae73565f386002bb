#pragma once

#include "formats/records/format.h"
#include "formats/records/syntax/lines.h"
#include "formats/records/syntax/move_list.h"

namespace flipbook {

/// For a format with a record on each line that is not blank or a remark.
template <void (*read_line)(std::string_view line, RecordBuilder& builder)>
class LineReader : public Reader {
 public:
  std::size_t whole_records(std::string_view bytes) const override { return whole_lines(bytes).size(); }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    for (std::string_view text = block.bytes; !text.empty();) {
      const std::string_view line = trim(take_until(text, '\n'));
      if (line.empty() || is_remark(line)) continue;
      read_line(line, builder);
      builder.finish(line);
    }
  }
};

}  // namespace flipbook
