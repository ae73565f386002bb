#include "formats/tables/rulings_file.h"

#include <fmt/format.h>

#include <functional>
#include <map>

#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/system/failure.h"

namespace flipbook {
namespace {

constexpr std::string_view heading_start = "# flipbook rulings, version ";
constexpr int rulings_version = 1;

std::string take_word(std::string_view& text) {
  text = trim_front(text);
  return std::string(take_while(text, std::not_fn(is_space)));
}

}  // namespace

std::vector<Ruling> parse_rulings(std::string_view text, const std::string& name) {
  std::vector<Ruling> rulings;
  std::map<std::string, std::size_t> places;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view about = take_until(text, '\n');
    if (about.starts_with(heading_start) && parse_integer(trim(about.substr(heading_start.size()))) != rulings_version)
      throw Failure(name + " was written by a later flipbook; use that one");
    std::string_view words = trim(take_until(about, '#'));
    if (words.empty()) continue;
    Ruling ruling{take_word(words), take_word(words), take_word(words),
                  take_word(words), take_word(words), std::string(trim(about))};
    if (ruling.choice.empty() || !words.empty())
      throw Failure(
          fmt::format("{}:{}: this is no ruling as 'flipbook settle' writes them; remove the line", name, number));
    // The later of two stands, as when two copies of the file were joined.
    const auto [place, is_new] = places.try_emplace(ruling.id);
    if (!is_new) rulings[place->second].id.clear();
    place->second = rulings.size();
    rulings.push_back(std::move(ruling));
  }
  std::erase_if(rulings, [](const Ruling& ruling) { return ruling.id.empty(); });
  return rulings;
}

std::string line_of(const Ruling& ruling) {
  Buffer line;
  line << ruling.id << ' ' << ruling.word << ' ' << ruling.sheet_key << ' ' << ruling.line_key << ' ' << ruling.choice;
  write_printable(line << "  # ", ruling.about);
  return std::string(trim(line.view()));
}

std::string with_ruling(std::string_view text, std::string_view id, const std::optional<Ruling>& ruling) {
  std::string changed = text.empty() ? fmt::format("{}{}\n# question, answer, sheet, line of the list, choice\n",
                                                   heading_start, rulings_version)
                                     : "";
  while (!text.empty()) {
    const std::string_view line = take_until(text, '\n');
    if (std::string_view words = line; take_word(words) != id) (changed += line) += '\n';
  }
  return ruling ? changed + line_of(*ruling) + '\n' : changed;
}

}  // namespace flipbook
