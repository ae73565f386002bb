#include "formats/read/input.h"

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "formats/packing/packing.h"
#include "formats/packing/walker.h"
#include "formats/read/cutter.h"
#include "formats/read/early_head.h"
#include "formats/read/recognise.h"
#include "formats/read/skipped_files.h"
#include "formats/records/quirks.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/wthor/wthor_name_finder.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"

namespace flipbook {
namespace {

/// Reads all its text as one move list, and so says what in it is no move.
class StrictMovesReader : public Reader {
 public:
  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    read_move_field(block.bytes, builder);
    if (builder.move_count() == 0) builder.fail(Fault::syntax, nullptr, "these are no moves such as f5d6c3");
    builder.finish(block.bytes);
  }
};

/// Gives the warning to the record that holds the byte, or else to the next or the last.
void warn_at(const char* byte, Fault fault, std::string_view message, Batch& batch) {
  if (batch.records.empty()) return;
  Record& record = *std::find_if(batch.records.begin(), batch.records.end() - 1,
                                 [&](const Record& one) { return std::less<>()(byte, end_of(one.text)); });
  std::vector<Problem> problems(record.details->problems.begin(), record.details->problems.end());
  problems.push_back({fault, Severity::warning, byte, batch.arena.keep(message)});
  Details* details = batch.arena.keep_one(*record.details);
  details->problems = batch.arena.keep_all<Problem>(problems);
  record.details = details;
}

}  // namespace

class Input::State {
 public:
  explicit State(InputOptions options)
      : options_(std::move(options)),
        walker_(options_.paths,
                {options_.memory_files, options_.passed_over, is_companion_name, options_.threads, options_.stop}),
        name_finder_(options_.names_directory) {}

  bool next(InputBlock& into) {
    into.source.reset();
    into.messages.clear();
    into.block = {};
    into.encoding_doubt.reset();
    while (!into.source && !has_ended_ && into.messages.empty()) {
      try {
        cutter_ ? cut(into) : open_next(into.messages);
      } catch (const Failure& failure) {
        into.messages.push_back({true, name_ + ": " + failure.what()});
        cutter_.reset();
        ++files_tried_;
      }
    }
    into.bytes_done = bytes_done_;
    return into.source || !into.messages.empty();
  }

  bool unpack_ahead() { return walker_.unpack_ahead(); }

 private:
  std::uint64_t bytes_read() const { return bytes_read_from_files() - uncounted_bytes_; }

  void cut(InputBlock& into) {
    cutter_->next(into);
    if (early_head_ && early_head_->is_complete() && !std::exchange(is_head_confirmed_, true))
      early_head_->confirm(*source_, options_.format);
    into.source = source_;
    bytes_done_ = file_start_ +
                  static_cast<std::uint64_t>(cutter_->share_cut() * static_cast<double>(bytes_read() - file_start_));
    if (doubts_) pass_on_doubts(into);
    if (!into.block.is_last) return;
    joined_file_ = cutter_->take_joined_file();
    cutter_.reset();
  }

  void pass_on_doubts(InputBlock& into) {
    const auto take_if_due = [&](std::optional<DecodingDoubts::Doubt>& doubt) {
      const bool is_due = doubt && (into.block.is_last || doubt->offset < into.block.offset + into.block.bytes.size());
      return is_due ? std::exchange(doubt, DecodingDoubts::Doubt{told}) : std::nullopt;
    };
    if (const auto doubt = take_if_due(doubts_->binary_data); doubt && doubt->offset != told)
      into.messages.push_back({true, fmt::format("{}: after {} bytes, {}", name_, doubt->offset, doubt->message)});
    if (const auto doubt = take_if_due(doubts_->guessed_encoding); doubt && doubt->offset != told)
      into.encoding_doubt.emplace(
          std::min<std::uint64_t>(std::max(doubt->offset, into.block.offset) - into.block.offset,
                                  into.block.bytes.size()),
          doubt->message);
  }

  void open_next(std::vector<InputMessage>& messages) {
    file_start_ = bytes_read();
    if (joined_file_) return open_joined_file(messages);
    if (texts_taken_ < options_.moves_texts.size()) return open_given_text(messages);
    if (!has_walked_on_) walk_on();
    if (!file_ || walker_.arguments_begun() != arguments_read_) {
      if (std::optional<Recognised> list = skipped_.take_list(name_)) return start(std::move(*list), messages);
      arguments_read_ = walker_.arguments_begun();
      skipped_.start_argument();
    }
    has_walked_on_ = false;
    file_ ? open_found_file(messages) : end(messages);
  }

  void walk_on() {
    file_.reset();
    try {
      file_ = walker_.next();
    } catch (const Failure&) {
      take_name();
      throw;
    }
    has_walked_on_ = true;
  }

  void take_name() { name_ = walker_.current_name() == "-" ? "<stdin>" : walker_.current_name(); }

  void open_given_text(std::vector<InputMessage>& messages) {
    name_ = options_.moves_name;
    Recognised found = recognise(std::make_unique<PeekableSource>(open_bytes(options_.moves_texts[texts_taken_++])),
                                 name_, options_.format, options_.encoding, false);
    if (found.format != nullptr || !found.bytes) return start(std::move(found), messages);
    start(std::move(found), InputSource{name_, &text_format, std::make_unique<StrictMovesReader>()});
  }

  void open_joined_file(std::vector<InputMessage>& messages) {
    start(recognise(std::move(joined_file_), name_, options_.format, options_.encoding, false), messages);
    source_->is_joined = true;
  }

  void open_found_file(std::vector<InputMessage>& messages) {
    take_name();
    Recognised found = recognise(std::move(file_->bytes), name_, options_.format, options_.encoding, file_->was_found);
    if (found.is_companion && is_companion_name(name_)) {
      if (!file_->was_found) companion_given_ = name_ + ": " + found.why_not;
      return;
    }
    if (found.format == nullptr && file_->was_found) return skip_unless_damaged(found);
    if (found.format == nullptr && found.head.bytes.empty() && !found.is_companion && name_ == "<stdin>") return;
    InputSource source = open_source(found, messages);
    if (!source.reader->is_results_list()) {
      skipped_.note_games();
    } else if (file_->was_found && !options_.reads_results_lists) {
      return skipped_.hold_list(name_, std::move(found));
    }
    start(std::move(found), std::move(source));
  }

  /// Damage can hide games, so it must not pass for a file that has none.
  void skip_unless_damaged(const Recognised& found) {
    if (file_->lacks_packing)
      throw Failure(fmt::format("this does not start as a .{} file does, so it may be damaged", extension_of(name_)));
    if (found.bytes && is_compression(packing_of_name(name_)) && format_of_path(name_) != nullptr) {
      // The checksum is at the end.
      std::string piece(64 << 10, '\0');
      while (found.bytes->read(piece.data(), piece.size()) > 0) {
      }
    }
    skipped_.skip(name_);
  }

  InputSource open_source(const Recognised& found, std::vector<InputMessage>& messages) {
    if (found.format == nullptr) throw Failure(found.why_not);
    const auto names = [&] {
      const std::uint64_t before = bytes_read_from_files();
      auto found_names =
          name_finder_.names_for(name_, file_ ? file_->folder.get() : nullptr, [&](bool is_failure, std::string text) {
            messages.push_back({is_failure, std::move(text)});
          });
      uncounted_bytes_ += bytes_read_from_files() - before;
      return found_names;
    };
    return {name_, found.format, found.format->open({found.head, names})};
  }

  void start(Recognised found, std::vector<InputMessage>& messages) {
    InputSource source = open_source(found, messages);
    start(std::move(found), std::move(source));
  }

  void start(Recognised found, InputSource source) {
    source_ = std::make_shared<InputSource>(std::move(source));
    doubts_ = found.doubts;
    early_head_.reset();
    is_head_confirmed_ = false;
    if (found.is_head_early) found.bytes = early_head_.emplace().watch(std::move(found.bytes));
    cutter_.emplace(std::move(found.bytes), *source_, options_.block_bytes);
    ++files_tried_;
  }

  void end(std::vector<InputMessage>& messages) {
    has_ended_ = true;
    skipped_.tell(messages);
    if (files_tried_ > 0) return;
    if (!companion_given_.empty()) {
      messages.push_back({true, companion_given_});
    } else if (!options_.paths.empty() && options_.paths[0] != "-") {
      messages.push_back({true, options_.paths[0] + ": no game records found there"});
    } else if (!options_.memory_files.empty()) {
      messages.push_back({true, options_.memory_files[0].name + ": no game records found there"});
    }
  }

  /// In place of a doubt's offset: the user has heard of it.
  static constexpr std::uint64_t told = ~std::uint64_t{0};

  InputOptions options_;
  Walker walker_;
  WthorNameFinder name_finder_;
  SkippedFiles skipped_;
  std::size_t texts_taken_ = 0;
  std::size_t arguments_read_ = 0;
  /// The walker's latest file, and whether it still waits to be opened.
  std::optional<InputFile> file_;
  bool has_walked_on_ = false;
  std::string name_;
  std::shared_ptr<InputSource> source_;
  std::shared_ptr<DecodingDoubts> doubts_;
  std::optional<EarlyHead> early_head_;
  bool is_head_confirmed_ = false;
  std::optional<Cutter> cutter_;
  std::unique_ptr<PeekableSource> joined_file_;
  bool has_ended_ = false;
  std::size_t files_tried_ = 0;
  std::string companion_given_;
  /// For progress, in which names files and earlier inputs do not count.
  std::uint64_t uncounted_bytes_ = bytes_read_from_files();
  std::uint64_t file_start_ = 0;
  std::uint64_t bytes_done_ = 0;
};

Input::Input(InputOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Input::~Input() = default;

bool Input::next(InputBlock& into) { return state_->next(into); }

bool Input::unpack_ahead() { return state_->unpack_ahead(); }

void InputBlock::parse(Batch& batch) const {
  if (!source) return;
  if (is_too_large) {
    RecordBuilder builder(batch);
    builder.fail(Fault::too_large, nullptr,
                 fmt::format("the record is longer than {} MiB", limits::record_bytes >> 20));
    builder.finish(trim_front(block.bytes));
    return;
  }
  source->reader->parse(block, batch);
  if (!source->format->is_binary) mark_quirks(batch);
  if (encoding_doubt)
    warn_at(block.bytes.data() + encoding_doubt->first, Fault::guessed_encoding, encoding_doubt->second, batch);
}

}  // namespace flipbook
