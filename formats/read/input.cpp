#include "formats/read/input.h"

#include "formats/read/input_opener.h"

namespace flipbook {

bool may_be_pipe(const std::string& path) {
  return path == "-" || os::status_of(path).kind == os::FileStatus::Kind::other;
}

class Input::State {
 public:
  explicit State(InputOptions options) : made_(options.made), opener_(std::move(options)) {}

  bool next(InputBlock& into) {
    into.source.reset();
    into.messages.clear();
    into.block = {};
    if (blocks_made_ < made_.blocks) return make(into), true;
    while (!into.source && !opener_.has_ended() && into.messages.empty()) {
      try {
        file_ ? cut(into) : open_next(into.messages);
      } catch (const Failure& failure) {
        into.messages.push_back({true, opener_.name() + ": " + failure.what()});
        file_.reset();
        has_tried_a_file_ = true;
      }
    }
    into.bytes_done = bytes_done_;
    return into.source || !into.messages.empty();
  }

  bool unpack_ahead() { return opener_.unpack_ahead(); }

 private:
  void make(InputBlock& into) {
    into.source = made_.source;
    into.block = {.offset = blocks_made_, .is_first = blocks_made_ == 0, .is_last = blocks_made_ + 1 == made_.blocks};
    ++blocks_made_;
  }

  void open_next(std::vector<InputMessage>& messages) {
    file_start_ = opener_.bytes_read();
    file_ = joined_file_ ? opener_.open_joined(std::move(joined_file_), messages) : opener_.next(messages);
    has_tried_a_file_ |= file_ != nullptr;
    if (!opener_.has_ended() || has_tried_a_file_) return;
    if (std::string why = opener_.why_nothing_was_read(); !why.empty()) messages.push_back({true, std::move(why)});
  }

  void cut(InputBlock& into) {
    file_->next(into);
    const auto read_of_file = static_cast<double>(opener_.bytes_read() - file_start_);
    bytes_done_ = file_start_ + static_cast<std::uint64_t>(file_->cutter().share_cut() * read_of_file);
    if (!into.block.is_last) return;
    joined_file_ = file_->cutter().take_joined_file();
    file_.reset();
  }

  MadeInput made_;
  std::uint64_t blocks_made_ = 0;
  InputOpener opener_;
  std::unique_ptr<OpenInput> file_;
  std::unique_ptr<PeekableSource> joined_file_;
  bool has_tried_a_file_ = false;
  std::uint64_t file_start_ = 0;
  std::uint64_t bytes_done_ = 0;
};

Input::Input(InputOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Input::~Input() = default;

bool Input::next(InputBlock& into) { return state_->next(into); }

bool Input::unpack_ahead() { return state_->unpack_ahead(); }

}  // namespace flipbook
