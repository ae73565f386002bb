#pragma once

#include <string>
#include <string_view>

namespace flipbook {

/// What the usual ways to write a folded word in Latin letters have in common: the same for "satou" and "sato",
/// "mueller" and "muller", "sergey" and "сергеи".
std::string sound_of(std::string_view word);

}  // namespace flipbook
