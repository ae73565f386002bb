#pragma once

#include "core/base/key_table.h"
#include "core/record/record.h"

namespace flipbook {

/// One spelling of a name in a collection.
struct CensusRow {
  std::string name;
  std::uint64_t games = 0;
  /// 0 if no game has a year.
  int first_year = 0;
  int last_year = 0;
  /// The name that this one probably stands for, or empty.
  std::string same_as;
};

/// Counts the names of a collection, and finds those that are one person's.
class Census {
 public:
  void add(const Record& record);
  /// In the order of the names. Two who played each other are never joined, not even through a third.
  std::vector<CensusRow> rows() const;

 private:
  KeyTable numbers_;
  std::vector<CensusRow> rows_;
  /// By name: the numbers of the opponents, each at least once.
  std::vector<std::vector<std::uint32_t>> opponents_;
};

}  // namespace flipbook
