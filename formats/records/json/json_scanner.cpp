#include "formats/records/json/json_scanner.h"

#include "formats/records/json/json_syntax.h"

namespace flipbook::jsonl_records {
namespace {

constexpr std::size_t no_end = std::string_view::npos;
/// As in {"data": {"splits": [{"games": […]}]}}. It also bounds how often a byte is scanned.
constexpr int most_wrappers = 5;

/// The length of the value at the start of `text`, or as far as `opening` if that comes first.
std::size_t value_length(std::string_view text, std::string_view opening = {}) {
  if (text.empty() || !contains("{[\"", text[0])) return text.find_first_of(",]}\n");
  int depth = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '\n') {
      if (!opening.empty() && text.substr(i).starts_with(opening)) return i;
      is_in_string = false;
    } else if (is_in_string && c == '\\') {
      ++i;
    } else if (c == '"') {
      is_in_string = !is_in_string;
    } else if (!is_in_string) {
      // An object ends by its braces alone, so that a lost bracket costs only one game.
      depth += c == text[0] ? 1 : c == (text[0] == '{' ? '}' : ']') ? -1 : 0;
    }
    if (depth <= 0 && !is_in_string) return i + 1;
  }
  return no_end;
}

/// Removes `"key":` if that comes next.
std::optional<std::string_view> take_key(std::string_view& text) {
  const std::size_t length = text.starts_with('"') ? value_length(text) : no_end;
  if (length == no_end || length < 2) return std::nullopt;
  const std::string_view after = trim_front(text.substr(length));
  if (!after.starts_with(':')) return std::nullopt;
  const std::string_view key = text.substr(1, length - 2);
  text = trim_front(after.substr(1));
  return key;
}

bool starts_transcript(std::string_view text) {
  return text.size() > 5 && text[0] == '"' && parse_square(text.substr(1, 2)) &&
         parse_square(trim_front(text.substr(3, 3)).substr(0, 2));
}

/// Whether the array at the start of `text` is one game's moves: numbers, squares, or pairs of a row and a column.
bool is_move_array(std::string_view text) {
  std::string_view first = trim_front(text.substr(1));
  if (first.empty() || first[0] == '{') return false;
  if (first[0] == '"') return !starts_transcript(first);
  if (first[0] != '[') return is_digit(first[0]) || first[0] == '-';
  // An indented pair fits in this.
  first = first.substr(0, 128);
  const std::string_view pair = first.substr(0, first.find(']'));
  return pair.size() < first.size() && count_numbers(pair) == 2 && !contains(pair.substr(1), '[') &&
         std::ranges::count_if(pair, is_digit) == 2;
}

enum class Holding : std::uint8_t { nothing, game, games };

Holding holding_of(std::string_view value, int wrappers = 0);

Holding holding_of_object(std::string_view text, int wrappers) {
  text.remove_prefix(1);
  for (bool is_first = true;; is_first = false) {
    take_while(text, [](char c) { return is_space(c) || c == ','; });
    const auto key = take_key(text);
    if (!key || text.empty()) return Holding::nothing;
    const bool names_moves = *key == "moves" || *key == "transcript" || is_other_moves_key(*key);
    const bool is_compound = text[0] == '[' || text[0] == '{';
    if ((names_moves && (text[0] == '"' || (text[0] == '[' && is_move_array(text)))) || *key == "board_player" ||
        (*key == "position" && text[0] == '{'))
      return Holding::game;
    const Holding inner = is_compound ? holding_of(text, wrappers + 1) : Holding::nothing;
    if (inner == Holding::games) return inner;
    if (names_moves && is_compound) return Holding::game;
    // Egaroucid names its positions by their discs; any other object of games is a table of them by their ids.
    if (inner == Holding::game && text[0] == '{') {
      if (contains(text.substr(0, value_length(text)), "\"board_player\"") && parse_integer(*key)) return Holding::game;
      if (is_first) return Holding::games;
    }
    text.remove_prefix(std::min(value_length(text), text.size()));
  }
}

Holding holding_of(std::string_view value, int wrappers) {
  if (value.empty() || wrappers > most_wrappers) return Holding::nothing;
  if (value[0] == '{') return holding_of_object(value, wrappers);
  if (value[0] != '[') return starts_transcript(value) ? Holding::game : Holding::nothing;
  if (!is_move_array(value))
    return holding_of(trim_front(value.substr(1)), wrappers + 1) == Holding::nothing ? Holding::nothing
                                                                                     : Holding::games;
  // Enough for four moves, however they are indented.
  std::string_view start = value.substr(0, 256);
  start = start.substr(0, contains(start, ']') ? start.find(']') : start.rfind(','));
  const std::string_view first = trim_front(value.substr(1));
  const bool has_squares = first[0] == '[' || (first[0] == '"' && parse_square(first.substr(1, 2)));
  return has_squares || is_numbered_game(start) ? Holding::game : Holding::nothing;
}

}  // namespace

Item take_item(std::string_view& text, std::string_view opening) {
  const auto take = [&](std::size_t length) {
    const std::string_view taken = text.substr(0, length);
    text.remove_prefix(taken.size());
    return trim(taken);
  };
  while (take_while(text, [](char c) { return is_space(c) || c == ',' || c == ']' || c == '}'; }), !text.empty()) {
    const std::string_view before_key = text;
    if (const auto key = take_key(text)) {
      if (text.starts_with('"') || holding_of(text) == Holding::nothing) {
        const std::size_t length = value_length(text);
        if (length != no_end) return {Item::Kind::member, take(length), *key};
        text = before_key;
        return {Item::Kind::open_game, take(no_end)};
      }
    }
    if (text[0] == '[' ? !is_move_array(text) : text[0] == '{' && holding_of(text) == Holding::games) {
      text.remove_prefix(1);
      continue;
    }
    const std::size_t length =
        contains("{[\"", text[0]) ? value_length(text, text[0] == '{' ? opening : "") : text.find('\n');
    return {length == no_end ? Item::Kind::open_game : Item::Kind::game, take(length)};
  }
  return {};
}

}  // namespace flipbook::jsonl_records
