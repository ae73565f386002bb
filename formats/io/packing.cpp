#include "formats/io/packing.h"

#include <archive.h>
#include <archive_entry.h>
#include <zlib.h>

#include <array>
#include <clocale>

#include "core/limits.h"
#include "core/text.h"
#include "formats/io/failure.h"

namespace flipbook {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t packed_piece_bytes = 64 << 10;

struct PackingKind {
  Packing packing;
  std::string_view extension;
  std::string_view magic;
  std::size_t magic_offset;
  int (*enable_reading)(archive*);
  int (*enable_writing)(archive*);
};

constexpr std::array<PackingKind, 6> packing_kinds{{
    {Packing::gzip, ".gz", "\x1f\x8b\x08", 0, archive_read_support_filter_gzip, archive_write_add_filter_gzip},
    {Packing::bzip2, ".bz2", "BZh", 0, archive_read_support_filter_bzip2, archive_write_add_filter_bzip2},
    {Packing::xz, ".xz", "\xfd\x37zXZ\0"sv, 0, archive_read_support_filter_xz, archive_write_add_filter_xz},
    {Packing::zstd, ".zst", "\x28\xb5\x2f\xfd", 0, archive_read_support_filter_zstd, archive_write_add_filter_zstd},
    {Packing::zip, ".zip", "PK\x03\x04", 0, archive_read_support_format_zip_streamable, nullptr},
    {Packing::tar, ".tar", "ustar", 257, archive_read_support_format_tar, nullptr},
}};

const PackingKind& kind_of(Packing packing) { return packing_kinds.at(static_cast<std::size_t>(packing) - 1); }

/// libarchive neither checks gzip's checksum nor hands over what a slow pipe has sent so far; zlib does both.
class GzipSource : public Source {
 public:
  GzipSource(std::unique_ptr<Source> packed, std::shared_ptr<ExpansionMeter> meter)
      : packed_(std::move(packed)), meter_(std::move(meter)) {
    if (inflateInit2(&stream_, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  }
  GzipSource(const GzipSource&) = delete;
  ~GzipSource() override { inflateEnd(&stream_); }

  std::size_t read(char* buffer, std::size_t size) override {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer);
    stream_.avail_out = static_cast<uInt>(size);
    while (stream_.avail_out == size) {
      if (damaged_) throw Failure("the compressed data is damaged");
      if (stream_.avail_in == 0 && !output_pending_ && !refill()) return 0;
      if (between_members_ && *stream_.next_in == 0) {
        // Tapes and some tools pad a file with zeros.
        ++stream_.next_in, --stream_.avail_in;
        continue;
      }
      const int status = inflate(&stream_, Z_NO_FLUSH);
      between_members_ = status == Z_STREAM_END;
      output_pending_ = !between_members_ && stream_.avail_out == 0;
      damaged_ = status != Z_OK && status != Z_BUF_ERROR && !between_members_;
      if (between_members_) inflateReset(&stream_);
    }
    meter_->add_unpacked(size - stream_.avail_out);
    return size - stream_.avail_out;
  }

  bool is_idle() override { return stream_.avail_in == 0 && !output_pending_ && packed_->is_idle(); }

 private:
  bool refill() {
    stream_.next_in = input_.data();
    stream_.avail_in = static_cast<uInt>(packed_->read(reinterpret_cast<char*>(input_.data()), input_.size()));
    if (stream_.avail_in == 0 && !between_members_) throw Failure("the compressed data is cut short");
    return stream_.avail_in != 0;
  }

  std::unique_ptr<Source> packed_;
  std::shared_ptr<ExpansionMeter> meter_;
  std::array<Bytef, packed_piece_bytes> input_{};
  z_stream stream_{};
  bool between_members_ = false;
  bool output_pending_ = false;
  bool damaged_ = false;
};

/// libarchive gives no name at all for one that the thread's locale cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    previous_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(previous_); }

 private:
  locale_t previous_;
};

std::string reason_of(archive* handle) {
  const char* reason = archive_error_string(handle);
  return reason != nullptr ? reason : "it is damaged or cut short";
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
  return Packing::none;
}

Packing packing_of_name(std::string_view path) {
  for (const PackingKind& kind : packing_kinds) {
    if (ends_ignoring_case(path, kind.extension)) return kind.packing;
  }
  return Packing::none;
}

std::string_view without_compression(std::string_view path) {
  const Packing packing = packing_of_name(path);
  if (packing != Packing::none && !is_archive(packing)) path.remove_suffix(kind_of(packing).extension.size());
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

std::unique_ptr<Source> decompress(std::unique_ptr<Source> packed, Packing packing,
                                   std::shared_ptr<ExpansionMeter> meter) {
  if (packing == Packing::gzip) return std::make_unique<GzipSource>(std::move(packed), std::move(meter));
  auto reader = std::make_unique<ArchiveReader>(std::move(packed), packing, std::move(meter));
  if (!reader->next_file()) return open_text({});
  return reader;
}

ArchiveReader::ArchiveReader(std::unique_ptr<Source> packed, Packing packing, std::shared_ptr<ExpansionMeter> meter)
    : packed_(std::move(packed)),
      meter_(std::move(meter)),
      input_(packed_piece_bytes, '\0'),
      archive_(archive_read_new(), archive_read_free) {
  if (!archive_) throw std::bad_alloc();
  kind_of(packing).enable_reading(archive_.get());
  if (!is_archive(packing)) {
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
  }
  const auto supply = [](archive*, void* data, const void** piece) -> la_ssize_t {
    auto& self = *static_cast<ArchiveReader*>(data);
    *piece = self.input_.data();
    try {
      return static_cast<la_ssize_t>(self.packed_->read(self.input_.data(), self.input_.size()));
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (archive_read_open(archive_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) fail();
}

ArchiveReader::~ArchiveReader() = default;

void ArchiveReader::fail() const {
  if (failure_) std::rethrow_exception(failure_);
  throw Failure("cannot unpack: " + reason_of(archive_.get()));
}

std::optional<std::string> ArchiveReader::next_file() {
  const Utf8Locale locale;
  while (true) {
    archive_entry* entry = nullptr;
    const int status = archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* path = archive_entry_pathname(entry);
    return path != nullptr ? path : "unnamed";
  }
}

std::size_t ArchiveReader::read(char* buffer, std::size_t size) {
  const la_ssize_t got = archive_read_data(archive_.get(), buffer, size);
  if (got < 0) fail();
  meter_->add_unpacked(static_cast<std::size_t>(got));
  return static_cast<std::size_t>(got);
}

Compressor::Compressor(Packing packing, std::function<void(std::string_view)> emit)
    : emit_(std::move(emit)), archive_(archive_write_new(), archive_write_free) {
  if (!archive_) throw std::bad_alloc();
  const auto deliver = [](archive*, void* data, const void* piece, std::size_t size) -> la_ssize_t {
    auto& self = *static_cast<Compressor*>(data);
    try {
      if (self.emit_) self.emit_({static_cast<const char*>(piece), size});
      return static_cast<la_ssize_t>(size);
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  check(kind_of(packing).enable_writing(archive_.get()) == ARCHIVE_OK);
  // The same games give the same bytes, and xz's default level would need 94 MiB.
  if (packing == Packing::gzip) archive_write_set_filter_option(archive_.get(), "gzip", "timestamp", nullptr);
  if (packing == Packing::xz) archive_write_set_filter_option(archive_.get(), "xz", "compression-level", "3");
  archive_write_set_format_raw(archive_.get());
  archive_write_set_bytes_in_last_block(archive_.get(), 1);
  check(archive_write_open(archive_.get(), this, nullptr, deliver, nullptr) == ARCHIVE_OK);
  const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(), archive_entry_free);
  archive_entry_set_filetype(entry.get(), AE_IFREG);
  check(archive_write_header(archive_.get(), entry.get()) == ARCHIVE_OK);
}

Compressor::~Compressor() { emit_ = nullptr; }

void Compressor::check(bool succeeded) const {
  if (failure_) std::rethrow_exception(failure_);
  if (!succeeded) throw Failure("cannot compress: " + reason_of(archive_.get()));
}

void Compressor::write(std::string_view bytes) {
  if (!bytes.empty()) check(archive_write_data(archive_.get(), bytes.data(), bytes.size()) >= 0);
}

void Compressor::finish() { check(archive_write_close(archive_.get()) == ARCHIVE_OK); }

}  // namespace flipbook
