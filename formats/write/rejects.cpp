#include "formats/write/rejects.h"

#include "formats/packing/whole_file.h"

namespace flipbook {

RejectsFile::RejectsFile(JobContext& job, const std::string& path) : watch_(path), output_(job.open_output(path)) {
  if (!output_->replaces_file()) return;
  earlier_ = read_whole_file(path).bytes;
  if (!earlier_.empty() && !earlier_.ends_with('\n')) earlier_ += '\n';
  output_->write(earlier_);
  for (std::string_view rest = earlier_; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    earlier_lines_.emplace(line, static_cast<std::size_t>(line.data() - earlier_.data()));
  }
}

bool RejectsFile::had(std::string_view text) const {
  // Few records share their longest line.
  std::string_view longest;
  for (std::string_view rest = text; !rest.empty();)
    longest = std::ranges::max(longest, take_until(rest, '\n'), {}, &std::string_view::size);
  const auto [first, last] = earlier_lines_.equal_range(longest);
  return !longest.empty() && std::any_of(first, last, [&](const auto& line) {
    const auto before = static_cast<std::size_t>(longest.data() - text.data());
    return line.second >= before && std::string_view(earlier_).substr(line.second - before).starts_with(text);
  });
}

void RejectsFile::add(const Reject& reject, bool leaves_its_file) {
  if (!leaves_its_file && !earlier_.empty() && had(reject.text)) return;
  if (!reject.header.empty() && reject.header != header_) {
    const bool heads_file = header_.empty() && earlier_.starts_with(reject.header + '\n');
    header_ = reject.header;
    if (!heads_file) output_->write(header_ + '\n');
  }
  output_->write(reject.text);
}

Output& RejectsFile::finish() {
  if (output_->is_file()) watch_.demand_unchanged();
  return *output_;
}

}  // namespace flipbook
