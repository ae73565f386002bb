#include "formats/jobs/score.h"

#include "formats/jobs/table_file.h"
#include "formats/tables/game_table.h"

namespace flipbook {

void score_games(Job& job, const TableOptions& options, const Openings* openings) {
  TableFile<GameRow> table(job, game_columns(), options);
  table.fill(job.options(), [&](const Games& games, Buffer& out, FindingList& /*findings*/) {
    for (const Game game : games)
      write_game_row(*table, {game.record, game.verdict, games.source().name, openings}, out);
  });
}

}  // namespace flipbook
