#pragma once

// Each of these makes players and statements of what a pattern took, or is false if the parts make no sense together.

#include <array>

#include "formats/records/captions/caption.h"

namespace flipbook::typed {

/// Those of a clause's parts that are of some sorts, in their order.
class PartsOfSorts {
 public:
  PartsOfSorts(std::span<const Token> parts, const Sorts& sorts) {
    for (const Token& part : parts) {
      if (part.is_any(sorts)) found_.at(size_++) = &part;
    }
  }

  const Token* const* begin() const { return found_.data(); }
  const Token* const* end() const { return begin() + size_; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const Token* operator[](std::size_t index) const { return found_[index]; }
  const Token* back() const { return found_[size_ - 1]; }

 private:
  std::array<const Token*, most_caption_tokens> found_;
  std::size_t size_ = 0;
};

struct Clause {
  /// With one token for each name, and without the fillers.
  std::span<const Token> parts;
  /// As they stand in the line.
  std::span<const Token> tokens;
  /// As in `CaptionContext`.
  bool expects_pairing;
  Caption& caption;

  PartsOfSorts all(const Sorts& sorts) const { return {parts, sorts}; }
};

/// Two players, each with the marks and the count that stand on its side.
bool a_pairing(const Clause& clause);
/// One word with a hyphen or a slash between the two names.
bool a_joined_pairing(const Clause& clause);
/// A score with a name on one side only.
bool a_half_pairing(const Clause& clause);
bool a_player(const Clause& clause);
bool a_bye(const Clause& clause);

/// Who won or lost, how, and by how much, as far as the clause says.
bool a_statement(const Clause& clause);
/// The same, where no verb says that its subject won, or lost.
bool a_win(const Clause& clause);
bool a_loss(const Clause& clause);
bool two_counts(const Clause& clause);
bool score_between_colours(const Clause& clause);
/// The margin, then a number that says which program played.
bool logistello_result(const Clause& clause);
bool a_labelled_score(const Clause& clause);

}  // namespace flipbook::typed
