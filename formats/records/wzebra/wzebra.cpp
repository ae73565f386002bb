// WZebra's saved game, as far as Cassio reads it: only the moves.

#include "core/base/limits.h"
#include "formats/records/format.h"

namespace flipbook::wzebra_records {
namespace {

constexpr std::string_view signature = "WZebra Revision 1.5";
constexpr std::size_t latest_signature = 30;
constexpr std::size_t header_bytes = 1356;
constexpr std::size_t ply_bytes = 233;
/// The byte of a ply that has its move: 10 × row + column, both from 1, or 0 for none.
constexpr std::size_t move_offset = 4;

class WzebraReader : public Reader {
 public:
  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    const std::string_view file = block.bytes;
    for (std::size_t at = header_bytes; at + move_offset < file.size(); at += ply_bytes) {
      const int code = static_cast<unsigned char>(file[at + move_offset]);
      if (code == 0) continue;
      if (at + ply_bytes > file.size()) builder.fail(Fault::truncated, nullptr, "the file ends within a move's record");
      builder.add_move(Square::at(code % 10 - 1, code / 10 - 1));
    }
    if (builder.move_count() == 0) builder.fail(Fault::truncated, nullptr, "the file holds no moves");
    builder.finish(file);
  }
};

std::size_t recognise(const Head& head) {
  const bool is_signed = contains(head.bytes.substr(0, latest_signature + signature.size()), signature);
  return is_signed && contains(head.bytes, '\0') ? 0 : std::string_view::npos;
}

}  // namespace
}  // namespace flipbook::wzebra_records

constinit const flipbook::Format flipbook::wzebra_format{
    .name = "wzebra",
    .description = "WZebra's saved game",
    .extensions = "wzg",
    .holds = {{}, {Aspect::moves}},
    .is_binary = true,
    .recognise = wzebra_records::recognise,
    .open = open_reader<wzebra_records::WzebraReader>,
    .whole_file_bytes = limits::record_bytes,
};
