// The Go Text Protocol, as Othello engines borrow it: "play black f5" for each move, among other commands.

#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/records/format.h"
#include "formats/records/syntax/lines.h"
#include "formats/records/syntax/move_list.h"
#include "formats/records/syntax/stray_text.h"
#include "formats/system/byte_vector.h"

namespace flipbook::gtp_records {
namespace {

struct Command {
  explicit Command(std::string_view line) {
    const char* at = line.data();
    const auto take_word = [&at, end = end_of(line)] {
      while (at != end && is_space(*at)) ++at;
      const char* start = at;
      // A comment ends this word, and leaves the next ones empty.
      while (at != end && (*at > '#' || (*at != '#' && !is_space(*at)))) ++at;
      return between(start, at);
    };
    name = take_word();
    // A command may have its number first, and a reply has it after the sign.
    if (parse_integer(name)) name = take_word();
    first = take_word();
    second = take_word();
  }

  std::optional<Colour> colour() const {
    if (is_one_of(first, {"b", "black"})) return Colour::black;
    return is_one_of(first, {"w", "white"}) ? std::optional(Colour::white) : std::nullopt;
  }
  bool starts_game() const { return name == "clear_board" || name == "boardsize"; }
  bool is_move() const { return name == "play" || name == "genmove"; }

  std::string_view name;
  std::string_view first;
  std::string_view second;
};

class GameReader {
 public:
  explicit GameReader(RecordBuilder& builder) : builder_(builder) {}

  /// Removes the lines up to the first that clears the board after a move.
  void take_game(std::string_view& text) {
    const char* start = text.data();
    moves_.clear();
    asked_.reset();
    for (bool has_moves = false; !text.empty();) {
      const std::string_view line = text.substr(0, length_before<'\n'>(text));
      const Command command(line);
      if (has_moves && command.starts_game()) break;
      has_moves |= command.is_move();
      read_line(line, command);
      text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
    const std::string_view lines = between(start, text.data());
    const bool had_moves = !moves_.empty();
    for (const Move& move : moves_) builder_.add_move(move.colour, move.square, move.place);
    had_moves || builder_.failed() ? void(builder_.finish(trim(lines))) : builder_.discard();
  }

 private:
  struct Move {
    Colour colour;
    Square square;
    const char* place;
  };

  void read_line(std::string_view line, const Command& command) {
    if (command.name == "play") {
      add(command.colour(), command.second, line);
    } else if (command.name == "genmove") {
      // Without its reply, the next move's colour shows that one is missing.
      asked_ = command.colour();
    } else if (command.name.starts_with('=') && asked_ && !command.first.empty()) {
      add(std::exchange(asked_, {}), command.first, line);
    } else if (command.name == "undo" && !moves_.empty()) {
      moves_.pop_back();
    } else if (command.name == "boardsize") {
      builder_.set_shape(Shape::square(parse_integer(command.first).value_or(0)).value_or(Shape{}));
    } else if (holds_games(line)) {
      builder_.fail(Fault::syntax, line.data(), foreign_games_message);
    }
  }

  void add(std::optional<Colour> colour, std::string_view move, std::string_view line) {
    const std::optional<Square> square = is_one_of(move, {"pass", "pa", "ps"}) ? Square::pass() : parse_square(move);
    if (colour && square) return moves_.push_back({*colour, *square, move.data()});
    if (!colour || !is_one_of(move, {"resign"}))
      return builder_.fail(Fault::syntax, line.data(), quoted_briefly(line) + " is not a move such as play black f5");
    builder_.result() = Result::of(colour == Colour::black ? Winner::white : Winner::black);
    builder_.result().ending = Ending::resigned;
  }

  RecordBuilder& builder_;
  std::vector<Move> moves_;
  /// The side whose move the engine has been asked for.
  std::optional<Colour> asked_;
};

class GtpReader : public Reader {
 public:
  std::size_t whole_records(std::string_view bytes) const override {
    // From the end back to the last move that has a new game after it.
    std::size_t next_game = 0;
    for (std::string_view rest = whole_lines(bytes); !rest.empty();) {
      rest.remove_suffix(1);
      const std::size_t start = rest.size() - length_after<'\n'>(rest);
      const Command command(rest.substr(start));
      if (command.is_move() && next_game != 0) return next_game;
      if (command.starts_game()) next_game = start;
      rest = rest.substr(0, start);
    }
    return 0;
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    GameReader games(builder);
    for (std::string_view rest = block.bytes; !rest.empty();) games.take_game(rest);
  }
};

std::size_t recognise(const Head& head) {
  if (!contains(head.bytes, "play ")) return std::string_view::npos;
  for (std::string_view text = head.bytes; !text.empty();) {
    const std::string_view line = take_until(text, '\n');
    const Command command(line);
    if (command.name == "play" && command.colour() && parse_square(command.second))
      return static_cast<std::size_t>(line.data() - head.bytes.data());
  }
  return std::string_view::npos;
}

}  // namespace
}  // namespace flipbook::gtp_records

constinit const flipbook::Format flipbook::gtp_format{
    .name = "gtp",
    .description = "an engine's commands: play black f5",
    .extensions = "gtp",
    .holds = {{}, {Aspect::moves}},
    .recognise = gtp_records::recognise,
    .open = open_reader<gtp_records::GtpReader>,
};
