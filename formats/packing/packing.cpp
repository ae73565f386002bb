#include "formats/packing/packing.h"

#include <array>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

using namespace std::string_view_literals;

struct PackingKind {
  Packing packing;
  std::string_view extension;
  std::string_view magic;
  std::size_t magic_offset = 0;
};

constexpr std::array<PackingKind, 6> packing_kinds{{
    {Packing::gzip, ".gz", "\x1f\x8b\x08"},
    {Packing::bzip2, ".bz2", "BZh"},
    {Packing::xz, ".xz", "\xfd\x37zXZ\0"sv},
    {Packing::zstd, ".zst", "\x28\xb5\x2f\xfd"},
    {Packing::zip, ".zip", "PK\x03\x04"},
    {Packing::tar, ".tar", "ustar", 257},
}};

const PackingKind& kind_of(Packing packing) { return packing_kinds.at(static_cast<std::size_t>(packing) - 1); }

/// pzstd puts one before each frame.
bool starts_skippable_zstd_frame(std::string_view head) {
  return !head.empty() && (head[0] & 0xf0) == 0x50 && head.substr(1).starts_with("\x2a\x4d\x18");
}

}  // namespace

Packing packing_of_content(std::string_view head) {
  for (const PackingKind& kind : packing_kinds) {
    if (head.size() < kind.magic_offset || !head.substr(kind.magic_offset).starts_with(kind.magic)) continue;
    // These two marks are letters, which a text file could hold too.
    if (kind.packing == Packing::bzip2 && (head.size() < 5 || !is_digit(head[3]))) continue;
    if (kind.packing == Packing::tar && !contains(head.substr(0, kind.magic_offset), '\0')) continue;
    return kind.packing;
  }
  return starts_skippable_zstd_frame(head) ? Packing::zstd : Packing::none;
}

Packing packing_of_name(std::string_view path) {
  for (const PackingKind& kind : packing_kinds) {
    if (ends_ignoring_case(path, kind.extension)) return kind.packing;
  }
  return Packing::none;
}

std::string_view without_compression(std::string_view path) {
  const Packing packing = packing_of_name(path);
  if (is_compression(packing)) path.remove_suffix(kind_of(packing).extension.size());
  return path;
}

class ExpansionMeter::Counter : public Source {
 public:
  Counter(std::unique_ptr<Source> inner, std::shared_ptr<ExpansionMeter> meter)
      : inner_(std::move(inner)), meter_(std::move(meter)) {}

  std::size_t read(char* buffer, std::size_t size) override {
    const std::size_t got = inner_->read(buffer, size);
    meter_->packed_ += got;
    return got;
  }
  bool is_idle() override { return inner_->is_idle(); }

 private:
  std::unique_ptr<Source> inner_;
  std::shared_ptr<ExpansionMeter> meter_;
};

std::unique_ptr<Source> ExpansionMeter::count_packed(std::unique_ptr<Source> source,
                                                     std::shared_ptr<ExpansionMeter> meter) {
  return std::make_unique<Counter>(std::move(source), std::move(meter));
}

void ExpansionMeter::add_unpacked(std::size_t bytes) {
  unpacked_ += bytes;
  if (unpacked_ > limits::free_expansion_bytes && unpacked_ / limits::expansion > packed_) {
    throw Failure("it unpacks to more than " + std::to_string(limits::expansion) +
                  " times its size; if that is right, unpack it into a pipe");
  }
}

}  // namespace flipbook
