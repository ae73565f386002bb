#include "core/query/record_edit.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "core/base/request.h"
#include "core/base/wording.h"
#include "core/record/date.h"

namespace flipbook {
namespace {

using Step = std::function<void(RecordBuilder&, const Record&)>;

constexpr std::array<std::pair<std::string_view, std::string_view Note::*>, 5> note_parts{
    {{"evaluations", &Note::evaluation},
     {"times", &Note::seconds},
     {"move_comments", &Note::comment},
     {"variations", &Note::variations},
     {"markup", &Note::markup}}};

std::vector<std::string_view> editable_names() {
  std::vector<std::string_view> names(field_names.begin(), field_names.end());
  names.insert(names.end(), {"result", "ending", "theoretical", "tags", "tag:NAME"});
  for (const auto& part : note_parts) names.push_back(part.first);
  return names;
}

/// The value as a record keeps it.
std::string accepted(Field field, std::string_view value) {
  Batch batch;
  RecordBuilder builder(batch);
  builder.set(field, value);
  const Record& record = builder.finish({});
  if (record.details->malformed) throw UsageError(std::string(record.details->problems[0].message));
  if (field == Field::date && !record[field].empty() && parse_date(value).year == 0)
    throw UsageError(quoted_briefly(value) + " is no date; write as in 2026-12-05");
  return std::string(record[field]);
}

Step result_step(std::string_view name, const std::string& value) {
  if (name == "theoretical") {
    const auto score = static_cast<std::uint8_t>(value.empty() ? Theoretical::unknown : parse_number(value, 0, 64));
    return [score](RecordBuilder& builder, const Record& record) {
      builder.theoretical() =
          score == Theoretical::unknown ? Theoretical{} : Theoretical{score, record.theoretical.empties};
    };
  }
  if (name == "ending") {
    const std::optional<Ending> ending = parse_ending(value);
    if (!ending)
      throw UsageError(quoted_briefly(value) +
                       " is no ending; use normal, resigned, timeout, agreed, forfeit, bye or tiebreak");
    return [ending = *ending](RecordBuilder& builder, const Record&) { builder.result().ending = ending; };
  }
  const std::optional<Result> result = parse_result(value);
  if (!result) throw UsageError(quoted_briefly(value) + " is no result; write as in 35-29, +6 or black");
  return [result = *result](RecordBuilder& builder, const Record&) {
    const Ending ending = std::exchange(builder.result(), result).ending;
    if (result.ending == Ending::played_out) builder.result().ending = ending;
  };
}

Step clearing_step(std::string_view name) {
  const auto part = std::ranges::find(note_parts, name, [](const auto& one) { return one.first; });
  return [part](RecordBuilder& builder, const Record& record) {
    for (const Tag& tag : part == note_parts.end() ? record.details->tags : std::span<const Tag>{})
      builder.remove_tag(tag.name);
    for (std::size_t ply = 0; ply < record.details->notes.size() && part != note_parts.end(); ++ply)
      builder.note(ply).*part->second = {};
  };
}

}  // namespace

void RecordEdit::set(std::string_view name, std::string_view text) {
  const std::string value(trim(text));
  if (name.starts_with("tag:") && name.size() > 4) {
    steps_.emplace_back([tag = std::string(name.substr(4)), value](RecordBuilder& builder, const Record&) {
      builder.remove_tag(tag);
      if (!value.empty()) builder.add_tag(tag, value);
    });
    return;
  }
  const std::vector<std::string_view> names = editable_names();
  name = names[find_name("field", name, names)];
  if (const std::optional<Field> field = find_field(name)) {
    std::string kept = accepted(*field, value);
    if (static_cast<std::size_t>(*field) < common_field_count)
      return void(common_fields_.emplace_back(*field, std::move(kept)));
    steps_.emplace_back([field = *field, kept](RecordBuilder& builder, const Record&) {
      builder.unset(field);
      builder.set(field, kept);
    });
  } else if (is_one_of(name, {"result", "ending", "theoretical"})) {
    steps_.push_back(result_step(name, value));
  } else if (value.empty()) {
    steps_.push_back(clearing_step(name));
  } else {
    throw UsageError(fmt::format("{} can only be cleared, with --unset", name));
  }
}

Record RecordEdit::apply(const Record& record, Batch& scratch) const {
  Record edited = record;
  for (std::size_t side = 0; side < 2 && !renaming.empty(); ++side)
    edited.fields.at(side) = renaming(edited.fields.at(side));
  for (const auto& [field, value] : common_fields_) edited.fields.at(static_cast<std::size_t>(field)) = value;
  if (steps_.empty()) return edited;
  RecordBuilder builder(scratch);
  builder.start_from_whole(edited);
  for (const auto& step : steps_) step(builder, record);
  return builder.finish(record.text);
}

}  // namespace flipbook
