#include "cli/web/engine/page_words.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "formats/encoding/escape.h"
#include "formats/system/byte_vector.h"

namespace flipbook::web {
namespace {

/// Where "--results" or "'flipbook repair'" first stands; the text's end if nowhere.
std::size_t first_command_line_word(std::string_view text) {
  // A message may start by quoting the file, which can say anything.
  const std::size_t start = text.starts_with('\'') ? std::min(text.find("' "), text.size()) : 1;
  for (std::size_t at = std::max<std::size_t>(start, 1); at + 2 < text.size(); ++at) {
    if (text[at] != '-' && text[at] != '\'') continue;
    const std::string_view rest = text.substr(at);
    const bool is_option = text[at - 1] == ' ' && rest.starts_with("--") && rest[2] >= 'a' && rest[2] <= 'z';
    if (is_option || rest.starts_with("'flipbook ")) return at;
  }
  return text.size();
}

std::string_view without_advice(std::string_view text) {
  const std::size_t word = first_command_line_word(text);
  if (word == text.size()) return text;
  for (std::size_t at = word; at-- > 0;) {
    const std::string_view clause = text.substr(at, word - at);
    if (clause.starts_with("; ") || (clause.starts_with(" (") && !contains(clause, ')'))) return text.substr(0, at);
  }
  return text;
}

std::string with_own_advice(std::string_view text) {
  // How the library's advice starts, and the page's.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> advice{
      {{"; 'pdftoppm ", "; add a screenshot or a photograph of each sheet instead"},
       {"; 'heif-convert ", "; save it as a JPEG, or set the camera to take those"},
       {"; give one by its name ", "; add one by itself to hear why"}}};
  for (const auto& [theirs, ours] : advice) {
    if (!contains(text, theirs[0])) continue;
    if (const std::size_t at = text.rfind(theirs); at != std::string_view::npos)
      return std::string(text.substr(0, at)).append(ours);
  }
  return std::string(without_advice(text));
}

}  // namespace

std::string page_path(std::string_view source) {
  return std::string(source.starts_with(event_path) ? source.substr(event_path.size()) : source);
}

std::string page_words(std::string_view message) {
  // All advice comes after one of these.
  std::string text = has_any_of<';', '('>(message) ? printable(with_own_advice(message)) : printable(message);
  for (std::size_t at = 0; (at = text.find(event_path, at)) != std::string::npos; ++at) {
    if (at == 0 || text[at - 1] == ' ') text.erase(at, text.compare(at + event_path.size(), 2, ": ") == 0 ? 4 : 2);
  }
  return text;
}

}  // namespace flipbook::web
