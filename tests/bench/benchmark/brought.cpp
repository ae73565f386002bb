// What people bring: typed, faulty and unusual games, each beside a checksum of the same bytes.

#include <algorithm>
#include <fstream>
#include <random>

#include "core/rules/board.h"
#include "tests/bench/benchmark/bench.h"

namespace flipbook::bench {
namespace {

/// Writes a file from the archive's games. In `program`, awk's fields are Black, White, their scores, the moves and the
/// event.
std::string typed_file(const std::string& name, int archives, const std::string& program) {
  if (!fs::exists("games.tsv"))
    run("./flipbook score wthor --no-header --columns black,white,black_score,white_score,transcript,event >games.tsv");
  run(fmt::format("awk -F '\t' '{}'{} >{}", program, repeated(" games.tsv", archives), name));
  return name;
}

std::string wide_game(std::mt19937& random) {
  Board board(Shape{10});
  std::string text = "(;GM[Othello]PB[Ash]PW[Birch]TY[10]BO[10 " + board.squares_text() + " *]";
  std::ranges::replace(text, 'X', '*');
  while (!board.is_over()) {
    const std::vector<Square> moves = board.legal_moves(board.to_move());
    const Square move = moves.empty() ? Square::pass() : moves[random() % moves.size()];
    text += fmt::format("{}[{}]", title(board.to_move())[0], to_string(move));
    moves.empty() ? board.pass() : board.play(move);
  }
  return text + ";)\n";
}

/// The archive has no 10×10 games, so these are played at random.
std::string wide_games(int count) {
  constexpr int different_games = 2000;
  std::mt19937 random(count);
  std::string games;
  for (int game = 0; game < different_games; ++game) games += wide_game(random);
  std::ofstream file("wide.ggf");
  for (int written = 0; written < count; written += different_games) file << games;
  return "wide.ggf";
}

/// As Excel writes one, with each text in a shared table.
std::string workbook() {
  run("mkdir -p book/xl/_rels");
  std::ofstream("book/xl/workbook.xml") << "<workbook><sheets><sheet name='Games' r:id='a'/></sheets></workbook>";
  std::ofstream("book/xl/_rels/workbook.xml.rels")
      << "<Relationships><Relationship Id='a' Type='x/worksheet' Target='sheet.xml'/>"
         "<Relationship Id='b' Type='x/sharedStrings' Target='texts.xml'/></Relationships>";
  typed_file("book/xl/sheet.xml", 1, R"(
      function cell(column, text) {
        gsub(/[&<]/, "", text)
        if (!(text in index_of)) { index_of[text] = count++; print "<si><t>" text "</t></si>" >texts }
        return "<c r=\"" column row "\" t=\"s\"><v>" index_of[text] "</v></c>"
      }
      function add_row(a, b, c, d, e) {
        ++row
        print "<row r=\"" row "\">" cell("A", a) cell("B", b) cell("C", c) cell("D", d) cell("E", e) "</row>"
      }
      BEGIN {
        texts = "book/xl/texts.xml"; print "<sst>" >texts; print "<worksheet><sheetData>"
        add_row("Event", "Black", "White", "Result", "Moves")
      }
      NR <= 100000 { add_row($6, $1, $2, $3 "-" $4, $5) }
      END { print "</sst>" >texts; print "</sheetData></worksheet>" })");
  run("cd book; zip -1qr ../book.xlsx xl");
  return "book.xlsx";
}

}  // namespace

void brought_group(const Bench& bench) {
  constexpr int rounds = 3;
  const int archives = std::max(bench.sizes().archives / 5, 1);
  // Some of these games have errors, which give exit code 1.
  const auto job = [](const std::string& name, const std::string& words) {
    return Command{name, "./flipbook " + words + " -j1 || [ $? = 1 ]"};
  };
  const auto checksum = [](const std::string& file) { return Command{"`md5sum`", "md5sum " + file}; };
  const auto check = [&](const std::string& what, const std::string& file) {
    bench.compare(job("`check -j1` on " + what, "check " + file), checksum(file), rounds);
    fs::remove(file);
  };

  const std::string sheets = "sheets.grid";
  run("./flipbook convert -q -o " + sheets + repeated(" wthor", archives));
  bench.compare(job("`convert -j1` to grid", "convert -o out/sheets.grid" + repeated(" wthor", archives)),
                checksum(sheets), rounds);
  check("score sheets", sheets);

  const std::string illegal = typed_file("illegal.txt", archives, R"({
      at = 2 * int(rand() * length($5) / 2)
      print substr($5, 1, at) sprintf("%c%d", 97 + int(8 * rand()), 1 + int(8 * rand())) substr($5, at + 3) })");
  bench.compare({{job("`check -q -j1`, a move changed in each game", "check -q " + illegal), checksum(illegal)},
                 {job("`score -q -j1` on those", "score -q " + illegal), checksum(illegal)},
                 {job("`score -j1` on those, with findings", "score " + illegal), checksum(illegal)}},
                rounds);

  check("a caption above each game", typed_file("above.txt", archives, R"({ print $1, $3 "-" $4, $2; print $5 })"));
  check("a caption beside each game", typed_file("beside.txt", archives, R"({ print $1, "v", $2, $3 "-" $4, $5 })"));
  check("spaced moves", typed_file("spaced.txt", archives, R"({
      for (at = 1; at < length($5); at += 2) printf "%s%s", toupper(substr($5, at, 2)), at + 1 < length($5) ? " " : "\n" })"));
  check("CSV with comments", typed_file("comments.csv", archives, R"(
      BEGIN { print "Black,White,Result,Moves,Comment" }
      { gsub(/[,"]/, ""); print $1 "," $2 "," $3 "-" $4 "," $5 ",game " NR " of a long day" })"));
  check("10×10 GGF", wide_games(30'000 * archives));
  check("`moves +12`", typed_file("margins.txt", archives, R"({ printf "%s %+d\n", $5, $3 - $4 })"));
  check("a workbook of 100,000 games", workbook());
}

}  // namespace flipbook::bench
