// JSON Lines: our own format, which holds all that any other can; and other programs' JSON, however it is laid out.

#include "formats/records/json/json_scanner.h"
#include "formats/records/json/json_syntax.h"
#include "formats/records/syntax/lines.h"
#include "formats/records/syntax/move_list.h"
#include "formats/system/failure.h"

namespace flipbook::jsonl_records {
namespace {

constexpr std::size_t npos = std::string_view::npos;

class JsonlReader : public Reader {
 public:
  explicit JsonlReader(std::optional<Numbering> numbering) : numbering_(numbering) {}

  std::size_t whole_records(std::string_view bytes) const override { return whole_lines(bytes).size(); }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    for (std::string_view text = block.bytes; !text.empty();) {
      const std::string_view line = trim(take_until(text, '\n'), ",");
      if (line != "[" && line != "]" && !line.empty() && !is_remark(line)) read_game(line, numbering_, builder);
    }
  }

 private:
  std::optional<Numbering> numbering_;
};

/// Reads games that do not keep to a line each: an array, an object that holds one, or what `jq .` prints.
class SpreadReader : public Reader {
 public:
  SpreadReader(std::string opening, std::optional<Numbering> numbering)
      : opening_(std::move(opening)), numbering_(numbering) {}

  std::size_t whole_records(std::string_view bytes) const override {
    std::size_t whole = 0;
    for (std::string_view rest = bytes; !rest.empty();) {
      const Item item = take_item(rest, opening_);
      // With more bytes, an object that looks broken may hold the games, and a string may be a key.
      const bool may_change =
          item.text.starts_with('{') ? !item.text.ends_with('}') : item.text.starts_with('"') && trim(rest).empty();
      if (item.kind == Item::Kind::game && !may_change) whole = bytes.size() - rest.size();
    }
    return whole;
  }

  std::size_t next_record(std::string_view bytes) const override {
    return bytes.find(opening_.empty() ? "\n" : opening_);
  }

  void parse(const Block& block, Batch& batch) const override {
    RecordBuilder builder(batch);
    for (std::string_view rest = block.bytes; !rest.empty();) {
      const Item item = take_item(rest, opening_);
      if (item.kind == Item::Kind::member) {
        read_heading(item, builder);
      } else if (item.kind != Item::Kind::none && !is_remark(item.text)) {
        read_game(item.text, numbering_, builder);
      }
    }
  }

 private:
  /// An event, date, round or site beside the games speaks for those after it.
  static void read_heading(const Item& member, RecordBuilder& builder) {
    const auto field = member.key == "tournament" ? Field::event : find_field(member.key);
    if (field >= Field::event && field <= Field::site) builder.add_heading(*field, text_of_json(member.text, builder));
  }

  std::string opening_;
  std::optional<Numbering> numbering_;
};

bool has_games(std::string_view text) {
  if (contains(text, "\"moves\"") || contains(text, "\"transcript\"") || contains(text, "\"board_player\""))
    return true;
  for (std::string_view rest = text; take_until(rest, '"'), !rest.empty();) {
    const std::string_view word = take_until(rest, '"');
    const std::string_view value = trim(rest.substr(0, 64), ":[\"");
    const bool opens = is_numbered_game(value.substr(0, std::min(value.find(']'), value.rfind(',')))) ||
                       is_one_of(value.substr(0, 2), {"f5", "e6", "d3", "c4"});
    if (opens && (is_other_moves_key(word) || word == "games" || word == "data")) return true;
  }
  return false;
}

std::unique_ptr<Reader> open(const ReadContext& context) {
  std::string_view head = context.head.bytes;
  const std::optional<Numbering> numbering = context.named_format == &jsonl_tokens_format    ? Numbering::tokens
                                             : context.named_format == &jsonl_squares_format ? Numbering::squares
                                                                                             : numbering_of_lists(head);
  if (contains(head, "\"players\"") && context.head.is_whole && !has_games(head))
    throw Failure("this JSON lists games without their moves; save the games themselves");
  while (is_remark(head = trim_front(head))) take_until(head, '\n');
  std::string_view rest = head;
  Item first = take_item(rest, {});
  while (first.kind == Item::Kind::member) first = take_item(rest, {});
  if (first.kind == Item::Kind::none) return std::make_unique<SpreadReader>("", numbering);
  const std::string_view before = between(head.data(), first.text.data());
  std::string_view later_lines = head;
  const std::string_view first_line = trim(take_until(later_lines, '\n'), ",");
  const bool keeps_to_line =
      first_line.ends_with('}') || trim_front(later_lines).starts_with("{\"") || !contains("{[", head[0]);
  if (before.empty() && keeps_to_line &&
      (contains(first.text, '\n') || first.text.size() >= first_line.size() || head[0] != '{'))
    return std::make_unique<JsonlReader>(numbering);
  const std::string_view indentation = before.substr(before.rfind('\n') + 1);
  const bool starts_line = first.text.starts_with('{') && trim(indentation).empty();
  return std::make_unique<SpreadReader>(starts_line ? '\n' + std::string(indentation) + '{' : "", numbering);
}

std::size_t recognise(const Head& head) {
  const std::string_view start = trim_front(head.bytes);
  const bool is_named_so = format_of_path(head.name) == &jsonl_format;
  if (std::string_view rest = start; start.starts_with('[')) {
    // Arrays of bare moves. Numbers with a game on each line are the format `numbers`.
    const std::string_view first = take_item(rest, {}).text;
    const bool is_list =
        first.data() == start.data() && !(contains(first, '\n') && contains(first, ',')) && count_numbers(first) > 0;
    const bool has_squares = is_one_of(trim(first.substr(0, 32), "[\"").substr(0, 2), {"f5", "e6", "d3", "c4"}) &&
                             contains(first.substr(0, 32), '"');
    const bool has_pairs = first.starts_with('[') && trim_front(first.substr(1)).starts_with('[');
    if (!is_list && (has_squares || has_pairs || is_numbered_game(first))) return 0;
  }
  for (std::string_view text = head.bytes; !text.empty();) {
    const std::string_view line = take_until(text, '\n');
    const std::string_view bare = trim(line, "[");
    if (!bare.starts_with('{') || (bare.size() > 1 && !contains(bare, "\":") && !contains(bare, "\" :"))) continue;
    const bool is_long = head.bytes.size() == line.size() && !head.is_whole;
    return is_named_so || is_long || has_games(head.bytes) ? static_cast<std::size_t>(line.data() - head.bytes.data())
                                                           : npos;
  }
  return npos;
}

template <Numbering numbering>
constexpr Format numbered_format(std::string_view name, std::string_view description) {
  return {
      .name = name,
      .description = description,
      .extensions = "jsonl",
      .holds = Aspects::all(),
      // Unless it is named, it is read as any other JSON.
      .recognise = [](const Head&) { return npos; },
      .open = open,
      .refuses = needs_standard_game,
      .write = [](const Game& game, Buffer& out) { return write(game, numbering, out); },
  };
}

}  // namespace
}  // namespace flipbook::jsonl_records

constinit const flipbook::Format flipbook::jsonl_format{
    .name = "jsonl",
    .description = "JSON Lines: one object for each game, with everything in it",
    .extensions = "jsonl ndjson json",
    .holds = Aspects::all(),
    .recognise = jsonl_records::recognise,
    .open = jsonl_records::open,
    .refuses = needs_colours,
    .write = [](const Game& game, Buffer& out) { return jsonl_records::write(game, std::nullopt, out); },
};

constinit const flipbook::Format flipbook::jsonl_squares_format =
    jsonl_records::numbered_format<Numbering::squares>("jsonl-squares", "jsonl with the moves as numbers, 0 to 63");

constinit const flipbook::Format flipbook::jsonl_tokens_format =
    jsonl_records::numbered_format<Numbering::tokens>("jsonl-tokens", "jsonl with the moves as OthelloGPT's tokens");
