#pragma once

#include <string>
#include <vector>

namespace flipbook {

/// For systems whose shells leave it to the program: replaces each path that has `*` or `?` with the paths that it
/// matches, in order. Letter case does not count. A pattern that matches nothing stays, to be reported as missing.
std::vector<std::string> expand_wildcards(const std::vector<std::string>& patterns);

}  // namespace flipbook
