#include "formats/jobs/show/names.h"

#include "core/base/request.h"
#include "core/base/text.h"
#include "core/base/unicode.h"
#include "core/record/date.h"
#include "formats/diagrams/describe.h"
#include "formats/encoding/escape.h"
#include "formats/packing/packing.h"
#include "formats/system/path.h"

namespace flipbook::show {
namespace {

constexpr std::array<std::string_view, 9> name_fields{"game",  "source", "year", "result", "black",
                                                      "white", "event",  "date", "round"};

/// Where the extension starts, with its dot; the end if there is none.
std::size_t extension_start(std::string_view path) {
  const std::size_t length = extension_of(path).size();
  return length == 0 ? path.size() : path.size() - length - 1;
}

std::string value_of(std::string_view name, const Game& game, std::string_view source) {
  if (const std::optional<Field> field = find_field(name)) return std::string(game.record[*field]);
  if (name == "game") return std::to_string(game.record.number);
  if (name == "result") return diagrams::result_of(game);
  if (name == "year") return to_string(Date{parse_date(game.record[Field::date]).year});
  const std::string_view file = file_name_of(source);
  return std::string(file.substr(0, extension_start(file)));
}

}  // namespace

FileNames::FileNames(std::string_view pattern) {
  constexpr int most_digits = 12;
  while (is_template(pattern)) {
    Piece& piece = pieces_.emplace_back(Piece{std::string(take_until(pattern, '{'))});
    if (!contains(pattern, '}')) throw UsageError("--output: a '{' has no '}'; write as in 'out/{game}-{black}.svg'");
    std::string_view field = take_until(pattern, '}');
    piece.field = find_name("field in the file name", take_until(field, ':'), {name_fields.begin(), name_fields.end()});
    if (!field.empty()) piece.digits = static_cast<std::size_t>(parse_number(field, 1, most_digits));
  }
  ending_ = pattern;
}

std::string FileNames::path_for(const Game& game, std::string_view source) const {
  std::string path;
  for (const Piece& piece : pieces_) {
    const std::string part = file_name_part(value_of(name_fields.at(piece.field), game, source));
    path.append(piece.before).append(piece.digits - std::min(piece.digits, part.size()), '0').append(part);
  }
  return path + ending_;
}

std::string FileNames::unused(const std::string& path) {
  const auto count_use = [this](const std::string& name) { return ++uses_[std::hash<std::string>()(folded(name))]; };
  std::size_t stem = extension_start(path);
  if (packing_of_name(path) != Packing::none) stem = extension_start(std::string_view(path).substr(0, stem));
  for (int use = count_use(path); use > 1; use = count_use(path)) {
    std::string numbered = path.substr(0, stem) + '-' + std::to_string(use) + path.substr(stem);
    if (count_use(numbered) == 1) return numbered;
  }
  return path;
}

}  // namespace flipbook::show
