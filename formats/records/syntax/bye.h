#pragma once

#include "core/base/text.h"
#include "core/record/record.h"

namespace flipbook {

/// Pairing programs write a bye as a game without moves against "BYE". The real player becomes Black.
inline void settle_bye(Record& record) {
  if (!record.moves.empty()) [[likely]]
    return;
  std::string_view& black = record.fields[static_cast<std::size_t>(Field::black)];
  std::string_view& white = record.fields[static_cast<std::size_t>(Field::white)];
  const auto is_nobody = [](std::string_view name) { return equal_ignoring_case(trim(name, "()-*"), "bye"); };
  Result& result = record.result;
  if (is_nobody(black) && !white.empty() && !is_nobody(white)) {
    std::swap(black, white);
    result = reversed(result);
  }
  if (!is_nobody(white)) return;
  white = {};
  result.ending = Ending::bye;
}

}  // namespace flipbook
