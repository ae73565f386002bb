#include "formats/records/captions/line_shape.h"

#include "core/base/per_thread.h"
#include "formats/records/captions/name_words.h"
#include "formats/records/syntax/text_memo.h"

namespace flipbook::typed {

LineShape& LineShape::of(const Tokens& tokens) {
  FLIPBOOK_PER_THREAD(key, std::array<Sorts, most_caption_tokens>);
  FLIPBOOK_PER_THREAD(memo, TextMemo<LineShape>);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    key.at(i) = tokens[i].sorts;
    if (tokens[i].is(Sort::weak) || tokens[i].text.starts_with('<')) key[i].add(spelling_of(tokens[i]));
  }
  const std::string_view bytes(reinterpret_cast<const char*>(key.data()), tokens.size() * sizeof(Sorts));
  return memo.recall(bytes, [](std::string_view, LineShape& shape) { shape = {}; }).value;
}

}  // namespace flipbook::typed
