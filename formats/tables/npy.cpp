#include "formats/tables/npy.h"

#include <fmt/format.h>

#include "core/base/request.h"
#include "core/base/text.h"
#include "formats/packing/packing.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

/// Of plain numbers such as `('black', '<u8')`; 0 if a field is anything else.
std::size_t bytes_of_fields(std::string_view fields) {
  std::size_t bytes = 0;
  while (contains(fields, ')')) {
    const std::string_view field = take_until(fields, ')');
    const std::string_view type = trim(field.substr(field.rfind(',') + 1), "'\"<>|");
    const auto size =
        type.size() > 1 && contains("biuf", type[0]) ? parse_integer<std::uint8_t>(type.substr(1)) : std::nullopt;
    if (!size) return 0;
    bytes += *size;
  }
  return bytes;
}

}  // namespace

std::optional<NpyHeader> NpyHeader::parse(std::string_view head) {
  constexpr std::size_t length_offset = 8;
  if (!head.starts_with(npy_magic) || head.size() < length_offset + 4) return std::nullopt;
  const std::size_t length_bytes = head[npy_magic.size()] == 1 ? 2 : 4;
  std::size_t length = 0;
  for (std::size_t i = length_bytes; i-- > 0;)
    length = length << 8 | static_cast<unsigned char>(head[length_offset + i]);
  const std::string_view text = head.substr(length_offset + length_bytes, length);
  if (text.size() < length) return std::nullopt;
  const auto value_of = [&](std::string_view key) {
    std::string_view rest = text.substr(std::min(text.find(key), text.size()));
    take_until(rest, ':');
    return trim_front(rest);
  };
  NpyHeader header{.bytes = length_offset + length_bytes + length,
                   .is_by_column = value_of("fortran_order").starts_with("True")};
  if (std::string_view type = value_of("descr"); type.size() > 3 && contains("'\"", type[0])) {
    header.is_big_endian = type[1] == '>';
    header.kind = type[2];
    type.remove_prefix(3);
    header.item_bytes = parse_integer<std::size_t>(take_while(type, is_digit)).value_or(0);
  } else if (type.starts_with('[')) {
    header.description = type.substr(0, type.find(']') + 1);
    header.item_bytes = bytes_of_fields(header.description);
  }
  std::string_view sizes = value_of("shape");
  if (!sizes.starts_with('(') || !contains(sizes, ')')) return std::nullopt;
  for (sizes = trim(sizes.substr(1, sizes.find(')') - 1), ","); !sizes.empty();) {
    // Python 2 wrote an L after a long integer.
    const auto size = parse_integer<std::uint64_t>(trim(take_until(sizes, ','), "L"));
    if (!size) return std::nullopt;
    header.shape.push_back(*size);
  }
  header.is_by_column &= header.shape.size() > 1;
  return header;
}

void NpyHeader::set_rows(std::string& header, std::uint64_t rows) {
  const std::size_t length = header.size();
  const std::optional<NpyHeader> before = parse(header);
  if (!before || before->shape.size() != 2) throw Failure("its array has one dimension, and so one game");
  const std::size_t first = header.find_first_of("0123456789", header.find("shape"));
  header.replace(first, header.find_first_not_of("0123456789", first) - first, std::to_string(rows));
  header.resize(header.find_last_not_of(" \n") + 1);
  if (header.size() >= length) throw Failure("its header has no room for the new number of games");
  header.resize(length - 1, ' ');
  header += '\n';
}

NpyWriter::NpyWriter(Output& output, std::string description, std::size_t row_bytes, std::size_t columns)
    : output_(output),
      description_(std::move(description)),
      row_bytes_(row_bytes),
      columns_(columns),
      can_rewrite_(output.is_file() && packing_of_name(output.name()) == Packing::none) {
  if (output.is_terminal()) throw UsageError("npy is binary; give a file with -o");
  if (can_rewrite_) output_.write(header());
}

std::string NpyWriter::header() const {
  using namespace std::string_literals;
  constexpr std::size_t preamble_bytes = 10;
  constexpr std::size_t alignment = 64;
  std::string text = fmt::format("{{'descr': {}, 'fortran_order': False, 'shape': ({:20},{}), }}", description_,
                                 bytes_ / row_bytes_, columns_ == 0 ? "" : fmt::format(" {}", columns_));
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
