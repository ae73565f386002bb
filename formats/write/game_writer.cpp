#include "formats/write/game_writer.h"

#include <fmt/format.h>

#include <utility>

#include "core/analysis/correction.h"
#include "core/analysis/orientation.h"
#include "core/base/limits.h"
#include "core/base/per_thread.h"
#include "core/base/wording.h"
#include "core/replay/replay.h"
#include "formats/packing/output_kind.h"
#include "formats/write/in_place.h"

namespace flipbook {

GameWriter::GameWriter(JobContext& job, WriteOptions options, Files files) : job_(job), options_(std::move(options)) {
  const std::string& path = options_.path;
  choose_format(files);
  if (files == Files::one) guard_replacement(job_.guard().claim_for_games(path));
  if (!options_.rejects_path.empty()) rejects_ = job_.open_output(options_.rejects_path);
  if (files == Files::parts) return;
  if (format_->is_binary && (path.empty() || path == "-") && os::is_terminal(os::Stream::output))
    throw UsageError(fmt::format("{} is binary; give a file with -o", format_->name));
  sink_ = open_sink(*format_, path, job_.options().thread_count());
}

GameWriter::~GameWriter() = default;

void GameWriter::choose_format(Files files) {
  const std::string& path = options_.path;
  format_ = options_.format != nullptr ? options_.format : writable_format_of_path(path);
  if (format_ != nullptr && !format_->can_write())
    throw UsageError(fmt::format("{} is only read, not written", format_->name));
  if (format_ == nullptr && files == Files::one && names_directory(path))
    throw UsageError(fmt::format("'{}' is a directory; --to wthor fills one with a file for each year", path));
  if (format_ == nullptr && !kind_of_name(path).empty() && !path.starts_with("/dev/")) {
    throw UsageError(fmt::format("no format that is written has the extension .{}; name one with --to: {}",
                                 kind_of_name(path), either_of(writable_format_names())));
  }
  if (format_ == nullptr) format_ = options_.usual_format;
  if (format_ == &text_format && options_.keeps_captions) format_ = &captioned_text_format;
}

void GameWriter::guard_replacement(WriteGuard::Relation relation) {
  const std::string& path = options_.path;
  const os::FileStatus status = os::status_of(path);
  // A sink that fills a directory looks after the games there itself.
  if (relation == WriteGuard::Relation::found_input && status.is_regular())
    earlier_games_ = std::make_unique<EarlierGames>(path);
  if (relation != WriteGuard::Relation::named_input) return;
  if (!job_.options().filters.empty() && !options_.filters_in_place && !options_.writes_unfiltered)
    throw UsageError(fmt::format(
        "'{}' is an input, and would lose the games that the filter leaves out; write to another file", path));
  in_place_ = status;
  if (!status.is_regular()) return;
  const InputOptions& input = job_.options().input;
  const bool only_picks = options_.filters_in_place && !options_.normalizes && input.paths.size() == 1 &&
                          input.moves_texts.empty() && input.memory_files.empty();
  format_ =
      &format_for_rewriting(path, input, {options_.format, options_.keeps_captions, options_.normalizes, only_picks});
}

void GameWriter::reject(const Games& games, const Game& game, WrittenGames& into) const {
  ++into.left_out;
  const bool is_cut = game.record.text.size() >= limits::record_bytes / 2 && game.record.details->malformed;
  into.has_unkept_games |= !rejects_ || is_cut;
  if (!rejects_) return;
  into.rejects_header = games.source().reader->header_line();
  if (games.source().format->is_binary) {
    captioned_text_format.write(game, into.rejects);
    return;
  }
  const std::string_view text = game.record.text.substr(0, game.record.text.find_last_not_of('\n') + 1);
  into.rejects << text << (contains(text, '\n') ? "\n\n" : "\n");
}

std::string_view GameWriter::refusal_for(const Game& game) const {
  return game.verdict.is_sound() || options_.keeps_invalid ? refusal_of(*format_, game) : "it is faulty";
}

Aspects GameWriter::write_accepted(const Game& game, Buffer& out) const {
  if (earlier_games_) earlier_games_->note_written(game.record);
  const Symmetry symmetry =
      options_.normalizes && game.verdict.moves > 0 ? normalizing_symmetry(game.record) : Symmetry::identity;
  if (symmetry == Symmetry::identity) return write_game(*format_, game, out);
  FLIPBOOK_PER_THREAD(turned_records, Batch);
  turned_records.clear();
  RecordBuilder builder(turned_records);
  const Game image{turned(game.record, symmetry, builder), game.verdict};
  return write_game(*format_, image, out) | (aspects_of(game) - aspects_of(image));
}

const Record* GameWriter::writable_copy(const Game& game, WrittenGames& into) const {
  if (!game.record.details->malformed || !options_.keeps_invalid || !why_beyond_repair(game).empty()) return nullptr;
  RecordBuilder builder(into.scratch);
  const Record& record = with_unknown_moves(game.record, builder);
  return record.details->malformed ? nullptr : &record;
}

std::optional<Aspects> GameWriter::write(const Games& games, const Game& game, WrittenGames& into,
                                         FindingList& findings) const {
  if (const Record* record = writable_copy(game, into)) [[unlikely]]
    return write(games, {*record, replay_plainly(*record).verdict}, into, findings);
  const std::string_view refusal = refusal_for(game);
  if (refusal.empty()) [[likely]]
    return write_accepted(game, into.bytes);
  if ((game.verdict.is_sound() || options_.keeps_invalid) && !game.record.details->malformed) {
    findings.add(games, game,
                 {Fault::unwritable, game.verdict.is_sound() ? Severity::error : Severity::warning,
                  "left out: " + std::string(refusal)});
  }
  reject(games, game, into);
  return std::nullopt;
}

void GameWriter::add(const Games& games, const Game& game, WrittenGames& into, FindingList& findings) const {
  if (const std::optional<Aspects> lost = write(games, game, into, findings)) into.losses.add(*lost);
}

std::string_view GameWriter::add(const Game& game, WrittenGames& into) const {
  if (const Record* record = writable_copy(game, into)) return add({*record, replay_plainly(*record).verdict}, into);
  const std::string_view refusal = refusal_for(game);
  if (refusal.empty()) {
    into.losses.add(write_accepted(game, into.bytes));
    return {};
  }
  ++into.left_out;
  into.has_unkept_games |= !rejects_;
  if (rejects_)
    game.record.text.empty() ? void(jsonl_format.write(game, into.rejects))
                             : void(into.rejects << trim(game.record.text) << "\n\n");
  return refusal;
}

void GameWriter::refuse_losses() const {
  if (!options_.is_lossless) return;
  if (has_unkept_games_)
    throw Failure(rejects_ ? "--lossless: a record is too large to keep whole"
                           : "--lossless: a game would be left out; --rejects FILE would keep it");
  std::string names;
  for (std::size_t i = 0; i < aspect_count; ++i) {
    const auto aspect = static_cast<Aspect>(i);
    if (summary_.losses[aspect] > 0) names += fmt::format("{}{}", names.empty() ? "" : ", ", to_string(aspect));
  }
  if (!names.empty()) throw Failure(fmt::format("--lossless: {} cannot hold {}", format_->name, names));
}

void GameWriter::account_for(WrittenGames& written) {
  summary_.losses.add(std::exchange(written.losses, {}));
  summary_.left_out += std::exchange(written.left_out, 0);
  has_unkept_games_ |= written.has_unkept_games;
  refuse_losses();
  // A table's rows mean nothing without its header.
  if (rejects_ && !written.rejects.empty() && !written.rejects_header.empty() &&
      written.rejects_header != rejects_header_) {
    rejects_header_ = written.rejects_header;
    rejects_->write(rejects_header_ + '\n');
  }
  if (rejects_) rejects_->write(written.rejects.view());
  written.rejects.clear();
  written.scratch.clear();
}

void GameWriter::deliver(WrittenGames& written) {
  account_for(written);
  append(written.bytes.view());
  written.bytes.clear();
}

void GameWriter::start_part(const std::string& path) {
  if (sink_) close();
  os::make_directories(std::string(directory_of(path)));
  sink_ = open_sink(*format_, options_.path = path, job_.options().thread_count());
}

void GameWriter::close() {
  const std::string& path = options_.path;
  const std::unique_ptr<GameSink> sink = std::move(sink_);
  std::vector<Output*> files = sink->finish();
  summary_.losses.add(sink->losses());
  refuse_losses();
  if (has_unkept_games_ && in_place_) {
    job_.fail(
        "the output is also the input, and would lose the games that are left out; keep them with --rejects FILE");
  } else if (has_unkept_games_ && options_.keeps_all) {
    throw Failure("a game cannot be written, so nothing is; keep such games with --rejects FILE, or repair them first");
  }
  if (in_place_ && in_place_->is_regular() && os::status_of(path) != *in_place_)
    job_.fail(path + " was changed by another program meanwhile");
  if (const std::size_t lost = earlier_games_ ? earlier_games_->count_unwritten() : 0; lost > 0) {
    job_.fail(fmt::format(
        "{} lies among the inputs and is not read, so it would lose {}; give it as an input to keep them, or remove it",
        path, counted(lost, "game")));
  }
  if (const std::string lost = sink->unnamed_losses(); !lost.empty() && !in_place_)
    job_.fail(lost + "; to add to a year, give the directory as input too, and to replace one, remove its file first");
  if (!job_.may_commit(path, sink->replaces_file())) return;
  if (rejects_) files.insert(files.begin(), rejects_.get());
  Output::commit_together(files);
  for (const std::string& note : sink->notes()) job_.note(note);
}

WriteSummary GameWriter::finish() {
  if (sink_) {
    close();
  } else if (rejects_) {
    job_.commit(*rejects_);
  }
  if (!summary_.losses.empty())
    job_.note(fmt::format("{} does not hold these, so they are lost or changed: {}", format_->name,
                          summary_.losses.summary()));
  if (summary_.left_out > 0) {
    job_.note("left out " + counted(summary_.left_out, "game"),
              rejects_ ? "see " + options_.rejects_path : "--rejects FILE would keep their text");
  }
  return summary_;
}

}  // namespace flipbook
