// Photographs, scans and screenshots of score sheets.

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/wording.h"
#include "formats/pictures/decoding.h"
#include "formats/pictures/transcripts.h"
#include "formats/records/captions/caption_reader.h"
#include "formats/records/captions/tokens.h"
#include "formats/records/format.h"
#include "formats/records/grid/grid_moves.h"
#include "formats/system/failure.h"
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
  std::string name(path.substr(path.find_last_of("/\\") + 1));
  name.erase(std::min(name.rfind('.'), name.size()));
  std::ranges::replace(name, '_', ' ');
  for (const std::string_view word : {"-v-", "-vs-"}) {
    if (contains(name, word)) name.replace(name.find(word), word.size(), " v ");
  }
  if (name.size() > 1 && name[0] == 'r' && is_digit(name[1])) name[0] = 'R';
  const NarrowText narrow(name);
  const std::vector<typed::Party> players = typed::parse_caption(narrow.text()).players;
  if (players.size() != 2 || players[0].name.empty() || players[1].name.empty()) return {};
  // "Scan 01-02 copy" has no score.
  return !players[0].count || !players[1].count || typed::could_be_disc_counts(*players[0].count, *players[1].count)
             ? name
             : "";
}

class PictureReader : public Reader {
 public:
  explicit PictureReader(const ReadContext& context) : caption_(caption_of(context.head.name)) {}

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    pictures::Transcripts found;
    try {
      found = pictures::find_transcripts(pictures::Pyramid(pictures::decode(block.bytes)));
    } catch (const Failure& failure) {
      builder.fail(Fault::unreadable_picture, nullptr, failure.what());
      builder.finish({});
    }
    batch.why_no_games = found.why_none;
    for (const pictures::PicturedBoard& board : found.boards) {
      typed::CaptionReader captions(builder);
      if (found.boards.size() == 1 && !caption_.empty()) captions.read(builder.keep(caption_));
      if (const std::string why_not = why_unreadable(board); !why_not.empty()) {
        builder.fail(Fault::unreadable_picture, nullptr, why_not);
      } else {
        board.reading.doubts.empty() ? add_sure(board.reading.sheet, builder) : add_unsure(board.reading, builder);
      }
      captions.finish();
      builder.finish({});
    }
  }

 private:
  std::string caption_;
};

}  // namespace
}  // namespace flipbook::picture_records

constinit const flipbook::Format flipbook::picture_format{
    .name = "picture",
    .description = "score sheets and diagrams in JPEG or PNG",
    .extensions = "jpg jpeg png",
    .holds = {{}, {Aspect::moves}},
    .is_binary = true,
    .recognise = [](const Head& head) { return pictures::is_picture(head.bytes) ? 0 : std::string_view::npos; },
    .open = open_reader<picture_records::PictureReader>,
    .whole_file_bytes = limits::picture_bytes,
};
