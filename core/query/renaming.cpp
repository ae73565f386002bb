#include "core/query/renaming.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/request.h"

namespace flipbook {

const Renaming::Row* Renaming::find(std::string_view name) const {
  const std::optional<std::uint32_t> number = numbers_.find(name, KeyTable::hash_of(name));
  return number ? &rows_[*number] : nullptr;
}

void Renaming::add(std::string_view name, std::string_view target, const std::string& place) {
  // Each step is a look-up for every game.
  constexpr int longest_chain = 64;
  constexpr std::size_t most_rows = 1'000'000;
  if (name == target) return;
  if (std::max(name.size(), target.size()) > limits::name_bytes)
    throw UsageError(fmt::format("{}: a name may have {} bytes at most", place, limits::name_bytes));
  if (const Row* earlier = find(name)) {
    if (earlier->target == target) return;
    throw UsageError(fmt::format("{}: '{}' cannot become '{}', since {} makes it '{}'", place, name, target,
                                 earlier->place, earlier->target));
  }
  if (rows_.size() == most_rows) throw UsageError(fmt::format("{}: a table may rename a million names at most", place));
  std::string chain = fmt::format("'{}' to '{}'", name, target);
  int steps = 0;
  for (const Row* next = find(target); next != nullptr; next = find(next->target)) {
    chain += fmt::format(" to '{}'", next->target);
    if (next->target == name) throw UsageError(fmt::format("{}: this closes a circle: {}", place, chain));
    if (++steps > longest_chain)
      throw UsageError(fmt::format("{}: '{}' is renamed more than {} times over", place, name, longest_chain));
  }
  numbers_.add(name);
  rows_.push_back({std::string(name), std::string(target), place});
}

std::string_view Renaming::operator()(std::string_view name) const {
  while (const Row* row = find(name)) name = row->target;
  return name;
}

void Renaming::mark_rows(std::string_view name, std::vector<bool>& are_used) const {
  for (const Row* row = find(name); row != nullptr; row = find(row->target))
    are_used[static_cast<std::size_t>(row - rows_.data())] = true;
}

}  // namespace flipbook
