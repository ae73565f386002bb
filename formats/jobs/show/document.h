#pragma once

// The two halves of drawing: each game on any thread, and then the file that holds the games, in order.

#include <memory>
#include <string>

#include "formats/jobs/show/settings.h"
#include "formats/jobs/show/values.h"
#include "formats/system/output.h"

namespace flipbook::show {

/// One game's part of a file: bytes, or for a PDF, whose pages share their fonts, a drawing.
struct Part {
  Buffer bytes;
  diagrams::Drawing drawing;
  std::string round;
};

/// Throws `Failure` if the game cannot be drawn as the settings ask.
void render(Part& part, const Game& game, const Settings& settings, std::string_view source = {},
            const TellProgress& tell = {});
void render(Part& part, const diagrams::Diagram& diagram, const Settings& settings);

class Document {
 public:
  /// Writes nothing until it is given a part. With `standings`, a PDF starts with them and has its games by rounds.
  Document(Output& output, const Settings& settings, const Standings* standings = nullptr)
      : output_(output), settings_(settings), standings_(standings) {}

  /// Throws `Failure` if this is a second game for a single picture.
  void add(const Part& part);
  void finish();
  bool empty() const { return is_empty_; }

 private:
  void start();
  void add_rounds();

  Output& output_;
  const Settings& settings_;
  const Standings* standings_;
  std::vector<std::pair<std::string, diagrams::Drawing>> unsorted_;
  /// A single picture waits here to the end, so that it is not written if a second game follows.
  Buffer waiting_;
  std::unique_ptr<diagrams::Bulletin> bulletin_;
  bool is_empty_ = true;
};

}  // namespace flipbook::show
