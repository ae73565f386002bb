#include "core/names/names.h"

#include "core/names/name_register.h"
#include "tests/support/catch.h"

namespace flipbook {
namespace {

struct NamePair {
  std::string_view one;
  std::string_view other;
  Likeness likeness;
};

constexpr NamePair name_pairs[]{
    {"Anna Ash", "ASH Anna", Likeness::same},
    {"Ash, Anna", "anna  ash", Likeness::same},
    {"Zoé Mélèze", "Meleze Zoe", Likeness::same},
    {"Łukasz Larch", "Lukasz Larch", Likeness::same},
    {"Jean-Luc Ash", "Ash Jean Luc", Likeness::same},
    {"Rowanberry Maximili", "Rowanberry Maximiliana", Likeness::cut},
    {"Satou Ken", "Sato Ken", Likeness::spelling},
    {"Mueller Anna", "Müller Anna", Likeness::spelling},
    {"Sergey Dubov", "Сергей Дубов", Likeness::spelling},
    {"Xiao Ming Larch", "Xiaoming Larch", Likeness::spelling},
    {"Anna Birch", "Anna Brich", Likeness::slip},
    {"Anna Cedar", "Anna Cedr", Likeness::slip},
    {"Anna Hazel", "Anna Hagel", Likeness::slip},
    {"Anna Birch", "A. Birch", Likeness::initials},
    {"Anna Birch", "Birch", Likeness::part},
    {"Anna Maria Birch", "Anna Birch", Likeness::part},
    {"Anna Birch", "B. Birch", Likeness::none},
    {"Anna Birch", "Hugo Birch", Likeness::none},
    {"Anna Birch", "Anna Cedar", Likeness::none},
    {"Ash", "Elm", Likeness::none},
    {"Player 1", "Player 2", Likeness::none},
    {"王林", "王杉", Likeness::none},
    {"Ash", "", Likeness::none},
};

}  // namespace

TEST_CASE("among thousands of names, each finds its own slip and no other", "[names]") {
  constexpr std::uint32_t pairs = 3000;
  std::vector<std::string> texts;
  for (std::uint32_t pair = 0; pair < pairs; ++pair) {
    for (const std::string_view surname : {"Hazelwood ", "Hazelwod "})
      texts.push_back(std::string(surname) + std::to_string(pair));
  }
  texts.emplace_back("Birch Bo");
  const std::vector<std::string_view> names(texts.begin(), texts.end());
  const NameRegister known(names, Likeness::slip);
  const auto any = [](std::uint32_t /*other*/) { return true; };
  std::uint32_t found = 0;
  for (std::uint32_t name = 0; name < 2 * pairs; ++name) {
    const std::vector<NameRegister::Match> others = known.others_like(name, any);
    found += others.size() == 1 && others[0].index == (name ^ 1) ? 1 : 0;
  }
  CHECK(found == 2 * pairs);
  CHECK(known.others_like(2 * pairs, any).empty());
  CHECK(known.alike("Bo Birch").size() == 1);
}

TEST_CASE("a list's capitals become small letters, with accents too", "[names]") {
  CHECK(without_capitals("MÜLLER-ÅBERG Jörg") == "Müller-Åberg Jörg");
  CHECK(without_capitals("O'HARA  ann McAsh J.C.") == "O'Hara  Ann McAsh J.C.");
  CHECK(without_capitals("ДУБОВ Сергей") == "Дубов Сергей");
  CHECK(without_capitals("ΠΑΠΑΣ 青木") == "ΠΑΠΑΣ 青木");
}

TEST_CASE("two names are as alike whichever comes first, and only the same share a key", "[names]") {
  for (const auto& [one, other, expected] : name_pairs) {
    INFO(one << " and " << other);
    CHECK(likeness(PersonName(one), PersonName(other)) == expected);
    CHECK(likeness(PersonName(other), PersonName(one)) == expected);
    CHECK((player_key(one) == player_key(other)) == (expected == Likeness::same));
  }
}

TEST_CASE("a shortened first name is a slip", "[names]") {
  CHECK(likeness(PersonName("Alexander Ash"), PersonName("Alex Ash")) == Likeness::slip);
  CHECK(likeness(PersonName("Alexander"), PersonName("Alex")) == Likeness::none);
}

TEST_CASE("a register finds a name at its likeness, and not above it", "[names]") {
  for (const auto& [one, other, expected] : name_pairs) {
    for (const Likeness least : {Likeness::part, Likeness::slip, Likeness::same}) {
      INFO(one << " and " << other << ", at least " << to_string(least));
      CHECK(NameRegister({&one, 1}, least).alike(other).size() == (expected >= least ? 1 : 0));
    }
  }
}

TEST_CASE("a pattern finds names by their words", "[names]") {
  struct Case {
    std::string_view pattern;
    std::string_view name;
    bool matches;
  };
  for (const auto& [pattern, name, matches] : std::initializer_list<Case>{
           {"ash", "Anna ASH", true},
           {"ash anna", "Anna Ash", true},
           {"zoe", "Zoé Mélèze", true},
           {"ash", "Ashley", false},
           {"ash*", "Ashley", true},
           {"ash bea", "Anna Ash", false},
           {"=ash", "Ash", true},
           {"=ash", "Anna Ash", false},
           {"Rowanberry Maximiliana", "Rowanberry Maximili", true},
           {"Rowan Maximiliana", "Rowan Maximili", false},
           {"ash", "", false},
       }) {
    INFO(pattern << " in " << name);
    CHECK(NamePattern(pattern).matches(name) == matches);
  }
}

TEST_CASE("a glance rules out unlike names, and never alike ones", "[names]") {
  for (const NamePair& pair : name_pairs) {
    INFO(pair.one << " and " << pair.other);
    const NameSketch one = PersonName(pair.one).sketch();
    const NameSketch other = PersonName(pair.other).sketch();
    if (pair.likeness != Likeness::none)
      CHECK((may_be_alike(one, other, pair.likeness) && may_be_alike(other, one, pair.likeness)));
  }
  CHECK_FALSE(may_be_alike(PersonName("Anna Ash").sketch(), PersonName("Anna Birch").sketch(), Likeness::part));
}

}  // namespace flipbook
