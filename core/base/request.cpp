#include "core/base/request.h"

#include <fmt/format.h>

#include <limits>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/base/wording.h"

namespace flipbook {

std::int64_t parse_number(std::string_view text, std::int64_t least, std::int64_t most) {
  const auto number = parse_integer<std::int64_t>(trim(text));
  if (number && *number >= least && *number <= most) return *number;
  const bool is_open = most == std::numeric_limits<std::int64_t>::max();
  throw UsageError(fmt::format("{} is not a number from {} {}", quoted_briefly(text), least,
                               is_open ? "up" : fmt::format("to {}", most)));
}

std::size_t find_name(std::string_view what, std::string_view name, const std::vector<std::string_view>& known) {
  constexpr std::size_t most_suggested = 5;
  constexpr std::size_t most_listed = 30;
  if (const auto exact = std::find(known.begin(), known.end(), name); exact != known.end())
    return static_cast<std::size_t>(exact - known.begin());
  const std::string wanted = folded(name.substr(0, 80));
  std::vector<std::pair<std::size_t, std::string_view>> near;
  for (std::size_t i = 0; i < known.size(); ++i) {
    const std::string candidate = folded(known[i]);
    if (candidate == wanted) return i;
    const std::size_t distance = edit_distance(wanted, candidate);
    const bool is_part = wanted.size() >= 3 && (contains(candidate, wanted) || wanted.starts_with(candidate));
    if (distance <= 1 + trim(wanted, "-").size() / 5 || is_part) near.emplace_back(distance, known[i]);
  }
  std::sort(near.begin(), near.end());
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < std::min(near.size(), most_suggested); ++i) names.push_back(near[i].second);
  const std::string problem = fmt::format("unknown {} {}", what, quoted_briefly(name));
  if (!names.empty()) throw UsageError(fmt::format("{}; did you mean {}?", problem, either_of(names)));
  throw UsageError(known.size() > most_listed || name.starts_with('-')
                       ? problem
                       : fmt::format("{}; use {}", problem, either_of(known)));
}

void Ranges::add(std::string_view text) {
  constexpr std::int64_t unbounded = std::numeric_limits<std::int64_t>::max();
  do {
    const std::string_view range = take_until(text, ',');
    const std::size_t dash = range.find('-');
    const std::string_view last = range.substr(dash + 1);
    const std::int64_t from = parse_number(range.substr(0, dash), 0, unbounded);
    const std::int64_t to = last.empty() ? unbounded : parse_number(last, 0, unbounded);
    if (to < from) throw UsageError(fmt::format("{} runs backwards; write {}-{}", quoted_briefly(range), to, from));
    ranges_.emplace_back(from, to);
  } while (!text.empty());
}

bool Ranges::contains(std::uint64_t number) const {
  return std::any_of(ranges_.begin(), ranges_.end(),
                     [&](auto range) { return number >= range.first && number <= range.second; });
}

std::uint64_t Ranges::last_start() const { return std::max_element(ranges_.begin(), ranges_.end())->first; }

std::uint64_t Ranges::last_end() const {
  return std::ranges::max(ranges_, {}, [](auto range) { return range.second; }).second;
}

}  // namespace flipbook
