#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// A file as its records and the text between them, to be put together again with other records.
class RecordLayout {
 public:
  /// What a slot of the new file holds.
  struct Entry {
    static constexpr std::size_t foreign = ~std::size_t{0};
    /// The index of the record whose place it takes.
    std::size_t place = foreign;
    std::string_view text;
  };

  /// `records` are parts of `text`, in order, and there is one at least.
  RecordLayout(std::string_view text, std::vector<std::string_view> records, std::string usual_separator);

  /// Whether only spaces and commas stand between the records.
  bool has_only_separators() const;
  /// The entries' places must not descend. Whatever is no record and no separator stays, in its order.
  std::string joined(const std::vector<Entry>& entries) const;

 private:
  /// Before this record; the last is after all.
  std::string_view gap(std::size_t index) const;

  std::string_view text_;
  std::vector<std::string_view> records_;
  std::string usual_separator_;
};

}  // namespace flipbook
