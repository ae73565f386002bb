#pragma once

// The one place that interprets an output's extension.

#include <string>
#include <string_view>
#include <vector>

namespace flipbook {

/// The extension under any compression, in lower case and in its usual spelling: "jsonl" for x.NDJSON.gz.
std::string kind_of_name(std::string_view path);

/// The one of `offered` that the path's extension names; empty if it names no kind of file. Throws a `UsageError` if it
/// is that of a well-known kind which is not offered, since the file would not be what its name says.
std::string_view output_kind(std::string_view path, const std::vector<std::string_view>& offered);

}  // namespace flipbook
