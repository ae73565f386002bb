#include "formats/write/sorter.h"

#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/games.h"

TEST_CASE("sorting keeps the order of equal keys, in memory and through a scratch file", "[sort]") {
  using namespace flipbook;
  test::Random random(3);
  std::vector<std::pair<std::string, std::string>> items;
  for (int item = 0; item < 5000; ++item) {
    const std::size_t padding = item == 700 ? 400'000 : random() % 300;
    items.emplace_back(std::string(random() % 3, static_cast<char>('a' + random() % 20)),
                       std::to_string(item) + std::string(padding, '.'));
  }
  std::vector sorted = items;
  std::ranges::stable_sort(sorted, {}, &std::pair<std::string, std::string>::first);
  std::string expected;
  for (const auto& [key, item] : sorted) expected += item;

  for (const std::size_t memory : {std::size_t{1}, std::size_t{50'000}, Sorter::much_memory}) {
    INFO(memory);
    Sorter sorter(memory);
    for (const auto& [key, item] : items) sorter.add(key, item);
    std::string released;
    sorter.release([&](std::string_view /*key*/, std::string_view some) { released += some; });
    CHECK((released == expected));
  }
}
