#include "formats/records/captions/line_shape.h"

#include <utility>

#include "core/base/per_thread.h"
#include "formats/records/captions/name_words.h"
#include "formats/records/syntax/text_memo.h"

namespace flipbook::typed {
namespace {

/// Gives each set of sorts a byte, so that a shape is a short text.
class ShapeMemo {
 public:
  LineShape& recall(const Tokens& tokens) {
    if (codes_given_ + tokens.size() > most_codes) *this = {};
    // Gathered a word at a time, as they will be read. The last word ends with the number of tokens.
    std::array<std::uint64_t, most_caption_tokens / sizeof(std::uint64_t) + 1> words;
    std::size_t size = 0;
    std::uint64_t word = 0;
    for (std::size_t count = 0; const Token& token : tokens) {
      Sorts sorts = token.sorts;
      if (sorts.has(Sort::weak) || token.text.starts_with('<')) sorts.add(spelling_of(token));
      word = word << 8 | code_of(sorts);
      if (++count % sizeof word == 0) words.at(size++) = std::exchange(word, 0);
    }
    words.at(size++) = word << 8 | tokens.size();
    const std::string_view key(reinterpret_cast<const char*>(words.data()), size * sizeof word);
    return shapes_.recall(key, [](std::string_view, LineShape& shape) { shape = {}; }).value;
  }

 private:
  static constexpr std::size_t most_codes = 255;

  /// Its place in a hash table, which is never full.
  std::uint8_t code_of(Sorts sorts) {
    // No token has this sort, so an empty place is no token's.
    sorts.add(Sort::name);
    auto code = static_cast<std::uint8_t>(sorts.hash() >> 56);
    for (; sorts_[code] != sorts; ++code) {
      if (!sorts_[code].empty()) continue;
      sorts_[code] = sorts;
      ++codes_given_;
      break;
    }
    return code;
  }

  std::array<Sorts, most_codes + 1> sorts_;
  std::size_t codes_given_ = 0;
  TextMemo<LineShape> shapes_;
};

}  // namespace

LineShape& LineShape::of(const Tokens& tokens) {
  FLIPBOOK_PER_THREAD(memo, ShapeMemo);
  return memo.recall(tokens);
}

}  // namespace flipbook::typed
