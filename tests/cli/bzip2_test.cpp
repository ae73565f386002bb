// Reading bzip2 by blocks, against what the bzip2 program packs.

#include "formats/packing/decompression.h"
#include "formats/system/failure.h"
#include "tests/support/games.h"
#include "tests/support/shell.h"

namespace flipbook::test {
namespace {

struct Unpacked {
  std::string bytes;
  std::string failure;
  friend bool operator==(const Unpacked&, const Unpacked&) = default;
};

Unpacked unpacked_on(int threads, const std::string& packed) {
  const auto meter = std::make_shared<ExpansionMeter>();
  const auto source = decompress(ExpansionMeter::count_packed(open_bytes(packed), meter), meter);
  source->allow_threads(threads);
  Unpacked result;
  std::string piece(70'000, '\0');
  try {
    while (const std::size_t got = source->read(piece.data(), piece.size())) result.bytes.append(piece, 0, got);
  } catch (const Failure& failure) {
    result.failure = failure.what();
  }
  return result;
}

Unpacked unpacked(const std::string& packed) {
  Unpacked alone = unpacked_on(1, packed);
  CHECK((alone == unpacked_on(3, packed)));
  return alone;
}

/// In blocks of 100,000 bytes.
std::string packed_by_bzip2(const std::string& plain) {
  const Scratch scratch;
  scratch.write("plain", plain);
  return scratch.out("bzip2 -1 <plain");
}

/// No letter follows itself, since bzip2 would add the length of a run to the alphabet.
std::string random_text(Random& random, std::string_view alphabet, std::size_t size) {
  std::string text;
  while (text.size() < size) {
    if (const char letter = alphabet[random() % alphabet.size()]; !text.ends_with(letter)) text += letter;
  }
  return text;
}

/// A block lists its alphabet in bits: which sixteens of bytes it uses, and which bytes of each. This makes them spell
/// a marker.
std::string alphabet_that_spells(std::uint64_t marker) {
  std::string alphabet;
  int sixteens_used = 0;
  for (int sixteen = 0; sixteen < 16; ++sixteen) {
    if ((marker >> (47 - sixteen) & 1) == 0) continue;
    const std::uint64_t bytes = ++sixteens_used <= 2 ? marker >> (32 - 16 * sixteens_used) : 1;
    for (int byte = 0; byte < 16; ++byte) {
      if ((bytes >> (15 - byte) & 1) != 0) alphabet += static_cast<char>(16 * sixteen + byte);
    }
  }
  return alphabet;
}

TEST_CASE("bzip2 is read whole on any threads, whatever its blocks hold", "[input][pipeline]") {
  SKIP_UNLESS(has_program("bzip2"), "bzip2");
  Random random(17);
  std::string all_plain;
  std::string all_packed;
  for (const std::string& plain : {random_text(random, "abcdefgh12345678", 450'000), std::string(), std::string("f5"),
                                   random_text(random, alphabet_that_spells(0x314159265359), 250'000),
                                   random_text(random, alphabet_that_spells(0x177245385090), 250'000),
                                   std::string(2 << 20, 'x'), std::string(3'000'000, 'y')}) {
    const std::string packed = packed_by_bzip2(plain);
    CHECK((unpacked(packed) == Unpacked{plain, ""}));
    all_plain += plain;
    all_packed += packed;
  }
  CHECK((unpacked(all_packed + std::string(9, '\0') + all_packed) == Unpacked{all_plain + all_plain, ""}));
  const Unpacked with_junk = unpacked(all_packed + "and some words");
  CHECK((with_junk.bytes == all_plain && has(with_junk.failure, "other data follows")));
}

TEST_CASE("damaged bzip2 gives its sound blocks, a failure, and no false byte", "[input][pipeline]") {
  SKIP_UNLESS(has_program("bzip2"), "bzip2");
  Random random(18);
  const std::string plain = random_text(random, "abcdefgh12345678", 250'000);
  const std::string packed = packed_by_bzip2(plain);
  for (const std::size_t place : {std::size_t{5}, std::size_t{11}, packed.size() / 2, packed.size() - 100,
                                  packed.size() - 8, packed.size() - 2}) {
    INFO(place);
    std::string changed = packed;
    changed[place] ^= 4;
    const Unpacked cut = unpacked(packed.substr(0, place));
    const Unpacked damaged = unpacked(changed);
    CHECK(has(cut.failure, "cut short"));
    CHECK(!damaged.failure.empty());
    for (const std::string& bytes : {cut.bytes, damaged.bytes}) {
      CHECK(plain.starts_with(bytes));
      CHECK(bytes.size() + 100'000 >= plain.size() * place / packed.size());
    }
  }
}

}  // namespace
}  // namespace flipbook::test
