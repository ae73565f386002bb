#include "core/analysis/openings.h"

#include <algorithm>
#include <set>

#include "core/replay/replay.h"

namespace flipbook {
namespace {

constexpr std::pair<std::string_view, std::string_view> well_known_lines[] = {
    {"f5d6", "Perpendicular"},
    {"f5d6c3d3c4", "Tiger"},
    {"f5d6c3d3c4b3", "Aubrey"},
    {"f5d6c3d3c4f4c5b3c2", "Rose-Bill"},
    {"f5d6c3d3c4f4c5b3c2e6", "Tamenori"},
    {"f5d6c3d3c4f4c5b4b5c6f3e6e3", "Ishii"},
    {"f5d6c3d3c4f4e3", "Brightwell"},
    {"f5d6c3d3c4f4e6", "Leader's Tiger"},
    {"f5d6c3d3c4f4f6", "Stephenson"},
    {"f5d6c3d3c4f4f6b4", "Kung"},
    {"f5d6c3d3c4f4f6f3", "Comp'Oth"},
    {"f5d6c3d3c4f4f6f3e3", "Lightning Bolt"},
    {"f5d6c3d3c4f4f6g5", "No-Kung"},
    {"f5d6c4d3c5", "Cat"},
    {"f5d6c4d3c5f4e3f3c2b4b3", "Berner"},
    {"f5d6c4d3c5f4e3f3c2c6", "Sakaguchi"},
    {"f5d6c4d3e6", "Italian"},
    {"f5d6c4g5", "Ganglion"},
    {"f5d6c4g5c6", "Swallow"},
    {"f5d6c5f4d3", "Horse"},
    {"f5d6c5f4e3c6d3f3", "Ralle"},
    {"f5d6c5f4e3c6d3f6e6d7", "Rose"},
    {"f5d6c5f4e3c6d3f6e6d7e7", "Greenberg"},
    {"f5d6c5f4e3c6d3f6e6d7g3c4", "Rose-Birth"},
    {"f5d6c5f4e3c6d3f6e6d7g3c4b4", "Rose-Birdie"},
    {"f5d6c5f4e3c6d3f6e6d7g3c4g5c3b4e2", "Brightstein"},
    {"f5d6c5f4e3c6d3f6e6d7g4", "Flat"},
    {"f5d6c5f4e3c6d3f6e6d7g4c4", "Rotating Flat"},
    {"f5d6c5f4e3c6d3f6e6d7g4c4g6", "Murakami"},
    {"f5d6c5f4e3c6d7", "Bhagat"},
    {"f5d6c5f4e3c6e6", "Inoue"},
    {"f5d6c5f4e3c6e6f6", "Iago"},
    {"f5d6c5f4e3c6f3", "Shaman"},
    {"f5d6c5f4e3d3", "Mimura"},
    {"f5f4", "Parallel"},
    {"f5f6", "Diagonal"},
    {"f5f6c4f4", "Semi-Wing"},
    {"f5f6d3f4", "Wing"},
    {"f5f6e6f4c3", "Buffalo"},
    {"f5f6e6f4c3c4", "Hokuriku Buffalo"},
    {"f5f6e6f4c3d6f3c4c5b4", "Tanida Buffalo"},
    {"f5f6e6f4c3d7f3", "Maruoka Buffalo"},
    {"f5f6e6f4e3", "Cow"},
    {"f5f6e6f4e3c5c4", "Rose-v-Toth"},
    {"f5f6e6f4e3c5c4d3c3", "Landau"},
    {"f5f6e6f4e3c5c4d3f3e2", "Maruoka"},
    {"f5f6e6f4e3c5c4e7", "Tanida"},
    {"f5f6e6f4e3c5c4e7b5e2", "Sailboat"},
    {"f5f6e6f4e3c5c4e7g4", "Aircraft"},
    {"f5f6e6f4e3c5g5", "Bat"},
    {"f5f6e6f4e3d6", "Chimney"},
    {"f5f6e6f4g3d6", "Lollipop"},
    {"f5f6e6f4g3f3g4", "Hamilton"},
    {"f5f6e6f4g4", "Raccoon Dog"},
    {"f5f6e6f4g5", "Heath"},
    {"f5f6e6f4g5d6", "Heath-Chimney"},
    {"f5f6e6f4g5e7d7", "Iwasaki"},
    {"f5f6e6f4g5e7e3", "Heath-Bat"},
    {"f5f6e6f4g6", "Snake"},
    {"f5f6e6f4g6c5g4g5f3e3c4", "Pyramid"},
    {"f5f6e6f4g7", "X-square"},
};

}  // namespace

Openings Openings::well_known() {
  Openings openings;
  for (const auto& [line, name] : well_known_lines) {
    std::vector<Square> moves;
    for (std::size_t i = 0; i < line.size(); i += 2) moves.emplace_back(line[i] - 'a', line[i + 1] - '1');
    openings.add(std::string(name), moves);
  }
  return openings;
}

bool Openings::add(std::string name, std::span<const Square> moves) {
  const Record record{.moves = moves, .has_passes = true};
  const Verdict verdict = replay_one(record);
  if (!verdict.is_sound() || verdict.moves == 0) return false;
  const Board board = board_after({record, verdict}, verdict.moves);
  images_.resize(std::max<std::size_t>(images_.size(), verdict.moves + 1U));
  std::vector<Image>& images = images_[verdict.moves];
  for (const Symmetry symmetry : all_symmetries) {
    const Image image{turned(board.position(), symmetry), openings_.size()};
    const auto is_before = [](const Image& a, const Image& b) { return a.position < b.position; };
    images.insert(std::upper_bound(images.begin(), images.end(), image, is_before), image);
  }
  openings_.push_back({std::move(name), {moves.begin(), moves.end()}, board.position(), board.to_move()});
  return true;
}

std::vector<std::string_view> Openings::names() const {
  std::set<std::string_view> names;
  for (const Opening& opening : openings_) names.insert(opening.name);
  return {names.begin(), names.end()};
}

std::string_view Openings::name_of(Position position) const {
  const auto played = static_cast<std::size_t>(60 - position.empties());
  if (played >= images_.size()) return {};
  const std::vector<Image>& images = images_[played];
  const auto found =
      std::partition_point(images.begin(), images.end(), [&](const Image& image) { return image.position < position; });
  return found != images.end() && found->position == position ? std::string_view(openings_[found->opening].name)
                                                              : std::string_view{};
}

std::string_view Openings::name_of(const Game& game) const {
  std::string_view name;
  if (!game.record.is_standard()) return name;
  std::size_t played = 0;
  for_each_position(game, [&](Position before, Colour, Square move) {
    const Position after = before.after(move);
    std::string_view found = name_of(after);
    if (found.empty() && game.verdict.passes_after[played + 1]) found = name_of(after.passed());
    if (!found.empty()) name = found;
    return ++played + 1 < images_.size();
  });
  return name;
}

}  // namespace flipbook
