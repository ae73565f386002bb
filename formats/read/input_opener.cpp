#include "formats/read/input_opener.h"

#include <fmt/format.h>

#include "formats/packing/packing.h"
#include "formats/records/syntax/move_list.h"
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

}  // namespace

InputOpener::InputOpener(InputOptions options)
    : options_(std::move(options)),
      walker_(options_.paths,
              {options_.memory_files, options_.passed_over, is_companion_name, options_.threads, options_.stop}),
      name_finder_(options_.names_directory) {}

std::unique_ptr<OpenInput> InputOpener::next(Messages& messages) {
  if (texts_taken_ < options_.moves_texts.size()) return open_given_text(messages);
  if (!has_walked_on_) walk_on();
  if (!file_ || walker_.arguments_begun() != skipped_.argument()) {
    if (std::optional<Recognised> list = skipped_.take_list(name_)) {
      InputSource source = source_for(*list, messages);
      return open(std::move(*list), std::move(source));
    }
    skipped_.start_argument(walker_.arguments_begun());
  }
  has_walked_on_ = false;
  if (file_) return open_found_file(messages);
  has_ended_ = true;
  skipped_.tell(messages);
  return nullptr;
}

void InputOpener::walk_on() {
  file_.reset();
  try {
    file_ = walker_.next();
  } catch (const Failure&) {
    take_name();
    throw;
  }
  has_walked_on_ = true;
}

void InputOpener::take_name() { name_ = walker_.current_name() == "-" ? "<stdin>" : walker_.current_name(); }

std::unique_ptr<OpenInput> InputOpener::open_given_text(Messages& messages) {
  name_ = options_.moves_name;
  Recognised found = recognised(std::make_unique<PeekableSource>(open_bytes(options_.moves_texts[texts_taken_++])));
  InputSource source = found.format != nullptr || !found.bytes
                           ? source_for(found, messages)
                           : InputSource{name_, &text_format, std::make_unique<StrictMovesReader>()};
  return open(std::move(found), std::move(source));
}

std::unique_ptr<OpenInput> InputOpener::open_joined(std::unique_ptr<PeekableSource> bytes, Messages& messages) {
  Recognised found = recognised(std::move(bytes));
  InputSource source = source_for(found, messages);
  source.is_joined = true;
  return open(std::move(found), std::move(source));
}

std::unique_ptr<OpenInput> InputOpener::open_found_file(Messages& messages) {
  take_name();
  if (options_.passes_over && options_.passes_over(name_)) return nullptr;
  if (!file_->why_skipped.empty()) {
    messages.push_back({false, "skipped " + name_ + ": " + std::string(file_->why_skipped)});
    return nullptr;
  }
  Recognised found = recognised(std::move(file_->bytes), file_->was_found);
  if (found.is_companion && is_companion_name(name_)) {
    if (!file_->was_found) companion_given_ = name_ + ": " + found.why_not;
    return nullptr;
  }
  if (found.format == nullptr && file_->was_found) {
    skip_unless_damaged(found);
    return nullptr;
  }
  if (found.format == nullptr && found.head.bytes.empty() && !found.is_companion && name_ == "<stdin>") return nullptr;
  InputSource source = source_for(found, messages);
  source.was_found = file_->was_found;
  if (!source.reader->is_results_list()) {
    skipped_.note_games();
  } else if (file_->was_found && !options_.reads_results_lists) {
    skipped_.hold_list(name_, std::move(found));
    return nullptr;
  }
  return open(std::move(found), std::move(source));
}

/// Damage can hide games, so it must not pass for a file that has none.
void InputOpener::skip_unless_damaged(const Recognised& found) {
  if (file_->lacks_packing)
    throw Failure(fmt::format("this does not start as a .{} file does, so it may be damaged", extension_of(name_)));
  const std::optional<Unconverted> kind = unconverted_kind(found.head.bytes);
  if (found.bytes && is_compression(packing_of_name(name_)) && format_of_path(name_) != nullptr) {
    // The checksum is at the end.
    std::string piece(64 << 10, '\0');
    while (found.bytes->read(piece.data(), piece.size()) > 0) {
    }
  }
  kind ? skipped_.skip_unconverted(name_, *kind) : skipped_.skip(name_);
}

InputSource InputOpener::source_for(const Recognised& found, Messages& messages) {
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
  ReadContext context{found.head, names, options_.format};
  context.head.columns = options_.columns;
  return {name_, found.format, found.format->open(context)};
}

Recognised InputOpener::recognised(std::unique_ptr<PeekableSource> bytes, bool was_found) const {
  return recognise(std::move(bytes), name_, options_.format, options_.encoding, was_found, options_.columns);
}

std::unique_ptr<OpenInput> InputOpener::open(Recognised found, InputSource source) const {
  return std::make_unique<OpenInput>(std::move(found), std::move(source), options_.block_bytes);
}

std::string InputOpener::why_nothing_was_read() const {
  constexpr const char* none_found = ": no game records found there";
  if (!companion_given_.empty()) return companion_given_;
  if (!options_.paths.empty() && options_.paths[0] != "-") return options_.paths[0] + none_found;
  return options_.memory_files.empty() ? "" : options_.memory_files[0].name + none_found;
}

}  // namespace flipbook
