#pragma once

// The one way to write games: the format, what is left out, what is lost, and what may be replaced.

#include "formats/write/rejects.h"

namespace flipbook {

class EarlierGames;

struct WriteOptions {
  /// Empty for standard output.
  std::string path;
  /// Null to go by the path's extension, or else to take `usual_format`.
  const Format* format = nullptr;
  const Format* usual_format = &text_format;
  /// Where to keep the source text of the games that are left out.
  std::string rejects_path;
  /// Refuse, rather than lose anything that the format cannot hold.
  bool is_lossless = false;
  /// Turn each game so that it opens with f5.
  bool normalizes = false;
  /// Write illegal games too, where the format can hold them.
  bool keeps_invalid = false;
  /// Fail, rather than leave out a game that is not kept among the rejects either.
  bool keeps_all = false;
  /// `text` is written with names, results and comments.
  bool keeps_captions = false;
  /// Dropping games is the job's purpose, so it may do that to one of its inputs.
  bool filters_in_place = false;
  /// The filters only choose the games to change.
  bool writes_unfiltered = false;
  /// The job puts the games in a new order, also those of a file that it replaces.
  bool reorders = false;
};

/// One task's games, written and waiting for their turn.
struct WrittenGames {
  Buffer bytes;
  Losses losses;
  std::vector<Reject> rejects;
  std::uint64_t left_out = 0;
  /// Some game that was left out is not whole among the rejects either.
  bool has_unkept_games = false;
  /// For changed copies of records.
  Batch scratch;
};

struct WriteSummary {
  Losses losses;
  std::uint64_t left_out = 0;
};

/// Where a game was read.
struct Provenance {
  /// Null if a program made it.
  const Format* format = nullptr;
  std::string_view header_line;
  /// Its number in the file that is being replaced; 0 if it is not from there.
  std::uint64_t number_in_output = 0;
};

class GameWriter {
 public:
  enum class Files : std::uint8_t { one, parts };

  /// With `Files::parts`, the path is only a pattern, and `start_part` makes the files.
  GameWriter(JobContext& job, WriteOptions options, Files files = Files::one);
  ~GameWriter();

  const Format& format() const { return *format_; }
  /// Whether the output takes the place of this source, and copies its text.
  bool replaces(std::string_view source) const { return std::ranges::count(replaced_sources_, source) > 0; }

  /// Any thread may call this. Returns what the game lost, or none if it was left out.
  std::optional<Aspects> write(const Games& games, const Game& game, WrittenGames& into, FindingList& findings) const;
  /// The same, and adds what it lost to `into`.
  void add(const Games& games, const Game& game, WrittenGames& into, FindingList& findings) const;
  /// For a game that has outlived its block. Returns why it was left out; empty if it was not.
  std::string_view add(const Game& game, const Provenance& from, WrittenGames& into) const;

  /// Takes the rejects and the losses, and leaves the bytes for the caller to give to `append`.
  void account_for(WrittenGames& written);
  /// Whole games, as `write` made them.
  void append(std::string_view games);
  void deliver(WrittenGames& written);
  /// Commits the part before, if there is one.
  void start_part(const std::string& path);
  /// Commits the files unless that would lose something unasked, and tells the observer what was lost.
  WriteSummary finish();

 private:
  struct Outcome {
    Aspects lost;
    /// Why the game was left out; empty if it was not.
    std::string_view refusal;
  };

  void choose_format(Files files);
  void open_file();
  void open_in_place();
  void open_own_sink();
  Outcome accept_or_reject(const Game& game, const Provenance& from, WrittenGames& into) const;
  /// With `??` for the moves that could not be read; null unless the game needs that, and it helps.
  const Record* writable_copy(const Game& game, WrittenGames& into) const;
  Aspects write_accepted(const Game& game, const Provenance& from, Buffer& out) const;
  void reject(const Game& game, const Provenance& from, WrittenGames& into) const;
  void refuse_lost_games();
  void refuse_losses() const;
  void close();

  JobContext& job_;
  WriteOptions options_;
  const Format* format_ = nullptr;
  /// The output is an input, or a directory that holds one.
  bool is_in_place_ = false;
  /// The names under which it is read, if its untouched bytes are copied.
  std::vector<std::string> replaced_sources_;
  std::unique_ptr<EarlierGames> earlier_games_;
  std::unique_ptr<GameSink> sink_;
  std::unique_ptr<RejectsFile> rejects_;
  WriteSummary summary_;
  bool has_unkept_games_ = false;
  bool has_written_ = false;
};

}  // namespace flipbook
