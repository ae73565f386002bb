#pragma once

// UTF-16, as Windows wants it. Other systems do not define these.

#include <string>
#include <string_view>

namespace flipbook::os {

std::wstring widened(std::string_view text);
std::string narrowed(std::wstring_view text);

}  // namespace flipbook::os
