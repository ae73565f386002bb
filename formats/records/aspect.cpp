#include "formats/records/aspect.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/text.h"

namespace flipbook {

std::string_view to_string(Aspect aspect) {
  static constexpr auto names = std::to_array<std::string_view>(
      {"result", "ending", "theoretical", "moves", "evaluations", "times", "move_comments", "variations", "markup",
       "tags", "date_detail", "exact_result", "theoretical_empties", "spelling", "orientation"});
  static_assert(field_count + names.size() == aspect_count);
  const auto index = static_cast<std::size_t>(aspect);
  return index < field_count ? field_names.at(index) : names.at(index - field_count);
}

std::string to_string(Aspects aspects) {
  std::string names;
  aspects.for_each([&](Aspect aspect) { (names += names.empty() ? "" : ", ") += to_string(aspect); });
  return names;
}

Aspects aspects_of(const Game& game) {
  const Record& record = game.record;
  Aspects present;
  for (std::size_t i = 0; i < common_field_count; ++i) present.add(aspect_of(all_fields[i]), !record.fields[i].empty());
  const bool follows_from_moves = game.verdict.status == Status::ok && record.result.ending == Ending::played_out;
  present.add(Aspect::result, record.result.is_known() && !follows_from_moves);
  present.add(Aspect::ending, record.result.ending != Ending::played_out);
  present.add(Aspect::theoretical, record.theoretical.is_known());
  present.add(Aspect::moves, !record.moves.empty());
  if (record.details == &no_details) return present;

  for (const Field field : std::span(all_fields).subspan(common_field_count)) {
    const bool is_only_the_size = field == Field::variant && parse_integer(record[field]);
    present.add(aspect_of(field), !record[field].empty() && !is_only_the_size);
  }
  present.add(Aspect::tags, !record.details->tags.empty());
  for (const Note& note : record.details->notes) {
    present.add(Aspect::evaluations, !note.evaluation.empty());
    present.add(Aspect::times, !note.seconds.empty());
    present.add(Aspect::move_comments, !note.comment.empty());
    present.add(Aspect::variations, !note.variations.empty());
    present.add(Aspect::markup, !note.markup.empty());
  }
  return present;
}

void Losses::add(const Losses& other) {
  for (std::size_t i = 0; i < aspect_count; ++i) games_[i] += other.games_[i];
}

std::string Losses::summary() const {
  std::string text;
  for (auto first = games_.begin(); first != games_.end(); ++first) {
    if (*first == 0 || std::find(games_.begin(), first, *first) != first) continue;
    std::string names;
    for (std::size_t i = 0; i < aspect_count; ++i) {
      if (games_[i] == *first)
        names += fmt::format("{}{}", names.empty() ? "" : ", ", to_string(static_cast<Aspect>(i)));
    }
    text += fmt::format("{}{} ({} game{})", text.empty() ? "" : "; ", names, *first, *first == 1 ? "" : "s");
  }
  return text;
}

}  // namespace flipbook
