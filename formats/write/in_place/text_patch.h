#pragma once

// Changes a record's own text in the least way, as a person would: `Ash 35-29 Birch` becomes `Oak 35-29 Birch`. It
// tries likely changes, and keeps one only if the file's reader then finds the wanted value, and all else as before.

#include "formats/read/input_block.h"
#include "formats/write/in_place/digest.h"

namespace flipbook {

/// A record's text, read on its own by its file's reader.
class Reading {
 public:
  Reading(const Reader& reader, std::string text);
  Reading(const Reading&) = delete;

  const std::string& text() const { return text_; }
  /// Whether the text is one record.
  bool is_record() const { return batch_.records.size() == 1; }
  /// Empty unless `is_record`.
  const Record& record() const { return is_record() ? batch_.records[0] : nothing_; }
  const Digest& digest() const { return digest_; }
  const std::vector<const char*>& move_places() const { return move_places_; }

 private:
  std::string text_;
  Batch batch_;
  std::vector<const char*> move_places_;
  Record nothing_;
  Digest digest_;
};

class TextPatch {
 public:
  /// `spelling` is the format whose writer shows how a value is put in such a text.
  TextPatch(const InputSource& source, const Format& spelling, std::string text);

  /// Makes the text say of these aspects what `wanted` does, as far as it can. Returns those that it cannot.
  Aspects apply(Aspects aspects, const Record& wanted, const Digest& digest);
  const Reading& now() const { return *now_; }

 private:
  Aspects left() const { return now_->digest().differences_from(target_); }
  /// Keeps the change if it brings the record nearer to the target, and no further in any aspect.
  bool try_change(std::size_t at, std::size_t size, std::string_view replacement);
  bool try_replacing(std::string_view old_text, std::string_view new_text);
  bool try_inserting(std::string_view piece);
  bool try_empty_cells(std::string_view cell);
  bool patch_cell(const std::string& old_value, const std::string& new_value);
  bool patch_result_cells(const Result& wanted);
  bool patch_value(Aspect aspect, const Record& wanted);
  bool patch_move_list(const Record& wanted);
  bool patch_sheet(const Record& wanted);
  std::string piece_for(Aspect aspect, const Record& record) const;

  const Reader& reader_;
  const Format& spelling_;
  /// A table's, or 0.
  char separator_;
  std::unique_ptr<Reading> now_;
  Digest target_;
};

/// Parts the cells of this file's rows; 0 if it is no table.
char cell_separator(const InputSource& source, std::string_view row);

}  // namespace flipbook
