#pragma once

#include "formats/records/format.h"

namespace flipbook {

/// Room for 50,000 results.
constexpr std::size_t most_list_bytes = 2 << 20;

namespace elo_records {

/// Players whose federation's id is not known are numbered from here.
constexpr std::uint64_t first_invented_id = 900'001;

/// The rating officer's script drops a result without discs if anything follows its second id. So the colour and the
/// remark of such a result stand on the next line, after these words.
constexpr std::string_view continuation_remark = "%The game above:";

/// The format's signs would make it a draw, so it stands in a remark, after the two ids.
constexpr std::string_view double_forfeit_remark = "both forfeited";

std::string_view refuses(const Game& game);
/// The players come first and in their order, so writing has two steps: any thread drafts a game, and the sink ranks
/// the players.
Aspects draft(const Game& game, Buffer& out);
std::unique_ptr<GameSink> open_sink(const std::string& path);

}  // namespace elo_records
}  // namespace flipbook
