#include "formats/jobs/score.h"

#include "formats/jobs/table_file.h"
#include "formats/tables/game_table.h"

namespace flipbook {

void score_games(Job& job, const TableOptions& options, const Openings* openings) {
  TableFile<GameRow> table(job, game_columns(), options);
  table.fill(job.options(), [&](const Games& games, Buffer& out, FindingList& /*findings*/) {
    const bool has_line = table->has("line");
    for (const Game game : games) write_game_row(*table, games.row_of(game, openings, has_line), out);
  });
}

}  // namespace flipbook
