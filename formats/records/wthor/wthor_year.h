#pragma once

#include <optional>
#include <unordered_map>

#include "formats/records/format.h"
#include "formats/records/wthor/wthor_layout.h"
#include "formats/records/wthor/wthor_names.h"
#include "formats/system/spool.h"

namespace flipbook {

/// One WTHOR file in the making, and the file that it is to replace.
class WthorYear {
 public:
  /// `path` is empty for a stream. Unless the file there is an input, all its games must come again.
  WthorYear(WthorHeader header, std::string path, bool is_input, bool solves_all);

  const WthorHeader& header() const { return header_; }
  const std::string& path() const { return path_; }
  /// A game's bytes, whose unknown scores are `Theoretical::unknown`.
  void add(std::string_view game, std::uint8_t theoretical_empties);
  /// For a file that gets games of several years: none may take another's.
  void forget_year();
  /// Throws a `Failure` if the old file would lose something.
  void write(Output& output, int threads);

  std::uint64_t games_solved() const { return solved_.size(); }
  Losses losses() const { return losses_; }

 private:
  struct Players {
    std::uint16_t black;
    std::uint16_t white;
  };

  void read_old_file();
  void cross_off(std::string_view game);
  void settle_depth(int threads);
  void fill_scores(std::span<char> game, std::size_t& unsolved);

  WthorHeader header_;
  WthorLayout layout_;
  std::string path_;
  bool is_input_;
  std::size_t most_solved_;
  std::string old_header_;
  bool had_year_ = false;
  /// By the hash of their moves: the old file's games that have not come again.
  std::unordered_multimap<std::size_t, Players> old_games_;
  Spool games_;
  std::uint64_t without_result_ = 0;
  std::uint64_t unsolved_count_ = 0;
  /// As many of those as may be solved, and then their theoretical scores.
  std::vector<std::string> unsolved_;
  std::vector<char> solved_;
  Losses losses_;
};

}  // namespace flipbook
