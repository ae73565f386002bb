#include "formats/records/results/list_builder.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/limits.h"
#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "core/record/date.h"
#include "core/record/listed.h"
#include "formats/system/byte_vector.h"

namespace flipbook {
namespace {

/// A longer remark is a sentence about the event.
constexpr std::size_t longest_heading = 48;
constexpr std::size_t most_results = 250'000;

struct TooManyResults {};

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
  if (remark.empty()) return Ending::played_out;
  const std::string plain = folded(trim(remark, "()."));
  if (is_one_of(plain, {"walkover", "forfait", "no show"})) return Ending::forfeited;
  // One letter is a colour or a note, and no ending.
  return plain.size() > 1 ? parse_ending(plain).value_or(Ending::played_out) : Ending::played_out;
}

}  // namespace

ListBuilder::ListBuilder(Batch& batch, std::string_view text) : builder_(batch) {
  // A list is one block, and most of its lines are results.
  constexpr std::size_t shortest_result = 16;
  batch.records.reserve(std::min(count_lines(text), text.size() / shortest_result) + 1);
}

void ListBuilder::finish_record(std::string_view text) {
  if (builder_.batch().records.size() == most_results) throw TooManyResults();
  builder_.finish(text);
}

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

void ListBuilder::set_brightwell(std::string_view text) {
  const std::optional<Margin> constant = parse_margin(text);
  if (constant && constant->thousandths >= 0) brightwell_ = keep(fmt::format("{}", constant->thousandths / 1000.0));
}

void ListBuilder::add_header(std::string_view line) {
  // Every result carries them.
  if (headers_.size() + line.size() >= limits::name_bytes)
    return builder_.warn(Fault::too_large, line.data(), "the list's header is too long to keep this line");
  headers_ = headers_.empty() ? line : builder_.joined(headers_, " ", line);
}

void ListBuilder::add_player(std::string_view id, const ListedPlayer& player) {
  players_.entry(id, {}) = {player, player.is_new ? keep('+' + std::string(id)) : id,
                            player.rank != 0 ? keep(std::to_string(player.rank)) : ""};
}

void ListBuilder::set_headings() {
  builder_.set(Field::event, event_);
  builder_.set(Field::date, date_);
  builder_.set(Field::site, site_);
  builder_.set(Field::round, round_);
  if (!last_day_.empty()) builder_.add_tag(listed_tags::last_day, last_day_);
  if (part_ > 1) builder_.add_tag(listed_tags::part, keep(std::to_string(part_)));
  if (!program_.empty()) builder_.add_tag(listed_tags::program, program_);
  if (!headers_.empty()) builder_.add_tag(listed_tags::headers, headers_);
  if (!brightwell_.empty()) builder_.add_tag(listed_tags::brightwell, brightwell_);
  has_results_ = round_has_results_ = true;
}

void ListBuilder::set_player(Colour colour, std::string_view id) {
  if (id.empty()) return;
  Member& member = players_.entry(id, {.id_tag = id});
  member.has_played = true;
  const ListedPlayer& player = member.player;
  const bool is_black = colour == Colour::black;
  builder_.set(is_black ? Field::black : Field::white,
               player.name.empty() ? builder_.joined("#", "", id) : player.name);
  builder_.set(is_black ? Field::black_rating : Field::white_rating, player.rating);
  builder_.add_tag(listed_tags::id[colour], member.id_tag);
  if (!player.country.empty()) builder_.add_tag(listed_tags::country[colour], player.country);
  if (!player.total.empty()) builder_.add_tag(listed_tags::total[colour], player.total);
  if (!member.rank_tag.empty()) builder_.add_tag(listed_tags::rank[colour], member.rank_tag);
}

void ListBuilder::set_result(const ListedResult& listed, std::string_view text) {
  Result& result = builder_.result();
  if (listed.winner) result = Result::of(*listed.winner);
  if (!listed.discs) return;
  const auto [black, white] = *listed.discs;
  const Winner by_discs = winner_by(black.thousandths - white.thousandths);
  const auto written = [&discs = *listed.discs] {
    return fmt::format("{}-{}", discs[0].thousandths / 1000.0, discs[1].thousandths / 1000.0);
  };
  if (listed.winner != by_discs && listed.winner && black == Margin::of(32) && white == black) {
    result.ending = Ending::tie_break;
    return;
  }
  const bool is_whole = black.is_whole() && white.is_whole();
  const int sum = black.thousandths + white.thousandths;
  result = is_whole ? Result::of(Score{black.rounded(), white.rounded()}, Scoring::tournament) : Result::of(by_discs);
  // Elsewhere a score's empty squares go to the winner.
  if (!is_whole || (sum > 0 && sum < Margin::of(64).thousandths)) builder_.add_tag(listed_tags::discs, keep(written()));
  if (sum > Margin::of(64).thousandths)
    builder_.warn(Fault::too_many_discs, text.data(), fmt::format("{} is more than the board's 64 discs", written()));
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
                            written()));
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
  if (!builder_.failed() && (result.winner || result.discs)) {
    ++result_count_;
    last_result_ = builder_.batch().records.size();
  }
  finish_record(text);
}

void ListBuilder::add_bye(std::string_view id, std::string_view text) {
  set_headings();
  set_player(Colour::black, id);
  builder_.result() = Result::of(Winner::black);
  builder_.result().ending = Ending::bye;
  finish_record(text);
}

void ListBuilder::add_unreadable(std::string_view text, std::string_view expected) {
  add_failure(text, fmt::format("{} is no result such as {}", quoted_briefly(text), expected));
}

void ListBuilder::add_failure(std::string_view text, std::string_view message) {
  builder_.set_listed();
  builder_.fail(Fault::syntax, text.data(), message);
  finish_record(text);
}

std::string ListBuilder::idle_players() const {
  std::vector<const Member*> idle;
  for (const Member& member : players_.values()) {
    if (!member.has_played) idle.push_back(&member);
  }
  std::ranges::sort(idle, {}, [](const Member* member) { return std::pair(member->player.rank, member->id_tag); });
  std::string text;
  for (const Member* member : idle) {
    const ListedPlayer& player = member->player;
    for (const std::string_view cell :
         {member->rank_tag, member->id_tag, player.name, player.country, player.total, player.rating}) {
      std::ranges::replace_copy_if(
          cell, std::back_inserter(text), [](char c) { return c == ',' || c == '|'; }, ' ');
      text += ',';
    }
    text.back() = '|';
  }
  return std::string(trim(text, "|"));
}

void ListBuilder::finish() {
  const auto is_ranked = [](const Member& member) { return member.player.rank != 0; };
  if (!last_result_ || std::ranges::none_of(players_.values(), is_ranked)) return;
  Batch& batch = builder_.batch();
  Record& last = batch.records[*last_result_];
  std::vector<Tag> tags(last.details->tags.begin(), last.details->tags.end());
  tags.push_back({listed_tags::result_count, keep(std::to_string(result_count_))});
  if (const std::string idle = idle_players(); !idle.empty()) tags.push_back({listed_tags::idle_players, keep(idle)});
  Details details = *last.details;
  details.tags = batch.arena.keep_all<Tag>(tags);
  last.details = batch.arena.keep_one(details);
}

void ListReader::parse(const Block& block, Batch& batch) const {
  try {
    ListBuilder list(batch, block.bytes);
    read(block.bytes, list);
  } catch (const TooManyResults&) {
    batch.clear();
    RecordBuilder builder(batch);
    builder.set_listed();
    builder.fail(Fault::too_large, nullptr, fmt::format("the list has more than {} results", most_results));
    builder.finish(block.bytes);
  }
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
