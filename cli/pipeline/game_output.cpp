#include "cli/pipeline/game_output.h"

#include <fmt/format.h>

#include "core/analysis/correction.h"
#include "core/analysis/orientation.h"
#include "core/limits.h"
#include "core/replay/replay.h"
#include "formats/io/failure.h"
#include "formats/io/packing.h"

namespace flipbook::cli {

void GameOutput::describe(Options& options, std::string_view usual_format) {
  usual_format_ = usual_format;
  options.choice("--to", "NAME",
                 fmt::format("The format to write; by default the output's extension, or else {}.", usual_format),
                 format_names(), to_);
  options.text("--rejects", "FILE", "Keep the source text of the games that are left out here.", rejects_path_);
  options.flag("--lossless", "Refuse, rather than lose anything that the format cannot hold.", is_lossless_);
  options.flag("--normalize", "Turn each game so that it opens with f5.", normalizes_);
}

const Format& GameOutput::choose_format(bool keeps_captions, bool fills_directory) {
  const std::string& path = command_.output_path;
  command_.writes_games_ = true;
  format_ = to_.empty() ? format_of_path(path) : find_format(to_);
  const std::string_view extension = extension_of(without_compression(path));
  if (format_ == nullptr && !fills_directory && (path.ends_with('/') || is_directory(path)))
    throw UsageError(fmt::format("'{}' is a directory; --to wthor fills one with a file for each year", path));
  if (format_ == nullptr && !extension.empty() && !path.starts_with("/dev/")) {
    throw UsageError(
        fmt::format("no format has the extension .{}; name one with --to: {}", extension, either_of(format_names())));
  }
  if (format_ == nullptr) format_ = find_format(usual_format_);
  if (command_.filters.any() && !filters_in_place && command_.is_input(path))
    throw UsageError(fmt::format(
        "'{}' is an input, and would lose the games that the filter leaves out; write to another file", path));
  if (keeps_captions && to_.empty() && command_.is_input(path) && format_in(path) == &grid_format)
    format_ = &grid_format;
  if (format_ == &text_format && keeps_captions) format_ = &captioned_text_format;
  if (!rejects_path_.empty()) {
    command_.demand_own_file(rejects_path_);
    rejects_.emplace(rejects_path_);
  }
  return *format_;
}

void GameOutput::open() {
  const std::string& path = command_.output_path;
  if (format_->is_binary && (path.empty() || path == "-") && is_terminal(Stream::output)) {
    throw UsageError(fmt::format("{} is binary; give a file with -o", format_->name));
  }
  sink_ = open_sink(*format_, path);
}

void GameOutput::reject(const Games& games, const Game& game, WrittenGames& into) const {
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

std::optional<Aspects> GameOutput::write(const Games& games, const Game& game, WrittenGames& into,
                                         FindingList& findings) const {
  if (keeps_invalid && game.record.details->malformed && why_beyond_repair(game).empty()) [[unlikely]] {
    RecordBuilder builder(into.scratch);
    const Record& record = with_unknown_moves(game.record, builder);
    if (!record.details->malformed) return write(games, {record, replay_plainly(record).verdict}, into, findings);
  }
  const bool is_wanted = game.verdict.is_sound() || keeps_invalid;
  const std::string_view refusal = is_wanted ? refusal_of(*format_, game) : "";
  if (!is_wanted || !refusal.empty()) [[unlikely]] {
    if (is_wanted && !game.record.details->malformed) {
      findings.add(games, game,
                   {Fault::unwritable, game.verdict.is_sound() ? Severity::error : Severity::warning,
                    "left out: " + std::string(refusal)});
    }
    reject(games, game, into);
    return std::nullopt;
  }
  const Symmetry symmetry =
      normalizes_ && game.verdict.moves > 0 ? normalizing_symmetry(game.record) : Symmetry::identity;
  if (symmetry == Symmetry::identity) return write_game(*format_, game, into.bytes);
  thread_local Batch turned_records;
  turned_records.clear();
  RecordBuilder builder(turned_records);
  const Game image{turned(game.record, symmetry, builder), game.verdict};
  return write_game(*format_, image, into.bytes) | (aspects_of(game) - aspects_of(image));
}

void GameOutput::refuse_losses() const {
  if (!is_lossless_) return;
  if (has_unkept_games_)
    throw Failure(rejects_ ? "--lossless: a record is too large to keep whole"
                           : "--lossless: a game would be left out; --rejects FILE would keep it");
  if (losses_.empty()) return;
  std::string names;
  for (std::size_t i = 0; i < aspect_count; ++i) {
    const auto aspect = static_cast<Aspect>(i);
    if (losses_[aspect] > 0) names += fmt::format("{}{}", names.empty() ? "" : ", ", to_string(aspect));
  }
  throw Failure(fmt::format("--lossless: {} cannot hold {}", format_->name, names));
}

void GameOutput::account_for(WrittenGames& written) {
  losses_.add(std::exchange(written.losses, {}));
  left_out_ += std::exchange(written.left_out, 0);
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

void GameOutput::deliver(WrittenGames& written) {
  account_for(written);
  sink_->add(written.bytes.view());
  written.bytes.clear();
}

void GameOutput::close(GameSink& sink) {
  std::vector<Output*> files = sink.finish();
  losses_.add(sink.losses());
  refuse_losses();
  if (has_unkept_games_ && command_.is_input(command_.output_path)) {
    command_.fail(
        "the output is also the input, and would lose the games that are left out; keep them with --rejects FILE");
  }
  if (const std::string lost = sink.unnamed_losses(); !lost.empty() && !command_.is_input(command_.output_path))
    command_.fail(lost +
                  "; to add to a year, give the directory as input too, and to replace one, remove its file first");
  if (!command_.may_commit(sink.replaces_file())) return;
  if (rejects_) files.insert(files.begin(), &*rejects_);
  Output::commit_together(files);
  for (const std::string& note : sink.notes()) print_note(note);
}

void GameOutput::finish() {
  if (sink_) close(*sink_);
  if (!losses_.empty())
    print_note(
        fmt::format("{} does not hold these, so they are lost or changed: {}", format_->name, losses_.summary()));
  if (left_out_ > 0) {
    print_note(fmt::format("left out {}; {}", counted(left_out_, "game"),
                           rejects_ ? "see " + rejects_path_ : "--rejects FILE would keep their text"));
  }
}

}  // namespace flipbook::cli
