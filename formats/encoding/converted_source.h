#pragma once

#include <optional>

#include "formats/encoding/converter.h"
#include "formats/system/source.h"

namespace flipbook {

/// "UTF-16LE" and the like, by a byte order mark or by where the zeros are; empty for narrow text.
std::string wide_encoding_of(std::string_view head);

/// Whether these bytes could be from a text file: they have no control character that such files lack.
bool is_free_of_controls(std::string_view bytes);

/// Hands bytes on as they are, or, once it is given an encoding, as UTF-8. UTF-16 ends where a file in a narrow
/// encoding has been joined to it.
class ConvertedSource : public Source {
 public:
  explicit ConvertedSource(std::unique_ptr<Source> inner) : inner_(std::move(inner)) {}

  /// `given_back` are the last bytes that it handed on, which are in that encoding too.
  void convert_from(const std::string& encoding, std::string_view given_back = {});
  bool is_converting() const { return converter_.has_value(); }

  std::size_t read(char* buffer, std::size_t size) override;
  bool is_idle() override { return taken_ == text_.size() && is_starved_ && inner_->is_idle(); }

 private:
  void convert_utf16();

  std::unique_ptr<Source> inner_;
  std::string encoding_;
  std::optional<Converter> converter_;
  std::string raw_;
  std::string text_;
  std::size_t taken_ = 0;
  /// Nothing more can be made of `raw_` until more is read.
  bool is_starved_ = true;
  bool has_ended_ = false;
};

}  // namespace flipbook
