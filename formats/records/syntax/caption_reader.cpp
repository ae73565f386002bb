#include <functional>

#include "core/record/date.h"
#include "core/text.h"
#include "formats/io/escape.h"
#include "formats/records/syntax/caption.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook {
namespace {

/// The runs of digits that could be disc counts or move numbers.
int count_small_numbers(std::string_view text) {
  int numbers = 0;
  while (take_while(text, std::not_fn(is_digit)), !text.empty())
    numbers += take_while(text, is_digit).size() <= 2 ? 1 : 0;
  return numbers;
}

/// Like "Ash 35 29 Birch" or "Ash 35-2g Birch".
bool looks_like_pairing(std::string_view text) {
  const std::string_view last_word = text.substr(text.rfind(' ') + 1);
  const bool is_between_words = !text.empty() && !is_digit(text.front()) && !is_digit(text.back());
  return is_between_words && count_small_numbers(text) == 2 && !contains(text, ':') && !contains(text, ',') &&
         month_number(last_word) == 0 && parse_date(text).year == 0;
}

/// Splits "Ash (35)" or "Ash, 35".
std::pair<std::string_view, std::optional<int>> name_and_count(std::string_view text) {
  text = trim(text, ")");
  const std::size_t start = text.find_last_not_of("0123456789") + 1;
  const bool is_apart = start > 1 && contains(" (,;\t", text[start - 1]) && text.size() - start <= 2;
  return {trim(text.substr(0, start), "(,;"), is_apart ? parse_integer(text.substr(start)) : std::nullopt};
}

}  // namespace

void CaptionReader::read_result(const Caption& caption, std::string_view text, const char* place) {
  Result& result = builder_.result();
  has_result_line_ |= caption.result.has_value();
  if (caption.result && (!caption.has_result() || (result.is_known() && caption.result->form == Result::Form::winner &&
                                                   caption.result->ending != Ending::played_out))) {
    result.ending = std::max(result.ending, caption.result->ending);
  } else if (caption.result) {
    if (result.is_known() && result != *caption.result && result.ending == Ending::played_out) {
      builder_.warn(Fault::ignored_text, place,
                    "this result replaces an earlier one, " + to_string(result) + ", whose moves may be missing");
    }
    const Ending ending = std::max(result.ending, caption.result->ending);
    (result = *caption.result).ending = ending;
  } else if (contains(caption.rest, ':') && is_result_heading(trim(caption.rest.substr(0, caption.rest.find(':'))))) {
    builder_.warn(Fault::bad_value, place, quoted_briefly(caption.rest) + " is not a result such as 35-29");
  } else if (std::none_of(text.begin(), text.end(), is_letter) && count_small_numbers(text) >= 6) {
    builder_.warn(Fault::ignored_text, place, "this line of numbers is not read; is it a row of a score sheet?");
  }
  if (const auto count = parse_integer<std::uint8_t>(caption.black_count)) counts_[0] = *count;
  if (const auto count = parse_integer<std::uint8_t>(caption.white_count)) counts_[1] = *count;
}

void CaptionReader::read(std::string_view text, const NarrowText& line) {
  if (trim(text).empty()) return;
  const Caption caption = parse_caption(text);
  const char* place = line.place(text.data());
  const bool had_pairing = !builder_.get(Field::black).empty() && !builder_.get(Field::white).empty();
  if (had_pairing && !caption.black.empty() && line.original(caption.black) != builder_.get(Field::black)) {
    builder_.warn(Fault::ignored_text, place,
                  "no moves came for the pairing of " + quoted_briefly(builder_.get(Field::black)) + " and " +
                      quoted_briefly(builder_.get(Field::white)));
  }
  read_result(caption, text, place);
  const bool shares_line_with_moves = text.size() < line.text().size();
  if (!caption.result && caption.round.empty() && !is_remark(trim(text)) && looks_like_pairing(caption.rest)) {
    builder_.warn(Fault::bad_value, place,
                  quoted_briefly(caption.rest) + " is not read as names and a result, such as Ash 35-29 Birch");
  }
  for (const auto& [field, value] : {std::pair{Field::black, caption.black},
                                     {Field::white, caption.white},
                                     {Field::event, caption.event},
                                     {Field::round, caption.round},
                                     {Field::date, caption.date},
                                     {Field::site, caption.site}}) {
    if (value.empty()) continue;
    const std::string_view earlier = builder_.get(field);
    builder_.set(field, line.original(value));
    if (!earlier.empty() && earlier != builder_.get(field)) builder_.add_game_comment(earlier);
    if (field > Field::white && !shares_line_with_moves) is_heading_.at(static_cast<std::size_t>(field)) = true;
  }
  builder_.add_game_comment(line.original(caption.rest));
}

void CaptionReader::read_lines(std::string_view lines) {
  while (!lines.empty()) {
    const NarrowText line(take_until(lines, '\n'));
    read(line.text(), line);
  }
}

void CaptionReader::finish() {
  for (const Field field : all_fields) {
    if (is_heading_.at(static_cast<std::size_t>(field))) builder_.add_heading(field, builder_.get(field));
  }
  if (has_result_line_) return;
  const auto [black, black_count] = name_and_count(builder_.get(Field::black));
  const auto [white, white_count] = name_and_count(builder_.get(Field::white));
  if (counts_[0] && counts_[1]) {
    builder_.result() = Result::of(Score{*counts_[0], *counts_[1]});
  } else if (black_count && white_count && could_be_disc_counts(*black_count, *white_count)) {
    builder_.result() = Result::of(Score{*black_count, *white_count});
    builder_.set(Field::black, black);
    builder_.set(Field::white, white);
  } else if (counts_[0] || counts_[1]) {
    builder_.warn(Fault::bad_value, nullptr, "only one side's count is given, so the result is not checked");
  }
}

}  // namespace flipbook
