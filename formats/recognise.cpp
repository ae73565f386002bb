#include "formats/recognise.h"

#include "core/text.h"
#include "formats/io/encoding.h"
#include "formats/io/file.h"
#include "formats/records/typed/grid_table.h"
#include "formats/records/wthor/wthor_names.h"

namespace flipbook {
namespace {

constexpr std::size_t head_bytes = 32 << 10;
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
  std::string_view bytes = text.peek(head_bytes, least);
  const bool is_one_long_line = bytes.size() >= head_bytes && !contains(bytes, '\n');
  if (!text.has_ended() && !is_one_long_line) bytes = bytes.substr(0, bytes.rfind('\n') + 1);
  return {bytes, name, text.has_ended()};
}

/// Documents and programs may quote a game without being a record of one.
bool is_document(std::string_view name) {
  return is_one_of(extension_of(name), {"md", "html", "htm", "svg", "tex", "xsd", "py", "sh", "js", "c", "h", "cpp"});
}

}  // namespace

Recognised recognise(std::unique_ptr<PeekableSource> bytes, std::string_view name, const Format* format,
                     const std::string& encoding, bool was_found) {
  const Head raw{bytes->peek(binary_head_bytes), name, bytes->has_ended()};
  if (raw.bytes.empty()) return {nullptr, "the file is empty"};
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
  if (is_wthor_names(raw.bytes))
    return {nullptr, "this is a WTHOR list of names, which holds no games", std::move(bytes), raw};

  Recognised found{.bytes = std::make_unique<PeekableSource>(decode_text(std::move(bytes), encoding))};
  for (std::size_t seen = 0;;) {
    found.head = text_head(*found.bytes, name, seen + 1);
    seen = found.bytes->peek(0).size();
    if (std::ranges::count(found.head.bytes.substr(0, 256), '\0') > 1 && (format == nullptr || was_found)) {
      found.why_not = "this is a binary file, and no game record in a known format";
      return found;
    }
    if (format != nullptr && format != &grid_format && found.head.is_whole && !was_found) break;
    const bool is_named_as_record = format_of_path(name) != nullptr;
    found.format =
        earliest_format(found.head, false, was_found && !is_named_as_record ? early_bytes : std::string_view::npos);
    if (found.format != nullptr || found.head.is_whole || seen >= head_bytes) break;
  }
  const bool is_plainly_other = format == &grid_format && found.format != nullptr;
  if (is_plainly_other && found.head.is_whole && grid_records::find_sheet(found.head.bytes).empty())
    return {nullptr, "this holds no score sheet, and looks like " + std::string(found.format->name)};
  if (format != nullptr && (found.format != nullptr || !was_found)) found.format = format;
  found.why_not =
      trim(found.head.bytes).empty()
          ? "the file is empty, but for white space"
          : "this is no game record in a known format ('flipbook formats' lists them, and --from names one)";
  return found;
}

}  // namespace flipbook
