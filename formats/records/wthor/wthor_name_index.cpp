#include "formats/records/wthor/wthor_name_index.h"

#include <fmt/format.h>

#include "core/text.h"
#include "formats/io/failure.h"
#include "formats/io/unicode.h"

namespace flipbook {
namespace {

constexpr std::size_t most_names = 65535;

/// The name in Latin-1, with what that lacks made plain or `?`; `exact` says whether nothing was.
std::string to_latin1(std::string_view name, bool& exact) {
  const std::string whole = composed(name);
  std::string latin1;
  for (std::string_view rest = whole; !rest.empty();) {
    const char* start = rest.data();
    const char32_t character = take_character(rest);
    if (character > 0 && character < 0x100) {
      latin1 += static_cast<char>(character);
      continue;
    }
    exact = false;
    const std::string plain = without_accents(between(start, rest.data()));
    latin1 += plain.size() == 1 && plain[0] != '\0' ? plain[0] : '?';
  }
  return latin1;
}

/// Four characters that depend on the whole name, and are the same in every run.
std::string fingerprint(std::string_view name, unsigned attempt) {
  std::uint64_t hash = 0xcbf29ce484222325 + attempt;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  std::string text = "~";
  for (hash ^= hash >> 32; text.size() < 5; hash /= 36) text += "0123456789abcdefghijklmnopqrstuvwxyz"[hash % 36];
  return text;
}

}  // namespace

NameIndex::NameIndex(NameList list) : list_(std::move(list)), entries_(list_.names.size()) {
  list_.bytes.resize(WthorHeader::bytes + entries_ * list_.width);
  for (std::size_t i = 0; i < std::min(entries_, most_names); ++i) {
    known_.try_emplace(list_.names[i], Entry{static_cast<std::uint16_t>(i), true});
  }
  // Index 0 is the unknown name.
  if (entries_ == 0) find({}, 0);
}

NameIndex::Entry NameIndex::find(std::string_view name, std::uint16_t hint) {
  if (hint < list_.names.size() && list_.names[hint] == name) return {hint, true};
  key_ = name;
  if (const auto found = known_.find(key_); found != known_.end()) return found->second;
  return known_[key_] = add(name);
}

std::string NameIndex::file() const {
  return WthorHeader{.names = static_cast<std::uint16_t>(entries_)}.encoded() + list_.bytes.substr(WthorHeader::bytes);
}

NameIndex::Entry NameIndex::add(std::string_view name) {
  if (name.empty()) return {append(std::string(NameList::unknown)), true};
  bool fits = true;
  const std::string full = to_latin1(name, fits);
  fits &= full.size() < list_.width;
  for (unsigned attempt = 0;; ++attempt) {
    const std::string stored =
        fits ? full : std::string(trim(full.substr(0, list_.width - 6))) + fingerprint(name, attempt);
    std::string as_read;
    for (const char c : stored) append_utf8(as_read, static_cast<unsigned char>(c));
    if (!fits && !altered_.insert(as_read).second) continue;
    if (!fits) changes_.push_back(fmt::format("'{}' as '{}'", name, as_read));
    if (!known_.contains(as_read)) known_[as_read] = {append(stored), true};
    return {known_[as_read].index, as_read == name};
  }
}

std::uint16_t NameIndex::append(const std::string& stored) {
  if (entries_ >= most_names)
    throw Failure(fmt::format("{} cannot hold more than {} names", list_.usual_file_name, most_names));
  list_.bytes += stored;
  list_.bytes.resize(WthorHeader::bytes + ++entries_ * list_.width);
  return static_cast<std::uint16_t>(entries_ - 1);
}

}  // namespace flipbook
