#pragma once

#include <cstdint>
#include <span>

#include "core/query/property.h"
#include "core/record/origin.h"
#include "core/replay/finding.h"
#include "formats/read/input.h"

namespace flipbook {

/// Some games that follow one another in one file: those that the filters kept, with their verdicts.
class Games {
 public:
  Games(const InputBlock& block, Place start, std::span<const Record> records, std::span<const Verdict> verdicts,
        std::uint64_t games_before_file = 0)
      : block_(block),
        start_(start),
        cursor_(block.block.bytes.data()),
        cursor_place_(start),
        records_(records),
        verdicts_(verdicts),
        games_before_file_(games_before_file) {}

  std::size_t size() const { return records_.size(); }
  Game operator[](std::size_t i) const { return {records_[i], verdicts_[i]}; }

  std::span<const Record> records() const { return records_; }
  std::span<const Verdict> verdicts() const { return verdicts_; }

  struct Iterator {
    const Games* games;
    std::size_t index;

    Game operator*() const { return (*games)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size()}; }

  const InputSource& source() const { return *block_.source; }

  /// The games of the whole input before this one, whether or not the filters kept them.
  std::uint64_t index_of(const Record& record) const { return games_before_file_ + record.number - 1; }
  Origin origin_of(const Record& record) const { return {source().name, record.number, place_of(record.text.data())}; }
  /// Finding its line takes time, so that is left at 0 unless it is wanted.
  GameRow row_of(const Game& game, const Openings* openings, bool wants_line) const {
    const std::uint64_t line = wants_line ? place_of(game.record.text.data()).line : 0;
    return {game.record, game.verdict, source().name, openings, index_of(game.record), line};
  }
  /// Where some text of this block lies in its file, once decoded; none if it is a reader's copy.
  std::optional<std::uint64_t> offset_of(std::string_view text) const;
  /// The byte of the record's text that a finding is about. A move's is found by reading the record again.
  const char* byte_of(const Record& record, const Finding& finding) const;
  /// Quick if asked in the order of the text.
  Place place_of(const char* byte) const;
  /// The line that holds the byte, as far as it is in this block.
  std::string_view line_at(const char* byte) const;

 private:
  const InputBlock& block_;
  Place start_;
  mutable const char* cursor_;
  mutable Place cursor_place_;
  std::span<const Record> records_;
  std::span<const Verdict> verdicts_;
  std::uint64_t games_before_file_;
};

/// Where the text ends, if it starts at `start`. `lines` is the number of its line ends.
Place place_after(Place start, std::string_view text, std::uint64_t lines);

}  // namespace flipbook
