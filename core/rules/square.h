#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace flipbook {

enum class Colour : std::uint8_t { black, white };

constexpr std::array<Colour, 2> both_colours{Colour::black, Colour::white};

constexpr Colour opponent(Colour colour) { return colour == Colour::black ? Colour::white : Colour::black; }

/// "Black" or "White".
constexpr std::string_view title(Colour colour) { return colour == Colour::black ? "Black" : "White"; }

/// A square on a board of any size, or one of the marks that a move list holds in place of one.
/// The row is the high four bits and the column the low four, so `code & 0x88` is zero exactly on an 8×8 board.
class Square {
 public:
  Square() = default;
  constexpr Square(int column, int row) : code_(static_cast<std::uint8_t>(row << 4 | column)) {}

  /// The square of a bitboard's bit: a1 is 0, b1 is 1, h8 is 63.
  static constexpr Square from_index(int index) { return {index & 7, index >> 3}; }
  /// The square at a place that a file names, or `outside()` if no board reaches it.
  static constexpr Square at(int column, int row) {
    return column >= 0 && column < 16 && row >= 0 && row < mark_row ? Square(column, row) : outside();
  }

  /// A pass that the record spells out.
  static constexpr Square pass() { return {15, mark_row}; }
  /// A pass that the record implies, by giving one colour two moves running.
  static constexpr Square implied_pass() { return {14, mark_row}; }
  /// A move that was played but not noted: `??`.
  static constexpr Square unknown() { return {13, mark_row}; }
  /// A move such as z3 or d0.
  static constexpr Square outside() { return {12, mark_row}; }

  constexpr int column() const { return code_ & 15; }
  constexpr int row() const { return code_ >> 4; }
  constexpr std::uint8_t code() const { return code_; }
  /// The bit of a square that is on the 8×8 board.
  constexpr int index() const { return row() * 8 + column(); }

  constexpr bool is_pass() const { return code_ >= implied_pass().code_; }
  constexpr bool is_mark() const { return row() == mark_row; }
  constexpr bool within(int size) const { return column() < size && row() < size; }

  friend constexpr bool operator==(Square, Square) = default;

 private:
  static constexpr int mark_row = 15;
  std::uint8_t code_;
};

/// "f5" or "j10"; "pa" for a pass and "??" for the other marks.
std::string to_string(Square square);

/// Reads a letter and a number, in either case.
std::optional<Square> parse_square(std::string_view text);

}  // namespace flipbook
