#include "core/record/date.h"
#include "formats/encoding/escape.h"
#include "formats/records/json/json_syntax.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/numbered_notes.h"

namespace flipbook::jsonl_records {
namespace {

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

void write_numbers(const Record& record, Numbering numbering, Buffer& out) {
  std::string_view separator;
  out << '[';
  for (const Square move : record.moves) {
    if (!move.is_pass()) out << std::exchange(separator, ",") << number_of(move, numbering);
  }
  out << ']';
}

void write_date(std::string_view text, Buffer& out) {
  const Date date = parse_date(text);
  if (date.year != 0) out << R"("date":")" << to_string(date) << R"(",)";
  if (!date.says_more) return;
  write_json_string(out << R"("exact_date":)", text);
  out << ',';
}

}  // namespace

Aspects write(const Game& game, std::optional<Numbering> numbering, Buffer& out) {
  const Record& record = game.record;
  // Inlined, so that each key is copied as the constant that it is.
  const auto open = [&](std::string_view key) __attribute__((always_inline)) {
    char* at = out.room(key.size() + 3);
    *at = '"';
    out.advance_to(Buffer::put(Buffer::put(at + 1, key), "\":"));
  };
  const auto member = [&](std::string_view key, std::string_view value) __attribute__((always_inline)) {
    open(key);
    write_json_string(out, value);
    out << ',';
  };
  out << '{';
  vocabulary.for_each_value(
      record, [&](std::string_view key, std::string_view value) __attribute__((always_inline)) {
        if (is_named(key, "date") && !is_bare_year(value)) {
          write_date(value, out);
        } else if (is_named(key, vocabulary.theoretical) || is_named(key, vocabulary.theoretical_empties) ||
                   is_named(key, vocabulary.listed)) {
          open(key);
          out << value << ',';
        } else {
          member(key, value);
        }
      });
  const Result& result = record.result;
  if (result.form == Result::Form::score) {
    out << R"("result":")" << result.black << '-' << result.white << R"(",)";
  } else if (result.is_known()) {
    member("result", to_string(result));
  }
  if (result.ending != Ending::played_out) member("ending", to_string(result.ending));
  if (game.verdict.status == Status::mismatch && result.scoring != Scoring::either)
    member("scoring", to_string(result.scoring));
  if (!record.is_standard()) member("start", record.start().text());
  if (numbering) {
    write_numbers(record, *numbering, out << R"("moves":)");
  } else {
    write_moves(game, out << R"("moves":")");
    out << '"';
  }
  if (record.details != &no_details) write_details(game, out);
  out << "}\n";
  return {};
}

}  // namespace flipbook::jsonl_records
