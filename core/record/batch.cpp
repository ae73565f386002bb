#include "core/record/batch.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/record/date.h"
#include "core/record/variant.h"

namespace flipbook {
namespace {

constexpr std::size_t most_problems = 64;

bool means_unknown(Field field, std::string_view value) {
  if (field == Field::comment) return value.empty();
  if (field == Field::date && !value.empty() && (value[0] == '0' || value[0] == '?')) {
    const Date date = parse_date(value);
    return date.year == 0 && !date.says_more;
  }
  return value.empty() || value == "?" || value == "???" || (field == Field::round && value == "-") ||
         (field == Field::variant && value == "8");
}

}  // namespace

void RecordBuilder::start_from(const Record& record) {
  discard();
  record_ = record;
  details() = *record.details;
  details_.malformed = false;
  has_shape_ = true;
  first_colour_ = record.first_to_move();
  moves_.assign(record.moves.begin(), record.moves.end());
  notes_.assign(details_.notes.begin(), details_.notes.end());
  tags_.assign(details_.tags.begin(), details_.tags.end());
}

void RecordBuilder::start_from_whole(const Record& record) {
  start_from(record);
  problems_.assign(details_.problems.begin(), details_.problems.end());
  details_.malformed = record.details->malformed;
}

Record& RecordBuilder::finish(std::string_view text) {
  if (moves_.size() > limits::plies) {
    fail(Fault::too_large, nullptr, fmt::format("the game has more than {} moves", limits::plies));
    moves_.resize(limits::plies);
  }
  if (variant_shape_) settle_shape(*variant_shape_);
  if (record_.has_colours) settle_start();
  record_.text = text;
  record_.moves = batch_.arena.keep_all<Square>(moves_);
  if (has_details_) {
    if (std::all_of(notes_.begin(), notes_.end(), [](const Note& note) { return note.empty(); })) notes_.clear();
    if (!notes_.empty()) notes_.resize(moves_.size());
    details_.notes = batch_.arena.keep_all<Note>(notes_);
    details_.tags = batch_.arena.keep_all<Tag>(tags_);
    details_.problems = batch_.arena.keep_all<Problem>(problems_);
    record_.details = batch_.arena.keep_one(details_);
  }
  Record& added = batch_.records.emplace_back(record_);
  discard();
  return added;
}

Record RecordBuilder::unfinished_record() const {
  Record record = record_;
  record.moves = moves_;
  record.details = &details_;
  return record;
}

void RecordBuilder::discard() {
  // A copy is quicker than the string instruction that clears a struct of this size.
  static const Record no_record;
  record_ = no_record;
  if (has_details_) details_ = no_details;
  has_details_ = has_shape_ = false;
  variant_shape_.reset();
  moves_.clear();
  notes_.clear();
  tags_.clear();
  problems_.clear();
  join_room_ = {};
  joined_bytes_ = 0;
}

/// A first move by the side that is not to move implies a pass before it.
void RecordBuilder::settle_start() {
  const Colour to_move = details_.start != nullptr ? details_.start->to_move() : Colour::black;
  if (first_colour_ == to_move) return;
  moves_.insert(moves_.begin(), Square::implied_pass());
  record_.has_passes = true;
  if (!notes_.empty()) notes_.insert(notes_.begin(), Note{});
  if (auto* places = batch_.move_places; places != nullptr && !places->empty()) {
    places->insert(places->begin(), places->front());
  }
}

void RecordBuilder::set(Field field, std::string_view value) {
  value = trim(value);
  if (means_unknown(field, value)) return;
  if (value.size() > limits::name_bytes && field != Field::comment) {
    return fail(Fault::too_large, nullptr,
                fmt::format("the value of '{}' is longer than {} bytes", name_of(field), limits::name_bytes));
  }
  const auto index = static_cast<std::size_t>(field);
  (index < common_field_count ? record_.fields[index] : details().fields[index - common_field_count]) = value;
  if (field == Field::variant) read_variant(value);
  if (field == Field::komi) {
    const auto komi = parse_margin(value);
    if (!komi) return fail(Fault::syntax, nullptr, fmt::format("the komi '{}' is not a number", value));
    details_.komi = *komi;
  }
}

void RecordBuilder::swap_players() {
  for (const auto& [black, white] :
       {std::pair(Field::black, Field::white), std::pair(Field::black_rating, Field::white_rating)}) {
    const std::array values{get(black), get(white)};
    unset(black), unset(white);
    set(black, values[1]), set(white, values[0]);
  }
}

void RecordBuilder::unset(Field field) {
  const auto index = static_cast<std::size_t>(field);
  (index < common_field_count ? record_.fields[index] : details_.fields[index - common_field_count]) = {};
  if (field == Field::variant) details_.anti = false;
  if (field == Field::komi) details_.komi = {};
}

std::string_view RecordBuilder::get(Field field) const {
  const auto index = static_cast<std::size_t>(field);
  return index < common_field_count ? record_.fields[index] : details_.fields[index - common_field_count];
}

void RecordBuilder::read_variant(std::string_view variant) {
  const auto [anti, is_understood, size] = parse_variant(variant);
  if (!is_understood)
    warn_once(Fault::unread_result, nullptr,
              fmt::format("the variant '{}' is not known, so more discs win; call it 'anti' if fewer do", variant));
  details_.anti = anti;
  variant_shape_.reset();
  if (!size) return;
  variant_shape_ = *size == Variant::octagon_size ? Shape::octagon() : Shape::square(*size);
  if (!variant_shape_)
    return fail(Fault::syntax, nullptr, fmt::format("boards go from 4 to 14 squares a side, not {}", *size));
  if (!has_shape_) details_.shape = *variant_shape_;
}

/// Only the variant tells the octagonal board from the 10×10 one that it is cut from.
void RecordBuilder::settle_shape(Shape of_variant) {
  if (of_variant == details_.shape) return;
  if (!of_variant.octagonal || details_.shape.size != of_variant.size) {
    return fail(Fault::syntax, nullptr,
                fmt::format("the variant '{}' is not played on this {}x{} board", get(Field::variant),
                            details_.shape.size, details_.shape.size));
  }
  const Board uncut = details_.start != nullptr ? *details_.start : Board(details_.shape);
  Board start(of_variant);
  for (const Square square : squares_of(of_variant)) start.set(square, uncut.at(square));
  start.set_to_move(uncut.to_move());
  set_start(start);
}

void RecordBuilder::add_tag(std::string_view name, std::string_view value) {
  if (tags_.size() == limits::tags) {
    return fail(Fault::too_large, nullptr, fmt::format("the game has more than {} tags", limits::tags));
  }
  details();
  tags_.push_back({name, value});
}

void RecordBuilder::remove_tag(std::string_view name) {
  std::erase_if(tags_, [&](const Tag& tag) { return tag.name == name; });
}

void RecordBuilder::set_start(const Board& start) {
  set_shape(start.shape());
  static const Board usual_start;
  const bool usual = start.shape() == Shape{} ? start == usual_start : start == Board(start.shape());
  if (!usual || details_.start != nullptr) details().start = usual ? nullptr : batch_.arena.keep_one(start);
}

void RecordBuilder::set_shape(Shape shape) {
  has_shape_ = true;
  if (shape == details_.shape) return;
  details().shape = shape;
  details_.start = nullptr;
}

void RecordBuilder::clear_moves() {
  moves_.clear();
  notes_.clear();
  record_.has_passes = record_.has_colours = false;
  details_.sheet = nullptr;
  if (batch_.move_places != nullptr) batch_.move_places->clear();
}

Note& RecordBuilder::note(std::size_t ply) {
  details();
  // Past the limit the record is refused anyway, so its notes share one place.
  ply = std::min(ply, limits::plies);
  if (notes_.size() <= ply) notes_.resize(ply + 1);
  return notes_[ply];
}

void RecordBuilder::add_comment(std::string_view comment) {
  comment = trim(comment);
  if (comment.empty()) return;
  if (moves_.empty()) return add_game_comment(comment);
  last_note().comment = joined(last_note().comment, " ", comment);
}

std::string_view RecordBuilder::joined(std::string_view first, std::string_view separator, std::string_view second) {
  if (first.empty() || second.empty()) return first.empty() ? second : first;
  const std::size_t added = separator.size() + second.size();
  if (end_of(first) != join_room_.data() || join_room_.size() < added) {
    // Two long texts growing by turns would be copied over and over.
    joined_bytes_ += first.size();
    if (joined_bytes_ > 4 * limits::record_bytes) {
      fail(Fault::too_large, nullptr, "a comment or variation comes in too many pieces");
      return first;
    }
    const std::size_t room = 2 * (first.size() + added);
    char* copy = batch_.arena.allocate<char>(room);
    join_room_ = {std::copy(first.begin(), first.end(), copy), room - first.size()};
    first = {copy, first.size()};
  }
  std::copy(second.begin(), second.end(), std::copy(separator.begin(), separator.end(), join_room_.data()));
  join_room_ = join_room_.subspan(added);
  return {first.data(), first.size() + added};
}

void RecordBuilder::fail(Fault fault, const char* place, std::string_view message) {
  if (!failed()) add_problem({fault, Severity::error, place, message, {}});
}

void RecordBuilder::warn(Fault fault, const char* place, std::string_view message) {
  add_problem({fault, Severity::warning, place, message, {}});
}

void RecordBuilder::warn_once(Fault fault, const char* place, std::string_view message) {
  add_problem(
      {.fault = fault, .severity = Severity::warning, .place = place, .message = message, .is_said_once = true});
}

void RecordBuilder::add_problem(Problem problem) {
  batch_.may_repeat_warnings |= problem.is_said_once;
  const bool first_error = problem.severity == Severity::error && !failed();
  details().malformed |= first_error;
  if (problems_.size() >= most_problems && !first_error) return;
  problem.message = keep(problem.message);
  problems_.push_back(problem);
}

}  // namespace flipbook
