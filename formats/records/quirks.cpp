#include "formats/records/quirks.h"

namespace flipbook {

void mark_quirks(Batch& batch) {
  for (Record& record : batch.records) {
    // Edax 4.6 computes the result that it writes, and forgets whose turn it is.
    if (record.details != &no_details) record.may_reverse_result = equal_ignoring_case(record[Field::site], "edax");
  }
}

}  // namespace flipbook
