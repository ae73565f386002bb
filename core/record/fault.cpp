#include "core/record/fault.h"

#include <array>

namespace flipbook {

std::string_view to_string(Fault fault) {
  static constexpr auto names = std::to_array<std::string_view>({"",
                                                                 "occupied",
                                                                 "no-flip",
                                                                 "off-board",
                                                                 "wrong-turn",
                                                                 "needless-pass",
                                                                 "after-end",
                                                                 "unknown-move",
                                                                 "score-mismatch",
                                                                 "unfinished",
                                                                 "reversed-result",
                                                                 "theoretical-mismatch",
                                                                 "syntax",
                                                                 "truncated",
                                                                 "other-game",
                                                                 "too-large",
                                                                 "unescaped",
                                                                 "ignored-text",
                                                                 "bad-value",
                                                                 "name-index",
                                                                 "after-padding",
                                                                 "header-count",
                                                                 "repeated-number",
                                                                 "missing-number",
                                                                 "unreadable-cell",
                                                                 "unsure-reading",
                                                                 "unreadable-picture",
                                                                 "duplicate-game",
                                                                 "sheets-differ",
                                                                 "twice-in-round",
                                                                 "name-spelling",
                                                                 "unwritable",
                                                                 "unsolvable",
                                                                 "unread-result",
                                                                 "result-differs",
                                                                 "colours-swapped",
                                                                 "unlisted-game",
                                                                 "missing-sheet",
                                                                 "sign-contradicts",
                                                                 "too-many-discs",
                                                                 "totals-differ",
                                                                 "missing-game",
                                                                 "no-result"});
  static_assert(names.size() == static_cast<std::size_t>(Fault::count));
  return names.at(static_cast<std::size_t>(fault));
}

std::string_view to_string(Severity severity) { return severity == Severity::error ? "error" : "warning"; }

}  // namespace flipbook
