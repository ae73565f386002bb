#pragma once

#include "formats/records/format.h"

namespace flipbook {

/// A directory gets a file for each year; anything else is one file. The names files go beside it.
std::unique_ptr<GameSink> open_wthor_sink(const std::string& path);
/// For a directory whose games are all written again. Its names files are replaced, unless they go on from these.
std::unique_ptr<GameSink> open_wthor_sink_with(const std::string& directory, const WthorNames& names);

}  // namespace flipbook
