#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/arena.h"
#include "core/base/text.h"
#include "core/record/record.h"

namespace flipbook {

/// A line such as "Round 2" that speaks for the games below it too.
struct Heading {
  /// The index of the first of those games in their batch.
  std::size_t first_record;
  Field field;
  std::string_view value;
};

/// Records, and the memory that they point into besides their file's bytes.
struct Batch {
  std::vector<Record> records;
  std::vector<Heading> headings;
  Arena arena;
  /// If set, readers note here where each move stands in the text. Only a finding needs that.
  std::vector<const char*>* move_places = nullptr;
  /// Some record has a problem that `is_said_once`.
  bool may_repeat_warnings = false;
  /// Why a whole file, which only reading it could tell, has no games; empty if it may have some.
  std::string why_no_games;

  void clear() {
    why_no_games.clear();
    may_repeat_warnings = false;
    records.clear();
    headings.clear();
    arena.clear();
  }
};

/// Adds records to a batch, one piece at a time, and holds them to the limits. Text must outlive the batch: a view of
/// the file's bytes does, and `keep` makes any other text do so.
class RecordBuilder {
 public:
  explicit RecordBuilder(Batch& batch) : batch_(batch) {}

  /// Starts from a copy of another record, without its problems, to make a changed one.
  void start_from(const Record& record);
  /// The same, with its problems: a change of its header does not mend it.
  void start_from_whole(const Record& record);
  /// Adds the record to the batch, and starts the next.
  Record& finish(std::string_view text);
  /// The moves and the board so far, to replay. It is valid until the builder changes.
  Record unfinished_record() const;
  /// Forgets the record in hand.
  void discard();

  std::string_view keep(std::string_view text) { return batch_.arena.keep(text); }
  Batch& batch() { return batch_; }

  /// Values that mean "unknown", such as `?`, are dropped.
  void set(Field field, std::string_view value);
  void unset(Field field);
  std::string_view get(Field field) const;
  /// Exchanges the names and the ratings.
  void swap_players();
  /// Also for the records after this one that give no value of their own.
  void add_heading(Field field, std::string_view value) {
    batch_.headings.push_back({batch_.records.size(), field, value});
  }
  void add_tag(std::string_view name, std::string_view value);
  void remove_tag(std::string_view name);
  void set_start(const Board& start);
  void set_shape(Shape shape);
  void set_sheet(const Sheet& sheet) { details().sheet = batch_.arena.keep_one(sheet); }
  void set_notation(Notation notation) { details().notation = notation; }
  void set_listed() { details().is_listed = true; }
  Shape shape() const { return details_.shape; }
  /// Whether the record gave a board.
  bool has_start() const { return has_shape_; }
  Result& result() { return record_.result; }
  Theoretical& theoretical() { return record_.theoretical; }

  void add_move(Square move, const char* place = nullptr) {
    if (batch_.move_places != nullptr) batch_.move_places->push_back(place);
    record_.has_passes |= move.is_pass();
    moves_.push_back(move);
  }
  /// For formats that give each move's colour.
  void add_move(Colour colour, Square move, const char* place) {
    if (!record_.has_colours) {
      record_.has_colours = true;
      first_colour_ = colour;
    } else if (colour == last_colour_) {
      add_move(Square::implied_pass(), place);
    }
    last_colour_ = colour;
    add_move(move, place);
  }
  /// Adds moves that are not passes, whose colours alternate, and whose places nobody wants.
  void add_squares(std::span<const Square> squares) {
    moves_.insert(moves_.end(), squares.begin(), squares.end());
    if (squares.size() % 2 != 0) last_colour_ = opponent(last_colour_);
  }
  Colour last_colour() const { return last_colour_; }
  void clear_moves();
  void drop_last_move() { moves_.pop_back(); }
  std::size_t move_count() const { return moves_.size(); }
  std::span<Square> moves() { return moves_; }
  /// The note on a move that has been added.
  Note& note(std::size_t ply);
  Note& last_note() { return note(moves_.size() - 1); }
  /// Adds to the last move's comment, or to the game's before any move.
  void add_comment(std::string_view comment);
  void add_game_comment(std::string_view comment) {
    set(Field::comment, joined(get(Field::comment), " ", trim(comment)));
  }
  /// `first` and `second` with `separator` between them, or just the one that is not empty.
  std::string_view joined(std::string_view first, std::string_view separator, std::string_view second);

  /// Makes the record malformed. Only its first error is kept, since the later ones tend to follow from it.
  void fail(Fault fault, const char* place, std::string_view message);
  void warn(Fault fault, const char* place, std::string_view message);
  /// For a warning that would be the same for many games of a file.
  void warn_once(Fault fault, const char* place, std::string_view message);
  void add_problem(Problem problem);
  bool has_problems() const { return !problems_.empty(); }
  bool failed() const { return details_.malformed; }

 private:
  Details& details() {
    has_details_ = true;
    return details_;
  }
  void read_variant(std::string_view variant);
  void settle_shape(Shape of_variant);
  void settle_start();

  Batch& batch_;
  Record record_;
  Details details_;
  bool has_details_ = false;
  bool has_shape_ = false;
  std::optional<Shape> variant_shape_;
  Colour first_colour_ = Colour::black;
  Colour last_colour_ = Colour::black;
  std::vector<Square> moves_;
  std::vector<Note> notes_;
  std::vector<Tag> tags_;
  std::vector<Problem> problems_;
  /// The room behind the text that `joined` made last, so that joining many pieces takes linear time.
  std::span<char> join_room_;
  std::size_t joined_bytes_ = 0;
};

/// Gives a file's records the headings above them. It must see that file's batches in order.
class HeadingCarrier {
 public:
  void apply(Batch& batch);

 private:
  void fill(Record& record, Arena& arena) const;

  /// For the event, the date, the round and the site. A new event clears the others.
  std::array<std::string, 4> values_;
};

}  // namespace flipbook
