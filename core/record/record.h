#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "core/record/fault.h"
#include "core/record/result.h"
#include "core/rules/board.h"

namespace flipbook {

/// The header values that are kept as text. The first four are in every `Record`, the rest in its `Details`.
enum class Field : std::uint8_t {
  black,
  white,
  event,
  date,
  round,
  site,
  black_rating,
  white_rating,
  black_clock,
  white_clock,
  /// As the GGS server writes it: "10", "8a", "s8r19".
  variant,
  komi,
  comment,
};

constexpr std::size_t common_field_count = 4;
constexpr std::size_t field_count = 13;

constexpr auto all_fields = [] {
  std::array<Field, field_count> fields{};
  for (std::size_t i = 0; i < field_count; ++i) fields.at(i) = static_cast<Field>(i);
  return fields;
}();

/// One text for each `Field`, in its order.
using FieldNames = std::array<std::string_view, field_count>;

constexpr FieldNames field_names{"black",   "white",        "event",        "date",        "round",
                                 "site",    "black_rating", "white_rating", "black_clock", "white_clock",
                                 "variant", "komi",         "comment"};

constexpr std::string_view name_of(Field field, const FieldNames& names = field_names) {
  return names[static_cast<std::size_t>(field)];
}

constexpr std::optional<Field> find_field(std::string_view name, const FieldNames& names = field_names) {
  if (name.empty()) return std::nullopt;
  for (const Field field : all_fields) {
    const std::string_view known = name_of(field, names);
    // The last letter tells most names of one length apart, without a call.
    if (known.size() == name.size() && known.back() == name.back() && known == name) return field;
  }
  return std::nullopt;
}

/// A header value that has no `Field`.
struct Tag {
  std::string_view name;
  std::string_view value;
};

/// What a record says about one move or pass, as it says it.
struct Note {
  std::string_view evaluation;
  std::string_view seconds;
  std::string_view comment;
  /// Other lines of play in place of this move, in the syntax that `Details::notation` names.
  std::string_view variations;
  /// Other marks in that syntax: SGF's properties, PGN's `!?` and `$3`.
  std::string_view markup;

  bool empty() const {
    return evaluation.empty() && seconds.empty() && comment.empty() && variations.empty() && markup.empty();
  }
};

enum class Notation : std::uint8_t { none, pgn, sgf };

/// Something that a reader found wrong.
struct Problem {
  Fault fault = Fault::syntax;
  Severity severity = Severity::error;
  /// Within `Record::text`, or null.
  const char* place = nullptr;
  std::string_view message;
  std::optional<Square> square;
  /// The number of the disc concerned, or 0.
  int move = 0;
  /// It is about a column or a wording, so only the first game of a file to have it gets it.
  bool is_said_once = false;
};

/// A score sheet's cells by `Square::index`: a move's number, or one of these marks.
struct Sheet {
  static constexpr std::int16_t blank = 0;
  static constexpr std::int16_t unreadable = -1;
  std::array<std::int16_t, 64> cells{};
};

/// The part of a record that a plain game does without.
struct Details {
  std::array<std::string_view, field_count - common_field_count> fields;
  std::span<const Tag> tags;
  /// One for each of `Record::moves`, or none at all.
  std::span<const Note> notes;
  std::span<const Problem> problems;
  /// Null for the usual start.
  const Board* start = nullptr;
  /// The 8×8 score sheet that the moves were read from, if any.
  const Sheet* sheet = nullptr;
  Shape shape;
  Margin komi;
  bool anti = false;
  bool malformed = false;
  Notation notation = Notation::none;
  /// A line of a results list: a result that comes without its moves.
  bool is_listed = false;
};

inline constexpr Details no_details;

/// A game as its file states it. The views point into the file's bytes and into the `Batch` that holds the record.
struct Record {
  /// The record's own bytes in the file.
  std::string_view text;
  /// As written: with passes if the file has them, and possibly with illegal moves.
  std::span<const Square> moves;
  std::array<std::string_view, common_field_count> fields;
  const Details* details = &no_details;
  /// Its place in its file, from 1.
  std::uint64_t number = 0;
  Result result;
  Theoretical theoretical;
  bool has_passes = false;
  /// The file gives each move's colour, so no pass may be inferred.
  bool has_colours = false;
  /// Its writer is known to give the result to the wrong side after an odd number of moves.
  bool may_reverse_result = false;

  std::string_view operator[](Field field) const {
    const auto index = static_cast<std::size_t>(field);
    return index < common_field_count ? fields[index] : details->fields[index - common_field_count];
  }
  std::string_view player(Colour colour) const { return fields[static_cast<std::size_t>(colour)]; }
  /// The value of the first tag of this name; empty if there is none.
  std::string_view tag(std::string_view name) const {
    for (const Tag& own : details->tags) {
      // The first letter tells Black's tags from White's, without a call.
      if (own.name.size() == name.size() && (name.empty() || own.name[0] == name[0]) && own.name == name)
        return own.value;
    }
    return {};
  }
  Shape shape() const { return details->shape; }
  Board start() const { return details->start != nullptr ? *details->start : Board(shape()); }
  Colour first_to_move() const { return details->start != nullptr ? details->start->to_move() : Colour::black; }
  /// For an 8×8 game only.
  Position start_position() const { return details->start != nullptr ? details->start->position() : Position::start(); }
  /// False for a bye, a forfeit without moves and a listed result: they count in standings, but have no play to study.
  bool is_played() const {
    return !moves.empty() ||
           !(details->is_listed || result.ending == Ending::forfeited || result.ending == Ending::bye);
  }
  /// An 8×8 game from the usual start.
  bool is_standard() const { return details->start == nullptr && shape() == Shape{}; }
};

}  // namespace flipbook
