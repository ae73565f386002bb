#include <utility>

#include "core/base/limits.h"
#include "core/record/batch.h"

namespace flipbook {
namespace {

constexpr auto first_heading_field = static_cast<std::size_t>(Field::event);
static_assert(static_cast<std::size_t>(Field::site) == first_heading_field + 3);

}  // namespace

void HeadingCarrier::apply(Batch& batch) {
  std::size_t filled = 0;
  const auto fill_until = [&](std::size_t end) {
    for (; filled < end && values_ != decltype(values_){}; ++filled) fill(batch.records[filled], batch.arena);
    filled = end;
  };
  std::optional<std::size_t> last_headed;
  for (const auto& [first_record, field, value] : batch.headings) {
    const bool shares_record = std::exchange(last_headed, first_record) == first_record;
    fill_until(first_record);
    if (field == Field::event && (value.empty() || value != values_[0]) && !shares_record) values_ = {};
    values_.at(static_cast<std::size_t>(field) - first_heading_field) = value.size() <= limits::name_bytes ? value : "";
  }
  fill_until(batch.records.size());
}

void HeadingCarrier::fill(Record& record, Arena& arena) const {
  for (std::size_t i = 0; i < values_.size(); ++i) {
    const std::size_t index = first_heading_field + i;
    if (values_[i].empty() || !record[all_fields.at(index)].empty()) continue;
    if (index < common_field_count) {
      record.fields.at(index) = arena.keep(values_[i]);
    } else {
      Details* details = arena.keep_one(*record.details);
      details->fields.at(index - common_field_count) = arena.keep(values_[i]);
      record.details = details;
    }
  }
}

}  // namespace flipbook
