#pragma once

// Header values under each format's own names, and results in each format's own form.

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "core/record/batch.h"
#include "core/replay/game.h"

namespace flipbook {

/// `==` for a property's name, which is held against many. Most have one or two letters, and a call to memcmp, which
/// the compiler may or may not remove, costs more than reading the property.
[[gnu::always_inline]] inline bool is_named(std::string_view name, std::string_view wanted) {
  const std::size_t size = wanted.size();
  if (name.size() != size) return false;
  return size == 0 || (name[0] == wanted[0] && name[size - 1] == wanted[size - 1] && (size <= 2 || name == wanted));
}

/// What a format of named values calls ours. An empty name is one that the format treats in its own way.
struct Vocabulary {
  FieldNames fields;
  std::string_view theoretical;
  std::string_view theoretical_empties;
  /// Holds the result, as `result_text` spells it, when the format's own notation cannot.
  std::string_view exact_result;
  /// The format's other names, between spaces, which a foreign tag must not take.
  std::string_view reserved;
  /// Is "true" for a line of a results list.
  std::string_view listed;

  bool knows(std::string_view name) const;

  [[gnu::always_inline]] std::optional<Field> field_named(std::string_view name) const {
    if (name.empty()) return std::nullopt;
#pragma GCC unroll 16
    for (const Field field : all_fields) {
      if (is_named(name, name_of(field, fields))) return field;
    }
    return std::nullopt;
  }
  /// Sets the field of this name, or else adds a tag. `place` is for a warning.
  void read(std::string_view name, std::string_view value, const char* place, RecordBuilder& builder) const;

  /// Calls `emit(name, value)` for the named fields that the record has, and for its theoretical score.
  template <class Emit>
  [[gnu::always_inline]] void for_each_value(const Record& record, Emit emit) const {
    // Written out, so that `emit` sees each name as a constant.
    [&]<std::size_t... i>(std::index_sequence<i...>) __attribute__((always_inline)) {
      ((record.fields[i].empty() || fields[i].empty() ? void() : void(emit(fields[i], record.fields[i]))), ...);
    }
    (std::make_index_sequence<common_field_count>());
    for (std::size_t i = common_field_count; i < field_count && record.details != &no_details; ++i) {
      if (!record[all_fields[i]].empty() && !fields[i].empty()) emit(fields[i], record[all_fields[i]]);
    }
    if (record.details->is_listed && !listed.empty()) emit(listed, "true");
    if (!record.theoretical.is_known()) return;
    const auto emit_count = [&](std::string_view name, std::uint8_t discs) __attribute__((always_inline)) {
      std::array<char, 3> digits{};
      emit(name, between(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), discs).ptr));
    };
    emit_count(theoretical, record.theoretical.score);
    if (record.theoretical.empties != 0) emit_count(theoretical_empties, record.theoretical.empties);
  }
};

/// Sets the result from text that `parse_result` reads. Other text is kept as a tag, with a warning.
void read_result(std::string_view text, const char* place, RecordBuilder& builder);
/// Sets the start from text that `Board::parse` reads.
void read_start(std::string_view text, const char* place, RecordBuilder& builder);

/// Year, month and day with this separator; or the record's own text, if that says more.
std::string date_text(const Record& record, char separator);

/// The game's result in one of the forms, or in a weaker one if it does not determine that. A finished game without a
/// result gets the board's.
Result result_as_score(const Game& game);
Result result_as_margin(const Game& game);

/// Whether a reader that finds `written` for this game learns all that the record's result says.
bool states_result(const Game& game, const Result& written);

/// Says that a record is of another game than Othello.
void refuse_other_game(std::string_view game, const char* place, RecordBuilder& builder);

}  // namespace flipbook
