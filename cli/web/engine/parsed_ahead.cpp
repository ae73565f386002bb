#include "cli/web/engine/parsed_ahead.h"

#include <map>

#include "cli/web/engine/page_words.h"
#include "cli/web/engine/remembered_pictures.h"

namespace flipbook::web {
namespace {

/// Some tens of megabytes in all.
constexpr std::size_t most_kept_bytes = 16 << 20;
constexpr std::size_t most_kept_records = 100'000;

/// Its records point into the block's storage and into the reader.
struct ParsedBlock {
  InputBlock input;
  Batch batch;
  bool is_taken = false;
};

/// A file's path, and the offset in it.
using BlockName = std::pair<std::string, std::uint64_t>;

struct ParsedBlocks {
  /// Whatever else their records depend on.
  std::string conditions;
  std::map<BlockName, ParsedBlock> by_name;
  std::size_t bytes = 0;
  std::size_t records = 0;
};

ParsedBlocks& parsed_blocks() {
  static ParsedBlocks blocks;
  return blocks;
}

BlockName block_name(const InputBlock& input) { return {page_path(input.source->name), input.block.offset}; }

bool is_same_block(const InputBlock& one, const InputBlock& other) {
  return one.source->format == other.source->format && one.is_too_large == other.is_too_large &&
         one.block.is_first == other.block.is_first && one.block.is_last == other.block.is_last &&
         one.block.bytes == other.block.bytes;
}

}  // namespace

void parse_ahead(const InputBlock& input, const std::function<void(const Batch&)>& look) {
  ParsedBlocks& kept = parsed_blocks();
  ParsedBlock parsed{{.source = input.source, .block = input.block, .is_too_large = input.is_too_large}};
  // The check may have more files, and so find other names for a format that keeps them beside its games.
  const bool may_keep =
      input.source->format->companion_extensions.empty() && kept.bytes + input.block.bytes.size() <= most_kept_bytes;
  if (may_keep) parsed.input.block.bytes = (parsed.input.storage << input.block.bytes).view();
  parse_remembering_pictures(parsed.input, parsed.batch);
  look(parsed.batch);
  if (!may_keep || kept.records + parsed.batch.records.size() > most_kept_records) return;
  kept.bytes += input.block.bytes.size();
  kept.records += parsed.batch.records.size();
  kept.by_name.emplace(block_name(input), std::move(parsed));
}

void parse_unless_done(InputBlock& input, Batch& batch) {
  auto& by_name = parsed_blocks().by_name;
  const auto found = input.source && !by_name.empty() ? by_name.find(block_name(input)) : by_name.end();
  // Reading changes the records, so they serve once.
  if (found == by_name.end() || std::exchange(found->second.is_taken, true) ||
      !is_same_block(input, found->second.input))
    return parse_remembering_pictures(input, batch);
  input.block.bytes = found->second.input.block.bytes;
  batch = std::move(found->second.batch);
}

ParsedAheadScope::ParsedAheadScope(const Request& request) : parses_ahead_(request.job == "identify") {
  std::string conditions = request.removals + ' ' + request.encoding;
  if (request.job != "check" || conditions != parsed_blocks().conditions) parsed_blocks() = {std::move(conditions)};
}

ParsedAheadScope::~ParsedAheadScope() {
  if (!parses_ahead_) parsed_blocks() = {};
}

}  // namespace flipbook::web
