#include "formats/read/early_head.h"

#include "formats/read/cutter.h"
#include "formats/read/recognise.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

/// All that the source's reader finds in the text, spelled out.
std::string reading_of(const InputSource& source, std::string_view text) {
  Cutter cutter(std::make_unique<PeekableSource>(open_bytes(text)), source, 2 * text_head_bytes);
  Buffer reading;
  InputBlock block;
  while (!block.block.is_last) {
    cutter.next(block);
    Batch batch;
    source.reader->parse(block.block, batch);
    for (const Record& record : batch.records) {
      for (const Field field : all_fields) reading << record[field] << '\n';
      for (const Square move : record.moves) reading << move;
      reading << result_text(record.result) << (record.details->malformed ? "!\n" : "\n");
    }
  }
  return std::string(reading.view());
}

}  // namespace

class EarlyHead::Watcher : public Source {
 public:
  Watcher(std::unique_ptr<Source> inner, EarlyHead& head) : inner_(std::move(inner)), head_(head) {}

  std::size_t read(char* buffer, std::size_t size) override {
    const std::size_t got = inner_->read(buffer, size);
    if (head_.is_complete_) return got;
    head_.bytes_.append(buffer, got);
    head_.is_complete_ = got == 0 || head_.bytes_.size() > text_head_bytes;
    return got;
  }
  bool is_idle() override { return inner_->is_idle(); }

 private:
  std::unique_ptr<Source> inner_;
  EarlyHead& head_;
};

std::unique_ptr<PeekableSource> EarlyHead::watch(std::unique_ptr<PeekableSource> bytes) {
  return std::make_unique<PeekableSource>(std::make_unique<Watcher>(std::move(bytes), *this));
}

void EarlyHead::confirm(const InputSource& source, const Format* given_format) const {
  const Recognised whole =
      recognise(std::make_unique<PeekableSource>(open_bytes(bytes_)), source.name, given_format, "utf-8", false);
  if (whole.format == source.format) {
    const InputSource patient{source.name, whole.format, whole.format->open({whole.head})};
    if (reading_of(source, whole.head.bytes) == reading_of(patient, whole.head.bytes)) return;
  }
  throw Failure(
      "the first lines came too slowly to show how the text is laid out, and what has been read of it may be wrong; "
      "save it to a file first");
}

}  // namespace flipbook
