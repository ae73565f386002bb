#pragma once

// NAME[value], as GGF and SGF both write their properties.

#include <array>
#include <optional>
#include <string_view>

#include "formats/records/aspect.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/system/buffer.h"
#include "formats/system/byte_vector.h"

namespace flipbook {

/// `text` starts with `[`. Removes the value with its brackets and returns it, still escaped; none if it does not end.
inline std::optional<std::string_view> take_bracketed(std::string_view& text) {
  for (std::size_t i = 1; i < text.size(); i += 2) {
    i += length_before<']', '\\'>(text.substr(i));
    if (i < text.size() && text[i] == ']') {
      const std::string_view value(text.data() + 1, i - 1);
      text.remove_prefix(i + 1);
      return value;
    }
  }
  return std::nullopt;
}

/// Takes moves such as B[f5] for as long as they come and the colours alternate, each with `separator` before it if
/// that is not zero. This is the usual game's quick way; what it leaves is read property by property.
template <char separator>
void read_bare_moves(std::string_view& text, RecordBuilder& builder) {
  constexpr std::size_t lead = separator != '\0' ? 1 : 0;
  constexpr std::size_t width = lead + 5;
  if (builder.move_count() == 0 || builder.batch().move_places != nullptr) return;
  std::array<Square, 64> squares;
  std::size_t count = 0;
  // Eight bytes, less those of a move to a1, leave only the column and the row. In SGF, another node must follow, or
  // this one could hold more.
  constexpr auto at_byte = [](std::size_t index, std::uint64_t value) { return value << (8 * index); };
  constexpr std::uint64_t frame = at_byte(0, separator) | at_byte(lead + 1, '[') | at_byte(lead + 2, 'a') |
                                  at_byte(lead + 3, '1') | at_byte(lead + 4, ']') | at_byte(width, separator);
  constexpr std::uint64_t must_match = (at_byte(width + lead, 1) - 1) & ~at_byte(lead + 2, 0x0707);
  std::uint64_t a1 = frame | at_byte(lead, builder.last_colour() == Colour::black ? 'W' : 'B');
  const std::size_t most = text.size() < 8 ? 0 : std::min(squares.size(), (text.size() - 8) / width + 1);
  const char* const start = text.data();
#pragma GCC unroll 4
  for (; count < most; a1 ^= at_byte(lead, 'B' ^ 'W')) {
    std::uint64_t word = (load8(start + count * width) | at_byte(lead + 2, 0x20)) - a1;
    if ((word & must_match) != 0) break;
    word >>= 8 * (lead + 2);
    squares[count++] = std::bit_cast<Square>(static_cast<std::uint8_t>(word | word >> 4));
  }
  builder.add_squares(std::span(squares).first(count));
  text.remove_prefix(count * width);
}

/// Writes a sound game without notes as moves such as B[f5], each with `separator` before it if that is not zero.
/// Passes are left out if `pass` is empty. False, with nothing written, for any other game.
template <char separator>
bool write_bare_moves(const Game& game, std::string_view pass, Buffer& out) {
  const Record& record = game.record;
  if (!game.verdict.is_sound() || !record.details->notes.empty() || record.shape().size > 9) return false;
  char* at = out.room(16 * record.moves.size() + 8);
  constexpr std::size_t lead = separator != '\0' ? 1 : 0;
  char letter = record.first_to_move() == Colour::black ? 'B' : 'W';
  const auto open = [&] {
    at[0] = separator;
    at[lead] = std::exchange(letter, static_cast<char>(letter ^ 'B' ^ 'W'));
    at[lead + 1] = '[';
    at += lead + 2;
  };
  std::size_t placed = 0;
  for (const Square move : record.moves) {
    if (move.is_pass()) continue;
    if (game.verdict.passes_after[placed++]) [[unlikely]] {
      char* const before = at;
      open();
      at = pass.empty() ? before : Buffer::put(Buffer::put(at, pass), "]");
    }
    open();
    at[0] = static_cast<char>('a' + move.column());
    at[1] = static_cast<char>('1' + move.row());
    at[2] = ']';
    at += 3;
  }
  out.advance_to(at);
  return true;
}

std::string_view unescaped(std::string_view value, RecordBuilder& builder);

/// Escaped so that the value can neither end early nor look like the start of a game.
void write_bracketed(Buffer& out, std::string_view value);

inline void write_property(Buffer& out, std::string_view name, std::string_view value) {
  write_bracketed(out << name, value);
}

}  // namespace flipbook
