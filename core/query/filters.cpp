#include "core/query/filters.h"

#include <algorithm>
#include <limits>
#include <unordered_map>

#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "core/names/names.h"
#include "core/record/date.h"
#include "core/record/round.h"

namespace flipbook {

/// The days that a date may mean, as numbers such as 20261205.
struct Days {
  int first = 0;
  int last = std::numeric_limits<int>::max();

  static Days of(Date date) {
    const int start = date.year * 10000 + date.month * 100 + date.day;
    if (date.day != 0) return {start, start};
    return date.month != 0 ? Days{start + 1, start + 31} : Days{start + 101, start + 1231};
  }
};

namespace {

constexpr std::string_view either_colour = "player";

Days parse_days(std::string_view text) {
  const auto days_of = [](std::string_view bound) {
    if (trim(bound).empty()) return Days{};
    const Date date = parse_date(trim(bound));
    if (date.year == 0 || date.says_more)
      throw UsageError(quoted_briefly(bound) + " is no clear date; write as in 2025, 2025-10 or 2025-10-18..2026");
    return Days::of(date);
  };
  const std::size_t dots = text.find("..");
  const Days days{days_of(text.substr(0, dots)).first, days_of(dots == text.npos ? text : text.substr(dots + 2)).last};
  if (days.first > days.last) throw UsageError(quoted_briefly(text) + " ends before it starts");
  return days;
}

void keep_games_that_reach_any(const std::vector<PositionSearch>& searches, std::vector<Record>& records) {
  if (searches.empty()) return;
  std::vector<PositionSearch::Memo> memos(searches.size());
  std::erase_if(records, [&](const Record& record) {
    for (std::size_t i = 0; i < searches.size(); ++i) {
      if (searches[i].is_reached_by(record, memos[i])) return false;
    }
    return true;
  });
}

}  // namespace

/// The values that are wanted of one property, or of either player.
class Filters::Condition {
 public:
  /// Answers by name, since a block has few different ones.
  using Memo = std::unordered_map<std::string, bool>;

  Condition(std::string_view name, std::shared_ptr<std::atomic<std::uint64_t>> vague_dates)
      : name_(name),
        property_(&find_property(name == either_colour ? "black" : name, "property")),
        other_(name == either_colour ? &find_property("white", "property") : nullptr),
        vague_dates_(std::move(vague_dates)) {}

  const std::string& name() const { return name_; }
  const Property& property() const { return *property_; }
  const Ranges& ranges() const { return ranges_; }

  void add(std::string_view text) {
    using enum Property::Match;
    const Property::Match match = property_->match;
    if (match == person || match == words)
      return void(patterns_.emplace_back(text, match == person ? cut_player_length : cut_event_length));
    if (match == dates) return days_.push_back(parse_days(text));
    do {
      const std::string_view item = trim(take_until(text, ','));
      if (match == choice) {
        const auto choices = property_->choices;
        texts_.emplace_back(choices[find_name("value", item, {choices.begin(), choices.end()})]);
      } else if (match == Property::Match::round &&
                 std::ranges::any_of(item, [](char c) { return !is_digit(c) && c != '-'; })) {
        texts_.push_back(Round(item).key());
      } else {
        ranges_.add(item);
      }
    } while (!text.empty());
  }

  bool keeps(const GameRow& row, Memo& memo) const {
    return accepts(property_->column.value(row), memo) ||
           (other_ != nullptr && accepts(other_->column.value(row), memo));
  }

  bool accepts_name(std::string_view name) const {
    return std::ranges::any_of(patterns_, [&](const NamePattern& pattern) { return pattern.matches(name); });
  }

 private:
  bool has_text(std::string_view text) const { return std::ranges::find(texts_, text) != texts_.end(); }

  bool accepts(const Value& value, Memo& memo) const {
    switch (property_->match) {
      case Property::Match::ranges:
        return value.integer >= 0 && ranges_.contains(static_cast<std::uint64_t>(value.integer));
      case Property::Match::choice: return has_text(value.text);
      case Property::Match::dates: return accepts_date(parse_date(value.text));
      case Property::Match::round: {
        const Round round(value.text);
        return has_text(round.key()) ||
               (round.number() && ranges_.contains(static_cast<std::uint64_t>(*round.number())));
      }
      default: {
        const auto [entry, is_new] = memo.try_emplace(std::string(value.text));
        if (is_new) entry->second = accepts_name(value.text);
        return entry->second;
      }
    }
  }

  bool accepts_date(Date date) const {
    if (date.year == 0) return false;
    const Days own = Days::of(date);
    if (std::ranges::any_of(days_, [&](Days range) { return range.first <= own.first && own.last <= range.last; }))
      return true;
    if (std::ranges::any_of(days_, [&](Days range) { return range.first <= own.last && own.first <= range.last; }))
      ++*vague_dates_;
    return false;
  }

  std::string name_;
  const Property* property_;
  const Property* other_;
  std::shared_ptr<std::atomic<std::uint64_t>> vague_dates_;
  Ranges ranges_;
  std::vector<NamePattern> patterns_;
  std::vector<std::string> texts_;
  std::vector<Days> days_;
};

Filters& Filters::keep(std::string_view property, std::string_view values) {
  const auto same = std::ranges::find(conditions_, property, &Condition::name);
  auto condition = same != conditions_.end() ? std::make_shared<Condition>(**same)
                                             : std::make_shared<Condition>(property, vague_dates_);
  condition->add(values);
  if (property == "game" && condition->ranges().contains(0)) throw UsageError("games are numbered from 1");
  (same != conditions_.end() ? *same : conditions_.emplace_back()) = std::move(condition);
  return *this;
}

Filters& Filters::keep_shard(std::uint64_t index, std::uint64_t count) {
  shard_ = index;
  shards_ = count;
  return *this;
}

Filters& Filters::keep_opening(std::string_view name, const Openings& openings) {
  const std::vector<std::string_view> names = openings.names();
  const std::string_view found = names[find_name("opening", name, names)];
  for (const Opening& opening : openings.all()) {
    if (opening.name == found) openings_.emplace_back(Board(opening.position, opening.to_move));
  }
  return *this;
}

Filters& Filters::keep_through(const PositionSearch& search) {
  positions_.push_back(search);
  return *this;
}

Filters Filters::only(std::initializer_list<std::string_view> properties) const {
  Filters some;
  std::ranges::copy_if(conditions_, std::back_inserter(some.conditions_),
                       [&](const auto& condition) { return is_one_of(condition->name(), properties); });
  return some;
}

Filters Filters::without(std::string_view property) const {
  Filters others = *this;
  std::erase_if(others.conditions_, [&](const auto& condition) { return condition->name() == property; });
  return others;
}

bool Filters::has_only(std::initializer_list<std::string_view> properties) const {
  return only(properties).conditions_.size() == conditions_.size() && shards_ == 1 && openings_.empty() &&
         positions_.empty();
}

Ranges Filters::ranges_of(std::string_view property) const {
  const auto condition = std::ranges::find(conditions_, property, &Condition::name);
  return condition != conditions_.end() ? (*condition)->ranges() : Ranges{};
}

void Filters::before_replay(std::vector<Record>& records, std::string_view source, std::uint64_t first_index) const {
  if (shards_ > 1) {
    const Record* first = records.data();
    std::erase_if(records, [&](const Record& record) {
      return (first_index + static_cast<std::uint64_t>(&record - first)) % shards_ != shard_;
    });
  }
  const Verdict unknown;
  for (const auto& condition : conditions_) {
    if (condition->property().known != Property::Known::from_record) continue;
    Condition::Memo memo;
    std::erase_if(records, [&](const Record& record) { return !condition->keeps({record, unknown, source}, memo); });
  }
  keep_games_that_reach_any(openings_, records);
  keep_games_that_reach_any(positions_, records);
}

void Filters::after_replay(std::vector<Record>& records, std::vector<Verdict>& verdicts,
                           std::string_view source) const {
  for (const auto& condition : conditions_) {
    if (condition->property().known != Property::Known::after_replay) continue;
    Condition::Memo memo;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < records.size(); ++i) {
      if (!condition->keeps({records[i], verdicts[i], source}, memo)) continue;
      records[kept] = records[i];
      verdicts[kept++] = verdicts[i];
    }
    records.resize(kept);
    verdicts.resize(kept);
  }
}

bool Filters::names_player() const {
  return std::ranges::find(conditions_, either_colour, &Condition::name) != conditions_.end();
}

bool Filters::has_player(const Record& record, Colour colour) const {
  const auto players = std::ranges::find(conditions_, either_colour, &Condition::name);
  return players != conditions_.end() &&
         (*players)->accepts_name(record[colour == Colour::black ? Field::black : Field::white]);
}

std::optional<std::uint64_t> Filters::missing_game(std::uint64_t most_games_in_a_file) const {
  const Ranges games = ranges_of("game");
  const std::uint64_t wanted = games.empty() ? 0 : games.last_start();
  return known_if(wanted > most_games_in_a_file, wanted);
}

}  // namespace flipbook
