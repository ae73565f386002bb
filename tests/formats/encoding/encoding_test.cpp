#include "formats/encoding/encoding.h"

#include "formats/encoding/converter.h"
#include "tests/support/shell.h"
#include "tests/support/transcripts.h"

namespace flipbook::test {
namespace {

std::string encoded_in(const std::string& encoding, std::string_view text) {
  std::string bytes;
  REQUIRE(Encoder(encoding).encode(text, bytes).empty());
  return bytes;
}

struct Decoded {
  std::string text;
  Decoding decoding;
};

Decoded decoded(const std::string& bytes) {
  const auto decoding = std::make_shared<Decoding>();
  std::string text = read_all(*decode_text(std::make_unique<PeekableSource>(open_bytes(bytes)), {}, decoding), 1 << 24);
  return {std::move(text), *decoding};
}

std::string game_of(const std::string& black, const std::string& white = "Elm") {
  return black + " 64-0 " + white + ' ' + wipeout + '\n';
}

Ran names_in(const std::string& bytes, const std::string& options = "") {
  return Scratch().run("flipbook score --no-header --columns black " + options, bytes);
}

}  // namespace

TEST_CASE("an encoding that is guessed is named in one note", "[encoding]") {
  const std::vector<std::array<std::string, 3>> cases{
      {"CP1252", "Zoé", "Elm"},
      {"CP1252", "Ash", "Mélèze"},
      {"CP1252", "Élan O’Ash", "Søren Mélèze"},
      {"windows-1250", "Paweł Dąb", "Michał Świerk"},
      {"CP932", "さくら", "Elm"},
      {"CP932", "田中 松", "高橋 杉"},
      {"GB18030", "王林", "李杉 张枫 陈松"},
      {"windows-1251", "Иван Дубов", "Ольга Соснова"},
      {"UTF-16LE", "Zoé", "Elm"},
      {"UTF-16BE", "Zoé", "Elm"},
  };
  for (const auto& [encoding, black, white] : cases) {
    const std::string text = game_of(black, white) + game_of(white, black);
    const Decoded found = decoded(encoded_in(encoding, text));
    INFO(text);
    CHECK(found.text == text);
    CHECK(found.decoding.encoding == encoding);
    CHECK((found.decoding.is_guessed && !found.decoding.is_lossy && found.decoding.remarks.size() == 1));
  }
  const std::string club = Scratch().out("flipbook convert samples/club.pgn --to csv");
  CHECK(decoded(encoded_in("latin-1", club)).text == club);
  const Ran ran = names_in(game_of("Zo\xe9"));
  CHECK(std::tie(ran.code, ran.out) == std::tuple(0, "Zoé\n"));
  CHECK(
      ran.err ==
      "flipbook: note: <stdin>: the text is not UTF-8, and is read as ISO-8859-1, which gives 'Zoé'; if that is wrong, "
      "name the encoding with --encoding\n");
}

TEST_CASE("a byte order mark, or UTF-8, needs no remark", "[encoding]") {
  for (const std::string encoding : {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"}) {
    const Decoded found = decoded(encoded_in(
        encoding, "\uFEFFZoé\r\nさくらもみじさくらもみじさくらもみじさくらもみじさくらもみじさくらもみじ\r上\x1a"));
    CHECK(found.text == "Zoé\nさくらもみじさくらもみじさくらもみじさくらもみじさくらもみじさくらもみじ\n上");
    CHECK(found.decoding.encoding == (encoding == "UTF-8" ? "" : encoding));
    CHECK(found.decoding.remarks.empty());
  }
  CHECK(decoded("Łukasz\n").decoding.encoding.empty());
}

TEST_CASE("the first accent may come anywhere", "[encoding]") {
  std::string plain;
  while (plain.size() < 2'000'000) plain += wipeout + "\r\n";
  const Decoded found = decoded(plain + game_of("Zo\xe9"));
  CHECK(found.text.ends_with(game_of("Zoé")));
  CHECK(has(found.decoding.remarks.at(0).text, "'Zoé'"));
}

TEST_CASE("the option --encoding and a declaration are obeyed without a note", "[encoding]") {
  const Ran named = names_in(game_of("\xc8\xe2\xe0\xed"), "--encoding cp1251");
  CHECK(std::tie(named.out, named.err) == std::tuple("Иван\n", ""));
  const Ran declared = names_in("(;GM[2]CA[windows-1251]PB[\xc8\xe2\xe0\xed];B[fe])");
  CHECK(std::tie(declared.out, declared.err) == std::tuple("Иван\n", ""));
  CHECK(names_in("(;GM[2]CA[windows-1251]PB[Zoé];B[fe])").out == "Zoé\n");
  CHECK(names_in(encoded_in("UTF-16BE", "\uFEFF" + game_of("Zoé")), "--encoding cp1251").out == "Zoé\n");
  CHECK(has(names_in(game_of("Zo\xe9"), "--encoding utf-8").err,
            "note: <stdin>: the text is read as UTF-8, but 'Zo\uFFFD'"));
}

TEST_CASE("files in different encodings that are joined are an error", "[encoding]") {
  const std::string wide = encoded_in("UTF-16LE", "\uFEFF" + game_of("Ash"));
  for (const std::string& bytes :
       {game_of("Zoé") + game_of("Zo\xe9"), game_of("Zo\xe9") + game_of("Zoé"), wide + game_of("Yew"),
        wide + game_of("Pine"), wide + sample_game(1), game_of("Ash") + wide,
        wide + encoded_in("UTF-16BE", "\uFEFF" + game_of("Ash")),
        std::string("(;GM[2]CA[latin1]PB[Zo\xe9];B[fe])\n(;GM[2]CA[windows-1251]PB[\xc8\xe2\xe0\xed];B[fe])")}) {
    const Ran ran = names_in(bytes);
    INFO(ran.out << ran.err);
    CHECK((ran.code == 2 && has(ran.err, "joined")));
  }
}

TEST_CASE("text that no encoding fits is refused, unless it holds no games anyway", "[encoding]") {
  const std::string unreadable = "\x81\xff\x8d\x90 \x9d\x81\xff";
  const Ran ran = names_in(game_of(unreadable));
  CHECK((ran.code == 2 && ran.out.empty() && has(ran.err, "--encoding")));
  const Scratch scratch;
  scratch.write("d/a.txt", wipeout);
  scratch.write("d/notes.txt", unreadable);
  CHECK(scratch.out("flipbook select d --count") == "1\n");
}

TEST_CASE("a table of names or openings has its guess noted too", "[encoding]") {
  const Scratch scratch;
  scratch.write("names.csv", "player,same_as\nAsh,Zo\xe9 Elm\n");
  scratch.write("own.txt", "f5f6e6 Zo\xe9\n");
  for (const std::string job : {"edit --rename names.csv", "score --openings own.txt"})
    CHECK(
        has(scratch.run("flipbook " + job + " samples/club.pgn").err, "gives 'Zoé'; if that is wrong, save the file"));
}

TEST_CASE("an encoder names the first character that its encoding lacks", "[encoding]") {
  std::string bytes;
  Encoder encoder("latin-1");
  CHECK(encoder.encode("Zoé’", bytes).empty());
  CHECK(encoder.encode("Zoé Łarch 杉", bytes) == "Ł");
  CHECK(bytes == "Zo\xe9\x92");
}

}  // namespace flipbook::test
