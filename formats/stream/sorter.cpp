#include "formats/stream/sorter.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <utility>

namespace flipbook {
namespace {

/// A run is groups, each with this, its key, and items of that key.
struct GroupHead {
  std::uint32_t key_bytes;
  std::uint32_t item_bytes;
};

constexpr std::size_t usual_group_bytes = 32 << 10;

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

void Sorter::add(std::string_view key, std::string_view item) {
  // Only a comment can be longer, and nobody looks that far for the order.
  constexpr std::size_t longest_key = 0xffff;
  const auto [number, is_new] = keys_.add(key.substr(0, longest_key));
  items_.push_back({number, static_cast<std::uint32_t>(bytes_.size()), static_cast<std::uint32_t>(item.size())});
  bytes_ << item;
  key_bytes_ += sizeof(Item) + (is_new ? key.size() : 0);
  if (bytes_.size() + key_bytes_ >= run_bytes_) end_run();
}

void Sorter::end_run() {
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

  Buffer groups;
  for (auto item = sorted.begin(); item != sorted.end();) {
    const std::uint32_t key = item->key;
    const std::size_t start = groups.size();
    GroupHead head{static_cast<std::uint32_t>(keys[key].size()), 0};
    groups.repeat('\0', sizeof head);
    groups << keys[key];
    for (; item != sorted.end() && item->key == key && head.item_bytes < usual_group_bytes; ++item) {
      groups << bytes_.view().substr(item->start, item->size);
      head.item_bytes += item->size;
    }
    std::memcpy(groups.data() + start, &head, sizeof head);
    if (groups.size() < 8 * usual_group_bytes && item != sorted.end()) continue;
    spool_.append(groups.view());
    groups.clear();
  }
  run_ends_.push_back(spool_.size());
  keys_ = {};
  bytes_.clear();
  key_bytes_ = 0;
  items_.clear();
}

void Sorter::release(const std::function<void(std::string_view, std::string_view)>& take) {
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
