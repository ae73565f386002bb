#include "formats/records/format.h"

#include <array>

#include "core/base/text.h"
#include "formats/encoding/encoding.h"
#include "formats/encoding/escape.h"
#include "formats/packing/output_kind.h"
#include "formats/packing/packed_output.h"

namespace flipbook {
namespace {

class StreamSink : public GameSink {
 public:
  StreamSink(const Format& format, const std::string& path, int threads) : format_(format), output_(path, threads) {}

  void add(std::string_view written) override {
    if (!std::exchange(has_begun_, true)) output_.write(format_.prologue);
    if (!is_terminal_) return output_.write(written);
    Buffer shown;
    while (!written.empty()) {
      write_printable(shown, take_until(written, '\n'));
      shown << '\n';
    }
    output_.write(shown.view());
  }
  std::vector<Output*> finish() override {
    add(format_.epilogue);
    output_.close();
    return {&output_};
  }
  bool replaces_file() const override { return output_.replaces_file(); }

 private:
  const Format& format_;
  PackedOutput output_;
  /// A name's control characters must not reach a terminal.
  bool is_terminal_ = output_.is_terminal();
  bool has_begun_ = false;
};

const Format* format_of_kind(std::string_view path, bool is_to_write) {
  const std::string kind = kind_of_name(path);
  for (const Format* format : all_formats()) {
    for (std::string_view known = format->extensions; !known.empty() && (format->can_write() || !is_to_write);) {
      if (take_until(known, ' ') == kind) return format;
    }
  }
  return nullptr;
}

}  // namespace

std::span<const Format* const> all_formats() {
  static constexpr std::array formats{
#define FLIPBOOK_FORMAT(name) &name##_format,
#include "formats/records/formats.def"
#undef FLIPBOOK_FORMAT
  };
  return formats;
}

const Format* find_format(std::string_view name) {
  for (const Format* format : all_formats()) {
    if (equal_ignoring_case(format->name, name)) return format;
  }
  return nullptr;
}

const Format* format_of_path(std::string_view path) { return format_of_kind(path, false); }

const Format* writable_format_of_path(std::string_view path) { return format_of_kind(path, true); }

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const Format* format : all_formats()) names.push_back(format->name);
  return names;
}

std::vector<std::string_view> writable_format_names() {
  std::vector<std::string_view> names = format_names();
  std::erase_if(names, [](std::string_view name) { return !find_format(name)->can_write(); });
  return names;
}

std::string_view refusal_of(const Format& format, const Game& game) {
  if (!format.can_write()) return "the format is only read";
  if (game.record.details->malformed) return "it could not be read whole";
  if (!game.verdict.is_sound() && std::ranges::count(game.record.moves, Square::outside()) > 0) {
    return "one of its moves is on no board";
  }
  return format.refuses != nullptr ? format.refuses(game) : std::string_view{};
}

Aspects write_game(const Format& format, const Game& game, Buffer& out) {
  const std::size_t start = out.size();
  Aspects lost = format.write(game, out) | (aspects_of(game) - format.holds);
  if (!format.is_binary && format.holds.has(aspect_of(Field::black)))
    lost.add(Aspect::spelling, replace_undecodable({out.data() + start, out.size() - start}));
  return lost;
}

std::unique_ptr<GameSink> open_sink(const Format& format, const std::string& path, int threads) {
  return format.open_sink != nullptr ? format.open_sink(path) : std::make_unique<StreamSink>(format, path, threads);
}

}  // namespace flipbook
