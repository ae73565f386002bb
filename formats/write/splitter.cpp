#include "formats/write/splitter.h"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "core/base/limits.h"
#include "core/base/unicode.h"
#include "formats/encoding/escape.h"
#include "formats/packing/packing.h"

namespace flipbook {
namespace {

std::string_view part_of(std::string_view key) { return key.substr(0, key.find('\0')); }

}  // namespace

void Splitter::append_part(std::string_view part, std::string& key) {
  (key += part_of(first_bytes(part, limits::name_bytes))) += '\0';
}

void Splitter::note(std::string_view key) {
  constexpr std::size_t most_parts = 100'000;
  if (paths_.find(part_of(key)) == paths_.end()) paths_.emplace(part_of(key), "");
  if (paths_.size() > most_parts) throw Failure(fmt::format("--split-by would make more than {} files", most_parts));
}

std::string Splitter::path_for(const std::string& name) const {
  const std::size_t open = pattern_.find('{');
  const std::size_t close = pattern_.find('}', open);
  if (close != std::string::npos) return pattern_.substr(0, open) + name + pattern_.substr(close + 1);
  const std::string_view extension = extension_of(without_compression(pattern_));
  if (extension.empty() || is_directory(pattern_))
    return path_in(pattern_, fmt::format("{}.{}", name, writer_.format().usual_extension()));
  const std::size_t dot = without_compression(pattern_).size() - extension.size() - 1;
  return pattern_.substr(0, dot) + '-' + name + pattern_.substr(dot);
}

void Splitter::write(Sorter& games, WriteGuard& guard) {
  // Two values must not share a file, even where file names ignore case.
  std::set<std::string> taken;
  std::map<std::string, int> clashes;
  for (auto& [part, path] : paths_) {
    const std::string plain = parse_integer(part) ? (part[0] == '-' ? "minus" + part : part) : file_name_part(part);
    std::string name = plain;
    while (!taken.insert(folded(name)).second) name = fmt::format("{}-{}", plain, 2 + clashes[folded(plain)]++);
    guard.demand_apart(path = path_for(name));
  }
  constexpr std::size_t flush_bytes = 256 << 10;
  const std::string* open_part = nullptr;
  Buffer pending;
  const auto flush = [&] {
    if (!pending.empty()) writer_.append(pending.view());
    pending.clear();
  };
  games.release([&](std::string_view key, std::string_view written) {
    if (open_part == nullptr || *open_part != part_of(key)) {
      flush();
      const auto& [part, path] = *paths_.find(part_of(key));
      open_part = &part;
      writer_.start_part(path);
    }
    if ((pending << written).size() > flush_bytes) flush();
  });
  flush();
}

}  // namespace flipbook
