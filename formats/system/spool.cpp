#include "formats/system/spool.h"

#include <algorithm>

#include "formats/system/failure.h"
#include "formats/system/memory_file.h"

namespace flipbook {
namespace {

class SpoolSource : public Source {
 public:
  SpoolSource(const Spool& spool, std::uint64_t offset, std::uint64_t size)
      : spool_(spool), next_(offset), end_(offset + size) {}

  std::size_t read(char* buffer, std::size_t size) override {
    const std::size_t got =
        spool_.read_at(next_, buffer, static_cast<std::size_t>(std::min<std::uint64_t>(size, end_ - next_)));
    next_ += got;
    return got;
  }

 private:
  const Spool& spool_;
  std::uint64_t next_;
  std::uint64_t end_;
};

}  // namespace

void Spool::append(std::string_view bytes) {
  if (tail_.size() + bytes.size() < piece_bytes) return void(tail_ += bytes);
  if (!file_.is_open()) file_ = os::File::scratch();
  for (const std::string_view piece : {std::string_view(tail_), bytes}) file_.write(piece, "a scratch file");
  written_ += tail_.size() + bytes.size();
  tail_.clear();
}

bool Spool::try_append(std::string_view bytes) {
  try {
    append(bytes);
    return true;
  } catch (const Failure&) {
    tail_ += bytes;
    return false;
  }
}

std::size_t Spool::read_at(std::uint64_t offset, char* buffer, std::size_t size) const {
  const std::size_t from_file =
      offset < written_
          ? file_.read_at(offset, buffer, static_cast<std::size_t>(std::min<std::uint64_t>(size, written_ - offset)))
          : 0;
  if (from_file == size || offset + from_file >= this->size()) return from_file;
  return from_file +
         tail_.copy(buffer + from_file, size - from_file, static_cast<std::size_t>(offset + from_file - written_));
}

void Spool::for_each_piece(const std::function<void(std::string_view)>& take) const {
  std::string piece(static_cast<std::size_t>(std::min<std::uint64_t>(piece_bytes, size())), '\0');
  for (std::uint64_t offset = 0; offset < size(); offset += piece.size()) {
    take({piece.data(), read_at(offset, piece.data(), piece.size())});
  }
}

std::unique_ptr<Source> Spool::open(std::uint64_t offset, std::uint64_t size) const {
  return std::make_unique<SpoolSource>(*this, offset, size);
}

std::unique_ptr<Source> open_memory_file(const MemoryFile& file) {
  return file.spool != nullptr ? file.spool->open(0, file.spool->size()) : open_bytes(file.bytes);
}

}  // namespace flipbook
