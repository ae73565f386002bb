#include "formats/jobs/repeated_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "core/base/text.h"
#include "core/names/names.h"
#include "core/record/listed.h"
#include "core/record/round.h"
#include "core/replay/finding.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

std::string listed_player_key(const Record& record, Colour colour) {
  const std::string_view id = trim(record.tag(listed_tags::id[colour]), "+");
  return id.empty() ? player_key(record.player(colour)) : std::string(id);
}

std::string game_key(const Record& record) {
  std::array players{listed_player_key(record, Colour::black), listed_player_key(record, Colour::white)};
  std::ranges::sort(players);
  return Round(record[Field::round]).key() + '\n' + players[0] + '\n' + players[1];
}

bool is_turned_copy(const Record& line, const Record& copy) {
  return listed_player_key(line, Colour::black) != listed_player_key(copy, Colour::black);
}

/// A work file has the date and the rule, and the printed results have the names.
void fill_from_copy(OwnedRecord& line, const Record& copy) {
  const OwnedRecord own = line;
  const bool is_turned = is_turned_copy(*own, copy);
  std::vector<std::pair<Field, std::string_view>> fields;
  std::vector<Tag> tags;
  const auto fill_field = [&](Field field, Field theirs) {
    const std::string_view value = (*own)[field];
    if ((value.empty() || value.starts_with('#')) && !copy[theirs].empty()) fields.emplace_back(field, copy[theirs]);
  };
  const auto fill_tag = [&](std::string_view name, std::string_view theirs) {
    if (!copy.tag(theirs).empty() && own->tag(name).empty()) tags.push_back({name, copy.tag(theirs)});
  };
  for (const Field field : {Field::event, Field::date, Field::site}) fill_field(field, field);
  for (const auto& pair : {std::array{Field::black, Field::white}, {Field::black_rating, Field::white_rating}}) {
    fill_field(pair[0], pair[is_turned ? 1 : 0]);
    fill_field(pair[1], pair[is_turned ? 0 : 1]);
  }
  for (const listed_tags::ByColour& tag : {listed_tags::country, listed_tags::total, listed_tags::rank}) {
    for (const Colour colour : both_colours) fill_tag(tag[colour], tag[is_turned ? opponent(colour) : colour]);
  }
  for (const std::string_view name : {listed_tags::table, listed_tags::headers, listed_tags::brightwell,
                                      listed_tags::program, listed_tags::result_count, listed_tags::idle_players})
    fill_tag(name, name);
  if (fields.empty() && tags.empty()) return;
  line.change([&](RecordBuilder& builder) {
    for (const auto& [field, value] : fields) builder.set(field, value);
    for (const auto& [name, value] : tags) builder.add_tag(name, value);
  });
}

void expect_same_result(const ListLine& first, const ListLine& second) {
  const Result& one = first.record->result;
  const Result other =
      is_turned_copy(*first.record, *second.record) ? reversed(second.record->result) : second.record->result;
  if (!one.is_known() || !other.is_known() || one.ending == Ending::bye || to_string(one) == to_string(other)) return;
  throw Failure(fmt::format("{} has {} for {}, and {} has {}; keep only one of the two lists", to_string(first.origin),
                            to_string(one), players_of(*first.record), to_string(second.origin), to_string(other)));
}

}  // namespace

std::vector<std::size_t> merge_repeated_lines(std::vector<ListLine>& lines) {
  struct Copies {
    std::vector<std::size_t> kept;
    /// By file, how many of those it has had. A final has several games between two players, so each file repeats a
    /// kept line only once.
    std::map<std::string, std::size_t> passed;
  };
  std::unordered_map<std::string, Copies> by_game;
  std::vector<ListLine> kept;
  std::vector<std::size_t> indexes;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    ListLine& line = lines[i];
    Copies& copies = by_game[game_key(*line.record)];
    std::vector<std::size_t>& earlier = copies.kept;
    std::size_t& passed = copies.passed[line.origin.source];
    while (passed < earlier.size() && kept[earlier[passed]].origin.source == line.origin.source) ++passed;
    if (passed == earlier.size() || line.record->details->malformed) {
      earlier.push_back(kept.size());
      kept.push_back(std::move(line));
      indexes.push_back(i);
      continue;
    }
    const std::size_t first = earlier[passed++];
    expect_same_result(kept[first], line);
    if (!kept[first].record->result.is_known() && line.record->result.is_known()) {
      std::swap(kept[first], line);
      indexes[first] = i;
    }
    fill_from_copy(kept[first].record, *line.record);
  }
  lines = std::move(kept);
  return indexes;
}

}  // namespace flipbook
