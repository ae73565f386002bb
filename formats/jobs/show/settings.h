#pragma once

#include <array>
#include <optional>
#include <string>

#include "core/tournament/standings.h"
#include "formats/diagrams/describe.h"
#include "formats/diagrams/pictures.h"
#include "formats/diagrams/text.h"
#include "formats/jobs/solving.h"
#include "formats/tables/palette.h"

namespace flipbook::show {

enum class Kind : std::uint8_t { text, svg, png, pdf, gif, html, tex };

constexpr std::array<std::string_view, 7> kind_names{"text", "svg", "png", "pdf", "gif", "html", "tex"};

constexpr std::string_view to_string(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }
/// These are also the ones that need the drawing libraries.
constexpr bool is_binary(Kind kind) { return kind == Kind::png || kind == Kind::pdf || kind == Kind::gif; }
constexpr bool holds_one_game(Kind kind) { return kind == Kind::svg || kind == Kind::png || kind == Kind::gif; }

/// What is to be drawn, and how. `settle` fills in what is left open.
struct Settings {
  /// Empty for standard output. With a field in braces, it gives each game a file.
  std::string path;
  std::optional<Kind> asked_kind;
  std::optional<bool> is_for_print;
  std::optional<int> per_page;
  int width = 0;
  int frame_milliseconds = 700;
  Colouring colouring = Colouring::never;
  diagrams::Options diagram;
  diagrams::PageOptions pages;
  /// Score sheets for this board are drawn instead of games.
  std::optional<Shape> blank;
  /// The blank sheets are for the pairings of the input or of the results.
  bool has_pairings = false;
  std::string results_path;
  bool has_standings = true;
  StandingRules rules;
  bool solves = false;
  Solving solving;

  Kind kind = Kind::text;
  diagrams::Theme theme = diagrams::green_theme;
  diagrams::TextStyle text_style = diagrams::TextStyle::plain;

  /// Refuses what cannot be done. Returns a note for the user, or nothing.
  std::string settle();
};

}  // namespace flipbook::show
