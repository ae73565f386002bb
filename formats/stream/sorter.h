#pragma once

#include <functional>
#include <vector>

#include "core/record/key_table.h"
#include "formats/io/buffer.h"
#include "formats/io/spool.h"

namespace flipbook {

/// Sorts any amount of bytes by their keys in little memory: a run at a time into a scratch file, and then by merging
/// the runs. Items with equal keys stay in their order.
class Sorter {
 public:
  /// A run that fits the processor's cache is the quickest.
  explicit Sorter(std::size_t run_bytes = 6 << 20) : run_bytes_(run_bytes) {}

  void add(std::string_view key, std::string_view item);
  /// Hands over all the items, some whole ones of one key at a time.
  void release(const std::function<void(std::string_view key, std::string_view items)>& take);

 private:
  struct Item {
    std::uint32_t key;
    std::uint32_t start;
    std::uint32_t size;
  };
  class Run;

  void end_run();

  std::size_t run_bytes_;
  KeyTable keys_;
  Buffer bytes_;
  std::size_t key_bytes_ = 0;
  std::vector<Item> items_;
  Spool spool_;
  std::vector<std::uint64_t> run_ends_;
};

}  // namespace flipbook
