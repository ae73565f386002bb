#pragma once

// Between UTF-8 and other encodings, by iconv.

#include <memory>
#include <string>
#include <string_view>

namespace flipbook {

/// What iconv is to call it. Common names mean the Windows encoding that extends them, as in browsers.
std::string iconv_name(std::string_view name);

/// Whether iconv has it, or it is `latin-1` or `shift-jis`.
bool is_known_encoding(const std::string& name);

/// Turns text in one encoding into UTF-8. What is no character in it becomes the replacement character.
class Converter {
 public:
  /// Throws `Failure` for an unknown name.
  explicit Converter(const std::string& encoding);

  /// Returns how many bytes it used: all, but for the start of a character whose rest may follow.
  std::size_t convert(std::string_view bytes, bool is_all, std::string& text);
  std::string converted(std::string_view bytes);
  bool has_replaced() const { return has_replaced_; }

 private:
  std::shared_ptr<void> handle_;
  std::size_t unit_;
  bool has_replaced_ = false;
};

/// Turns UTF-8 into another encoding. For UTF-16LE and the like, it adds no byte order mark.
class Encoder {
 public:
  /// Throws `Failure` for an unknown name.
  explicit Encoder(const std::string& encoding);

  /// Appends whole characters. If the encoding lacks one, it appends nothing and returns the first such; else empty.
  [[nodiscard]] std::string_view encode(std::string_view text, std::string& bytes);

 private:
  bool try_encode(std::string_view text, std::string& bytes);

  std::shared_ptr<void> handle_;
};

}  // namespace flipbook
