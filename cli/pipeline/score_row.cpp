#include "cli/pipeline/score_row.h"

#include "core/record/date.h"
#include "core/replay/outcome.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook::cli::score_row {
namespace {

enum Column : std::size_t {
  source,
  number,
  event,
  date,
  black,
  white,
  status,
  moves,
  passes,
  black_discs,
  white_discs,
  empties,
  black_score,
  white_score,
  winner,
  transcript,
  recorded,
  round,
  opening,
  theoretical,
  board,
  margin,
  ending,
  size,
  site,
};

/// A short text in a fixed room, so that one move copies it whatever its length.
template <std::size_t room>
struct Padded {
  std::array<char, room - 1> bytes{};
  std::uint8_t length = 0;

  constexpr Padded() = default;
  constexpr Padded(std::string_view text, char last) : length(static_cast<std::uint8_t>(text.size() + 1)) {
    *std::copy(text.begin(), text.end(), bytes.begin()) = last;
  }
  char* put(char* at) const {
    std::memcpy(at, this, room);
    return at + length;
  }
};

constexpr auto count_cells = [] {
  std::array<Padded<8>, 256> cells;
  for (std::size_t count = 0; count < cells.size(); ++count) {
    const std::array digits{static_cast<char>('0' + count / 100), static_cast<char>('0' + count / 10 % 10),
                            static_cast<char>('0' + count % 10)};
    cells[count] = {std::string_view(digits.data(), 3).substr(count < 10 ? 2 : count < 100 ? 1 : 0), '\t'};
  }
  return cells;
}();

constexpr std::array<Padded<8>, 3> winner_cells{{{"black", '\n'}, {"white", '\n'}, {"draw", '\n'}}};

/// The usual row of a pipeline, without a call for each cell. False, with nothing written, if the game is not that
/// usual.
bool write_plain_row(std::string_view source_name, const Game& game, Buffer& out) {
  const auto& [record, verdict] = game;
  const std::string_view year = record[Field::date];
  if (verdict.status != Status::ok || record.details != &no_details || record.result.ending != Ending::played_out)
    return false;
  if (!year.empty() && !is_bare_year(year)) return false;
  char* at = out.room(source_name.size() + record[Field::event].size() + record[Field::black].size() +
                      record[Field::white].size() + 128);
  bool is_plain = true;
  const auto put_text = [&](std::string_view text) {
    is_plain &= copy_if_plain_ascii(at, text);
    at += text.size();
    *at++ = '\t';
  };
  put_text(source_name);
  at = std::to_chars(at, at + 20, record.number).ptr;
  *at++ = '\t';
  for (const Field field : {Field::event, Field::date, Field::black, Field::white}) put_text(record[field]);
  const Score score = tournament_score(verdict.discs());
  at = Buffer::put(at, "ok\t");
  for (const int count : {int{verdict.moves}, int{verdict.passes}, int{verdict.black_discs}, int{verdict.white_discs},
                          64 - verdict.black_discs - verdict.white_discs, score.black, score.white}) {
    at = count_cells[static_cast<std::size_t>(count)].put(at);
  }
  at = winner_cells[static_cast<std::size_t>(winner_by(score.margin()))].put(at);
  if (is_plain) out.advance_to(at);
  return is_plain;
}

std::string transcript_of(const Game& game) {
  Buffer text;
  if (game.verdict.is_sound()) write_moves(game, text);
  for (const Square move : game.verdict.is_sound() ? std::span<const Square>{} : game.record.moves) {
    if (!move.is_pass()) text << move;
  }
  return std::string(text.view());
}

std::string board_of(const Game& game) {
  if (game.record.shape() != Shape{}) return board_after(game, game.verdict.moves).squares_text();
  return Board({game.verdict.black, game.verdict.white}, Colour::black).squares_text();
}

}  // namespace
}  // namespace flipbook::cli::score_row

namespace flipbook::cli {

ScoreRows::ScoreRows(const TableLayout& layout, Filters& filters) : layout_(layout) {
  if (layout.has(score_row::opening)) openings_ = &filters.openings();
}

void ScoreRows::write(std::string_view source_name, const Game& game, Buffer& out) const {
  using namespace score_row;
  if (layout_.is_default && layout_.style <= TableStyle::tsv && write_plain_row(source_name, game, out)) return;
  const Record& record = game.record;
  const Verdict& verdict = game.verdict;
  const Conclusion conclusion = outcome_of(record, verdict);
  const auto& score = conclusion.score;
  RowWriter cell(layout_, out);
  cell.row([&](std::size_t column) {
    switch (column) {
      case source: return cell.text(source_name);
      case number: return cell.number(record.number);
      case event: return cell.text(record[Field::event]);
      case date: {
        const std::string day = to_string(parse_date(record[Field::date]));
        return cell.text(day.empty() ? record[Field::date] : day);
      }
      case black: return cell.text(record[Field::black]);
      case white: return cell.text(record[Field::white]);
      case status: return cell.text(to_string(verdict.status));
      case moves: return cell.number(verdict.moves);
      case passes: return cell.number(verdict.passes);
      case black_discs: return cell.number(verdict.black_discs);
      case white_discs: return cell.number(verdict.white_discs);
      case empties: return cell.number(record.shape().squares() - verdict.black_discs - verdict.white_discs);
      case black_score: return score ? cell.number(score->black) : cell.unknown();
      case white_score: return score ? cell.number(score->white) : cell.unknown();
      case winner: return cell.text(conclusion.winner ? to_string(*conclusion.winner) : "");
      case transcript: return cell.text(transcript_of(game));
      case recorded: return cell.text(result_text(record.result));
      case score_row::round: return cell.text(record[Field::round]);
      case opening: return cell.text(openings_->name_of(game));
      case theoretical: return record.theoretical.is_known() ? cell.number(record.theoretical.score) : cell.unknown();
      case board: return cell.own_text(board_of(game));
      case margin: return score ? cell.number(score->margin()) : cell.unknown();
      case ending: return cell.text(to_string(record.result.ending));
      case size: return cell.number(record.shape().size);
      default: return cell.text(record[Field::site]);
    }
  });
}

}  // namespace flipbook::cli
