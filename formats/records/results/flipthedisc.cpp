// An event as the pairing site FlipTheDisc gives it: one JSON object with the players, their standings and the rounds.

#include <fmt/format.h>
#include <simdjson.h>

#include <map>

#include "core/record/listed.h"
#include "formats/records/results/elo_sink.h"
#include "formats/records/results/list_builder.h"
#include "formats/records/results/list_words.h"
#include "formats/records/syntax/move_value.h"

namespace flipbook::flipthedisc_records {
namespace {

namespace dom = simdjson::dom;

/// The finals are numbered from here on.
constexpr int first_stage_number = 100;
constexpr std::string_view bye_id = "-1";
constexpr std::string_view expected_pairing = R"('[{"id": 1, "score": 39, "result": 2}, {"id": 2}]')";

std::vector<dom::element> elements_at(dom::element object, std::string_view key) {
  std::vector<dom::element> elements;
  if (dom::array array; object[key].get(array) == simdjson::SUCCESS) {
    for (const dom::element element : array) elements.push_back(element);
  }
  return elements;
}

std::string_view stage_name(std::string_view name) {
  if (name == "F") return "Final";
  if (name == "SF") return "Semi-finals";
  if (name == "QF") return "Quarter-finals";
  if (name == "PO") return "Play-off";
  return name.empty() || parse_integer(name) ? listed_tags::added_results_round : name;
}

class SiteEvent {
 public:
  SiteEvent(std::string_view text, ListBuilder& list) : rest_(text), list_(list) {}

  void read() {
    dom::parser parser;
    dom::element root;
    if (const auto error = parser.parse(rest_.data(), rest_.size()).get(root))
      return list_.add_failure(rest_, fmt::format("this is no whole JSON object: {}", simdjson::error_message(error)));
    list_.set_program(listed_tags::flipthedisc);
    if (dom::element info; root["info"].get(info) == simdjson::SUCCESS) read_info(info);
    read_players(root);
    for (const dom::element round : elements_at(root, "rounds")) read_round(round);
    list_.finish();
  }

 private:
  /// Empty for null.
  std::string_view text_at(dom::element object, std::string_view key) {
    dom::element value;
    if (object[key].get(value) != simdjson::SUCCESS || value.is_null()) return {};
    if (value.is_int64()) return list_.keep(std::to_string(value.get_int64().value_unsafe()));
    return value.is_string() ? list_.keep(trim(value.get_string().value_unsafe()))
                             : list_.keep(simdjson::minify(value));
  }

  void read_info(dom::element info) {
    constexpr std::size_t day_length = 10;
    list_.set_event(text_at(info, "name"));
    list_.set_site(text_at(info, "country_code"));
    const std::string_view first = text_at(info, "start_date").substr(0, day_length);
    const std::string_view last = text_at(info, "end_date").substr(0, day_length);
    list_.set_date(last.empty() || last == first ? std::string(first) : fmt::format("{} - {}", first, last));
    list_.set_brightwell(text_at(info, "mbq_coef"));
    read_round_names(info);
  }

  void read_round_names(dom::element owner) {
    for (const dom::element name : elements_at(owner, "roundNames"))
      round_names_[text_at(name, "round")] = text_at(name, "round_name");
  }

  void read_players(dom::element root) {
    std::map<std::string_view, ListedPlayer> standings;
    for (const dom::element row : elements_at(root, "standings"))
      standings.try_emplace(text_at(row, "player_id"),
                            ListedPlayer{.total = text_at(row, "score"), .rank = standings.size() + 1});
    for (const dom::element player : elements_at(root, "players_list"))
      add_player(player, standings[text_at(player, "id")]);
  }

  /// The site's own numbers are not the federation's, so a player without one of those gets a new one.
  std::string_view add_player(dom::element player, ListedPlayer listed) {
    std::string_view wof_id = text_at(player, "wof_id");
    std::string_view id = take_player_id(wof_id).value_or("");
    listed.is_new = id.empty();
    if (listed.is_new) id = list_.keep(std::to_string(elo_records::first_invented_id + new_players_++));
    listed.name = list_.keep(trim(fmt::format("{} {}", text_at(player, "surname"), text_at(player, "name"))));
    listed.country = text_at(player, "country_code");
    listed.rating = text_at(player, "rating");
    list_.add_player(id, listed);
    return ids_[text_at(player, "id")] = id;
  }

  /// Empty for the opponent in a bye.
  std::string_view id_of(dom::element player) {
    const std::string_view own = text_at(player, "id");
    if (own.empty() || own == bye_id) return {};
    const auto found = ids_.find(own);
    return found != ids_.end() ? found->second : add_player(player, {});
  }

  void read_round(dom::element round) {
    read_round_names(round);
    const std::string_view number_text = text_at(round, "currentRound");
    const int number = parse_integer(number_text).value_or(++rounds_);
    const bool is_stage = number >= first_stage_number;
    const std::string_view stage = stage_name(round_names_[number_text]);
    is_stage ? list_.start_stage(stage) : list_.start_round(rounds_ = number);
    rest_.remove_prefix(std::min(rest_.find("\"pairing\""), rest_.size()));
    for (const dom::element pairing : elements_at(round, "pairing")) {
      // A word names the title that the next games are for.
      if (std::string_view title; pairing.get(title) == simdjson::SUCCESS) {
        if (is_stage) list_.start_stage(title == "open" ? stage : list_.keep(fmt::format("{} ({})", stage, title)));
      } else {
        read_pairing(pairing);
      }
    }
  }

  /// The parser does not say where a value stood. A pairing holds no array, so it ends at the next bracket.
  std::string_view take_pairing_text() {
    rest_.remove_prefix(std::min(rest_.find('{'), rest_.size()));
    return take_until(rest_, ']');
  }

  void read_pairing(dom::element pairing) {
    const std::string_view text = take_pairing_text();
    dom::element black;
    dom::element white;
    if (pairing.at(0).get(black) != simdjson::SUCCESS || pairing.at(1).get(white) != simdjson::SUCCESS)
      return list_.add_unreadable(text, expected_pairing);
    ListedResult result{
        .ids = {id_of(black), id_of(white)}, .colour = Colour::black, .remark = text_at(black, "comment")};
    if (result.ids[0].empty() && result.ids[1].empty()) return list_.add_unreadable(text, expected_pairing);
    if (result.ids[0].empty() || result.ids[1].empty())
      return list_.add_bye(result.ids[result.ids[0].empty() ? 1 : 0], text);
    const std::string_view won = text_at(black, "result");
    if (!is_one_of(won, {"", "0", "1", "2"})) return list_.add_unreadable(text, expected_pairing);
    if (!won.empty()) result.winner = won == "2" ? Winner::black : won == "1" ? Winner::draw : Winner::white;
    if (std::string_view score = text_at(black, "score"); !score.empty()) {
      result.discs = discs_with_rest(take_disc_count(score));
      if (!result.discs || !score.empty()) return list_.add_unreadable(text, expected_pairing);
    }
    if (const std::string_view moves = text_at(black, "transcript"); !moves.empty())
      read_move_value(moves, list_.record());
    list_.add_result(result, text);
  }

  std::string_view rest_;
  ListBuilder& list_;
  /// The federation's, by the site's.
  std::map<std::string_view, std::string_view> ids_;
  std::map<std::string_view, std::string_view> round_names_;
  std::uint64_t new_players_ = 0;
  int rounds_ = 0;
};

class SiteReader : public ListReader {
  void read(std::string_view text, ListBuilder& list) const override { SiteEvent(text, list).read(); }
};

std::size_t recognise(const Head& head) {
  // Whichever member comes first shows it soon, and looking further would slow the start of other JSON.
  constexpr std::size_t start_bytes = 2 << 10;
  const std::string_view start = trim_front(head.bytes).substr(0, start_bytes);
  const auto has_keys = [&](std::string_view one, std::string_view other) {
    return contains(start, one) && contains(start, other);
  };
  const bool is_event = start.starts_with('{') &&
                        (has_keys("\"players_list\"", "\"surname\"") || has_keys("\"standings\"", "\"mbq\"") ||
                         has_keys("\"rounds\"", "\"currentRound\"") || has_keys("\"info\"", "\"pairing_system\""));
  return is_event ? 0 : std::string_view::npos;
}

}  // namespace
}  // namespace flipbook::flipthedisc_records

constinit const flipbook::Format flipbook::flipthedisc_format{
    .name = "flipthedisc",
    .description = "an event's results and transcripts from the pairing site FlipTheDisc",
    .holds = {{Field::black, Field::white, Field::event, Field::date, Field::round, Field::site, Field::black_rating,
               Field::white_rating, Field::comment},
              {Aspect::result}},
    .recognise = flipthedisc_records::recognise,
    .open = open_reader<flipthedisc_records::SiteReader>,
    .whole_file_bytes = 4 * most_list_bytes,
};
