// What PAPP, the pairing program, prints and keeps: its lines of results or pairings, and its work file.

#include <algorithm>
#include <array>
#include <functional>
#include <list>
#include <map>
#include <set>
#include <utility>

#include "core/record/listed.h"
#include "formats/records/results/elo_sink.h"
#include "formats/records/results/list_builder.h"
#include "formats/records/results/list_words.h"
#include "formats/system/byte_vector.h"

namespace flipbook::papp_records {
namespace {

constexpr std::string_view next_round = "ronde-suivante";

struct Side {
  std::string_view id;
  ListedPlayer player;
};

/// "ASH Anna {FRA} (900001)", with the country before or after the id, or without.
std::optional<Side> take_side(std::string_view& text) {
  const std::string_view name = text.substr(0, length_before<'(', '{'>(text));
  text.remove_prefix(name.size());
  Side side{.player = {.name = trim(name)}};
  const auto take_country = [&] {
    if (take_mark(text, '{')) side.player.country = trim(take_until(text, '}'));
  };
  take_country();
  const auto id = take_mark(text, '(') ? take_player_id(text) : std::nullopt;
  if (!id || !take_mark(text, ')')) return std::nullopt;
  take_country();
  side.id = *id;
  return side;
}

struct PrintedLine {
  std::array<Side, 2> sides;
  ListedResult result;
};

/// "+16" is Black's lead, and "=" a draw.
std::optional<std::array<Margin, 2>> discs_from_margin(std::string_view text) {
  const std::optional<Margin> lead = text == "=" || text == "=0" ? Margin{} : parse_margin(text);
  const bool is_signed = text.starts_with('+') || text.starts_with('-') || lead == Margin{};
  return lead && is_signed ? discs_with_rest(Margin{(Margin::of(64).thousandths + lead->thousandths) / 2})
                           : std::nullopt;
}

/// A player with a bye stands alone on a line.
std::optional<Side> lone_player(std::string_view text) {
  const std::optional<Side> side = take_side(text);
  if (!side || side->id.empty() || !trim(text).empty()) return std::nullopt;
  const std::string_view name = side->player.name;
  // The lines of printed standings have a rank or discs in front.
  return !name.empty() && name.find_first_of("0123456789[:") == std::string_view::npos ? side : std::nullopt;
}

/// "3  ASH Anna (900001) -- BIRCH Bo (900002) 39/25".
std::optional<PrintedLine> printed_line(std::string_view text) {
  ListedResult result{.colour = Colour::black};
  if (starts_ignoring_case(text, "table")) text = trim(text.substr(5));
  result.table = take_while(text, is_digit);
  text = trim(text, ".:");
  const auto black = take_side(text);
  const bool has_dash = take_mark(text, '-');
  const auto white = has_dash && take_mark(text, '-') ? take_side(text) : std::nullopt;
  if (!black || !white) return std::nullopt;
  result.ids = {black->id, white->id};
  result.discs = discs_from_margin(trim(text));
  if (!result.discs && !trim(text).empty()) {
    const auto first = take_disc_count(text);
    const auto second = take_mark(text, '/') || take_mark(text, '-') ? take_disc_count(text) : std::nullopt;
    if (!first || !second || !trim(text).empty()) return std::nullopt;
    result.discs = {*first, *second};
  }
  return PrintedLine{{*black, *white}, result};
}

void read_printed(std::string_view text, ListBuilder& list) {
  while (!text.empty()) {
    const std::string_view line = trim(take_until(text, '\n'));
    if (const auto printed = printed_line(line)) {
      for (const Side& side : printed->sides) list.add_player(side.id, side.player);
      list.add_result(printed->result, line);
    } else if (const auto alone = list.has_results() ? lone_player(line) : std::nullopt) {
      list.add_player(alone->id, alone->player);
      list.add_bye(alone->id, line);
    } else if (const auto round = round_in_heading(trim(line, "*%"))) {
      list.start_round(*round);
    } else if (list.has_results() && is_stage_heading(line)) {
      list.start_stage(trim(line, "*%:"));
    } else if (line.starts_with("*** ") && line.ends_with(" ***")) {
      list.set_event(trim(line, "*"));
    } else if (contains(line, " -- ") || contains(line, '/')) {
      const bool has_player = contains(line, '(') || contains(line, " -- ");
      if (has_player) list.add_unreadable(line, "'ASH Anna (900001) -- BIRCH Bo (900002) 39/25'");
    }
  }
}

class WorkFile {
 public:
  explicit WorkFile(ListBuilder& list) : list_(list) { list_.start_round(round_); }

  void read(std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = trim(take_until(text, '\n'));
      if (line.starts_with("%_%")) {
        read_player(line.substr(3));
      } else if (line.starts_with("#_")) {
        read_setting(line);
      } else if (!line.starts_with('#')) {
        for (std::string_view rest = line.substr(0, line.find('%')); !rest.empty();)
          read_statement(trim(take_until(rest, ';')));
      }
    }
    for (const auto& [pairing, line] : waiting_) list_.add_result(pairing, line);
  }

 private:
  void read_setting(std::string_view line) {
    const std::string_view name = trim(take_until(line, '='));
    const std::string_view value = trim(line, ";\"");
    if (name == "#_Nom-Tournoi") list_.set_event(value);
    if (name == "#_Date") list_.set_date(value);
    if (name == "#_BQ-double") list_.set_brightwell(value);
  }

  /// "900002 BIRCH, Bo {FRA}".
  void read_player(std::string_view text) {
    const auto id = take_player_id(text);
    std::string name(trim(take_until(text, '{')));
    std::erase(name, ',');
    if (id) list_.add_player(*id, {.name = list_.keep(name), .country = trim(text, "}"), .is_new = true});
  }

  void read_statement(std::string_view statement) {
    if (statement.starts_with('(')) return read_game(statement);
    if (statement == "raz-couplage") return forget_waiting();
    if (statement == next_round) return end_round(statement);
    // "& +900001 -900002" says who is there, and may go on over several lines.
    std::string_view rest = trim(statement, "&");
    while (rest.starts_with('+') || rest.starts_with('-')) {
      const bool is_present = take_mark(rest, '+') || !take_mark(rest, '-');
      const auto id = take_player_id(rest);
      if (id) is_present ? void(present_.insert(*id)) : void(present_.erase(*id));
      rest = trim(rest);
    }
  }

  /// "(900001 39 900002 25)"; in mid-round "(900001 900002 39)" with Black's discs, or without any for a pairing.
  void read_game(std::string_view statement) {
    std::vector<std::string_view> words;
    for (std::string_view rest = trim(statement, "()"); !rest.empty(); rest = trim(rest))
      words.push_back(take_while(rest, std::not_fn(is_space)));
    const bool has_discs = words.size() == 4;
    const auto black = words.size() >= 2 && words.size() <= 4 ? take_player_id(words[0]) : std::nullopt;
    const auto white = black ? take_player_id(words[has_discs ? 2 : 1]) : std::nullopt;
    const auto first = has_discs ? take_disc_count(words[1]) : Margin{};
    const auto second = has_discs ? take_disc_count(words[3]) : Margin{};
    const auto entered = words.size() == 3 ? discs_with_rest(take_disc_count(words[2])) : std::nullopt;
    if (!black || !white || !first || !second || (words.size() == 3 && !entered) ||
        std::ranges::any_of(words, [](std::string_view left) { return !left.empty(); }))
      return list_.add_unreadable(statement, "'(900001 39 900002 25);'");
    ListedResult result{.ids = {*black, *white}, .discs = entered, .colour = Colour::black};
    if (has_discs) result.discs = {*first, *second};
    // The file is a log, in which a later word on a game replaces an earlier one.
    const auto [place, is_new] = places_.try_emplace(std::minmax(*black, *white));
    if (!is_new) waiting_.erase(place->second);
    place->second = waiting_.emplace(waiting_.end(), result, statement);
  }

  void forget_waiting() {
    waiting_.clear();
    places_.clear();
  }

  void end_round(std::string_view statement) {
    const bool may_have_bye = present_.size() <= 2 * waiting_.size() + 1;
    std::set<std::string_view> unpaired = may_have_bye ? present_ : std::set<std::string_view>();
    for (const auto& [result, line] : waiting_) {
      list_.add_result(result, line);
      for (const std::string_view id : result.ids) unpaired.erase(id);
    }
    if (unpaired.size() == 1) list_.add_bye(*unpaired.begin(), statement);
    forget_waiting();
    list_.start_round(++round_);
  }

  ListBuilder& list_;
  int round_ = 1;
  std::set<std::string_view> present_;
  /// The round's games so far with their statements, and where each pair's stands.
  std::list<std::pair<ListedResult, std::string_view>> waiting_;
  std::map<std::pair<std::string_view, std::string_view>, decltype(waiting_)::iterator> places_;
};

std::size_t start_of_work_file(std::string_view text) {
  return std::min({text.find("#_Nom-Tournoi"), text.find("raz-couplage;"), text.find("ronde-suivante;")}) !=
                 std::string_view::npos
             ? 0
             : std::string_view::npos;
}

class PappReader : public ListReader {
  void read(std::string_view text, ListBuilder& list) const override {
    list.set_program(listed_tags::papp);
    start_of_work_file(text) == 0 ? WorkFile(list).read(text) : read_printed(text, list);
  }
};

std::size_t recognise(const Head& head) {
  if (!contains(head.bytes, ';') && !contains(head.bytes, "--")) return std::string_view::npos;
  if (start_of_work_file(head.bytes) == 0) return 0;
  bool has_line = false;
  for (std::string_view rest = head.bytes; !rest.empty() && !has_line;) {
    const std::string_view line = take_until(rest, '\n');
    has_line = contains(line, "--") && printed_line(trim(line));
  }
  // Such a line may also be the caption of a game.
  const auto finds_game = [&](const Format& format) { return format.recognise(head) != std::string_view::npos; };
  return has_line && !finds_game(text_format) && !finds_game(grid_format) ? 0 : std::string_view::npos;
}

}  // namespace
}  // namespace flipbook::papp_records

constinit const flipbook::Format flipbook::papp_format{
    .name = "papp",
    .description = "the results, pairings and work file of the pairing program PAPP",
    .holds = {{Field::black, Field::white, Field::event, Field::date, Field::round}, {Aspect::result}},
    .recognise = papp_records::recognise,
    .open = open_reader<papp_records::PappReader>,
    .whole_file_bytes = most_list_bytes,
    .holds_only_results = true,
};
