#include "formats/write/game_file.h"

#include "core/replay/replay.h"

namespace flipbook {

GameFile::GameFile(WriteOptions options) : writer_(job_, std::move(options)) {}

void GameFile::add(const Record& record) {
  constexpr std::size_t bytes_at_once = 64 << 10;
  const std::string_view refusal = writer_.add({record, replay_one(record)}, {}, written_);
  if (!refusal.empty()) throw Failure("the game cannot be written: " + std::string(refusal));
  if (written_.bytes.size() > bytes_at_once) writer_.deliver(written_);
}

WriteSummary GameFile::commit() {
  writer_.deliver(written_);
  return writer_.finish();
}

}  // namespace flipbook
