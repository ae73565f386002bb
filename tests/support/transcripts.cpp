#include "tests/support/transcripts.h"

#include <fmt/format.h>

#include "formats/records/syntax/vocabulary.h"
#include "tests/support/shell.h"
#include "tests/support/snapshot.h"

namespace flipbook::test {

std::string sample_game(int number) {
  return split(read_file(FLIPBOOK_SOURCE_DIR "/samples/games.txt")).at(static_cast<std::size_t>(number - 1));
}

std::string separated(std::string_view moves, std::string_view separator) {
  std::string text;
  for (std::size_t at = 0; at < moves.size(); at += 2) (text += at == 0 ? "" : separator) += moves.substr(at, 2);
  return text;
}

std::string reading_of(const std::string& bytes) {
  std::string text;
  for_each_game(InputOptions{.moves_texts = {bytes}}, [&](const Game& game) {
    const Record& record = game.record;
    text += fmt::format("{}|{}|{}|{}|{}\n", record[Field::black], record[Field::white], result_text(record.result),
                        to_string(game.verdict.status), game.verdict.moves);
  });
  return text;
}

}  // namespace flipbook::test
