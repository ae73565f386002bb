#include <deque>
#include <utility>

#include "core/base/text.h"
#include "formats/packing/archive_reader.h"
#include "formats/packing/walk_level.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"
#include "formats/system/spool.h"

namespace flipbook {
namespace {

constexpr std::size_t archive_companion_bytes = 16 << 20;

/// An archive is read once, from start to end, so that it can come on a pipe. When a file asks for a companion that
/// has not come yet, the rest of the archive is put aside in a spool and read from there.
class ArchiveLevel : public WalkLevel {
 public:
  ArchiveLevel(WalkEntry archive, Packing packing, const WalkOptions& options)
      : options_(options), archive_(std::move(archive)), reader_(std::move(archive_.bytes), packing, archive_.meter) {}

  std::optional<WalkEntry> next(std::string& name) override {
    name = archive_.name;
    current_.reset();
    if (!has_ended_) {
      while (advance()) {
        if (!keep_if_companion()) return entry(name);
      }
    }
    if (!spooled_.empty()) {
      take_spooled();
      return entry(name);
    }
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
    return std::nullopt;
  }

 private:
  struct Spooled {
    std::string path;
    std::uint64_t offset;
    std::uint64_t size;
  };

  /// Reads the current file, wherever it is by now.
  class Member : public Source {
   public:
    explicit Member(ArchiveLevel& level) : level_(level) {}
    std::size_t read(char* buffer, std::size_t size) override {
      return (level_.current_ ? *level_.current_ : level_.reader_).read(buffer, size);
    }

   private:
    ArchiveLevel& level_;
  };

  class MemberFolder : public Folder {
   public:
    MemberFolder(ArchiveLevel& level, std::string_view path) : level_(level), path_(path) {}
    std::string key() const override { return level_.archive_.name + '/' + path_; }
    std::optional<Companion> companion(std::string_view name) override { return level_.companion(path_, name); }

   private:
    ArchiveLevel& level_;
    std::string path_;
  };

  WalkEntry entry(std::string& name) {
    name = archive_.name + '/' + (path_.starts_with("./") ? path_.substr(2) : path_);
    return {name,
            std::make_unique<Member>(*this),
            std::make_unique<MemberFolder>(*this, directory_of(path_)),
            true,
            archive_.wrappers,
            archive_.meter};
  }

  bool advance() {
    has_ended_ = true;
    while (auto path = reader_.next_file()) {
      if (is_hidden(*path)) continue;
      path_ = std::move(*path);
      has_ended_ = false;
      break;
    }
    return !has_ended_;
  }

  bool keep_if_companion() {
    if (options_.is_companion == nullptr || !options_.is_companion(path_)) return false;
    companions_.push_back({path_, read_companion(std::make_unique<Member>(*this))});
    companion_total_ += path_.size() + companions_.back().bytes.size() + sizeof(Companion);
    if (companion_total_ <= archive_companion_bytes) return true;
    has_ended_ = true;
    throw Failure("the archive holds more than 16 MiB of names files");
  }

  void take_spooled() {
    path_ = spooled_.front().path;
    current_ = spool_.open(spooled_.front().offset, spooled_.front().size);
    spooled_.pop_front();
  }

  void spool_current() {
    Spooled& file = spooled_.emplace_back(Spooled{path_, spool_.size(), 0});
    std::string piece(64 << 10, '\0');
    while (const std::size_t got = reader_.read(piece.data(), piece.size())) {
      spool_.append({piece.data(), got});
      file.size += got;
    }
  }

  void spool_the_rest() {
    try {
      spool_current();
      while (advance()) {
        if (!keep_if_companion()) spool_current();
      }
    } catch (const Failure&) {
      failure_ = std::current_exception();
      has_ended_ = true;
    }
    take_spooled();
  }

  std::optional<Companion> companion(const std::string& folder, std::string_view name) {
    const auto is_wanted = [&](const Companion& file) {
      return equal_ignoring_case(file.path, folder + std::string(name));
    };
    if (!has_ended_ && std::none_of(companions_.begin(), companions_.end(), is_wanted)) spool_the_rest();
    for (const bool anywhere : {false, true}) {
      std::vector<std::string> paths;
      paths.reserve(companions_.size());
      for (const Companion& file : companions_)
        paths.push_back(anywhere || directory_of(file.path) == folder ? file.path : "");
      if (const auto chosen = choose_companion(paths, name)) return companions_[*chosen];
    }
    return archive_.folder ? archive_.folder->companion(name) : std::nullopt;
  }

  const WalkOptions& options_;
  WalkEntry archive_;
  ArchiveReader reader_;
  std::string path_;
  bool has_ended_ = false;
  std::vector<Companion> companions_;
  std::size_t companion_total_ = 0;
  Spool spool_;
  std::deque<Spooled> spooled_;
  /// The current file, once it is in the spool.
  std::unique_ptr<Source> current_;
  std::exception_ptr failure_;
};

}  // namespace

std::unique_ptr<WalkLevel> open_archive_level(WalkEntry archive, Packing packing, const WalkOptions& options) {
  return std::make_unique<ArchiveLevel>(std::move(archive), packing, options);
}

}  // namespace flipbook
