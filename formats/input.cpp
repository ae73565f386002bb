#include "formats/input.h"

#include <fmt/format.h>

#include "core/limits.h"
#include "core/replay/replay.h"
#include "core/text.h"
#include "formats/cutter.h"
#include "formats/io/failure.h"
#include "formats/io/file.h"
#include "formats/io/walker.h"
#include "formats/recognise.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/wthor/wthor_names.h"

namespace flipbook {

namespace {

/// Reads all its text as one move list, and so says what in it is no move.
class StrictMovesReader : public Reader {
 public:
  std::size_t whole_records(std::string_view /*bytes*/) const override { return 0; }
  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    read_move_field(block.bytes, builder);
    if (builder.move_count() == 0) builder.fail(Fault::syntax, nullptr, "these are no moves such as f5d6c3");
    builder.finish(block.bytes);
  }
};

}  // namespace

class Input::State {
 public:
  explicit State(InputOptions options) : options_(std::move(options)), walker_(options_.paths) {}

  bool next(InputBlock& into) {
    into.source.reset();
    into.messages.clear();
    into.block = {};
    while (!into.source && !has_ended_ && into.messages.empty()) {
      try {
        if (!cutter_) open_next(into.messages);
        if (!cutter_) continue;
        cutter_->next(into);
        into.source = source_;
        bytes_done_ = file_start_ + static_cast<std::uint64_t>(cutter_->share_cut() *
                                                               static_cast<double>(bytes_read() - file_start_));
        if (into.block.is_last) cutter_.reset();
      } catch (const Failure& failure) {
        into.messages.push_back({true, name_ + ": " + failure.what()});
        cutter_.reset();
        ++files_tried_;
      }
    }
    into.bytes_done = bytes_done_;
    return into.source || !into.messages.empty();
  }

 private:
  std::uint64_t bytes_read() const { return bytes_read_from_files() - uncounted_bytes_; }

  std::optional<InputFile> next_file() {
    is_given_text_ = texts_taken_ < options_.moves_texts.size();
    if (is_given_text_) {
      name_ = options_.moves_name;
      return InputFile{name_,
                       std::make_unique<PeekableSource>(open_text(std::move(options_.moves_texts[texts_taken_++])))};
    }
    const auto name_it = [this] { name_ = walker_.current_name() == "-" ? "<stdin>" : walker_.current_name(); };
    try {
      auto file = walker_.next();
      name_it();
      return file;
    } catch (const Failure&) {
      name_it();
      throw;
    }
  }

  void open_next(std::vector<InputMessage>& messages) {
    file_start_ = bytes_read();
    std::optional<InputFile> file = next_file();
    if (!file) return end(messages);
    if (is_companion_name(name_) && is_wthor_names(file->bytes->peek(16))) {
      if (!file->was_found) names_file_given_ = name_;
      return;
    }
    Recognised found = recognise(std::move(file->bytes), name_, options_.format, options_.encoding, file->was_found);
    if (found.format == nullptr && is_given_text_ && found.bytes) {
      source_ = std::make_shared<InputSource>(InputSource{name_, &text_format, std::make_unique<StrictMovesReader>()});
      cutter_.emplace(std::move(found.bytes), *source_, options_.block_bytes);
      return;
    }
    if (found.format == nullptr) {
      if (file->was_found) return skip();
      if (found.head.bytes.empty() && name_ == "<stdin>") return;
      throw Failure(found.why_not);
    }
    const auto names = [&] { return names_for(file->folder.get(), messages); };
    source_ = std::make_shared<InputSource>(InputSource{name_, found.format, found.format->open({found.head, names})});
    cutter_.emplace(std::move(found.bytes), *source_, options_.block_bytes);
    ++files_tried_;
  }

  void skip() {
    constexpr std::size_t most_named = 3;
    if (skipped_++ < most_named) skipped_names_ += (skipped_names_.empty() ? "" : ", ") + name_;
    if (skipped_ == most_named + 1) skipped_names_ += ", ...";
  }

  void end(std::vector<InputMessage>& messages) {
    has_ended_ = true;
    if (skipped_ > 0) {
      messages.push_back({false, fmt::format("skipped {} {} no game records: {}", skipped_,
                                             skipped_ == 1 ? "file that holds" : "files that hold", skipped_names_)});
    }
    if (files_tried_ > 0) return;
    if (!names_file_given_.empty()) {
      messages.push_back({true, names_file_given_ + ": this is a WTHOR list of names; give the .wtb files beside it"});
    } else if (!options_.paths.empty() && options_.paths[0] != "-") {
      messages.push_back({true, options_.paths[0] + ": no game records found there"});
    }
  }

  std::shared_ptr<const WthorNames> names_for(Folder* beside, std::vector<InputMessage>& messages) {
    const auto given = options_.names_directory.empty() ? nullptr : open_folder(options_.names_directory + '/');
    Folder* folder = given ? given.get() : beside;
    const std::string key = folder != nullptr ? folder->key() : "-";
    if (names_ && key == names_key_) return names_;
    names_key_ = key;
    names_ = std::make_shared<WthorNames>();
    try {
      const std::uint64_t before = bytes_read_from_files();
      if (folder != nullptr) names_ = std::make_shared<WthorNames>(WthorNames::load(*folder));
      uncounted_bytes_ += bytes_read_from_files() - before;
    } catch (const Failure& failure) {
      messages.push_back({true, failure.what()});
    }
    const std::string_view missing = names_->missing_files();
    if (!missing.empty() && !std::exchange(has_missed_names_, true)) {
      messages.push_back(
          {false, fmt::format("no {} found for {}, so ids such as #12 stand in for names; --names DIR says "
                              "where to look",
                              missing, name_)});
    }
    return names_;
  }

  InputOptions options_;
  Walker walker_;
  std::size_t texts_taken_ = 0;
  bool is_given_text_ = false;
  std::string name_;
  std::shared_ptr<const InputSource> source_;
  std::optional<Cutter> cutter_;
  bool has_ended_ = false;
  std::size_t files_tried_ = 0;
  std::size_t skipped_ = 0;
  std::string skipped_names_;
  std::string names_file_given_;
  std::string names_key_;
  std::shared_ptr<const WthorNames> names_;
  bool has_missed_names_ = false;
  /// For progress, in which names files and earlier inputs do not count.
  std::uint64_t uncounted_bytes_ = bytes_read_from_files();
  std::uint64_t file_start_ = 0;
  std::uint64_t bytes_done_ = 0;
};

Input::Input(InputOptions options) : state_(std::make_unique<State>(std::move(options))) {}
Input::~Input() = default;

bool Input::next(InputBlock& into) { return state_->next(into); }

void InputBlock::parse(Batch& batch) const {
  if (!source) return;
  if (!is_too_large) return source->reader->parse(block, batch);
  RecordBuilder builder(batch);
  builder.fail(Fault::too_large, nullptr, fmt::format("the record is longer than {} MiB", limits::record_bytes >> 20));
  builder.finish(trim_front(block.bytes));
}

void for_each_game(const std::string& path, const std::function<void(const Game&)>& visit) {
  for_each_game(InputOptions{.paths = {path}}, visit);
}

void for_each_game(InputOptions options, const std::function<void(const Game&)>& visit) {
  Input input(std::move(options));
  InputBlock block;
  Batch batch;
  std::vector<Verdict> verdicts;
  std::uint64_t number = 0;
  HeadingCarrier headings;
  while (input.next(block)) {
    for (const InputMessage& message : block.messages) {
      if (message.is_failure) throw Failure(message.text);
    }
    if (block.block.is_first) std::tie(number, headings) = std::pair(0, HeadingCarrier());
    batch.clear();
    block.parse(batch);
    headings.apply(batch);
    verdicts.resize(batch.records.size());
    replay(batch.records, verdicts);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
      batch.records[i].number = ++number;
      visit({batch.records[i], verdicts[i]});
    }
  }
}

}  // namespace flipbook
