#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "formats/io/output.h"
#include "formats/io/spool.h"

namespace flipbook {

/// Writes a one-dimensional structured array in NumPy's .npy format, version 1.0.
class NpyWriter {
 public:
  /// `description` is the dtype as Python spells it: `[('black', '<u8'), …]`.
  NpyWriter(Output& output, std::string description, std::size_t row_bytes);

  void add(std::string_view rows);
  void finish();

 private:
  std::string header() const;

  Output& output_;
  std::string description_;
  std::size_t row_bytes_;
  std::uint64_t bytes_ = 0;
  /// The header holds the number of rows. Where it cannot be written again, the rows wait in the spool.
  bool can_rewrite_;
  Spool spool_;
};

}  // namespace flipbook
