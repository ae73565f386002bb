#include "formats/records/captions/lexicon.h"

#include <array>

#include "core/base/key_map.h"
#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/record/date.h"
#include "formats/records/syntax/text_memo.h"

namespace flipbook::typed {
namespace {

struct PhraseRow {
  Sort sort;
  std::string_view phrases;
};

class Lexicon {
 public:
  Lexicon() {
    using enum Sort;
    static constexpr auto rows = std::to_array<PhraseRow>({
#include "formats/records/captions/phrases.inc"
    });
    for (const PhraseRow& row : rows) {
      for (std::string_view phrases = row.phrases; !phrases.empty();) add(take_until(phrases, '|'), row.sort);
    }
  }

  Meaning find(std::string_view key) const { return meanings_.value_or(key, {}); }

 private:
  void add(std::string_view phrase, Sort sort) {
    const bool is_weak = phrase.starts_with('~');
    const std::string key = phrase_key(phrase.substr(is_weak ? 1 : 0));
    Sorts& sorts = meanings_.entry(key, {}).sorts;
    sorts.add(sort);
    if (is_weak) sorts.add(Sort::weak);
    for (std::size_t gap = 0; (gap = key.find(' ', gap + 1)) != std::string_view::npos;)
      meanings_.entry(key.substr(0, gap), {}).goes_on = true;
  }

  KeyMap<Meaning> meanings_;
};

}  // namespace

std::string phrase_key(std::string_view text) {
  // From U+2000 on come signs and the scripts of East Asia, which have neither case nor accents.
  const bool has_case = text.empty() || static_cast<unsigned char>(text[0]) < 0xe2;
  std::string key = has_case && text != "º" && text != "ª" ? folded(text) : std::string(text);
  std::replace(key.begin(), key.end(), '-', ' ');
  return key;
}

Meaning meaning_of(std::string_view key) {
  static const Lexicon lexicon;
  return lexicon.find(key);
}

const KnownWords& look_up(std::string_view typed) {
  FLIPBOOK_PER_THREAD(memo, TextMemo<KnownWords>);
  const auto work_out = [](std::string_view text, KnownWords& words) {
    const std::string key = phrase_key(text);
    words.meaning = meaning_of(key);
    words.is_month = month_number(text) != 0;
    const std::size_t gap = key.find(' ');
    words.starts_with_numeral =
        gap != std::string::npos && meaning_of(std::string_view(key).substr(0, gap)).sorts.has(Sort::numeral);
  };
  return memo.recall(typed, work_out).value;
}

Sorts sorts_of_phrase(std::string_view typed) {
  // A whole name is seldom remembered, but its first word is.
  const std::size_t gap = length_before<' '>(typed);
  if (gap > 0 && gap < trim(typed).size() && !look_up(typed.substr(0, gap)).meaning.goes_on) return {};
  return look_up(typed).meaning.sorts;
}

}  // namespace flipbook::typed
