#include "cli/web/engine/remembered_pictures.h"

#include <map>
#include <tuple>

#include "core/record/owned_record.h"
#include "formats/system/path.h"

namespace flipbook::web {

void parse_remembering_pictures(const InputBlock& input, Batch& batch) {
  struct Reading {
    std::vector<OwnedRecord> records;
    std::string why_no_games;
  };
  // By the file's name, which may be a caption, its size and the hash of its bytes.
  static std::map<std::tuple<std::string, std::size_t, std::size_t>, Reading> readings;
  if (!input.source || input.source->format != &picture_format) return input.parse(batch);
  const std::string_view bytes = input.block.bytes;
  const std::tuple key(std::string(file_name_of(input.source->name)), bytes.size(),
                       std::hash<std::string_view>()(bytes));
  if (const auto known = readings.find(key); known != readings.end()) {
    for (const OwnedRecord& record : known->second.records) batch.records.push_back(kept_copy(*record, batch.arena));
    batch.why_no_games = known->second.why_no_games;
    return;
  }
  input.parse(batch);
  readings[key] = {std::vector<OwnedRecord>(batch.records.begin(), batch.records.end()), batch.why_no_games};
}

}  // namespace flipbook::web
