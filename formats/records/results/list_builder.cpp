#include "formats/records/results/list_builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "core/record/date.h"
#include "core/record/listed.h"

namespace flipbook {
namespace {

/// A longer remark is a sentence about the event.
constexpr std::size_t longest_heading = 48;

bool mentions(std::string_view plain, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(plain, part); });
}

std::string day_first_date(std::string_view text) {
  text = trim(text);
  std::string_view rest = text;
  const auto day = parse_integer(take_until(rest, '/'));
  const auto month = parse_integer(take_until(rest, '/'));
  const auto year = parse_integer(rest);
  const bool is_date =
      day && month && year && *day >= 1 && *day <= 31 && *month >= 1 && *month <= 12 && rest.size() == 4;
  return is_date ? to_string(Date{*year, *month, *day}) : std::string(text);
}

Ending ending_in_remark(std::string_view remark) {
  const std::string plain = folded(trim(remark, "()."));
  if (is_one_of(plain, {"walkover", "forfait", "no show"})) return Ending::forfeited;
  // One letter is a colour or a note, and no ending.
  return plain.size() > 1 ? parse_ending(plain).value_or(Ending::played_out) : Ending::played_out;
}

}  // namespace

void ListBuilder::set_date(std::string_view text) {
  const std::size_t dash = contains(text, '/') ? text.find('-') : text.find(" - ");
  date_ = keep(day_first_date(text.substr(0, dash)));
  last_day_ = dash == std::string_view::npos ? "" : keep(day_first_date(trim(text.substr(dash), "-")));
}

void ListBuilder::start_round(int number) {
  if (number < round_number_ || (number == round_number_ && round_has_results_)) ++part_;
  round_has_results_ = false;
  round_ = keep(std::to_string(round_number_ = number));
}

void ListBuilder::set_headings() {
  builder_.set(Field::event, event_);
  builder_.set(Field::date, date_);
  builder_.set(Field::site, site_);
  builder_.set(Field::round, round_);
  if (!last_day_.empty()) builder_.add_tag(listed_tags::last_day, last_day_);
  if (part_ > 1) builder_.add_tag(listed_tags::part, keep(std::to_string(part_)));
  has_results_ = round_has_results_ = true;
}

void ListBuilder::set_player(Colour colour, std::string_view id) {
  if (id.empty()) return;
  const auto found = players_.find(id);
  const ListedPlayer player = found != players_.end() ? found->second : ListedPlayer{};
  const bool is_black = colour == Colour::black;
  builder_.set(is_black ? Field::black : Field::white,
               player.name.empty() ? builder_.joined("#", "", id) : player.name);
  builder_.set(is_black ? Field::black_rating : Field::white_rating, player.rating);
  builder_.add_tag(listed_tags::id[colour], player.is_new ? builder_.joined("+", "", id) : id);
  if (!player.country.empty()) builder_.add_tag(listed_tags::country[colour], player.country);
  if (!player.total.empty()) builder_.add_tag(listed_tags::total[colour], player.total);
}

void ListBuilder::set_result(const ListedResult& listed, std::string_view text) {
  Result& result = builder_.result();
  if (listed.winner) result = Result::of(*listed.winner);
  if (!listed.discs) return;
  const auto [black, white] = *listed.discs;
  const Winner by_discs = winner_by(black.thousandths - white.thousandths);
  const std::string written = fmt::format("{}-{}", black.thousandths / 1000.0, white.thousandths / 1000.0);
  if (listed.winner != by_discs && listed.winner && black == Margin::of(32) && white == black) {
    result.ending = Ending::tie_break;
    return;
  }
  if (black.is_whole() && white.is_whole()) {
    result = Result::of(Score{black.rounded(), white.rounded()}, Scoring::tournament);
  } else {
    result = Result::of(by_discs);
    builder_.add_tag(listed_tags::discs, keep(written));
  }
  if (black.thousandths + white.thousandths > Margin::of(64).thousandths)
    builder_.warn(Fault::too_many_discs, text.data(), fmt::format("{} is more than the board's 64 discs", written));
  // Some lists put 0-0 for discs that they do not know.
  const bool is_drawn = listed.winner == Winner::draw && ending_in_remark(listed.remark) != Ending::forfeited;
  if (result.is_double_forfeit() && is_drawn) builder_.add_tag(listed_tags::winner, to_string(Winner::draw));
  if (!listed.winner || listed.winner == by_discs) return;
  builder_.add_tag(listed_tags::winner, to_string(*listed.winner));
  const std::string_view name = builder_.get(listed.winner == Winner::black ? Field::black : Field::white);
  builder_.warn(Fault::sign_contradicts, text.data(),
                fmt::format("the sign says {}, but the discs are {}; the sign counts",
                            listed.winner == Winner::draw ? "that it is a draw"
                                                          : fmt::format("that {} won", name.empty() ? "?" : name),
                            written));
}

void ListBuilder::add_result(ListedResult result, std::string_view text) {
  if (result.colour == Colour::white) {
    std::swap(result.ids[0], result.ids[1]);
    if (result.discs) std::swap((*result.discs)[0], (*result.discs)[1]);
    if (result.winner && result.winner != Winner::draw)
      result.winner = result.winner == Winner::black ? Winner::white : Winner::black;
  }
  set_headings();
  builder_.set_listed();
  set_player(Colour::black, result.ids[0]);
  set_player(Colour::white, result.ids[1]);
  if (!result.colour) builder_.add_tag(listed_tags::colours, "unknown");
  if (!result.table.empty()) builder_.add_tag(listed_tags::table, result.table);
  set_result(result, text);
  const Ending ending = ending_in_remark(result.remark);
  ending != Ending::played_out&& ending != Ending::bye ? void(builder_.result().ending = ending)
                                                       : builder_.set(Field::comment, result.remark);
  builder_.finish(text);
}

void ListBuilder::add_bye(std::string_view id, std::string_view text) {
  set_headings();
  set_player(Colour::black, id);
  builder_.result() = Result::of(Winner::black);
  builder_.result().ending = Ending::bye;
  builder_.finish(text);
}

void ListBuilder::add_unreadable(std::string_view text, std::string_view expected) {
  builder_.set_listed();
  builder_.fail(Fault::syntax, text.data(), fmt::format("{} is no result such as {}", quoted_briefly(text), expected));
  builder_.finish(text);
}

std::optional<std::string_view> take_player_id(std::string_view& text) {
  constexpr std::size_t most_digits = 9;
  std::string_view rest = trim_front(text);
  if (!take_while(rest, [](char c) { return c == '?'; }).empty()) return text = rest, "";
  std::string_view digits = take_while(rest, is_digit);
  if (digits.empty() || digits.size() > most_digits) return std::nullopt;
  take_while(digits, [](char c) { return c == '0'; });
  text = rest;
  return digits;
}

std::optional<Margin> take_disc_count(std::string_view& text) {
  text = trim_front(text);
  const std::string_view number = take_while(text, [](char c) { return is_digit(c) || c == '.'; });
  return number.find('.') <= 3 || number.size() <= 3 ? parse_margin(number) : std::nullopt;
}

bool take_mark(std::string_view& text, char mark) {
  const std::string_view rest = trim_front(text);
  if (rest.starts_with(mark)) text = rest.substr(1);
  return rest.starts_with(mark);
}

std::optional<int> round_in_heading(std::string_view heading) {
  if (heading.size() > longest_heading || is_stage_heading(heading)) return std::nullopt;
  const std::string plain = folded(heading);
  if (mentions(plain, {"after", "apres", "withdr", "from", "until", "bye"})) return std::nullopt;
  for (const std::string_view word : {"round", "ronde", "runde", "ronda", "turno"}) {
    const std::size_t at = plain.find(word);
    if (at == std::string::npos) continue;
    std::string_view after = trim(std::string_view(plain).substr(at + word.size()), ":#.");
    const std::string_view number =
        after.empty() ? trim(std::string_view(plain).substr(0, at)) : take_while(after, is_digit);
    if (number.size() <= 3 && (after.empty() || !is_letter(after[0]))) return parse_integer(number);
  }
  return std::nullopt;
}

bool is_stage_heading(std::string_view heading) {
  if (heading.size() > longest_heading) return false;
  const std::string plain = folded(heading);
  if (mentions(plain, {"ranking", "standing", "classement", "classifica", "http", "final score"})) return false;
  return mentions(plain, {"added results", "final", "playoff", "play-off", "play off", "3/4", "3rd place",
                          "third place", "3rd and 4th", "departage"}) ||
         is_one_of(plain, {"round po", "round f", "round sf", "round sf1", "round sf2", "round 3p"});
}

}  // namespace flipbook
