#include "formats/write/in_place/in_place_sink.h"

#include <fmt/format.h>

#include <deque>

#include "core/replay/replay.h"
#include "formats/packing/packed_output.h"
#include "formats/packing/whole_file.h"
#include "formats/read/read_games.h"
#include "formats/system/file_watch.h"
#include "formats/system/spool.h"
#include "formats/write/in_place/own_form.h"
#include "formats/write/in_place/record_layout.h"
#include "formats/write/in_place/stored_text.h"

namespace flipbook {
namespace {

/// What comes before a drafted game's JSON.
struct InPlaceDraft {
  std::uint64_t number;
  std::size_t json_bytes;
  Digest digest;
};

/// A game of the new file.
struct Slot {
  /// In the old file, from 1; 0 for a game from elsewhere.
  std::uint64_t number;
  /// Of the digest that it must be read back with.
  std::uint64_t expected;
  std::uint64_t draft_offset;
  std::string_view text;
};

class InPlaceSink : public GameSink {
 public:
  explicit InPlaceSink(InPlaceOptions options)
      : options_(std::move(options)), watch_(options_.path), output_(options_.path, options_.threads) {}

  void add(std::string_view drafts) override {
    while (!drafts.empty()) {
      InPlaceDraft draft{};
      std::memcpy(&draft, drafts.data(), sizeof draft);
      slots_.push_back({draft.number, draft.digest.whole(), drafts_.size()});
      drafts_.append(drafts.substr(0, sizeof draft + draft.json_bytes));
      drafts.remove_prefix(sizeof draft + draft.json_bytes);
    }
  }

  std::vector<Output*> finish() override {
    std::string bytes;
    try {
      if (!slots_.empty()) bytes = rewritten();
    } catch (const Failure& failure) {
      watch_.demand_unchanged();
      throw Failure(fmt::format("{} is an input, and is left as it was: {}; write to another file", options_.path,
                                failure.what()));
    }
    output_.write(bytes);
    output_.close();
    lock_ = lock_directory(std::string(directory_of(os::behind_links(options_.path))));
    watch_.demand_unchanged();
    return {&output_};
  }

  Losses losses() const override { return losses_; }
  bool replaces_file() const override { return true; }

 private:
  void read(std::string_view bytes, const VisitGame& visit) const {
    ReadOptions reading{.input = options_.input, .review = {.only_counts = true}, .threads = 1};
    reading.input.paths.clear();
    reading.input.moves_texts.clear();
    reading.input.memory_files = {{std::string(without_compression(options_.path)), bytes}};
    Observer observer;
    read_games(reading, observer, visiting_tasks(visit));
  }

  std::string rewritten() {
    WholeFile file = read_whole_file(options_.path);
    if (file.packing != packing_of_name(options_.path)) throw Failure("it is not packed as its name says");
    old_bytes_ = std::move(file.bytes);
    for (Slot& slot : slots_) {
      if (slot.number >= slots_by_number_.size()) slots_by_number_.resize(static_cast<std::size_t>(slot.number) + 1);
      // An input that is given twice is copied the second time.
      Slot*& first = slots_by_number_[static_cast<std::size_t>(slot.number)];
      first == nullptr&& slot.number != 0 ? void(first = &slot) : void(slot.number = 0);
    }
    read(old_bytes_, [this](const Games& games, const Game& game) { take_own(games, game); });
    if (!stored_ || slots_by_number_.size() > records_.size() + 1) throw Failure("its games cannot be found again");
    const std::vector<RecordLayout::Entry> entries = arranged();
    if (std::ranges::equal(entries, records_, is_same_part, &RecordLayout::Entry::text)) return old_bytes_;
    if (has_shared_text_) throw Failure("some of its games share their lines");
    std::string text = layout().joined(entries);
    if (format_->recount != nullptr && slots_.size() != records_.size()) {
      std::string preamble = text.substr(0, static_cast<std::size_t>(records_[0].data() - stored_->text().data()));
      format_->recount(preamble, slots_.size());
      text.replace(0, preamble.size(), preamble);
    }
    std::string bytes = stored_->encoded(std::move(text));
    read_back(bytes);
    return bytes;
  }

  static bool is_same_part(std::string_view a, std::string_view b) {
    return a.data() == b.data() && a.size() == b.size();
  }

  void take_own(const Games& games, const Game& game) {
    if (!stored_) begin_with(games, game);
    if (games.source().format != format_ || games.source().is_joined) throw Failure("it is several files joined");
    const std::string_view own = own_text(games.source(), game.record.text);
    const std::optional<std::uint64_t> offset = games.offset_of(own);
    const bool is_apart = offset && *offset >= next_offset_;
    has_shared_text_ |= !is_apart;
    records_.push_back(is_apart ? stored_->part(*offset, own.size()) : stored_->text().substr(0, records_.size()));
    if (is_apart) next_offset_ = *offset + own.size();
    Slot* slot = game.record.number < slots_by_number_.size()
                     ? slots_by_number_[static_cast<std::size_t>(game.record.number)]
                     : nullptr;
    if (slot == nullptr) return;
    slot->text = records_.back();
    if (slot->expected == Digest(game.record).whole()) return;
    with_draft(*slot,
               [&](const Game& wanted, const Digest& digest) { return form_->changed(game, wanted.record, digest); });
  }

  /// The file's reader is at hand only during the reading, so the games from elsewhere are spelled now.
  void begin_with(const Games& games, const Game& first) {
    format_ = games.source().format;
    if (games.source().name != without_compression(options_.path))
      throw Failure("flipbook writes no workbooks or archives");
    stored_ = std::make_unique<StoredText>(old_bytes_, *format_, options_.input, options_.path);
    const auto offset = static_cast<std::size_t>(games.offset_of(first.record.text).value_or(0));
    form_ = std::make_unique<OwnForm>(games.source(), first, stored_->decoded().substr(0, offset));
    if (options_.format != nullptr && !form_->is(*options_.format))
      throw Failure(
          fmt::format("it is not in the format {}, and a file is rewritten only in its own", options_.format->name));
    is_in_array_ = trim(stored_->decoded().substr(0, offset)).ends_with('[');
    for (Slot& slot : slots_) {
      if (slot.number != 0) continue;
      with_draft(slot, [&](const Game& game, const Digest& digest) {
        Aspects lost;
        OwnForm::Piece piece = form_->added(game, digest, options_.keeps_captions, lost);
        losses_.add(lost);
        return piece;
      });
    }
  }

  template <class Spell>
  void with_draft(Slot& slot, Spell spell) {
    InPlaceDraft draft{};
    drafts_.read_at(slot.draft_offset, reinterpret_cast<char*>(&draft), sizeof draft);
    std::string json(draft.json_bytes, '\0');
    drafts_.read_at(slot.draft_offset + sizeof draft, json.data(), json.size());
    const Reading wanted(*json_reader_, std::move(json));
    const OwnForm::Piece piece = spell(Game{wanted.record(), replay_one(wanted.record())}, draft.digest);
    slot.expected = piece.digest.whole();
    has_paragraphs_ |= slot.number == 0 && contains(piece.text, '\n') && format_->epilogue.empty();
    slot.text = pieces_.emplace_back(format_->is_binary ? piece.text : stored_->with_own_line_ends(piece.text));
  }

  RecordLayout layout() const {
    const std::string_view separator = format_->is_binary ? "" : is_in_array_ ? ",\n" : has_paragraphs_ ? "\n\n" : "\n";
    return {stored_->text(), records_, stored_->with_own_line_ends(separator)};
  }

  /// The file's own games take the places that they leave, in their new order or in their old.
  std::vector<RecordLayout::Entry> arranged() {
    // A format without a place for byes has no text for one.
    std::erase_if(slots_, [](const Slot& slot) { return slot.number == 0 && slot.text.empty(); });
    std::vector<Slot> own;
    std::ranges::copy_if(slots_, std::back_inserter(own), [](const Slot& slot) { return slot.number != 0; });
    if (options_.reorders && !std::ranges::is_sorted(own, {}, &Slot::number) && !layout().has_only_separators())
      throw Failure("there is text between its games, which another order would part from them");
    std::ranges::sort(own, {}, &Slot::number);
    std::vector<RecordLayout::Entry> entries;
    auto next = own.begin();
    for (Slot& slot : slots_) {
      const std::size_t place =
          slot.number == 0 ? RecordLayout::Entry::foreign : static_cast<std::size_t>(next->number - 1);
      if (slot.number != 0) slot = options_.reorders ? (++next, slot) : *next++;
      entries.push_back({place, slot.text});
    }
    return entries;
  }

  void read_back(std::string_view bytes) const {
    std::size_t count = 0;
    read(bytes, [&](const Games& /*games*/, const Game& game) {
      if (count == slots_.size() || slots_[count].expected != Digest(game.record).whole())
        throw Failure(
            fmt::format("game {} would then be read differently, since it depends on the text around it", count + 1));
      ++count;
    });
    if (count != slots_.size()) throw Failure("some of its games would then no longer be read");
  }

  InPlaceOptions options_;
  FileWatch watch_;
  std::shared_ptr<void> lock_;
  PackedOutput output_;
  std::unique_ptr<Reader> json_reader_ = jsonl_format.open({{"{}\n", {}, false}});
  Spool drafts_;
  std::vector<Slot> slots_;
  std::deque<std::string> pieces_;
  Losses losses_;

  std::string old_bytes_;
  const Format* format_ = nullptr;
  std::unique_ptr<StoredText> stored_;
  std::unique_ptr<OwnForm> form_;
  std::vector<Slot*> slots_by_number_;
  std::vector<std::string_view> records_;
  std::uint64_t next_offset_ = 0;
  bool has_shared_text_ = false;
  bool is_in_array_ = false;
  bool has_paragraphs_ = false;
};

}  // namespace

void draft_in_place(const Game& game, std::uint64_t number, Buffer& out) {
  const std::size_t start = out.size();
  out.repeat('\0', sizeof(InPlaceDraft));
  jsonl_format.write(game, out);
  const InPlaceDraft draft{number, out.size() - start - sizeof(InPlaceDraft), Digest(game.record)};
  std::memcpy(out.data() + start, &draft, sizeof draft);
}

std::unique_ptr<GameSink> open_in_place_sink(InPlaceOptions options) {
  return std::make_unique<InPlaceSink>(std::move(options));
}

}  // namespace flipbook
