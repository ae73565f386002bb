// Reading bzip2, against what the bzip2 program packs.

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

Unpacked unpacked(const std::string& packed) {
  const auto meter = std::make_shared<ExpansionMeter>();
  const auto source = decompress(ExpansionMeter::count_packed(open_bytes(packed), meter), meter);
  Unpacked result;
  std::string piece(70'000, '\0');
  try {
    while (const std::size_t got = source->read(piece.data(), piece.size())) result.bytes.append(piece, 0, got);
  } catch (const Failure& failure) {
    result.failure = failure.what();
  }
  return result;
}

/// In blocks of 100,000 bytes.
std::string packed_by_bzip2(const std::string& plain) { return Scratch().out("bzip2 -1", plain); }

std::string random_squares(std::size_t size) {
  Random random(17);
  std::string text;
  while (text.size() < size) text += "abcdefgh12345678"[random() % 16];
  return text;
}

TEST_CASE("bzip2 streams are read one after another, and nothing else may follow", "[input]") {
  SKIP_UNLESS(has_program("bzip2"), "bzip2");
  std::string all_plain;
  std::string all_packed;
  for (const std::string& plain :
       {random_squares(280'000), std::string(), std::string("f5"), std::string(1 << 20, 'x')}) {
    const std::string packed = packed_by_bzip2(plain);
    CHECK((unpacked(packed) == Unpacked{plain, ""}));
    all_plain += plain;
    all_packed += packed;
  }
  CHECK((unpacked(all_packed + std::string(9, '\0') + all_packed) == Unpacked{all_plain + all_plain, ""}));
  const Unpacked with_junk = unpacked(all_packed + "and some words");
  CHECK((with_junk.bytes == all_plain && has(with_junk.failure, "other data follows")));
}

TEST_CASE("damaged bzip2 gives the blocks before the damage, and a failure", "[input]") {
  SKIP_UNLESS(has_program("bzip2"), "bzip2");
  constexpr std::size_t block_bytes = 100'000;
  const std::string plain = random_squares(250'000);
  const std::string packed = packed_by_bzip2(plain);
  for (const std::size_t place : {std::size_t{5}, std::size_t{11}, packed.size() / 2, packed.size() - 100,
                                  packed.size() - 8, packed.size() - 2}) {
    INFO(place);
    std::string changed = packed;
    changed[place] ^= 4;
    const Unpacked cut = unpacked(packed.substr(0, place));
    const Unpacked damaged = unpacked(changed);
    CHECK((has(cut.failure, "cut short") && plain.starts_with(cut.bytes)));
    CHECK(has(damaged.failure, "the compressed data is"));
    const std::size_t sound = std::max(plain.size() * place / packed.size(), block_bytes) - block_bytes;
    for (const std::string& bytes : {cut.bytes, damaged.bytes}) CHECK(bytes.starts_with(plain.substr(0, sound)));
  }
}

}  // namespace
}  // namespace flipbook::test
