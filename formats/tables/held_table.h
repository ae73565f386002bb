#pragma once

#include <cstring>

#include "core/query/column.h"
#include "formats/system/buffer.h"

namespace flipbook {

/// A table that stays in memory, with the type of each cell, for a program that wants values and not text.
class HeldTable {
 public:
  /// Any thread may call this. A row is its cells in turn.
  static void pack(const Value& value, Buffer& out) {
    const std::int64_t number = has_text(value.kind) ? std::ssize(value.text) : value.integer;
    char* at = out.room(head_bytes + value.text.size());
    *at = static_cast<char>(value.kind);
    std::memcpy(at + 1, &number, sizeof number);
    out.advance_to(Buffer::put(at + head_bytes, has_text(value.kind) ? value.text : ""));
  }

  void start(std::vector<ColumnHead> heads) { heads_ = std::move(heads); }
  void add(std::string_view rows) { pieces_.emplace_back(rows); }

  const std::vector<ColumnHead>& heads() const { return heads_; }
  /// Calls `visit(row, column, value)` for each cell. The texts stay valid as long as the table.
  template <class Visit>
  void for_each_cell(Visit visit) const {
    std::size_t row = 0;
    for (std::string_view rest : pieces_) {
      for (; !rest.empty(); ++row) {
        for (std::size_t column = 0; column < heads_.size(); ++column) visit(row, column, take_cell(rest));
      }
    }
  }

 private:
  static constexpr std::size_t head_bytes = 1 + sizeof(std::int64_t);

  static bool has_text(Value::Kind kind) { return kind == Value::Kind::decimal || kind >= Value::Kind::text; }

  static Value take_cell(std::string_view& bytes) {
    Value value{static_cast<Value::Kind>(bytes[0])};
    std::memcpy(&value.integer, bytes.data() + 1, sizeof value.integer);
    if (has_text(value.kind)) value.text = bytes.substr(head_bytes, static_cast<std::size_t>(value.integer));
    bytes.remove_prefix(head_bytes + value.text.size());
    return value;
  }

  std::vector<ColumnHead> heads_;
  std::vector<std::string> pieces_;
};

}  // namespace flipbook
