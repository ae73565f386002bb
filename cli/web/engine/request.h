#pragma once

// What the page asks of the engine. cli/web/page/protocol.js describes the requests and their answers.

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/record/record.h"

namespace flipbook::web {

/// A game, by its file and its number there.
using GameName = std::pair<std::string, std::uint64_t>;

/// A score sheet that was typed into the page.
struct TypedSheet {
  std::string name;
  /// Its result and its grid, as a file would have them.
  std::string text;
  /// These are not in the text, where a name might be read as something else.
  std::map<Field, std::string> fields;
};

struct Request {
  std::string job;
  /// Files and directories in the current directory.
  std::vector<std::string> paths;
  std::string results_path;
  std::string encoding;
  std::vector<TypedSheet> sheets;
  /// The accepted corrections, each as `describe` words it.
  std::map<GameName, std::string> accepted;

  // What only some jobs take.
  bool is_tournament = false;
  bool solves = false;
  bool is_crosstable = false;
  GameName game;
  std::string query;
  /// Games in which the check found an error, perhaps only by comparing them.
  std::set<GameName> at_odds;
  std::uint64_t skip = 0;
  std::string rounds;
  double brightwell = 0;
  std::string format;
  std::string file_name;
};

Request parse_request(std::string_view json);

}  // namespace flipbook::web
