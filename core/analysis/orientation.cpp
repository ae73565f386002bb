#include "core/analysis/orientation.h"

namespace flipbook {
namespace {

void append_turned(std::string& bytes, const Record& record, Symmetry symmetry) {
  for (const Square move : record.moves) {
    if (!move.is_pass()) bytes += static_cast<char>(turned(move, symmetry, record.shape().size).code());
  }
}

}  // namespace

Symmetry normalizing_symmetry(const Record& record) {
  const bool has_symmetric_start = record.details->start == nullptr && record.shape().size % 2 == 0;
  return has_symmetric_start && !record.moves.empty() ? opening_symmetry(record.moves[0], record.shape().size)
                                                      : Symmetry::identity;
}

std::string_view identity_of(const Record& record, std::string& scratch) {
  scratch.clear();
  if (record.is_standard()) {
    const Symmetry symmetry = normalizing_symmetry(record);
    if (symmetry == Symmetry::identity && !record.has_passes)
      return {reinterpret_cast<const char*>(record.moves.data()), record.moves.size()};
    append_turned(scratch, record, symmetry);
    return scratch;
  }
  for (const Symmetry symmetry : all_symmetries) {
    // No standard game's bytes hold a pass.
    std::string image = static_cast<char>(Square::pass().code()) + turned(record.start(), symmetry).text();
    append_turned(image, record, symmetry);
    if (scratch.empty() || image < scratch) scratch = std::move(image);
  }
  return scratch;
}

Record& turned(const Record& record, Symmetry symmetry, RecordBuilder& builder) {
  builder.start_from(record);
  for (Square& move : builder.moves()) move = turned(move, symmetry, record.shape().size);
  for (std::size_t ply = 0; ply < record.details->notes.size(); ++ply) {
    builder.note(ply).variations = {};
    if (record.details->notation == Notation::sgf) builder.note(ply).markup = {};
  }
  return builder.finish(record.text);
}

}  // namespace flipbook
