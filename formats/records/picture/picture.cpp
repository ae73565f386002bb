// Photographs, scans and screenshots of score sheets.

#include "core/base/limits.h"
#include "formats/pictures/decoding.h"
#include "formats/pictures/transcripts.h"
#include "formats/records/format.h"
#include "formats/records/picture/pictured_sheet.h"
#include "formats/system/failure.h"

namespace flipbook::picture_records {
namespace {

class PictureReader : public Reader {
 public:
  explicit PictureReader(const ReadContext& context) : path_(context.head.name) {}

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
      const std::string why_not = why_unreadable(board);
      why_not.empty() ? add_reading(board.reading, found.boards.size() == 1 ? path_ : "", builder)
                      : builder.fail(Fault::unreadable_picture, nullptr, why_not);
      builder.finish({});
    }
  }

 private:
  std::string path_;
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
