#pragma once

#include "formats/packing/packing.h"

namespace flipbook {

/// Unpacks compressed streams, one after another and of any kinds, and checks their checksums. Anything else behind
/// them is a failure.
std::unique_ptr<Source> decompress(std::unique_ptr<Source> packed, std::shared_ptr<ExpansionMeter> meter);

}  // namespace flipbook
