#include "cli/select/game_key.h"

#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "core/text.h"
#include "formats/io/file.h"
#include "formats/io/unicode.h"

namespace flipbook::cli {
namespace {

enum class Key : std::size_t {
  date,
  year,
  event,
  round,
  black,
  white,
  status,
  winner,
  opening,
  moves,
  length,
  passes,
  black_score,
  white_score,
  margin,
  theoretical,
  transcript,
  source,
  game
};

}  // namespace

const std::vector<std::string_view>& GameKey::names() {
  static const std::vector<std::string_view> names{"date",        "year",       "event",       "round",       "black",
                                                   "white",       "status",     "winner",      "opening",     "moves",
                                                   "length",      "passes",     "black_score", "white_score", "margin",
                                                   "theoretical", "transcript", "source",      "game"};
  return names;
}

GameKey::GameKey(std::string_view text, Filters& filters)
    : is_descending_(text.starts_with('-') || text.ends_with(":desc")) {
  if (text.ends_with(":desc") || text.ends_with(":asc")) text = text.substr(0, text.rfind(':'));
  key_ = find_name("key", trim(text, "-"), names());
  if (static_cast<Key>(key_) == Key::opening) openings_ = &filters.openings();
}

std::string GameKey::text_of(std::string_view source_name, const Game& game) const {
  const Record& record = game.record;
  const auto [score, winner] = outcome_of(record, game.verdict);
  switch (static_cast<Key>(key_)) {
    case Key::date: return to_string(parse_date(record[Field::date]));
    case Key::year: return to_string(Date{parse_date(record[Field::date]).year});
    case Key::event: return std::string(record[Field::event]);
    case Key::round: return std::string(record[Field::round]);
    case Key::black: return std::string(record[Field::black]);
    case Key::white: return std::string(record[Field::white]);
    case Key::status: return std::string(to_string(game.verdict.status));
    case Key::winner: return winner ? std::string(to_string(*winner)) : "";
    case Key::opening: return std::string(openings_->name_of(game));
    case Key::moves:
    case Key::length: return std::to_string(game.verdict.moves);
    case Key::passes: return std::to_string(game.verdict.passes);
    case Key::black_score: return score ? std::to_string(score->black) : "";
    case Key::white_score: return score ? std::to_string(score->white) : "";
    case Key::margin: return score ? std::to_string(score->margin()) : "";
    case Key::theoretical: return record.theoretical.is_known() ? std::to_string(record.theoretical.score) : "";
    case Key::source: return std::string(file_name_of(source_name));
    case Key::game: return std::to_string(record.number);
    case Key::transcript: break;
  }
  std::string moves;
  for (const Square move : record.moves) moves += move.is_pass() ? "" : to_string(move);
  return moves;
}

void GameKey::append_sortable(std::string_view source_name, const Game& game, std::string& bytes) const {
  const std::string text = text_of(source_name, game);
  bytes += text.empty() ? '1' : '0';
  const std::size_t start = bytes.size();
  if (const auto number = static_cast<Key>(key_) == Key::date ? std::nullopt : parse_integer(text)) {
    const std::uint32_t ordered = static_cast<std::uint32_t>(*number) ^ 0x80000000;
    bytes += '\1';
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(ordered >> shift & 0xff);
  } else {
    (bytes += folded(text)) += '\0';
  }
  for (std::size_t i = start; i < bytes.size() && is_descending_; ++i) bytes[i] = static_cast<char>(~bytes[i]);
}

}  // namespace flipbook::cli
