#pragma once

// Reading what a user asks for: names, numbers and ranges.

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// What is asked for makes no sense. The message is for the user.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The index of `name` in `known`. Otherwise throws a `UsageError` that names the near matches, or else all of them.
/// `what` is the kind of name: "column".
std::size_t find_name(std::string_view what, std::string_view name, const std::vector<std::string_view>& known);

/// Throws a `UsageError` unless the text is a number within these bounds.
std::int64_t parse_number(std::string_view text, std::int64_t least, std::int64_t most);

/// Numbers such as "7", "10-20,31" or "2000-".
class Ranges {
 public:
  void add(std::string_view text);
  bool empty() const { return ranges_.empty(); }
  bool contains(std::uint64_t number) const;
  /// The start of the range that starts last, and the end of the one that ends last.
  std::uint64_t last_start() const;
  std::uint64_t last_end() const;

 private:
  std::vector<std::pair<std::uint64_t, std::uint64_t>> ranges_;
};

}  // namespace flipbook
