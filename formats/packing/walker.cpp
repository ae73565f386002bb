#include "formats/packing/walker.h"

#include <map>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/packing/decompression.h"
#include "formats/packing/walk_level.h"
#include "formats/packing/workbook.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"

namespace flipbook {
namespace {

class MemoryLevel : public WalkLevel {
 public:
  explicit MemoryLevel(std::span<const MemoryFile> files) : files_(files) {}

  std::optional<WalkEntry> next(std::string& name) override {
    if (next_ == files_.size()) return std::nullopt;
    const MemoryFile& file = files_[next_++];
    return WalkEntry{name = file.name, open_memory_file(file), open_folder(files_), false};
  }

 private:
  std::span<const MemoryFile> files_;
  std::size_t next_ = 0;
};

/// The arguments, or the files of a directory.
class PathLevel : public WalkLevel {
 public:
  PathLevel(std::vector<std::string> paths, const WalkOptions& options, ReadAhead& read_ahead,
            std::optional<os::FileId> directory = {})
      : paths_(std::move(paths)), options_(options), read_ahead_(read_ahead), directory_(directory) {}

  std::optional<WalkEntry> next(std::string& name) override {
    while (next_ < paths_.size()) {
      name = paths_[next_];
      auto opened = ahead_.extract(next_++);
      open_ahead();
      if (opened) return std::move(opened.mapped());
      const os::FileStatus status = name == "-" ? os::FileStatus{} : os::status_of(name);
      if (is_passed_over(status)) continue;
      return status.is_directory() ? WalkEntry{name} : open(name);
    }
    return std::nullopt;
  }

  bool is_directory(os::FileId id) const override { return directory_ == id; }

 private:
  bool is_passed_over(const os::FileStatus& status) const {
    // Opening a pipe or a device that merely lies in a directory could wait for ever.
    return directory_ && status.exists() &&
           (status.kind == os::FileStatus::Kind::other || std::ranges::count(options_.passed_over, status.id) > 0);
  }

  WalkEntry open(const std::string& path) const {
    return {path, open_file(path, options_.stop), path == "-" ? nullptr : open_folder(std::string(directory_of(path))),
            directory_.has_value()};
  }

  void open_ahead() {
    if (options_.threads == 1 || !ReadAhead::has_room()) return;
    const std::size_t end = std::min(paths_.size(), next_ + ReadAhead::most_files);
    for (looked_at_ = std::max(looked_at_, next_); looked_at_ < end; ++looked_at_) {
      const std::string& path = paths_[looked_at_];
      if (!is_compression(packing_of_name(path))) continue;
      if (const os::FileStatus status = os::status_of(path); !status.is_regular() || is_passed_over(status)) continue;
      try {
        WalkEntry entry = open(path);
        auto bytes = std::make_unique<PeekableSource>(std::move(entry.bytes));
        if (!is_compression(packing_of_content(bytes->peek(magic_bytes)))) continue;
        entry.bytes = std::move(bytes);
        entry.enter_wrapper();
        entry.bytes = read_ahead_.add(decompress(std::move(entry.bytes), entry.meter));
        ahead_.emplace(looked_at_, std::move(entry));
      } catch (const Failure&) {
        // It fails again in its turn, and is reported then.
      }
    }
  }

  std::vector<std::string> paths_;
  const WalkOptions& options_;
  ReadAhead& read_ahead_;
  std::optional<os::FileId> directory_;
  std::size_t next_ = 0;
  std::size_t looked_at_ = 0;
  std::map<std::size_t, WalkEntry> ahead_;
};

}  // namespace

void WalkEntry::enter_wrapper() {
  if (++wrappers > limits::wrappers)
    throw Failure("more than " + std::to_string(limits::wrappers) + " layers of compression and archives");
  was_packed = true;
  if (meter) return;
  meter = std::make_shared<ExpansionMeter>();
  bytes = ExpansionMeter::count_packed(std::move(bytes), meter);
}

Walker::Walker(std::vector<std::string> paths, WalkOptions options) : options_(std::move(options)) {
  levels_.push_back(std::make_unique<PathLevel>(std::move(paths), options_, read_ahead_));
  levels_.push_back(std::make_unique<MemoryLevel>(options_.memory_files));
}

Walker::~Walker() {
  while (!levels_.empty()) levels_.pop_back();
}

std::optional<InputFile> Walker::next() {
  while (!levels_.empty()) {
    const bool is_argument = levels_.size() == 1;
    std::optional<WalkEntry> entry = levels_.back()->next(current_name_);
    if (entry && (is_argument || !entry->was_found)) ++arguments_begun_;
    if (!entry) {
      levels_.pop_back();
    } else if (!entry->bytes) {
      const os::FileId id = os::status_of(entry->name).id;
      if (std::ranges::any_of(levels_, [&](const auto& level) { return level->is_directory(id); }))
        throw Failure("this symbolic link loops back to a directory above it");
      levels_.push_back(std::make_unique<PathLevel>(sorted_listing(entry->name), options_, read_ahead_, id));
    }
    while (entry && entry->bytes) {
      auto bytes = std::make_unique<PeekableSource>(std::move(entry->bytes));
      const Packing packing = packing_of_content(bytes->peek(magic_bytes, 4));
      if (packing == Packing::none) {
        const bool lacks_packing = !entry->was_packed && packing_of_name(entry->name) != Packing::none;
        return InputFile{entry->name,      std::move(bytes), std::move(entry->folder),
                         entry->was_found, lacks_packing,    entry->why_skipped};
      }
      const bool is_office = is_office_document(entry->name, bytes->peek(magic_bytes));
      entry->bytes = std::move(bytes);
      entry->enter_wrapper();
      if (is_archive(packing)) {
        if (is_one_of(extension_of(entry->name), {"docx", "odt"})) {
          if (entry->was_found)
            return InputFile{entry->name, std::make_unique<PeekableSource>(open_text({})), nullptr, true};
          throw Failure("this is an office document; save it as CSV or as plain text");
        }
        levels_.push_back(is_office ? open_workbook_level(std::move(*entry))
                                    : open_archive_level(std::move(*entry), packing, options_));
        break;
      }
      entry->bytes = decompress(std::move(entry->bytes), entry->meter);
    }
  }
  return std::nullopt;
}

}  // namespace flipbook
