#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/system/output.h"
#include "formats/system/spool.h"

namespace flipbook {

constexpr std::string_view npy_magic = "\x93NUMPY";

/// What the start of a .npy file says of its array.
struct NpyHeader {
  /// Its own length.
  std::size_t bytes = 0;
  /// NumPy's letter for the type: 'i', 'u', 'f', 'O' and so on; 'V' for a structured one.
  char kind = 'V';
  /// 0 if it cannot be told.
  std::size_t item_bytes = 0;
  /// A structured type's list of fields, as Python spells it.
  std::string description;
  bool is_big_endian = false;
  /// In Fortran's order.
  bool is_by_column = false;
  std::vector<std::uint64_t> shape;

  /// None unless `head` starts with a whole header.
  static std::optional<NpyHeader> parse(std::string_view head);
  /// Changes the first of two dimensions in a header's text, at the cost of its padding.
  static void set_rows(std::string& header, std::uint64_t rows);
};

/// Writes an array in NumPy's .npy format, version 1.0.
class NpyWriter {
 public:
  /// `description` is the dtype as Python spells it: `[('black', '<u8'), …]`. With `columns`, the array has two
  /// dimensions.
  NpyWriter(Output& output, std::string description, std::size_t row_bytes, std::size_t columns = 0);

  void add(std::string_view rows);
  void finish();

 private:
  std::string header() const;

  Output& output_;
  std::string description_;
  std::size_t row_bytes_;
  std::size_t columns_;
  std::uint64_t bytes_ = 0;
  /// The header holds the number of rows. Where it cannot be written again, the rows wait in the spool.
  bool can_rewrite_;
  Spool spool_;
};

}  // namespace flipbook
