#include "formats/encoding/encoding.h"

#include "core/base/text.h"
#include "formats/encoding/converted_source.h"
#include "formats/encoding/guess.h"
#include "formats/encoding/remarks.h"
#include "formats/encoding/text_source.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

std::string encoding_of_mark(std::string_view head) {
  using namespace std::string_view_literals;
  if (head.starts_with(byte_order_mark)) return "UTF-8";
  if (head.starts_with("\xff\xfe\0\0"sv)) return "UTF-32LE";
  if (head.starts_with("\0\0\xfe\xff"sv)) return "UTF-32BE";
  if (head.starts_with("\xff\xfe")) return "UTF-16LE";
  if (head.starts_with("\xfe\xff")) return "UTF-16BE";
  return {};
}

/// The encoding, if it is clear before any line is read.
std::string encoding_from_start(std::string_view head, const DecodingOptions& options, Decoding& decoding) {
  constexpr std::size_t telling_wide_bytes = 256;
  if (std::string marked = encoding_of_mark(head); !marked.empty()) return marked;
  const bool lacks_byte_order = is_one_of(options.encoding, {"utf-16", "utf16"});
  if (!options.encoding.empty() && !lacks_byte_order) return options.encoding;
  const std::string_view start = head.substr(0, telling_wide_bytes);
  std::string wide = contains(start, '\0') ? guess_wide_encoding(start) : "";
  if (lacks_byte_order) return wide.empty() ? "UTF-16LE" : wide;
  if (!wide.empty()) {
    note_guess(wide, Converter(wide).converted(start), 0, options, decoding);
    return wide;
  }
  // These are written in ASCII's bytes, so no line would show the need.
  const std::string declared(options.declared_encoding != nullptr ? options.declared_encoding(head) : "");
  return starts_ignoring_case(declared, "iso-2022") && is_known_encoding(declared) ? declared : "";
}

}  // namespace

bool replace_undecodable(std::span<char> bytes) {
  const std::string_view text(bytes.data(), bytes.size());
  bool has_replaced = false;
  for (std::size_t at = 0; (at += plain_length(text.substr(at))) < text.size(); ++at) {
    const bool is_mark = text.substr(at).starts_with(byte_order_mark);
    if (!is_mark && (!is_ascii(text[at]) || text[at] == '\0')) continue;
    std::ranges::copy(std::string_view(is_mark ? "\uFFFD" : "_"), &bytes[at]);
    has_replaced = true;
  }
  return has_replaced;
}

std::unique_ptr<Source> decode_text(std::unique_ptr<PeekableSource> bytes, DecodingOptions options,
                                    std::shared_ptr<Decoding> decoding) {
  constexpr std::size_t head_bytes = 4 << 10;
  const std::string head(bytes->peek(head_bytes));
  const std::string name = encoding_from_start(head, options, *decoding);
  std::unique_ptr<Source> source = std::move(bytes);
  if (!name.empty() && !is_one_of(name, {"utf-8", "utf8"})) {
    decoding->encoding = iconv_name(name);
    source = std::make_unique<ConvertedSource>(std::move(source), options, decoding);
  }
  auto text = std::make_unique<TextSource>(std::move(source), std::move(options), std::move(decoding));
  name.empty() ? text->look_for_declaration(head) : text->take_as_utf8();
  return text;
}

std::string read_side_text(std::unique_ptr<PeekableSource> bytes, std::size_t limit, const TakeNote& take_note) {
  const auto decoding = std::make_shared<Decoding>();
  std::string text = read_all(*decode_text(std::move(bytes), {.remedy = "save the file as UTF-8"}, decoding), limit);
  for (const Decoding::Remark& remark : decoding->remarks) {
    if (remark.kind != Decoding::Remark::Kind::note || !take_note) throw Failure(remark.text);
    take_note(remark.text);
  }
  return text;
}

}  // namespace flipbook
