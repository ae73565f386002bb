#pragma once

// What a record format is. Each has one file in this directory and one line in formats.def.

#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/record/batch.h"
#include "core/replay/game.h"
#include "formats/records/aspect.h"
#include "formats/system/buffer.h"

namespace flipbook {

class Output;
struct Format;
struct WthorNames;

/// What the user says a table's column holds.
struct ColumnChoice {
  /// Or the column's number, from 1.
  std::string heading;
  /// One of `csv_records::column_fields`.
  std::string field;
};

/// The start of a file: decoded text that ends with a whole line, or up to 4 KiB of raw bytes for a binary format.
struct Head {
  std::string_view bytes;
  std::string_view name;
  /// There is no more.
  bool is_whole = false;
  std::span<const ColumnChoice> columns;
};

/// Whole records, cut from a file.
struct Block {
  std::string_view bytes;
  /// Where in the decoded file it starts.
  std::uint64_t offset = std::numeric_limits<std::int64_t>::max();
  bool is_first = false;
  bool is_last = false;
};

/// Reads one file. It decides how from the file's head, once, so that any thread can then parse any block.
class Reader {
 public:
  virtual ~Reader() = default;
  /// How many of these bytes, which start between two records, are whole records whatever follows them. A format that
  /// needs its whole file is not asked.
  virtual std::size_t whole_records(std::string_view /*bytes*/) const { return 0; }
  /// Adds a record for each game, a malformed one if need be. Parsing a record's own text gives that record again.
  virtual void parse(const Block& block, Batch& batch) const = 0;
  /// The length of a header that no block includes.
  virtual std::size_t preamble_bytes() const { return 0; }
  /// The line that a record's text needs above it to be read on its own; empty if it needs none.
  virtual std::string_view header_line() const { return {}; }
  /// The length that the file gives itself, where another may be joined to it; 0 if it gives none.
  virtual std::uint64_t stated_bytes() const { return 0; }
  /// The file has results without moves.
  virtual bool is_results_list() const { return false; }
  /// Where reading can go on after a record that was too large; npos if not in these bytes.
  virtual std::size_t next_record(std::string_view bytes) const { return bytes.find('\n'); }
  /// The length of every record, if they are all alike; otherwise 0.
  virtual std::size_t record_bytes() const { return 0; }
};

struct ReadContext {
  Head head;
  /// Finds the names that go with a WTHOR file.
  std::function<std::shared_ptr<const WthorNames>()> wthor_names;
  /// The format, if the user named it: that also fixes how its moves are numbered.
  const Format* named_format = nullptr;
};

template <class FormatReader>
std::unique_ptr<Reader> open_reader(const ReadContext& context) {
  if constexpr (std::is_default_constructible_v<FormatReader>) {
    return std::make_unique<FormatReader>();
  } else {
    return std::make_unique<FormatReader>(context);
  }
}

/// What a sink that looks after its own files must know of its job.
struct SinkContext {
  /// Whether the job is given this file's games, so that it may change or drop them.
  std::function<bool(const std::string& path)> is_input;
  /// A filter may leave games out.
  bool drops_games = false;
  int threads = 1;
  /// However long it takes to give new games the theoretical scores that their file has.
  bool solves_all = false;
};

/// Takes what `Format::write` made, in order, and makes the file or files of it.
class GameSink {
 public:
  virtual ~GameSink() = default;
  /// Comes before any game.
  virtual void start(const SinkContext& /*context*/) {}
  virtual void add(std::string_view written) = 0;
  /// Finishes the files, but leaves it to the caller to commit them.
  virtual std::vector<Output*> finish() = 0;
  /// What was lost here, beyond what `Format::write` reported.
  virtual Losses losses() const { return {}; }
  /// What the user should be told, once it is finished.
  virtual std::vector<std::string> notes() const { return {}; }
  /// Whether committing would replace a file of games; known once it is finished.
  virtual bool replaces_file() const = 0;
};

struct Format {
  std::string_view name;
  std::string_view description;
  /// Separated by spaces; the first is the usual one.
  std::string_view extensions;
  /// What it has a place for.
  Aspects holds;
  bool is_binary = false;

  /// Where the head first shows itself to be of this format; npos if it does not. The earliest line wins.
  std::size_t (*recognise)(const Head& head) = nullptr;
  std::unique_ptr<Reader> (*open)(const ReadContext& context) = nullptr;

  /// Why it cannot hold this game at all; empty if it can. Null if it holds every game.
  std::string_view (*refuses)(const Game& game) = nullptr;
  /// Appends a game, and returns what it had to drop or change besides what `holds` lacks. Null if the format is only
  /// read.
  Aspects (*write)(const Game& game, Buffer& out) = nullptr;
  std::string_view prologue;
  std::string_view epilogue;
  /// Null if the file is just the prologue, the games and the epilogue.
  std::unique_ptr<GameSink> (*open_sink)(const std::string& path) = nullptr;
  /// If not 0, the reader gets the file as one block, and a file larger than this is refused.
  std::size_t whole_file_bytes = 0;
  /// Why a binary file that it recognises holds no games that it can read; empty if it does. May be null.
  std::string (*objection)(const Head& head) = nullptr;
  /// The last encoding that some undecoded text declares; empty if there is none. Null if the format has no way to.
  std::string_view (*declared_encoding)(std::string_view bytes) = nullptr;
  /// The extensions of the files that serve this format's, and what such a file is, if the head is one's.
  std::string_view companion_extensions;
  std::string_view (*describe_companion)(const Head& head) = nullptr;
  /// It has no place for moves.
  bool holds_only_results = false;
  /// Its reader keeps or reports all that a record says, so writing the record anew drops nothing unseen.
  bool keeps_all_it_reads = false;
  /// Its sink sees to it that a file loses no game, also in place.
  bool guards_own_files = false;
  /// For a preamble that counts the records: sets that count, and keeps the length. May be null.
  void (*recount)(std::string& preamble, std::uint64_t records) = nullptr;
  /// For a format with no mark of its own, whose records may lie anywhere in a text: the lines of the first, if any;
  /// and what such a record is called.
  std::string_view (*find_layout)(std::string_view text) = nullptr;
  std::string_view record_name;

  bool can_write() const { return write != nullptr; }
  std::string_view usual_extension() const { return extensions.substr(0, extensions.find(' ')); }
};

#define FLIPBOOK_FORMAT(name) extern const Format name##_format;
#include "formats/records/formats.def"
#undef FLIPBOOK_FORMAT

/// `text` with lines for the names, the result and the comment above each game. It is only written: `text` reads it.
extern const Format captioned_text_format;

std::span<const Format* const> all_formats();
/// Null if there is none.
const Format* find_format(std::string_view name);
/// By extension, under any compression; null if there is none.
const Format* format_of_path(std::string_view path);
const Format* writable_format_of_path(std::string_view path);
std::vector<std::string_view> format_names();
std::vector<std::string_view> writable_format_names();

/// Why the game cannot be written in this format; empty if it can.
std::string_view refusal_of(const Format& format, const Game& game);
/// Appends a game that the format does not refuse, and returns all that it lost.
Aspects write_game(const Format& format, const Game& game, Buffer& out);
/// An empty path is standard output. `threads` share any compressing.
std::unique_ptr<GameSink> open_sink(const Format& format, const std::string& path, int threads = 1);

}  // namespace flipbook
