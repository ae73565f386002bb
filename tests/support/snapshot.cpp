#include "tests/support/snapshot.h"

#include <fmt/format.h>

#include "core/replay/finding.h"
#include "core/replay/outcome.h"
#include "formats/jobs/job.h"
#include "formats/records/syntax/numbered_notes.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::test {
namespace {

/// A text without the characters that a `spelling` loss may change: white space, control characters, bytes that are not
/// ASCII, a PGN comment's `}`, and what stands in for those.
std::string fixed_characters(std::string text) {
  std::erase_if(text, [](char c) { return c <= ' ' || c >= '\x7f' || contains("})_", c); });
  return text;
}

/// Only bytes that are no text may go; a name in another script must stay.
bool keeps_letters(std::string_view before, std::string_view after) {
  return std::ranges::all_of(std::array{"é", "Ł", "さくら"},
                             [&](auto letters) { return !contains(before, letters) || contains(after, letters); });
}

bool is_respelling(std::string before, std::string after, const Format& format) {
  const bool is_shortened = after.size() >= 5 && after[after.size() - 5] == '~';
  if (&format == &wthor_format && is_shortened) return true;
  if (!keeps_letters(before, after)) return false;
  // A caption also loses the punctuation that would part it into several.
  for (std::string* text : {&before, &after}) {
    if (&format == &grid_format) std::erase_if(*text, [](char c) { return !is_alphanumeric(c); });
  }
  return fixed_characters(before) == fixed_characters(after);
}

}  // namespace

Snapshot::Snapshot(const Game& game) : status(game.verdict.status) {
  const Record& record = game.record;
  const auto value = [this](Aspect aspect) -> std::string& { return values.at(static_cast<std::size_t>(aspect)); };
  const Aspects present = aspects_of(game);
  for (const Field field : all_fields) value(aspect_of(field)) = present.has(aspect_of(field)) ? record[field] : "";
  value(aspect_of(Field::date)) = date_text(record, '-');
  const Conclusion recorded = recorded_outcome(record);
  if (present.has(Aspect::result))
    value(Aspect::result) = recorded.score ? to_string(*recorded.score) : to_string(record.result);
  value(Aspect::ending) = to_string(record.result.ending);
  if (record.theoretical.is_known())
    value(Aspect::theoretical) = fmt::format("{} at {}", record.theoretical.score, record.theoretical.empties);
  value(Aspect::moves) = record.start().text();
  for (const Square move : record.moves) value(Aspect::moves) += move.is_pass() ? "" : to_string(move);
  for (const Tag& tag : record.details->tags) value(Aspect::tags) += fmt::format("{}={};", tag.name, tag.value);
  for_each_note(game, [&](const NumberedNote& numbered) {
    constexpr std::array aspects{Aspect::evaluations, Aspect::times, Aspect::move_comments, Aspect::variations,
                                 Aspect::markup};
    for (std::size_t i = 0; i < aspects.size(); ++i) {
      const std::string_view text = trim(numbered.note.*note_parts.at(i).second);
      if (!text.empty())
        value(aspects.at(i)) += fmt::format("{}{}:{};", numbered.move, numbered.is_pass ? "p" : "", text);
    }
  });
  for (const Finding& finding : findings_of(game)) faults.push_back(finding.fault);
}

std::string Snapshot::unreported_changes(const Snapshot& after, Aspects reported, const Format& through) const {
  const auto is_reported = [&](std::initializer_list<Aspect> aspects) {
    return std::any_of(aspects.begin(), aspects.end(), [&](Aspect aspect) { return reported.has(aspect); });
  };
  const bool result_may_change = is_reported({Aspect::result, Aspect::exact_result, Aspect::ending, Aspect::moves,
                                              aspect_of(Field::variant), aspect_of(Field::komi)});
  std::string changes;
  for (std::size_t i = 0; i < aspect_count; ++i) {
    const auto aspect = static_cast<Aspect>(i);
    const bool is_text = i < field_count || aspect >= Aspect::evaluations;
    const bool is_excused =
        reported.has(aspect) ||
        (is_text && reported.has(Aspect::spelling) && is_respelling(values.at(i), after.values.at(i), through)) ||
        (aspect == Aspect::result && result_may_change) ||
        (aspect == aspect_of(Field::date) && reported.has(Aspect::date_detail)) ||
        (aspect == Aspect::theoretical && reported.has(Aspect::theoretical_empties)) ||
        (aspect == Aspect::moves && reported.has(Aspect::orientation));
    if (values.at(i) != after.values.at(i) && !is_excused)
      changes += fmt::format("{}: '{}' became '{}'\n", to_string(aspect), values.at(i), after.values.at(i));
  }
  const bool legality_changed =
      (status >= Status::illegal) != (after.status >= Status::illegal) && !reported.has(Aspect::moves);
  if (status != after.status && (legality_changed || !result_may_change))
    changes += fmt::format("{} became {}\n", to_string(status), to_string(after.status));
  return changes;
}

void for_each_game(InputOptions input, const std::function<void(const Game&)>& visit) {
  Job({.input = std::move(input), .review = {.only_counts = true}, .threads = 1})
      .for_each([&](const Games& /*games*/, const Game& game) { visit(game); });
}

std::vector<Snapshot> read_snapshots(const std::string& bytes, const Format* format, std::size_t block_bytes) {
  std::vector<Snapshot> games;
  for_each_game(InputOptions{.moves_texts = {bytes}, .format = format, .block_bytes = block_bytes},
                [&](const Game& game) { games.emplace_back(game); });
  return games;
}

std::string round_trip_faults(const Game& game, const Format& format) {
  if (!refusal_of(format, game).empty()) return {};
  Buffer out;
  const Aspects lost = write_game(format, game, out << format.prologue);
  const std::string written((out << format.epilogue).view());
  const std::vector<Snapshot> read = read_snapshots(written, &format);
  const std::string faults = read.size() == 1 ? Snapshot(game).unreported_changes(read[0], lost, format)
                                              : fmt::format("it became {} games\n", read.size());
  return faults.empty() ? "" : fmt::format("{}through {}:\n{}", faults, format.name, written);
}

}  // namespace flipbook::test
