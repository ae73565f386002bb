#include "formats/write/in_place/text_patch.h"

#include <numeric>

#include "core/base/text.h"
#include "core/query/property.h"
#include "core/replay/replay.h"
#include "formats/encoding/escape.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook {
namespace {

/// Of the places where a text stands in a record, so many are tried.
constexpr int most_places = 64;

std::string written(const Format& format, const Record& record) {
  const Verdict verdict = replay_one(record);
  Buffer out;
  if (refusal_of(format, {record, verdict}).empty()) format.write({record, verdict}, out);
  return std::string(out.view());
}

std::string value_of(Aspect aspect, const Record& record) {
  if (aspect < Aspect::result) return std::string(record[static_cast<Field>(aspect)]);
  if (aspect == Aspect::result) return to_string(record.result);
  if (aspect == Aspect::moves) return transcript_of(record.moves);
  const bool has_ending = aspect == Aspect::ending && record.result.ending != Ending::played_out;
  return has_ending ? std::string(to_string(record.result.ending)) : "";
}

std::string as_cell(std::string_view value, char separator) {
  Buffer cell;
  write_csv_cell(cell, value);
  const bool needs_quotes = contains(value, separator) && !cell.view().starts_with('"');
  return needs_quotes ? '"' + std::string(cell.view()) + '"' : std::string(cell.view());
}

/// Whether it has only moves, their numbers and marks, so that nothing is lost with it.
bool is_only_play(std::string_view text) {
  while (take_while(text, [](char c) { return is_ascii(c) && !is_alphanumeric(c); }), !text.empty()) {
    const std::string_view run = is_digit(text[0]) ? take_while(text, is_digit) : take_while(text, is_letter);
    if (run.empty() || (run.size() > (is_digit(run[0]) ? 2 : 1) && !is_one_of(run, {"pa", "ps", "pass"}))) return false;
  }
  return true;
}

std::string in_case_of(char model, std::string text) {
  if (is_upper(model)) std::ranges::transform(text, text.begin(), to_upper);
  return text;
}

}  // namespace

char cell_separator(const InputSource& source, std::string_view row) {
  if (source.format != &csv_format) return 0;
  const std::string_view line = source.reader->header_line().empty() ? row : source.reader->header_line();
  constexpr std::array marks{',', ';', '\t', '|'};
  return *std::ranges::max_element(marks, {}, [&](char mark) { return std::ranges::count(line, mark); });
}

Reading::Reading(const Reader& reader, std::string text) : text_(std::move(text)) {
  batch_.move_places = &move_places_;
  reader.parse({text_}, batch_);
  HeadingCarrier().apply(batch_);
  digest_ = Digest(record());
}

TextPatch::TextPatch(const InputSource& source, const Format& spelling, std::string text)
    : reader_(*source.reader),
      spelling_(spelling),
      separator_(cell_separator(source, text)),
      now_(std::make_unique<Reading>(reader_, std::move(text))) {}

Aspects TextPatch::apply(Aspects aspects, const Record& wanted, const Digest& digest) {
  target_ = now_->digest().with(aspects, digest);
  // A row is no game without its moves. And a result may be read only once the names are right.
  if (left().has(Aspect::moves))
    now_->record().details->sheet != nullptr ? patch_sheet(wanted)
                                             : patch_move_list(wanted) || patch_value(Aspect::moves, wanted);
  for (bool has_gained = true; has_gained;) {
    has_gained = false;
    left().for_each([&](Aspect aspect) { has_gained |= left().has(aspect) && patch_value(aspect, wanted); });
  }
  return left();
}

bool TextPatch::try_change(std::size_t at, std::size_t size, std::string_view replacement) {
  auto changed = std::make_unique<Reading>(reader_, std::string(now_->text()).replace(at, size, replacement));
  const Aspects then_left = changed->digest().differences_from(target_);
  const bool has_more_problems = changed->record().details->problems.size() > now_->record().details->problems.size();
  if (!changed->is_record() || has_more_problems || !(then_left - left()).empty() || (left() - then_left).empty())
    return false;
  now_ = std::move(changed);
  return true;
}

bool TextPatch::try_replacing(std::string_view old_text, std::string_view new_text) {
  std::size_t at = old_text.empty() ? std::string::npos : now_->text().find(old_text);
  for (int tried = 0; at != std::string::npos && tried < most_places; ++tried) {
    if (try_change(at, old_text.size(), new_text)) return true;
    at = now_->text().find(old_text, at + 1);
  }
  return false;
}

/// A line goes above the record's first line or below another, and a member after an opening brace.
bool TextPatch::try_inserting(std::string_view piece) {
  if (piece.empty()) return false;
  const bool is_line = piece.ends_with('\n');
  if (is_line && try_change(0, 0, piece)) return true;
  const char boundary = is_line ? '\n' : '{';
  std::size_t at = now_->text().find(boundary);
  for (int tried = 0; at != std::string::npos && tried < most_places; ++tried) {
    if (try_change(at + 1, 0, piece)) return true;
    at = now_->text().find(boundary, at + 1);
  }
  return false;
}

bool TextPatch::try_empty_cells(std::string_view cell) {
  const std::string row = now_->text();
  for (std::size_t at = 0; at <= row.size() && !cell.empty(); ++at) {
    const bool is_empty = (at == 0 || row[at - 1] == separator_) && (at == row.size() || row[at] == separator_);
    if (is_empty && try_change(at, 0, cell)) return true;
  }
  // A row may stop before its last columns.
  const auto lacking = std::ranges::count(reader_.header_line(), separator_) - std::ranges::count(row, separator_);
  for (std::string padding(1, separator_); std::ssize(padding) <= lacking; padding += separator_) {
    if (try_change(row.size(), 0, padding + std::string(cell))) return true;
  }
  return false;
}

/// What the writer puts down for this one value: whole lines, or else an object's member.
std::string TextPatch::piece_for(Aspect aspect, const Record& record) const {
  Batch batch;
  RecordBuilder builder(batch);
  if (aspect < Aspect::result) builder.set(static_cast<Field>(aspect), record[static_cast<Field>(aspect)]);
  if (aspect == Aspect::result || aspect == Aspect::ending) builder.result() = record.result;
  if (aspect == Aspect::theoretical) builder.theoretical() = record.theoretical;
  const std::array moves{Square(5, 4)};
  builder.add_squares(moves);
  const std::string with = written(spelling_, builder.finish({}));
  const std::string without = written(spelling_, {.moves = moves});
  if (with.starts_with('{')) return with.substr(1, with.size() - without.size());
  std::string piece;
  for (std::string_view rest = with; !rest.empty();) {
    const std::string line = std::string(take_until(rest, '\n')) + '\n';
    if (!contains('\n' + without, '\n' + line)) piece += line;
  }
  return piece;
}

bool TextPatch::patch_cell(const std::string& old_value, const std::string& new_value) {
  const std::string cell = as_cell(new_value, separator_);
  return old_value.empty() ? try_empty_cells(cell)
                           : try_replacing('"' + old_value + '"', cell) ||
                                 try_replacing(as_cell(old_value, separator_), cell) || try_replacing(old_value, cell);
}

/// A table may have White's discs first, or a column for each player's.
bool TextPatch::patch_result_cells(const Result& wanted) {
  const Result old = now_->record().result;
  if (patch_cell(to_string(reversed(old)), to_string(reversed(wanted)))) return true;
  if (wanted.form != Result::Form::score) return false;
  const std::string row = now_->text();
  const std::string parted = row + separator_;
  const auto holds = [&](std::string_view cell, int count) {
    return old.is_known() ? parse_integer(trim(cell)) == count : cell.empty();
  };
  std::vector<std::string_view> cells;
  for (std::string_view rest = parted; !rest.empty() && std::ssize(cells) < most_places;)
    cells.push_back(take_until(rest, separator_));
  for (const std::string_view& black : cells) {
    for (const std::string_view& white : cells) {
      if (&black == &white || !holds(black, old.black) || !holds(white, old.white)) continue;
      std::array changes{std::pair{black, wanted.black}, std::pair{white, wanted.white}};
      if (&black < &white) std::swap(changes[0], changes[1]);
      std::string changed = row;
      for (const auto& [cell, count] : changes)
        changed.replace(static_cast<std::size_t>(cell.data() - parted.data()), cell.size(), std::to_string(count));
      if (try_change(0, row.size(), changed)) return true;
    }
  }
  return false;
}

bool TextPatch::patch_value(Aspect aspect, const Record& wanted) {
  const std::string old_value = value_of(aspect, now_->record());
  const std::string new_value = value_of(aspect, wanted);
  if (separator_ != 0)
    return patch_cell(old_value, new_value) || (aspect == Aspect::result && patch_result_cells(wanted.result));
  const std::string old_piece = piece_for(aspect, now_->record());
  const std::string new_piece = piece_for(aspect, wanted);
  if (try_replacing(old_piece, new_piece)) return true;
  // Where the writer escapes or quotes a value, the bare one is not safe.
  const bool is_plain = new_value.empty() || contains(new_piece, new_value);
  if (is_plain && try_replacing(old_value, new_value)) return true;
  return (old_value.empty() || new_piece.starts_with('#')) && try_inserting(new_piece);
}

bool TextPatch::patch_move_list(const Record& wanted) {
  const std::string text = now_->text();
  const std::span<const Square> moves = now_->record().moves;
  std::vector<std::size_t> places;
  for (std::size_t ply = 0; ply < std::min(moves.size(), now_->move_places().size()); ++ply) {
    const char* place = now_->move_places()[ply];
    if (moves[ply].is_pass()) continue;
    if (place < now_->text().data() || place + 2 > end_of(now_->text()) || !is_ascii(*place)) return false;
    places.push_back(static_cast<std::size_t>(place - now_->text().data()));
  }
  if (places.empty() || !std::ranges::is_sorted(places)) return false;
  std::vector<Square> squares;
  std::ranges::copy_if(wanted.moves, std::back_inserter(squares), [](Square move) { return !move.is_pass(); });
  const auto spelled = [&](Square move) { return in_case_of(text[places[0]], to_string(move)); };
  if (squares.size() == places.size()) {
    std::string changed = text;
    for (std::size_t i = places.size(); i-- > 0;) changed.replace(places[i], 2, spelled(squares[i]));
    if (try_change(0, text.size(), changed)) return true;
  }
  const std::string_view run = std::string_view(text).substr(places[0], places.back() + 2 - places[0]);
  const std::string_view gap = places.size() > 1 ? run.substr(2, places[1] - places[0] - 2) : "";
  std::string joined;
  for (const Square move : squares) (joined += joined.empty() ? "" : gap) += spelled(move);
  return is_only_play(run) && try_change(places[0], run.size(), joined);
}

bool TextPatch::patch_sheet(const Record& wanted) {
  if (spelling_.find_layout == nullptr) return false;
  const std::string ours = written(spelling_, {.moves = wanted.moves});
  const Reading model(reader_, ours);
  if (model.record().details->sheet == nullptr) return false;
  const auto& numbers = model.record().details->sheet->cells;
  const auto wrong_cells = [&](const Reading& reading) {
    const Sheet* sheet = reading.record().details->sheet;
    return sheet == nullptr ? numbers.size()
                            : std::inner_product(numbers.begin(), numbers.end(), sheet->cells.begin(), std::size_t{0},
                                                 std::plus{}, std::not_equal_to{});
  };
  // Each number that is wrong is written over, so the sheet keeps its layout.
  auto mended = std::make_unique<Reading>(reader_, now_->text());
  for (std::size_t cell = 0; cell < numbers.size(); ++cell) {
    const std::int16_t own = mended->record().details->sheet->cells.at(cell);
    if (own == numbers.at(cell) || own <= 0 || numbers.at(cell) <= 0) continue;
    const std::string old_number = std::to_string(own);
    const std::string number = std::to_string(numbers.at(cell));
    const std::string text = mended->text();
    for (std::size_t at = text.find(old_number); at != std::string::npos; at = text.find(old_number, at + 1)) {
      const bool takes_space = number.size() > old_number.size() && at >= 2 && text.substr(at - 2, 2) == "  ";
      const bool leaves_space = number.size() < old_number.size() && at >= 1 && text[at - 1] == ' ';
      auto changed = std::make_unique<Reading>(
          reader_, std::string(text).replace(at - (takes_space ? 1 : 0), old_number.size() + (takes_space ? 1 : 0),
                                             leaves_space ? ' ' + number : number));
      if (wrong_cells(*changed) >= wrong_cells(*mended)) continue;
      mended = std::move(changed);
      break;
    }
  }
  if (try_change(0, now_->text().size(), mended->text())) return true;
  const auto sheet_in = [this](std::string_view text) {
    const std::string_view lines = spelling_.find_layout(text);
    return std::string(lines.substr(0, lines.find_last_not_of('\n') + 1));
  };
  const std::string sheet = sheet_in(now_->text());
  return is_only_play(sheet) && sheet.find_first_of(",;\t") == std::string::npos &&
         try_replacing(sheet, sheet_in(ours));
}

}  // namespace flipbook
