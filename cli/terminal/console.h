#pragma once

// Standard error, and colour.

#include <exception>
#include <string_view>

#include "formats/tables/palette.h"

namespace flipbook::cli {

/// By `--color` (auto, always or never), `NO_COLOR` and `TERM`.
Colouring colouring_for(std::string_view setting);

/// To standard error, as it is. A failure to write there has nowhere to be told.
void write_error_stream(std::string_view text);
/// "flipbook: note: …" and "flipbook: error: …", with control characters spelled out.
void print_note(std::string_view text);
void print_error(std::string_view text);
void print_error(const std::exception_ptr& error);

}  // namespace flipbook::cli
