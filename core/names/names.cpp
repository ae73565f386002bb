#include "core/names/names.h"

#include <algorithm>
#include <array>
#include <functional>
#include <span>
#include <tuple>

#include "core/base/key_table.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/names/transliteration.h"

namespace flipbook {
namespace {

/// In a shorter word, one letter makes another name: Li and Lu, Ann and Ian.
constexpr std::size_t shortest_with_slips = 4;
/// No real name has more, and comparing takes their product.
constexpr std::size_t most_words = 12;
constexpr std::size_t longest_word = 40;
/// What is left of any cut name, even after a mark that keeps it apart from others.
constexpr std::size_t shortest_cut = 10;
constexpr std::size_t mark_length = 5;

/// Scripts that are written without spaces.
bool is_unspaced(std::string_view word) { return !word.empty() && static_cast<unsigned char>(word[0]) >= 0xe3; }

std::vector<std::string> words_of(std::string_view name) {
  const auto separates = [](char c) { return is_space(c) || contains(",.-'()\"/", c); };
  const std::string plain = folded(name);
  std::vector<std::string> words;
  words.reserve(NameSketch::most_words);
  for (std::string_view rest = plain; take_while(rest, separates), !rest.empty();)
    words.emplace_back(take_while(rest, std::not_fn(separates)));
  return words;
}

std::string key_of(std::vector<std::string> words) {
  const bool has_spaces = !std::ranges::all_of(words, is_unspaced);
  if (has_spaces) std::ranges::sort(words);
  std::string key;
  for (const std::string& word : words) (key += key.empty() || !has_spaces ? "" : " ") += word;
  return key;
}

bool has_digit(std::string_view word) { return std::ranges::any_of(word, is_digit); }

/// "Player 1" and "Player 2" are two, and so are two names a character apart in a script of whole syllables.
bool allows_slips(std::string_view word) {
  return !has_digit(word) && !is_unspaced(word) && word.size() <= longest_word;
}

Likeness of_words(std::string_view a, std::string_view a_sound, std::string_view b, std::string_view b_sound) {
  if (a == b) return Likeness::same;
  if (!allows_slips(a) || !allows_slips(b)) return Likeness::none;
  const auto [shorter, longer] = a.size() < b.size() ? std::pair(a, b) : std::pair(b, a);
  if (count_characters(shorter) == 1) return longer.starts_with(shorter) ? Likeness::initials : Likeness::none;
  if (a_sound == b_sound) return Likeness::spelling;
  if (longer.size() < shortest_with_slips) return Likeness::none;
  const bool is_short_form = shorter.size() + 1 >= shortest_with_slips && longer.starts_with(shorter);
  const bool is_one_edit = longer.size() - shorter.size() <= 1 && edit_distance(a, b) == 1;
  return is_short_form || is_one_edit ? Likeness::slip : Likeness::none;
}

/// By each character's last byte, so that an edit changes two bits at most.
std::uint32_t letters_of(std::string_view word) {
  std::uint32_t letters = 0;
  while (!word.empty()) {
    const char* start = word.data();
    take_character(word);
    letters |= std::uint32_t{1} << (between(start, word.data()).back() & 31);
  }
  return letters;
}

bool is_among(std::uint32_t letters, std::uint32_t others) { return (letters & ~others) == 0; }

/// Whatever `of_words` may accept.
bool may_pair(const NameSketch::Word& a, const NameSketch::Word& b) {
  const auto has_one_bit_at_most = [](std::uint32_t bits) { return (bits & (bits - 1)) == 0; };
  const auto& [shorter, longer] = a.length < b.length ? std::tie(a, b) : std::tie(b, a);
  return a.sound == b.sound || (a.initial == b.initial && is_among(shorter.letters, longer.letters)) ||
         (longer.length - shorter.length <= 1 && has_one_bit_at_most(a.letters & ~b.letters) &&
          has_one_bit_at_most(b.letters & ~a.letters));
}

std::string_view take_word(std::string_view& text) {
  const auto is_in_word = [](char c) { return is_alphanumeric(c) || !is_ascii(c) || c == '*'; };
  take_while(text, std::not_fn(is_in_word));
  return take_while(text, is_in_word);
}

bool has_word(std::string_view name, std::string_view wanted) {
  if (static_cast<unsigned char>(wanted[0]) >= 0xe0) return contains(name, trim(wanted, "*"));
  for (std::string_view word; !(word = take_word(name)).empty();) {
    if (wanted.ends_with('*') ? word.starts_with(wanted.substr(0, wanted.size() - 1)) : word == wanted) return true;
  }
  return false;
}

/// Where the mark starts that our own WTHOR files put on a name which they had to cut.
std::size_t cut_mark(std::string_view name) {
  const bool has_mark = name.size() >= shortest_cut + mark_length && name[name.size() - mark_length] == '~';
  return has_mark ? name.size() - mark_length : name.size();
}

/// A cut that falls on a space leaves one character fewer.
bool is_at_cutting_length(std::string_view name, std::size_t cut_length) {
  const std::size_t length = count_characters(name);
  return length == cut_length || length + 1 == cut_length;
}

}  // namespace

std::string player_key(std::string_view name) {
  const std::string key = key_of(words_of(name));
  return key.empty() ? std::string(name) : key;
}

std::string_view to_string(Likeness likeness) {
  constexpr std::array<std::string_view, 7> phrases{"by opponents and scores",
                                                    "by a part of the name",
                                                    "by initials",
                                                    "but for a slip",
                                                    "as another spelling",
                                                    "as a name cut short",
                                                    "but for order, case or accents"};
  return phrases.at(static_cast<std::size_t>(likeness));
}

PersonName::PersonName(std::string_view text, std::size_t cut_length)
    : key_(player_key(text)), may_be_cut_(is_at_cutting_length(text, cut_length)) {
  std::vector<std::string> words = words_of(text.substr(0, cut_mark(text)));
  if (words.size() > most_words) return;
  words_.reserve(words.size());
  for (std::string& word : words) {
    std::string sound = sound_of(word);
    words_.push_back({std::move(word), std::move(sound)});
  }
}

std::string PersonName::joined(std::size_t first, std::string Word::*form) const {
  std::string letters;
  for (std::size_t i = 0; i < words_.size(); ++i) letters += words_[(first + i) % words_.size()].*form;
  return letters;
}

std::vector<std::uint32_t> PersonName::clues(Likeness least) const {
  // A sum of the words' hashes does not depend on their order.
  const auto hash = [](std::string_view text) { return static_cast<std::uint32_t>(KeyTable::hash_of(text) >> 32); };
  std::uint32_t all_words = 0;
  std::uint32_t all_sounds = 0;
  for (const Word& word : words_) all_words += hash(word.text), all_sounds += hash(word.sound);
  std::vector<std::uint32_t> found{words_.size() > 1 && !is_unspaced(key_) ? all_words : hash(key_), all_sounds};
  found.reserve(key_.size() + 4 * words_.size());
  for (std::size_t first = 0; first < words_.size(); ++first) {
    const std::string& word = words_[first].text;
    // Words a slip apart share what is left when one letter is taken out.
    if (word.size() >= shortest_with_slips && allows_slips(word)) {
      const std::uint32_t other_words = all_words - hash(word);
      std::string shorter = word.substr(1);
      for (std::size_t out = 0; out < word.size(); ++out) {
        if (out > 0) shorter[out - 1] = word[out - 1];
        found.push_back(other_words + hash(shorter));
      }
    }
    const std::string letters = joined(first, &Word::text);
    if (has_digit(letters) && least >= Likeness::slip) continue;
    found.push_back(hash(joined(first, &Word::sound)));
    if (letters.size() >= shortest_cut) found.push_back(hash({letters.data(), shortest_cut}));
    if (least >= Likeness::slip || word.size() == 1) continue;
    found.push_back(hash(words_[first].sound));
    // Such a name has no spaces to show where its surname ends.
    for (std::string_view rest = word; is_unspaced(word) && first == 0 && !rest.empty();) {
      take_character(rest);
      found.push_back(hash(between(word.data(), rest.data())));
    }
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

NameSketch PersonName::sketch() const {
  NameSketch sketch{.key = static_cast<std::uint16_t>(KeyTable::hash_of(key_)),
                    .may_go_on = may_be_cut_ || is_unspaced(key_)};
  // Without its mark, a name has other letters than its key.
  if (words_.size() > NameSketch::most_words || contains(key_, '~')) return sketch;
  for (const Word& word : words_) {
    const std::uint32_t letters = letters_of(word.text);
    sketch.words.at(sketch.word_count++) = {letters, static_cast<std::uint16_t>(KeyTable::hash_of(word.sound)),
                                            word.text[0],
                                            static_cast<std::uint8_t>(std::min(word.text.size(), longest_word + 1))};
    sketch.letters |= letters;
    for (const char& c : word.sound)
      sketch.sounds = static_cast<std::uint16_t>(sketch.sounds + KeyTable::hash_of({&c, 1}));
  }
  return sketch;
}

/// It follows `likeness` step by step.
bool may_be_alike(const NameSketch& a, const NameSketch& b, Likeness least) {
  if (a.word_count == 0 || b.word_count == 0 || a.key == b.key || a.letters == b.letters || a.sounds == b.sounds)
    return true;
  if ((a.may_go_on && is_among(a.letters, b.letters)) || (b.may_go_on && is_among(b.letters, a.letters))) return true;
  if (a.word_count != b.word_count && least > Likeness::part) return false;
  const auto& [fewer, more] = a.word_count <= b.word_count ? std::tie(a, b) : std::tie(b, a);
  const std::span others(more.words.data(), more.word_count);
  return std::ranges::all_of(std::span(fewer.words.data(), fewer.word_count), [&](const NameSketch::Word& word) {
    return std::ranges::any_of(others, [&](const NameSketch::Word& other) { return may_pair(word, other); });
  });
}

bool PersonName::is_cut_from(const PersonName& whole) const {
  if (!may_be_cut_) return false;
  const std::string start = joined(0, &Word::text);
  for (std::size_t first = 0; first < whole.words_.size() && start.size() >= shortest_cut; ++first) {
    const std::string letters = whole.joined(first, &Word::text);
    if (letters.size() > start.size() && letters.starts_with(start)) return true;
  }
  return false;
}

/// Pairs each of this name's words with one of the other's, the surest pairs first.
Likeness PersonName::word_by_word(const PersonName& longer) const {
  std::array<bool, most_words> is_paired{};
  std::array<bool, most_words> is_taken{};
  std::array<std::size_t, static_cast<std::size_t>(Likeness::same) + 1> pairs{};
  Likeness weakest = Likeness::same;
  bool shares_whole_word = false;
  for (const Likeness wanted : {Likeness::same, Likeness::spelling, Likeness::slip, Likeness::initials}) {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::size_t j = 0; j < longer.words_.size() && !is_paired.at(i); ++j) {
        const Word& other = longer.words_[j];
        if (is_taken.at(j) || of_words(words_[i].text, words_[i].sound, other.text, other.sound) != wanted) continue;
        is_paired.at(i) = is_taken.at(j) = true;
        ++pairs.at(static_cast<std::size_t>(weakest = wanted));
        shares_whole_word |= wanted >= Likeness::spelling && other.text.size() > 1 && !has_digit(other.text);
      }
    }
  }
  const std::size_t slips = pairs.at(static_cast<std::size_t>(Likeness::slip));
  if (static_cast<std::size_t>(std::ranges::count(is_paired, true)) < words_.size() || slips > 1) return Likeness::none;
  if (words_.size() < longer.words_.size()) return shares_whole_word ? Likeness::part : Likeness::none;
  const bool is_single_slip =
      words_.size() == 1 && edit_distance(words_[0].text, longer.words_[0].text) == 1 && weakest == Likeness::slip;
  return shares_whole_word || is_single_slip ? std::min(weakest, Likeness::spelling) : Likeness::none;
}

Likeness likeness(const PersonName& a, const PersonName& b) {
  if (a.key_ == b.key_) return a.key_.empty() ? Likeness::none : Likeness::same;
  if (a.words_.empty() || b.words_.empty()) return Likeness::none;
  if (a.is_cut_from(b) || b.is_cut_from(a)) return Likeness::cut;
  const std::string letters = a.joined(0, &PersonName::Word::text);
  const std::string sound = a.joined(0, &PersonName::Word::sound);
  for (std::size_t first = 0; first < b.words_.size() && !has_digit(letters); ++first) {
    if (b.joined(first, &PersonName::Word::text) == letters) return Likeness::spelling;
    if (sound.size() >= shortest_with_slips && b.joined(first, &PersonName::Word::sound) == sound)
      return Likeness::spelling;
  }
  const auto& [shorter, longer] = a.key_.size() < b.key_.size() ? std::tie(a.key_, b.key_) : std::tie(b.key_, a.key_);
  if (is_unspaced(shorter) && longer.starts_with(shorter)) return Likeness::part;
  return a.words_.size() <= b.words_.size() ? a.word_by_word(b) : b.word_by_word(a);
}

bool is_shortened_from(std::string_view stored, std::string_view whole, std::size_t cut_length) {
  const std::size_t mark = stored.rfind('~');
  if (mark != std::string_view::npos && stored.size() - mark == mark_length) {
    // What Latin-1 lacks is made plain or a question mark.
    const std::string start = folded(stored.substr(0, std::min(mark, stored.find('?'))));
    return folded(whole).starts_with(start);
  }
  return is_at_cutting_length(stored, cut_length) && count_characters(whole) > count_characters(stored) &&
         likeness(PersonName(stored, cut_length), PersonName(whole, 0)) == Likeness::cut;
}

std::string without_capitals(std::string_view name) {
  std::string result;
  for (std::size_t start = 0, end = 0; start < name.size(); start = end + 1) {
    for (end = start; end < name.size() && !contains(" -'", name[end]);) ++end;
    const std::string_view word = name.substr(start, end - start);
    result += with_one_capital(word);
    result += name.substr(end, 1);
  }
  return result;
}

bool stands_for(std::string_view stored, std::string_view whole, std::size_t cut_length) {
  const auto is_number = [](std::string_view name) { return name.starts_with('#') && parse_integer(name.substr(1)); };
  return is_number(stored) ? !is_number(whole) : is_shortened_from(stored, whole, cut_length);
}

NamePattern::NamePattern(std::string_view text, std::size_t cut_length)
    : is_whole_name_(text.starts_with('=')),
      folded_(folded(text.substr(is_whole_name_ ? 1 : 0))),
      cut_length_(cut_length),
      whole_(folded_, 0) {
  std::string_view words = folded_;
  is_whole_name_ |= take_word(words).empty();
}

bool NamePattern::matches(std::string_view name) const {
  if (is_at_cutting_length(name, cut_length_) && likeness(whole_, PersonName(name, cut_length_)) == Likeness::cut)
    return true;
  if (is_whole_name_) return player_key(name) == whole_.key();
  const std::string candidate = folded(name);
  std::string_view words = folded_;
  for (std::string_view word; !(word = take_word(words)).empty();) {
    if (!has_word(candidate, word)) return false;
  }
  return true;
}

}  // namespace flipbook
