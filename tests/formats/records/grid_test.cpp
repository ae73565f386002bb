#include <fmt/format.h>

#include "tests/support/games.h"
#include "tests/support/shell.h"
#include "tests/support/snapshot.h"
#include "tests/support/transcripts.h"

using namespace flipbook;
using namespace flipbook::test;

namespace {

struct SheetStyle {
  const char* cell;
  const char* blank = "";
  const char* row_start = "";
  const char* above = "";
  const char* below_row = "";
};

std::string typed_sheet(const std::string& moves, const SheetStyle& style) {
  std::array<std::string, 64> cells;
  int number = 0;
  for (const Square move : moves_of(moves)) cells.at(move.index()) = std::to_string(++number);
  std::string text = style.above;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    if (i % 8 == 0) text += fmt::format(fmt::runtime(style.row_start), i / 8 + 1);
    text += fmt::format(fmt::runtime(style.cell), cells[i].empty() ? style.blank : cells[i]);
    if (i % 8 == 7) (text += '\n') += style.below_row;
  }
  return text;
}

std::string with_cell(std::string sheet, std::string_view from, std::string_view to) {
  return sheet.replace(sheet.find(from), from.size(), to);
}

}  // namespace

TEST_CASE("a score sheet reads the same in every layout, full or nearly empty", "[grid]") {
  const std::vector<SheetStyle> styles{
      {"{} ", "."},
      {"{:>3}"},
      {"{:<4}"},
      {"{}\t"},
      {"{},"},
      {"{};", "", "{};", ";A;B;C;D;E;F;G;H\n"},
      {"\"{}\","},
      {"{};", "", ";;"},
      {"{:>2}|", "", "{} |", "    a  b  c  d  e  f  g  h\n  +--+--+--+--+--+--+--+--+\n",
       "  +--+--+--+--+--+--+--+--+\n"},
      {" {} |", "", "| {} |", "| | a | b | c | d | e | f | g | h |\n|---|---|---|---|---|---|---|---|---|\n"},
      {"{:>3}", "-", "{}", "   a  b  c  d  e  f  g  h\n"},
      {"{:>3}", "", "{}", "   a  b  c  d  e  f  g  h\n"},
      {"{:>3}", ".", "", "", "\n"}};
  for (const std::string& moves : {sample_game(1), sample_game(2).substr(0, 80), wipeout,
                                   std::string("d3c3b3d2e1d6d7e3f4"), std::string("f5d6c5f4e3c6")}) {
    const std::string expected = read_snapshots(moves)[0].values[static_cast<std::size_t>(Aspect::moves)];
    for (const SheetStyle& style : styles) {
      const std::string sheet = typed_sheet(moves, style);
      INFO(sheet);
      const std::vector<Snapshot> games = read_snapshots(fmt::format("Ash v Birch\n{0}\nAsh v Elm\n{0}", sheet));
      REQUIRE(games.size() == 2);
      for (const Snapshot& game : games) CHECK(game.values[static_cast<std::size_t>(Aspect::moves)] == expected);
    }
  }
}

TEST_CASE("captions above or below belong to their own sheet", "[grid]") {
  const std::string sheet = typed_sheet(wipeout, {"{:>3}", "."});
  for (const char* layout :
       {"{0} 64-0 Birch\n{1}", "{0} 64-0 Birch\n\n{1}\n", "{1}{0} 64-0 Birch\n", "{1}\n{0} 64-0 Birch\n\n",
        "Black: {0}\nWhite: Birch\n{1}Result: 64-0\n", "Black;{0};White;Birch\n{1}\n64-0\n\n"}) {
    INFO(layout);
    std::string text;
    std::string expected;
    for (const char* name : {"Ash", "Elm", "Yew", "Oak"}) {
      text += fmt::format(fmt::runtime(layout), name, sheet);
      expected += fmt::format("{}|Birch|64-0|ok|9\n", name);
    }
    CHECK(reading_of(text) == expected);
  }
}

TEST_CASE("a sheet's own faults are named with their squares and places", "[grid]") {
  const Scratch scratch;
  const std::string sheet = typed_sheet(wipeout, {"{:>3}", "."});
  const auto findings = [&](const std::string& text) {
    return scratch.run("flipbook check --format tsv --no-header --columns line,column,code,square", text).out;
  };
  CHECK(findings(with_cell(sheet, " 5", " 3")) == "5\t21\trepeated-number\tg5\n6\t12\tmissing-number\t\n");
  CHECK(findings(with_cell(sheet, " 9", "9o")) == "5\t8\tunreadable-cell\tc5\n");
  CHECK(has(scratch.run("flipbook check", with_cell(typed_sheet(sample_game(1), {"{} ", "."}), " 60 ", " ")).out,
            "has 7 cells, not 8"));
}

TEST_CASE("a spreadsheet may have the names beside the sheet", "[grid]") {
  std::vector<std::string> rows = split(typed_sheet(sample_game(1), {"{};"}));
  rows[0] += ";Black;Ash";
  rows[1] += ";White;Birch";
  std::string text;
  for (const std::string& row : rows) text += row + '\n';
  CHECK(reading_of(text) == "Ash|Birch||ok|60\n");
}

TEST_CASE("captions may stand on either side of the rows, and numbers may have colours", "[grid]") {
  const auto captioned = [](const SheetStyle& style, const char* line, const std::array<const char*, 8>& words) {
    const std::vector<std::string> rows = split(typed_sheet(sample_game(1), style));
    std::string text;
    for (std::size_t i = 0; i < rows.size(); ++i) text += fmt::format(fmt::runtime(line), rows[i], words.at(i));
    return reading_of(text);
  };
  CHECK(captioned({"{:>3}"}, "{}   {}\n", {"", "", "Black: Ash", "White: Birch", "", "", "", ""}) ==
        "Ash|Birch||ok|60\n");
  CHECK(captioned({"{},"}, "{1},,{0}\n", {"Black,Ash", "White,Birch", ",", ",", ",", ",", ",", ","}) ==
        "Ash|Birch||ok|60\n");
  std::string coloured = typed_sheet(sample_game(1), {"B{} "});
  while (has(coloured, "B B ")) coloured = with_cell(coloured, "B B ", ". . ");
  CHECK(reading_of(with_cell(coloured, "B2 ", "W2 ")) == "|||ok|60\n");
}

TEST_CASE("a long word in a cell is one bad cell, and a blank label costs nothing", "[grid]") {
  const Scratch scratch;
  const std::string sheet = typed_sheet(sample_game(1), {"{};", "", "{};", ";A;B;C;D;E;F;G;H\n"});
  for (const std::string word : {"#DIV/0!", "illegible"}) {
    CHECK(has(scratch.run("flipbook check", with_cell(sheet, ";3;", ';' + word + ';')).out,
              '\'' + word + "' on c3 is not a number"));
  }
  for (const char* label : {"\n1;", "\n6;"}) CHECK(reading_of(with_cell(sheet, label, "\n;")) == "|||ok|60\n");
}
