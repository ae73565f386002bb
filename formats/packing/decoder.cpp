#include "formats/packing/decoder.h"

#include <cstring>
#include <utility>

#include "formats/system/failure.h"

namespace flipbook::unpacking {

bool PackedInput::refill() {
  constexpr std::size_t piece_bytes = 64 << 10;
  if (has_ended_) return false;
  // Only now and then, so that moving costs no more than what was used.
  if (used_ >= filled_ - used_) {
    std::memmove(bytes_.data(), bytes_.data() + used_, filled_ - used_);
    filled_ -= std::exchange(used_, 0);
  }
  if (bytes_.size() < filled_ + piece_bytes) bytes_.resize(filled_ + piece_bytes);
  std::size_t got = 0;
  try {
    got = source_->read(bytes_.data() + filled_, piece_bytes);
  } catch (const Failure&) {
    failure_ = std::current_exception();
  }
  filled_ += got;
  has_ended_ = got == 0;
  return !has_ended_;
}

void PackedInput::require_sound_end() const {
  if (failure_) std::rethrow_exception(failure_);
}

}  // namespace flipbook::unpacking
