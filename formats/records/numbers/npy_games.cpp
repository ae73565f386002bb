// NumPy's .npy with a game in each row, and its moves as numbers.

#include <fmt/format.h>

#include <bit>
#include <cmath>

#include "core/base/limits.h"
#include "formats/packing/packed_output.h"
#include "formats/records/format.h"
#include "formats/records/syntax/numbered_squares.h"
#include "formats/system/failure.h"
#include "formats/tables/npy.h"

namespace flipbook::npy_records {
namespace {

constexpr std::size_t row_length = 60;

/// Pickles of protocols 2 to 5 say so; the older ones are known only by their names.
bool is_pickle(const Head& head) {
  const std::string_view bytes = head.bytes;
  return (bytes.size() > 2 && bytes[0] == '\x80' && bytes[1] >= 2 && bytes[1] <= 5) ||
         ends_ignoring_case(head.name, ".pickle") || ends_ignoring_case(head.name, ".pkl");
}

std::string pickle_advice(std::string_view loading) {
  return fmt::format(
      "this is a Python pickle, which can run code when it is loaded; if you trust it, make it a list of numbers with: "
      "python3 -c \"import sys,{}\" FILE >games.txt",
      loading);
}

/// Fills `numbers`, and returns the place of the first fraction, or else their count. A fraction becomes -1, and so
/// does not-a-number, which pads a data frame's rows.
template <class Item, bool is_big_endian>
std::size_t decode(const char* bytes, std::span<int> numbers) {
  constexpr int largest = 1 << 30;
  std::size_t first_fraction = numbers.size();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    std::array<char, sizeof(Item)> own{};
    std::memcpy(own.data(), bytes + i * sizeof(Item), sizeof(Item));
    if constexpr (is_big_endian) std::ranges::reverse(own);
    const auto item = std::bit_cast<Item>(own);
    if constexpr (std::is_floating_point_v<Item>) {
      numbers[i] = std::abs(item) < largest ? static_cast<int>(item) : -1;
      if (static_cast<Item>(numbers[i]) != item && !std::isnan(item))
        numbers[i] = -1, first_fraction = std::min(first_fraction, i);
    } else {
      numbers[i] = std::cmp_greater(item, largest) ? largest
                   : std::cmp_less(item, -largest) ? -largest
                                                   : static_cast<int>(item);
    }
  }
  return first_fraction;
}

using Decoder = std::size_t (*)(const char*, std::span<int>);

template <bool is_big_endian>
Decoder decoder_for(const NpyHeader& header) {
  if (header.kind == 'f') return header.item_bytes == 4 ? decode<float, is_big_endian> : decode<double, is_big_endian>;
  const bool is_signed = header.kind == 'i';
  switch (header.item_bytes) {
    case 1: return is_signed ? decode<std::int8_t, false> : decode<std::uint8_t, false>;
    case 2: return is_signed ? decode<std::int16_t, is_big_endian> : decode<std::uint16_t, is_big_endian>;
    case 4: return is_signed ? decode<std::int32_t, is_big_endian> : decode<std::uint32_t, is_big_endian>;
    default: return is_signed ? decode<std::int64_t, is_big_endian> : decode<std::uint64_t, is_big_endian>;
  }
}

std::string objection(const Head& head) {
  if (!head.bytes.starts_with(npy_magic)) {
    if (!is_pickle(head)) return "this is no .npy file";
    return pickle_advice(
        "pickle; games=pickle.load(open(sys.argv[1],'rb')); [print(*map(int,game)) for game in games]");
  }
  const auto header = NpyHeader::parse(head.bytes);
  if (!header) return "the .npy header is damaged or cut short";
  if (header->kind == 'O')
    return pickle_advice(
        "numpy; games=numpy.load(sys.argv[1],allow_pickle=True); [print(*map(int,game)) for game in games]");
  const bool is_integer = (header->kind == 'i' || header->kind == 'u') && std::has_single_bit(header->item_bytes) &&
                          header->item_bytes <= 8;
  const bool is_float = header->kind == 'f' && (header->item_bytes == 4 || header->item_bytes == 8);
  if ((!is_integer && !is_float) || header->shape.empty() || header->shape.size() > 2 || header->shape.back() == 0 ||
      header->shape.back() > limits::plies)
    return "this array holds no games, which are rows of numbers in two dimensions";
  if (header->is_by_column && header->shape[0] >= limits::record_bytes / header->item_bytes / header->shape.back())
    return "an array in Fortran order may have at most 1 MiB; save numpy.ascontiguousarray(games) instead";
  return {};
}

class NpyReader : public Reader {
 public:
  explicit NpyReader(const ReadContext& context) {
    if (const std::string why_not = objection(context.head); !why_not.empty()) throw Failure(why_not);
    header_ = NpyHeader::parse(context.head.bytes).value_or(NpyHeader{});
    rows_ = header_.shape.size() == 2 ? header_.shape[0] : 1;
    row_bytes_ = static_cast<std::size_t>(header_.shape.back()) * header_.item_bytes;
    decode_ = header_.is_big_endian ? decoder_for<true>(header_) : decoder_for<false>(header_);
    numbering_ = numbering_in(context.head.bytes.substr(std::min(header_.bytes, context.head.bytes.size())));
    if (context.named_format != nullptr)
      numbering_ = context.named_format == &npy_tokens_format ? Numbering::tokens : Numbering::squares;
  }

  std::size_t whole_records(std::string_view bytes) const override {
    return header_.is_by_column ? 0 : bytes.size() - bytes.size() % row_bytes_;
  }
  std::size_t preamble_bytes() const override { return header_.bytes; }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    std::string_view rest = block.bytes;
    if (header_.is_by_column && block.is_first) {
      if (rest.size() != rows_ * row_bytes_)
        return refuse("the array has not the size that its header gives", rest, builder);
      rest = builder.keep(by_row(rest));
    }
    std::uint64_t row = (block.offset - header_.bytes) / row_bytes_;
    std::vector<int> numbers(row_bytes_ / header_.item_bytes);
    for (; rest.size() >= row_bytes_; rest.remove_prefix(row_bytes_), ++row) {
      if (row == rows_)
        builder.warn(Fault::header_count, nullptr,
                     fmt::format("the header counts {} games, but the file goes on", row));
      const std::size_t fraction = decode_(rest.data(), numbers);
      if (fraction < numbers.size())
        builder.fail(Fault::syntax, nullptr, fmt::format("move {} is not a whole number", fraction + 1));
      read_numbered_moves(numbers, numbering_, builder);
      builder.finish(rest.substr(0, row_bytes_));
    }
    if (block.is_last && (!rest.empty() || row < rows_))
      refuse(fmt::format("the file ends after {} whole games, but its header counts {}", row, rows_), rest, builder);
  }

 private:
  std::optional<Numbering> numbering_in(std::string_view bytes) const {
    NumberingVote vote;
    const std::size_t step = header_.is_by_column ? header_.item_bytes : row_bytes_;
    for (std::size_t row = 0; row < rows_ && row * step + header_.item_bytes <= bytes.size(); ++row) {
      int first_move = 0;
      decode_(&bytes[row * step], {&first_move, 1});
      vote.add(first_move);
    }
    return vote.result();
  }

  static void refuse(std::string_view why, std::string_view bytes, RecordBuilder& builder) {
    builder.fail(Fault::truncated, nullptr, why);
    builder.finish(bytes);
  }

  std::string by_row(std::string_view columns) const {
    std::string rows;
    const auto column_bytes = static_cast<std::size_t>(rows_) * header_.item_bytes;
    for (std::size_t first = 0; first < column_bytes; first += header_.item_bytes) {
      for (std::size_t at = first; at < columns.size(); at += column_bytes)
        rows += columns.substr(at, header_.item_bytes);
    }
    return rows;
  }

  NpyHeader header_;
  Decoder decode_;
  std::optional<Numbering> numbering_;
  std::uint64_t rows_ = 0;
  std::size_t row_bytes_ = 0;
};

class NpySink : public GameSink {
 public:
  explicit NpySink(const std::string& path) : output_(path), writer_(output_, "'|i1'", row_length, row_length) {}

  void add(std::string_view rows) override { writer_.add(rows); }
  std::vector<Output*> finish() override {
    writer_.finish();
    output_.close();
    return {&output_};
  }
  bool replaces_file() const override { return output_.replaces_file(); }

 private:
  PackedOutput output_;
  NpyWriter writer_;
};

template <Numbering numbering>
Aspects write(const Game& game, Buffer& out) {
  // A row of nothing but padding would be trained on.
  if (!game.record.is_played()) return aspects_of(game);
  char* row = out.room(row_length);
  std::fill_n(row, row_length, static_cast<char>(numbering == Numbering::tokens ? 0 : -1));
  const std::span<const Square> moves = game.record.moves;
  const auto number = [](Square move) { return static_cast<char>(number_of(move, numbering)); };
  if (game.record.has_passes) {
    char* next = row;
    for (const Square move : moves) {
      if (!move.is_pass()) *next++ = number(move);
    }
  } else {
    std::ranges::transform(moves, row, number);
  }
  out.advance_to(row + row_length);
  return {};
}

template <Numbering numbering>
constexpr Format format(std::string_view name, std::string_view description) {
  return {
      .name = name,
      .description = description,
      .extensions = "npy",
      .holds = {{}, {Aspect::moves}},
      .is_binary = true,
      .recognise =
          [](const Head& head) {
            return head.bytes.starts_with(npy_magic) || is_pickle(head) ? 0 : std::string_view::npos;
          },
      .open = open_reader<NpyReader>,
      .refuses = needs_standard_game,
      .write = write<numbering>,
      .open_sink = [](const std::string& path) -> std::unique_ptr<GameSink> { return std::make_unique<NpySink>(path); },
      .objection = objection,
      .recount = NpyHeader::set_rows,
  };
}

}  // namespace
}  // namespace flipbook::npy_records

constinit const flipbook::Format flipbook::npy_format =
    npy_records::format<Numbering::squares>("npy", "a NumPy array with 60 squares, 0 to 63, for each game");

constinit const flipbook::Format flipbook::npy_tokens_format =
    npy_records::format<Numbering::tokens>("npy-tokens", "a NumPy array with 60 of OthelloGPT's tokens for each game");
