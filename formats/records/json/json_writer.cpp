#include "core/record/date.h"
#include "formats/io/escape.h"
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

}  // namespace

Aspects write(const Game& game, std::optional<Numbering> numbering, Buffer& out) {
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
    } else if (key.starts_with(vocabulary.theoretical) || key == vocabulary.listed) {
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
