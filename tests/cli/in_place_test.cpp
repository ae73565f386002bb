// A file that is both input and output keeps every byte that the job has not changed.

#include <fmt/format.h>

#include "tests/support/mixed_records.h"
#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

using namespace flipbook::test;

namespace {

/// What the job makes of a file with this text, in which GAME stands for a game's moves; or "refused".
std::string after(const std::string& job, const std::string& name, std::string text) {
  const auto replace = [&](const std::string& from, const std::string& to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
      text.replace(at, from.size(), to);
  };
  replace("GAME", wipeout);
  const Scratch scratch;
  scratch.write(name, text);
  scratch.write("more.jsonl", R"({"black":"Oak","white":"Yew","moves":"f5d6c3"})");
  const Ran ran = scratch.run(fmt::format("flipbook {0} -o {1} {1}", job, name));
  if (ran.code == 2) return has(ran.err, "is an input") && scratch.read(name) == text ? "refused" : ran.err;
  text = scratch.read(name);
  replace(wipeout, "GAME");
  return text;
}

}  // namespace

TEST_CASE("a record is changed within its own text", "[in-place]") {
  CHECK(after("edit --game 2 --set black=Oak", "a.txt", "# 0612345678\nAsh v Elm  GAME\n\n\nAsh v Yew GAME\n") ==
        "# 0612345678\nAsh v Elm  GAME\n\n\nOak v Yew GAME\n");
  CHECK(after("edit --set 'white=Oak; Jr'", "a.csv", "\xef\xbb\xbfNoir;Blanc;Fee;Moves\r\nAsh;Elm;12,50;GAME\r\n") ==
        "\xef\xbb\xbfNoir;Blanc;Fee;Moves\r\nAsh;\"Oak; Jr\";12,50;GAME\r\n");
  CHECK(after("edit --set round=2", "a.csv", "Black,White,Round,Moves\nAsh,Elm,,GAME\n") ==
        "Black,White,Round,Moves\nAsh,Elm,2,GAME\n");
  CHECK(after("edit --set round=2", "a.json", "[\n {\"id\": [7], \"moves\": \"GAME\"}\n]\n") ==
        "[\n {\"round\":\"2\",\"id\": [7], \"moves\": \"GAME\"}\n]\n");
  CHECK(after("edit --encoding latin-1 --set white=Mélèze", "a.txt", "Ren\xe9 v Elm GAME\n") ==
        "Ren\xe9 v M\xe9l\xe8ze GAME\n");
  CHECK(after("convert --normalize", "a.txt", "Ash v Elm: E6 F4 E3\n") == "Ash v Elm: F5 D6 C5\n");
}

TEST_CASE("a result is changed in the order of the table's columns", "[in-place]") {
  CHECK(after("edit --set result=40-24", "a.csv", "White,Black,Score\nElm,Ash,26-38\n") ==
        "White,Black,Score\nElm,Ash,24-40\n");
  CHECK(after("edit --set result=55-9", "a.csv", "Black,Score,White,Score\nAsh,38,Elm,26\n") ==
        "Black,Score,White,Score\nAsh,55,Elm,9\n");
}

TEST_CASE("a game that leaves its file is among the rejects, even if another had its text", "[in-place]") {
  CHECK(Scratch().out("for f in a b; do printf 'Ash v Elm f5d6\\nOak v Yew f5f5\\n' > $f.txt;"
                      "flipbook convert $f.txt -o $f.txt --rejects r; done; grep -c Oak r") == "2\n");
}

TEST_CASE("games leave a file, join it or change places without a change to the rest", "[in-place]") {
  const std::string array =
      "[\n {\"black\": \"Elm\", \"moves\": \"f5\"},\n {\"black\": \"Ash\", \"moves\": \"d3\"}\n]\n";
  CHECK(after("select --black ash", "a.json", array) == "[\n {\"black\": \"Ash\", \"moves\": \"d3\"}\n]\n");
  CHECK(after("select --sort black", "a.json", array) ==
        "[\n {\"black\": \"Ash\", \"moves\": \"d3\"},\n {\"black\": \"Elm\", \"moves\": \"f5\"}\n]\n");
  CHECK(after("merge more.jsonl", "a.csv", "Moves,Fee,White,Black\nGAME,3,Elm,Ash\n") ==
        "Moves,Fee,White,Black\nf5d6c3,,Yew,Oak\nGAME,3,Elm,Ash\n");
}

TEST_CASE("what a file has no place for is refused", "[in-place]") {
  CHECK(after("edit --set round=2", "a.csv", "Black,White,Moves\nAsh,Elm,GAME\n") == "refused");
  CHECK(after("edit --encoding latin-1 --set white=さくら", "a.txt", "Ren\xe9 v Elm GAME\n") == "refused");
  CHECK(after("convert --to pgn", "a.txt", "GAME\n") == "refused");
}

TEST_CASE("an edit in place changes no byte outside its games", "[in-place]") {
  for (const std::string format : {"jsonl", "pgn", "ggf", "sgf", "xml", "csv", "grid"}) {
    Random random(format.size() * format[0]);
    const Scratch scratch;
    scratch.write("mix.jsonl", fmt::format("{}", fmt::join(mixed_records(random, 12), "")));
    scratch.run(
        fmt::format("flipbook convert mix.jsonl --to {0} -o whole.{0}; sed 's/$/\\r/' whole.{0} >a.{0}", format));
    const int game = 1 + pick(random, 6);
    INFO(format << ", game " << game);
    const std::string edit = fmt::format("flipbook edit --game {} --set black=Oak --set site=Lyon", game);
    scratch.out(fmt::format("{1} a.{0} -o a.{0}; {1} whole.{0} -o other.{0}", format, edit));
    CHECK(has(scratch.read("a." + format), "Lyon"));
    CHECK(scratch.read("a." + format) == scratch.out(fmt::format("sed 's/$/\\r/' other.{}", format)));
  }
}

TEST_CASE("an array keeps its type, and a WTHOR file its header", "[in-place]") {
  const Scratch scratch;
  scratch.out("flipbook convert samples/club.pgn --to npy-tokens -o a.npy; flipbook select a.npy --game 2-8 -o a.npy");
  CHECK(scratch.out("flipbook check a.npy; tail -c +129 a.npy") ==
        scratch.out("flipbook convert samples/club.pgn --game 2-8 -o b.npy --to npy-tokens; flipbook check b.npy; tail "
                    "-c +129 b.npy"));
  scratch.out("flipbook convert samples/club.pgn --year 2025 -o a.wtb");
  const std::string old = scratch.read("a.wtb").replace(0, 4, "\x13\x63\x01\x02");
  scratch.write("a.wtb", old);
  scratch.out("flipbook edit a.wtb --game 15 --set black=Oak -o a.wtb");
  CHECK(scratch.read("a.wtb").substr(0, old.size() - 68) == old.substr(0, old.size() - 68));
  CHECK(scratch.out("flipbook select a.wtb --black oak --count") == "1\n");
}

TEST_CASE("a file that has changed since it was read is not replaced", "[in-place]") {
  const Scratch scratch;
  const Ran ran = scratch.run(
      "cp samples/games.txt a.txt; mkfifo pipe; { exec 3>pipe; echo f5 >>a.txt; echo d3 >&3; } & flipbook convert "
      "a.txt pipe -o a.txt");
  CHECK(has(ran.err, "a.txt was changed by another program meanwhile"));
  CHECK(scratch.read("a.txt") == scratch.read("samples/games.txt") + "f5\n");
}

TEST_CASE("after any run of writing commands on a folder, each record is still there", "[in-place]") {
  constexpr std::array files{"d/a.jsonl", "d/b.pgn", "d/c.csv", "d/e.ggf"};
  // Each takes one of the files, and then another.
  constexpr std::array jobs{"edit {0} --set site=Lyon -o {0}",
                            "select {0} --sort black,round -o {0}",
                            "select {0} --player nobody -o {0}",
                            "select {1} --player nobody -o {0}",
                            "convert {0} -o {0}",
                            "convert {0} -o {0} --rejects rejects.txt",
                            "merge {1} {0} -o {0}",
                            "merge {0} {1} -o {0}",
                            "repair {0} --apply --budget 1000 -o {0}",
                            "convert {0} --normalize -o {0}",
                            "convert d -o {0}",
                            "convert {0} --year 1999 -o {0}",
                            "convert missing.pgn -o {0}"};
  const std::string keys = "flipbook score -q d --no-header --columns event,date,round,black | sort -u";
  for (unsigned seed = 0; seed < 4; ++seed) {
    Random random(seed);
    const Scratch scratch;
    scratch.write("mix.jsonl", fmt::format("{}", fmt::join(mixed_records(random, 24), "")));
    scratch.write("faulty.jsonl", R"({"black":"Yew","moves":"f5a1"})");
    scratch.out("mkdir d; touch rejects.txt");
    for (std::size_t i = 0; i < files.size(); ++i)
      scratch.run(fmt::format("flipbook select mix.jsonl --shard {}/4 -o {}", i + 1, files.at(i)));
    const std::string before = scratch.run(keys).out;
    scratch.out("(cat faulty.jsonl; echo) >>d/a.jsonl");
    std::string story;
    for (int step = 0; step < 12; ++step) {
      const std::string job = fmt::format(fmt::runtime(jobs.at(pick(random, jobs.size()))),
                                          files.at(pick(random, files.size())), files.at(pick(random, files.size())));
      story += fmt::format("{}: {}\n", job, scratch.run("flipbook " + job).code);
    }
    INFO(story);
    CHECK(split(before).size() == 24);
    CHECK(scratch.run(keys + " | grep -v Yew").out == before);
    CHECK(scratch.run("grep -q Yew d/* rejects.txt").code == 0);
  }
}
