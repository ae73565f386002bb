#pragma once

#include "formats/encoding/converter.h"
#include "formats/encoding/decoding.h"
#include "formats/system/source.h"

namespace flipbook {

/// All of a source as UTF-8, from the encoding that `decoding` names.
class ConvertedSource : public Source {
 public:
  ConvertedSource(std::unique_ptr<Source> inner, DecodingOptions options, std::shared_ptr<Decoding> decoding);

  std::size_t read(char* buffer, std::size_t size) override;
  bool is_idle() override { return taken_ == text_.size() && inner_->is_idle(); }

 private:
  void convert_a_piece();
  bool meets_narrow_text(std::string_view fresh);

  std::unique_ptr<Source> inner_;
  DecodingOptions options_;
  std::shared_ptr<Decoding> decoding_;
  Converter converter_;
  /// The start of a character whose rest is still to come.
  std::string raw_;
  std::string text_;
  std::size_t taken_ = 0;
  /// In UTF-16, the latest bytes that would be ASCII text too.
  std::string ascii_run_;
  bool has_ended_ = false;
};

}  // namespace flipbook
