#pragma once

#include <array>
#include <optional>
#include <string>

#include "cli/interface/options.h"
#include "cli/solving.h"
#include "formats/diagrams/describe.h"
#include "formats/diagrams/pictures.h"
#include "formats/diagrams/text.h"

namespace flipbook::cli::show {

enum class Kind : std::uint8_t { text, svg, png, pdf, gif, html, tex };

constexpr std::array<std::string_view, 7> kind_names{"text", "svg", "png", "pdf", "gif", "html", "tex"};

constexpr std::string_view to_string(Kind kind) { return kind_names.at(static_cast<std::size_t>(kind)); }
/// These are also the ones that need the drawing libraries.
constexpr bool is_binary(Kind kind) { return kind == Kind::png || kind == Kind::pdf || kind == Kind::gif; }
constexpr bool holds_one_game(Kind kind) { return kind == Kind::svg || kind == Kind::png || kind == Kind::gif; }

/// What `show` is asked to draw, and how.
class Settings {
 public:
  void describe(Options& options);
  /// Fills in the defaults that depend on the kind of output, and refuses what cannot be done.
  void settle(std::string_view output_path, bool is_file_per_game);

  Kind kind = Kind::text;
  diagrams::Options diagram;
  diagrams::Theme theme = diagrams::green_theme;
  diagrams::TextStyle text_style = diagrams::TextStyle::plain;
  diagrams::PageOptions pages;
  int width = 0;
  int frame_milliseconds = 700;
  /// Score sheets for this board are drawn instead of games.
  std::optional<Shape> blank;
  bool solves = false;
  Solving solving;

  bool is_for_print() const { return theme_ == "print"; }

 private:
  void describe_diagram(Options& options);

  std::string as_;
  std::string theme_;
  std::string paper_;
  std::string per_page_;
};

}  // namespace flipbook::cli::show
