#pragma once

// What the page asks of the engine. cli/web/page/protocol.js describes the requests and their answers.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace flipbook::web {

/// A game, by its file and its number there.
using GameName = std::pair<std::string, std::uint64_t>;

struct Request {
  std::string job;
  /// The current directory is one event's folder. Otherwise only `paths` are read, and each game stands alone.
  bool is_event = false;
  /// Files and directories in the current directory.
  std::vector<std::string> paths;
  std::string results_path;
  std::string encoding;
  /// The lines of the file of rulings.
  std::string rulings;
  /// Changes whenever a file does.
  std::string edition;
  /// Changes whenever a file is removed or replaced.
  std::string removals;

  // What only some jobs take.
  bool solves = false;
  bool is_crosstable = false;
  GameName game;
  std::string rounds;
  std::optional<double> brightwell;
  std::string format;
  std::string file_name;
};

Request parse_request(std::string_view json);

}  // namespace flipbook::web
