// The results file that directors send to the World Othello Federation: reading. elo_sink.cpp writes it.

#include <algorithm>
#include <vector>

#include "core/base/unicode.h"
#include "core/record/listed.h"
#include "formats/records/results/elo_sink.h"
#include "formats/records/results/list_builder.h"
#include "formats/records/results/list_words.h"

namespace flipbook::elo_records {
namespace {

[[gnu::always_inline]] inline std::optional<Margin> take_bracketed_discs(std::string_view& text) {
  std::string_view rest = text;
  const std::optional<Margin> discs = take_mark(rest, '(') ? take_disc_count(rest) : std::nullopt;
  if (!discs || !take_mark(rest, ')')) return std::nullopt;
  text = rest;
  return discs;
}

/// "900001 (39)>(25) 900002 B", with or without the discs and the colour. False if it is no result.
bool take_result(std::string_view& text, ListedResult& result) {
  const auto first = take_player_id(text);
  const auto first_discs = take_bracketed_discs(text);
  if (take_mark(text, '>')) {
    result.winner = Winner::black;
  } else if (take_mark(text, '<')) {
    result.winner = Winner::white;
  } else if (take_mark(text, '=')) {
    result.winner = Winner::draw;
  }
  const auto second_discs = take_bracketed_discs(text);
  const auto second = take_player_id(text);
  if (!first || !second || !result.winner || first_discs.has_value() != second_discs.has_value()) return false;
  result.ids = {*first, *second};
  if (first_discs && second_discs) result.discs = {*first_discs, *second_discs};
  if (take_mark(text, 'B') || take_mark(text, 'b')) {
    result.colour = Colour::black;
  } else if (take_mark(text, 'W') || take_mark(text, 'w')) {
    result.colour = Colour::white;
  }
  text = trim_front(text);
  return true;
}

/// Replaces `results` with the line's. False unless the whole line is results.
bool read_results_in(std::string_view line, std::vector<ListedResult>& results) {
  std::string_view rest = trim(take_until(line, '%'));
  results.clear();
  while (!rest.empty()) {
    if (!take_result(rest, results.emplace_back())) return false;
  }
  if (!results.empty()) results.back().remark = trim(line, "%");
  return !results.empty();
}

/// Removes a cell with a number, which may have a decimal comma: "0,5". Where the cells are parted by bare commas too,
/// only a half is taken for one, and not after 0, since a player may have no points and 5 discs.
std::string take_number_cell(std::string_view& cells) {
  const std::string_view whole = take_until(cells, ',');
  std::string number(trim(whole));
  std::string_view rest = cells;
  const std::string_view next = take_until(rest, ',');
  const std::string_view fraction = next.substr(0, next.find_last_not_of(" \t") + 1);
  const bool is_spaced = !whole.empty() && is_space(whole[0]) && (rest.empty() || is_space(rest[0]));
  const bool is_decimal = is_spaced ? is_one_of(fraction, {"5", "50", "0", "00"})
                                    : fraction == "5" && (number != "0" || std::ranges::count(rest, ',') == 1);
  if (!is_decimal || !parse_integer(number)) return number;
  cells = rest;
  return number + '.' + std::string(fraction);
}

class EloParser {
 public:
  explicit EloParser(ListBuilder& list) : list_(list) {}

  /// The players may come after their results.
  void read_players(std::string_view text) {
    while (!text.empty()) {
      const std::string_view line = trim(take_until(text, '\n'));
      if (!line.starts_with('%')) continue;
      const std::string_view cells = trim(line, "%_");
      if (starts_ignoring_case(cells, "id,")) has_disc_column_ = contains(folded(cells), "disc");
      if (line.starts_with("%_%")) read_player(line.substr(3));
    }
  }

  void read_results(std::string_view text) {
    std::vector<ListedResult> results;
    while (!text.empty()) {
      const std::string_view line = trim(take_until(text, '\n'));
      if (line.empty() || line.starts_with("%_")) continue;
      if (line.starts_with('%')) {
        read_remark(line);
        continue;
      }
      if (!read_results_in(line, results)) {
        list_.add_unreadable(line, "'900001 (39)>(25) 900002 B'");
        continue;
      }
      if (text.starts_with(continuation_remark)) {
        std::string_view more = take_until(text, '\n').substr(continuation_remark.size());
        if (take_mark(more, 'B')) results.back().colour = Colour::black;
        results.back().remark = trim(more, "%");
      }
      for (const ListedResult& result : results) list_.add_result(result, line);
    }
    list_.finish();
  }

 private:
  /// "+900002, BIRCH, Bo, FRA, 0, 25, 0". The cells after the name are told by their looks, since writers leave any
  /// out.
  void read_player(std::string_view cells) {
    ListedPlayer player{.is_new = take_mark(cells, '+')};
    const auto id = take_player_id(cells);
    if (!id || id->empty()) return;
    player.rank = ++player_count_;
    take_mark(cells, ',');
    const std::string_view surname = trim(take_until(cells, ','));
    std::string_view first_name = trim(take_until(cells, ','));
    first_name = trim(first_name.substr(0, first_name.find_first_of("{\t")));
    if (!first_name.empty() && is_digit(first_name[0])) first_name = {};
    player.name = surname.empty() || first_name.empty()
                      ? (surname.empty() ? first_name : surname)
                      : list_.keep(std::string(surname) + ' ' + std::string(first_name));
    std::vector<std::string_view> numbers;
    while (!cells.empty()) {
      const std::string_view cell = list_.keep(take_number_cell(cells));
      if (numbers.empty() && !cell.empty() && std::ranges::all_of(cell, is_letter)) player.country = cell;
      if (numbers.empty() && (cell.empty() || !is_digit(cell[0]))) continue;
      if (!cell.empty() && !parse_margin(cell)) break;
      numbers.push_back(cell);
    }
    if (!numbers.empty())
      player.total = numbers.size() > 1 && has_disc_column_ && !numbers[1].empty()
                         ? list_.keep(std::string(numbers[0]) + ' ' + std::string(numbers[1]))
                         : numbers[0];
    if (numbers.size() > 2 && has_disc_column_ && numbers[2] != "0") player.rating = numbers[2];
    list_.add_player(*id, player);
  }

  void read_remark(std::string_view line) {
    const std::string_view remark = trim(line, "%");
    std::string_view value = remark;
    const std::string_view label = line.starts_with("%%") ? trim(take_until(value, ':')) : "";
    value = trim(value);
    if (equal_ignoring_case(label, "tournament")) return list_.set_event(value);
    if (equal_ignoring_case(label, "country")) return list_.set_site(value);
    if (equal_ignoring_case(label, "date")) return list_.set_date(value);
    if (equal_ignoring_case(label, "creator") && starts_ignoring_case(value, listed_tags::flipthedisc))
      list_.set_program(listed_tags::flipthedisc);
    if (is_one_of(label, {"creator", "creationdate"}) || read_absences(remark, line)) return;
    if (equal_ignoring_case(label, "sender")) return value.empty() ? void() : list_.add_header(line);
    if (starts_ignoring_case(remark, "added results")) return list_.start_stage(listed_tags::added_results_round);
    if (const auto round = round_in_heading(remark)) return list_.start_round(*round);
    if (list_.has_results() && is_stage_heading(remark)) list_.start_stage(trim(remark, ":"));
    if (!list_.has_results() && !label.empty() && !value.empty()) list_.add_header(line);
  }

  /// "6813 had a bye", "5525 and 10087 bye", "12 and 34 both forfeited".
  bool read_absences(std::string_view remark, std::string_view line) {
    std::vector<std::string_view> ids;
    while (const auto id = take_player_id(remark)) {
      ids.push_back(*id);
      remark = trim(remark, ",.");
      if (remark.starts_with("and ")) remark.remove_prefix(4);
    }
    if (ids.size() == 2 && remark == double_forfeit_remark) {
      list_.add_result({{ids[0], ids[1]}, {}, std::array<Margin, 2>{}, Colour::black, "forfeit"}, line);
      return true;
    }
    if (ids.empty() ||
        !is_one_of(remark, {"bye", "had a bye", "has a bye", "had bye", "has bye", "had byes", "gets a bye"}))
      return false;
    for (const std::string_view id : ids) list_.add_bye(id, line);
    return true;
  }

  ListBuilder& list_;
  std::size_t player_count_ = 0;
  bool has_disc_column_ = true;
};

class EloReader : public ListReader {
  void read(std::string_view text, ListBuilder& list) const override {
    EloParser parser(list);
    parser.read_players(text);
    parser.read_results(text);
  }
};

std::size_t recognise(const Head& head) {
  // The first lines show it, and looking further would slow every other file's start.
  constexpr std::size_t most_lines = 40;
  std::string_view rest = head.bytes;
  std::vector<ListedResult> results;
  for (std::size_t lines = 0; !rest.empty() && lines < most_lines; ++lines) {
    const std::string_view line = trim(take_until(rest, '\n'));
    const bool is_player = line.starts_with("%_%") && contains(line, ',') && !contains(head.bytes, "ronde-suivante");
    const bool is_result = line.find_first_of("<>=") != std::string_view::npos && read_results_in(line, results);
    if (starts_ignoring_case(line, "%%tournament:") || is_player || is_result)
      return static_cast<std::size_t>(line.data() - head.bytes.data());
  }
  return std::string_view::npos;
}

}  // namespace
}  // namespace flipbook::elo_records

constinit const flipbook::Format flipbook::elo_format{
    .name = "elo",
    .description = "the World Othello Federation's results file",
    .extensions = "elo",
    .holds = {{Field::black, Field::white, Field::event, Field::date, Field::round, Field::site, Field::black_rating,
               Field::white_rating, Field::comment},
              {Aspect::result, Aspect::ending, Aspect::tags}},
    .recognise = elo_records::recognise,
    .open = open_reader<elo_records::EloReader>,
    .refuses = elo_records::refuses,
    .write = elo_records::draft,
    .open_sink = elo_records::open_sink,
    .whole_file_bytes = most_list_bytes,
    .holds_only_results = true,
};
