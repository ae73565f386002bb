#include "cli/pipeline/explanation.h"

#include <fmt/format.h>

#include "core/analysis/correction.h"
#include "core/text.h"
#include "formats/diagrams/text.h"
#include "formats/io/escape.h"
#include "formats/io/unicode.h"

namespace flipbook::cli {
namespace {

constexpr std::string_view explanation_indent = "        ";

bool continues_character(char c) { return (c & 0xc0) == 0x80; }

std::string shown_on_one_line(std::string_view text) {
  std::string spaced(text);
  std::replace(spaced.begin(), spaced.end(), '\t', ' ');
  return printable(spaced);
}

}  // namespace

void write_source_line(Buffer& out, std::string_view line, const char* byte, std::uint64_t line_number,
                       Palette palette) {
  constexpr std::size_t bytes_before = 50;
  constexpr std::size_t bytes_after = 20;
  const auto at = static_cast<std::size_t>(byte - line.data());
  std::size_t from = at > bytes_before + 3 ? at - bytes_before : 0;
  std::size_t to = std::min(line.size(), std::max(at, bytes_before) + bytes_after);
  while (from < at && continues_character(line[from])) ++from;
  while (to < line.size() && continues_character(line[to])) ++to;

  std::string_view rest = line.substr(at, to - at);
  if (!rest.empty()) take_character(rest);
  take_while(rest, is_digit);
  const std::string before = (from > 0 ? "..." : "") + shown_on_one_line(line.substr(from, at - from));
  const std::string marked = shown_on_one_line(between(byte, rest.data()));
  out << fmt::format("{:>5} | {}{}{}{}\n      | ", line_number, before, palette.red(marked), shown_on_one_line(rest),
                     to < line.size() ? "..." : "");
  out.repeat(' ', display_width(before));
  out << palette.green('^' + std::string(std::max<std::size_t>(display_width(marked), 1) - 1, '~')) << '\n';
}

void write_position(Buffer& out, const Finding& finding, Palette palette) {
  if (!finding.board || !finding.ply) return;
  const Board& board = *finding.board;
  out << diagrams::board_text(board, finding.square,
                              palette.is_on ? diagrams::TextStyle::colour : diagrams::TextStyle::plain,
                              explanation_indent);
  const std::string legal = listed(board.legal_moves(board.to_move()));
  if (!legal.empty())
    out << explanation_indent << "legal moves for " << title(board.to_move()) << ": " << legal << '\n';
}

void write_likeliest_repair(Buffer& out, const Game& game, Palette palette) {
  if (!needs_repair(game) || !why_beyond_repair(game).empty()) return;
  const Repair repair = repair_game(game, {.most_suggestions = 1, .budget = RepairOptions::quick_budget});
  if (repair.suggestions.empty()) return;
  out << explanation_indent << palette.green("likeliest correction: ") << describe(repair.suggestions[0]);
  if (repair.equally_good > 1) out << " ('flipbook repair' lists others as good)";
  out << '\n';
}

}  // namespace flipbook::cli
