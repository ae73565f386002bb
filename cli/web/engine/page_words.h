#pragma once

// The library's words, for somebody who has no command line.

#include <string>
#include <string_view>

namespace flipbook::web {

/// The path of the event's folder, which the page's reader never sees.
constexpr std::string_view event_path = "./";

/// A file's name as the page knows it.
std::string page_path(std::string_view source);
/// A message without the folder's path, and without a closing piece of advice that names an option or a command.
std::string page_words(std::string_view message);

}  // namespace flipbook::web
