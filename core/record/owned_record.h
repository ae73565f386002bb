#pragma once

#include <functional>
#include <memory>

#include "core/record/batch.h"

namespace flipbook {

/// A copy that points only into the arena, and so outlives the record's block. It has no source text.
Record kept_copy(const Record& record, Arena& arena);

/// A record that owns its data: it can be stored, copied and changed.
class OwnedRecord {
 public:
  OwnedRecord() : OwnedRecord(Record{}) {}
  explicit OwnedRecord(const Record& record);
  /// For many that are kept together: they share the memory, which lasts as long as any of them.
  OwnedRecord(const Record& record, const std::shared_ptr<Arena>& memory)
      : memory_(memory), record_(kept_copy(record, *memory)) {}

  const Record& operator*() const { return record_; }
  const Record* operator->() const { return &record_; }

  /// An empty value clears the field.
  void set(Field field, std::string_view value);
  void set_result(const Result& result) { record_.result = result; }
  /// Replaces the moves, and drops the notes on the old ones.
  void set_moves(std::span<const Square> moves);
  /// Any other change. The builder starts with this record, and its text needs to live only during the call.
  void change(const std::function<void(RecordBuilder&)>& edit);

 private:
  /// What is in it never changes, so copies share it.
  std::shared_ptr<const Arena> memory_;
  Record record_;
};

}  // namespace flipbook
