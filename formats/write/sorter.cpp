#include "formats/write/sorter.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

#include "formats/system/buffer.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

/// A run is groups, each with this, its key, and items of that key.
struct GroupHead {
  std::uint32_t key_bytes;
  std::uint32_t item_bytes;
};

constexpr std::size_t usual_group_bytes = 32 << 10;
constexpr std::size_t least_chunk_bytes = 256 << 10;
constexpr std::size_t most_chunk_bytes = 32 << 20;

}  // namespace

/// Reads a run's groups back.
class Sorter::Run {
 public:
  Run(const Spool& spool, std::uint64_t start, std::uint64_t end) : spool_(spool), next_(start), end_(end) {}

  /// False at the end of the run.
  bool advance() {
    if (waiting_.empty() && next_ == end_) return false;
    GroupHead head{};
    std::memcpy(&head, take(sizeof head).data(), sizeof head);
    const std::string_view group = take(std::size_t{head.key_bytes} + head.item_bytes);
    key = group.substr(0, head.key_bytes);
    items = group.substr(head.key_bytes);
    return true;
  }

  std::string_view key;
  std::string_view items;

 private:
  std::string_view take(std::size_t size) {
    if (waiting_.size() < size) {
      next_ -= waiting_.size();
      const auto wanted =
          static_cast<std::size_t>(std::min<std::uint64_t>(std::max(size, 2 * usual_group_bytes), end_ - next_));
      char* room = bytes_.room(wanted);
      waiting_ = {room, spool_.read_at(next_, room, wanted)};
      next_ += waiting_.size();
    }
    return std::exchange(waiting_, waiting_.substr(size)).substr(0, size);
  }

  const Spool& spool_;
  std::uint64_t next_;
  std::uint64_t end_;
  Buffer bytes_;
  std::string_view waiting_;
};

const char* Sorter::keep(std::string_view item) {
  while (open_chunk_ < chunks_.size() && chunks_[open_chunk_].size - chunks_[open_chunk_].used < item.size())
    ++open_chunk_;
  if (open_chunk_ == chunks_.size()) {
    // Chunks grow, so that a few games take little memory and many take few page faults.
    const std::size_t size = std::max(item.size(), std::clamp(held_bytes_, least_chunk_bytes, most_chunk_bytes));
    chunks_.push_back({std::unique_ptr<char[]>(new char[size]), size, 0});
    os::prefer_large_pages(chunks_.back().bytes.get(), size);
  }
  Chunk& chunk = chunks_[open_chunk_];
  char* kept = chunk.bytes.get() + std::exchange(chunk.used, chunk.used + item.size());
  Buffer::put(kept, item);
  return kept;
}

void Sorter::add(std::string_view key, std::string_view item) {
  // Only a comment can be longer, and nobody looks that far for the order.
  constexpr std::size_t longest_key = 0xffff;
  const auto [number, is_new] = keys_.add(key.substr(0, longest_key));
  items_.push_back({keep(item), static_cast<std::uint32_t>(item.size()), number});
  held_bytes_ += item.size() + sizeof(Item) + (is_new ? key.size() : 0);
  if (held_bytes_ >= run_bytes_) end_run();
}

void Sorter::release_held(const Take& take) {
  // Only the different keys are compared, and the items are then dealt out to them.
  const std::vector<std::string_view> keys = keys_.keys();
  std::vector<std::uint32_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, [&](std::uint32_t a, std::uint32_t b) { return keys[a] < keys[b]; });
  std::vector<std::uint32_t> places(keys.size());
  for (const Item& item : items_) ++places[item.key];
  std::uint32_t place = 0;
  for (const std::uint32_t key : order) place += std::exchange(places[key], place);
  std::vector<Item> sorted(items_.size());
  for (const Item& item : items_) sorted[places[item.key]++] = item;

  for (std::size_t at = 0; at < sorted.size(); ++at) {
    constexpr std::size_t items_ahead = 8;
    constexpr std::uint32_t cache_line = 64;
    const Item& coming = sorted[std::min(at + items_ahead, sorted.size() - 1)];
    for (std::uint32_t offset = 0; offset < std::min(coming.size, 8 * cache_line); offset += cache_line)
      __builtin_prefetch(coming.bytes + offset);
    take(keys[sorted[at].key], {sorted[at].bytes, sorted[at].size});
  }
  keys_ = {};
  items_.clear();
  for (Chunk& chunk : chunks_) chunk.used = 0;
  open_chunk_ = held_bytes_ = 0;
}

void Sorter::end_run() {
  Buffer groups;
  std::size_t start = 0;
  GroupHead head{};
  const auto is_open_for = [&](std::string_view key) {
    return !groups.empty() && head.item_bytes < usual_group_bytes &&
           groups.view().substr(start + sizeof head, head.key_bytes) == key;
  };
  release_held([&](std::string_view key, std::string_view item) {
    if (!is_open_for(key)) {
      if (groups.size() >= 8 * usual_group_bytes) {
        spool_.append(groups.view());
        groups.clear();
      }
      start = groups.size();
      head = {static_cast<std::uint32_t>(key.size()), 0};
      groups.repeat('\0', sizeof head);
      groups << key;
    }
    groups << item;
    head.item_bytes += static_cast<std::uint32_t>(item.size());
    std::memcpy(groups.data() + start, &head, sizeof head);
  });
  spool_.append(groups.view());
  run_ends_.push_back(spool_.size());
}

void Sorter::release(const Take& take) {
  if (run_ends_.empty()) return release_held(take);
  end_run();
  std::deque<Run> runs;
  std::vector<std::size_t> heap;
  for (const std::uint64_t end : run_ends_) {
    if (runs.emplace_back(spool_, runs.empty() ? 0 : run_ends_[runs.size() - 1], end).advance())
      heap.push_back(runs.size() - 1);
  }
  const auto is_later = [&](std::size_t a, std::size_t b) {
    return std::pair(runs[a].key, a) > std::pair(runs[b].key, b);
  };
  std::make_heap(heap.begin(), heap.end(), is_later);
  while (!heap.empty()) {
    std::pop_heap(heap.begin(), heap.end(), is_later);
    Run& run = runs[heap.back()];
    take(run.key, run.items);
    run.advance() ? std::push_heap(heap.begin(), heap.end(), is_later) : heap.pop_back();
  }
}

}  // namespace flipbook
