#include "core/base/wording.h"

#include <fmt/format.h>

#include "core/base/unicode.h"

namespace flipbook {

std::string counted(std::uint64_t count, std::string_view noun, std::string_view plural_ending) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : plural_ending);
}

std::string either_of(const std::vector<std::string_view>& words) {
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i)
    text += std::string(i == 0 ? "" : i + 1 == words.size() ? " or " : ", ") += words[i];
  return text;
}

std::string quoted_briefly(std::string_view text) {
  constexpr std::size_t most_bytes = 40;
  const std::string_view start = first_bytes(text, most_bytes);
  return fmt::format("'{}{}'", start, start.size() < text.size() ? "..." : "");
}

std::string first_few(const std::vector<std::string>& items, std::size_t most) {
  return first_of_many({items.begin(), items.begin() + static_cast<std::ptrdiff_t>(std::min(items.size(), most))},
                       items.size());
}

std::string first_of_many(const std::vector<std::string>& first, std::size_t count) {
  std::string text;
  for (std::size_t i = 0; i < first.size(); ++i) text += (i == 0 ? "" : ", ") + first[i];
  return count > first.size() ? fmt::format("{} and {} more", text, count - first.size()) : text;
}

}  // namespace flipbook
