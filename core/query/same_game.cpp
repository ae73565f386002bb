#include "core/query/same_game.h"

#include <algorithm>
#include <numeric>

#include "core/names/names.h"
#include "core/record/listed.h"
#include "core/record/round.h"

namespace flipbook {
namespace {

Round round_of(const StoredGame& game) { return Round(Record{.details = game.details}[Field::round]); }

std::string_view tag_of(const StoredGame& game, std::string_view name) {
  return Record{.details = game.details}.tag(name);
}

/// A list dates each of its games by the event's first day.
bool is_during(const Date& day, const Date& first_day, const StoredGame& listed) {
  const auto order = [](const Date& date) { return std::tuple(date.year, date.month, date.day); };
  const std::string_view last_day = tag_of(listed, listed_tags::last_day);
  return !last_day.empty() && order(first_day) <= order(day) && order(day) <= order(parse_date(last_day));
}

std::string digits_of(std::string_view text) {
  std::string digits;
  std::ranges::copy_if(text, std::back_inserter(digits), is_digit);
  return digits;
}

/// Namesakes, by the federation's ids. An id with a + is only a newcomer's number within one list.
bool have_other_ids(Colour colour, const StoredGame& a, const StoredGame& b) {
  if (!a.details->is_listed || !b.details->is_listed) return false;
  const std::string_view first = tag_of(a, listed_tags::id[colour]);
  const std::string_view second = tag_of(b, listed_tags::id[colour]);
  return !first.empty() && !second.empty() && is_digit(first[0]) && is_digit(second[0]) && first != second;
}

bool share_a_surname(std::string_view one, std::string_view other) {
  // Shorter words are initials, and "van" or "de".
  constexpr std::size_t shortest_surname = 4;
  const std::string words = ' ' + player_key(other) + ' ';
  const std::string own = player_key(one);
  for (std::string_view rest = own; !rest.empty();) {
    const std::string_view word = take_until(rest, ' ');
    if (word.size() >= shortest_surname && contains(words, ' ' + std::string(word) + ' ')) return true;
  }
  return false;
}

}  // namespace

bool SameGameRule::only_players_were_confused(const StoredGame& a, const StoredGame& b, bool is_edition) const {
  StoredGame swapped = b;
  std::swap(swapped.fields[0], swapped.fields[1]);
  if (nothing_says_two(a, swapped)) return true;
  return is_edition && std::ranges::any_of(std::array{Field::black, Field::white}, [&](Field field) {
           StoredGame corrected = b;
           corrected.fields.at(static_cast<std::size_t>(field)) = a[field];
           return share_a_surname(texts_[a[field]], texts_[b[field]]) && nothing_says_two(a, corrected);
         });
}

bool SameGameRule::nothing_says_two(const StoredGame& a, const StoredGame& b) const {
  return std::ranges::all_of(named_fields, [&](Field field) { return may_share_name(field, a, b); }) &&
         may_share_time(a, b);
}

bool SameGameRule::may_share_name(Field field, const StoredGame& a, const StoredGame& b) const {
  if (field != Field::event && have_other_ids(field == Field::black ? Colour::black : Colour::white, a, b))
    return false;
  const NameChange change = change_of(field, a, b);
  if (a[field] == b[field] || a[field] == 0 || b[field] == 0) return true;
  // A key takes words in any order, but "Div 1 Group 2" is not "Div 2 Group 1".
  if (change.old_key == change.new_key && change.old_key != 0)
    return digits_of(texts_[a[field]]) == digits_of(texts_[b[field]]);
  if (followed_.contains(change)) return true;
  const std::size_t cut_length = field == Field::event ? cut_event_length : cut_player_length;
  return stands_for(texts_[a[field]], texts_[b[field]], cut_length) ||
         stands_for(texts_[b[field]], texts_[a[field]], cut_length);
}

bool SameGameRule::may_share_day(const StoredGame& a, const StoredGame& b) const {
  if (a[Field::date] == b[Field::date] || a[Field::date] == 0 || b[Field::date] == 0) return true;
  const Date& first = texts_.date(a[Field::date]);
  const Date& second = texts_.date(b[Field::date]);
  // Such as two times of one day.
  if ((first.says_more && second.says_more) || (first.year == 0 && second.year == 0)) return false;
  const auto fit = [](int one, int other) { return one == other || one == 0 || other == 0; };
  if (fit(first.year, second.year) && fit(first.month, second.month) && fit(first.day, second.day)) return true;
  return a.details->is_listed != b.details->is_listed && (is_during(first, second, b) || is_during(second, first, a));
}

bool SameGameRule::may_share_time(const StoredGame& a, const StoredGame& b) const {
  if (!may_share_day(a, b)) return false;
  if (a.details == &no_details || b.details == &no_details) return true;
  if (a.details->is_listed && b.details->is_listed && tag_of(a, listed_tags::part) != tag_of(b, listed_tags::part))
    return false;
  const Round first = round_of(a);
  const Round second = round_of(b);
  if (first.part() && second.part() && first.part() != second.part()) return false;
  return !first.is_known() || !second.is_known() || first.key() == second.key();
}

bool SameGameRule::share_a_day(const StoredGame& a, const StoredGame& b) const {
  return texts_.date(a[Field::date]).day != 0 && texts_.date(b[Field::date]).day != 0 && may_share_day(a, b);
}

bool SameGameRule::share_a_round(const StoredGame& a, const StoredGame& b) const {
  const std::optional<int> round = round_of(a).number();
  return round && round == round_of(b).number() &&
         ((a[Field::event] != 0 && b[Field::event] != 0) || share_a_day(a, b));
}

bool SameGameRule::may_share_result(const StoredGame& a, const StoredGame& b) const {
  const Conclusion first = a.stated_outcome(texts_);
  const Conclusion second = b.stated_outcome(texts_);
  return (!first.winner || !second.winner || first.winner == second.winner) &&
         (!first.score || !second.score || first.score == second.score);
}

std::optional<TranscriptChange> transcript_change(const UprightGame& one, const UprightGame& other) {
  const StoredGame& a = *one.game;
  const StoredGame& b = *other.game;
  // Two games between the same players often share an opening, but hardly two thirds of their moves.
  constexpr std::size_t shortest_stub = 10;
  if (a.details->shape != b.details->shape || (a.details->start == nullptr) != (b.details->start == nullptr))
    return std::nullopt;
  std::span<const Square> shorter = one.moves;
  std::span<const Square> longer = other.moves;
  const bool is_cut_short = shorter.size() < longer.size() ? !a.is_complete : !b.is_complete;
  if (shorter.size() > longer.size()) std::swap(shorter, longer);
  const auto start =
      static_cast<std::size_t>(std::mismatch(shorter.begin(), shorter.end(), longer.begin()).first - shorter.begin());
  const auto end = static_cast<std::size_t>(std::mismatch(shorter.rbegin(), shorter.rend(), longer.rbegin()).first -
                                            shorter.rbegin());
  const auto in_place = static_cast<std::size_t>(
      std::inner_product(shorter.begin(), shorter.end(), longer.begin(), 0, std::plus{}, std::equal_to{}));
  // A move that was left out shifts all those after it.
  const std::size_t agreeing = std::min(std::max(in_place, start + end), shorter.size());
  const bool is_lengthened = is_cut_short && shorter.size() >= shortest_stub && 10 * agreeing >= 9 * shorter.size();
  if (!is_lengthened && (shorter.size() < shortest_stub || 3 * agreeing < 2 * longer.size())) return std::nullopt;
  return TranscriptChange{(is_lengthened ? shorter.size() : longer.size()) - agreeing, is_lengthened};
}

}  // namespace flipbook
