// Whatever a tournament leaves behind, in any order, through each format that is written.

#include "tests/support/mixed_records.h"

#include <fmt/format.h>

#include "core/record/owned_record.h"
#include "core/replay/outcome.h"
#include "formats/write/game_file.h"
#include "tests/support/shell.h"
#include "tests/support/snapshot.h"

using namespace flipbook;

namespace {

std::string outcome_words(const Game& game) {
  const Conclusion outcome = outcome_of(game.record, game.verdict);
  return outcome.winner ? std::string(to_string(*outcome.winner)) : outcome.score ? to_string(*outcome.score) : "none";
}

/// What must come back of a record, unless the format says that it is lost.
std::string kept_part(const Game& game, Aspects lost) {
  const auto unless = [&](std::initializer_list<Aspect> aspects, auto value) {
    return std::ranges::any_of(aspects, [&](Aspect aspect) { return lost.has(aspect); }) ? ""
                                                                                         : fmt::format("{}|", value);
  };
  return unless({aspect_of(Field::black)}, game.record[Field::black]) +
         unless({aspect_of(Field::white)}, game.record[Field::white]) +
         unless({aspect_of(Field::round)}, game.record[Field::round]) +
         unless({Aspect::moves}, int{game.verdict.moves}) +
         unless({Aspect::ending}, to_string(game.record.result.ending)) +
         unless({Aspect::result, Aspect::exact_result, Aspect::ending, Aspect::moves}, outcome_words(game));
}

}  // namespace

TEST_CASE("any mix of records survives each format, but for the losses that it declares", "[formats]") {
  for (unsigned seed = 0; seed < 4; ++seed) {
    test::Random random(seed);
    const std::string mix = fmt::format("{}", fmt::join(test::mixed_records(random, 40), ""));
    for (const std::string_view name : writable_format_names()) {
      const Format& format = *find_format(name);
      const test::Scratch scratch;
      const std::string path = scratch.path("games." + std::string(format.usual_extension()));
      GameFile file({.path = path, .format = &format});
      std::vector<std::pair<std::string, Aspects>> expected;
      test::for_each_game({.moves_texts = {mix}}, [&](const Game& game) {
        if (!refusal_of(format, game).empty()) return;
        Buffer unused;
        const Aspects lost = write_game(format, game, unused);
        file.add(game.record);
        if (game.record.is_played() || !format.is_binary) expected.emplace_back(kept_part(game, lost), lost);
      });
      file.commit();
      INFO(name << ", seed " << seed << ":\n" << (format.is_binary ? "" : test::read_file(path)));
      std::size_t count = 0;
      test::for_each_game({.paths = {path}}, [&](const Game& game) {
        REQUIRE(count < expected.size());
        CHECK(kept_part(game, expected[count].second) == expected[count].first);
        ++count;
      });
      CHECK(count == expected.size());
    }
  }
}
