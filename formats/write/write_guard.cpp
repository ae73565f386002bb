#include "formats/write/write_guard.h"

#include <algorithm>
#include <utility>

#include "core/base/request.h"
#include "formats/packing/folder.h"
#include "formats/read/recognise.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"

namespace flipbook {
namespace {

bool is_lower_id(os::FileId a, os::FileId b) { return std::pair(a.device, a.index) < std::pair(b.device, b.index); }

os::FileStatus stream_status(os::Stream stream) { return os::File::standard(stream).status(); }

/// The stream that is written directly for this path, if it names one.
std::optional<os::File> stream_at(const std::string& path) {
  return path.empty() || path == "-" ? os::File::standard(os::Stream::output) : os::File::inherited(path);
}

}  // namespace

bool file_holds_games(const std::string& path, Records records) {
  Input input({.paths = {path}});
  for (InputBlock block; input.next(block);) {
    Batch batch;
    block.parse(batch);
    if (std::ranges::any_of(batch.records, [records](const Record& record) {
          return (records == Records::any && !record.details->malformed) || !record.moves.empty() ||
                 record.details->start != nullptr;
        }))
      return true;
    if (block.source && block.source->format->holds_only_results) return true;
  }
  return false;
}

WriteGuard::WriteGuard(const std::vector<std::string>& inputs) {
  for (const std::string& path : inputs) add_input(path);
  if (const os::FileStatus log = stream_status(os::Stream::error); log.is_regular()) {
    if (std::ranges::count(named_, log.id) > 0)
      throw UsageError("standard error goes to an input, and would be read back");
    claimed_.push_back({log.id, {}, true});
    output_ids_.push_back(log.id);
  }
}

void WriteGuard::add_input(const std::string& path) {
  const os::FileStatus status = path == "-" ? stream_status(os::Stream::input) : os::status_of(path);
  if (status.is_regular() || status.is_directory()) named_.push_back(status.id);
  if (status.is_directory()) unlisted_directories_.push_back(path);
}

bool WriteGuard::is_named_input(const std::string& path) const {
  const os::FileStatus status = os::status_of(path);
  return status.exists() && std::ranges::count(named_, status.id) > 0;
}

void WriteGuard::protect(const std::string& path) {
  const os::FileStatus status = path == "-" ? stream_status(os::Stream::input) : os::status_of(path);
  if (!status.is_regular()) return;
  protected_.emplace_back(status.id, path);
  for (const os::FileId output : output_ids_) refuse_protected({}, output);
}

void WriteGuard::refuse_protected(const std::string& path, os::FileId id) const {
  const auto found = std::ranges::find(protected_, id, [](const auto& file) { return file.first; });
  // Such a file is only found once the games that need it are read.
  const bool serves_games = !path.empty() && is_companion_name(path);
  if (found != protected_.end() || serves_games)
    throw UsageError("'" + (serves_games ? path : found->second) +
                     "' is read beside the games, and would be lost; write to another file");
}

void WriteGuard::find_files_in(const std::string& directory) {
  const os::FileId id = os::status_of(directory).id;
  if (std::ranges::count(listed_directories_, id) > 0) return;
  listed_directories_.push_back(id);
  try {
    for (const std::string& path : sorted_listing(directory)) {
      const os::FileStatus status = os::status_of(path);
      found_.push_back(status.id);
      if (status.is_directory()) find_files_in(path);
    }
  } catch (const Failure&) {
    // What cannot be listed is not read either, and reading says so.
  }
}

WriteGuard::Relation WriteGuard::relation_of(const os::FileStatus& status) {
  if (!status.is_regular() && !status.is_directory()) return Relation::apart;
  if (std::ranges::count(named_, status.id) > 0) return Relation::named_input;
  if (!unlisted_directories_.empty()) {
    for (const std::string& directory : std::exchange(unlisted_directories_, {})) find_files_in(directory);
    std::ranges::sort(found_, is_lower_id);
  }
  return std::binary_search(found_.begin(), found_.end(), status.id, is_lower_id) ? Relation::found_input
                                                                                  : Relation::apart;
}

void WriteGuard::refuse_shared(const std::string& path, const Target& target) const {
  const auto is_shared = [&](const Target& other) {
    return other.id == target.id && other.name == target.name && !(other.is_stream && target.is_stream);
  };
  const os::FileStatus redirected = stream_status(os::Stream::output);
  const bool replaces_log = !target.is_stream && target.name.empty() && redirected.is_regular() &&
                            redirected.id == target.id && redirected.size > 0;
  if (replaces_log || std::ranges::any_of(claimed_, is_shared))
    throw UsageError((path.empty() ? "standard output" : "'" + path + "'") +
                     " is another output too; give each its own file");
}

WriteGuard::Relation WriteGuard::claim_for_games(const std::string& path) {
  const std::optional<os::File> stream = stream_at(path);
  const os::FileStatus status = stream ? stream->status() : os::status_of(path);
  if (status.kind == os::FileStatus::Kind::other || (stream && !status.exists())) return Relation::apart;
  Target target{status.id, {}, stream.has_value()};
  if (!status.exists()) {
    const std::string real = os::behind_links(path);
    const os::FileStatus directory = os::status_of(std::string(directory_of(real)) + '.');
    target = {directory.id, directory.exists() ? std::string(file_name_of(real)) : real};
  }
  if (stream && std::ranges::count(named_, status.id) > 0)
    throw UsageError(std::string("the output is redirected to an input, ") +
                     (status.size == 0 ? "which the shell has emptied" : "and would be read back") +
                     "; -o FILE replaces a file safely");
  if (status.is_regular()) refuse_protected(path, status.id);
  refuse_shared(path, target);
  claimed_.push_back(target);
  if (status.exists()) output_ids_.push_back(status.id);
  return stream ? Relation::apart : relation_of(status);
}

void WriteGuard::claim(const std::string& path) {
  if (claim_for_games(path) != Relation::apart) demand_apart(path);
}

void WriteGuard::demand_apart(const std::string& path) {
  const os::FileStatus status = os::status_of(path);
  if (status.is_regular()) refuse_protected(path, status.id);
  const Relation relation = relation_of(status);
  if (relation == Relation::named_input ||
      (relation == Relation::found_input && file_holds_games(path, Records::played)))
    throw UsageError("'" + path + "' is an input, and its games would be lost; write to another file");
}

}  // namespace flipbook
