#pragma once

// The tags in which a results list's records keep what a `Record` has no field for.

#include <array>
#include <string_view>

#include "core/rules/square.h"

namespace flipbook::listed_tags {

/// One tag for Black and one for White.
struct ByColour {
  std::array<std::string_view, 2> names;
  constexpr std::string_view operator[](Colour colour) const { return names.at(static_cast<std::size_t>(colour)); }
};

/// The federation's number, with `+` in front if the player is new.
constexpr ByColour id{{"black_id", "white_id"}};
constexpr ByColour country{{"black_country", "white_country"}};
/// The points and perhaps the discs that the list states for the whole event: "9.5 491".
constexpr ByColour total{{"black_total", "white_total"}};
/// Where the player stands in the list, from 1.
constexpr ByColour rank{{"black_rank", "white_rank"}};
/// It is "unknown" if the players are merely in the list's order.
constexpr std::string_view colours = "colours";
/// Who won, where the discs say otherwise.
constexpr std::string_view winner = "winner";
/// A score with halves, or one that leaves squares to nobody: "34.5-29.5", "37-23".
constexpr std::string_view discs = "discs";
/// Counts the times that the list's rounds have started again, as on a second day.
constexpr std::string_view part = "part";
constexpr std::string_view table = "table";
constexpr std::string_view last_day = "last_day";
/// The list's other header lines, each with its `%%`, and a space between them: "%%Sender: Ash %%Notes: rapid".
constexpr std::string_view headers = "list_headers";
/// The constant of the Brightwell quotient, where the list states it; 0 for discs alone.
constexpr std::string_view brightwell = "brightwell";
/// The pairing program, where its habits tell the rule.
constexpr std::string_view program = "paired_by";
constexpr std::string_view papp = "PAPP";
constexpr std::string_view flipthedisc = "FlipTheDisc";

// Only a list's last result has these two.

/// How many results it has, without byes. Its ranking holds for no other number of them.
constexpr std::string_view result_count = "list_results";
/// Its players without a game, parted by `|`, each as "rank,id,name,country,total,rating".
constexpr std::string_view idle_players = "idle_players";

/// Not a tag: the round of the games that follow the rounds without a heading of their own.
constexpr std::string_view added_results_round = "final";

}  // namespace flipbook::listed_tags
