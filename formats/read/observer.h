#pragma once

#include <atomic>

#include "formats/read/findings.h"
#include "formats/system/failure.h"

namespace flipbook {

struct Progress {
  std::uint64_t games = 0;
  /// About how many bytes of the input's files are dealt with.
  std::uint64_t bytes = 0;
};

/// What slow work knows between deliveries. Any thread may change it.
struct Outlook {
  static constexpr std::uint64_t parts_of_a_game = 1'000'000;

  /// That the filters keep; 0 until the end of the input has been seen.
  std::atomic<std::uint64_t> games_in_all = 0;
  /// How much of the games that are not yet delivered is done.
  std::atomic<std::uint64_t> parts_under_way = 0;
};

/// Hears what a job finds. It is called by one thread at a time, in the input's order, and whatever it throws ends the
/// job and reaches the job's caller.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Unless this is overridden, a failure ends the job, so that no input is left out unnoticed.
  virtual void on_message(const InputMessage& message) {
    if (message.is_failure) throw Failure(message.text);
  }
  virtual void on_findings(std::span<const PlacedFinding> /*findings*/) {}
  /// Some games' messages, findings and output come between these two.
  virtual void before_delivery(Progress /*with_them*/) {}
  virtual void after_delivery() {}
  /// And all of an input's deliveries between these.
  virtual void before_reading() {}
  virtual void after_reading() {}

  /// Whether a note should say which of the command line's options would help.
  virtual bool wants_advice_on_options() const { return true; }

  Outlook outlook;
  /// Any thread may set this. Most findings from then on are only counted, which is much quicker.
  std::atomic<bool> has_enough_findings = false;
  /// Any thread may set this. The job then soon throws `Cancelled`, and commits nothing.
  std::atomic<bool> should_stop = false;
};

/// For a reading that is not the job's own, which tells the user what there is to tell.
class DeafObserver : public Observer {
 public:
  void on_message(const InputMessage& /*message*/) override {}
};

}  // namespace flipbook
