#include "core/query/filters.h"
#include "core/query/record_edit.h"
#include "core/query/sort_key.h"
#include "tests/support/catch.h"
#include "tests/support/snapshot.h"

namespace flipbook {
namespace {

void for_each_queried_game(const std::function<void(const Game&)>& visit) {
  const std::string games = R"(
{"event":"Spring Cup","date":"2025-04-05","round":"1","black":"Zoé Ash","white":"Birch","moves":"e6f4e3f6g5d6e7f5c5"}
{"event":"Spring Cup","date":"2025-04-06","round":"10","black":"birch","white":"Cedar","result":"20-44","moves":"f5d6"}
{"event":"Open","date":"2026","round":"Final","black":"Élm","white":"Zoe Ash","result":"32-32","moves":"f5f6e6"}
{"moves":"f5a1"})";
  test::for_each_game({.moves_texts = {games}}, visit);
}

/// The games' numbers, such as "13".
std::string kept_by(const Filters& filters) {
  std::string kept;
  char number = '0';
  for_each_queried_game([&](const Game& game) {
    ++number;
    std::vector<Record> records{game.record};
    filters.before_replay(records, "games.csv", static_cast<std::uint64_t>(number - '1'));
    std::vector<Verdict> verdicts(records.size(), game.verdict);
    filters.after_replay(records, verdicts, "games.csv");
    kept.append(records.size(), number);
  });
  return kept;
}

using QueryCases = std::initializer_list<std::array<std::string_view, 3>>;

}  // namespace

TEST_CASE("a filter keeps the games with such a value", "[query]") {
  for (const auto& [property, values, kept] : QueryCases{
           {"player", "ash", "13"},
           {"black", "zoe", "1"},
           {"white", "=ash", ""},
           {"event", "cup", "12"},
           {"year", "2025", "12"},
           {"year", "2026-", "3"},
           {"date", "2025-04-06", "2"},
           {"date", "2025-04", "12"},
           {"date", "2026-03", ""},
           {"round", "1", "1"},
           {"round", "2-10", "2"},
           {"round", "final", "3"},
           {"winner", "draw", "3"},
           {"winner", "black,white", "12"},
           {"status", "illegal", "4"},
           {"moves", "2-3,9", "123"},
           {"black_score", "33-", "1"},
       }) {
    INFO(property << ' ' << values);
    CHECK(kept_by(Filters().keep(property, values)) == kept);
  }
}

TEST_CASE("filters of one kind widen the choice, and those of two kinds narrow it", "[query]") {
  CHECK(kept_by(Filters().keep("black", "birch").keep("black", "elm")) == "23");
  CHECK(kept_by(Filters().keep("player", "ash").keep("year", "2025")) == "1");
  CHECK(kept_by(Filters().keep("player", "ash").keep("year", "2025").without("year")) == "13");
  CHECK(kept_by(Filters().keep_shard(1, 2)) == "24");
}

TEST_CASE("a filter, a key or an edit that makes no sense is refused", "[query]") {
  CHECK_THROWS_AS(Filters().keep("yaer", "2025"), UsageError);
  CHECK_THROWS_AS(Filters().keep("year", "soon"), UsageError);
  CHECK_THROWS_AS(Filters().keep("moves", "9-2"), UsageError);
  CHECK_THROWS_AS(Filters().keep("winner", "red"), UsageError);
  CHECK_THROWS_AS(SortKey("height"), UsageError);
  CHECK_THROWS_AS(RecordEdit().set("evnt", "Cup"), UsageError);
  CHECK_THROWS_AS(RecordEdit().set("result", "plenty"), UsageError);
}

TEST_CASE("a key sorts numbers by value, names without case or accents, and the unknown last", "[query]") {
  for (const auto& [key, order] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"black", "2314"},
           {"black:desc", "1324"},
           {"-date", "3214"},
           {"moves", "4231"},
           {"margin", "2314"},
           {"round", "1234"},
       }) {
    std::vector<std::pair<std::string, char>> games;
    const SortKey sort_key(key);
    for_each_queried_game([&](const Game& game) {
      games.emplace_back("", static_cast<char>('1' + games.size()));
      sort_key.append_sortable({game.record, game.verdict, ""}, games.back().first);
    });
    std::ranges::sort(games);
    std::string sorted;
    for (const auto& game : games) sorted += game.second;
    INFO(key);
    CHECK(sorted == order);
  }
}

TEST_CASE("a renaming follows a chain, and refuses a circle or a second target", "[query]") {
  Renaming renaming;
  renaming.add("Ash", "Elm", "row 1");
  renaming.add("Elm", "Yew", "row 2");
  CHECK(renaming("Ash") == "Yew");
  CHECK(renaming("Oak") == "Oak");
  CHECK_THROWS_AS(renaming.add("Yew", "Ash", "row 3"), UsageError);
  CHECK_THROWS_AS(renaming.add("Ash", "Oak", "row 3"), UsageError);
}

}  // namespace flipbook
