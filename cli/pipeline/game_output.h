#pragma once

// Writing games, for convert, select and repair: the format, what is left out, and what is lost.

#include <memory>
#include <optional>
#include <string>

#include "cli/pipeline/game_command.h"

namespace flipbook::cli {

/// One task's games, written and waiting for their turn.
struct WrittenGames {
  Buffer bytes;
  Losses losses;
  Buffer rejects;
  std::string rejects_header;
  std::uint64_t left_out = 0;
  /// Some game that was left out is not whole among the rejects either.
  bool has_unkept_games = false;
  /// For changed copies of records.
  Batch scratch;
};

class GameOutput {
 public:
  explicit GameOutput(GameCommand& command) : command_(command) {}

  /// Adds `--to`, `--rejects`, `--lossless` and `--normalize`.
  void describe(Options& options, std::string_view usual_format);
  /// Whether `--to` or `-o` was given.
  bool is_asked_for() const { return !to_.empty() || !command_.output_path.empty(); }

  /// By `--to`, by the output's extension, or else the usual one. `keeps_captions` makes `text` hold names and
  /// comments, and leaves a file of score sheets one.
  const Format& choose_format(bool keeps_captions = false, bool fills_directory = false);
  void open();

  /// Any thread may call this. Returns what the game lost, or none if it was left out.
  std::optional<Aspects> write(const Games& games, const Game& game, WrittenGames& into, FindingList& findings) const;
  /// Takes the rejects and the losses, and leaves the bytes for the caller to give to `sink`.
  void account_for(WrittenGames& written);
  void deliver(WrittenGames& written);

  GameSink& sink() { return *sink_; }
  /// Finishes a sink, and commits its files unless that would lose something unasked.
  void close(GameSink& sink);
  /// Closes the sink that `open` made, if any, and sums up.
  void finish();

  /// Write illegal games too, where the format can hold them.
  bool keeps_invalid = false;
  /// Dropping games is the command's job, so it may do that to one of its inputs.
  bool filters_in_place = false;

 private:
  void reject(const Games& games, const Game& game, WrittenGames& into) const;
  void refuse_losses() const;

  GameCommand& command_;
  std::string_view usual_format_;
  std::string to_;
  std::string rejects_path_;
  bool is_lossless_ = false;
  bool normalizes_ = false;

  const Format* format_ = nullptr;
  std::unique_ptr<GameSink> sink_;
  std::optional<Output> rejects_;
  Losses losses_;
  std::string rejects_header_;
  std::uint64_t left_out_ = 0;
  bool has_unkept_games_ = false;
};

}  // namespace flipbook::cli
