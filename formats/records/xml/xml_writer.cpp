#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "formats/encoding/escape.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/numbered_notes.h"
#include "formats/records/xml/xml_syntax.h"

namespace flipbook::xml_records {
namespace {

class GameWriter {
 public:
  GameWriter(const Game& game, Buffer& out) : game_(game), record_(game.record), out_(out) {}

  Aspects write() {
    const Date date = parse_date(record_[Field::date]);
    const Result result = result_as_score(game_);
    out_ << "  <game>\n   <event";
    attribute("date", to_string(date));
    attribute("name", record_[Field::event]);
    out_ << " />\n";
    write_result(result);
    out_ << R"(   <player color="black")";
    attribute("name", record_[Field::black]);
    out_ << " />\n"
         << R"(   <player color="white")";
    attribute("name", record_[Field::white]);
    const int size = record_.shape().size;
    out_ << " />\n"
         << R"(   <moves game="othello-)" << size << 'x' << size << R"(" type="flat">)";
    write_moves(game_, out_, 'A');
    out_ << "</moves>\n";
    write_details(date, result);
    write_tags_and_notes();
    out_ << "  </game>\n";
    return lost_;
  }

 private:
  void attribute(std::string_view name, std::string_view value) {
    if (value.empty()) return;
    lost_.add(Aspect::spelling, !write_xml_text(out_ << ' ' << name << "=\"", value));
    out_ << '"';
  }

  void write_result(const Result& result) {
    if (!result.is_known() && result.ending == Ending::played_out) return;
    Record stated = record_;
    // A score cannot say who won at 32-32.
    if (result.ending != Ending::tie_break) stated.result = result;
    out_ << "   <result";
    if (const auto winner = recorded_outcome(stated).winner) out_ << " winner=\"" << to_string(*winner) << '"';
    out_ << " type=\"" << to_string(result.ending) << "\">";
    if (result.form == Result::Form::score) out_ << result.black << '-' << result.white;
    out_ << "</result>\n";
  }

  void write_details(const Date& date, const Result& result) {
    const std::size_t before = out_.size();
    out_ << "   <fb:details";
    const std::size_t bare = out_.size();
    vocabulary.for_each_value(record_, [&](std::string_view name, std::string_view value) { attribute(name, value); });
    if (date.says_more) attribute("exact-date", record_[Field::date]);
    // Only a margin keeps the server's rounding of a result with komi.
    const bool has_komi_margin = record_.result.form == Result::Form::margin && !record_[Field::komi].empty();
    if (has_komi_margin || !states_result(game_, result))
      attribute(vocabulary.exact_result, result_text(record_.result));
    if (record_.details->start != nullptr || record_.shape().octagonal) attribute("start", record_.start().text());
    attribute("notation", notation_name(record_));
    if (out_.size() == bare) return out_.truncate(before);
    out_ << " />\n";
  }

  void write_tags_and_notes() {
    for (const auto& [name, value] : record_.details->tags) {
      out_ << "   <fb:tag";
      attribute("name", name);
      attribute("value", value);
      out_ << " />\n";
    }
    for_each_note(game_, [&](const NumberedNote& numbered) {
      out_ << (numbered.is_pass ? "   <fb:note pass-after=\"" : "   <fb:note move=\"") << numbered.move << '"';
      for (const auto& [name, part] : note_parts) attribute(name, numbered.note.*part);
      out_ << " />\n";
    });
  }

  const Game& game_;
  const Record& record_;
  Buffer& out_;
  Aspects lost_;
};

}  // namespace

Aspects write(const Game& game, Buffer& out) { return GameWriter(game, out).write(); }

}  // namespace flipbook::xml_records
