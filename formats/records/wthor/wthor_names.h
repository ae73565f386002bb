#pragma once

// WTHOR's header, and its two lists of names.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

class Folder;

struct WthorHeader {
  static constexpr std::size_t bytes = 16;

  std::uint32_t games = 0;
  std::uint16_t names = 0;
  std::uint16_t year = 0;
  std::uint8_t board_size = 0;
  std::uint8_t kind = 0;
  std::uint8_t theoretical_empties = 0;

  /// `text` has at least `bytes` bytes.
  static WthorHeader parse(std::string_view text);
  /// Of the games, though perhaps with a 0 for a default.
  bool says_the_same(const WthorHeader& other) const;
  /// With today as the date of creation.
  std::string encoded() const;
  /// Whether the first four bytes could be a date of creation.
  static bool starts_with_date(std::string_view text);
};

inline std::uint16_t read_u16(const char* at) {
  return static_cast<std::uint16_t>(static_cast<unsigned char>(at[0]) | static_cast<unsigned char>(at[1]) << 8);
}

bool is_wthor_names(std::string_view head);

/// One of the two names files.
struct NameList {
  static constexpr std::string_view unknown = "???";

  std::string_view usual_file_name;
  /// A name's room in the file, with its terminating zero.
  std::size_t width;
  /// The file as it was found; both are empty if there is none.
  std::string path;
  std::string bytes;
  /// In UTF-8; the unknown name is empty.
  std::vector<std::string> names;

  bool is_missing() const { return path.empty(); }
};

struct WthorNames {
  NameList players{"WTHOR.JOU", 20};
  NameList events{"WTHOR.TRN", 26};

  static WthorNames load(Folder& folder);
  /// For a message; empty if both were found.
  std::string_view missing_files() const;
};

}  // namespace flipbook
