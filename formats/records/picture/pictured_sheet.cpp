#include "formats/records/picture/pictured_sheet.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "formats/records/captions/caption_reader.h"
#include "formats/records/captions/tokens.h"
#include "formats/records/grid/grid_moves.h"
#include "formats/system/path.h"

namespace flipbook::picture_records {
namespace {

std::string describe(const Doubt& doubt) {
  constexpr std::size_t most_named = 3;
  std::vector<std::string> readings;
  for (const int number : std::span(doubt.readings).first(std::min(most_named, doubt.readings.size())))
    readings.push_back(number == 0 ? "blank" : std::to_string(number));
  return fmt::format("{} may be {}", to_string(doubt.square), either_of({readings.begin(), readings.end()}));
}

/// Repair takes the doubtful squares for unreadable ones, and offers what they may be.
void add_unsure(const SheetReading& reading, RecordBuilder& builder) {
  Sheet sheet = reading.sheet;
  std::string message;
  for (const Doubt& doubt : reading.doubts) {
    sheet.cells[static_cast<std::size_t>(doubt.square.index())] = Sheet::unreadable;
    message += (message.empty() ? "the picture is not clear: " : "; ") + describe(doubt);
  }
  builder.set_sheet(sheet);
  for (int number = 1; std::ranges::count(sheet.cells, number) == 1; ++number)
    builder.add_move(
        Square::from_index(static_cast<int>(std::ranges::find(sheet.cells, number) - sheet.cells.begin())));
  builder.add_problem({Fault::unsure_reading, Severity::error, nullptr, message, reading.doubts[0].square,
                       static_cast<int>(builder.move_count()) + 1});
}

void add_sure(const Sheet& sheet, RecordBuilder& builder) {
  grid_records::GridTable table;
  for (std::size_t square = 0; square < 64; ++square) {
    if (sheet.cells[square] == Sheet::blank) continue;
    table.cells[square].kind = grid_records::GridCell::Kind::number;
    table.cells[square].number = sheet.cells[square];
    table.cells[square].text = builder.keep(std::to_string(sheet.cells[square]));
  }
  grid_records::read_moves(table, builder);
}

/// Empty unless the file's name names two players, as "R3 Ash 35-29 Birch.jpg" does.
std::string caption_of(std::string_view path) {
  std::string name(file_name_of(path));
  name.erase(std::min(name.rfind('.'), name.size()));
  // Where Windows hides an extension, people type it again; and a second download of a file gets a number.
  if (is_one_of(extension_of(name), {"jpg", "jpeg", "png"})) name.erase(name.rfind('.'));
  if (const std::size_t open = name.rfind('(');
      open != std::string::npos && open + 3 == name.size() && is_digit(name[open + 1]) && name.back() == ')')
    name = std::string(trim(std::string_view(name).substr(0, open)));
  std::ranges::replace(name, '_', ' ');
  for (const std::string_view word : {"-v-", "-vs-"}) {
    if (contains(name, word)) name.replace(name.find(word), word.size(), " v ");
  }
  if (name.size() > 1 && name[0] == 'r' && is_digit(name[1])) name[0] = 'R';
  const NarrowText narrow(name);
  const typed::Caption caption = typed::parse_caption(narrow.text());
  const auto is_named = [](const typed::Party& player) { return !player.name.empty(); };
  // "Scan 01-02 copy" has no score.
  const auto has_other_numbers = [](const typed::Statement& statement) {
    return statement.score && statement.score->form == Result::Form::score &&
           !typed::could_be_disc_counts(statement.score->score().black, statement.score->score().white);
  };
  return std::ranges::count_if(caption.players, is_named) == 2 &&
                 std::ranges::none_of(caption.statements, has_other_numbers)
             ? name
             : "";
}

}  // namespace

void add_reading(const SheetReading& reading, std::string_view path, RecordBuilder& builder) {
  typed::CaptionReader captions(builder);
  if (const std::string caption = caption_of(path); !caption.empty()) captions.read(builder.keep(caption));
  reading.doubts.empty() ? add_sure(reading.sheet, builder) : add_unsure(reading, builder);
  captions.finish();
}

}  // namespace flipbook::picture_records
