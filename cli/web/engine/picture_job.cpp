// A picture's transcripts, for the grid in which sheets are typed.

#include "cli/web/engine/disk.h"
#include "cli/web/engine/jobs.h"
#include "formats/pictures/decoding.h"
#include "formats/pictures/transcripts.h"
#include "formats/read/unconverted.h"
#include "formats/records/picture/pictured_sheet.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"

namespace flipbook::web {
namespace {

/// In pixels. A number may run over its square's lines.
constexpr int cut_out_square = 64;
constexpr int cut_out_border = 12;

template <class Numbers>
JsonArray array_of(const Numbers& numbers) {
  JsonArray array;
  for (const auto number : numbers) array.next() << static_cast<std::uint64_t>(number);
  return array;
}

pictures::Image picture_at(const std::string& path) {
  const std::string bytes = contents_of(path);
  if (pictures::is_picture(bytes)) return pictures::decode(bytes);
  const std::optional<Unconverted> kind = unconverted_kind(bytes);
  throw Failure(kind ? conversion_advice(*kind, file_name_of(path)) : "this is no JPEG or PNG picture");
}

/// If the file's name names two players, as "R3 Ash 35-29 Birch.jpg" does.
void add_caption(std::string_view path, const SheetReading& reading, JsonObject& json) {
  Batch batch;
  RecordBuilder builder(batch);
  picture_records::add_reading(reading, path, builder);
  const Record& record = builder.finish({});
  if (record[Field::black].empty() || record[Field::white].empty()) return;
  JsonObject caption;
  for (const Field field : {Field::round, Field::black, Field::white}) caption.text(name_of(field), record[field]);
  json.group("caption", caption.text("result", result_text(record.result)));
}

JsonArray doubts_of(const pictures::Pyramid& picture, const pictures::PicturedBoard& board) {
  JsonArray doubts;
  for (const Doubt& doubt : board.reading.doubts) {
    const auto square = static_cast<std::size_t>(doubt.square.index());
    const pictures::Image cut_out = picture.cut_out(board.squares[square], cut_out_square, cut_out_border);
    JsonObject json;
    json.number("square", square).group("readings", array_of(doubt.readings));
    doubts.add(json.group("shades", array_of(cut_out.pixels)));
  }
  return doubts;
}

}  // namespace

void answer_picture(Desk& desk, JsonObject& answer) {
  const std::string& path = desk.request().paths.at(0);
  const pictures::Pyramid picture(picture_at(path));
  const pictures::Transcripts found = pictures::find_transcripts(picture);
  if (found.boards.empty()) throw Failure(found.why_none);
  JsonArray transcripts;
  for (std::size_t index = 0; index < found.boards.size(); ++index) {
    const pictures::PicturedBoard& board = found.boards[index];
    const bool is_alone = found.boards.size() == 1;
    if (const std::string why_not = why_unreadable(board); !why_not.empty()) {
      desk.add_message({true, (is_alone ? "" : "board " + std::to_string(index + 1) + ": ") + why_not});
      continue;
    }
    JsonObject json;
    json.group("numbers", array_of(board.reading.sheet.cells)).group("doubts", doubts_of(picture, board));
    if (is_alone) add_caption(path, board.reading, json);
    transcripts.add(json);
  }
  answer.group("transcripts", transcripts);
}

}  // namespace flipbook::web
