#include "formats/records/syntax/move_value.h"

#include "formats/encoding/escape.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/numbered_squares.h"

namespace flipbook {

void read_move_value(std::string_view value, RecordBuilder& builder, std::optional<Numbering> numbering) {
  if (value.empty()) return;
  const std::size_t before = builder.move_count();
  // "1. 2." counts moves that are not there.
  !is_letter(value[0]) && !value.starts_with("1.") && count_numbers(value) > 0
      ? read_numbered_moves(value, numbering, builder)
      : read_move_field(value, builder);
  if (builder.move_count() == before && !trim(value).empty())
    builder.fail(Fault::syntax, value.data(), quoted_briefly(value) + " holds no moves such as f5d6c3");
}

}  // namespace flipbook
