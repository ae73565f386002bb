#include "core/record/owned_record.h"

namespace flipbook {
namespace {

template <class Value, class Visit>
std::span<const Value> kept_each(std::span<const Value> values, Arena& arena, Visit keep_parts) {
  const std::span<const Value> copies = arena.keep_all(values);
  for (const Value& copy : copies) keep_parts(const_cast<Value&>(copy));
  return copies;
}

/// What `kept_copy` takes for a usual record. An arena finds room for any more.
std::size_t usual_bytes_of(const Record& record) {
  std::size_t bytes = 0;
  // Each piece is aligned.
  const auto add = [&](std::size_t size) { bytes += size == 0 ? 0 : size + sizeof(void*); };
  add(record.moves.size());
  for (const Field field : all_fields) add(record[field].size());
  if (record.details != &no_details) add(sizeof(Details));
  add(record.details->tags.size_bytes());
  for (const Tag& tag : record.details->tags) add(tag.name.size()), add(tag.value.size());
  return bytes;
}

}  // namespace

Record kept_copy(const Record& record, Arena& arena) {
  const auto keep = [&](auto&... texts) { ((texts = arena.keep(texts)), ...); };
  Record copy = record;
  copy.text = {};
  copy.moves = arena.keep_all(record.moves);
  for (std::string_view& field : copy.fields) keep(field);
  if (record.details == &no_details) return copy;

  Details& details = *arena.keep_one(*record.details);
  for (std::string_view& field : details.fields) keep(field);
  details.tags = kept_each(details.tags, arena, [&](Tag& tag) { keep(tag.name, tag.value); });
  details.notes = kept_each(details.notes, arena, [&](Note& note) {
    keep(note.evaluation, note.seconds, note.comment, note.variations, note.markup);
  });
  details.problems = kept_each(details.problems, arena, [&](Problem& problem) {
    keep(problem.message);
    problem.place = nullptr;
  });
  if (details.start != nullptr) details.start = arena.keep_one(*details.start);
  if (details.sheet != nullptr) details.sheet = arena.keep_one(*details.sheet);
  copy.details = &details;
  return copy;
}

OwnedRecord::OwnedRecord(const Record& record) : OwnedRecord(record, std::make_shared<Arena>(usual_bytes_of(record))) {}

void OwnedRecord::set(Field field, std::string_view value) {
  change([&](RecordBuilder& builder) {
    builder.unset(field);
    builder.set(field, value);
  });
}

void OwnedRecord::set_moves(std::span<const Square> moves) {
  change([&](RecordBuilder& builder) {
    builder.clear_moves();
    for (const Square move : moves) builder.add_move(move);
  });
}

void OwnedRecord::change(const std::function<void(RecordBuilder&)>& edit) {
  Batch batch;
  RecordBuilder builder(batch);
  builder.start_from_whole(record_);
  edit(builder);
  *this = OwnedRecord(builder.finish({}));
}

}  // namespace flipbook
