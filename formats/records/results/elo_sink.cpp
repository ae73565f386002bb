#include "formats/records/results/elo_sink.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "core/base/per_thread.h"
#include "core/base/unicode.h"
#include "core/record/date.h"
#include "core/record/listed.h"
#include "core/replay/outcome.h"
#include "core/replay/replay.h"
#include "core/tournament/standings.h"
#include "formats/encoding/escape.h"
#include "formats/packing/packed_output.h"
#include "formats/records/results/list_builder.h"
#include "formats/records/syntax/text_memo.h"

namespace flipbook::elo_records {
namespace {

/// Commas part a player's cells, and each entry has one line.
std::string as_cell(std::string_view text) {
  std::string cell(text);
  std::ranges::replace_if(
      cell, [](char c) { return is_space(c) || c == ',' || c == '{'; }, ' ');
  cell.erase(std::unique(cell.begin(), cell.end(), [](char a, char b) { return a == ' ' && b == ' '; }), cell.end());
  return printable(trim(cell));
}

std::string as_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, is_space, ' ');
  return printable(line);
}

bool is_in_capitals(std::string_view word) {
  return word.size() > 1 && is_upper(word[0]) &&
         std::ranges::none_of(word, [](char c) { return is_letter(c) && !is_upper(c); }) && !word.ends_with('.');
}

/// "ASH, Anna". The surname is what stands before a comma, or is in capitals, or else comes first.
std::string name_cells(std::string_view name) {
  const auto cells = [](std::string_view surname, std::string_view first) {
    return as_cell(surname) + ", " + as_cell(first);
  };
  if (const std::size_t comma = name.find(','); comma != std::string_view::npos)
    return cells(name.substr(0, comma), name.substr(comma));
  std::string_view rest = name;
  const std::string_view first_word = take_until(rest, ' ');
  if (!is_in_capitals(first_word) && is_in_capitals(rest)) return cells(rest, first_word);
  for (std::string_view next = rest;
       is_in_capitals(first_word) && is_in_capitals(take_until(next, ' ')) && !next.empty();)
    rest = next;
  // What starts with a digit would be read as the points.
  return !rest.empty() && is_digit(rest[0]) ? cells(name, "") : cells(name.substr(0, name.size() - rest.size()), rest);
}

bool keeps_spelling(std::string_view name) {
  FLIPBOOK_PER_THREAD(memo, TextMemo<bool>);
  const auto work_out = [](std::string_view text, bool& is_kept) { is_kept = as_cell(name_cells(text)) == text; };
  return memo.recall(name, work_out).value;
}

std::string day_first(std::string_view text) {
  const Date date = parse_date(text);
  return date.day != 0 ? fmt::format("{:02}/{:02}/{:04}", date.day, date.month, date.year) : as_line(text);
}

/// From `listed_tags::headers`. Every results file has a line for its sender.
std::string header_lines(std::string_view headers) {
  std::string lines = contains(folded(headers), "%%sender") ? "" : "%%Sender: \n";
  while (!headers.empty()) {
    const std::string_view line = headers.substr(0, headers.find(" %%"));
    lines += (line.starts_with("%%") ? "" : "%%") + as_line(line) + '\n';
    headers = trim_front(headers.substr(line.size()));
  }
  return lines;
}

/// A line of the list of players.
struct PlayerLine {
  std::string id;
  std::string name;
  Entrant entrant;
};

/// From `listed_tags::idle_players`.
std::vector<PlayerLine> idle_players_in(std::string_view text) {
  const auto decimal = [](std::string_view number) {
    const std::optional<Margin> value = parse_margin(number);
    return value ? std::optional(value->thousandths / 1000.0) : std::nullopt;
  };
  std::vector<PlayerLine> lines;
  while (!text.empty()) {
    std::string_view rest = take_until(text, '|');
    std::array<std::string_view, 6> cells;
    for (std::string_view& cell : cells) cell = take_until(rest, ',');
    auto [rank, id, name, country, total, rating] = cells;
    const std::string number(trim(id, "+"));
    const std::optional<double> points = decimal(take_until(total, ' '));
    if (parse_integer(number))
      lines.push_back({number,
                       std::string(name),
                       {number, id.starts_with('+'), std::string(country), std::string(rating), points, decimal(total),
                        parse_integer(rank)}});
  }
  return lines;
}

void write_player(const PlayerLine& line, Buffer& out) {
  const Entrant& entrant = line.entrant;
  out << fmt::format("%_% {}{:>6}, {}, {}, {:>2}", entrant.is_new || line.id != entrant.id ? '+' : ' ', line.id,
                     name_cells(line.name), entrant.country.empty() ? "?" : as_cell(entrant.country),
                     entrant.points.value_or(0));
  if (entrant.discs || !entrant.rating.empty())
    out << fmt::format(", {}, {}", entrant.discs ? fmt::format("{}", *entrant.discs) : "",
                       parse_margin(entrant.rating).value_or(Margin{}).rounded());
  out << '\n';
}

void write_id(std::string_view id, Buffer& out) {
  constexpr std::size_t width = 6;
  out.repeat(' ', width - std::min(id.size(), width));
  out << id;
}

/// "(09)", "(34.5)".
void write_discs(float discs, Buffer& out) {
  const int whole = static_cast<int>(discs);
  if (static_cast<float>(whole) != discs || whole < 0) return void(out << fmt::format("({:02})", discs));
  out << (whole < 10 ? "(0" : "(") << whole << ')';
}

class EloSink : public GameSink {
 public:
  explicit EloSink(const std::string& path) : output_(path), reader_(jsonl_format.open({{"{}\n", {}, false}})) {}

  void add(std::string_view drafts) override {
    batch_.clear();
    reader_->parse({drafts}, batch_);
    std::vector<Verdict> verdicts(batch_.records.size());
    replay(batch_.records, verdicts);
    for (std::size_t game = 0; game < verdicts.size(); ++game) {
      const Record& record = batch_.records[game];
      event_.add({record, verdicts[game]}, {});
      const bool has_ending = record.result.ending != Ending::played_out && record.result.ending != Ending::tie_break;
      // The file is published, and a game's comment may be anybody's private text.
      const std::string_view remark = record.details->is_listed ? record[Field::comment] : "";
      remarks_.push_back(has_ending ? std::string(to_string(record.result.ending)) : as_line(remark));
      if (idle_.empty()) idle_ = idle_players_in(record.tag(listed_tags::idle_players));
      if (headers_.empty()) headers_ = record.tag(listed_tags::headers);
      if (site_.empty()) site_ = record[Field::site];
      if (event_name_.empty()) event_name_ = record[Field::event];
      for (const std::string_view day : {record[Field::date], record.tag(listed_tags::last_day)}) {
        if (day.empty() || day == latest_day_) continue;
        latest_day_ = day;
        days_.insert(parse_date(day).day != 0 ? to_string(parse_date(day)) : std::string(day));
      }
      Aspects lost;
      lost.add(aspect_of(Field::site), !record[Field::site].empty() && record[Field::site] != site_);
      lost.add(Aspect::tags, !record.tag(listed_tags::headers).empty() && record.tag(listed_tags::headers) != headers_);
      lost.add(aspect_of(Field::event), !record[Field::event].empty() && record[Field::event] != event_name_);
      lost.add(aspect_of(Field::date), days_.size() > 1 && record.tag(listed_tags::last_day).empty());
      losses_.add(lost);
    }
  }

  std::vector<Output*> finish() override {
    Buffer out;
    out << "%%Tournament: " << as_line(event_name_) << "\n%%Country: " << as_line(site_) << "\n%%Date: ";
    if (!days_.empty()) out << day_first(*days_.begin());
    if (days_.size() > 1) out << " - " << day_first(*days_.rbegin());
    out << '\n' << header_lines(headers_) << "\n%%Creator: flipbook\n\n";
    number_players();
    write_players(out);
    write_results(out);
    output_.write(out.view());
    output_.close();
    return {&output_};
  }

  Losses losses() const override { return losses_; }
  bool replaces_file() const override { return output_.replaces_file(); }
  std::vector<std::string> notes() const override {
    if (invented_ids_ == 0) return {};
    return {
        fmt::format("the federation's ids of {} are not known, so they are marked as new and numbered from {}; "
                    "--results takes them from a list",
                    counted(invented_ids_, "player"), first_invented_id)};
  }

 private:
  void number_players() {
    ids_.assign(event_.player_count(), "??????");
    std::set<std::string> taken;
    for (std::size_t player = 1; player < ids_.size(); ++player)
      taken.insert(ids_[player] = event_.entrant(static_cast<Player>(player)).id);
    for (const PlayerLine& line : idle_) taken.insert(line.id);
    std::uint64_t next = first_invented_id;
    for (std::string& id : std::span(ids_).subspan(1)) {
      if (parse_integer(id).value_or(0) > 0) continue;
      while (taken.contains(id = std::to_string(next))) ++next;
      ++next, ++invented_ids_;
    }
  }

  /// A whole list keeps its own order and totals, whether or not they are a ranking.
  void write_players(Buffer& out) const {
    const bool is_whole = event_.is_whole_list(event_.pairings());
    std::vector<PlayerLine> lines;
    std::vector<bool> is_written(ids_.size());
    const auto add = [&](Player player, double points, std::optional<double> discs) {
      PlayerLine line{ids_[index_of(player)], std::string(event_.name(player)), event_.entrant(player)};
      Entrant& entrant = line.entrant;
      is_written[index_of(player)] = true;
      // A list without names stays one.
      if (line.name == '#' + line.id && !entrant.points) return;
      if (!is_whole || !entrant.points) entrant.points = points;
      if (!is_whole || !entrant.discs) entrant.discs = discs;
      lines.push_back(std::move(line));
    };
    for (const Standing& row : standings_of(event_, event_.pairings(), {}).rows) add(row.number, row.points, row.discs);
    for (std::size_t player = 1; player < ids_.size(); ++player) {
      if (!is_written[player]) add(static_cast<Player>(player), 0, 0);
    }
    std::ranges::copy_if(idle_, std::back_inserter(lines),
                         [&](const PlayerLine& line) { return std::ranges::count(ids_, line.id) == 0; });
    if (is_whole)
      std::ranges::stable_sort(lines, {},
                               [](const PlayerLine& line) { return std::pair(!line.entrant.rank, line.entrant.rank); });
    out << "%        ID, NAME, Firstname, COUNTRY, score, disc-count, rating\n";
    for (const PlayerLine& line : lines) write_player(line, out);
  }

  void write_results(Buffer& out) const {
    const std::vector<Pairing>& pairings = event_.pairings();
    // Games without a round come before any heading. A list's rounds may start again, and then keep their order.
    const bool is_in_order =
        std::ranges::all_of(pairings, [](const Pairing& pairing) { return pairing.is_listed || pairing.is_bye(); });
    const auto place = [&](std::size_t index) {
      const Round& round = event_.round(pairings[index]);
      return std::tuple(round.is_stage(), round.is_known(),
                        round.is_stage() || (is_in_order && event_.has_parts()) ? 0 : round.number().value_or(0));
    };
    std::vector<std::size_t> order(pairings.size());
    std::iota(order.begin(), order.end(), 0);
    if (!std::ranges::is_sorted(order, {}, place)) std::ranges::stable_sort(order, {}, place);
    const Pairing* previous = nullptr;
    for (const std::size_t index : order) {
      const Pairing& pairing = pairings[index];
      if (previous == nullptr || previous->round != pairing.round) write_heading(pairing, previous, out);
      write_result(pairing, remarks_[index], out);
      previous = &pairing;
    }
    if (previous == nullptr || !event_.round(*previous).is_stage()) out << "\n\n%%Added results\n";
  }

  void write_heading(const Pairing& pairing, const Pairing* previous, Buffer& out) const {
    const Round& round = event_.round(pairing);
    if (!round.is_stage()) return void(round.is_known() ? out << "\n%Round: " << round.key() << "\n\n" : out << '\n');
    const bool is_first_stage = previous == nullptr || !event_.round(*previous).is_stage();
    const bool is_named =
        event_.round_text(pairing) != listed_tags::added_results_round && is_stage_heading(event_.round_text(pairing));
    if (is_first_stage || !is_named) out << "\n\n%%Added results\n";
    if (is_named) out << '%' << as_line(event_.round_text(pairing)) << '\n';
  }

  void write_result(const Pairing& pairing, const std::string& remark, Buffer& out) const {
    const std::string& first = ids_[index_of(pairing[Colour::black])];
    if (pairing.is_bye()) return void(out << '%' << first << " had a bye\n");
    if (pairing.is_double_forfeit())
      return void(
          out << fmt::format("%{} and {} {}\n", first, ids_[index_of(pairing[Colour::white])], double_forfeit_remark));
    const char sign = pairing.winner == Winner::black ? '>' : pairing.winner == Winner::white ? '<' : '=';
    write_id(first, out);
    out << ' ';
    if (pairing.discs) write_discs(pairing.discs->black, out);
    out << sign;
    if (pairing.discs) write_discs(pairing.discs->white, out);
    write_id(ids_[index_of(pairing[Colour::white])], out << ' ');
    const std::string more = (pairing.has_colours ? " B" : "") + (remark.empty() ? "" : " %" + remark);
    if (!pairing.discs && !more.empty()) out << '\n' << continuation_remark;
    out << more << '\n';
  }

  PackedOutput output_;
  std::unique_ptr<Reader> reader_;
  Batch batch_;
  Event event_;
  /// By pairing.
  std::vector<std::string> remarks_;
  std::vector<PlayerLine> idle_;
  std::string event_name_;
  std::string site_;
  std::string headers_;
  std::set<std::string> days_;
  std::string latest_day_;
  /// By player.
  std::vector<std::string> ids_;
  std::uint64_t invented_ids_ = 0;
  Losses losses_;
};

bool is_list_tag(std::string_view name) {
  using namespace listed_tags;
  const auto is_either = [&](const ByColour& tag) { return std::ranges::count(tag.names, name) > 0; };
  return is_either(id) || is_either(country) || is_either(total) || is_either(rank) ||
         is_one_of(name,
                   {colours, winner, discs, part, last_day, headers, brightwell, program, result_count, idle_players});
}

}  // namespace

std::string_view refuses(const Game& game) {
  if (game.record.shape() != Shape{}) return "a results file holds only 8x8 games";
  const Conclusion outcome = outcome_of(game.record, game.verdict);
  return outcome.winner || outcome.score || game.record.result.ending == Ending::bye ? "" : "it has no result";
}

Aspects draft(const Game& game, Buffer& out) {
  const Record& record = game.record;
  jsonl_format.write(game, out);
  Aspects lost;
  lost.add(Aspect::tags,
           std::ranges::any_of(record.details->tags, [](const Tag& tag) { return !is_list_tag(tag.name); }));
  lost.add(Aspect::date_detail, parse_date(record[Field::date]).says_more);
  lost.add(aspect_of(Field::comment), !record[Field::comment].empty() &&
                                          (record.result.ending != Ending::played_out || !record.details->is_listed));
  lost.add(aspect_of(Field::round), Round(record[Field::round]).is_stage() && !is_stage_heading(record[Field::round]));
  for (const Colour colour : both_colours) lost.add(Aspect::spelling, !keeps_spelling(record.player(colour)));
  return lost;
}

std::unique_ptr<GameSink> open_sink(const std::string& path) { return std::make_unique<EloSink>(path); }

}  // namespace flipbook::elo_records
