#include "formats/read/input_block.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/records/quirks.h"

namespace flipbook {

void InputBlock::parse(Batch& batch) const {
  if (!source) return;
  if (is_too_large) {
    RecordBuilder builder(batch);
    builder.fail(Fault::too_large, nullptr,
                 fmt::format("the record is longer than {} MiB", limits::record_bytes >> 20));
    builder.finish(trim_front(block.bytes));
    return;
  }
  source->reader->parse(block, batch);
  if (!source->format->is_binary) mark_quirks(batch);
}

}  // namespace flipbook
