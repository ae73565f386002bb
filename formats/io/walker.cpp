#include "formats/io/walker.h"

#include <sys/stat.h>

#include <deque>
#include <filesystem>

#include "core/limits.h"
#include "core/text.h"
#include "formats/io/failure.h"
#include "formats/io/packing.h"
#include "formats/io/spool.h"

namespace flipbook {
namespace {

constexpr std::size_t companion_bytes = 2 << 20;
constexpr std::size_t archive_companion_bytes = 16 << 20;
constexpr std::size_t magic_bytes = 512;

/// A file as its level hands it over, still packed. Without bytes, it is a directory.
struct Entry {
  std::string name;
  std::unique_ptr<Source> bytes;
  std::unique_ptr<Folder> folder;
  bool was_found = true;
  int wrappers = 0;
  std::shared_ptr<ExpansionMeter> meter;
};

/// Hidden files are an editor's, a version control system's, or another run's unfinished output.
bool is_hidden(std::string_view path) { return file_name_of(path).starts_with('.'); }

std::vector<std::string> sorted_listing(const std::string& directory, std::error_code& error) {
  std::vector<std::string> paths;
  const std::string prefix = directory.empty() || directory.ends_with('/') ? directory : directory + '/';
  for (std::filesystem::directory_iterator entry(directory.empty() ? "." : directory, error), end;
       !error && entry != end; entry.increment(error)) {
    if (const std::string name = entry->path().filename(); !is_hidden(name)) paths.push_back(prefix + name);
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

std::optional<std::size_t> choose_companion(const std::vector<std::string>& paths, std::string_view name) {
  std::vector<std::size_t> with_extension;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    const std::string_view path = without_compression(paths[i]);
    if (equal_ignoring_case(file_name_of(path), name)) return i;
    if (equal_ignoring_case(extension_of(path), extension_of(name))) with_extension.push_back(i);
  }
  return with_extension.size() == 1 ? std::optional(with_extension[0]) : std::nullopt;
}

std::string read_companion(std::unique_ptr<Source> source) {
  auto bytes = std::make_unique<PeekableSource>(std::move(source));
  const Packing packing = packing_of_content(bytes->peek(magic_bytes));
  if (packing == Packing::none || is_archive(packing)) return read_all(*bytes, companion_bytes);
  return read_all(*decompress(std::move(bytes), packing, std::make_shared<ExpansionMeter>()), companion_bytes);
}

class Directory : public Folder {
 public:
  explicit Directory(std::string path) : path_(std::move(path)) {}

  std::string key() const override { return path_; }

  std::optional<Companion> companion(std::string_view name) override {
    std::error_code ignored;
    const std::vector<std::string> paths = sorted_listing(path_, ignored);
    const auto chosen = choose_companion(paths, name);
    if (!chosen) return std::nullopt;
    try {
      return Companion{paths[*chosen], read_companion(open_file(paths[*chosen]))};
    } catch (const Failure& failure) {
      throw Failure(paths[*chosen] + ": " + failure.what());
    }
  }

 private:
  std::string path_;
};

}  // namespace

class Walker::Level {
 public:
  virtual ~Level() = default;
  /// Sets `name` first, so that a failure can be told by it.
  virtual std::optional<Entry> next(std::string& name) = 0;
  virtual bool is_directory(const struct stat& /*status*/) const { return false; }
};

namespace {

class PathLevel : public Walker::Level {
 public:
  explicit PathLevel(std::vector<std::string> arguments) : paths_(std::move(arguments)) {}

  PathLevel(const std::string& directory, const struct stat& status) : directory_(status) {
    std::error_code error;
    paths_ = sorted_listing(directory, error);
    if (error) throw system_failure("cannot list", error.value());
  }

  std::optional<Entry> next(std::string& name) override {
    while (next_ < paths_.size()) {
      name = paths_[next_++];
      struct stat status {};
      const bool known = name != "-" && ::stat(name.c_str(), &status) == 0;
      if (known && S_ISDIR(status.st_mode)) return Entry{name};
      // Opening a pipe or a device that merely lies in a directory could wait for ever.
      if (known && directory_ && !S_ISREG(status.st_mode)) continue;
      auto folder = name == "-" ? nullptr : open_folder(std::string(directory_of(name)));
      return Entry{name, open_file(name), std::move(folder), directory_.has_value()};
    }
    return std::nullopt;
  }

  bool is_directory(const struct stat& status) const override {
    return directory_ && directory_->st_dev == status.st_dev && directory_->st_ino == status.st_ino;
  }

 private:
  std::vector<std::string> paths_;
  std::size_t next_ = 0;
  std::optional<struct stat> directory_;
};

/// An archive is read once, from start to end, so that it can come on a pipe. When a file asks for a companion that
/// has not come yet, the rest of the archive is put aside in a spool and read from there.
class ArchiveLevel : public Walker::Level {
 public:
  ArchiveLevel(Entry archive, Packing packing)
      : archive_(std::move(archive)), reader_(std::move(archive_.bytes), packing, archive_.meter) {}

  std::optional<Entry> next(std::string& name) override {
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

  Entry entry(std::string& name) {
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
    if (!is_companion_name(path_)) return false;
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

  Entry archive_;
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

std::unique_ptr<Folder> open_folder(std::string directory) { return std::make_unique<Directory>(std::move(directory)); }

bool is_companion_name(std::string_view path) {
  return is_one_of(extension_of(without_compression(path)), {"jou", "trn"});
}

Walker::Walker(std::vector<std::string> paths) { levels_.push_back(std::make_unique<PathLevel>(std::move(paths))); }

Walker::~Walker() {
  while (!levels_.empty()) levels_.pop_back();
}

std::optional<InputFile> Walker::next() {
  while (!levels_.empty()) {
    std::optional<Entry> entry = levels_.back()->next(current_name_);
    if (!entry) {
      levels_.pop_back();
    } else if (!entry->bytes) {
      struct stat status {};
      ::stat(entry->name.c_str(), &status);
      if (std::any_of(levels_.begin(), levels_.end(), [&](const auto& level) { return level->is_directory(status); })) {
        throw Failure("this symbolic link loops back to a directory above it");
      }
      levels_.push_back(std::make_unique<PathLevel>(entry->name, status));
    }
    while (entry && entry->bytes) {
      auto bytes = std::make_unique<PeekableSource>(std::move(entry->bytes));
      const Packing packing = packing_of_content(bytes->peek(magic_bytes, 4));
      if (packing == Packing::none)
        return InputFile{entry->name, std::move(bytes), std::move(entry->folder), entry->was_found};
      if (++entry->wrappers > limits::wrappers) {
        throw Failure("more than " + std::to_string(limits::wrappers) + " layers of compression and archives");
      }
      entry->bytes = std::move(bytes);
      if (!entry->meter) {
        entry->meter = std::make_shared<ExpansionMeter>();
        entry->bytes = ExpansionMeter::count_packed(std::move(entry->bytes), entry->meter);
      }
      if (is_archive(packing)) {
        if (is_one_of(extension_of(entry->name), {"xlsx", "ods", "docx", "odt"})) {
          if (entry->was_found)
            return InputFile{entry->name, std::make_unique<PeekableSource>(open_text({})), nullptr, true};
          throw Failure("this is an office document; save it as CSV or as plain text");
        }
        levels_.push_back(std::make_unique<ArchiveLevel>(std::move(*entry), packing));
        break;
      }
      entry->bytes = decompress(std::move(entry->bytes), packing, entry->meter);
    }
  }
  return std::nullopt;
}

}  // namespace flipbook
