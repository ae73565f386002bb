// Faults of the machine, and input past the limits.

#include <fmt/format.h>
#include <unistd.h>

#include "formats/diagrams/pictures.h"
#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

namespace {

/// A sanitizer reserves more address space than any limit allows.
bool can_limit_memory(const Scratch& scratch) {
  const std::string probe =
      fmt::format("ulimit -v 200000; {}/flipbook --version >{} 2>&1", FLIPBOOK_BUILD_DIR, scratch.path("probe"));
  return std::system(probe.c_str()) == 0;
}

std::string under_limits(const Scratch& scratch) {
  return std::string(can_limit_memory(scratch) ? "ulimit -v 400000; " : "") + "timeout 60 flipbook check -j2 ";
}

}  // namespace

TEST_CASE("a full disk gives exit code 2, and leaves the old file whole", "[faults]") {
  const Scratch scratch;
  const Ran full = scratch.run("flipbook score samples/club.pgn >/dev/full");
  CHECK(full.code == 2);
  CHECK(has(full.err, "No space left"));
  for (const std::string name : {"old.ggf", "old.wtb", "old.xml.gz"}) {
    scratch.write("d/" + name, "old");
    CHECK(scratch.run("ulimit -f 1; flipbook convert samples/club.pgn -o d/" + name).code == 2);
    CHECK(scratch.read("d/" + name) == "old");
  }
  CHECK(scratch.out("ls -A d | wc -l") == "3\n");
}

TEST_CASE("a missing input leaves the old output whole", "[faults]") {
  const Scratch scratch;
  scratch.write("old.ggf", "old");
  CHECK(scratch.run("flipbook convert samples/games.txt missing.txt -o old.ggf").code == 2);
  CHECK(scratch.read("old.ggf") == "old");
}

TEST_CASE("an unreadable file and a looping link do not stop the others", "[faults]") {
  const Scratch scratch;
  for (const char* name : {"d/a.txt", "d/b.txt", "d/z.txt"}) scratch.write(name, wipeout);
  const std::string without_privilege = geteuid() == 0 ? "setpriv --bounding-set -dac_override,-dac_read_search " : "";
  SKIP_UNLESS(scratch.run("chmod 0 d/b.txt && " + without_privilege + "sh -c '! cat d/b.txt'").code == 0,
              "a way to be refused a file");
  const Ran ran = scratch.run("ln -s . d/loop && ln -s self d/self && " + without_privilege + "flipbook check d");
  CHECK(ran.code == 2);
  CHECK(has(ran.out, "2 games: 2 ok"));
  for (const char* cause : {"d/b.txt: cannot open: Permission denied", "d/loop: this symbolic link loops",
                            "d/self: cannot open: Too many levels"})
    CHECK(has(ran.err, cause));
}

TEST_CASE("a file that shrinks while it is read is reported", "[faults]") {
  const Scratch scratch;
  scratch.run("yes " + sample_game(1) + " | head -n 40000 >games.txt");
  const Ran ran =
      scratch.run("flipbook score -j1 games.txt | { read -r; truncate -s 1000 games.txt; cat >/dev/null; }");
  CHECK(ran.code == 2);
  CHECK(has(ran.err, "games.txt: the file shrank"));
}

TEST_CASE("an interrupt leaves a WTHOR set as it was, and no partial file", "[faults]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn --to wthor -o w && cp -r w before && mkfifo in");
  for (const std::string job :
       {"convert --to wthor -o w", "convert -o w/WTH_2025.wtb", "solve --empties 2 -o w/values.tsv"}) {
    // The pipe holds less than this, so the job has begun by the time that it is all sent.
    const Ran ran =
        scratch.run(fmt::format("env --default-signal=INT flipbook {} in & exec 3>in; yes 'Yew 64-0 Oak {}' | head -c "
                                "1200000 >&3; kill -INT $!; wait $!",
                                job, wipeout));
    CHECK(ran.code == 130);
    scratch.out("diff -r before w");
  }
}

TEST_CASE("a record past a limit is refused, and the next is still read", "[limits]") {
  const Scratch scratch;
  const std::string ggf = "(;GM[Othello]B[f5];)\n";
  const std::string pgn = "[Event \"a\"]\n1. f5 *\n";
  const std::string sgf = "(;FF[4]GM[2];B[f5])\n";
  std::string moves;
  std::string tags;
  for (int i = 0; i < 2000; ++i) moves += "B[f5]", tags += "ZZ[1]";
  const std::vector<std::pair<std::string, std::string>> files{
      {"f5d6\nf5" + std::string(3 << 20, ' ') + "d6\nf5d6\n", "longer than 1 MiB"},
      {ggf + "(;C[" + std::string(3 << 20, 'x') + "];)\n" + ggf, "longer than 1 MiB"},
      {ggf + "(;PB[" + std::string(2000, 'x') + "];)\n" + ggf, "longer than 1024 bytes"},
      {ggf + "(;" + moves + ";)\n" + ggf, "more than 1024 moves"},
      {ggf + "(;" + tags + ";)\n" + ggf, "more than 256 tags"},
      {pgn + "[Event \"b\"]\n1. f5 " + std::string(100'000, '(') + '\n' + pgn, "nested more than 256 deep"},
      {sgf + "(;FF[4]GM[2](;B[f5])" + std::string(100'000, '(') + '\n' + sgf, "nested more than 256 deep"}};
  for (const auto& [bytes, cause] : files) {
    const Ran ran = scratch.run(under_limits(scratch), bytes);
    INFO(ran.out);
    CHECK(ran.code == 1);
    CHECK(has(ran.out, cause + " [too-large]"));
    CHECK(has(ran.out, "3 games: 2 unfinished, 1 malformed"));
  }
}

TEST_CASE("endless records, deep archives and decompression bombs are refused", "[limits]") {
  const Scratch scratch;
  const std::string check = under_limits(scratch);
  const std::vector<std::pair<std::string, std::string>> jobs{
      {"{ echo f5d6; yes | tr -d '\\n'; }", "gave up looking for the end of a record"},
      {"echo f5d6 | gzip | gzip | gzip | gzip | gzip | gzip | gzip", "more than 6 layers"},
      {"yes '(;GM[Othello]C['$(printf %030000d 0)'];)' | head -c 100000000 | gzip | gzip",
       "unpacks to more than 20000 times"}};
  for (const auto& [source, cause] : jobs) {
    const Ran ran = scratch.run(fmt::format("set +o pipefail; {} | ({} -q)", source, check));
    INFO(ran.err);
    CHECK(ran.code == 2);
    CHECK(has(ran.err, cause));
  }
}

TEST_CASE("a report never replaces its own input", "[faults]") {
  const Scratch scratch;
  scratch.write("a.txt", wipeout);
  for (const std::string job : {"check -o", "score -o", "stats -o", "show -o", "select --count -o",
                                "select --duplicates", "convert --rejects"}) {
    CHECK(scratch.run("flipbook " + job + " a.txt a.txt").code == 2);
    CHECK(scratch.read("a.txt") == wipeout);
  }
}

TEST_CASE("an input within a directory, or another output, is not written over", "[faults]") {
  const Scratch scratch;
  scratch.write("d/a.txt", wipeout + "\na1\n");
  for (const char* job : {"check d -o d/a.txt", "convert d -o d/a.txt", "convert d --rejects d/a.txt",
                          "convert d -o x.txt --rejects ./x.txt", "select d -o x.csv --duplicates x.csv"}) {
    CHECK(scratch.run(fmt::format("flipbook {}", job)).code == 2);
    CHECK(scratch.read("d/a.txt") == wipeout + "\na1\n");
  }
}

TEST_CASE("long gaps and long runs of one character cost no game, and little time", "[limits]") {
  const Scratch scratch;
  const std::string gap(3 << 20, '\n');
  CHECK(has(scratch.run(under_limits(scratch), "(;GM[Othello]B[f5];)" + gap + "(;GM[Othello]B[f5];)").out,
            "2 games: 2 unfinished"));
  std::string numbers;
  while (numbers.size() < 900'000) numbers += "1-2x,";
  CHECK(has(scratch.run(under_limits(scratch), "f5d6\n" + numbers + "\nf5d6\n").out, "2 games: "));
  std::string quotes;
  while (quotes.size() < 300'000) quotes += "\"a,";
  CHECK(has(scratch.run(under_limits(scratch), "black,moves\nAsh,f5\n" + quotes + "\nAsh,f5\n").out,
            "3 games: 2 unfinished, 1 malformed"));
}

TEST_CASE("the most threads that may be asked for fit under a cap on memory", "[faults]") {
  const Scratch scratch;
  scratch.out("for i in $(seq 600); do echo f5d6 >$i.txt; done");
  std::string check = under_limits(scratch);
  check.replace(check.find("-j2"), 3, "-j256");
  CHECK(has(scratch.out(check + "-q *.txt 2>&1"), "600 games"));
}

TEST_CASE("more games than memory can compare with a list are refused, with the way out", "[limits]") {
  const Scratch scratch;
  SKIP_UNLESS(can_limit_memory(scratch), "a program that starts under ulimit -v");
  scratch.write("list.csv", "Black,White,Result\nAsh,Birch,38-26\n");
  const Ran ran = scratch.run("yes f5d6 | head -2000000 | (ulimit -v 200000; flipbook check -q --results list.csv)");
  CHECK(ran.code == 2);
  CHECK(has(ran.err, "there is no memory to compare"));
  CHECK(has(ran.err, "--event or --year picks the list's own"));
}

TEST_CASE("a workbook that memory cannot hold is not called damaged", "[limits]") {
  const Scratch scratch;
  SKIP_UNLESS(has_program("zip") && can_limit_memory(scratch), "zip, and a program that starts under ulimit -v");
  std::string book = "<workbook>";
  for (int element = 0; element < 1'900'000; ++element) book += "<a/> ";
  scratch.write("xl/workbook.xml", book + "</workbook>");
  const Ran ran = scratch.run("zip -1qD book.xlsx xl/workbook.xml; ulimit -v 200000; flipbook check book.xlsx");
  CHECK(ran.code == 2);
  CHECK(ran.err == "flipbook: error: out of memory\n");
}

TEST_CASE("an xz file that memory cannot hold is not called damaged", "[limits]") {
  const Scratch scratch;
  SKIP_UNLESS(has_program("xz") && can_limit_memory(scratch), "xz, and a program that starts under ulimit -v");
  const Ran ran = scratch.run("echo f5d6 | xz --lzma2=dict=256MiB,mf=hc3 >a.xz; ulimit -v 200000; flipbook check a.xz");
  CHECK(ran.code == 2);
  CHECK(ran.err == "flipbook: error: out of memory\n");
}

TEST_CASE("xz files are unpacked in turn where memory holds only one", "[limits]") {
  const Scratch scratch;
  SKIP_UNLESS(has_program("xz") && can_limit_memory(scratch), "xz, and a program that starts under ulimit -v");
  scratch.out("flipbook generate 5000 --to text | xz --lzma2=preset=0,dict=384MiB | tee {a,b,c,d}.xz >e.xz");
  CHECK(has(scratch.out("ulimit -v 1000000; flipbook check -q -j4 *.xz 2>&1"), "25000 games"));
}

TEST_CASE("a list of too many results is refused as a whole, and the next file is read", "[limits]") {
  const Scratch scratch;
  const auto check_with = [&](int results) {
    return scratch.run(
        fmt::format("yes '1>2' | head -{} >a.elo; echo '1>2' >b.elo; flipbook check a.elo b.elo", results));
  };
  CHECK(has(check_with(250'000).out, "250001 games: 250001 listed"));
  const Ran over = check_with(250'001);
  CHECK(over.code == 1);
  CHECK(has(over.out, "a.elo:1:1: error: game 1: the list has more than 250000 results [too-large]"));
  CHECK(has(over.out, "2 games"));
}

TEST_CASE("lists at their limit are read in turn, on any number of threads", "[limits]") {
  const Scratch scratch;
  SKIP_UNLESS(can_limit_memory(scratch), "a program that starts under ulimit -v");
  scratch.out("seq 250000 | sed 's/.*/1>2/' | tee {a,b,c,d,e,f,g}.elo >h.elo; echo f5d6 >i.txt");
  CHECK(has(scratch.out("ulimit -v 1000000; flipbook check -q -j6 i.txt *.elo i.txt 2>&1"), "2000002 games"));
}

TEST_CASE("the widest pictures are drawn in turn, on any number of threads", "[limits]") {
  const Scratch scratch;
  SKIP_UNLESS(flipbook::diagrams::has_drawing_libraries && can_limit_memory(scratch), "Cairo, and ulimit -v");
  scratch.out("ulimit -v 1000000; flipbook show -m f5 -m e6 -m d3 -j3 --size 8192 -o '{game}.png'");
  CHECK(scratch.out("ls *.png | wc -l") == "3\n");
}

TEST_CASE("a later word on a game replaces an earlier one, in a round of any length", "[limits]") {
  const Scratch scratch;
  scratch.out("(echo 'raz-couplage;'; seq -f '(1 %.0f);' 2 100001; echo '(2 1 40);') >work.txt");
  CHECK(scratch.out("flipbook score work.txt --columns game,black,black_score | tail -1") == "100000\t#2\t40\n");
}

TEST_CASE("a table that renames more than a million names is refused", "[limits]") {
  const Ran ran = Scratch().run("(echo player,same_as; seq -f %.0f,x 1000001) | flipbook edit -m f5 --rename -");
  CHECK(ran.code == 2);
  CHECK(has(ran.err, ":1000002: a table may rename a million names at most"));
}

TEST_CASE("a workbook's row is refused before it fills the memory, but not its empty rows or a long cell", "[limits]") {
  const Scratch scratch;
  SKIP_UNLESS(has_program("zip"), "zip");
  scratch.write("xl/workbook.xml", "<workbook><sheets><sheet name='a' id='1'/></sheets></workbook>");
  scratch.write("xl/_rels/workbook.xml.rels", "<links><link Id='1' Target='a.xml'/></links>");
  const auto check_with = [&](std::string_view before, std::string_view repeated, int times, std::string_view after) {
    std::string sheet = fmt::format("<worksheet><sheetData><row><c><is><t>f5d6c3d3</t></is></c></row>{}", before);
    for (int time = 0; time < times; ++time) sheet += repeated;
    scratch.write("xl/a.xml", fmt::format("{}{}</sheetData></worksheet>", sheet, after));
    return scratch.run("rm -f book.xlsx; zip -1qrD book.xlsx xl; timeout 60 flipbook check book.xlsx");
  };
  CHECK(has(check_with("<row>", "<c/>", 2'000'000, "</row>").err, "more than 2 million tags and attributes"));
  CHECK(has(check_with("", "<row a='' b='' c='' d='' e='' f='' g=''/>", 260'000, "").out, "1 game: 1 unfinished"));
  CHECK(has(check_with("<row><c><v>", "\"", 2'000'000, "</v></c></row>").out, "[too-large]"));
}

TEST_CASE("a crosstable past its limit is refused before anything is written", "[limits]") {
  const Scratch scratch;
  std::string list = "%%Tournament: Server\n";
  for (int player = 2; player <= 4474; ++player) list += fmt::format("1 (40)>(24) {}\n", player);
  const Ran ran = scratch.run("flipbook standings --format html", list);
  CHECK(ran.code == 2);
  CHECK(ran.out.empty());
  CHECK(has(ran.err, "at most 20 million cells, and this one has 4474 players by 4473 rounds"));
  CHECK(scratch.run("flipbook standings --format csv", list).code == 0);
}

TEST_CASE("a file of rulings at its limit is read, and a larger one is refused", "[faults]") {
  const Scratch scratch;
  const std::string review = "timeout 60 flipbook review event --no-header --columns code | grep -c lapsed";
  scratch.out("mkdir event; echo Ash 64-0 Elm e6f4e3f6g5d6e7f5c5 >event/a.txt");
  CHECK(scratch.out("seq -f 'a%06g drop aaaaaa - -' 174762 >event/rulings.txt; " + review) == "174762\n");
  CHECK(has(scratch.run("echo 'b000000 drop aaaaaa - -' >>event/rulings.txt; " + review).err, "4194304 bytes"));
}
