#pragma once

#include "formats/records/format.h"

namespace flipbook {

/// Room for 50,000 results.
constexpr std::size_t most_list_bytes = 2 << 20;

namespace elo_records {

/// The round of the games below `%%Added results`.
constexpr std::string_view added_results_stage = "final";

/// The format's signs would make it a draw, so it stands in a remark, after the two ids.
constexpr std::string_view double_forfeit_remark = "both forfeited";

std::string_view refuses(const Game& game);
/// The players come first and in their order, so writing has two steps: any thread drafts a game, and the sink ranks
/// the players.
Aspects draft(const Game& game, Buffer& out);
std::unique_ptr<GameSink> open_sink(const std::string& path);

}  // namespace elo_records
}  // namespace flipbook
