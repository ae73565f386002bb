#include "formats/tables/game_table.h"

#include <array>

#include "core/record/date.h"
#include "formats/encoding/escape.h"

namespace flipbook {
namespace {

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

constexpr auto status_cells = [] {
  std::array<Padded<16>, status_names.size()> cells;
  for (std::size_t status = 0; status < cells.size(); ++status) cells[status] = {status_names[status], '\t'};
  return cells;
}();

constexpr std::array<Padded<8>, 3> winner_cells{{{"black", '\n'}, {"white", '\n'}, {"draw", '\n'}}};

/// The usual row of a pipeline, without a call for each cell. False, with nothing written, if the game is not that
/// usual.
bool write_plain_row(std::string_view source_name, const Game& game, Buffer& out) {
  const auto& [record, verdict] = game;
  const std::string_view year = record[Field::date];
  const bool has_outcome = verdict.status == Status::ok;
  if (record.details != &no_details || record.result.ending != Ending::played_out) return false;
  if (!has_outcome && (verdict.is_complete() || record.result.is_known())) return false;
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
  at = status_cells[static_cast<std::size_t>(verdict.status)].put(at);
  for (const int count : {int{verdict.moves}, int{verdict.passes}, int{verdict.black_discs}, int{verdict.white_discs},
                          64 - verdict.black_discs - verdict.white_discs}) {
    at = count_cells[static_cast<std::size_t>(count)].put(at);
  }
  if (has_outcome) {
    const Score score = tournament_score(verdict.discs());
    for (const int count : {score.black, score.white}) at = count_cells[static_cast<std::size_t>(count)].put(at);
    at = winner_cells[static_cast<std::size_t>(winner_by(score.margin()))].put(at);
  } else {
    at = Buffer::put(at, "\t\t\n");
  }
  if (is_plain) out.advance_to(at);
  return is_plain;
}

}  // namespace

void write_game_row(const TableOf<GameRow>& table, const GameRow& row, Buffer& out) {
  const bool is_usual = table.has_usual_columns() && table.style() <= TableStyle::tsv;
  if (!is_usual || !write_plain_row(row.source, row.game(), out)) table.write(row, out);
}

}  // namespace flipbook
