// Generic Game Format: (;GM[Othello]PB[…]…BO[8 … *]B[f5/-1.50/4.2]W[d6];). ggf_writer.cpp writes it.

#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/records/ggf/ggf_syntax.h"
#include "formats/records/syntax/brackets.h"
#include "formats/records/syntax/bye.h"
#include "formats/records/syntax/stray_text.h"

namespace flipbook::ggf_records {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The first `(;` with a property after it.
std::size_t find_start(std::string_view text, std::size_t from = 0) {
  for (; (from = text.find('(', from)) != npos; ++from) {
    std::string_view rest = trim_front(text.substr(from + 1));
    if (!rest.starts_with(';')) continue;
    rest = trim_front(rest.substr(1));
    if (!take_while(rest, is_upper).empty() && rest.starts_with('[')) break;
  }
  return from;
}

void read_move(Colour colour, std::string_view value, RecordBuilder& builder) {
  const char* place = value.data();
  const bool is_bare = value.size() == 2;
  const std::string_view name = is_bare ? value : trim(take_until(value, '/'));
  auto move = parse_square(name);
  if (!move && is_one_of(name, {"pa", "pass", "ps", "--", ""})) move = Square::pass();
  if (!move && name != "??") builder.fail(Fault::syntax, place, quoted_briefly(name) + " is not a move");
  builder.add_move(colour, move.value_or(Square::unknown()), place);
  if (is_bare || value.empty()) return;
  Note& note = builder.last_note();
  value = unescaped(value, builder);
  note.evaluation = take_until(value, '/');
  note.seconds = value;
}

/// What `read_bare_moves` does on a larger board, where a row may have two digits.
void read_bare_wide_moves(std::string_view& text, RecordBuilder& builder) {
  if (builder.move_count() == 0 || builder.batch().move_places != nullptr) return;
  std::array<Square, 128> squares;
  std::size_t count = 0;
  char letter = builder.last_colour() == Colour::black ? 'W' : 'B';
  constexpr std::size_t longest = std::string_view("B[a10]").size();
  for (; count < squares.size() && text.size() >= longest && text[0] == letter; letter ^= 'B' ^ 'W') {
    const std::size_t more_digits = text[4] != ']' ? 1 : 0;
    const auto column = static_cast<unsigned char>((text[2] | 0x20) - 'a');
    const auto last_digit = static_cast<unsigned char>(text[3 + more_digits] - '0');
    const std::size_t row = 10 * more_digits + last_digit - 1;
    const bool is_framed = text[1] == '[' && text[4 + more_digits] == ']' && more_digits <= (text[3] == '1' ? 1U : 0U);
    if (!is_framed || last_digit > 9 || column >= Shape::largest || row >= Shape::largest) break;
    squares[count++] = Square(column, static_cast<int>(row));
    text.remove_prefix(longest - 1 + more_digits);
  }
  builder.add_squares(std::span(squares).first(count));
}

void read_margin(std::string_view value, const char* place, RecordBuilder& builder) {
  std::string_view reason = value;
  const std::string_view number = trim(take_until(reason, ':'));
  const auto margin = parse_margin(number);
  const auto ending = parse_ending(trim(reason));
  if (!ending || (!margin && !is_one_of(number, {"?", ""}))) return read_result(value, place, builder);
  constexpr Margin edax_unfinished = Margin::of(-127);
  builder.result() = margin && margin != edax_unfinished ? Result::of(*margin, Scoring::tournament) : Result{};
  builder.result().ending = *ending;
}

void read_value(std::string_view name, std::string_view value, const char* place, RecordBuilder& builder) {
  if (is_named(name, "GM")) {
    if (!is_one_of(trim(value), {"othello", "reversi"})) refuse_other_game(value, place, builder);
  } else if (is_named(name, "RE")) {
    read_margin(value, place, builder);
  } else if (is_named(name, "DT")) {
    builder.set(Field::date, value);
  } else if (is_named(name, "TY") || is_named(name, "VA")) {
    builder.set(Field::variant, value);
  } else if (is_named(name, "TI")) {
    for (const Field clock : {Field::black_clock, Field::white_clock}) {
      if (builder.get(clock).empty()) builder.set(clock, value);
    }
  } else if (is_named(name, "TB") || is_named(name, "TW")) {
    builder.set(is_named(name, "TB") ? Field::black_clock : Field::white_clock, value);
  } else if (is_named(name, "C")) {
    builder.add_comment(value);
  } else {
    vocabulary.read(name, value, place, builder);
  }
}

void read_property(std::string_view name, std::string_view raw, RecordBuilder& builder) {
  const char* place = raw.data();
  if (is_named(name, "BO")) {
    if (raw == usual_board) return builder.set_shape({});
    std::string_view squares = trim(raw);
    take_while(squares, is_digit);
    return read_start(squares, place, builder);
  }
  read_value(name, unescaped(raw, builder), place, builder);
}

std::string_view percent_decoded(std::string_view text, RecordBuilder& builder) {
  if (!contains(text, '%')) return text;
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* digits = text.data() + i + 1;
    const bool is_code =
        text[i] == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    decoded += is_code ? static_cast<char>(byte) : text[i];
    i += is_code ? 2 : 0;
  }
  return builder.keep(decoded);
}

/// `take_until` for a few bytes, without its call to memchr.
template <char separator>
std::string_view take_short(std::string_view& text) {
  const std::string_view part(text.data(), length_before<separator>(text));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

/// Reads what a `CO` of ours holds, and removes its sequels from `text`. Returns whether it overrules `TY`.
bool read_extras(std::string_view extras, std::string_view& text, RecordBuilder& builder) {
  const char* place = extras.data();
  while (text.starts_with("CO[") && text.substr(3).starts_with(sequel_mark) && contains(text, ']'))
    extras = builder.joined(extras, "", take_until(text, ']').substr(3 + sequel_mark.size()));
  bool overrules_type = false;
  const bool has_codes = contains(extras, '%');
  while (!extras.empty()) {
    std::string_view entry = take_short<'|'>(extras);
    const std::string_view name = take_short<'='>(entry);
    const std::string_view value = has_codes ? percent_decoded(entry, builder) : entry;
    if (name.starts_with(tag_mark)) {
      builder.add_tag(percent_decoded(name.substr(1), builder), value);
    } else if (const auto field = vocabulary.field_named(name)) {
      builder.set(*field, value);
    } else if ((is_named(name, "V") || is_named(name, "MT")) && builder.move_count() > 0) {
      (is_named(name, "V") ? builder.last_note().evaluation : builder.last_note().seconds) = value;
    } else if (is_named(name, "TY")) {
      overrules_type = true;
    } else {
      read_value(name, value, place, builder);
    }
  }
  return overrules_type;
}

/// Reads the game at the start of `text`, which holds no other, and removes it.
void read_game(std::string_view& text, RecordBuilder& builder) {
  const char* start = text.data();
  text.remove_prefix(text.find(';') + 1);
  std::string_view name;
  bool ignores_type = false;
  while (true) {
    const std::size_t before = text.size();
    builder.shape().size > 8 ? read_bare_wide_moves(text, builder) : read_bare_moves<'\0'>(text, builder);
    if (text.size() != before) name = {};
    text = trim_front(text);
    if (text.empty() || text[0] != '[') name = take_while(text, is_letter);
    if (name.empty() || !text.starts_with('[')) break;
    const auto value = take_bracketed(text);
    if (!value) break;
    if (is_named(name, "B") || is_named(name, "W")) {
      read_move(is_named(name, "B") ? Colour::black : Colour::white, *value, builder);
      // Other properties may have more values; a move has one.
      name = {};
    } else if (is_named(name, "CO") && value->starts_with(extras_mark)) {
      ignores_type |= read_extras(value->substr(extras_mark.size()), text, builder);
    } else if (!is_named(name, "TY") || !ignores_type) {
      read_property(name, *value, builder);
    }
  }
  const std::string_view after_semicolon = text.starts_with(';') ? trim_front(text.substr(1)) : text;
  if (name.empty() && after_semicolon.starts_with(')')) {
    text = after_semicolon.substr(1);
  } else {
    const bool has_end = contains(text, ";)");
    builder.fail(has_end ? Fault::syntax : Fault::truncated, text.data() - name.size(),
                 has_end ? "expected a property such as B[f5], but found " +
                               quoted_briefly(between(text.data() - name.size(), end_of(text)))
                         : "the game is cut short: it has no closing ';)'");
    text.remove_prefix(text.size());
  }
  settle_bye(builder.finish(trim(between(start, text.data()))));
}

class GgfReader : public Reader {
 public:
  std::size_t whole_records(std::string_view bytes) const override {
    if (bytes.ends_with(";)\n") && find_start(bytes, bytes.rfind('\n', bytes.size() - 2) + 1) != npos &&
        trim(bytes.substr(0, bytes.size() - 3)).ends_with(']')) {
      return bytes.size();
    }
    for (std::size_t at = bytes.size(); at > 0 && (at = bytes.rfind('(', at - 1)) != npos;) {
      if (find_start(bytes.substr(at, 16)) == 0) return at;
    }
    return 0;
  }

  std::size_t next_record(std::string_view bytes) const override { return find_start(bytes); }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    std::string_view rest = block.bytes;
    while (!rest.empty()) {
      std::string_view text = rest.substr(0, find_start(rest, 1));
      rest.remove_prefix(text.size());
      if (find_start(text) == 0) read_game(text, builder);
      report_stray_text(text, builder);
    }
  }
};

std::size_t recognise(const Head& head) {
  const std::size_t start = find_start(head.bytes);
  if (start == npos) return npos;
  const std::string_view game = head.bytes.substr(start, 2048);
  const std::size_t name = game.find("GM[");
  const bool names_game = name != npos && name + 3 < game.size() && is_letter(game[name + 3]);
  const bool has_nodes = contains(game, "FF[") || contains(game, ";W[") || (name != npos && !names_game);
  return (names_game && !contains(game, "FF[")) || !has_nodes ? start : npos;
}

}  // namespace
}  // namespace flipbook::ggf_records

constinit const flipbook::Format flipbook::ggf_format{
    .name = "ggf",
    .description = "Generic Game Format, of the GGS server, NBoard and Edax",
    .extensions = "ggf",
    .holds = Aspects::all() - Aspects{{}, {Aspect::variations, Aspect::markup}},
    .recognise = ggf_records::recognise,
    .open = open_reader<ggf_records::GgfReader>,
    .write = ggf_records::write,
    .keeps_all_it_reads = true,
};
