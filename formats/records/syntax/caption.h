#pragma once

// The words that people put beside a game: "Ash 35-29 Birch", "Black: Ash", "Round 2".

#include <optional>
#include <string_view>

#include "core/record/batch.h"
#include "formats/io/buffer.h"
#include "formats/records/aspect.h"
#include "formats/records/syntax/narrow_text.h"

namespace flipbook {

struct Caption {
  std::string_view black;
  std::string_view white;
  std::string_view event;
  std::string_view round;
  std::string_view date;
  std::string_view site;
  std::optional<Result> result;
  /// The words that are none of these.
  std::string_view rest;

  bool has_names() const { return !black.empty() || !white.empty(); }
  bool has_result() const { return result && result->is_known(); }
};

/// `text` is a `NarrowText`'s, and the caption's views point into it.
Caption parse_caption(std::string_view text);

/// Reads `text`, a part of `line.text()`, into the record. Words that say nothing known become its comment.
void read_caption(std::string_view text, const NarrowText& line, RecordBuilder& builder);

/// What a game with captions holds.
constexpr Aspects captioned_aspects{
    {Field::black, Field::white, Field::event, Field::date, Field::round, Field::site, Field::comment},
    {Aspect::result, Aspect::ending, Aspect::moves}};

/// Writes lines such as "Black: Ash", and returns what it had to change.
Aspects write_captions(const Game& game, Buffer& out);

}  // namespace flipbook
