#pragma once

// What one line beside a game says: "Ash 35-29 Birch", "Noir : Ash", "白14石勝ち", "Round 2".

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "core/record/record.h"
#include "formats/records/captions/token.h"

namespace flipbook::typed {

/// A longer line is prose, and the patterns would take quadratic time over it.
constexpr std::size_t most_caption_tokens = 96;

/// One side, as far as a line describes it.
struct Party {
  std::string_view name;
  /// Colours, and the marks of a win, a loss or a draw.
  Sorts marks;
  /// The first letter of its colour or mark, as in "(B)" and "Blanc:".
  char initial = 0;
  std::optional<int> count;
  std::optional<int> lead;
  /// The name is in quotes, or in flipbook's own layout, so nothing is taken off it.
  bool is_exact = false;
  /// The words beside it may be part of the name.
  bool is_in_doubt = false;

  bool is_nobody() const { return name.empty() && marks.empty(); }
};

enum class Verb : std::uint8_t { none, wins, loses, draws };

/// Whose discs come first in a score.
enum class Order : std::uint8_t {
  /// Black's, unless White is said to have won.
  free,
  /// It stands between or after the two names.
  of_names,
  /// It names a colour, as "W+14" does, and has been read by that.
  of_colours,
};

/// A clause about the outcome, whose subject is yet to be found among the players.
struct Statement {
  std::string_view text;
  Party subject;
  Party object;
  Verb verb = Verb::none;
  Ending ending = Ending::played_out;
  std::optional<Result> score;
  Order order = Order::free;
};

/// A clause that no pattern takes whole.
struct Unread {
  enum class Kind : std::uint8_t {
    words,
    /// The value of "Notes:", which need not be about the result.
    note,
    /// A score that may be something else: in a remark or a link, or like a time of day.
    hint,
    /// A score after a label that we do not know.
    labelled_score,
  };

  std::string_view text;
  Kind kind = Kind::words;
  /// Of all its tokens.
  Sorts sorts;
  std::optional<Result> score;
};

struct Caption {
  /// The players that the line introduces, in its order.
  std::vector<Party> players;
  std::vector<std::pair<Field, std::string_view>> fields;
  std::vector<Statement> statements;
  std::vector<Unread> unread;
  /// The line, if it has anything that is none of the first three.
  std::string_view remark;
  /// It may be read otherwise once the players are known.
  bool depends_on_players = false;

  /// Keeps the memory.
  void clear() {
    players.clear();
    fields.clear();
    statements.clear();
    unread.clear();
    remark = {};
    depends_on_players = false;
  }
  template <class Visit>
  void for_each_view(Visit visit) {
    for (Party& party : players) visit(party.name);
    for (auto& [which, value] : fields) visit(value);
    for (Statement& said : statements) visit(said.text), visit(said.subject.name), visit(said.object.name);
    for (Unread& words : unread) visit(words.text);
    visit(remark);
  }

  std::string_view field(Field wanted) const {
    const auto found = std::ranges::find(fields, wanted, &std::pair<Field, std::string_view>::first);
    return found == fields.end() ? std::string_view{} : found->second;
  }
  bool has_ending(Ending ending) const {
    return std::ranges::any_of(statements, [&](const Statement& said) { return said.ending == ending; });
  }
  bool has_names() const { return !players.empty(); }
  /// "Week 12" may be a player and a count, which alone are no result.
  bool has_result() const {
    return std::ranges::any_of(statements,
                               [](const Statement& said) {
                                 return said.score || said.verb != Verb::none || said.subject.name.empty() ||
                                        !said.subject.marks.empty();
                               }) ||
           std::ranges::any_of(players, [](const Party& party) { return party.count.has_value(); }) ||
           std::ranges::any_of(unread, [](const Unread& one) { return one.kind == Unread::Kind::labelled_score; });
  }
};

}  // namespace flipbook::typed
