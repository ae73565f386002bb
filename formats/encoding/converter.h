#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace flipbook {

/// Turns text in one encoding into UTF-8, by iconv. What is no character in it becomes the replacement character.
class Converter {
 public:
  /// Common names mean the Windows encoding that extends them, as in browsers. Throws `Failure` for an unknown name.
  explicit Converter(const std::string& encoding);

  /// Returns how many bytes it used: all, but for the start of a character whose rest may follow.
  std::size_t convert(std::string_view bytes, bool is_all, std::string& text);
  std::string converted(std::string_view bytes);

 private:
  std::shared_ptr<void> handle_;
  std::size_t unit_;
};

}  // namespace flipbook
