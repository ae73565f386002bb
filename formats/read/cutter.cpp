#include "formats/read/cutter.h"

#include "core/base/limits.h"
#include "core/replay/replay.h"
#include "formats/system/byte_vector.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

constexpr const char* left_out_record = " (the last record before that may not be whole, and is left out)";

/// So long a gap is no part of a record.
bool ends_in_blank_lines(std::string_view bytes) {
  const std::string_view end = bytes.substr(bytes.size() / 2);
  return trim(end).empty() && contains(end, '\n');
}

/// Records of one length come in whole loads of the replay kernel, few enough to stay in the processor's cache.
std::size_t block_bytes_for(const Reader& reader, std::size_t most) {
  constexpr std::size_t most_loads = 3;
  const std::size_t load = records_replayed_together * reader.record_bytes();
  return load == 0 || load > most ? most : std::min(most / load, most_loads) * load;
}

}  // namespace

Cutter::Cutter(std::unique_ptr<PeekableSource> bytes, const InputSource& source, std::size_t block_bytes)
    : bytes_(std::move(bytes)),
      format_(*source.format),
      reader_(*source.reader),
      block_bytes_(block_bytes_for(reader_, block_bytes)) {}

bool Cutter::does_another_file_start() {
  constexpr std::size_t telling_bytes = 32;
  const Head head{bytes_->peek(telling_bytes, telling_bytes), {}, bytes_->has_ended()};
  return !head.bytes.empty() && (format_.recognise(head) == 0 ||
                                 (format_.describe_companion != nullptr && !format_.describe_companion(head).empty()));
}

void Cutter::fill(Buffer& buffer, std::size_t size) {
  if (failure_)
    throw trim(buffer.view()).empty() ? *failure_ : Failure(std::string(failure_->what()) + left_out_record);
  try {
    while (!has_ended_ && buffer.size() < size) {
      const std::uint64_t stated = reader_.stated_bytes();
      is_followed_ = stated != 0 && bytes_read_ == stated && does_another_file_start();
      const auto wanted = static_cast<std::size_t>(
          std::min<std::uint64_t>(size - buffer.size(), bytes_read_ < stated ? stated - bytes_read_ : size));
      char* at = buffer.room(wanted);
      const std::size_t got = is_followed_ ? 0 : bytes_->read(at, wanted);
      buffer.advance_to(at + got);
      bytes_read_ += got;
      has_ended_ = got == 0;
      if (buffer.size() < size && bytes_->is_idle()) return;
    }
  } catch (const Failure& failure) {
    failure_ = failure;
  }
}

std::uint64_t Cutter::skip_preamble(Buffer& buffer) {
  offset_ = reader_.preamble_bytes();
  while (buffer.size() < offset_ && !has_ended_) fill(buffer, static_cast<std::size_t>(offset_));
  const std::size_t lines = count_lines(buffer.view());
  buffer.clear();
  return lines;
}

std::uint64_t Cutter::skip_rest_of_record(Buffer& buffer) {
  constexpr std::size_t most_skipped = 64 * limits::record_bytes;
  constexpr std::size_t longest_marker = 16;
  std::uint64_t lines = 0;
  for (std::size_t skipped = 0; is_in_large_record_;) {
    fill(buffer, buffer.size() + block_bytes_);
    const std::size_t next = reader_.next_record(buffer.view());
    is_in_large_record_ = next == std::string_view::npos && !has_ended_;
    const std::size_t kept = is_in_large_record_ ? std::min(longest_marker, buffer.size()) : 0;
    const std::size_t dropped = std::min(next, buffer.size() - kept);
    lines += count_lines(buffer.view().substr(0, dropped));
    std::memmove(buffer.data(), buffer.data() + dropped, buffer.size() - dropped);
    buffer.truncate(buffer.size() - dropped);
    offset_ += dropped;
    skipped += dropped;
    if (skipped > most_skipped) throw Failure("gave up looking for the end of a record after 64 MiB");
  }
  return lines;
}

std::size_t Cutter::fewer_records(std::string_view bytes) const {
  if (format_.is_binary) return 0;
  const std::size_t most = std::max<std::size_t>(block_bytes_ / 64, 256);
  const std::size_t starts = count_bytes<'\n', '('>(bytes);
  return starts > most + most / 2 ? reader_.whole_records(bytes.substr(0, bytes.size() * most / starts)) : 0;
}

void Cutter::take_whole_file(InputBlock& into) {
  Buffer& buffer = into.storage;
  buffer.clear();
  while (!has_ended_) {
    if (buffer.size() > format_.whole_file_bytes) {
      throw Failure("a file of this format may have at most " + std::to_string(format_.whole_file_bytes >> 20) +
                    " MiB");
    }
    fill(buffer, std::min(2 * buffer.size() + block_bytes_, format_.whole_file_bytes + 1));
  }
  offset_ = buffer.size();
  into.skipped_lines = 0;
  into.is_too_large = false;
  into.block = {buffer.view(), 0, true, true};
}

void Cutter::next(InputBlock& into) {
  if (format_.whole_file_bytes != 0) return take_whole_file(into);
  Buffer& buffer = into.storage;
  buffer.clear();
  buffer << carried_;
  const bool is_first = !std::exchange(has_begun_, true);
  into.skipped_lines = is_first ? skip_preamble(buffer) : skip_rest_of_record(buffer);
  std::size_t whole = std::exchange(has_backlog_, false) && !has_ended_ ? reader_.whole_records(buffer.view()) : 0;
  while (whole == 0 && !has_ended_ && buffer.size() < limits::record_bytes) {
    const std::size_t wanted = buffer.size() < block_bytes_ / 2 ? block_bytes_ : 2 * buffer.size() + 1;
    fill(buffer, std::min(wanted, limits::record_bytes));
    if (!has_ended_) whole = reader_.whole_records(buffer.view());
  }
  into.is_too_large = is_in_large_record_ = whole == 0 && !has_ended_ && !ends_in_blank_lines(buffer.view());
  if (whole == 0) whole = buffer.size();
  if (const std::size_t fewer = into.is_too_large ? 0 : fewer_records(buffer.view().substr(0, whole))) {
    whole = fewer;
    has_backlog_ = true;
  }
  into.block = {buffer.view().substr(0, whole), offset_, is_first, has_ended_ && !has_backlog_};
  carried_ = buffer.view().substr(whole);
  offset_ += whole;
}

}  // namespace flipbook
