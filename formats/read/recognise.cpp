#include "formats/read/recognise.h"

#include <fmt/format.h>

#include "core/base/text.h"
#include "formats/encoding/encoding.h"
#include "formats/packing/output_kind.h"
#include "formats/read/bare_lists.h"
#include "formats/read/unconverted.h"
#include "formats/system/path.h"

namespace flipbook {
namespace {

constexpr std::size_t binary_head_bytes = 4 << 10;
/// A pipe is waited for until it has given this much.
constexpr std::size_t least_binary_head_bytes = 16;
constexpr std::size_t early_bytes = 2 << 10;

const Format* earliest_format(const Head& head, bool binary, std::size_t before) {
  const Format* earliest = nullptr;
  for (const Format* format : all_formats()) {
    if (format->is_binary != binary || before == 0) continue;
    if (const std::size_t sign = format->recognise(head); sign != std::string_view::npos) {
      const std::size_t line_start = head.bytes.substr(0, sign).rfind('\n') + 1;
      if (line_start >= before) continue;
      earliest = format;
      before = line_start;
    }
  }
  return earliest;
}

Head text_head(PeekableSource& text, std::string_view name, std::size_t least) {
  std::string_view bytes = text.peek(text_head_bytes, least);
  const bool is_one_long_line = bytes.size() >= text_head_bytes && !contains(bytes, '\n');
  if (!text.has_ended() && !is_one_long_line) bytes = bytes.substr(0, bytes.rfind('\n') + 1);
  return {bytes, name, text.has_ended()};
}

/// Only bare move lists can be read without seeing what follows, so only they are answered before a pipe has sent more.
Head wait_for_text_head(PeekableSource& text, std::string_view name) {
  for (std::size_t seen = 0;;) {
    const Head head = text_head(text, name, seen + 1);
    seen = text.peek(0).size();
    if (head.is_whole || seen >= text_head_bytes || are_bare_move_lists(head.bytes)) return head;
  }
}

/// Documents and programs may quote a game without being a record of one.
bool is_document(std::string_view name) {
  return is_one_of(extension_of(name), {"md", "html", "htm", "svg", "tex", "xsd", "py", "sh", "js", "c", "h", "cpp"});
}

std::string_view declared_encoding(std::string_view bytes) {
  for (const Format* format : all_formats()) {
    const std::string_view name = format->declared_encoding != nullptr ? format->declared_encoding(bytes) : "";
    if (!name.empty()) return name;
  }
  return {};
}

std::string_view companion_description(const Head& head) {
  for (const Format* format : all_formats()) {
    const std::string_view what = format->describe_companion != nullptr ? format->describe_companion(head) : "";
    if (!what.empty()) return what;
  }
  return {};
}

/// What stands where a data set is expected, and is none that we read; empty for anything else.
std::string_view other_kind_of_file(std::string_view start) {
  if (start.starts_with("version https://git-lfs"))
    return "this is a Git LFS pointer, and not the file itself; 'git lfs pull' fetches that";
  if (start.starts_with("PAR1") && (start.size() == 4 || start[4] < ' ' || contains(start, '\0')))
    return "this is a Parquet file; save its table as CSV or JSON Lines";
  return {};
}

/// Text with binary data joined to it shows its format before that.
bool is_binary_file(const Recognised& found) {
  constexpr std::size_t start_bytes = 256;
  if (const auto& binary = found.decoding->binary_start; binary && *binary < start_bytes) {
    const std::string_view before = found.head.bytes.substr(0, static_cast<std::size_t>(*binary));
    return earliest_format({before.substr(0, before.rfind('\n') + 1), found.head.name, true}, false,
                           std::string_view::npos) == nullptr;
  }
  return std::ranges::count(found.head.bytes.substr(0, start_bytes), '\0') > 1;
}

}  // namespace

bool is_companion_name(std::string_view path) {
  const std::string kind = kind_of_name(path);
  return std::ranges::any_of(all_formats(), [&](const Format* format) {
    return !kind.empty() && contains(' ' + std::string(format->companion_extensions) + ' ', ' ' + kind + ' ');
  });
}

Recognised recognise(std::unique_ptr<PeekableSource> bytes, std::string_view name, const Format* format,
                     const std::string& encoding, bool was_found, std::span<const ColumnChoice> columns) {
  const Head raw{bytes->peek(binary_head_bytes), name, bytes->has_ended()};
  if (raw.bytes.empty()) return {nullptr, "the file is empty"};
  if (const std::optional<Unconverted> kind = unconverted_kind(raw.bytes))
    return {nullptr, conversion_advice(*kind, name), std::move(bytes), raw};
  if (const std::string_view what = other_kind_of_file(raw.bytes); !what.empty())
    return {nullptr, std::string(what), std::move(bytes), raw};
  if (const std::string_view what = companion_description(raw); !what.empty())
    return {.why_not = std::string(what), .bytes = std::move(bytes), .is_companion = true};
  const Format* binary = format != nullptr ? format : earliest_format(raw, true, std::string_view::npos);
  if (binary != nullptr && binary->is_binary) {
    const Head head{bytes->peek(binary_head_bytes, least_binary_head_bytes), name, bytes->has_ended()};
    const bool is_text = !contains(head.bytes.substr(0, least_binary_head_bytes), '\0');
    if ((was_found || is_text) && binary->recognise(head) == std::string_view::npos)
      return {nullptr, "this is no " + std::string(binary->name) + " file"};
    if (std::string why_not = binary->objection != nullptr ? binary->objection(head) : ""; !why_not.empty())
      return {nullptr, std::move(why_not), std::move(bytes), head};
    return {binary, {}, std::move(bytes), head};
  }
  if (was_found && is_document(name)) return {};

  Recognised found{.decoding = std::make_shared<Decoding>()};
  found.bytes =
      std::make_unique<PeekableSource>(decode_text(std::move(bytes), {encoding, declared_encoding}, found.decoding));
  found.head = wait_for_text_head(*found.bytes, name);
  found.head.columns = columns;
  found.is_head_early = !found.head.is_whole && found.bytes->peek(0).size() < text_head_bytes;
  if ((format == nullptr || was_found) && is_binary_file(found)) {
    found.why_not = "this is a binary file, and no game record in a known format";
    return found;
  }
  if (format == nullptr || format->find_layout != nullptr || was_found) {
    const bool must_show_early = was_found && format_of_path(name) == nullptr;
    found.format = earliest_format(found.head, false, must_show_early ? early_bytes : std::string_view::npos);
  }
  const bool is_plainly_other = format != nullptr && format->find_layout != nullptr && found.format != nullptr;
  if (is_plainly_other && found.head.is_whole && format->find_layout(found.head.bytes).empty())
    return {nullptr, fmt::format("this holds no {}, and looks like {}", format->record_name, found.format->name)};
  if (format != nullptr && (found.format != nullptr || !was_found)) found.format = format;
  found.why_not =
      trim(found.head.bytes).empty()
          ? "the file is empty, but for white space"
          : "this is no game record in a known format ('flipbook formats' lists them, and --from names one)";
  return found;
}

}  // namespace flipbook
