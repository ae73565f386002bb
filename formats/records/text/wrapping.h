#pragma once

#include <string_view>

namespace flipbook::text_records {

/// Whether a file's games run over several lines, decided once from its head; and if so, where each ends.
class Wrapping {
 public:
  explicit Wrapping(std::string_view head);

  bool is_wrapped() const { return is_wrapped_; }
  /// The lines of the first game in `text`; empty if there is none.
  std::string_view next_game(std::string_view text) const;
  /// Whether no game can run on through this line.
  bool ends_any_game(std::string_view line) const;

  struct Layout {
    /// Text that was pasted from mail or a web page has a blank line after every line.
    bool is_double_spaced = false;
    /// Most lines are games from the start, so no line that is one goes on from another.
    bool has_games_on_lines = false;
  };

 private:
  Layout layout_;
  bool is_wrapped_ = false;
};

}  // namespace flipbook::text_records
