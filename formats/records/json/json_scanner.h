#pragma once

// Finds the games in JSON of any size without parsing it: one after another, in arrays, or in an object's arrays.

#include <string>
#include <string_view>

namespace flipbook::jsonl_records {

struct Item {
  enum class Kind : std::uint8_t {
    /// Only brackets and commas were left.
    none,
    /// A game, or text that stands in place of one.
    game,
    /// The same, but its end is not in these bytes.
    open_game,
    /// What else the object around the games says.
    member,
  };
  Kind kind = Kind::none;
  std::string_view text;
  std::string_view key;
};

/// Removes the next item. It needs no memory of the brackets that are open, so it can start after any game.
/// `opening` is the line break and indentation before each game's brace, and the brace: there a broken game ends. It is
/// empty if there is none.
Item take_item(std::string_view& text, std::string_view opening);

}  // namespace flipbook::jsonl_records
