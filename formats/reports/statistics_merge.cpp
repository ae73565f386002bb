#include <fmt/format.h>
#include <simdjson.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "formats/encoding/encoding.h"
#include "formats/packing/walker.h"
#include "formats/reports/statistics_report.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

namespace dom = simdjson::dom;

/// Far above any real count, and low enough that a mean's arithmetic stays exact.
constexpr std::int64_t largest_count = std::int64_t{1} << 52;

void add_count(std::int64_t& sum, simdjson::simdjson_result<dom::element> value, std::string_view name) {
  std::int64_t count = 0;
  if (value.get(count) != simdjson::SUCCESS || count < 0 || count > largest_count - sum)
    throw Failure(fmt::format("\"{}\" is missing, or is no count", name));
  sum += count;
}

void merge_distributions(dom::object summary, Statistics& statistics) {
  for (const Grouping grouping : {Grouping::margin, Grouping::length}) {
    dom::object games_by_key;
    if (summary[std::string(to_string(grouping)) + 's'].get(games_by_key) != simdjson::SUCCESS) continue;
    for (auto [key, games] : games_by_key) {
      if (!parse_integer<std::int16_t>(key)) throw Failure("a distribution's keys are numbers");
      add_count(statistics[grouping].row(key)[0], dom::element(games), key);
    }
  }
}

Grouping merge_row(dom::object row, Statistics& statistics, std::optional<Board>& tree) {
  // The tree's rows name an opening too, so the later grouping wins.
  auto grouping = Grouping::summary;
  for (std::size_t i = 1; i < grouping_names.size(); ++i) {
    if (row[grouping_names[i]].error() == simdjson::SUCCESS) grouping = static_cast<Grouping>(i);
  }
  if (grouping == Grouping::move && row["depth"].error() == simdjson::SUCCESS)
    throw Failure("a tree with --depth or --min-games has left moves out, so its parts do not add up");
  if (std::string_view text; grouping == Grouping::move && row["position"].get(text) == simdjson::SUCCESS) {
    const auto position = Board::parse(text);
    if (!position || position->shape() != Shape{} || (tree && tree != position))
      throw Failure("this is the tree of another position");
    tree = position;
  }
  std::string key;
  if (dom::element value; row[to_string(grouping)].get(value) == simdjson::SUCCESS && !value.is_null()) {
    key = value.is_string() ? std::string(value.get_string().value_unsafe()) : simdjson::minify(value);
    const bool is_number = grouping == Grouping::year || grouping == Grouping::length || grouping == Grouping::margin;
    if (key.size() > limits::name_bytes || (is_number && !value.is_int64()))
      throw Failure(fmt::format("this is no {}", to_string(grouping)));
  }
  const auto names = counter_names(grouping);
  const std::span<std::int64_t> sums = statistics[grouping].row(key);
  const bool follows_player = can_follow_player(grouping) && row[names.back()].error() == simdjson::SUCCESS;
  if (follows_player) statistics.follow_player();
  for (std::size_t i = 0; i < (follows_player ? names.size() : own_counter_count(grouping)); ++i)
    add_count(sums[i], row[names[i]], names[i]);
  if (grouping == Grouping::summary) merge_distributions(row, statistics);
  return grouping;
}

}  // namespace

std::vector<Grouping> merge_report(const std::string& path, Statistics& statistics, std::optional<Board>& tree,
                                   const std::vector<os::FileId>& passed_over) {
  std::vector<Grouping> found;
  Walker walker({path}, {.passed_over = passed_over});
  dom::parser parser;
  std::uint64_t line_number = 0;
  try {
    while (std::optional<InputFile> file = (line_number = 0, walker.next())) {
      const auto decoding = std::make_shared<Decoding>();
      const auto text = decode_text(std::move(file->bytes), {.remedy = "save the file as UTF-8"}, decoding);
      std::string pending;
      for (bool has_ended = false; !has_ended;) {
        std::array<char, 1 << 14> piece;
        const std::size_t got = text->read(piece.data(), piece.size());
        if (!decoding->remarks.empty()) throw Failure(decoding->remarks.front().text);
        has_ended = got == 0;
        pending += has_ended ? "\n" : std::string_view(piece.data(), got);
        if (pending.size() > limits::record_bytes) throw Failure("the line is too long");
        const std::size_t whole = pending.rfind('\n') + 1;
        for (std::string_view lines = std::string_view(pending).substr(0, whole); !lines.empty();) {
          ++line_number;
          const std::string_view line = trim(take_until(lines, '\n'));
          if (line.empty()) continue;
          dom::object row;
          if (parser.parse(line.data(), line.size()).get(row) != simdjson::SUCCESS)
            throw Failure("this is no JSON object");
          if (const Grouping grouping = merge_row(row, statistics, tree);
              std::find(found.begin(), found.end(), grouping) == found.end())
            found.push_back(grouping);
        }
        pending.erase(0, whole);
      }
    }
  } catch (const Failure& failure) {
    if (line_number == 0) throw Failure(walker.current_name() + ": " + failure.what());
    throw Failure(fmt::format("{}:{}: {}; --merge takes what 'stats --format jsonl' prints", walker.current_name(),
                              line_number, failure.what()));
  }
  return found;
}

}  // namespace flipbook
