#include "formats/records/typed/move_line.h"

#include "formats/records/syntax/vocabulary.h"

namespace flipbook {

MoveLine::MoveLine(std::string_view original) : narrow(original) {
  std::string_view text = trim(narrow.text());
  if (is_remark(text)) return;
  if (const std::size_t end = text.find(';'); end != std::string_view::npos && end > 16) {
    start = Board::parse(text.substr(0, end));
    if (start) text.remove_prefix(end + 1);
  }
  run = find_moves(text);
  // "Event: the c4 d3 e6 theme" is a caption, and "Black: Ash f5d6…" a game.
  constexpr int most_squares_in_a_caption = 8;
  const std::size_t colon = text.find(':');
  const bool is_labelled = colon < run.before.size() && field_for_heading(text.substr(0, colon));
  if (is_labelled && run.squares <= most_squares_in_a_caption) run = {text};
}

int MoveLine::first_number() const {
  std::string_view text = trim(narrow.text());
  const auto number = parse_integer(take_while(text, is_digit));
  return number && !text.empty() && contains(".) \t,;:", text[0]) ? *number : 0;
}

void MoveLine::read(RecordBuilder& builder, CaptionReader& captions) const {
  if (start) builder.set_start(*start);
  if (builder.move_count() == 0) captions.read(run.before, narrow);
  read_moves(run.moves, narrow, builder);
  captions.read(run.after, narrow);
}

}  // namespace flipbook
