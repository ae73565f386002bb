#pragma once

// What one line beside a game says: "Ash 35-29 Birch", "Noir : Ash", "白14石勝ち", "Round 2".

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/record/record.h"
#include "formats/records/captions/tokens.h"

namespace flipbook::typed {

/// One side, as far as a line describes it.
struct Party {
  std::string_view name;
  /// Colours, and the marks of a win, a loss or a draw.
  Sorts marks;
  /// The letter in "(B)", whose meaning depends on the other side's.
  char initial = 0;
  std::optional<int> count;
  std::optional<int> lead;
};

/// A clause about the outcome, whose subject is yet to be found among the players.
struct Statement {
  std::string_view text;
  Party subject;
  std::string_view object;
  /// The subject won, lost or drew.
  Sorts verb;
  Ending ending = Ending::played_out;
  std::optional<Result> score;
  /// The score stands between or after the two names, so it is in their order.
  bool is_in_order_of_names = false;
  /// As in "Result: Ash", which has no verb of its own.
  bool is_bare_name = false;
};

/// Text that could be a result, and was not understood as one.
struct Doubt {
  enum class Weight : std::uint8_t {
    /// Words, which matter only if they name a player and the game has no result.
    words,
    /// It matters if the game has no result.
    slight,
    grave,
    mistyped,
  };

  std::string_view text;
  Weight weight = Weight::slight;
  /// What it says if it is a score after all.
  std::optional<Result> score;
};

struct Caption {
  /// The players that the line introduces, in its order.
  std::vector<Party> players;
  std::vector<std::pair<Field, std::string_view>> fields;
  std::vector<Statement> statements;
  std::vector<Doubt> doubts;
  /// The words that are none of these.
  std::string_view remark;

  std::string_view field(Field wanted) const;
  bool has_ending(Ending ending) const;
  bool has_names() const { return !players.empty(); }
  bool has_result() const;
};

/// `text` is a `NarrowText`'s, and the caption's views point into it. `names` are the players, if they are known.
Caption parse_caption(std::string_view text, std::span<const std::string_view> names = {});

}  // namespace flipbook::typed
