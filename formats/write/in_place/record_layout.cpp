#include "formats/write/in_place/record_layout.h"

#include "core/base/text.h"

namespace flipbook {
namespace {

bool is_separator(std::string_view gap) { return gap.find_first_not_of(", \t\r\n") == std::string_view::npos; }

}  // namespace

RecordLayout::RecordLayout(std::string_view text, std::vector<std::string_view> records, std::string usual_separator)
    : text_(text), records_(std::move(records)), usual_separator_(std::move(usual_separator)) {}

std::string_view RecordLayout::gap(std::size_t index) const {
  return between(index == 0 ? text_.data() : end_of(records_[index - 1]),
                 index == records_.size() ? end_of(text_) : records_[index].data());
}

bool RecordLayout::has_only_separators() const {
  for (std::size_t index = 1; index < records_.size(); ++index) {
    if (!is_separator(gap(index))) return false;
  }
  return true;
}

std::string RecordLayout::joined(const std::vector<Entry>& entries) const {
  std::string text(gap(0));
  text.reserve(text_.size());
  std::size_t next_gap = 1;
  // Of the gaps around records that are dropped, one separator is enough.
  const auto add_gaps_to = [&](std::size_t last, bool needs_separator) {
    std::string_view separator = usual_separator_;
    for (; next_gap <= last; ++next_gap) {
      const std::string_view own = gap(next_gap);
      is_separator(own) ? void(separator = own) : void(text += own);
      needs_separator &= is_separator(own);
    }
    if (needs_separator) text += separator;
  };
  for (const Entry& entry : entries) {
    const bool is_foreign = entry.place == Entry::foreign;
    const bool follows_foreign = &entry != entries.data() && (&entry - 1)->place == Entry::foreign;
    if (follows_foreign) text += usual_separator_;
    add_gaps_to(is_foreign ? 0 : entry.place, &entry != entries.data() && !follows_foreign);
    text += entry.text;
  }
  add_gaps_to(records_.size() - 1, false);
  return text += gap(records_.size());
}

}  // namespace flipbook
