#include "cli/select/held_games.h"

#include <algorithm>
#include <utility>

#include "formats/io/failure.h"

namespace flipbook::cli {
namespace {

/// SplitMix64's finish, which gives each number an even and repeatable place.
std::uint64_t scrambled(std::uint64_t number) {
  number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
  number = (number ^ number >> 27) * 0x94d049bb133111eb;
  return number ^ number >> 31;
}

}  // namespace

void Reordering::add(const WrittenGame& game) {
  // The games with the lowest random priorities are a fair sample.
  const std::uint64_t priority = scrambled(scrambled(seed_) + ++seen_ * 0x9e3779b97f4a7c15);
  const auto is_lower = [](const Held& a, const Held& b) { return a.priority < b.priority; };
  if (sample_size_ && held_.size() == *sample_size_) {
    if (held_.empty() || priority >= held_.front().priority) return;
    std::pop_heap(held_.begin(), held_.end(), is_lower);
    held_.pop_back();
  }
  const auto size_of = [](std::string_view text) { return static_cast<std::uint32_t>(text.size()); };
  held_.push_back({priority, spool_.size(), sort_keys_.keep(game.sort_key).data(), size_of(game.sort_key),
                   size_of(game.part), size_of(game.bytes), game.lost});
  spool_.append(game.part);
  spool_.append(game.bytes);
  if (sample_size_) std::push_heap(held_.begin(), held_.end(), is_lower);
}

void Reordering::release(const std::function<void(const WrittenGame&)>& take) {
  const auto order_of = [](const Held& game) {
    return std::pair(std::string_view(game.sort_key, game.sort_key_bytes), game.offset);
  };
  std::sort(held_.begin(), held_.end(), [&](const Held& a, const Held& b) { return order_of(a) < order_of(b); });
  std::string bytes;
  for (const Held& game : held_) {
    bytes.resize(std::size_t{game.part_bytes} + game.game_bytes);
    spool_.read_at(game.offset, bytes.data(), bytes.size());
    take({std::string_view(bytes).substr(game.part_bytes),
          {},
          std::string_view(bytes).substr(0, game.part_bytes),
          game.lost});
  }
}

void Splitting::add(const WrittenGame& game) {
  constexpr std::size_t most_bytes_in_memory = 8 << 20;
  constexpr std::size_t most_parts = 100'000;
  auto found = parts_.find(game.part);
  if (found == parts_.end()) found = parts_.emplace(game.part, Part{}).first;
  if (parts_.size() > most_parts)
    throw Failure("--split-by would make more than " + std::to_string(most_parts) + " files");
  found->second.latest += game.bytes;
  bytes_in_memory_ += game.bytes.size();
  if (bytes_in_memory_ < most_bytes_in_memory) return;
  for (auto& [name, part] : parts_) {
    if (part.latest.empty()) continue;
    part.stretches.emplace_back(spool_.size(), part.latest.size());
    spool_.append(part.latest);
    std::string().swap(part.latest);
  }
  bytes_in_memory_ = 0;
}

std::vector<std::string> Splitting::parts() const {
  std::vector<std::string> names;
  names.reserve(parts_.size());
  for (const auto& part : parts_) names.push_back(part.first);
  return names;
}

void Splitting::release(const std::string& part, const std::function<void(std::string_view)>& take) const {
  const Part& held = parts_.at(part);
  std::string bytes;
  for (const auto& [offset, size] : held.stretches) {
    bytes.resize(size);
    spool_.read_at(offset, bytes.data(), size);
    take(bytes);
  }
  take(held.latest);
}

}  // namespace flipbook::cli
