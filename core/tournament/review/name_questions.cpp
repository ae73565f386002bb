// Who the players on the sheets are: in the list, and in the federation's archive.

#include <fmt/format.h>

#include <algorithm>

#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "core/names/name_register.h"
#include "core/tournament/review/review.h"

namespace flipbook {
namespace {

constexpr std::string_view someone_else = "stranger";

/// A name that the archive takes for nobody else's.
std::string set_apart(std::string_view name, std::size_t ordinal) {
  const std::string suffix = fmt::format(" ({})", ordinal);
  return std::string(trim(first_bytes(name, cut_player_length - 1 - suffix.size()))) + suffix;
}

/// A name as it is typed on the sheets.
struct TypedName {
  std::string name;
  /// A sheet is there for each colour that has the name.
  std::vector<std::size_t> sheets;
  /// Its rounds, and its sheets: nobody plays twice in one.
  std::set<std::string> engagements;

  /// The fullest name is the player's, and of those the commonest.
  auto rank() const {
    std::size_t whole_words = 0;
    for (std::string_view rest = name; !rest.empty();)
      whole_words += trim(take_until(rest, ' '), ".").size() > 1 ? 1 : 0;
    return std::pair(whole_words, sheets.size());
  }
  bool is_busy_with(const TypedName& other) const {
    return std::ranges::any_of(engagements, [&](const std::string& one) { return other.engagements.contains(one); });
  }
};

void add_spellings(const Record& record, std::size_t sheet, KeyTable& numbers, std::vector<TypedName>& spellings) {
  const Round round(record[Field::round]);
  for (const Colour colour : both_colours) {
    const std::string_view name = record.player(colour);
    if (name.empty()) continue;
    const auto [number, is_new] = numbers.add(name);
    if (is_new) spellings.push_back({std::string(name)});
    spellings[number].sheets.push_back(sheet);
    spellings[number].engagements.insert(round.number() ? round.key() : fmt::format("sheet {}", sheet));
  }
}

}  // namespace

std::string_view Review::player_name(std::size_t sheet, Colour colour) const {
  const std::string_view listed = listed_names_[index_of(listed_player(sheets_[sheet], colour))];
  const std::string_view own = sheets_[sheet].record->player(colour);
  return listed.empty() || (listed.starts_with('#') && !own.empty()) ? own : listed;
}

/// A sheet without a line still has the list's players, if a name can only be one of them.
void Review::name_unlisted_players() {
  if (std::ranges::all_of(sheets_, [](const SheetState& sheet) { return sheet.line.has_value(); })) return;
  std::vector<std::string_view> names;
  names.reserve(list_.player_count());
  for (std::size_t player = 0; player < list_.player_count(); ++player)
    names.push_back(list_.name(static_cast<Player>(player)));
  const NameRegister known(names, Likeness::part);
  KeyTable tried;
  for (const SheetState& sheet : sheets_) {
    for (const Colour colour : both_colours) {
      const std::string_view name = sheet.record->player(colour);
      if (sheet.line || sheet.is_stranger || name.empty() || !tried.add(name).second) continue;
      if (listed_players_.value_or(name, Player::unknown) != Player::unknown) continue;
      const std::vector<NameRegister::Match> alike = known.alike(name);
      const bool is_clear =
          !alike.empty() && alike[0].likeness != Likeness::slip &&
          (alike.size() == 1 || (alike[0].likeness == Likeness::same && alike[1].likeness != Likeness::same));
      if (is_clear) listed_players_.entry(name, static_cast<Player>(alike[0].index));
    }
  }
}

void Review::rename(std::string_view name, const std::string& right, std::span<const std::size_t> sheets) {
  for (const std::size_t sheet : sheets) {
    for (const Field field : {Field::black, Field::white}) {
      if ((*sheets_[sheet].record)[field] == name)
        change_sheet(sheet, [&](RecordBuilder& builder) { builder.set(field, right); });
    }
  }
}

/// Without a list, only the director knows whether "Birch" is Bea Birch.
void Review::ask_about_spellings() {
  std::vector<TypedName> spellings;
  KeyTable numbers;
  for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
    if (!sheets_[sheet].is_dropped) add_spellings(*sheets_[sheet].record, sheet, numbers, spellings);
  }
  std::ranges::stable_sort(spellings, std::greater(), &TypedName::rank);
  std::vector<std::string_view> names;
  names.reserve(spellings.size());
  for (const TypedName& spelling : spellings) names.emplace_back(spelling.name);
  const NameRegister known(names, Likeness::part);
  std::vector<bool> is_a_player(spellings.size());
  for (std::uint32_t index = 0; index < spellings.size(); ++index) {
    const TypedName& own = spellings[index];
    const std::vector<NameRegister::Match> alike = known.others_like(
        index, [&](std::uint32_t other) { return is_a_player[other] && !spellings[other].is_busy_with(own); });
    is_a_player[index] = alike.empty() || alike[0].likeness != Likeness::same;
    if (alike.empty()) continue;
    const std::string& likest = spellings[alike[0].index].name;
    if (!is_a_player[index]) {
      rename(own.name, likest, own.sheets);
      continue;
    }
    Question question = about_sheet(Topic::name_by_scores, own.sheets[0],
                                    fmt::format("'{}' may be the same player as '{}'", own.name, likest));
    question.id = short_key("name " + own.name);
    for (const NameRegister::Match& match : alike) {
      const std::string& other = spellings[match.index].name;
      question.answers.push_back(
          {Answer::Kind::suggestion, fmt::format("'{}' is {}", own.name, other), short_key(other)});
    }
    question.answers.push_back(
        {Answer::Kind::suggestion, fmt::format("'{}' is someone else", own.name), std::string(someone_else)});
    const Ruling* ruling = ask(std::move(question));
    for (const NameRegister::Match& match : alike) {
      if (ruling == nullptr || ruling->choice != short_key(spellings[match.index].name)) continue;
      rename(own.name, spellings[match.index].name, own.sheets);
      is_a_player[index] = false;
    }
  }
}

void Review::ask_about_missing_names() {
  for (std::size_t sheet = 0; sheet < sheets_.size() && lines_.empty(); ++sheet) {
    const Record& record = *sheets_[sheet].record;
    const bool lacks_name = record[Field::black].empty() || record[Field::white].empty();
    if (sheets_[sheet].is_dropped || !sheets_[sheet].verdict.is_sound() || !lacks_name ||
        record.result.ending == Ending::bye)
      continue;
    Question question = about_sheet(Topic::unreadable, sheet,
                                    "the sheet lacks a name, and there is no list to show it; type the players above "
                                    "it, or name its picture like 'R3 Ash 35-29 Birch.jpg'");
    question.answers = {
        {Answer::Kind::suggestion, "keep it without the name, so that it counts for no one", "nameless"},
        {Answer::Kind::drop, "leave this sheet out"}};
    ask(std::move(question));
  }
}

void Review::ask_about_names() {
  struct Guess {
    std::string name;
    Player player;
    std::vector<std::size_t> sheets;
  };
  std::vector<Guess> guesses;
  std::map<std::pair<std::string_view, std::size_t>, std::size_t> numbers;
  std::map<std::pair<Player, std::string_view>, bool> compared;
  const auto is_like = [&](std::string_view name, Player player) {
    if (!name.empty() && name == list_.name(player)) return true;
    const auto [entry, is_new] = compared.try_emplace({player, name});
    if (is_new) entry->second = likeness(PersonName(name), PersonName(list_.name(player))) != Likeness::none;
    return entry->second;
  };
  for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
    for (const Colour colour : both_colours) {
      const Player player = listed_player(sheets_[sheet], colour);
      const std::string_view name = sheets_[sheet].record->player(colour);
      if (!sheets_[sheet].line || player == Player::unknown || is_like(name, player)) continue;
      // A sheet without names is a question of its own.
      const auto [number, is_new] =
          numbers.try_emplace({name, name.empty() ? sheet : index_of(player)}, guesses.size());
      if (is_new) guesses.push_back({std::string(name), player, {}});
      std::vector<std::size_t>& sheets = guesses[number->second].sheets;
      if (sheets.empty() || sheets.back() != sheet) sheets.push_back(sheet);
    }
  }
  bool has_strangers = false;
  for (const auto& [name, player, sheets] : guesses) {
    const std::string listed =
        name.empty() ? list_.players_text(list_.pairings()[sheets_[sheets[0]].line.value_or(LineMatch{}).line])
                     : std::string(list_.name(player));
    Question question = about_sheet(
        Topic::name_by_scores, sheets[0],
        name.empty() ? fmt::format("the sheet lacks a name, and only its score shows it to be {}", listed)
                     : fmt::format("'{}' is not in the list; only the opponents and scores of {} point to {}", name,
                                   counted(sheets.size(), "sheet"), listed));
    if (!name.empty()) {
      question.id = short_key("name " + name);
      question.line_key = short_key(listed);
    }
    question.answers = {
        {Answer::Kind::suggestion, name.empty() ? "it is " + listed : fmt::format("'{}' is {}", name, listed), "yes"},
        {Answer::Kind::suggestion, name.empty() ? "it is another game" : fmt::format("'{}' is someone else", name),
         std::string(someone_else)}};
    if (sheets.size() == 1) question.answers.push_back({Answer::Kind::drop, "leave this sheet out"});
    const Ruling* ruling = ask(std::move(question));
    if (ruling == nullptr || ruling->choice != someone_else) continue;
    for (const std::size_t sheet : sheets) sheets_[sheet].is_stranger = has_strangers = true;
  }
  if (has_strangers) match();
}

std::string Review::person_of(std::size_t sheet, Colour colour) const {
  const Player player = listed_player(sheets_[sheet], colour);
  if (player == Player::unknown) return std::string(sheets_[sheet].record->player(colour));
  const std::string& id = list_.entrant(player).id;
  return std::string(list_.name(player)) + (id.empty() ? "" : " (" + id + ')');
}

std::map<int, std::vector<Review::ArchivePlayer>> Review::players_by_number() {
  std::map<int, std::vector<ArchivePlayer>> by_number;
  std::vector<bool> has_come(list_.player_count());
  for (std::size_t sheet = 0; sheet < sheets_.size(); ++sheet) {
    for (const Colour colour : both_colours) {
      const Player listed = listed_player(sheets_[sheet], colour);
      const bool is_listed = listed != Player::unknown;
      if (sheets_[sheet].is_dropped || has_come[index_of(listed)]) continue;
      has_come[index_of(listed)] = is_listed;
      const std::string person = person_of(sheet, colour);
      if (person.empty() || archive_names_.contains(person)) continue;
      // The archive may know the player by the sheet's spelling, and not by the list's.
      const std::string name(player_name(sheet, colour));
      const std::string_view typed = sheets_[sheet].record->player(colour);
      const bool takes_typed =
          papers_.archive_name(name).is_new && contains(typed, ' ') && !papers_.archive_name(typed).is_new;
      const std::string& archived = archive_names_[person] = takes_typed ? std::string(typed) : name;
      std::vector<ArchivePlayer>& players = by_number[papers_.archive_name(archived).number];
      // Only the list can tell two players of one name apart.
      const auto same = std::ranges::find_if(players, [&](const ArchivePlayer& other) {
        return !(is_listed && other.is_listed) && likeness(PersonName(name), PersonName(other.name)) != Likeness::none;
      });
      same != players.end() ? same->persons.push_back(person) : players.push_back({name, {person}, sheet, is_listed});
    }
  }
  return by_number;
}

void Review::ask_about_archive_numbers() {
  if (!papers_.archive_name) return;
  for (const auto& [number, players] : players_by_number()) {
    if (players.size() == 1) continue;
    std::vector<std::string> names;
    for (const ArchivePlayer& player : players) names.push_back(player.persons[0]);
    Question question = about_sheet(
        Topic::shared_number, players[1].first_sheet,
        fmt::format("{} would be one player in WTHOR, '{}'", fmt::join(names, " and "), archive_names_.at(names[0])));
    std::vector<std::string> sorted = names;
    std::ranges::sort(sorted);
    question.id = short_key(fmt::format("number {}", fmt::join(sorted, "\n")));
    question.sheet_key = question.line_key = Ruling::nothing;
    for (const std::string& name : names)
      question.answers.push_back(
          {Answer::Kind::suggestion, name + " keeps that name, and any other gets a new one", short_key(name)});
    const Ruling* ruling = ask(std::move(question));
    for (std::size_t i = 0, ordinal = 2; ruling != nullptr && i < players.size(); ++i) {
      if (short_key(names[i]) == ruling->choice) continue;
      const std::string own = set_apart(archive_names_[names[i]], ordinal++);
      for (const std::string& person : players[i].persons) archive_names_[person] = own;
    }
  }
}

}  // namespace flipbook
