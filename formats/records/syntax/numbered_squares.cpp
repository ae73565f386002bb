#include "formats/records/syntax/numbered_squares.h"

#include <functional>
#include <vector>

#include "core/base/limits.h"
#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/records/syntax/marked_bytes.h"

namespace flipbook {
namespace {

constexpr int token_count = 60;
/// -1 in an array of unsigned bytes.
constexpr int wrapped_padding = 255;

/// Tokens leave out the centre: d4 and e4 after token 27, d5 and e5 after token 33.
constexpr int index_of_token(int token) { return token - 1 + (token > 27 ? 2 : 0) + (token > 33 ? 2 : 0); }

Square numbered_square(int number, Numbering numbering, int size = 8) {
  if (numbering == Numbering::tokens)
    return number >= 1 && number <= token_count ? Square::from_index(index_of_token(number)) : Square::outside();
  if (number == size * size) return Square::pass();
  return number >= 0 && number < size * size ? Square(number % size, number / size) : Square::outside();
}

/// The position after these moves of a standard game; none if one of them is illegal.
std::optional<Position> position_after(std::span<const int> numbers, Numbering numbering) {
  Position position = Position::start();
  for (const int number : numbers) {
    const Square move = numbered_square(number, numbering);
    if (move.is_pass()) continue;
    if (move.is_mark() || (position.legal_moves() & bit(move)) == 0) return std::nullopt;
    position = position.after(move);
    if (position.legal_moves() == 0) position = position.passed();
  }
  return position;
}

/// Among squares, 0 is both a1 and a common padding. Only the board tells what the first of the last zeros is.
std::span<const int> without_padding_zeros(std::span<const int> numbers, RecordBuilder& builder) {
  std::size_t length = numbers.size();
  while (length > 0 && numbers[length - 1] == 0) --length;
  if (length == numbers.size()) return numbers;
  const bool has_several = numbers.size() - length > 1;
  const auto position = position_after(numbers.first(length), Numbering::squares);
  if (!position) return numbers.first(has_several ? length : length + 1);
  const Square a1(0, 0);
  if ((position->legal_moves() & bit(a1)) == 0)
    return numbers.first(has_several || position->legal_moves() == 0 ? length : length + 1);
  const Position after = position->after(a1);
  if (has_several && !after.is_over())
    builder.warn(Fault::bad_value, nullptr, "the first of the last zeros is read as a1, but may be padding");
  return numbers.first(length + 1);
}

/// False, with nothing added, unless each number is a square of the 8×8 board.
bool add_at_once(std::span<const int> numbers, Numbering numbering, RecordBuilder& builder) {
  std::array<Square, limits::plies + 1> squares;
  const bool is_tokens = numbering == Numbering::tokens;
  unsigned all_bits = 0;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const int index = is_tokens ? index_of_token(std::clamp(numbers[i], 0, token_count + 1)) : numbers[i];
    all_bits |= static_cast<unsigned>(index);
    squares[i] = Square::from_index(index & 63);
  }
  if (all_bits < 64) builder.add_squares(std::span(squares).first(numbers.size()));
  return all_bits < 64;
}

/// Of one byte or of sixteen.
constexpr auto is_number_separator = [](auto bytes) {
  return (bytes == ' ') | ((bytes >= '\t') & (bytes <= '\r')) | (bytes == ',') | (bytes == ';') | (bytes == '"');
};

/// Calls `visit(word)` for each entry of a list until it returns false, and returns whether it never did.
template <class Visit>
bool for_each_entry(std::string_view text, Visit visit) {
  for (const std::string_view wrapper : {"array(", "tensor("}) {
    if (trim_front(text).starts_with(wrapper)) text = trim_front(text).substr(wrapper.size());
  }
  text = trim(text, "[](),\"");
  bool goes_on = true;
  for_each_word_between(
      text, is_number_separator,
      [&](std::string_view word) {
        // A data frame pads its short rows with these.
        if (goes_on && (is_digit(word[0]) || !equal_ignoring_case(word, "nan"))) goes_on = visit(word);
      },
      goes_on);
  return goes_on;
}

}  // namespace

std::optional<Numbering> numbering_of(int first_move) {
  for (const Numbering numbering : {Numbering::squares, Numbering::tokens}) {
    if (first_move != 64 && position_after({&first_move, 1}, numbering)) return numbering;
  }
  return std::nullopt;
}

void NumberingVote::add(int first_move) {
  const std::optional<Numbering> numbering = numbering_of(first_move);
  if (numbering) lead_of_squares_ += numbering == Numbering::squares ? 1 : -1;
  if (!first_) first_ = numbering;
}

std::optional<Numbering> NumberingVote::result() const {
  if (lead_of_squares_ == 0) return first_;
  return lead_of_squares_ > 0 ? Numbering::squares : Numbering::tokens;
}

std::optional<Numbering> numbering_of_lists(std::string_view text) {
  constexpr std::size_t opening_moves = 4;
  NumberingVote vote;
  std::vector<int> run;
  bool is_whole_list = false;
  while (!text.empty()) {
    const std::string_view gap = take_while(text, std::not_fn(is_digit));
    if (!std::ranges::all_of(gap, is_number_separator) || (contains(gap, '\n') && !contains(gap, ','))) {
      run.clear();
      is_whole_list = trim(gap).ends_with('[');
    }
    const std::string_view word = take_while(text, [](char c) { return is_digit(c) || contains(".e+", c); });
    const int number = run.size() < opening_moves ? parse_whole_number(word).value_or(0) : 0;
    // A row may start with other numbers.
    if (number == 0 || (run.empty() && !numbering_of(number))) continue;
    run.push_back(number);
    const bool is_enough =
        run.size() == opening_moves || (is_whole_list && run.size() > 1 && trim_front(text).starts_with(']'));
    if (is_enough && position_after(run, numbering_of(run[0]).value_or(Numbering::squares))) vote.add(run[0]);
  }
  return vote.result();
}

std::optional<int> parse_whole_number(std::string_view text) {
  if (const auto plain = parse_integer(text)) return plain;
  const std::size_t mark = text.find_first_of("eE");
  const auto exponent = mark == std::string_view::npos ? 0 : parse_integer<std::uint8_t>(text.substr(mark + 1));
  std::string_view fraction = text.substr(0, mark);
  std::string digits(take_until(fraction, '.'));
  if (!exponent || !parse_integer(digits)) return std::nullopt;
  const std::string_view shifted = fraction.substr(0, *exponent);
  if (fraction.find_first_not_of('0', shifted.size()) != std::string_view::npos) return std::nullopt;
  return parse_integer(digits.append(shifted).append(*exponent - shifted.size(), '0'));
}

std::size_t count_numbers(std::string_view text) {
  std::size_t count = 0;
  return for_each_entry(text, [&](std::string_view word) { return ++count, parse_whole_number(word).has_value(); })
             ? count
             : 0;
}

bool is_numbered_game(std::string_view text) {
  // About one in a hundred thousand series of small numbers opens with four legal moves.
  std::array<int, 4> opening{};
  std::size_t count = 0;
  const bool is_list = for_each_entry(text, [&](std::string_view word) {
    const auto number = parse_whole_number(word);
    if (number && count < opening.size() && (count > 0 || *number > 0)) opening.at(count++) = *number;
    return number.has_value();
  });
  if (!is_list || count < opening.size() || std::ranges::count(opening, 64) > 0) return false;
  const auto numbering = numbering_of(opening[0]);
  return numbering && position_after(opening, *numbering);
}

void read_numbered_moves(std::span<const int> numbers, std::optional<Numbering> numbering, RecordBuilder& builder,
                         std::span<const char* const> places) {
  const int* const first = numbers.data();
  const auto place_of = [&](const int& number) { return places.empty() ? nullptr : places[&number - first]; };
  const int size = builder.shape().size;
  const bool is_standard = builder.shape() == Shape{} && !builder.has_start();
  const auto is_padding = [&](int number) { return number < 0 || number == wrapped_padding || number == size * size; };
  while (!numbers.empty() && is_padding(numbers.back())) numbers = numbers.first(numbers.size() - 1);
  while (!numbers.empty() && (numbers[0] < 0 || (numbers[0] == 0 && is_standard))) numbers = numbers.subspan(1);
  if (numbers.empty()) return;

  if (!is_standard) numbering = Numbering::squares;
  // A game that opens in neither numbering is illegal in both.
  if (!numbering) numbering = numbering_of(numbers[0]).value_or(Numbering::squares);
  if (numbering == Numbering::tokens) {
    while (numbers.back() == 0) numbers = numbers.first(numbers.size() - 1);
  } else if (is_standard) {
    numbers = without_padding_zeros(numbers, builder);
  }
  numbers = numbers.first(std::min(numbers.size(), limits::plies + 1));
  if (size == 8 && builder.batch().move_places == nullptr && add_at_once(numbers, *numbering, builder)) return;
  for (const int& number : numbers) builder.add_move(numbered_square(number, *numbering, size), place_of(number));
}

void read_numbered_moves(std::string_view text, std::optional<Numbering> numbering, RecordBuilder& builder) {
  FLIPBOOK_PER_THREAD(numbers, std::vector<int>);
  FLIPBOOK_PER_THREAD(places, std::vector<const char*>);
  numbers.clear();
  places.clear();
  const bool wants_places = builder.batch().move_places != nullptr;
  for_each_entry(text, [&](std::string_view word) {
    if (wants_places) places.push_back(word.data());
    if (word.size() <= 2 && is_digit(word[0]) && is_digit(word.back())) [[likely]] {
      // Of one digit or two, without a branch on which.
      numbers.push_back(10 * (word[0] - '0') * static_cast<int>(word.size() - 1) + word.back() - '0');
      return true;
    }
    const auto number = parse_whole_number(word);
    if (!number) builder.fail(Fault::syntax, word.data(), quoted_briefly(word) + " is not a move's number");
    if (number) numbers.push_back(*number);
    return number.has_value();
  });
  read_numbered_moves(numbers, numbering, builder, places);
}

}  // namespace flipbook
