#include "formats/records/wthor/wthor_directory.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "formats/packing/folder.h"
#include "formats/packing/packing.h"
#include "formats/system/failure.h"
#include "formats/system/path.h"
#include "formats/system/system.h"

namespace flipbook {

std::size_t wthor_moves_hash(std::string_view game) {
  return std::hash<std::string_view>{}(game.substr(WthorLayout::moves_offset));
}

WthorDirectory::WthorDirectory(std::string path) : path_(std::move(path)) {
  using namespace std::chrono_literals;
  const auto deadline = std::chrono::steady_clock::now() + 10s;
  while (!(lock_ = os::try_lock_directory(path_))) {
    if (std::chrono::steady_clock::now() > deadline)
      throw Failure(fmt::format("another program is writing WTHOR files to {}; try again when it has finished",
                                path_.empty() ? "." : path_));
    std::this_thread::sleep_for(20ms);
  }
}

WthorNames WthorDirectory::load_names() const { return WthorNames::load(*open_folder(path_)); }

std::string WthorDirectory::path_of(const WthorHeader& header) const {
  const std::string name = fmt::format("WTH_{:04}.{}", header.year, header.board_size == 10 ? "wtd" : "wtb");
  std::vector<std::string> paths = sorted_listing(path_);
  std::erase_if(paths, [&](const std::string& path) {
    return !equal_ignoring_case(without_compression(file_name_of(path)), name);
  });
  if (paths.size() > 1)
    throw Failure(fmt::format("{} and {} are both this year's file; remove one", paths[0], paths[1]));
  if (!paths.empty() && packing_of_name(paths[0]) != Packing::none)
    throw Failure(fmt::format("{} would be doubled by {}; unpack it first", paths[0], name));
  return paths.empty() ? path_in(path_, name) : paths[0];
}

std::unordered_set<std::size_t> WthorDirectory::games_of(const WthorHeader& header) const {
  std::unordered_set<std::size_t> games;
  const std::string path = path_of(header);
  if (!os::status_of(path).is_regular()) return games;
  const os::File file = os::File::open_to_read(path);
  const std::size_t game_bytes = WthorLayout::of(header.board_size).game_bytes();
  std::string piece(1024 * game_bytes, '\0');
  for (std::uint64_t offset = WthorHeader::bytes;;) {
    const std::size_t got = file.read_at(offset, piece.data(), piece.size());
    if (got == 0) break;
    offset += got;
    for (std::size_t at = 0; at + game_bytes <= got; at += game_bytes)
      games.insert(wthor_moves_hash(std::string_view(piece).substr(at, game_bytes)));
  }
  return games;
}

void WthorDirectory::demand_unchanged(const NameList& list) const {
  const WthorNames now = load_names();
  if ((list.width == now.players.width ? now.players : now.events).names != list.names)
    throw Failure(fmt::format("another program has changed {} meanwhile, so nothing is written",
                              path_in(path_, list.usual_file_name)));
}

void WthorDirectory::refuse_to_name_strangers(const std::vector<std::string>& replaced_paths) const {
  for (const std::string& path : sorted_listing(path_)) {
    const auto is_this = [&](const std::string& replaced) { return file_name_of(replaced) == file_name_of(path); };
    if (format_of_path(path) == &wthor_format && std::ranges::none_of(replaced_paths, is_this))
      throw Failure(
          path + " has no names files, and new ones would give its games the wrong names; write to another directory");
  }
}

}  // namespace flipbook
