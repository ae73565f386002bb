#pragma once

#include "formats/packing/packing.h"

namespace flipbook {

class Decompression : public Source {
 public:
  /// Counts from the next `read`. Only bzip2 is slow enough to need more than one, and takes 6 MiB for each.
  virtual void allow_threads(int threads) = 0;
};

/// Unpacks compressed streams, one after another and of any kinds, and checks their checksums. Anything else behind
/// them is a failure.
std::unique_ptr<Decompression> decompress(std::unique_ptr<Source> packed, std::shared_ptr<ExpansionMeter> meter);

}  // namespace flipbook
