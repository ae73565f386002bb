#pragma once

#include <set>
#include <string>

#include "core/record/batch.h"

namespace flipbook {

/// Leaves a warning about a column or a wording only on the first game that has it. It must see a file's batches in
/// order.
class SaidWarnings {
 public:
  void drop_repeats(Batch& batch);

 private:
  bool is_repeat(const Problem& problem);

  std::set<std::string, std::less<>> said_;
};

}  // namespace flipbook
