#include "formats/write/in_place/digest.h"

#include "core/base/key_table.h"
#include "formats/records/syntax/vocabulary.h"

namespace flipbook {

Digest::Digest(const Record& record) {
  for (const Field field : all_fields)
    field == Field::date ? add(aspect_of(field), date_text(record, '-')) : add(aspect_of(field), record[field]);
  add(Aspect::result, to_string(record.result));
  add(Aspect::ending, to_string(record.result.ending));
  add(Aspect::theoretical,
      std::string{static_cast<char>(record.theoretical.score), static_cast<char>(record.theoretical.empties)});
  for (const Tag& tag : record.details->tags) {
    add(Aspect::tags, tag.name);
    add(Aspect::tags, tag.value);
  }
  std::string squares = record.is_standard() ? "" : record.start().text();
  for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
    if (!record.moves[ply].is_pass()) squares += std::bit_cast<char>(record.moves[ply]);
    if (record.details->notes.empty()) continue;
    for (const auto& [aspect, part] : note_aspects) {
      if (const std::string_view text = record.details->notes[ply].*part; !text.empty())
        add(aspect, std::to_string(squares.size()).append(text));
    }
  }
  add(Aspect::moves, record.details->malformed ? squares + '!' : squares);
}

void Digest::add(Aspect aspect, std::string_view text) {
  std::uint64_t& hash = hashes_.at(static_cast<std::size_t>(aspect));
  if (!text.empty()) hash = std::rotl(hash, 1) * 3 + KeyTable::hash_of(text);
}

Aspects Digest::differences_from(const Digest& other) const {
  Aspects different;
  for (std::size_t i = 0; i < hashes_.size(); ++i)
    different.add(static_cast<Aspect>(i), hashes_[i] != other.hashes_[i]);
  return different;
}

Digest Digest::with(Aspects aspects, const Digest& other) const {
  Digest mixed = *this;
  for (std::size_t i = 0; i < hashes_.size(); ++i) {
    if (aspects.has(static_cast<Aspect>(i))) mixed.hashes_[i] = other.hashes_[i];
  }
  return mixed;
}

std::uint64_t Digest::whole() const {
  return KeyTable::hash_of({reinterpret_cast<const char*>(hashes_.data()), sizeof hashes_});
}

}  // namespace flipbook
