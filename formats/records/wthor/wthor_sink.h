#pragma once

#include "formats/records/format.h"

namespace flipbook {

/// A directory gets a file for each year; anything else is one file. The names files go beside it.
std::unique_ptr<GameSink> open_wthor_sink(const std::string& path);

}  // namespace flipbook
