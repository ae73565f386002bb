#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "core/base/key_table.h"
#include "formats/system/spool.h"

namespace flipbook {

/// Sorts any amount of bytes by their keys. What does not fit its memory goes to a scratch file, a sorted run at a
/// time, and the runs are merged. Items with equal keys stay in their order.
class Sorter {
 public:
  static constexpr std::size_t little_memory = std::size_t{6} << 20;
  static constexpr std::size_t much_memory = std::size_t{512} << 20;

  explicit Sorter(std::size_t run_bytes) : run_bytes_(run_bytes) {}

  void add(std::string_view key, std::string_view item);
  using Take = std::function<void(std::string_view key, std::string_view items)>;
  /// Hands over all the items, some whole ones of one key at a time.
  void release(const Take& take);

 private:
  struct Item {
    const char* bytes;
    std::uint32_t size;
    std::uint32_t key;
  };
  struct Chunk {
    std::unique_ptr<char[]> bytes;
    std::size_t size;
    std::size_t used;
  };
  class Run;

  const char* keep(std::string_view item);
  /// Hands over the items that are in memory, one by one, and forgets them.
  void release_held(const Take& take);
  void end_run();

  std::size_t run_bytes_;
  KeyTable keys_;
  std::vector<Chunk> chunks_;
  std::size_t open_chunk_ = 0;
  std::size_t held_bytes_ = 0;
  std::vector<Item> items_;
  Spool spool_;
  std::vector<std::uint64_t> run_ends_;
};

}  // namespace flipbook
