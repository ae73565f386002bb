#pragma once

// The one rule for whether two names are one player, and the weaker likenesses that suggest it.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// The lengths at which the federation's archive cuts names. One of just that length may have lost its end.
constexpr std::size_t cut_player_length = 19;
constexpr std::size_t cut_event_length = 25;

/// Two names are one player if their keys are equal: case, accents, punctuation and the order of words do not count.
std::string player_key(std::string_view name);

/// "Ash Anna" for "ASH Anna", as archives write names.
std::string without_capitals(std::string_view name);

/// How surely two names are one player's, from the least to the most. Only `same` needs no telling.
enum class Likeness : std::uint8_t {
  none,
  /// One has only some of the other's words, such as a surname.
  part,
  initials,
  /// A letter is added, dropped, changed or exchanged, or a first name is shortened.
  slip,
  /// They differ only as transliterations do, or in where their spaces are.
  spelling,
  /// One is the other, cut short.
  cut,
  same,
};

/// "by initials": how a name was matched.
std::string_view to_string(Likeness likeness);

/// What a glance shows of a name. It rules out most unlike names without taking them apart.
struct NameSketch {
  static constexpr std::size_t most_words = 3;
  struct Word {
    /// A bit for each kind of character that it has.
    std::uint32_t letters = 0;
    std::uint16_t sound = 0;
    char initial = 0;
    std::uint8_t length = 0;
  };

  std::array<Word, most_words> words{};
  std::uint32_t letters = 0;
  /// A sum over the sounds of all its words, which their order and their spaces do not change.
  std::uint16_t sounds = 0;
  std::uint16_t key = 0;
  /// 0 if it has too many to sketch.
  std::uint8_t word_count = 0;
  /// It may be the start of another name.
  bool may_go_on = false;
};

/// False only if the names' likeness is less than `least`.
bool may_be_alike(const NameSketch& a, const NameSketch& b, Likeness least);

/// A name, taken apart for comparing.
class PersonName {
 public:
  explicit PersonName(std::string_view text, std::size_t cut_length = cut_player_length);

  const std::string& key() const { return key_; }
  bool may_be_cut() const { return may_be_cut_; }
  /// Hashes of which two names share at least one if their likeness is `least` or more. They spare comparing every
  /// pair.
  std::vector<std::uint32_t> clues(Likeness least) const;
  NameSketch sketch() const;

  friend Likeness likeness(const PersonName& a, const PersonName& b);

 private:
  struct Word {
    std::string text;
    /// What all its transliterations have in common.
    std::string sound;
  };

  /// The words, joined without spaces, from the one at `first` and then round from the start.
  std::string joined(std::size_t first, std::string Word::*form) const;
  bool is_cut_from(const PersonName& whole) const;
  Likeness word_by_word(const PersonName& longer) const;

  std::vector<Word> words_;
  std::string key_;
  bool may_be_cut_;
};

/// Whether `stored` is what an archive of short Latin-1 names keeps of `whole`: its start, perhaps with our mark.
bool is_shortened_from(std::string_view stored, std::string_view whole, std::size_t cut_length);

/// Whether `stored` is all that a format could make of `whole`: that, or a number such as `#12` where it has no names.
bool stands_for(std::string_view stored, std::string_view whole, std::size_t cut_length);

/// A name to look for, without regard to case or accents: all of its words must be words of the name, in any order.
/// A word that ends with `*` may go on, and `=` in front demands the whole name. A name that was cut short is found by
/// its whole form.
class NamePattern {
 public:
  explicit NamePattern(std::string_view text, std::size_t cut_length = cut_player_length);
  bool matches(std::string_view name) const;

 private:
  bool is_whole_name_;
  std::string folded_;
  std::size_t cut_length_;
  PersonName whole_;
};

}  // namespace flipbook
