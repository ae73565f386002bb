#include "formats/packing/archive_reader.h"

#include <fmt/format.h>

#include "formats/packing/archive_library.h"
#include "formats/system/failure.h"
#include "formats/system/system.h"

namespace flipbook {
namespace {

constexpr std::size_t archive_piece_bytes = 64 << 10;
/// A zip's last record with its longest comment, and the two records that zip64 puts before it.
constexpr std::size_t zip_ending_bytes = 22 + 0xffff + 20 + 56;

std::uint64_t number_at(std::string_view bytes, std::size_t offset, std::size_t width) {
  std::uint64_t number = 0;
  while (width-- > 0) number = number << 8 | static_cast<unsigned char>(bytes[offset + width]);
  return number;
}

/// Reading a zip from its start passes over whatever is not a file's header. Its last record says what there should be.
void check_zip_ending(std::string_view tail, std::uint64_t size, std::uint64_t entries) {
  constexpr std::size_t record_bytes = 22;
  constexpr std::size_t zip64_bytes = 56 + 20;
  std::size_t at = tail.rfind("PK\x05\x06");
  if (at == std::string_view::npos || tail.size() - at < record_bytes)
    throw Failure("the zip archive is cut short, or other data follows it");
  const std::size_t end = at + record_bytes + static_cast<std::size_t>(number_at(tail, at + 20, 2));
  if (tail.find_first_not_of('\0', end) != std::string_view::npos)
    throw Failure("other data follows the zip archive, and is not read");
  std::uint64_t listed = number_at(tail, at + 10, 2);
  std::uint64_t list_end = number_at(tail, at + 12, 4) + number_at(tail, at + 16, 4);
  if (at >= zip64_bytes && tail.substr(at - zip64_bytes).starts_with("PK\x06\x06")) {
    at -= zip64_bytes;
    listed = number_at(tail, at + 32, 8);
    list_end = number_at(tail, at + 40, 8) + number_at(tail, at + 48, 8);
  }
  if (list_end != size - (tail.size() - at))
    throw Failure("bytes were added to the zip archive or lost from it; of joined archives, only the first is read");
  if (listed != entries)
    throw Failure(fmt::format("the zip archive is damaged: it lists {} entries, but has {}", listed, entries));
}

}  // namespace

ArchiveReader::ArchiveReader(std::unique_ptr<Source> packed, Packing packing, std::shared_ptr<ExpansionMeter> meter)
    : packed_(std::move(packed)),
      packing_(packing),
      meter_(std::move(meter)),
      input_(archive_piece_bytes, '\0'),
      archive_(libarchive().archive_read_new(), libarchive().archive_read_free) {
  if (!archive_) throw std::bad_alloc();
  if (packing == Packing::zip) {
    libarchive().archive_read_support_format_zip_streamable(archive_.get());
  } else {
    libarchive().archive_read_support_format_tar(archive_.get());
    // It then reads on to the very end, where the checksum of any compression is.
    libarchive().archive_read_set_format_option(archive_.get(), "tar", "read_concatenated_archives", "1");
  }
  const auto supply = [](archive*, void* data, const void** piece) -> la_ssize_t {
    auto& self = *static_cast<ArchiveReader*>(data);
    *piece = self.input_.data();
    try {
      return static_cast<la_ssize_t>(self.read_piece());
    } catch (...) {
      self.failure_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  if (libarchive().archive_read_open(archive_.get(), this, nullptr, supply, nullptr) != ARCHIVE_OK) fail();
}

ArchiveReader::~ArchiveReader() = default;

void ArchiveReader::fail() const {
  if (failure_) std::rethrow_exception(failure_);
  const char* reason = libarchive().archive_error_string(archive_.get());
  throw Failure(fmt::format("cannot unpack: {}", reason != nullptr ? reason : "it is damaged or cut short"));
}

std::size_t ArchiveReader::read_piece() {
  const std::size_t got = packed_->read(input_.data(), input_.size());
  size_ += got;
  if (packing_ != Packing::zip) return got;
  if (tail_.size() > 4 * zip_ending_bytes) tail_.erase(0, tail_.size() - zip_ending_bytes);
  tail_.append(input_.data(), got);
  return got;
}

void ArchiveReader::check_ending() {
  if (failure_) fail();
  while (read_piece() > 0) {
  }
  if (packing_ == Packing::zip) check_zip_ending(tail_, size_, entries_);
}

std::optional<std::string> ArchiveReader::next_file() {
  // libarchive gives no name at all for one that the thread's locale cannot spell.
  const auto locale = os::use_utf8_locale();
  while (true) {
    archive_entry* entry = nullptr;
    const int status = libarchive().archive_read_next_header(archive_.get(), &entry);
    if (status == ARCHIVE_EOF) break;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) fail();
    ++entries_;
    if (libarchive().archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* path = libarchive().archive_entry_pathname(entry);
    return path != nullptr ? path : "unnamed";
  }
  check_ending();
  return std::nullopt;
}

std::size_t ArchiveReader::read(char* buffer, std::size_t size) {
  const la_ssize_t got = libarchive().archive_read_data(archive_.get(), buffer, size);
  if (got < 0) fail();
  meter_->add_unpacked(static_cast<std::size_t>(got));
  return static_cast<std::size_t>(got);
}

}  // namespace flipbook
