#include "cli/web/engine/request.h"

#include <simdjson.h>

namespace flipbook::web {
namespace {

using Element = simdjson::dom::element;

/// Empty, false or 0 if it is not there.
template <class Value>
Value member(Element object, std::string_view name) {
  Value value{};
  return object[name].get(value) == simdjson::SUCCESS ? value : Value{};
}

std::string text_member(Element object, std::string_view name) {
  return std::string(member<std::string_view>(object, name));
}

std::vector<Element> list_member(Element object, std::string_view name) {
  std::vector<Element> items;
  if (simdjson::dom::array list; object[name].get(list) == simdjson::SUCCESS) {
    for (const Element item : list) items.push_back(item);
  }
  return items;
}

}  // namespace

Request parse_request(std::string_view json) {
  simdjson::dom::parser parser;
  const Element root = parser.parse(json.data(), json.size());
  Request request{.job = text_member(root, "job"),
                  .is_event = member<bool>(root, "isEvent"),
                  .results_path = text_member(root, "results"),
                  .encoding = text_member(root, "encoding"),
                  .rulings = text_member(root, "rulings"),
                  .edition = text_member(root, "edition"),
                  .removals = text_member(root, "removals"),
                  .solves = member<bool>(root, "solves"),
                  .is_crosstable = member<bool>(root, "crosstable"),
                  .game = {text_member(root, "source"), member<std::uint64_t>(root, "game")},
                  .rounds = text_member(root, "rounds"),
                  .format = text_member(root, "format"),
                  .file_name = text_member(root, "fileName")};
  if (root["brightwell"].is_number()) request.brightwell = member<double>(root, "brightwell");
  for (const Element path : list_member(root, "paths")) request.paths.emplace_back(std::string_view(path));
  return request;
}

}  // namespace flipbook::web
