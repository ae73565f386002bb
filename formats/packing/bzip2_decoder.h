#pragma once

#include "formats/packing/decoder.h"

namespace flipbook::unpacking {

/// Decodes bzip2 streams for as long as they follow one another, several blocks at once. A block is checked before
/// it is given out, unless it unpacks to over 2 MiB. `threads` must outlive the decoder, and may change meanwhile.
std::unique_ptr<Decoder> bzip2_decoder(const int& threads);

}  // namespace flipbook::unpacking
