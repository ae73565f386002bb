#include "formats/records/captions/line_shape.h"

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
    std::array<char, most_caption_tokens> codes;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      Sorts sorts = tokens[i].sorts;
      if (sorts.has(Sort::weak) || tokens[i].text.starts_with('<')) sorts.add(spelling_of(tokens[i]));
      codes.at(i) = static_cast<char>(code_of(sorts));
    }
    return shapes_.recall({codes.data(), tokens.size()}, [](std::string_view, LineShape& shape) { shape = {}; }).value;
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
