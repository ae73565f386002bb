#include "formats/npy.h"

#include <fmt/format.h>

#include "formats/io/packing.h"

namespace flipbook {

NpyWriter::NpyWriter(Output& output, std::string description, std::size_t row_bytes)
    : output_(output),
      description_(std::move(description)),
      row_bytes_(row_bytes),
      can_rewrite_(output.is_file() && packing_of_name(output.name()) == Packing::none) {
  if (can_rewrite_) output_.write(header());
}

std::string NpyWriter::header() const {
  using namespace std::string_literals;
  constexpr std::size_t preamble_bytes = 10;
  constexpr std::size_t alignment = 64;
  std::string text =
      fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({:20},), }}", description_, bytes_ / row_bytes_);
  text.append(alignment - (preamble_bytes + text.size()) % alignment, ' ').back() = '\n';
  return "\x93NUMPY\1\0"s + static_cast<char>(text.size() & 0xff) + static_cast<char>(text.size() >> 8) + text;
}

void NpyWriter::add(std::string_view rows) {
  bytes_ += rows.size();
  can_rewrite_ ? output_.write(rows) : spool_.append(rows);
}

void NpyWriter::finish() {
  if (can_rewrite_) return output_.rewrite(0, header());
  output_.write(header());
  spool_.for_each_piece([this](std::string_view rows) { output_.write(rows); });
}

}  // namespace flipbook
