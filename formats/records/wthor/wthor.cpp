// The French federation's archive: reading. wthor_sink.cpp writes it.

#include <fmt/format.h>

#include "core/base/text.h"
#include "formats/records/format.h"
#include "formats/records/wthor/wthor_draft.h"
#include "formats/records/wthor/wthor_layout.h"
#include "formats/records/wthor/wthor_names.h"
#include "formats/records/wthor/wthor_sink.h"
#include "formats/system/byte_vector.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"

namespace flipbook::wthor_records {
namespace {

constexpr std::size_t standard_game_bytes = WthorLayout::of(8).game_bytes();

/// Turns an 8×8 game's moves into squares at `codes + 4`, and returns how many there are; none if any byte is odd.
/// The four bytes before the moves are converted along with them, to make whole vectors.
std::optional<std::size_t> read_standard_moves(const char* game, std::uint8_t* codes) {
  constexpr Bytes16 first_moves{0, 0, 0, 0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
  Bytes16 in_range{};
  for (std::size_t offset = 0; offset < 64; offset += 16) {
    Bytes16 bytes = load16(game + 4 + offset);
    if (offset == 0) bytes &= first_moves;
    const auto pairs = Pairs8(bytes);
    // 103/1024 is a tenth, near enough for a byte up to 88.
    const Pairs8 tens = (((pairs & 0xff) * 103) >> 10) | ((((pairs >> 8) * 103) >> 10) << 8);
    store16(codes + offset, bytes + Bytes16(tens * 6) - 17);
    in_range -= Bytes16(SignedBytes16(bytes + (128 - 11)) < 78 - 128);
  }
  std::size_t length = 60;
  while (length > 0 && game[WthorLayout::moves_offset + length - 1] == 0) --length;
  return sum_of(in_range) == length ? std::optional(length) : std::nullopt;
}

/// The list is there, but has no such name.
bool is_beyond(const NameList& list, std::size_t index) { return index >= list.names.size() && !list.is_missing(); }

/// "#123".
std::string_view number_as_name(std::size_t index, Arena& arena) {
  constexpr std::size_t longest = std::string_view("#65535").size();
  char* name = arena.allocate<char>(longest);
  name[0] = '#';
  return between(name, std::to_chars(name + 1, name + longest, index).ptr);
}

inline std::string_view name_at(const NameList& list, std::size_t index, Arena& arena) {
  if (index < list.names.size()) [[likely]]
    return list.names[index];
  return index == 0 && list.is_missing() ? std::string_view() : number_as_name(index, arena);
}

class WthorReader : public Reader {
 public:
  explicit WthorReader(const ReadContext& context) {
    if (context.head.bytes.size() < WthorHeader::bytes) throw Failure("the file ends within its 16-byte WTHOR header");
    header_ = WthorHeader::parse(context.head.bytes);
    if (header_.kind != 0) throw Failure("this WTHOR file holds endgame puzzles, not games");
    if (header_.board_size != 0 && header_.board_size != 8 && header_.board_size != 10) {
      throw Failure(fmt::format("the WTHOR header gives a board size of {}, not 8 or 10", header_.board_size));
    }
    layout_ = WthorLayout::of(header_.board_size);
    if (header_.year != 0) year_ = fmt::format("{:04}", header_.year);
    if (header_.theoretical_empties == 0) header_.theoretical_empties = unstated_wthor_empties;
    names_ = context.wthor_names();
    usual_record_ = {.fields = {"", "", "", year_}, .result = Result::of(Score{}, Scoring::tournament)};
  }

  std::size_t whole_records(std::string_view bytes) const override {
    return bytes.size() - bytes.size() % layout_.game_bytes();
  }
  std::size_t record_bytes() const override { return layout_.game_bytes(); }
  std::size_t preamble_bytes() const override { return WthorHeader::bytes; }
  std::uint64_t stated_bytes() const override {
    return WthorHeader::bytes + std::uint64_t{header_.games} * layout_.game_bytes();
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    const std::size_t game_bytes = layout_.game_bytes();
    std::string_view rest = block.bytes;
    std::uint64_t index = (block.offset - WthorHeader::bytes) / game_bytes;
    batch.records.reserve(batch.records.size() + rest.size() / game_bytes + 1);
    for (; rest.size() >= game_bytes; rest.remove_prefix(game_bytes), ++index) {
      const std::string_view game = rest.substr(0, game_bytes);
      if (index == header_.games) {
        builder.warn(Fault::header_count, nullptr,
                     fmt::format("the header counts {} games, but the file goes on", index));
      } else if (game_bytes == standard_game_bytes && read_standard_game(game, batch)) {
        continue;
      }
      read_any_game(game, builder);
    }
    if (block.is_last && (!rest.empty() || index < header_.games)) {
      builder.fail(Fault::truncated, nullptr,
                   rest.empty()
                       ? fmt::format("the file ends after {} games, but its header counts {}", index, header_.games)
                       : fmt::format("the file ends {} bytes into this game's {}", rest.size(), game_bytes));
      builder.finish(rest);
    }
  }

 private:
  bool read_standard_game(std::string_view game, Batch& batch) const {
    const NameList& players = names_->players;
    const NameList& events = names_->events;
    const std::size_t event = read_u16(&game[0]);
    const std::size_t black = read_u16(&game[2]);
    const std::size_t white = read_u16(&game[4]);
    const auto score = static_cast<std::uint8_t>(game[6]);
    const auto theoretical = static_cast<std::uint8_t>(game[7]);
    if (is_beyond(events, event) || is_beyond(players, std::max(black, white)) || score > 64) return false;
    if (theoretical > 64 && theoretical != Theoretical::unknown) return false;
    if (!has_result(game)) return false;
    auto* codes = batch.arena.allocate<std::uint8_t>(64);
    const auto length = read_standard_moves(game.data(), codes);
    if (!length) return false;
    Record& record = batch.records.emplace_back(usual_record_);
    record.text = game;
    record.moves = {reinterpret_cast<const Square*>(codes + 4), *length};
    record.fields[static_cast<std::size_t>(Field::black)] = name_at(players, black, batch.arena);
    record.fields[static_cast<std::size_t>(Field::white)] = name_at(players, white, batch.arena);
    record.fields[static_cast<std::size_t>(Field::event)] = name_at(events, event, batch.arena);
    record.result.black = score;
    record.result.white = static_cast<std::int16_t>(64 - score);
    if (theoretical != Theoretical::unknown && is_solved(game))
      record.theoretical = {theoretical, header_.theoretical_empties};
    return true;
  }

  bool is_solved(std::string_view game) const {
    return header_.theoretical_empties != unsolved_empties || (game[7] != game[6] && has_result(game));
  }

  bool has_result(std::string_view game) const {
    return header_.theoretical_empties != unsolved_empties || game[6] != layout_.drawn_score() ||
           game[7] != layout_.no_result_mark();
  }

  static void read_name(Field field, const char* at, const NameList& list, RecordBuilder& builder) {
    const std::size_t index = read_u16(at);
    builder.set(field, name_at(list, index, builder.batch().arena));
    if (!is_beyond(list, index)) return;
    builder.warn(Fault::name_index, nullptr,
                 fmt::format("the {} index is {}, but {} has only {} names", name_of(field), index,
                             file_name_of(list.path), list.names.size()));
  }

  void read_any_game(std::string_view game, RecordBuilder& builder) const {
    const int squares = layout_.size * layout_.size;
    builder.set_shape(Shape{static_cast<std::uint8_t>(layout_.size)});
    read_name(Field::event, &game[0], names_->events, builder);
    read_name(Field::black, &game[2], names_->players, builder);
    read_name(Field::white, &game[4], names_->players, builder);
    builder.set(Field::date, year_);
    const auto count_at = [&](std::size_t at, std::string_view what) -> std::optional<std::uint8_t> {
      const auto count = static_cast<std::uint8_t>(game[at]);
      if (count <= squares) return count;
      if (count != Theoretical::unknown) {
        builder.warn(Fault::bad_value, nullptr, fmt::format("the {} is {}, more than the board holds", what, count));
      }
      return std::nullopt;
    };
    if (const auto score = count_at(6, "score"); score && has_result(game))
      builder.result() = Result::of(Score{*score, squares - *score}, Scoring::tournament);
    if (const auto score = count_at(7, "theoretical score"); score && is_solved(game))
      builder.theoretical() = {*score, header_.theoretical_empties};

    std::string_view moves = game.substr(WthorLayout::moves_offset);
    for (const char byte : take_while(moves, [](char c) { return c != 0; })) {
      const int code = static_cast<unsigned char>(byte);
      builder.add_move(Square::at(code % layout_.row_factor - 1, code / layout_.row_factor - 1));
    }
    if (const std::size_t stray = moves.find_first_not_of('\0'); stray != std::string_view::npos) {
      builder.fail(Fault::after_padding, nullptr,
                   fmt::format("the moves end with a zero after move {}, but move {} follows it", builder.move_count(),
                               builder.move_count() + stray + 1));
    }
    builder.finish(game);
  }

  WthorHeader header_;
  WthorLayout layout_ = WthorLayout::of(8);
  std::string year_;
  /// What all of the file's games share. Copying it is also quicker than clearing a record.
  Record usual_record_;
  std::shared_ptr<const WthorNames> names_;
};

std::size_t recognise(const Head& head) {
  const bool is_named_so = format_of_path(head.name) == &wthor_format;
  const bool has_date = WthorHeader::starts_with_date(head.bytes);
  if (head.bytes.size() < WthorHeader::bytes) return has_date ? 0 : std::string_view::npos;
  const WthorHeader header = WthorHeader::parse(head.bytes);
  const bool has_size = header.board_size == 0 || header.board_size == 8 || header.board_size == 10;
  // Some programs leave the date empty, so an opening move counts as well.
  const std::size_t first_move = WthorHeader::bytes + WthorLayout::moves_offset;
  const bool opens = head.bytes.size() > first_move && head.bytes[first_move] == (header.board_size == 10 ? 79 : 56);
  const bool fits = header.names == 0 && header.kind <= 1 && header.year < 3000;
  return fits && (has_date ? has_size || is_named_so : has_size && (opens || is_named_so)) ? 0 : std::string_view::npos;
}

std::string_view describe_companion(const Head& head) {
  return is_wthor_names(head.bytes)
             ? "this is a WTHOR list of names, which holds no games; give the .wtb files beside it"
             : "";
}

}  // namespace
}  // namespace flipbook::wthor_records

constinit const flipbook::Format flipbook::wthor_format{
    .name = "wthor",
    .description = "the French federation's binary archive",
    .extensions = "wtb wtd",
    .holds = {{Field::black, Field::white, Field::event, Field::date},
              {Aspect::result, Aspect::theoretical, Aspect::moves}},
    .is_binary = true,
    .recognise = wthor_records::recognise,
    .open = open_reader<wthor_records::WthorReader>,
    .refuses = wthor_refusal,
    .write = draft_wthor_game,
    .open_sink = open_wthor_sink,
    .companion_extensions = "jou trn",
    .describe_companion = wthor_records::describe_companion,
    .guards_own_files = true,
};
