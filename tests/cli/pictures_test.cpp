// Pictures as input. The networks are slow under sanitizers, so those leave out the tests with that tag.

#include "tests/support/shell.h"

using namespace flipbook::test;

TEST_CASE("a photograph is a game, and its file's name a caption", "[pictures]") {
  const Scratch scratch;
  const std::string columns = " --no-header --columns black,white,recorded,status,transcript";
  CHECK(scratch.out("flipbook score samples/photos/Hazel*" + columns) ==
        scratch.out("flipbook score samples/club.pgn --game 2" + columns));
}

TEST_CASE("only a name of two players is a caption", "[pictures][networks]") {
  CHECK(Scratch().out("for name in 'Scan 01-02 copy' r3_Ash-vs-Elm 'r4_Ash-vs-Elm (1).jpg' IMG_0031; do cp "
                      "samples/photos/Hazel* \"$name.jpg\"; done;"
                      "LC_ALL=C; flipbook score --no-header --columns round,black,white,status *.jpg") ==
        "\t\t\tok\n\t\t\tok\n3\tAsh\tElm\tok\n4\tAsh\tElm\tok\n");
}

TEST_CASE("a slip on a photographed sheet is reported and repaired as on a typed one", "[pictures][networks]") {
  const Ran ran = Scratch().run("flipbook repair <samples/photos/IMG_0002.jpg");
  CHECK(has(ran.out, "number 33 is on both g3 and g8 [repeated-number]"));
  CHECK(has(ran.out, "1. the 33 on g8 should read 23"));
}

TEST_CASE("a faulty picture keeps its later moves among the rejects", "[pictures][networks]") {
  const Scratch scratch;
  scratch.run("flipbook convert samples/photos -o games.pgn --rejects rejects.txt");
  const std::string kept = scratch.out("flipbook convert -q --keep-invalid samples/photos/IMG_0002.jpg || true");
  CHECK((kept.size() > 100 && has(scratch.read("rejects.txt"), kept)));
}

TEST_CASE("a page of diagrams gives its transcripts in reading order, and no position", "[pictures][networks]") {
  const Scratch scratch;
  SKIP_UNLESS(scratch.run("flipbook show -m f5 -o probe.png").code == 0 && has_program("pdftoppm"),
              "Cairo and pdftoppm");
  scratch.out(
      "flipbook show samples/club.pgn --game 1-6 -o page.pdf; mkdir in; pdftoppm -r 100 -l 1 -png page.pdf in/page;"
      "flipbook show samples/club.pgn --game 7 --numbers --size 300 -o in/z.png;"
      "flipbook show samples/club.pgn --game 8 --move 30 -o in/position.png;"
      "flipbook show samples/club.pgn --game 8 --numbers=21-50 -o in/part.png");
  const Ran ran = scratch.run("flipbook convert in");
  CHECK(ran.out == scratch.out("flipbook convert -q samples/club.pgn --game 1-7"));
  CHECK((ran.code == 0 && has(ran.err, "skipped 2 pictures in which no transcript was found")));
  CHECK(has(scratch.run("flipbook check in/position.png").err, "holds no transcript"));
}

TEST_CASE("a PDF or HEIC file gets the command that converts it, also in a folder", "[pictures]") {
  const Scratch scratch;
  scratch.out(
      "mkdir in; cp samples/club.pgn in; echo %PDF-1.4 | tee 'in/round 1.pdf' 'in/round 2.pdf' >'$(x).pdf';"
      "printf '\\0\\0\\0\\30ftypheic\\0\\0\\0\\0' >in/a.heic");
  const std::string for_pdf = R"('pdftoppm -r 200 -png "in/round 1.pdf" "in/round 1"')";
  const std::string for_heic = "'heif-convert in/a.heic in/a.jpg'";
  CHECK(has(scratch.run("flipbook check in/*1.pdf").err, for_pdf));
  CHECK(has(scratch.run("flipbook check in/a.heic").err, for_heic));
  const Ran ran = scratch.run("flipbook check in");
  CHECK((ran.code == 0 && has(ran.err, for_pdf) && has(ran.err, "skipped 2 files") && has(ran.err, for_heic)));
  CHECK(has(scratch.run("flipbook check ./*.pdf").err, "-png FILE.pdf FILE'"));
}

TEST_CASE("a picture of a kind that is not read is named as one", "[pictures]") {
  for (const std::string start : {"GIF89a\\0\\1", "BM1234\\0\\0\\0\\0\\0\\0"})
    CHECK(has(Scratch().run("printf '" + start + "' >sheet; flipbook check sheet").err, "save it as JPEG or PNG"));
}

TEST_CASE("without a list, review says how to name a sheet, and can keep it nameless", "[pictures][networks]") {
  const Scratch scratch;
  scratch.out("mkdir event; cp samples/photos/Hazel* event/IMG_1.jpg");
  CHECK(has(scratch.run("flipbook review event").out, "name its picture"));
  scratch.out("flipbook settle event $(flipbook review event --no-header --columns id) 1");
  CHECK(scratch.out("flipbook publish -q event -o out; flipbook convert -q out/games.pgn") ==
        scratch.out("flipbook convert -q event/IMG_1.jpg"));
}

TEST_CASE("review asks whose a photographed sheet is, and offers the pairing with its score", "[pictures][networks]") {
  const Scratch scratch;
  scratch.out("mkdir event; cp samples/photos/Hazel* event/IMG_1.jpg");
  scratch.write("event/results.csv", "Round,Black,White,Result\n1,Ash,Elm,40-24\n1,Hazel,Birch,31-33\n");
  const std::string question = scratch.run("flipbook review event --format tsv | grep blocks").out;
  CHECK((has(question, "IMG_1.jpg") && has(question, "Hazel") && !has(question, "Ash")));
}
