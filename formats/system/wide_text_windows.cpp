#include <windows.h>

#include "formats/system/wide_text.h"

namespace flipbook::os {

std::wstring widened(std::string_view text) {
  const int size = static_cast<int>(text.size());
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

std::string narrowed(std::wstring_view text) {
  constexpr int most_bytes_per_unit = 3;
  const int size = static_cast<int>(text.size());
  std::string narrow(most_bytes_per_unit * text.size(), '\0');
  narrow.resize(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), size, narrow.data(), most_bytes_per_unit * size, nullptr, nullptr));
  return narrow;
}

}  // namespace flipbook::os
