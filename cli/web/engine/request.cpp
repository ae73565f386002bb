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

GameName game_name_in(Element object) { return {text_member(object, "source"), member<std::uint64_t>(object, "game")}; }

}  // namespace

Request parse_request(std::string_view json) {
  simdjson::dom::parser parser;
  const Element root = parser.parse(json.data(), json.size());
  Request request{.job = text_member(root, "job"),
                  .results_path = text_member(root, "results"),
                  .encoding = text_member(root, "encoding"),
                  .is_tournament = member<bool>(root, "compares"),
                  .solves = member<bool>(root, "solves"),
                  .is_crosstable = member<bool>(root, "crosstable"),
                  .game = game_name_in(root),
                  .query = text_member(root, "query"),
                  .skip = member<std::uint64_t>(root, "skip"),
                  .rounds = text_member(root, "rounds"),
                  .brightwell = member<double>(root, "brightwell"),
                  .format = text_member(root, "format"),
                  .file_name = text_member(root, "fileName")};
  for (const Element path : list_member(root, "paths")) request.paths.emplace_back(std::string_view(path));
  for (const Element one : list_member(root, "accepted"))
    request.accepted[game_name_in(one)] = text_member(one, "edits");
  for (const Element one : list_member(root, "atOdds")) request.at_odds.insert(game_name_in(one));
  for (const Element one : list_member(root, "sheets")) {
    TypedSheet sheet{text_member(one, "name"), text_member(one, "text")};
    for (const Field field : {Field::black, Field::white, Field::event, Field::date, Field::round})
      sheet.fields[field] = text_member(one, name_of(field));
    request.sheets.push_back(std::move(sheet));
  }
  return request;
}

}  // namespace flipbook::web
