#include "formats/write/in_place.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <unordered_set>

#include "core/analysis/orientation.h"
#include "core/base/key_table.h"
#include "core/base/unicode.h"
#include "core/base/wording.h"
#include "formats/packing/walker.h"
#include "formats/read/read_games.h"
#include "formats/read/recognise.h"

namespace flipbook {
namespace {

/// Calls `visit` for each word that may tell the reader of a file something. Moves, numbers and escapes do not.
template <class Visit>
void for_each_telling_word(std::string_view text, Visit visit) {
  const auto is_in_word = [](char c) { return is_alphanumeric(c) || !is_ascii(c) || c == '\\' || c == '&'; };
  while (take_while(text, std::not_fn(is_in_word)), !text.empty()) {
    const std::string_view word = take_while(text, is_in_word);
    const bool is_property_name = text.starts_with('[') && std::ranges::all_of(word, is_upper);
    if (word.size() < 2 || is_property_name || word.find_first_of("0123456789\\&") != std::string_view::npos) continue;
    const std::string plain = folded(word);
    if (!is_one_of(plain, {"pa", "ps", "pass", "vs", "result"}) && !find_field(plain))
      visit(word, KeyTable::hash_of(plain));
  }
}

bool leaves_text_unread(const Problem& problem) {
  return problem.fault == Fault::ignored_text || problem.fault == Fault::unread_result;
}

/// Writes a file's games to nowhere, and notes what would become of them.
class Trial {
 public:
  Trial(const Format& format, bool normalizes) : format_(format), normalizes_(normalizes) {
    keep_words(format.prologue);
    keep_words(format.epilogue);
  }

  void add(const Games& games, const Game& game) {
    if (game.record.number == 1) note_columns(games.source().reader->header_line());
    // Whether a game may be left out is the writer's business.
    if (!refusal_of(format_, game).empty()) return keep_words(game.record.text);
    for (const Problem& problem : game.record.details->problems) {
      if (leaves_text_unread(problem)) note_loss(fmt::format("the text of the warning '{}'", to_string(problem.fault)));
    }
    written_.clear();
    Aspects lost = write_game(format_, game, written_);
    lost.add(Aspect::result, game.record.result.is_known() && !format_.holds.has(Aspect::result));
    if (normalizes_ && normalizing_symmetry(game.record) != Symmetry::identity) {
      turned_.clear();
      RecordBuilder builder(turned_);
      lost = lost | (aspects_of(game) -
                     aspects_of({turned(game.record, normalizing_symmetry(game.record), builder), game.verdict}));
    }
    lost.for_each([&](Aspect aspect) { note_loss(std::string(to_string(aspect))); });
    keep_words(written_.view());
  }

  /// Looks for words of the file that are in no game's new text.
  void compare(Source& text) {
    std::string pending;
    std::string piece(64 << 10, '\0');
    for (bool has_ended = false; !has_ended && losses_.size() < most_losses;) {
      const std::size_t got = text.read(piece.data(), piece.size());
      has_ended = got == 0;
      pending.append(piece, 0, got);
      const std::size_t whole = has_ended ? pending.size() : pending.find_last_of(" \n]") + 1;
      for_each_telling_word(std::string_view(pending).substr(0, whole), [&](std::string_view word, std::uint64_t hash) {
        if (!words_.contains(hash)) note_loss(quoted_briefly(word));
      });
      pending.erase(0, whole);
    }
  }

  const std::vector<std::string>& losses() const { return losses_; }

 private:
  static constexpr std::size_t most_losses = 4;

  void keep_words(std::string_view text) {
    if (!format_.is_binary)
      for_each_telling_word(text, [this](std::string_view /*word*/, std::uint64_t hash) { words_.insert(hash); });
  }

  /// A column may be headed by a sign, and hold only numbers.
  void note_columns(std::string_view header) {
    const std::string own = ',' + folded(format_.prologue) + ',';
    while (!header.empty()) {
      const std::string_view heading = trim(take_while(header, [](char c) { return !contains(",;\t", c); }), "\"");
      header.remove_prefix(header.empty() ? 0 : 1);
      if (!contains(own, ',' + folded(heading) + ',')) note_loss("the column " + quoted_briefly(heading));
    }
  }

  void note_loss(std::string what) {
    if (losses_.size() < most_losses && std::ranges::count(losses_, what) == 0) losses_.push_back(std::move(what));
  }

  const Format& format_;
  bool normalizes_;
  Buffer written_;
  Batch turned_;
  std::unordered_set<std::uint64_t> words_;
  std::vector<std::string> losses_;
};

void for_each_game_in(const InputOptions& input, const VisitGame& visit) {
  DeafObserver observer;
  read_games({.input = input, .review = {.only_counts = true}, .threads = 1}, observer, visiting_tasks(visit));
}

Recognised recognise_file(Walker& walker, const InputOptions& input) {
  std::optional<InputFile> file = walker.next();
  return file ? recognise(std::move(file->bytes), input.paths[0], input.format, input.encoding, false) : Recognised{};
}

std::vector<std::string> losses_in(const Format& format, const InputOptions& input, bool normalizes) {
  Trial trial(format, normalizes);
  for_each_game_in(input, [&](const Games& games, const Game& game) { trial.add(games, game); });
  Walker walker(input.paths);
  const Recognised file = recognise_file(walker, input);
  if (trial.losses().empty() && !format.is_binary && file.format != nullptr && !file.format->is_binary)
    trial.compare(*file.bytes);
  if (trial.losses().empty() && file.decoding && (file.decoding->is_guessed || file.decoding->is_lossy))
    return {"text whose encoding is not certain (--encoding names it)"};
  return trial.losses();
}

/// Writes each game's own line again, which keeps a list exactly as it was typed.
constinit const Format own_lines_format{
    .name = "text", .holds = Aspects::all(), .write = [](const Game& game, Buffer& out) {
      out << trim(game.record.text) << '\n';
      return Aspects{};
    }};

bool has_a_line_for_each_game(const InputOptions& input) {
  bool has_lines = true;
  for_each_game_in(input, [&](const Games& games, const Game& game) {
    has_lines &= games.source().format == &text_format && !contains(trim(game.record.text), '\n') &&
                 !game.record.details->malformed;
  });
  return has_lines && losses_in(own_lines_format, input, false).empty();
}

/// By its moves, and by its players unless `has_names` is false.
std::uint64_t hash_of(const Record& record, bool has_names) {
  std::string scratch;
  std::string identity(record.details->malformed ? record.text : identity_of(record, scratch));
  if (has_names) identity += folded(record[Field::black]) + '\n' + folded(record[Field::white]);
  return KeyTable::hash_of(identity);
}

}  // namespace

const Format& format_for_rewriting(const std::string& path, InputOptions input, Rewriting how) {
  input.paths = {path};
  input.moves_texts.clear();
  input.memory_files.clear();
  Walker walker(input.paths);
  const Format* format = how.format != nullptr ? how.format : recognise_file(walker, input).format;
  if (format == nullptr || !format->can_write())
    throw UsageError(
        fmt::format("'{}' is an input, and cannot be written in its own format; write to another file", path));
  if (format == &text_format && how.only_picks && has_a_line_for_each_game(input)) return own_lines_format;
  if (format == &text_format && (how.keeps_captions || !losses_in(text_format, input, how.normalizes).empty()))
    format = &captioned_text_format;
  const std::vector<std::string> losses = losses_in(*format, input, how.normalizes);
  if (losses.empty()) return *format;
  throw UsageError(fmt::format("'{}' is an input, and rewriting it would lose or change {}; write to another file",
                               path, first_few(losses, losses.size())));
}

EarlierGames::EarlierGames(const std::string& path) {
  for_each_game_in({.paths = {path}}, [this](const Games& games, const Game& game) {
    // A binary format may have cut the names.
    hashes_.push_back(hash_of(game.record, !games.source().format->is_binary && !players_of(game.record).empty()));
  });
  std::ranges::sort(hashes_);
  hashes_.erase(std::unique(hashes_.begin(), hashes_.end()), hashes_.end());
  is_written_ = std::vector<std::atomic<bool>>(hashes_.size());
}

void EarlierGames::mark(std::uint64_t hash) const {
  const auto found = std::lower_bound(hashes_.begin(), hashes_.end(), hash);
  if (found != hashes_.end() && *found == hash) is_written_[static_cast<std::size_t>(found - hashes_.begin())] = true;
}

void EarlierGames::note_written(const Record& record) const {
  mark(hash_of(record, true));
  mark(hash_of(record, false));
}

std::size_t EarlierGames::count_unwritten() const {
  return static_cast<std::size_t>(std::count(is_written_.begin(), is_written_.end(), false));
}

}  // namespace flipbook
