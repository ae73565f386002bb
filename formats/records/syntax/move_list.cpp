#include "formats/records/syntax/move_list.h"

#include <array>
#include <vector>

#include "core/base/per_thread.h"
#include "core/base/text.h"
#include "core/replay/replay.h"
#include "formats/encoding/escape.h"
#include "formats/records/syntax/regular_list.h"
#include "formats/system/byte_vector.h"

namespace flipbook {
namespace {

constexpr bool ends_word(char c) { return is_space(c) || c == ',' || c == ';' || c == ':' || c == '|' || c == '='; }
constexpr bool is_punctuation(char c) { return contains(".+()[]\"'/>_*!`", c); }

/// Where the first two bytes stand that `test(Bytes16, Bytes16)` marks; the text's size if there are none.
template <class Test>
std::size_t first_marked_pair(std::string_view text, Test test) {
  std::size_t at = 0;
  for (; at + sizeof(Bytes16) < text.size(); at += sizeof(Bytes16)) {
    const Bytes16 marks = test(load16(text.data() + at), load16(text.data() + at + 1));
    if (any_set(marks)) return at + leading_zeros(marks);
  }
  if (text.empty()) return 0;
  const Bytes16 marks = test(load_short(text.substr(at)), load_short(text.substr(at + 1)));
  return std::min(at + leading_zeros(marks), text.size());
}

Bytes16 square_marks(Bytes16 first, Bytes16 second) {
  return Bytes16((Bytes16((first | 0x20) - 'a') <= 'z' - 'a') & (Bytes16(second - '0') <= 9));
}

/// Takes one move from the front, if there is one.
[[gnu::always_inline]] inline std::optional<Square> take_move(std::string_view& text) {
  const auto take = [&text](std::size_t length, Square move) {
    text.remove_prefix(length);
    return move;
  };
  if (text.size() < 2) return std::nullopt;
  if (is_letter(text[0]) && is_digit(text[1])) {
    const bool has_two_digits = text.size() > 2 && is_digit(text[2]);
    const int number = has_two_digits ? (text[1] - '0') * 10 + text[2] - '0' : text[1] - '0';
    return take(has_two_digits ? 3 : 2, Square::at(to_lower(text[0]) - 'a', number - 1));
  }
  if (!contains("?-pP", text[0]) && is_ascii(text[0])) return std::nullopt;
  if (text.starts_with("??")) return take(2, Square::unknown());
  if (text.starts_with("--")) return take(std::min(text.find_first_not_of('-'), text.size()), Square::pass());
  if (starts_ignoring_case(text, "pass")) return take(4, Square::pass());
  if (text.starts_with("パス")) return take(6, Square::pass());
  if (is_one_of(text.substr(0, 2), {"pa", "ps"}) && (text.size() == 2 || !is_digit(text[2])))
    return take(2, Square::pass());
  return std::nullopt;
}

/// Hands over each move with its place, and each stretch that is neither a move nor a number or separator. `on_list`
/// may take a regular list at once; if it returns false, those moves come one by one.
template <class OnMove, class OnJunk, class OnList>
void scan_moves(std::string_view text, OnMove on_move, OnJunk on_junk, OnList on_list) {
  const char* junk = nullptr;
  const char* start = text.data();
  while (true) {
    const char* at = text.data();
    if (const RegularList list(text); !list.empty()) {
      if (junk != nullptr) on_junk(between(std::exchange(junk, nullptr), at));
      const bool is_taken = on_list(list);
      for (std::size_t i = 0; !is_taken && i < list.size(); ++i) on_move(list[i], list.place_of(i));
      text.remove_prefix(list.bytes());
      continue;
    }
    if (junk == nullptr) {
      take_inner_squares(text, [&](const char* place) { on_move(plain_square(place), place); });
      at = text.data();
    }
    // A lone "c2??" is a bad move, and no move followed by an unknown one.
    const auto follows_lone_square = [&] {
      return at - start >= 2 && is_digit(at[-1]) && is_letter(at[-2]) &&
             (at - start == 2 ? text.size() > 2 : is_space(at[-3]));
    };
    if (text.starts_with("??") && follows_lone_square() && (text.size() == 2 || is_space(text[2]))) {
      text.remove_prefix(2);
      continue;
    }
    const auto move = take_move(text);
    const bool is_separator = !move && !text.empty() && (ends_word(*at) || is_punctuation(*at) || *at == '-');
    if (junk != nullptr && (move || is_separator || text.empty())) on_junk(between(std::exchange(junk, nullptr), at));
    if (move) {
      on_move(*move, at);
      continue;
    }
    if (text.empty()) return;
    text.remove_prefix(1);
    const bool follows_square = at != start && (is_digit(at[-1]) || at[-1] == '!');
    if (*at == '?' && !follows_square && junk == nullptr) {
      on_move(Square::unknown(), at);
    } else if (!is_separator && !is_digit(*at) && *at != '?' && junk == nullptr) {
      junk = at;
    }
  }
}

template <class OnMove>
void scan_moves(std::string_view text, OnMove on_move) {
  scan_moves(
      text, on_move, [](std::string_view) {}, [](const RegularList&) { return false; });
}

struct Word {
  enum class Kind : std::uint8_t { filler, moves, result, other };

  std::string_view text;
  Kind kind = Kind::filler;
  int squares = 0;
  bool opens = false;

  bool is_long() const { return squares >= 10; }
  bool joins_run() const { return kind == Kind::filler || kind == Kind::moves; }
  /// Like "5f" or "cc3": more likely a slip of the finger than a name.
  bool could_be_typo() const {
    return kind == Kind::other && text.size() <= 3 && std::any_of(text.begin(), text.end(), is_digit);
  }
};

Word other_word(std::string_view text) {
  return {text, is_one_of(text, {"v", "v.", "vs", "vs."}) ? Word::Kind::result : Word::Kind::other};
}

Word classify(std::string_view text) {
  if (text.size() == 2 && is_letter(text[0]) && is_digit(text[1]))
    return {text, Word::Kind::moves, 1, is_opening_move(Square::at(to_lower(text[0]) - 'a', text[1] - '1'))};
  // A move's number, or a margin.
  if (std::ranges::all_of(text.substr(contains("+-", text[0]) ? 1 : 0), [](char c) { return is_digit(c) || c == '.'; }))
    return {text};
  // Most words of a caption.
  if (is_letter(text[0]) && to_lower(text[0]) != 'p' && !may_have_squares(text)) return other_word(text);
  Word word{text};
  // "B39" is Black's count, since no board has so many rows.
  if (text.size() == 3 && contains("BW", text[0]) && parse_integer(text.substr(1)) > Shape::largest)
    return {text, Word::Kind::result};
  int marks = 0;
  std::size_t junk = 0;
  scan_moves(
      text,
      [&](Square move, const char*) {
        if (word.squares + marks == 0 && junk == 0) word.opens = is_opening_move(move);
        ++(move.is_mark() && move != Square::outside() ? marks : word.squares);
      },
      [&](std::string_view part) { junk += part.size(); },
      [&](const RegularList& list) {
        if (word.squares + marks == 0 && junk == 0) word.opens = is_opening_move(list[0]);
        word.squares += static_cast<int>(list.size());
        return true;
      });
  const bool is_damaged_list =
      word.squares >= (word.opens ? 2 : 3) && junk <= 2 * static_cast<std::size_t>(word.squares);
  if (junk == 0 ? word.squares + marks > 0 : is_damaged_list) {
    word.kind = Word::Kind::moves;
  } else if (junk > 0) {
    word = other_word(text);
  } else if (const auto result = parse_result(trim(text, "()[]\"")); result && result->form == Result::Form::score) {
    word.kind = Word::Kind::result;
  }
  return word;
}

/// Of the words before any move, only the last that is no filler is ever looked at.
std::string_view without_leading_words(std::string_view line) {
  std::size_t start = length_without_moves(line);
  const auto go_back = [&](bool over_gap) {
    while (start > 0 && ends_word(line[start - 1]) == over_gap) --start;
  };
  go_back(false);
  for (bool is_filler = true; is_filler && (go_back(true), start > 0);) {
    const std::size_t end = start;
    go_back(false);
    is_filler = !is_letter(line[start]) && classify(line.substr(start, end - start)).joins_run();
  }
  return line.substr(start);
}

/// Valid until the next call.
const std::vector<Word>& words_of(std::string_view line) {
  FLIPBOOK_PER_THREAD(words, std::vector<Word>);
  words.clear();
  // Only the words at the ends of a run of moves are ever looked at, so one stands for many between them.
  constexpr std::size_t leading_words = 2;
  std::size_t words_of_run = 0;
  while (take_while(line, ends_word), !line.empty()) {
    const char* start = line.data();
    const RegularList list(line);
    const bool is_one_word = !list.empty() && !ends_word(list.follower());
    if (words_of_run >= leading_words && !is_one_word) {
      // The last square may be the start of some other word, and the one before it then ends the run.
      int squares = list.empty() ? 0 : static_cast<int>(list.size()) - 2;
      line = between(list.place_of(static_cast<std::size_t>(squares)), end_of(line));
      take_inner_squares(line, [&](const char*) { ++squares; });
      if (squares > 0) words.push_back({between(start, line.data()), Word::Kind::moves, squares});
      start = line.data();
    }
    if (is_one_word) line.remove_prefix(list.bytes());
    take_while(line, [](char c) { return !ends_word(c); });
    const Word& word = words.emplace_back(classify(between(start, line.data())));
    words_of_run = word.kind == Word::Kind::moves || (words_of_run > 0 && word.joins_run()) ? words_of_run + 1 : 0;
  }
  return words;
}

/// Words `first` up to `end`, from a word of moves to a word of moves.
struct Stretch {
  std::size_t first = 0;
  std::size_t end = 0;
  int squares = 0;
};

/// Two stretches with stray words between them are one damaged list, unless a result parts them.
bool belong_together(const std::vector<Word>& words, const Stretch& left, const Stretch& right) {
  const auto gap = std::span(words).subspan(left.end, right.first - left.end);
  if (std::any_of(gap.begin(), gap.end(), [](const Word& word) { return word.kind == Word::Kind::result; }))
    return false;
  if (words[right.first].opens && left.squares < 3 && !words[left.first].opens) return false;
  const bool is_one_short_word = gap.size() <= 2 && gap[0].text.size() + gap.back().text.size() <= 8;
  // In a list of single squares, one word may be a pass in any language.
  const bool may_be_pass = words[left.end - 1].squares == 1 && left.squares > 2 && words[right.first].squares == 1 &&
                           std::ranges::count(gap, Word::Kind::other, &Word::kind) == 1;
  return is_one_short_word || may_be_pass || (left.squares >= 2 && right.squares >= 2);
}

Stretch longest_stretch(const std::vector<Word>& words) {
  Stretch best;
  Stretch last;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i].kind != Word::Kind::moves) continue;
    Stretch next{i, i + 1, 0};
    for (; i < words.size() && words[i].joins_run(); ++i) {
      next.squares += words[i].squares;
      if (words[i].kind == Word::Kind::moves) next.end = i + 1;
    }
    const bool joins = last.squares > 0 && next.squares > 0 && belong_together(words, last, next);
    last = joins ? Stretch{last.first, next.end, last.squares + next.squares} : next;
    if (last.squares > best.squares || best.end == 0) best = last;
  }
  return best;
}

/// Gives back names that look like moves ("Ash 35-29 R2D2 f5d6…"), and takes in typing errors at either end.
void settle_ends(const std::vector<Word>& words, Stretch& run) {
  const auto is_text = [&](std::size_t i) { return i < words.size() && !words[i].joins_run(); };
  // No board has a column R, so "R3" before a game's first move is its round.
  if (run.end - run.first > 1 && words[run.first].squares == 1 && words[run.first].text[0] == 'R' &&
      words[run.first + 1].opens)
    run.squares -= words[run.first++].squares;
  while (run.end - run.first > 1 && is_text(run.first - 1) && words[run.first].squares <= 2 &&
         !words[run.first].opens && words[run.first + 1].opens && !words[run.first - 1].could_be_typo()) {
    run.squares -= words[run.first++].squares;
  }
  if (run.end - run.first == 2 && words[run.first].is_long() && words[run.end - 1].squares <= 2 && is_text(run.end)) {
    run.squares -= words[--run.end].squares;
  }
  if (run.squares < 2) return;
  if (run.first > 0 && words[run.first - 1].could_be_typo() && !words[run.first].opens) --run.first;
  if (run.end + 1 == words.size() && words[run.end].could_be_typo()) ++run.end;
}

/// Leaves out what touches the first or the last move, as in "棋譜f5d6…" and "…a7(39-25)".
std::string_view without_joined_captions(std::string_view run) {
  const auto is_square_at = [&](std::size_t at) { return is_letter(run[at]) && is_digit(run[at + 1]); };
  if (run.size() >= 2 && is_square_at(0) && is_square_at(run.size() - 2)) return run;
  const char* first = nullptr;
  const char* last = nullptr;
  scan_moves(run, [&](Square, const char* at) {
    first = first == nullptr ? at : first;
    last = at;
  });
  if (first == nullptr) return run;
  std::string_view tail = between(last, end_of(run));
  take_move(tail);
  const std::string_view head = between(run.data(), first);
  const auto is_wide = [](std::string_view text) { return text.size() > 3 && !std::ranges::all_of(text, is_ascii); };
  if (is_wide(tail) || (tail.size() > 1 && std::ranges::any_of(tail, is_digit) && !is_alphanumeric(tail[0])))
    run.remove_suffix(tail.size());
  if (is_wide(head) || (head.size() > 2 && parse_result(trim(head, "()[]")))) run.remove_prefix(head.size());
  return run;
}

constexpr std::size_t longest_list = 64;

void add_squares_of(const RegularList& list, RecordBuilder& builder) {
  std::array<Square, longest_list> squares;
  list.copy_to(squares.data());
  builder.add_squares(std::span(squares).first(list.size()));
}

/// False if the moves must be added one by one.
bool add_list(const RegularList& list, RecordBuilder& builder) {
  if (builder.batch().move_places != nullptr || list.size() > longest_list) return false;
  add_squares_of(list, builder);
  return true;
}

}  // namespace

bool may_have_squares(std::string_view text) {
  // The letters of Latin, Greek and Cyrillic stay as they are in a `NarrowText`; other characters may not.
  const auto may_change = [](Bytes16 bytes) { return Bytes16((bytes == 0xc2) | (bytes > 0xd4)); };
  const auto test = [&](Bytes16 first, Bytes16 second) { return square_marks(first, second) | may_change(first); };
  return first_marked_pair(text, test) < text.size();
}

std::size_t length_without_moves(std::string_view line) {
  return first_marked_pair(line, [](Bytes16 first, Bytes16 second) {
    constexpr std::uint8_t first_of_kana = 0xe3;
    const auto pass = ((first | 0x20) == 'p') & (((second | 0x20) == 'a') | ((second | 0x20) == 's'));
    const auto signs = ((first == '-') & (second == '-')) | (first == '?') | (second == '?') | (first == first_of_kana);
    return square_marks(first, second) | Bytes16(pass | signs);
  });
}

bool is_pass_due(const RecordBuilder& builder) {
  const Record record = builder.unfinished_record();
  const auto [verdict, board] = replay_plainly(record);
  const bool is_first_again = (verdict.moves + verdict.passes) % 2 == 0;
  const Colour next = is_first_again ? record.first_to_move() : opponent(record.first_to_move());
  return verdict.is_sound() && !board.is_over() && !board.can_move(next);
}

MoveRun find_moves(std::string_view line) {
  const std::vector<Word>& words = words_of(without_leading_words(line));
  Stretch run = longest_stretch(words);
  if (run.end == 0) return {line};
  settle_ends(words, run);
  const std::string_view moves =
      without_joined_captions(between(words[run.first].text.data(), end_of(words[run.end - 1].text)));
  const bool stands_alone = std::all_of(words.begin(), words.end(), [](const Word& word) { return word.joins_run(); });
  return {between(line.data(), moves.data()), moves, between(end_of(moves), end_of(line)), run.squares,
          run.squares >= (stands_alone             ? 1
                          : words[run.first].opens ? 2
                                                   : 3)};
}

void read_moves(std::string_view run, const NarrowText& line, RecordBuilder& builder, std::span<const Colour> colours) {
  // Logistello's archives put + before Black's moves and - before White's.
  const bool has_signs = run.size() > 4 && run[0] == '+' && is_letter(run[1]) && contains(run.substr(3, 2), '-');
  scan_moves(
      run,
      [&](Square move, const char* at) {
        if (!colours.empty())
          return builder.add_move(std::exchange(colours, colours.subspan(1))[0], move, line.place(at));
        if (!has_signs) return builder.add_move(move, line.place(at));
        builder.add_move(at[-1] == '+' ? Colour::black : Colour::white, move, line.place(at));
      },
      [&](std::string_view junk) {
        // Any language's word for a pass.
        if (!builder.failed() && std::ranges::none_of(junk, is_digit) && is_pass_due(builder)) return;
        if (!builder.failed()) {
          const auto placed = std::ranges::count_if(builder.moves(), [](Square move) { return !move.is_pass(); });
          builder.add_problem({Fault::syntax,
                               Severity::error,
                               line.place(junk.data()),
                               quoted_briefly(line.original(junk)) + " is not a move",
                               {},
                               static_cast<int>(placed) + 1});
        }
        builder.add_move(Square::unknown(), line.place(junk.data()));
      },
      [&](const RegularList& list) { return colours.empty() && !has_signs && add_list(list, builder); });
}

void read_move_field(std::string_view field, RecordBuilder& builder) {
  if (const RegularList list(field); !list.empty() && list.bytes() == field.size() && list.size() <= longest_list) {
    if (std::vector<const char*>* places = builder.batch().move_places) {
      places->resize(places->size() + list.size());
      list.copy_places(std::span(*places).last(list.size()).data());
    }
    return add_squares_of(list, builder);
  }
  const NarrowText text(field);
  read_moves(trim(text.text()), text, builder);
}

std::vector<Square> squares_in(std::string_view run) {
  std::vector<Square> squares;
  squares.reserve(run.size() / 2);
  scan_moves(run, [&](Square move, const char*) {
    if (!move.is_mark()) squares.push_back(move);
  });
  return squares;
}

void write_moves(const Game& game, Buffer& out, char first_column) {
  std::span<const Square> moves = game.record.moves;
  char* at = out.room(3 * moves.size());
  const bool is_sound = game.verdict.is_sound();
  if (is_sound && game.record.shape().size < 10 && moves.size() >= 8) {
    using Codes8 = std::uint8_t __attribute__((vector_size(8)));
    const auto write_eight = [&](std::size_t offset) {
      Codes8 codes;
      std::memcpy(&codes, &moves[offset], sizeof codes);
      const Pairs8 wide = __builtin_convertvector(codes, Pairs8);
      store16(at + 2 * offset,
              Bytes16(((wide | wide << 4) & 0x0f0f) + static_cast<std::uint16_t>('1' << 8 | first_column)));
    };
    if (!game.record.has_passes) {
      for (std::size_t offset = 0; offset + 8 < moves.size(); offset += 8) write_eight(offset);
      write_eight(moves.size() - 8);
      return out.advance_to(at + 2 * moves.size());
    }
    // Passes come late, and a pass's code has the top bit.
    const auto has_pass = [&] {
      return (load8(reinterpret_cast<const char*>(moves.data())) & 0x8080808080808080) != 0;
    };
    for (; moves.size() >= 8 && !has_pass(); moves = moves.subspan(8), at += 16) write_eight(0);
  }
  for (const Square move : moves) {
    if (!is_sound || !move.is_pass()) at = Buffer::put(at, move, first_column);
  }
  out.advance_to(at);
}

}  // namespace flipbook
