#pragma once

#include <array>

#include "formats/records/aspect.h"

namespace flipbook {

/// All that a record says, as a hash for each aspect. How it is spelled in its file does not count.
class Digest {
 public:
  Digest() = default;
  explicit Digest(const Record& record);

  Aspects differences_from(const Digest& other) const;
  /// This one, with those aspects as the other has them.
  Digest with(Aspects aspects, const Digest& other) const;
  std::uint64_t whole() const;

 private:
  void add(Aspect aspect, std::string_view text);

  std::array<std::uint64_t, static_cast<std::size_t>(Aspect::tags) + 1> hashes_{};
};

}  // namespace flipbook
