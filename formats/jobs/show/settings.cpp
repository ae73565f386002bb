#include "formats/jobs/show/settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/request.h"
#include "core/base/wording.h"
#include "formats/jobs/show/names.h"
#include "formats/packing/output_kind.h"
#include "formats/system/failure.h"

namespace flipbook::show {

std::string Settings::settle() {
  const bool is_file_per_game = FileNames::is_template(path);
  const std::vector<std::string_view> pictures(kind_names.begin() + 1, kind_names.end());
  const std::string_view by_name = asked_kind ? "" : output_kind(path, pictures);
  kind = by_name.empty() ? asked_kind.value_or(Kind::text)
                         : static_cast<Kind>(std::ranges::find(kind_names, by_name) - kind_names.begin());
  if (is_binary(kind) && !diagrams::has_drawing_libraries) {
    throw Failure(
        "this flipbook was built without Cairo, Pango and giflib, so it has no png, gif or pdf; it has text, svg, html "
        "and tex");
  }
  if (width == 0) width = kind == Kind::png ? 800 : 480;
  if (kind == Kind::gif && width > diagrams::widest_gif) {
    throw UsageError(
        fmt::format("--size: a gif is from {} to {} pixels wide", diagrams::narrowest_picture, diagrams::widest_gif));
  }
  if (blank && (kind == Kind::html || kind == Kind::gif || is_file_per_game)) {
    throw UsageError("--blank makes one file of text, svg, png, pdf or tex");
  }
  is_for_print = is_for_print.value_or(kind == Kind::pdf || kind == Kind::tex || blank);
  if (is_for_print == true) theme = diagrams::print_theme;
  pages.per_page = per_page.value_or(is_file_per_game ? 1 : pages.per_page);
  if (kind == Kind::pdf && !diagram.move && !diagram.numbers && !solves) diagram.numbers.emplace();
  diagram.game_number = kind == Kind::pdf && pages.per_page > 1;
  if (asked_kind || !by_name.empty() || is_one_of(kind_of_name(path), {"", "txt", "text"})) return {};
  return fmt::format("writing text, since .{} is not {}", kind_of_name(path), either_of(pictures));
}

}  // namespace flipbook::show
