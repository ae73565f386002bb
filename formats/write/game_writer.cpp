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
#include "formats/read/input.h"
#include "formats/write/earlier_games.h"
#include "formats/write/in_place/in_place_sink.h"

namespace flipbook {

namespace {

/// Null if it has none that can be told.
const Format* format_of_file(const std::string& path, const InputOptions& like) {
  InputOptions options = like;
  options.paths = {path};
  options.moves_texts.clear();
  options.memory_files.clear();
  Input input(std::move(options));
  InputBlock block;
  while (input.next(block) && !block.source) {
  }
  return block.source ? block.source->format : nullptr;
}

}  // namespace

GameWriter::GameWriter(JobContext& job, WriteOptions options, Files files) : job_(job), options_(std::move(options)) {
  files == Files::one ? open_file() : choose_format(files);
  if (!options_.rejects_path.empty()) rejects_ = std::make_unique<RejectsFile>(job_, options_.rejects_path);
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

void GameWriter::open_file() {
  const std::string& path = options_.path;
  const WriteGuard::Relation relation = job_.guard().claim_for_games(path);
  const bool is_file = os::status_of(path).is_regular();
  if (relation == WriteGuard::Relation::found_input && is_file) earlier_games_ = std::make_unique<EarlierGames>(path);
  if (relation != WriteGuard::Relation::named_input || !is_file) choose_format(Files::one);
  const auto lies_in_output = [&](const std::string& input) {
    return format_of_path(input) == format_ &&
           os::status_of(path_in(directory_of(input), ".")).id == os::status_of(path).id;
  };
  is_in_place_ = relation == WriteGuard::Relation::named_input ||
                 (is_directory(path) && std::ranges::any_of(job_.options().input.paths, lies_in_output));
  if (is_in_place_ && !job_.options().filters.empty() && !options_.filters_in_place && !options_.writes_unfiltered)
    throw UsageError(fmt::format(
        "'{}' is an input, and would lose the games that the filter leaves out; write to another file", path));
  if ((path.empty() || path == "-") && format_->is_binary && os::is_terminal(os::Stream::output))
    throw UsageError(fmt::format("{} is binary; give a file with -o", format_->name));
  is_in_place_&& is_file ? open_in_place() : open_own_sink();
}

void GameWriter::open_in_place() {
  const std::string& path = options_.path;
  const InputOptions& input = job_.options().input;
  const Format* own = format_of_file(path, input);
  if (own == nullptr || (own->guards_own_files && options_.format != nullptr && options_.format != own))
    throw UsageError(
        fmt::format("'{}' is an input, and cannot be written in its own format; write to another file", path));
  format_ = own;
  if (own->guards_own_files) return open_own_sink();
  for (const std::string& name : input.paths) {
    const os::FileStatus status = name == "-" ? os::File::standard(os::Stream::input).status() : os::status_of(name);
    if (status.id == os::status_of(path).id) replaced_sources_.push_back(name == "-" ? "<stdin>" : name);
  }
  sink_ = open_in_place_sink(
      {path, input, options_.format, options_.keeps_captions, options_.reorders, job_.options().thread_count()});
}

void GameWriter::open_own_sink() {
  const int threads = job_.options().thread_count();
  sink_ = open_sink(*format_, options_.path, threads);
  const auto is_input = [this](const std::string& file) {
    const auto is_named = [this](const std::string& path) { return job_.guard().is_named_input(path); };
    return is_in_place_ && (is_named(file) || is_named(options_.path));
  };
  sink_->start({is_input, options_.filters_in_place, threads});
}

void GameWriter::reject(const Game& game, const Provenance& from, WrittenGames& into) const {
  ++into.left_out;
  const bool is_cut = game.record.text.size() >= limits::record_bytes / 2 && game.record.details->malformed;
  into.has_unkept_games |= !rejects_ || is_cut;
  if (!rejects_) return;
  Buffer out;
  const std::string_view text = game.record.text.substr(0, game.record.text.find_last_not_of('\n') + 1);
  if (from.format != nullptr && from.format->is_binary) {
    // A faulty sheet's moves stop at its first gap.
    RecordBuilder builder(into.scratch);
    const bool has_gaps = game.record.details->sheet != nullptr && game.record.details->malformed;
    captioned_text_format.write({has_gaps ? with_unknown_moves(game.record, builder) : game.record, game.verdict}, out);
  } else if (text.empty()) {
    jsonl_format.write(game, out);
  } else {
    out << text << (contains(text, '\n') ? "\n\n" : "\n");
  }
  into.rejects.push_back({std::string(out.view()), std::string(text.empty() ? "" : from.header_line)});
}

Aspects GameWriter::write_accepted(const Game& game, const Provenance& from, Buffer& out) const {
  const auto write = [&](const Game& ready) {
    return replaced_sources_.empty() ? write_game(*format_, ready, out)
                                     : (draft_in_place(ready, from.number_in_output, out), Aspects{});
  };
  if (earlier_games_) earlier_games_->note_written(game.record);
  const Symmetry symmetry =
      options_.normalizes && game.verdict.moves > 0 ? normalizing_symmetry(game.record) : Symmetry::identity;
  if (symmetry == Symmetry::identity) return write(game);
  FLIPBOOK_PER_THREAD(turned_records, Batch);
  turned_records.clear();
  RecordBuilder builder(turned_records);
  const Game image{turned(game.record, symmetry, builder), game.verdict};
  const Aspects lost = aspects_of(game) - aspects_of(image);
  if (from.number_in_output != 0 && !lost.empty())
    throw Failure(fmt::format("{} is an input, and game {} would lose its {} if it were turned; write to another file",
                              options_.path, from.number_in_output, to_string(lost)));
  return write(image) | lost;
}

const Record* GameWriter::writable_copy(const Game& game, WrittenGames& into) const {
  if (!game.record.details->malformed || !options_.keeps_invalid || !why_beyond_repair(game).empty()) return nullptr;
  RecordBuilder builder(into.scratch);
  const Record& record = with_unknown_moves(game.record, builder);
  return record.details->malformed ? nullptr : &record;
}

GameWriter::Outcome GameWriter::accept_or_reject(const Game& game, const Provenance& from, WrittenGames& into) const {
  // A game that stays in its file keeps its text, whatever is wrong with it.
  const bool stays = from.number_in_output != 0;
  if (const Record* record = stays ? nullptr : writable_copy(game, into)) [[unlikely]]
    return accept_or_reject({*record, replay_one(*record)}, from, into);
  const std::string_view refusal = !game.verdict.is_sound() && !options_.keeps_invalid ? "it is faulty"
                                   : stays                                             ? std::string_view()
                                                                                       : refusal_of(*format_, game);
  if (refusal.empty()) [[likely]]
    return {write_accepted(game, from, into.bytes)};
  reject(game, from, into);
  return {.refusal = refusal};
}

std::optional<Aspects> GameWriter::write(const Games& games, const Game& game, WrittenGames& into,
                                         FindingList& findings) const {
  const InputSource& source = games.source();
  const Provenance from{source.format, rejects_ ? source.reader->header_line() : std::string_view(),
                        replaces(source.name) ? game.record.number : 0};
  const Outcome outcome = accept_or_reject(game, from, into);
  if (outcome.refusal.empty()) [[likely]]
    return outcome.lost;
  if ((game.verdict.is_sound() || options_.keeps_invalid) && !game.record.details->malformed) {
    findings.add(games, game,
                 {Fault::unwritable, game.verdict.is_sound() ? Severity::error : Severity::warning,
                  "left out: " + std::string(outcome.refusal)});
  }
  return std::nullopt;
}

void GameWriter::add(const Games& games, const Game& game, WrittenGames& into, FindingList& findings) const {
  if (const std::optional<Aspects> lost = write(games, game, into, findings)) into.losses.add(*lost);
}

std::string_view GameWriter::add(const Game& game, const Provenance& from, WrittenGames& into) const {
  const Outcome outcome = accept_or_reject(game, from, into);
  into.losses.add(outcome.lost);
  return outcome.refusal;
}

void GameWriter::refuse_losses() const {
  if (!options_.is_lossless) return;
  if (has_unkept_games_)
    throw Failure(rejects_ ? "--lossless: a record is too large to keep whole"
                           : "--lossless: a game would be left out; --rejects FILE would keep it");
  Aspects lost;
  for (std::size_t i = 0; i < aspect_count; ++i)
    lost.add(static_cast<Aspect>(i), summary_.losses[static_cast<Aspect>(i)] > 0);
  if (!lost.empty()) throw Failure(fmt::format("--lossless: {} cannot hold {}", format_->name, to_string(lost)));
}

void GameWriter::account_for(WrittenGames& written) {
  summary_.losses.add(std::exchange(written.losses, {}));
  summary_.left_out += std::exchange(written.left_out, 0);
  has_unkept_games_ |= written.has_unkept_games;
  refuse_losses();
  for (const Reject& reject : written.rejects) rejects_->add(reject, is_in_place_);
  written.rejects.clear();
  written.scratch.clear();
}

void GameWriter::append(std::string_view games) {
  has_written_ |= !games.empty();
  sink_->add(games);
}

void GameWriter::deliver(WrittenGames& written) {
  account_for(written);
  append(written.bytes.view());
  written.bytes.clear();
}

void GameWriter::start_part(const std::string& path) {
  if (sink_) close();
  os::make_directories(std::string(directory_of(path)));
  options_.path = path;
  open_own_sink();
}

void GameWriter::refuse_lost_games() {
  const std::string& path = options_.path;
  if (has_unkept_games_ && is_in_place_) {
    job_.fail(
        "the output is also the input, and would lose the games that are left out; keep them with --rejects FILE");
  } else if (has_unkept_games_ && options_.keeps_all) {
    throw Failure("a game cannot be written, so nothing is; keep such games with --rejects FILE, or repair them first");
  }
  if (const std::size_t lost = earlier_games_ ? earlier_games_->count_unwritten() : 0; lost > 0) {
    job_.fail(fmt::format(
        "{} lies among the inputs and is not read, so it would lose {}; give it as an input to keep them, or remove it",
        path, counted(lost, "game")));
  }
  if (!has_written_) job_.refuse_to_empty(path);
}

void GameWriter::close() {
  const std::string& path = options_.path;
  const std::unique_ptr<GameSink> sink = std::move(sink_);
  refuse_lost_games();
  // After a failure the sink would only name its consequences.
  if (job_.has_failed() && (is_in_place_ || os::status_of(path).is_regular()) && !os::File::inherited(path))
    return void(job_.may_commit(path, true));
  std::vector<Output*> files = sink->finish();
  summary_.losses.add(sink->losses());
  refuse_losses();
  if (!job_.may_commit(path, sink->replaces_file())) return;
  if (rejects_) files.insert(files.begin(), &rejects_->finish());
  Output::commit_together(files);
  for (const std::string& note : sink->notes()) job_.note(note);
}

WriteSummary GameWriter::finish() {
  if (sink_) {
    close();
  } else if (rejects_) {
    Output& file = rejects_->finish();
    if (job_.may_commit(file.name(), file.replaces_file())) file.commit();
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
