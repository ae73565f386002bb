#include "core/base/text.h"
#include "core/record/date.h"
#include "formats/records/ggf/ggf_syntax.h"
#include "formats/records/syntax/brackets.h"

namespace flipbook::ggf_records {
namespace {

/// Edax has room for 255 bytes of a value when NBoard sends it a game.
constexpr std::size_t most_value_bytes = 240;

constexpr bool is_control_code(char c) { return static_cast<unsigned char>(c) < ' '; }
constexpr bool is_continuation(char c) { return (c & 0xc0) == 0x80; }
/// GGF has no escapes, and GRhino reads a line at a time. To our own reader, a backslash is an escape.
constexpr bool is_awkward(char c) { return (c >= '[' && c <= ']') || is_control_code(c); }

constexpr bool needs_code(char c) { return is_awkward(c) || c == '%' || c == '|' || c == '=' || c == ';'; }

/// By a table, with no branch for each byte.
template <bool (*is_special)(char)>
bool has_any(std::string_view text) {
  static constexpr auto specials = [] {
    std::array<bool, 256> all{};
    for (std::size_t code = 0; code < all.size(); ++code) all.at(code) = is_special(static_cast<char>(code));
    return all;
  }();
  bool found = false;
  for (const char c : text) found |= specials[static_cast<unsigned char>(c)];
  return found;
}

bool is_plain(std::string_view value) { return value.size() <= most_value_bytes && !has_any<is_awkward>(value); }

/// Writes the properties that every program knows as they are, and all else within `CO`.
class PropertyWriter {
 public:
  explicit PropertyWriter(Buffer& out) : out_(out) {}

  /// Where the next property goes.
  Buffer& out() {
    if (std::exchange(is_in_extras_, false)) out_ << ']';
    return out_;
  }

  void known(std::string_view name, std::string_view value) { out() << name << '[' << value << ']'; }

  void extra(std::string_view name, std::string_view value) {
    open_entry(name);
    write_extra("=");
    write_encoded(value);
  }

  void tag(const Tag& tag) {
    open_entry(tag_mark);
    write_encoded(tag.name);
    write_extra("=");
    write_encoded(tag.value);
  }

  /// For a value that other programs parse, and may choke on.
  void known_if(bool is_well_formed, std::string_view name, std::string_view value) {
    is_well_formed&& is_plain(value) ? known(name, value) : extra(name, value);
  }

  /// An awkward text is shown as nearly as it can be, and kept exactly among the extras.
  void text(std::string_view name, std::string_view value) {
    if (is_plain(value)) return known(name, value);
    std::size_t length = std::min(value.size(), most_value_bytes);
    while (length > 0 && length < value.size() && is_continuation(value[length])) --length;
    std::string shown(value.substr(0, length));
    for (char& c : shown) c = c == '[' ? '(' : c == ']' ? ')' : is_control_code(c) ? ' ' : c;
    if (shown.ends_with('\\')) shown.back() = '/';
    known(name, shown);
    extra(name, value);
  }

 private:
  void open_entry(std::string_view name) {
    if (std::exchange(is_in_extras_, true)) {
      write_extra("|");
    } else {
      value_start_ = (out_ << "CO[").size();
      out_ << extras_mark;
    }
    write_extra(name);
  }

  /// `piece` is short, and is never parted from a character that it continues.
  void write_extra(std::string_view piece) {
    if (out_.size() - value_start_ >= most_value_bytes && !is_continuation(piece[0])) {
      value_start_ = (out_ << "]CO[").size();
      out_ << sequel_mark;
    }
    out_ << piece;
  }

  void write_encoded(std::string_view text) {
    if (out_.size() - value_start_ + text.size() <= most_value_bytes && !has_any<needs_code>(text)) {
      out_ << text;
      return;
    }
    constexpr std::string_view digits = "0123456789ABCDEF";
    for (const char& c : text) {
      const std::array code{'%', digits[c >> 4 & 15], digits[c & 15]};
      write_extra(needs_code(c) ? std::string_view(code.data(), code.size()) : std::string_view(&c, 1));
    }
  }

  Buffer& out_;
  std::size_t value_start_ = 0;
  bool is_in_extras_ = false;
};

/// NBoard refuses a clock with a fraction of a second.
bool is_clock(std::string_view text) { return is_digit(text[0]) && !contains(text, '.'); }

void write_type(const Record& record, PropertyWriter& properties) {
  const std::string_view variant = record[Field::variant];
  if (!variant.empty() && variant.find_first_not_of("0123456789skarbw") == std::string_view::npos)
    return properties.known("TY", variant);
  // GRhino looks at the board only in a game with a random start.
  const bool poses_as_random = record.details->start != nullptr && record.shape() == Shape{};
  if (poses_as_random) properties.extra("TY", "");
  Buffer& out = properties.out();
  out << "TY[" << (record.shape().octagonal ? 88 : record.shape().size) << (record.details->anti ? "a" : "");
  if (poses_as_random) out << 'r' << record.start().discs().black + record.start().discs().white;
  out << ']';
  if (!variant.empty()) properties.extra("VA", variant);
}

void write_header(const Record& record, PropertyWriter& properties) {
  properties.out() << "(;GM[Othello]";
  if (!record[Field::site].empty()) properties.text("PC", record[Field::site]);
  if (const std::string_view date = record[Field::date]; !date.empty())
    is_bare_year(date) ? properties.known("DT", date) : properties.text("DT", date_text(record, '.'));
  if (!record[Field::black].empty()) properties.text("PB", record[Field::black]);
  if (!record[Field::white].empty()) properties.text("PW", record[Field::white]);
  for (const Field field : {Field::black_rating, Field::white_rating}) {
    if (!record[field].empty())
      properties.known_if(parse_margin(record[field]).has_value(), name_of(field, vocabulary.fields), record[field]);
  }
  if (!record[Field::komi].empty()) properties.text("KM", record[Field::komi]);
  const std::string_view black_clock = record[Field::black_clock];
  const std::string_view white_clock = record[Field::white_clock];
  if (!black_clock.empty())
    properties.known_if(is_clock(black_clock), black_clock == white_clock ? "TI" : "TB", black_clock);
  if (!white_clock.empty() && white_clock != black_clock) properties.known_if(is_clock(white_clock), "TW", white_clock);
  write_type(record, properties);
}

void write_other_values(const Record& record, PropertyWriter& properties) {
  for (const Tag& tag : record.details->tags) {
    const bool is_bid =
        (tag.name == "KB" || tag.name == "KW") && parse_square(tag.value.substr(0, tag.value.find('/')));
    const bool is_remark =
        tag.name == "CO" && !tag.value.starts_with(extras_mark) && !tag.value.starts_with(sequel_mark);
    (is_bid || is_remark) && is_plain(tag.value) ? properties.known(tag.name, tag.value) : properties.tag(tag);
  }
  vocabulary.for_each_value(record, [&](std::string_view name, std::string_view value) {
    const bool is_in_header = name[0] == 'P' || name == "RB" || name == "RW" || name == "KM";
    if (!is_in_header) properties.extra(name, value);
  });
  if (!record[Field::comment].empty()) properties.extra("C", record[Field::comment]);
}

void write_result(const Game& game, PropertyWriter& properties) {
  Result result = result_as_margin(game);
  if (result.form == Result::Form::winner) {
    // The server gives the whole board to the winner of a game that was not played out.
    const bool is_level = result.winner == Winner::draw || result.ending == Ending::tie_break;
    const int lead = is_level ? 0 : game.record.shape().squares();
    result.margin = Margin::of(result.winner == Winner::white ? -lead : lead);
    result.form = Result::Form::margin;
  }
  Buffer& out = properties.out();
  out << "RE[";
  if (result.is_known()) {
    const int size = std::abs(result.margin.thousandths);
    out << (result.margin.thousandths < 0 ? '-' : '+') << size / 1000 << '.' << size / 100 % 10 << size / 10 % 10
        << size % 10;
  } else {
    out << '?';
  }
  // The server knows none of these three.
  if (result.ending == Ending::forfeited || result.ending == Ending::bye) result.ending = Ending::resigned;
  if (result.ending == Ending::tie_break) result.ending = Ending::played_out;
  if (result.ending != Ending::played_out)
    out << (result.ending == Ending::resigned ? ":r" : result.ending == Ending::timed_out ? ":t" : ":s");
  out << ']';
  if (!states_result(game, result)) properties.extra(vocabulary.exact_result, result_text(game.record.result));
}

void write_board(const Record& record, Buffer& out) {
  out << "BO[";
  if (record.is_standard()) {
    out << usual_board << ']';
    return;
  }
  const Board board = record.start();
  const int size = board.shape().size;
  out << size;
  for (int row = 0; row < size; ++row) {
    out << ' ';
    for (int column = 0; column < size; ++column) out << "-*O#"[static_cast<int>(board.at({column, row}))];
  }
  out << (board.to_move() == Colour::black ? " *]" : " O]");
}

void write_turn(const Turn& turn, PropertyWriter& properties) {
  static constexpr Note no_note;
  const Note& note = turn.note != nullptr ? *turn.note : no_note;
  Buffer& out = properties.out();
  out << (turn.colour == Colour::black ? "B[" : "W[");
  turn.move.is_pass() ? out << "pass" : out << turn.move;
  const auto is_number = [](std::string_view text) { return text.size() < most_value_bytes / 4 && parse_margin(text); };
  const bool has_evaluation = is_number(note.evaluation);
  // Other programs read 1:02 as far as they can.
  const bool has_seconds = is_number(note.seconds.substr(0, note.seconds.find(':'))) && is_plain(note.seconds);
  if (has_evaluation || has_seconds) out << '/' << (has_evaluation ? note.evaluation : "");
  if (has_seconds) out << '/' << note.seconds;
  out << ']';
  if (!has_evaluation && !note.evaluation.empty()) properties.extra("V", note.evaluation);
  if (!has_seconds && !note.seconds.empty()) properties.extra("MT", note.seconds);
  if (!note.comment.empty()) properties.extra("C", note.comment);
}

}  // namespace

Aspects write(const Game& game, Buffer& out) {
  PropertyWriter properties(out);
  write_header(game.record, properties);
  write_result(game, properties);
  write_other_values(game.record, properties);
  write_board(game.record, properties.out());
  if (!write_bare_moves<'\0'>(game, "pass", out)) {
    for_each_turn(game, [&](const Turn& turn) {
      if (turn.move != Square::implied_pass()) write_turn(turn, properties);
    });
  }
  properties.out() << ";)\n";
  return {};
}

}  // namespace flipbook::ggf_records
