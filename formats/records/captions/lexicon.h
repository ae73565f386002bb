#pragma once

// Looks words up in the table of phrases, phrases.inc.

#include <cstddef>
#include <string>
#include <string_view>

#include "formats/records/captions/sorts.h"

namespace flipbook::typed {

struct Meaning {
  Sorts sorts;
  /// A longer phrase starts with these words.
  bool goes_on = false;
};

/// The form in which the table holds a phrase: no case, no accents, and spaces for hyphens.
std::string phrase_key(std::string_view text);
Meaning meaning_of(std::string_view key);

/// All that is known of some words as they are typed.
struct KnownWords {
  Meaning meaning;
  bool is_month = false;
  /// As "thirty-five" does.
  bool starts_with_numeral = false;
};

/// Valid until the next call.
const KnownWords& look_up(std::string_view typed);

/// Of the whole text, which may well be a name.
Sorts sorts_of_phrase(std::string_view typed);

/// No phrase in a script without spaces is longer.
constexpr std::size_t longest_unspaced_phrase = 8;

}  // namespace flipbook::typed
