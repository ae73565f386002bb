#include "formats/read/skipped_files.h"
#include "core/base/wording.h"

#include <fmt/format.h>

namespace flipbook {

void FileNames::add(const std::string& name) {
  if (count++ < most_named) first += (first.empty() ? "" : ", ") + name;
  if (count == most_named + 1) first += ", ...";
}

void SkippedFiles::skip(const std::string& name) { others_.add(name); }

void SkippedFiles::skip_unconverted(const std::string& name, Unconverted kind) {
  auto& [names, advice] = unconverted_[kind];
  if (names.count == 0) advice = conversion_advice(kind, name);
  names.add(name);
}

void SkippedFiles::hold_list(const std::string& name, Recognised list) {
  if (has_games_) return lists_.add(name);
  const std::uint64_t offset = spool_.size();
  std::string piece(16 << 10, '\0');
  while (const std::size_t got = list.bytes->read(piece.data(), piece.size())) spool_.append({piece.data(), got});
  held_.push_back({name, list.format, list.decoding, offset, spool_.size() - offset});
}

void SkippedFiles::note_games() {
  has_games_ = true;
  for (const List& list : held_) lists_.add(list.name);
  held_.clear();
}

void SkippedFiles::start_argument(std::size_t number) {
  argument_ = number;
  has_games_ = false;
}

std::optional<Recognised> SkippedFiles::take_list(std::string& name) {
  if (held_.empty()) return std::nullopt;
  const List list = std::move(held_.front());
  held_.pop_front();
  name = list.name;
  Recognised again = recognise(std::make_unique<PeekableSource>(spool_.open(list.offset, list.size)), name, list.format,
                               "utf-8", false);
  again.decoding = list.decoding;
  return again;
}

void SkippedFiles::tell(std::vector<InputMessage>& messages) const {
  if (others_.count > 0) {
    messages.push_back({false, fmt::format("skipped {} {} no game records: {}", others_.count,
                                           others_.count == 1 ? "file that holds" : "files that hold", others_.first)});
  }
  for (const auto& [kind, files] : unconverted_) {
    const auto& [names, advice] = files;
    messages.push_back({false, fmt::format("skipped {} ({}): {}", counted(names.count, "file"), names.first, advice)});
  }
  if (lists_.count > 0) {
    messages.push_back({false, fmt::format("skipped {} results {} among the games: {}; --results FILE uses one",
                                           lists_.count, lists_.count == 1 ? "list" : "lists", lists_.first)});
  }
}

std::optional<InputMessage> SkippedPictures::skip(const InputSource& source, const std::string& why) {
  if (!source.was_found) return InputMessage{true, source.name + ": " + why};
  names_.add(source.name);
  return std::nullopt;
}

std::optional<InputMessage> SkippedPictures::note(bool were_games_read) const {
  if (names_.count == 0) return std::nullopt;
  return InputMessage{!were_games_read,
                      fmt::format("skipped {} in which no transcript was found: {}; give one by its name to hear why",
                                  counted(names_.count, "picture"), names_.first)};
}

}  // namespace flipbook
