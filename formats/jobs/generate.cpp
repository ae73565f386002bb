#include "formats/jobs/generate.h"

#include <deque>

#include "core/base/wording.h"
#include "core/replay/playout.h"
#include "core/replay/random_games.h"
#include "core/replay/replay.h"
#include "formats/jobs/convert.h"

namespace flipbook {
namespace {

class RandomReader : public Reader {
 public:
  explicit RandomReader(const GenerateOptions& options) : options_(options) {}

  /// `index` is its game's in the whole input, so that a filter or a shard changes no other start's games.
  void add_start(GameStart start, std::uint64_t index) {
    if (options_.count > GenerateOptions::most_games - games())
      throw UsageError("that would be more than " + std::to_string(GenerateOptions::most_games) + " games");
    starts_.emplace_back(std::move(start), random_word(random_word(options_.seed, 0), index));
  }

  std::uint64_t blocks() const { return (games() + games_in_block - 1) / games_in_block; }

  void parse(const Block& block, Batch& batch) const override {
    std::vector<RandomGame> wanted;
    wanted.reserve(games_in_block);
    const std::uint64_t first = block.offset * games_in_block;
    for (std::uint64_t game = first; game < std::min(first + games_in_block, games()); ++game) {
      const auto& [start, seed] = starts_[static_cast<std::size_t>(game / options_.count)];
      wanted.push_back({&start, random_word(seed, game % options_.count)});
    }
    play_random_games(wanted, options_.length, batch);
  }

 private:
  static constexpr std::size_t games_in_block = 4 * records_replayed_together;

  std::uint64_t games() const { return options_.count * starts_.size(); }

  GenerateOptions options_;
  std::deque<std::pair<GameStart, std::uint64_t>> starts_;
};

}  // namespace

ReadOptions random_reading(Job& job, const GenerateOptions& options) {
  auto reader = std::make_unique<RandomReader>(options);
  ReadOptions reading{.review = job.options().review, .threads = job.options().threads};
  const InputOptions& input = job.options().input;
  if (input.paths.empty() && input.moves_texts.empty() && input.memory_files.empty()) {
    reader->add_start({}, 0);
    reading.filters = job.options().filters;
  } else {
    ReadOptions of_starts = job.options();
    of_starts.review.lists_unfinished = false;
    std::uint64_t faulty = 0;
    std::uint64_t unplayed = 0;
    job.for_each(of_starts, [&](const Games& games, const Game& game) {
      if (!game.verdict.is_sound()) {
        ++faulty;
      } else if (!game.record.is_played()) {
        ++unplayed;
      } else {
        reader->add_start({game, options.length}, games.index_of(game.record));
      }
    });
    // Otherwise each has had its finding.
    if (faulty > 0 && of_starts.review.only_counts) job.note("left out " + counted(faulty, "faulty start"));
    if (unplayed > 0) job.note("left out " + counted(unplayed, "result") + " without a game to go on from");
  }
  reading.input.made.blocks = reader->blocks();
  // Like an array's games, these have no text that a finding could point into.
  reading.input.made.source = std::make_shared<InputSource>(InputSource{"<random>", &npy_format, std::move(reader)});
  return reading;
}

void generate_games(Job& job, const GenerateOptions& options, const WriteOptions& output) {
  if (job.guard().is_named_input(output.path))
    throw UsageError("'" + output.path + "' is an input, and would lose its games; write to another file");
  GameWriter writer(job, output);
  write_games(job, random_reading(job, options), writer);
  writer.finish();
}

}  // namespace flipbook
