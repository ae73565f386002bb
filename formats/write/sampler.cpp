#include "formats/write/sampler.h"

namespace flipbook {
namespace {

/// SplitMix64's finish, which gives each number an even and repeatable place.
std::uint64_t scrambled(std::uint64_t number) {
  number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
  number = (number ^ number >> 27) * 0x94d049bb133111eb;
  return number ^ number >> 31;
}

}  // namespace

void Sampler::add(const HeldGame& game) {
  // The games with the lowest random priorities are a fair sample.
  const std::uint64_t priority = scrambled(scrambled(seed_) + ++seen_ * 0x9e3779b97f4a7c15);
  const auto is_lower = [](const Held& a, const Held& b) { return a.priority < b.priority; };
  if (held_.size() == size_) {
    if (held_.empty() || priority >= held_.front().priority) return;
    std::pop_heap(held_.begin(), held_.end(), is_lower);
    held_.pop_back();
  }
  held_.push_back({priority, spool_.size(), static_cast<std::uint32_t>(game.key.size()),
                   static_cast<std::uint32_t>(game.bytes.size()), game.lost});
  spool_.append(game.key);
  spool_.append(game.bytes);
  std::push_heap(held_.begin(), held_.end(), is_lower);
}

void Sampler::release(const std::function<void(const HeldGame&)>& take) {
  std::sort(held_.begin(), held_.end(), [](const Held& a, const Held& b) { return a.offset < b.offset; });
  std::string bytes;
  for (const Held& game : held_) {
    bytes.resize(std::size_t{game.key_bytes} + game.game_bytes);
    spool_.read_at(game.offset, bytes.data(), bytes.size());
    take(
        {std::string_view(bytes).substr(0, game.key_bytes), std::string_view(bytes).substr(game.key_bytes), game.lost});
  }
}

}  // namespace flipbook
