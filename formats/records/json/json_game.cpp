// One game's JSON: ours, or that of any program which names its values in a usual way.

#include "core/base/per_thread.h"
#include "core/base/unicode.h"
#include "formats/encoding/escape.h"
#include "formats/records/json/json_syntax.h"
#include "formats/records/json/json_values.h"
#include "formats/records/syntax/bye.h"
#include "formats/records/syntax/numbered_notes.h"

namespace flipbook::jsonl_records {
namespace {

/// The side that a key such as "black_player" or "whiteScore" is about, if it ends with one of these words.
std::optional<Colour> side_in(std::string_view key, std::initializer_list<std::string_view> words) {
  constexpr std::size_t length = std::string_view("black").size();
  const bool is_black = starts_ignoring_case(key, "black");
  if ((!is_black && !starts_ignoring_case(key, "white")) || !is_one_of(trim(key.substr(length), "_"), words))
    return std::nullopt;
  return is_black ? Colour::black : Colour::white;
}

/// Most members are ours as we write them, and need not be tried as any other program's.
bool is_plain_member(std::string_view key, dom::element value) {
  if (value.is_string()) return key == vocabulary.exact_result || find_field(key);
  return key == vocabulary.theoretical || key == vocabulary.theoretical_empties;
}

class ObjectReader {
 public:
  ObjectReader(dom::element game, std::string_view text, std::optional<Numbering> numbering, RecordBuilder& builder)
      : game_(game), text_(text), numbering_(numbering), builder_(builder) {}

  void read() {
    const dom::object members = game_.get_object().value_unsafe();
    for (const auto [key, value] : members) {
      if (is_plain_member(key, value)) {
        vocabulary.read(key, text(value), nullptr, builder_);
      } else if (!read_own(key, value) && !read_foreign(key, value)) {
        vocabulary.read(builder_.keep(key), text(value), nullptr, builder_);
      }
    }
    if (moves_ && other_moves_) builder_.add_tag(builder_.keep(other_moves_->key), text(other_moves_->value));
    if (!moves_ && other_moves_) moves_ = other_moves_->value;
    const Ending ending = builder_.result().ending;
    const bool needs_no_moves = ending == Ending::forfeited || ending == Ending::bye;
    if (moves_) {
      read_any_moves(*moves_, text_, numbering_, builder_);
      if (is_from_eothello_) settle_eothello_board(builder_);
    } else if (!needs_no_moves) {
      builder_.fail(Fault::syntax, nullptr, R"(the object has no "moves" such as "f5d6c3")");
    }
    claims_.apply(builder_);
    if (scoring_) builder_.result().scoring = *scoring_;
    attach_notes(notes_, builder_);
    settle_bye(builder_.finish(text_));
  }

 private:
  std::string_view text(dom::element value) { return text_of(value, builder_); }

  bool read_own(std::string_view key, dom::element value) {
    // In the rows of `score`, "moves" is their number.
    if ((key == "moves" && !value.is_number()) || key == "transcript") {
      if (!value.is_null()) keep_moves(value);
    } else if (key == "start") {
      if (!value.is_null()) read_start(text(value), nullptr, builder_);
    } else if (key == "exact_date") {
      builder_.set(Field::date, text(value));
    } else if (key == "ending") {
      const auto ending = parse_ending(text(value));
      if (!ending) {
        builder_.fail(Fault::syntax, nullptr,
                      "\"ending\" is one of normal, resigned, timeout, agreed, forfeit, bye and tiebreak");
      }
      builder_.result().ending = ending.value_or(Ending::played_out);
    } else if (key == "scoring") {
      scoring_ = text(value) == "discs" ? Scoring::discs : Scoring::tournament;
    } else if (key == "notation") {
      builder_.set_notation(parse_notation(text(value)));
    } else if ((key == "tags" || key == "notes") && value.is_array()) {
      read_list(key, value.get_array().value_unsafe());
    } else {
      return false;
    }
    return true;
  }

  void keep_moves(dom::element value) {
    if (!moves_) {
      moves_ = value;
    } else if (value.type() == moves_->type() && folded(text(value)) != folded(text(*moves_))) {
      builder_.warn(Fault::ignored_text, nullptr,
                    "the moves are given twice; " + quoted_briefly(text(value)) + " is dropped");
    }
  }

  bool read_foreign(std::string_view key, dom::element value) {
    const bool is_compound = value.is_array() || value.is_object();
    if (const auto side = side_in(key, {"", "player", "name"})) {
      read_player(*side, value, claims_, builder_);
    } else if (const auto counted = side_in(key, {"score", "discs", "disks", "count"})) {
      // In the rows of `score`, the discs are the board's and no result.
      if (key.ends_with("_discs") && member_of(game_, {"status", "black_score"})) return false;
      claims_.read_count(*counted, text(value), nullptr, builder_);
    } else if (key == "winner" || (key == "result" && is_one_of(text(value), {"1", "-1"}))) {
      claims_.read_winner(text(value));
    } else if (is_one_of(key, {"players", "names"}) && is_compound) {
      read_players(value, claims_, builder_);
    } else if (is_compound && read_ratings(key, value, builder_)) {
      return true;
    } else if (key == "type" && value.is_number() && member_of(game_, {"players"}) &&
               member_of(game_, {"elos", "scores"})) {
      is_from_eothello_ = true;
      if (text(value) == "1") builder_.set(Field::variant, "8a");
      return is_one_of(text(value), {"0", "1"});
    } else if (is_one_of(key, {"result", "score", "scores", "final_score", "finalScore", "discs"})) {
      is_compound ? read_scores(key, value, claims_, builder_) : read_stated_score(key, value);
    } else if (is_other_moves_key(key) && !other_moves_ && (value.is_array() || value.is_string())) {
      other_moves_ = Member{key, value};
    } else {
      return false;
    }
    return true;
  }

  struct Member {
    std::string_view key;
    dom::element value;
  };

  void read_stated_score(std::string_view key, dom::element value) {
    const std::string_view stated = text(value);
    const auto result = parse_result(stated);
    if (key == "result" || (value.is_string() && result && result->form == Result::Form::score))
      return read_result(stated, nullptr, builder_);
    if (stated.empty()) return;
    if (!result && !value.is_number())
      return builder_.fail(Fault::syntax, nullptr, quoted_briefly(stated) + " is not a score such as 35-29");
    builder_.warn(Fault::unread_result, nullptr,
                  quoted_briefly(stated) + " is not checked: it does not give both players' discs");
    builder_.add_tag(builder_.keep(key), stated);
  }

  void read_list(std::string_view key, dom::array list) {
    for (const dom::element element : list) {
      if (!element.is_object())
        return builder_.fail(Fault::syntax, nullptr, '"' + std::string(key) + "\" must be a list of objects");
      key == "notes" ? read_note(element.get_object().value_unsafe())
                     : builder_.add_tag(text_at(element, {"name"}, builder_), text_at(element, {"value"}, builder_));
    }
  }

  void read_note(dom::object object) {
    NumberedNote& numbered = notes_.emplace_back();
    for (const auto [key, value] : object) {
      const auto part = std::find_if(note_parts.begin(), note_parts.end(),
                                     [key = key](const auto& known) { return known.first == key; });
      if (part != note_parts.end()) {
        numbered.note.*part->second = text(value);
      } else if (key == "move" || key == "pass_after") {
        numbered.move = parse_integer(text(value)).value_or(-1);
        numbered.is_pass = key == "pass_after";
      } else {
        builder_.warn(Fault::ignored_text, nullptr, "a note's " + quoted_briefly(key) + " is dropped");
      }
    }
  }

  dom::element game_;
  std::string_view text_;
  std::optional<Numbering> numbering_;
  RecordBuilder& builder_;
  /// They are read last, once the start is known.
  std::optional<dom::element> moves_;
  std::optional<Member> other_moves_;
  std::optional<Scoring> scoring_;
  ResultClaims claims_;
  bool is_from_eothello_ = false;
  std::vector<NumberedNote> notes_;
};

}  // namespace

std::string_view text_of_json(std::string_view json, RecordBuilder& builder) {
  dom::parser parser;
  dom::element value;
  const bool is_scalar =
      parser.parse(json.data(), json.size()).get(value) == simdjson::SUCCESS && !value.is_array() && !value.is_object();
  return is_scalar ? text_of(value, builder) : std::string_view{};
}

void read_game(std::string_view text, std::optional<Numbering> numbering, RecordBuilder& builder) {
  FLIPBOOK_PER_THREAD(parser, dom::parser);
  dom::element game;
  if (const auto error = parser.parse(text.data(), text.size()).get(game)) {
    const bool is_cut = text.starts_with('{') && !text.ends_with('}');
    builder.fail(is_cut ? Fault::truncated : Fault::syntax, nullptr,
                 is_cut ? "the object is cut short: it has no closing '}'"
                        : std::string("this is not JSON: ") + simdjson::error_message(error));
  } else if (game.is_array() || game.is_string()) {
    read_any_moves(game, text, numbering, builder);
  } else if (!game.is_object()) {
    builder.fail(Fault::syntax, nullptr, R"(a game is a JSON object, such as {"moves":"f5d6c3"})");
  } else {
    const bool is_of_an_app = !member_of(game, {"moves"}) &&
                              (read_quest_game(game, text, builder) || read_egaroucid_game(game, text, builder));
    if (!is_of_an_app) ObjectReader(game, text, numbering, builder).read();
    return;
  }
  builder.finish(text);
}

}  // namespace flipbook::jsonl_records
