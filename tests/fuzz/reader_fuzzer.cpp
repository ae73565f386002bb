// Feeds one reader, named by FLIPBOOK_FUZZ_FORMAT, or with no name the recognising of formats.
// A game that is read must come back from its own format and from jsonl with nothing changed that was not reported.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "formats/system/failure.h"
#include "tests/support/snapshot.h"

using namespace flipbook;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const name = std::getenv("FLIPBOOK_FUZZ_FORMAT");
  static const Format* const format = name != nullptr ? find_format(name) : nullptr;
  constexpr int most_round_trips = 2;
  const Format& own = format == nullptr || format->is_binary || !format->can_write() ? ggf_format : *format;
  std::string faults;
  int games = 0;
  bool is_on_trip = false;
  try {
    // Small blocks put the cutting between records to work as well.
    const InputOptions options{
        .moves_texts = {std::string(data, data + size)}, .format = format, .block_bytes = 64 + size % 512};
    test::for_each_game(options, [&](const Game& game) {
      const test::Snapshot explained(game);
      is_on_trip = true;
      if (++games <= most_round_trips)
        faults += (own.holds_only_results ? "" : test::round_trip_faults(game, own)) +
                  test::round_trip_faults(game, jsonl_format);
      is_on_trip = false;
    });
  } catch (const Failure& failure) {
    // The input may fail, but not what a writer made.
    if (is_on_trip) faults += failure.what();
  }
  if (faults.empty()) return 0;
  std::fprintf(stderr, "ROUND TRIP: %s\n", faults.c_str());
  std::abort();
}
