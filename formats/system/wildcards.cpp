#include "formats/system/wildcards.h"

#include <algorithm>
#include <tuple>

#include "core/base/text.h"
#include "formats/system/path.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

bool fits_wildcards(std::string_view name, std::string_view pattern) {
  const auto drop_character = [](std::string_view& text) {
    text.remove_prefix(1);
    while (!text.empty() && (text[0] & 0xc0) == 0x80) text.remove_prefix(1);
  };
  // Where to go on if the last star has to take one more character.
  std::optional<std::pair<std::string_view, std::string_view>> retry;
  while (!name.empty()) {
    if (pattern.starts_with('*')) {
      pattern.remove_prefix(1);
      retry = {name, pattern};
    } else if (pattern.starts_with('?')) {
      pattern.remove_prefix(1);
      drop_character(name);
    } else if (!pattern.empty() && to_lower(pattern[0]) == to_lower(name[0])) {
      pattern.remove_prefix(1);
      name.remove_prefix(1);
    } else if (retry) {
      drop_character(retry->first);
      std::tie(name, pattern) = *retry;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*') == std::string_view::npos;
}

/// `done` is a directory whose name is no pattern, whatever it has in it.
void add_matches(const std::string& done, std::string_view rest, std::vector<std::string>& paths) {
  const std::size_t wildcard = rest.find_first_of("*?");
  if (wildcard == std::string_view::npos) {
    if (std::string path = done + std::string(rest); os::status_of(path).exists()) paths.push_back(std::move(path));
    return;
  }
  const std::string_view plain = directory_of(rest.substr(0, wildcard));
  const std::string directory = done + std::string(plain);
  if (!directory.empty() && !is_directory(directory)) return;
  const std::size_t end = std::min(rest.find_first_of(os::separators, wildcard), rest.size());
  const std::string_view pattern = rest.substr(plain.size(), end - plain.size());
  std::vector<std::string> names = os::list_directory(directory);
  std::sort(names.begin(), names.end());
  for (const std::string& name : names) {
    const bool is_hidden = name.starts_with('.') && !pattern.starts_with('.');
    if (!is_hidden && fits_wildcards(name, pattern)) add_matches(directory + name, rest.substr(end), paths);
  }
}

}  // namespace

std::vector<std::string> expand_wildcards(const std::vector<std::string>& patterns) {
  std::vector<std::string> paths;
  for (const std::string& pattern : patterns) {
    const std::size_t before = paths.size();
    add_matches({}, pattern, paths);
    if (paths.size() == before) paths.push_back(pattern);
  }
  return paths;
}

}  // namespace flipbook
