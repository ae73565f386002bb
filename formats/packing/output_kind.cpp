#include "formats/packing/output_kind.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/request.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "formats/packing/packing.h"
#include "formats/system/path.h"

namespace flipbook {
namespace {

bool is_well_known_kind(std::string_view kind) {
  return is_one_of(
      kind, {"csv", "tsv",  "jsonl",  "xml", "html", "pdf", "svg",    "png",     "gif",   "tex",     "npy",  "pgn",
             "sgf", "ggf",  "obf",    "wtb", "wtd",  "wzg", "elo",    "parquet", "arrow", "feather", "avro", "orc",
             "npz", "pkl",  "pickle", "h5",  "hdf5", "db",  "sqlite", "sqlite3", "yaml",  "yml",     "toml", "xlsx",
             "xls", "ods",  "docx",   "doc", "odt",  "rtf", "pptx",   "epub",    "jpg",   "jpeg",    "webp", "bmp",
             "tif", "tiff", "eps",    "ps",  "mp4",  "7z",  "rar",    "tgz",     "lz4"});
}

}  // namespace

std::string kind_of_name(std::string_view path) {
  std::string kind(extension_of(without_compression(path)));
  std::ranges::transform(kind, kind.begin(), to_lower);
  return is_one_of(kind, {"json", "ndjson"}) ? "jsonl" : kind == "htm" ? "html" : kind;
}

std::string_view output_kind(std::string_view path, const std::vector<std::string_view>& offered) {
  const std::string kind = kind_of_name(path);
  if (const auto found = std::ranges::find(offered, kind); found != offered.end()) return *found;
  if (!is_well_known_kind(kind)) return {};
  throw UsageError(fmt::format("this cannot be written as .{}; the extension can be {}",
                               extension_of(without_compression(path)), either_of(offered)));
}

}  // namespace flipbook
