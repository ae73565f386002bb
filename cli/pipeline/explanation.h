#pragma once

// What follows a finding on a terminal, or with --explain.

#include "cli/terminal/console.h"
#include "core/replay/finding.h"
#include "formats/io/buffer.h"

namespace flipbook::cli {

/// The part of the line around `byte`, with a mark under it.
void write_source_line(Buffer& out, std::string_view line, const char* byte, std::uint64_t line_number,
                       Palette palette);
/// The board and the legal moves, for a finding about a move.
void write_position(Buffer& out, const Finding& finding, Palette palette);
/// Nothing unless a correction is found quickly.
void write_likeliest_repair(Buffer& out, const Game& game, Palette palette);

}  // namespace flipbook::cli
