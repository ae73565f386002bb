// JSON Lines: our own format, which holds all that any other can. docs/formats.md lists its keys.

#include <simdjson.h>

#include "core/record/date.h"
#include "core/text.h"
#include "formats/io/escape.h"
#include "formats/records/format.h"
#include "formats/records/syntax/lines.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/numbered_notes.h"
#include "formats/records/syntax/result_claims.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::jsonl_records {
namespace {

namespace dom = simdjson::dom;

constexpr std::size_t npos = std::string_view::npos;

constexpr Vocabulary vocabulary{.fields = field_names,
                                .theoretical = "theoretical",
                                .theoretical_empties = "theoretical_empties",
                                .exact_result = "result"};

class GameParser {
 public:
  explicit GameParser(RecordBuilder& builder) : builder_(builder) {}

  void read(std::string_view line) {
    thread_local dom::parser parser;
    dom::object object;
    if (const auto error = parser.parse(line.data(), line.size()).get(object)) {
      const bool is_cut = line.starts_with('{') && !line.ends_with('}');
      builder_.fail(is_cut ? Fault::truncated : Fault::syntax, nullptr,
                    is_cut ? "the object is cut short: it has no closing '}'"
                    : error == simdjson::INCORRECT_TYPE
                        ? "a game is a JSON object, such as {\"moves\":\"f5d6c3\"}"
                        : std::string("this is not JSON: ") + simdjson::error_message(error));
    } else {
      read_object(object, line);
    }
    builder_.finish(line);
  }

 private:
  /// A string as it is, and any other value as JSON spells it.
  std::string_view text_of(dom::element value) {
    std::string_view text;
    if (value.get(text) == simdjson::SUCCESS) return builder_.keep(text);
    if (std::int64_t number = 0; value.get(number) == simdjson::SUCCESS) return builder_.keep(std::to_string(number));
    return value.is_null() ? text : builder_.keep(simdjson::minify(value));
  }

  void read_object(dom::object object, std::string_view line) {
    notes_.clear();
    bool has_moves = false;
    std::optional<Scoring> scoring;
    ResultClaims claims;
    for (const auto [key, value] : object) {
      // In the rows of `score`, "moves" is their number.
      if ((key == "moves" && !value.is_number()) || key == "transcript") {
        if (!std::exchange(has_moves, true)) read_move_field(within_record(text_of(value), line, builder_), builder_);
      } else if (key == "start") {
        if (!value.is_null()) read_start(text_of(value), nullptr, builder_);
      } else if (key == "exact_date") {
        builder_.set(Field::date, text_of(value));
      } else if (key == "ending") {
        const auto ending = parse_ending(text_of(value));
        if (!ending)
          builder_.fail(Fault::syntax, nullptr, "\"ending\" is one of normal, resigned, timeout, agreed and forfeit");
        builder_.result().ending = ending.value_or(Ending::played_out);
      } else if (key == "scoring") {
        scoring = text_of(value) == "discs" ? Scoring::discs : Scoring::tournament;
      } else if (key == "black_score" || key == "white_score" || key == "winner") {
        const std::string_view text = text_of(value);
        key == "winner" ? claims.read_winner(text)
                        : claims.read_count(key[0] == 'b' ? Colour::black : Colour::white, text, nullptr, builder_);
      } else if (key == "notation") {
        builder_.set_notation(parse_notation(text_of(value)));
      } else if (key == "tags" && value.is_array()) {
        for_each_object(value, key,
                        [&](dom::object tag) { builder_.add_tag(text_at(tag, "name"), text_at(tag, "value")); });
      } else if (key == "notes" && value.is_array()) {
        for_each_object(value, key, [&](dom::object note) { read_note(note); });
      } else {
        const std::string_view text = text_of(value);
        vocabulary.read(vocabulary.knows(key) ? key : builder_.keep(key), text, nullptr, builder_);
      }
    }
    if (!has_moves) builder_.fail(Fault::syntax, nullptr, "the object has no \"moves\" such as \"f5d6c3\"");
    claims.apply(builder_);
    if (scoring) builder_.result().scoring = *scoring;
    attach_notes(notes_, builder_);
  }

  template <class Visit>
  void for_each_object(dom::element list, std::string_view key, Visit visit) {
    const dom::array elements = list.get_array().value_unsafe();
    for (const dom::element element : elements) {
      dom::object object;
      if (element.get(object) != simdjson::SUCCESS)
        return builder_.fail(Fault::syntax, nullptr, '"' + std::string(key) + "\" must be a list of objects");
      visit(object);
    }
  }

  std::string_view text_at(dom::object object, std::string_view key) {
    dom::element value;
    return object[key].get(value) == simdjson::SUCCESS ? text_of(value) : std::string_view{};
  }

  void read_note(dom::object object) {
    NumberedNote& numbered = notes_.emplace_back();
    for (const auto [key, value] : object) {
      const auto* part = std::find_if(note_parts.begin(), note_parts.end(),
                                      [key = key](const auto& known) { return known.first == key; });
      if (part != note_parts.end()) {
        numbered.note.*part->second = text_of(value);
      } else if (key == "move" || key == "pass_after") {
        numbered.move = parse_integer(text_of(value)).value_or(-1);
        numbered.is_pass = key == "pass_after";
      } else {
        builder_.warn(Fault::ignored_text, nullptr, "a note's " + quoted_briefly(key) + " is dropped");
      }
    }
  }

  RecordBuilder& builder_;
  std::vector<NumberedNote> notes_;
};

class JsonlReader : public Reader {
 public:
  std::size_t whole_records(std::string_view bytes) const override { return whole_lines(bytes).size(); }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    GameParser parser(builder);
    for (std::string_view text = block.bytes; !text.empty();) {
      // An array with an object on each line is near enough.
      std::string_view line = trim(take_until(text, '\n'), ",");
      if (line != "[" && line != "]" && !line.empty() && !is_remark(line)) parser.read(line);
    }
  }
};

/// Reads objects that do not keep to a line each: an array, or what `jq .` prints.
class SpreadReader : public Reader {
 public:
  /// `opening` is the line break and indentation before each game's brace, and the brace; empty if there is none.
  explicit SpreadReader(std::string opening) : opening_(std::move(opening)) {}

  std::size_t whole_records(std::string_view bytes) const override {
    std::size_t whole = 0;
    for (std::string_view rest = bytes; take_while(rest, is_between_games), !rest.empty();) {
      const std::size_t length = record_length(rest);
      if (length == npos) break;
      rest.remove_prefix(length);
      whole = bytes.size() - rest.size();
    }
    return whole;
  }

  std::size_t next_record(std::string_view bytes) const override {
    return bytes.find(opening_.empty() ? "\n" : opening_);
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    GameParser parser(builder);
    for (std::string_view rest = block.bytes; take_while(rest, is_between_games), !rest.empty();) {
      const std::string_view record = rest.substr(0, record_length(rest));
      rest.remove_prefix(record.size());
      if (!is_remark(record)) parser.read(trim(record));
    }
  }

 private:
  static bool is_between_games(char c) { return is_space(c) || c == ',' || c == '[' || c == ']'; }

  /// Up to the closing brace, or to the next game's opening if that comes first; npos if neither comes.
  std::size_t record_length(std::string_view text) const {
    if (text[0] != '{') return text.find('\n');
    int depth = 0;
    bool is_in_string = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] == '\n') {
        if (!opening_.empty() && text.substr(i).starts_with(opening_)) return i;
        is_in_string = false;
      } else if (is_in_string && text[i] == '\\') {
        ++i;
      } else if (text[i] == '"') {
        is_in_string = !is_in_string;
      } else if (!is_in_string && (depth += text[i] == '{' ? 1 : text[i] == '}' ? -1 : 0) == 0) {
        return i + 1;
      }
    }
    return npos;
  }

  std::string opening_;
};

std::unique_ptr<Reader> open(const ReadContext& context) {
  for (std::string_view text = context.head.bytes; !text.empty();) {
    const std::string_view line = take_until(text, '\n');
    const std::size_t brace = line.find('{');
    if (brace == npos || is_remark(trim(line))) continue;
    if (contains(line.substr(0, brace), '[')) return std::make_unique<SpreadReader>("");
    if (trim(line) != "{") break;
    return std::make_unique<SpreadReader>('\n' + std::string(line.substr(0, brace + 1)));
  }
  return std::make_unique<JsonlReader>();
}

std::size_t recognise(const Head& head) {
  const bool has_moves = contains(head.bytes, "\"moves\"") || contains(head.bytes, "\"transcript\"") ||
                         format_of_path(head.name) == &jsonl_format;
  for (std::string_view text = head.bytes; !text.empty();) {
    const std::string_view line = take_until(text, '\n');
    const std::string_view bare = trim(line, "[");
    const bool is_long = head.bytes.size() == line.size() && !head.is_whole;
    if (bare.starts_with('{') && (bare.size() == 1 || contains(bare, "\":")) && (has_moves || is_long))
      return static_cast<std::size_t>(line.data() - head.bytes.data());
  }
  return npos;
}

void write_details(const Game& game, Buffer& out) {
  const Record& record = game.record;
  std::string_view opening = R"(,"tags":[)";
  for (const auto& [name, value] : record.details->tags) {
    write_json_string(out << std::exchange(opening, ",") << R"({"name":)", name);
    write_json_string(out << R"(,"value":)", value);
    out << '}';
  }
  if (opening == ",") out << ']';
  if (const auto notation = notation_name(record); !notation.empty()) out << R"(,"notation":")" << notation << '"';
  opening = R"(,"notes":[)";
  for_each_note(game, [&](const NumberedNote& numbered) {
    out << std::exchange(opening, ",") << (numbered.is_pass ? R"({"pass_after":)" : R"({"move":)") << numbered.move;
    for (const auto& [key, part] : note_parts) {
      if (!(numbered.note.*part).empty()) write_json_string(out << ",\"" << key << "\":", numbered.note.*part);
    }
    out << '}';
  });
  if (opening == ",") out << ']';
}

Aspects write(const Game& game, Buffer& out) {
  const Record& record = game.record;
  const auto member = [&](std::string_view key, std::string_view value) {
    write_json_string(out << '"' << key << "\":", value);
    out << ',';
  };
  out << '{';
  vocabulary.for_each_value(record, [&](std::string_view key, std::string_view value) {
    if (key == "date" && !is_bare_year(value)) {
      const Date date = parse_date(value);
      if (date.year != 0) member(key, to_string(date));
      if (date.says_more) member("exact_date", value);
    } else if (key.starts_with(vocabulary.theoretical)) {
      out << '"' << key << "\":" << value << ',';
    } else {
      member(key, value);
    }
  });
  const Result& result = record.result;
  if (result.is_known()) member("result", to_string(result));
  if (result.ending != Ending::played_out) member("ending", to_string(result.ending));
  if (game.verdict.status == Status::mismatch && result.scoring != Scoring::either)
    member("scoring", to_string(result.scoring));
  if (!record.is_standard()) member("start", record.start().text());
  write_moves(game, out << R"("moves":")");
  out << '"';
  if (record.details != &no_details) write_details(game, out);
  out << "}\n";
  return {};
}

}  // namespace
}  // namespace flipbook::jsonl_records

constinit const flipbook::Format flipbook::jsonl_format{
    .name = "jsonl",
    .description = "JSON Lines: one object for each game, with everything in it",
    .extensions = "jsonl ndjson json",
    .holds = Aspects::all(),
    .recognise = jsonl_records::recognise,
    .open = jsonl_records::open,
    .refuses = needs_colours,
    .write = jsonl_records::write,
};
