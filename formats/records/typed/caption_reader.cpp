#include <functional>

#include "core/record/date.h"
#include "core/text.h"
#include "formats/io/escape.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/vocabulary.h"
#include "formats/records/typed/caption_syntax.h"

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
         captions::find_score(text).empty() && month_number(last_word) == 0 && parse_date(text).year == 0;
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
  if (caption.is_result_in_remark) {
    result_in_remark_ = caption.result;
    return;
  }
  has_result_line_ |= caption.result.has_value();
  if (caption.result && !caption.has_result()) {
    result.ending = std::max(result.ending, caption.result->ending);
  } else if (caption.result) {
    // "Result: 1-0" and "Score: 35-29" add to each other.
    const bool adds_winner = result.form == Result::Form::score && caption.result->form == Result::Form::winner;
    const bool adds_score = result.form == Result::Form::winner && caption.result->form == Result::Form::score;
    if (adds_winner || adds_score) {
      claims_.winner = to_string((adds_winner ? *caption.result : result).winner);
    } else if (result.is_known() && result != *caption.result && result.ending == Ending::played_out) {
      builder_.warn(Fault::ignored_text, place,
                    "this result replaces an earlier one, " + to_string(result) + ", whose moves may be missing");
    }
    const Ending ending = std::max(result.ending, caption.result->ending);
    if (!adds_winner) result = *caption.result;
    result.ending = ending;
  } else if (const std::size_t mark = caption.rest.find_first_of(":,;\t");
             mark != std::string_view::npos && is_result_heading(caption.rest.substr(0, mark))) {
    builder_.warn(Fault::bad_value, place, quoted_briefly(caption.rest) + " is not a result such as 35-29");
  } else if (std::none_of(text.begin(), text.end(), is_letter) && count_small_numbers(text) >= 6) {
    builder_.warn(Fault::ignored_text, place, "this line of numbers is not read; is it a row of a score sheet?");
  }
}

void CaptionReader::read_claims(const Caption& caption, const NarrowText& line) {
  if (caption.has_names()) named_last_ = caption.white.empty() ? Colour::black : Colour::white;
  for (const auto& [side, text] : {std::pair{Colour::black, caption.black_count},
                                   {Colour::white, caption.white_count},
                                   {named_last_, caption.own_count}}) {
    if (!text.empty()) claims_.read_count(side, line.original(text), line.place(text.data()), builder_);
  }
  if (!caption.winner.empty()) claims_.winner = line.original(caption.winner);
  if (!caption.loser.empty()) claims_.loser = line.original(caption.loser);
  if (caption.lead) claims_.lead = caption.lead;
}

/// A pairing without moves, such as a forfeit, takes its result with it.
void CaptionReader::drop_pairing(const char* place) {
  const std::string result = result_text(std::exchange(builder_.result(), {}));
  builder_.warn(Fault::ignored_text, place,
                "no moves came for the pairing of " + quoted_briefly(builder_.get(Field::black)) + " and " +
                    quoted_briefly(builder_.get(Field::white)) +
                    (result.empty() ? "" : ", so its result, " + result + ", does not count"));
  claims_ = {};
  result_in_remark_.reset();
  has_result_line_ = false;
}

void CaptionReader::read(std::string_view text, const NarrowText& line) {
  if (trim(text).empty()) return;
  const Caption caption = parse_caption(text);
  const char* place = line.place(text.data());
  const bool had_pairing = !builder_.get(Field::black).empty() && !builder_.get(Field::white).empty();
  if (had_pairing && !caption.black.empty() && line.original(caption.black) != builder_.get(Field::black))
    drop_pairing(place);
  read_result(caption, text, place);
  read_claims(caption, line);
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
  auto& counts = claims_.counts;
  const auto [black, black_count] = name_and_count(builder_.get(Field::black));
  const auto [white, white_count] = name_and_count(builder_.get(Field::white));
  if (!has_result_line_ && !counts[0] && black_count && white_count &&
      could_be_disc_counts(*black_count, *white_count)) {
    counts = {black_count, white_count};
    builder_.set(Field::black, black);
    builder_.set(Field::white, white);
  }
  if (!has_result_line_ && counts[0].has_value() != counts[1].has_value())
    builder_.warn(Fault::bad_value, nullptr, "only one side's count is given, so the result is not checked");
  if (Result& result = builder_.result(); result_in_remark_ && !result.is_known() && !counts[0]) {
    result_in_remark_->ending = std::max(result_in_remark_->ending, result.ending);
    result = *result_in_remark_;
  }
  claims_.apply(builder_);
  // Without the colours, nobody knows whose discs come first.
  const std::string_view named = claims_.winner.empty() ? claims_.loser : claims_.winner;
  if (builder_.get(Field::black).empty() && !parse_result(named))
    builder_.result() = {.ending = builder_.result().ending};
}

}  // namespace flipbook
