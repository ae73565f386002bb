#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// If mail has broken a line within a move, the length of the line end and of the margin that starts `rest`; else 0.
std::size_t break_within_move(std::string_view line, std::string_view rest);

/// A line with full-width letters, typographic dashes and quotes, and unusual spaces made ASCII, and the way back.
class NarrowText {
 public:
  explicit NarrowText(std::string_view original = {}) { assign(original); }
  NarrowText(const NarrowText&) = delete;

  void assign(std::string_view original);

  /// Puts spaces in place of a part of `text`, whose earlier views are then void.
  void blank(std::string_view part);

  std::string_view text() const { return places_.empty() ? original_ : narrow_; }
  /// Where a byte of `text` stands in the original.
  const char* place(const char* at) const {
    return places_.empty() ? at : places_[static_cast<std::size_t>(at - narrow_.data())];
  }
  /// A part of `text` as the original spells it. Any other text stays as it is.
  std::string_view original(std::string_view part) const {
    if (part.empty()) return {};
    const std::less<> is_before;
    if (is_before(part.data(), narrow_.data()) || !is_before(part.data(), narrow_.data() + narrow_.size())) return part;
    return {place(part.data()), static_cast<std::size_t>(place(part.data() + part.size()) - place(part.data()))};
  }

 private:
  void make_narrow(std::string_view original);

  std::string_view original_;
  std::string narrow_;
  std::vector<const char*> places_;
};

}  // namespace flipbook
