#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

namespace flipbook {

/// What has been learnt of a text so far. It is complete once the text has been read to its end.
struct Decoding {
  /// Something that the user must hear of.
  struct Remark {
    enum class Kind : std::uint8_t { note, failure, refusal };
    /// After a refusal, the text is not to be used.
    Kind kind;
    /// In the decoded text.
    std::uint64_t offset;
    std::string text;
  };

  /// iconv's name; empty for UTF-8.
  std::string encoding;
  bool is_guessed = false;
  /// Some bytes were no text in that encoding, so the decoded text does not give the file back.
  bool is_lossy = false;
  /// Where binary data is first left out, as far as the next line of text.
  std::optional<std::uint64_t> binary_start;
  /// Whoever tells the user takes them from here.
  std::deque<Remark> remarks;
};

struct DecodingOptions {
  /// The user's choice; empty if there is none.
  std::string encoding;
  /// The last encoding that some undecoded text declares for itself; empty if there is none.
  std::string_view (*declared_encoding)(std::string_view bytes) = nullptr;
  /// What a remark advises.
  std::string_view remedy = "name the encoding with --encoding";
};

}  // namespace flipbook
