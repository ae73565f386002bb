#include "formats/compare/differences.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/base/unicode.h"
#include "core/names/names.h"
#include "core/record/date.h"
#include "core/record/round.h"
#include "core/replay/replay.h"

namespace flipbook {
namespace {

/// "12: -2.00; 13: +4.00", by the number of the disc.
std::string notes_text(const Record& record, std::string_view Note::*part) {
  std::string text;
  int placed = 0;
  for (std::size_t ply = 0; ply < record.details->notes.size(); ++ply) {
    placed += record.moves[ply].is_pass() ? 0 : 1;
    const std::string_view value = record.details->notes[ply].*part;
    if (!value.empty())
      text += fmt::format("{}{}{}: {}", text.empty() ? "" : "; ", placed, record.moves[ply].is_pass() ? " pass" : "",
                          value);
  }
  return text;
}

std::string outcome_text(const Conclusion& outcome, const Result& result) {
  if (outcome.score && outcome.winner == winner_by(outcome.score->margin())) return to_string(*outcome.score);
  return result.form == Result::Form::margin ? to_string(result)
         : outcome.winner                    ? std::string(to_string(*outcome.winner))
                                             : "";
}

bool is_same_value(Field field, std::string_view a, std::string_view b) {
  if (a == b) return true;
  if (field == Field::round) return Round(a).key() == Round(b).key();
  // The size alone is the board's business.
  if (field == Field::variant) return (a.empty() || parse_integer(a)) && (b.empty() || parse_integer(b));
  if (field != Field::date) return composed(a) == composed(b);
  const Date first = parse_date(a);
  const Date second = parse_date(b);
  return first.year != 0 && !first.says_more && !second.says_more && to_string(first) == to_string(second);
}

/// One copy of the game.
struct Side {
  const StoredGame& game;
  Record record;
  const Format& format;
  /// What this copy would lose in the other's format; worked out only if it matters.
  std::optional<Aspects> at_risk;
};

class Comparison {
 public:
  Comparison(const ArchiveStore& store, const StoredGame& old_game, const StoredGame& new_game)
      : texts_(store.texts()),
        sides_{Side{old_game, old_game.record(texts_), *store.source_of(old_game).format},
               Side{new_game, new_game.record(texts_), *store.source_of(new_game).format}} {}

  /// Whether the other side's result is only what its format makes of this side's.
  bool is_result_altered(std::size_t side) {
    const StoredGame& own = sides_.at(side).game;
    const StoredGame& other = sides_.at(1 - side).game;
    if (own.identity != other.identity ||
        !(is_lost_from(side, Aspect::exact_result) || is_lost_from(side, Aspect::ending)))
      return false;
    const Score discs{other.black_discs, other.white_discs};
    if (other.is_complete && result_agrees(sides_.at(1 - side).record, discs, Scoring::either)) return true;
    const Conclusion real = own.stated_outcome(texts_);
    const Conclusion written = other.stated_outcome(texts_);
    return real.winner == written.winner && (!real.score || !written.score || real.score == written.score);
  }

  std::vector<Difference> run() {
    const auto& [a, b] = sides_;
    for (const Field field : all_fields) compare_field(field);
    compare_results();
    if (a.game.identity != b.game.identity)
      add(Aspect::moves, "moves", [](const Side& side) { return transcript_of(side.game.upright_moves()); });
    if (a.record.details->tags.size() + b.record.details->tags.size() > 0) compare_tags();
    for (const auto& [aspect, part] : note_aspects) {
      if (a.record.details->notes.size() + b.record.details->notes.size() == 0) break;
      add(
          aspect, to_string(aspect), [part = part](const Side& side) { return notes_text(side.record, part); },
          Aspect::spelling);
    }
    return std::move(found_);
  }

 private:
  bool is_lost_from(std::size_t side, Aspect aspect) {
    Side& own = sides_.at(side);
    const Format& other = sides_.at(1 - side).format;
    if (&own.format == &other) return false;
    if (!own.at_risk) {
      const Verdict verdict = replay_one(own.record);
      Buffer unused;
      own.at_risk = refusal_of(other, {own.record, verdict}).empty() ? write_game(other, {own.record, verdict}, unused)
                                                                     : Aspects{};
    }
    return own.at_risk->has(aspect);
  }

  /// `alteration` is the loss by which a format changes such a value rather than drops it.
  template <class TextOf>
  void add(Aspect aspect, std::string_view name, TextOf text_of, Aspect alteration = Aspect::count) {
    const std::array<std::string, 2> values{std::string(text_of(sides_[0])), std::string(text_of(sides_[1]))};
    if (values[0] == values[1]) return;
    for (std::size_t side = 0; side < 2; ++side) {
      const Format& other = sides_.at(1 - side).format;
      if (values.at(side).empty()) continue;
      if (values.at(1 - side).empty() && &other != &sides_.at(side).format &&
          (!other.holds.has(aspect) || is_lost_from(side, aspect)))
        return;
      if (alteration != Aspect::count && !other.is_binary && is_lost_from(side, alteration) &&
          has_same_letters(values[0], values[1]))
        return;
    }
    found_.push_back({std::string(name), values[0], values[1]});
  }

  static bool has_same_letters(std::string a, std::string b) {
    for (std::string* text : {&a, &b}) std::erase_if(*text, [](char c) { return !is_alphanumeric(c); });
    return a == b;
  }

  void compare_field(Field field) {
    const std::array values{sides_[0].record[field], sides_[1].record[field]};
    if (is_same_value(field, values[0], values[1])) return;
    for (std::size_t side = 0; side < 2; ++side) {
      const bool can_be_lesser = field == Field::date || values.at(1 - side).starts_with('#') ||
                                 (sides_.at(1 - side).format.is_binary && !sides_.at(side).format.is_binary);
      if (can_be_lesser && says_more(field, values.at(side), values.at(1 - side)) &&
          (field != Field::date || is_lost_from(side, Aspect::date_detail)))
        return;
    }
    add(
        aspect_of(field), name_of(field), [&](const Side& side) { return side.record[field]; }, Aspect::spelling);
  }

  void compare_results() {
    const auto& [a, b] = sides_;
    if (a.game.result != b.game.result || a.game.identity != b.game.identity) {
      const Conclusion first = a.game.stated_outcome(texts_);
      const Conclusion second = b.game.stated_outcome(texts_);
      const bool is_only_vaguer =
          first.winner == second.winner && &a.format != &b.format && (!first.score || !second.score);
      // A format without results shows the board's, whatever was recorded.
      const bool is_unheld = a.game.identity == b.game.identity && &a.format != &b.format &&
                             std::ranges::any_of(sides_, [](const Side& side) {
                               return !side.format.holds.has(Aspect::result) && !side.game.result.is_known();
                             });
      if (!is_only_vaguer && !is_unheld && !is_result_altered(0) && !is_result_altered(1))
        add(Aspect::result, "result",
            [&](const Side& side) { return outcome_text(&side == sides_.data() ? first : second, side.game.result); });
      add(Aspect::ending, "ending", [](const Side& side) {
        return side.game.result.ending == Ending::played_out ? "" : to_string(side.game.result.ending);
      });
    }
    // Few programs but ours write it outside WTHOR, so its absence from another format says nothing.
    if (a.game.theoretical.score == b.game.theoretical.score ||
        (&a.format != &b.format && a.game.theoretical.is_known() != b.game.theoretical.is_known()))
      return;
    add(Aspect::theoretical, "theoretical", [](const Side& side) {
      return side.game.theoretical.is_known() ? std::to_string(side.game.theoretical.score) : "";
    });
  }

  void compare_tags() {
    std::set<std::string_view> names;
    for (const Side& side : sides_) {
      for (const Tag& tag : side.record.details->tags) names.insert(tag.name);
    }
    for (const std::string_view name : names)
      add(
          Aspect::tags, "tag:" + std::string(name), [&](const Side& side) { return side.record.tag(name); },
          Aspect::spelling);
  }

  const TextPool& texts_;
  std::array<Side, 2> sides_;
  std::vector<Difference> found_;
};

}  // namespace

Columns<Change> change_columns() {
  using Row = const Change&;
  static constexpr auto source = [](Row row, const StoredGame* game) {
    return game != nullptr ? std::string_view(row.store.source_of(*game).name) : "";
  };
  static constexpr auto number = [](const StoredGame* game) {
    return game != nullptr ? std::optional(game->number) : std::nullopt;
  };
  static constexpr Column<Change> columns[]{
      {"change", [](Row row) { return row.kind(); }},
      {"old_source", [](Row row) { return source(row, row.old_game); }},
      {"old_game", [](Row row) { return number(row.old_game); }},
      {"new_source", [](Row row) { return source(row, row.new_game); }},
      {"new_game", [](Row row) { return number(row.new_game); }},
      {"field", [](Row row) { return std::string_view(row.difference.field); }},
      {"old", [](Row row) { return std::string_view(row.difference.old_value); }},
      {"new", [](Row row) { return std::string_view(row.difference.new_value); }},
  };
  return columns;
}

std::vector<Difference> differences_between(const ArchiveStore& store, const StoredGame& old_game,
                                            const StoredGame& new_game) {
  return are_plainly_equal(old_game, new_game) ? std::vector<Difference>{}
                                               : Comparison(store, old_game, new_game).run();
}

bool has_altered_result(const ArchiveStore& store, const StoredGame& copy, const StoredGame& original) {
  return copy.result != original.result && Comparison(store, original, copy).is_result_altered(0);
}

bool says_more(Field field, std::string_view fuller, std::string_view lesser) {
  if (lesser.empty() || fuller == lesser) return false;
  if (field == Field::date) {
    const Date less = parse_date(lesser);
    const Date more = parse_date(fuller);
    return less.year != 0 && !less.says_more && to_string(more).starts_with(to_string(less)) &&
           (more.says_more || to_string(more) != to_string(less));
  }
  return field <= Field::event &&
         stands_for(lesser, fuller, field == Field::event ? cut_event_length : cut_player_length);
}

}  // namespace flipbook
