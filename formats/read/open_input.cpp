#include "formats/read/open_input.h"

#include "formats/read/bare_lists.h"

namespace flipbook {

OpenInput::OpenInput(Recognised found, InputSource source, std::size_t block_bytes)
    : source_(std::make_shared<InputSource>(std::move(source))),
      decoding_(std::move(found.decoding)),
      expects_bare_lists_(found.is_head_early),
      cutter_(std::move(found.bytes), *source_, block_bytes) {}

void OpenInput::next(InputBlock& into) {
  cutter_.next(into);
  if (decoding_) pass_on_remarks(into);
  if (expects_bare_lists_) watch_for_captions(into);
  into.source = source_;
}

void OpenInput::pass_on_remarks(InputBlock& into) {
  using Kind = Decoding::Remark::Kind;
  const std::uint64_t end = into.block.offset + into.block.bytes.size();
  for (auto& remarks = decoding_->remarks; !remarks.empty() && (into.block.is_last || remarks.front().offset < end);
       remarks.pop_front()) {
    const Decoding::Remark& remark = remarks.front();
    if (remark.kind == Kind::refusal) {
      const char* extent = into.block.is_first ? "" : " (the rest of the file is not read)";
      into.block = {};
      throw Failure(remark.text + extent);
    }
    into.messages.push_back({remark.kind == Kind::failure, source_->name + ": " + remark.text});
  }
}

void OpenInput::watch_for_captions(InputBlock& into) {
  expects_bare_lists_ = into.block.offset < text_head_bytes;
  if (!expects_bare_lists_ || !has_caption_line(into.block.bytes)) return;
  expects_bare_lists_ = false;
  into.messages.push_back({true, source_->name +
                                     ": the pipe began with bare move lists, and other lines came too late to show "
                                     "which games they belong to; save it to a file first"});
}

}  // namespace flipbook
