// Smart Game Format: (;FF[4]GM[2]PB[…];B[f5];W[d6](;B[c3])(;B[c5])). sgf_writer.cpp writes it.

#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/records/sgf/sgf_syntax.h"
#include "formats/records/syntax/brackets.h"
#include "formats/records/syntax/bye.h"
#include "formats/records/syntax/stray_text.h"

namespace flipbook::sgf_records {
namespace {

constexpr std::size_t npos = std::string_view::npos;

struct Property {
  std::string_view name;
  /// Still escaped.
  std::string_view value;
};

std::size_t find_tree(std::string_view text, std::size_t from = 0) {
  while ((from = text.find('(', from)) != npos && !trim_front(text.substr(from + 1)).starts_with(';')) ++from;
  return from;
}

std::optional<Square> parse_point(std::string_view text) {
  if (text.size() == 2 && is_letter(text[0]) && is_letter(text[1])) {
    return Square::at(to_lower(text[0]) - 'a', to_lower(text[1]) - 'a');
  }
  return parse_square(text);
}

[[gnu::always_inline]] inline bool is_move(const Property& property) {
  return is_named(property.name, "B") || is_named(property.name, "W") || is_named(property.name, written_pass);
}

/// What flipbook's first release meant by the names that other programs take for marks on the board.
std::string_view present_name(std::string_view old_name) {
  return is_named(old_name, "TE")   ? vocabulary.theoretical_empties
         : is_named(old_name, "CB") ? name_of(Field::black_clock, vocabulary.fields)
         : is_named(old_name, "CW") ? name_of(Field::white_clock, vocabulary.fields)
                                    : old_name;
}

std::string game_name(std::string_view number) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> names{
      {{"1", "Go"}, {"3", "chess"}, {"4", "Gomoku"}, {"6", "backgammon"}, {"11", "Hex"}, {"18", "Amazons"}}};
  for (const auto& [known, name] : names) {
    if (known == number) return std::string(name);
  }
  return "SGF game " + std::string(number);
}

class GameParser {
 public:
  explicit GameParser(RecordBuilder& builder) : builder_(builder) {}

  /// Reads the game at the start of `text`, and removes it.
  void read(std::string_view& text) {
    text_ = text;
    setup_.clear();
    branches_.clear();
    if (!read_tree()) text_.remove_prefix(text_.size());
    place_discs();
    if (const auto unpaired = std::exchange(tag_name_, std::nullopt)) builder_.add_tag(other_tags, *unpaired);
    settle_bye(builder_.finish(trim(between(text.data(), text_.data()))));
    text = text_;
  }

 private:
  bool fail(Fault fault, std::string_view message) {
    builder_.fail(fault, text_.empty() ? nullptr : text_.data(), message);
    return false;
  }
  bool fail_cut_short() { return fail(Fault::truncated, "the game is cut short: a bracket is never closed"); }
  bool fail_too_deep() {
    return fail(Fault::too_large, "variations are nested more than " + std::to_string(limits::nesting) + " deep");
  }

  /// Follows each branch's first child; the others are variations on the move at which they part.
  bool read_tree() {
    std::optional<std::size_t> closed_branch;
    do {
      text_ = trim_front(text_);
      if (text_.empty()) return fail_cut_short();
      if (text_[0] == ';' && !closed_branch) {
        if (!read_node()) return false;
      } else if (text_[0] == ')') {
        closed_branch = branches_.back();
        branches_.pop_back();
        text_.remove_prefix(1);
      } else if (text_[0] != '(') {
        return fail(Fault::syntax, "expected a node such as ;B[f5], but found " + quoted_briefly(text_));
      } else if (closed_branch) {
        if (!read_variation(*closed_branch)) return false;
      } else {
        // Some programs open a branch for every move, so the main line may be as deep as a game is long.
        if (branches_.size() > limits::plies) return fail_too_deep();
        branches_.push_back(builder_.move_count());
        text_.remove_prefix(1);
      }
    } while (!branches_.empty());
    return true;
  }

  bool read_variation(std::size_t ply) {
    const std::size_t length = tree_length(text_);
    if (length == npos || length == 0) return length == 0 ? fail_too_deep() : fail_cut_short();
    if (ply < builder_.move_count()) {
      builder_.set_notation(Notation::sgf);
      builder_.note(ply).variations = builder_.joined(builder_.note(ply).variations, "", text_.substr(0, length));
    } else {
      builder_.warn(Fault::ignored_text, text_.data(), "a variation that starts after the last move is dropped");
    }
    text_.remove_prefix(length);
    return true;
  }

  bool has_usual_setup() const {
    constexpr std::string_view usual = "e4][d5]AW[d4][e5]PL[B";
    return setup_.size() == 5 && builder_.shape() == Shape{} && is_named(setup_.front().name, "AB") &&
           between(setup_.front().value.data(), end_of(setup_.back().value)) == usual;
  }

  /// Older SGF has lower-case letters in its names, which do not count: AddBlack is AB.
  std::string_view capitals_of(std::string_view name) {
    if (std::ranges::all_of(name, is_upper) || std::ranges::none_of(name, is_upper)) return name;
    std::string capitals(name);
    std::erase_if(capitals, [](char c) { return !is_upper(c); });
    return builder_.keep(capitals);
  }

  /// That release began and ended each root node in one way.
  bool is_root_of_first_release() const {
    return node_.size() > 4 && is_named(node_[0].name, "FF") && is_named(node_[1].name, "GM") &&
           is_named(node_[2].name, "CA") && is_named(node_[3].name, "SZ") && is_named(node_.back().name, "PL") &&
           std::ranges::none_of(node_, [](const Property& property) { return is_named(property.name, values_side); });
  }

  bool read_node() {
    read_bare_moves<';'>(text_, builder_);
    text_.remove_prefix(1);
    node_.clear();
    for (std::string_view name; !(text_ = trim_front(text_)).empty() && (is_letter(text_[0]) || text_[0] == '[');) {
      if (text_[0] != '[') name = capitals_of(take_while(text_, is_letter));
      text_ = trim_front(text_);
      if (text_.empty()) return fail_cut_short();
      if (name.empty() || text_[0] != '[')
        return fail(Fault::syntax, "expected a property such as B[f5], but found " + quoted_briefly(name));
      const auto value = take_bracketed(text_);
      if (!value) return fail_cut_short();
      node_.push_back({name, *value});
    }
    const bool is_before_moves = builder_.move_count() == 0;
    const bool is_root = std::exchange(is_at_root_, false);
    if (is_root) is_first_release_ = is_root_of_first_release();
    const bool has_move = std::ranges::any_of(node_, [](const Property& property) { return is_move(property); });
    const bool is_header = is_root || (is_before_moves && !has_move);
    for (const Property& property : node_) {
      if (is_header && !is_move(property)) read_header(property);
    }
    for (const Property& property : node_) {
      if (is_move(property)) read_move(property);
    }
    for (const Property& property : node_) {
      if (!is_header && !is_move(property)) read_annotation(property);
    }
    return true;
  }

  void read_move(const Property& property) {
    const std::string_view name = trim(property.value);
    if (is_named(property.name, written_pass))
      return builder_.add_move(is_named(name, "B") ? Colour::black : Colour::white, Square::pass(),
                               property.value.data());
    auto move = name.size() == 2 && is_digit(name[1]) ? parse_square(name) : std::nullopt;
    if (!move)
      move = is_one_of(name, {"", "pa", "pass", "tt", "--", "@@", "@@@@"}) ? Square::pass() : parse_point(name);
    if (!move && name != "??") builder_.fail(Fault::syntax, name.data(), quoted_briefly(name) + " is not a move");
    builder_.add_move(is_named(property.name, "B") ? Colour::black : Colour::white, move.value_or(Square::unknown()),
                      property.value.data());
  }

  void read_header(const Property& property) {
    const std::string_view name = property.name;
    const std::string_view value = unescaped(property.value, builder_);
    const char* place = property.value.data();
    if (is_named(name, "GM")) {
      if (trim(value) != "2") refuse_other_game(game_name(trim(value)), place, builder_);
    } else if (is_named(name, "SZ")) {
      const auto shape = Shape::square(parse_integer(trim(value)).value_or(0));
      if (shape) return builder_.set_shape(*shape);
      if (value == "19") return refuse_other_game("Go", place, builder_);
      odd_size_ = property;
    } else if (is_named(name, "RE")) {
      read_result(value, place, builder_);
    } else if (is_named(name, "C")) {
      builder_.add_game_comment(value);
    } else if (is_named(name, "AB") || is_named(name, "AW") || is_named(name, "AE") || is_named(name, "PL")) {
      setup_.push_back(property);
    } else if (is_named(name, exact_date)) {
      builder_.set(Field::date, value);
    } else if (is_named(name, other_tags)) {
      if (tag_name_) builder_.add_tag(*tag_name_, value);
      tag_name_ = tag_name_ ? std::nullopt : std::optional(value);
    } else if (!is_named(name, "FF") && !is_named(name, "CA") && !is_named(name, values_side)) {
      vocabulary.read(is_first_release_ ? present_name(name) : name, value, place, builder_);
    }
  }

  void read_annotation(const Property& property) {
    const std::string_view name = property.name;
    if (is_named(name, "AB") || is_named(name, "AW") || is_named(name, "AE")) {
      return builder_.fail(Fault::syntax, property.value.data(),
                           "discs are put on the board by hand after the game has begun");
    }
    if (is_named(name, "RE")) return read_header(property);
    if (is_named(name, "C")) return builder_.add_comment(unescaped(property.value, builder_));
    Note& note = builder_.last_note();
    if (is_named(name, "V") || is_named(name, "MT") || is_named(name, exact_evaluation)) {
      std::string_view value = unescaped(property.value, builder_);
      if (is_named(name, "V") && !is_first_release_) value = builder_.keep(value_for(builder_.last_colour(), value));
      (is_named(name, "MT") ? note.seconds : note.evaluation) = value;
      return;
    }
    builder_.set_notation(Notation::sgf);
    const std::string_view bracketed(property.value.data() - 1, property.value.size() + 2);
    // A property's second value follows its first without the name.
    const bool is_further_value = std::exchange(last_markup_, name.data()) == name.data();
    note.markup = builder_.joined(builder_.joined(note.markup, "", is_further_value ? "" : name), "", bracketed);
  }

  void place_discs() {
    is_at_root_ = true;
    if (const auto size = std::exchange(odd_size_, std::nullopt)) {
      builder_.fail(Fault::syntax, size->value.data(),
                    "boards go from 4 to 14 squares a side, not " + quoted_briefly(size->value));
    }
    if (setup_.empty() || builder_.failed() || has_usual_setup()) return;
    Board board = Board::empty(builder_.shape());
    const int middle = board.shape().size / 2;
    bool sets_centre = false;
    for (const auto& [name, value] : setup_) {
      if (is_named(name, "PL")) {
        board.set_to_move(is_one_of(value, {"w", "2"}) ? Colour::white : Colour::black);
        continue;
      }
      const std::size_t colon = value.find(':');
      const auto from = parse_point(value.substr(0, colon));
      const auto to = parse_point(value.substr(colon + 1));
      if (!from || !to || !board.shape().contains(*from) || !board.shape().contains(*to)) {
        return builder_.fail(Fault::syntax, value.data(), quoted_briefly(value) + " is not a square of the board");
      }
      for (int row = from->row(); row <= to->row(); ++row) {
        for (int column = from->column(); column <= to->column(); ++column) {
          if (board.shape().contains({column, row}))
            board.set({column, row}, is_named(name, "AB")   ? Cell::black
                                     : is_named(name, "AW") ? Cell::white
                                                            : Cell::empty);
          sets_centre |= (row == middle || row == middle - 1) && (column == middle || column == middle - 1);
        }
      }
    }
    // A handicap names only its own discs, and takes the usual four for granted.
    for (int corner = 0; corner < 4 && !sets_centre; ++corner) {
      board.set({middle - corner % 2, middle - corner / 2}, corner % 3 == 0 ? Cell::white : Cell::black);
    }
    builder_.set_start(board);
  }

  RecordBuilder& builder_;
  std::string_view text_;
  std::vector<Property> node_;
  std::vector<Property> setup_;
  /// For each open bracket, the moves before it.
  std::vector<std::size_t> branches_;
  std::optional<Property> odd_size_;
  const char* last_markup_ = nullptr;
  /// The first of a pair of `other_tags`.
  std::optional<std::string_view> tag_name_;
  bool is_at_root_ = true;
  bool is_first_release_ = false;
};

class SgfReader : public Reader {
 public:
  std::size_t whole_records(std::string_view bytes) const override {
    std::size_t whole = 0;
    for (std::size_t at = bytes.size(); whole == 0 && at > 0 && (at = bytes.rfind('(', at - 1)) != npos;) {
      if (find_root(bytes.substr(at, 16)) == 0) whole = at;
    }
    for (std::size_t start = 0; (start = find_tree(bytes, whole)) != npos;) {
      const std::size_t length = tree_length(bytes.substr(start));
      if (length == npos || length == 0) break;
      whole = start + length;
    }
    return whole;
  }

  std::size_t next_record(std::string_view bytes) const override {
    return std::min(find_root(bytes), bytes.find("\n(;"));
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    GameParser parser(builder);
    for (std::string_view rest = block.bytes; !rest.empty();) {
      std::string_view text = rest.substr(0, find_root(rest, 1));
      rest.remove_prefix(text.size());
      while (!text.empty()) {
        const std::string_view before = text.substr(0, find_tree(text));
        text.remove_prefix(before.size());
        report_stray_text(before, builder);
        if (!text.empty()) parser.read(text);
      }
    }
  }
};

std::size_t recognise(const Head& head) {
  const std::size_t start = find_tree(head.bytes);
  return start != npos && contains(head.bytes.substr(start, 64), '[') ? start : npos;
}

std::string_view declared_encoding(std::string_view bytes) {
  const std::size_t start = bytes.rfind("CA[");
  if (start == std::string_view::npos || (start > 0 && is_letter(bytes[start - 1]))) return {};
  bytes.remove_prefix(start + 3);
  return trim(take_until(bytes, ']'));
}

}  // namespace

bool is_real(std::string_view text) { return parse_margin(text) && !text.ends_with('.'); }

std::string value_for(Colour mover, std::string_view value) {
  if (mover == Colour::black || !is_real(value) || value.find_first_of("123456789") == npos) return std::string(value);
  if (value[0] == '-') return std::string(value.substr(1));
  return '-' + std::string(value.substr(value[0] == '+' ? 1 : 0));
}

std::size_t find_root(std::string_view text, std::size_t from) {
  for (; (from = text.find('(', from)) != npos; ++from) {
    if (text.substr(from).starts_with("(;FF[") || text.substr(from).starts_with("(;GM[")) break;
  }
  return from;
}

std::size_t tree_length(std::string_view text) {
  int depth = 0;
  for (std::string_view rest = text; !rest.empty();) {
    if (rest[0] == '[') {
      if (!take_bracketed(rest)) break;
      continue;
    }
    depth += rest[0] == '(' ? 1 : rest[0] == ')' ? -1 : 0;
    rest.remove_prefix(1);
    if (depth == 0) return text.size() - rest.size();
    if (depth > limits::nesting) return 0;
  }
  return npos;
}

}  // namespace flipbook::sgf_records

constinit const flipbook::Format flipbook::sgf_format{
    .name = "sgf",
    .description = "Smart Game Format",
    .extensions = "sgf",
    .holds = Aspects::all(),
    .recognise = sgf_records::recognise,
    .open = open_reader<sgf_records::SgfReader>,
    .write = sgf_records::write,
    .declared_encoding = sgf_records::declared_encoding,
    .keeps_all_it_reads = true,
};
