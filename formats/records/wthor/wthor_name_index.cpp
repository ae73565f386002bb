#include "formats/records/wthor/wthor_name_index.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "core/base/text.h"
#include "core/base/unicode.h"
#include "formats/system/failure.h"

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

std::string altered(const std::string& latin1, std::string_view name, std::size_t width, unsigned attempt) {
  return std::string(trim(latin1.substr(0, width - 6))) + fingerprint(name, attempt);
}

std::string as_read(std::string_view latin1) {
  std::string text;
  for (const char c : latin1) append_utf8(text, static_cast<unsigned char>(c));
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
  if (const std::optional<std::uint16_t> index = find_other_spelling(name, hint)) {
    respelled_.emplace_back(name, *index);
    return known_[key_] = {*index, false};
  }
  const std::size_t before = entries_;
  const Entry entry = known_[key_] = add(name);
  if (entries_ > before && register_) new_names_.emplace_back(name);
  return entry;
}

std::optional<std::uint16_t> NameIndex::find_other_spelling(std::string_view name, std::uint16_t hint) {
  if (name.empty() || list_.names.size() < 2) return std::nullopt;
  if (!register_) {
    old_names_.assign(list_.names.begin(),
                      list_.names.begin() + static_cast<std::ptrdiff_t>(std::min(list_.names.size(), most_names)));
    register_.emplace(old_names_, Likeness::part, list_.width - 1);
  }
  bool fits = true;
  const std::string latin1 = to_latin1(name, fits);
  if (known_.contains(as_read(altered(latin1, name, list_.width, 0)))) return std::nullopt;
  // A name with our mark stands for just one. A game whose own index means another spelling has been renamed on
  // purpose.
  std::vector<NameRegister::Match> found = register_->alike(name, [&](std::uint32_t index) {
    return !contains(old_names_[index], '~') && !(index == hint && fits && latin1.size() < list_.width);
  });
  std::erase_if(found, [&](const NameRegister::Match& one) {
    return one.likeness != Likeness::same && !is_shortened_from(old_names_[one.index], name, list_.width - 1);
  });
  const auto has_same_order = [&](const NameRegister::Match& one) {
    return folded(old_names_[one.index]) == folded(name);
  };
  if (std::ranges::any_of(found, has_same_order)) std::erase_if(found, std::not_fn(has_same_order));
  const bool is_one_name = std::ranges::all_of(
      found, [&](const NameRegister::Match& one) { return old_names_[one.index] == old_names_[found[0].index]; });
  return !found.empty() && is_one_name ? std::optional(static_cast<std::uint16_t>(found[0].index)) : std::nullopt;
}

std::string NameIndex::nearest_to(std::string_view name) const {
  if (const auto alike = register_ ? register_->alike(name) : std::vector<NameRegister::Match>{}; !alike.empty())
    return std::string(old_names_[alike[0].index]);
  const std::string key = player_key(first_bytes(name, 2 * list_.width));
  std::pair<std::size_t, std::string_view> nearest{std::string::npos, {}};
  for (const std::string_view other : old_names_) {
    const std::size_t least = std::max(other.size(), key.size()) - std::min(other.size(), key.size());
    if (!other.empty() && least < nearest.first)
      nearest = std::min(nearest, {edit_distance(key, player_key(other)), other});
  }
  return std::string(nearest.second);
}

std::vector<std::string> NameIndex::notes() const {
  // More than the largest event has, and few enough to be quick.
  constexpr std::size_t most_shown = 150;
  std::vector<std::string> notes;
  for (const auto& [name, index] : std::span(respelled_).first(std::min(respelled_.size(), most_shown)))
    notes.push_back(
        fmt::format("'{}' is number {} of {}, '{}'", name, index, list_.usual_file_name, list_.names[index]));
  if (respelled_.size() > most_shown)
    notes.push_back(fmt::format("and so for {} more names", respelled_.size() - most_shown));
  for (const std::string& name : std::span(new_names_).first(std::min(new_names_.size(), most_shown)))
    notes.push_back(
        fmt::format("'{}' is new in {}; the nearest there is '{}'", name, list_.usual_file_name, nearest_to(name)));
  if (new_names_.size() > most_shown)
    notes.push_back(fmt::format("and {} more names are new", new_names_.size() - most_shown));
  return notes;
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
    const std::string stored = fits ? full : altered(full, name, list_.width, attempt);
    const std::string text = as_read(stored);
    if (!fits && !altered_.insert(text).second) continue;
    if (!fits) changes_.push_back(fmt::format("'{}' as '{}'", name, text));
    if (!known_.contains(text)) known_[text] = {append(stored), true};
    return {known_[text].index, text == name};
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
