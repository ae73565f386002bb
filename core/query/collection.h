#pragma once

// Whole archives in memory, for comparing and merging.

#include <deque>

#include "core/base/key_table.h"
#include "core/record/date.h"
#include "core/replay/game.h"
#include "core/replay/outcome.h"

namespace flipbook {

/// The number of a text in a `TextPool`; 0 is the empty one.
using TextId = std::uint32_t;

/// Keeps each name, event and date once, for all the collections that are compared.
class TextPool {
 public:
  TextPool() { number(""); }

  TextId number(std::string_view text);
  std::string_view operator[](TextId id) const { return entries_[id].text; }
  /// The same for all the spellings of one player or event, and 0 for none.
  std::uint32_t key(TextId id) const { return entries_[id].key; }
  /// Without a year unless it is a date.
  const Date& date(TextId id) const { return entries_[id].date; }

 private:
  struct Entry {
    std::string_view text;
    std::uint32_t key;
    Date date;
  };

  KeyTable numbers_;
  KeyTable keys_;
  Arena arena_;
  std::vector<Entry> entries_;
};

/// A record in half the room, with what its verdict showed.
struct StoredGame {
  const Square* first_move = nullptr;
  const Details* details = &no_details;
  /// The hash of its start and its moves, in any orientation.
  std::uint64_t identity = 0;
  std::array<TextId, common_field_count> fields{};
  std::uint32_t source = 0;
  std::uint32_t number = 0;
  Result result;
  Theoretical theoretical;
  std::uint16_t move_count = 0;
  /// The discs on the last board.
  std::uint8_t black_discs = 0;
  std::uint8_t white_discs = 0;
  bool is_complete : 1 = false;
  bool has_error : 1 = false;
  bool has_passes : 1 = false;
  bool has_colours : 1 = false;
  bool may_reverse_result : 1 = false;

  /// Copies the moves and the details into the arena. The fields and the source are left to the caller.
  static StoredGame of(const Game& game, Arena& arena);

  TextId operator[](Field field) const { return fields.at(static_cast<std::size_t>(field)); }
  std::span<const Square> moves() const { return {first_move, move_count}; }
  /// Without passes, and turned so that they open with f5.
  std::vector<Square> upright_moves() const;
  Record record(const TextPool& texts) const;
  /// What the record says, or else the board.
  Conclusion stated_outcome(const TextPool& texts) const;
};

using Collection = std::deque<StoredGame>;

}  // namespace flipbook
