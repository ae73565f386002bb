#pragma once

// What a director is asked about an event, and what the director has decided.

#include <optional>
#include <string>
#include <vector>

#include "core/record/origin.h"
#include "core/rules/square.h"

namespace flipbook {

/// Worst first.
enum class Topic : std::uint8_t {
  unreadable,
  illegal_sheet,
  entered_twice,
  name_by_scores,
  other_winner,
  shared_number,
  unclear_finals,
  // These only need noting.
  lapsed_ruling,
  unlisted_game,
  other_colours,
  other_discs,
  unfinished,
  list_fault,
  missing_sheet,
  remark,
};

constexpr bool blocks(Topic topic) { return topic < Topic::lapsed_ruling; }
/// The stable name: "other-winner".
std::string_view to_string(Topic topic);

struct Answer {
  enum class Kind : std::uint8_t { list, sheet, suggestion, drop, undo };

  Kind kind;
  std::string meaning;
  /// For a suggestion: one word that says which, whatever its number. A repair's is the corrected moves.
  std::string choice;
  /// As the user gives it: "list", "2".
  std::string word;
};

/// It holds on to the content of its sheet and of that sheet's line in the list, and lapses if either changes.
struct Ruling {
  static constexpr std::string_view nothing = "-";

  /// The question's.
  std::string id;
  std::string word;
  std::string sheet_key{nothing};
  std::string line_key{nothing};
  std::string choice{nothing};
  /// What was asked and answered, in words.
  std::string about;
};

struct Question {
  /// Short, and the same for as long as its sheet is.
  std::string id;
  Topic topic;
  std::string round;
  std::string black;
  std::string white;
  /// In the volunteer's own file.
  Origin origin;
  std::string message;
  std::vector<Answer> answers;
  /// The index of its sheet, if it is about one; and where on that to look.
  std::optional<std::size_t> sheet;
  std::vector<Square> squares;
  std::string sheet_key{Ruling::nothing};
  std::string line_key{Ruling::nothing};
  /// Set once it is settled.
  std::optional<Ruling> ruling;

  bool is_blocking() const { return !ruling && blocks(topic); }
  /// Throws a `UsageError` unless the word is one of its answers.
  Ruling rule(std::string_view word) const;
};

/// Makes a ruling's id that of the note on its lapse, since the question itself may be open again.
constexpr std::string_view lapsed_suffix = "-old";

/// A text in brief, as its pieces are added. Rulings are stored with its keys, so the hash is FNV-1a and must never
/// change.
class TextDigest {
 public:
  TextDigest& operator<<(std::string_view piece) {
    std::uint64_t hash = hash_;
    for (const char c : piece) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    hash_ = hash;
    return *this;
  }

  std::uint64_t hash() const { return hash_; }
  /// A few letters and digits that stand for the text.
  std::string key() const;

 private:
  std::uint64_t hash_ = 0xcbf29ce484222325;
};

inline std::string short_key(std::string_view text) { return (TextDigest() << text).key(); }

}  // namespace flipbook
