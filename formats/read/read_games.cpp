#include "formats/read/read_games.h"

#include <atomic>
#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <thread>

#include "core/base/limits.h"
#include "core/replay/replay.h"
#include "formats/read/said_warnings.h"
#include "formats/read/skipped_files.h"
#include "formats/system/byte_vector.h"

namespace flipbook {
namespace {

/// Another thread is usually done within microseconds, which is less than it takes to sleep and wake.
template <class IsReady>
bool spin_until(IsReady is_ready) {
  constexpr int tries = 200;
  for (int i = 0; i < tries; ++i) {
    if (is_ready()) return true;
    std::this_thread::yield();
  }
  return false;
}

/// A block of the input, and its games.
struct Load {
  InputBlock block;
  Batch batch;
  std::vector<Verdict> verdicts;
  std::uint64_t sequence = 0;
  Place start;
  std::uint64_t games_before_file = 0;
  /// `bytes_done` of the block before.
  std::uint64_t bytes_before = 0;

  /// The filters have left it no game, and it has nothing to tell.
  bool is_idle() const { return verdicts.empty() && block.messages.empty() && batch.why_no_games.empty(); }
  /// A whole file that is anywhere near its limit may take hundreds of megabytes, so the next waits until it is gone.
  bool is_heavy() const {
    const std::size_t limit = block.source ? block.source->format->whole_file_bytes : 0;
    return limit > 0 && block.block.bytes.size() > limit / 4;
  }
};

/// A task, with the part of a load that it works on.
struct Slot {
  Slot(std::unique_ptr<Task> own_task, const ReviewOptions& options) : task(std::move(own_task)), review(options) {}

  Games games() const {
    return {load->block, load->start, std::span(load->batch.records).subspan(first, count),
            std::span(load->verdicts).subspan(first, count), load->games_before_file};
  }

  /// How many bytes of the input its load has before that game.
  std::uint64_t bytes_until(std::size_t game) const {
    return (std::max(load->block.bytes_done, load->bytes_before) - load->bytes_before) * game /
           std::max<std::size_t>(load->verdicts.size(), 1);
  }
  void set_share_done(double share, Outlook& outlook) {
    const auto parts = static_cast<std::uint64_t>(share * static_cast<double>(count * Outlook::parts_of_a_game));
    outlook.parts_under_way += parts - std::exchange(parts_told, parts);
  }

  std::unique_ptr<Task> task;
  ReviewOptions review;
  FindingList findings{review};
  std::shared_ptr<Load> load;
  std::size_t first = 0;
  std::size_t count = 0;
  std::uint64_t sequence = 0;
  std::uint64_t parts_told = 0;
  std::atomic<bool> is_free = true;
};

InputOptions input_for(const ReadOptions& options, Observer& observer) {
  // Smaller blocks keep the memory of many threads within bounds.
  constexpr std::size_t threads_with_whole_blocks = 8;
  InputOptions input = options.input;
  input.threads = options.thread_count();
  input.block_bytes = std::min(input.block_bytes,
                               input.block_bytes * threads_with_whole_blocks / static_cast<std::size_t>(input.threads));
  input.stop = &observer.should_stop;
  return input;
}

class Pipeline {
 public:
  Pipeline(const ReadOptions& options, Observer& observer, const TaskMaker& make_task)
      : options_(options),
        observer_(observer),
        make_task_(make_task),
        input_(input_for(options, observer)),
        slots_(static_cast<std::size_t>(options.thread_count())) {}

  ReadResult run() {
    observer_.outlook.games_in_all = 0;
    observer_.before_reading();
    work(slots_[0]);
    // Whoever takes the input after this finds it ended or the job stopped, and starts no thread.
    input_mutex_.lock();
    input_mutex_.unlock();
    for (std::thread& thread : threads_) thread.join();
    observer_.after_reading();
    if (error_) {
      observer_.should_stop = was_cancelled_;
      std::rethrow_exception(error_);
    }
    if (const auto note = skipped_pictures_.note(result_.games_read > 0)) tell(*note);
    for (std::deque<Slot>& slots : slots_) {
      for (Slot& slot : slots) slot.task->finish();
    }
    return result_;
  }

 private:
  bool is_sliced() const { return options_.games_per_task > 0; }

  void go_on() const {
    if (observer_.should_stop) throw Cancelled();
  }

  void work(std::deque<Slot>& slots) noexcept {
    try {
      while (true) {
        Slot& slot = free_slot(slots);
        if (!take_input(slot)) return;
        if (!is_sliced()) {
          prepare(*slot.load);
          slot.count = slot.load->verdicts.size();
        }
        if (slot.load->block.source) {
          const Games games = slot.games();
          if (observer_.has_enough_findings) slot.review.only_counts = true;
          slot.findings.review(games);
          slot.task->work(games, slot.findings);
          slot.findings.sort();
        }
        hand_over(slot);
      }
    } catch (...) {
      stop(std::current_exception());
    }
  }

  /// Keeps the first error, and wakes every thread so that it ends.
  void stop(const std::exception_ptr& error) {
    const std::lock_guard lock(delivery_mutex_);
    if (error_) return;
    error_ = error;
    was_cancelled_ = observer_.should_stop.exchange(true);
    load_numbered_.notify_all();
    slot_freed_.notify_all();
  }

  /// Each thread keeps to its own slots, whose memory is in its cache. Slow work varies more, so it may run further
  /// ahead.
  Slot& free_slot(std::deque<Slot>& slots) {
    const std::size_t most_slots = is_sliced() ? 32 : 4;
    auto found = slots.end();
    const auto has_one = [&] {
      found = std::find_if(slots.begin(), slots.end(), [](const Slot& slot) { return slot.is_free.load(); });
      return found != slots.end();
    };
    if (has_one()) return *found;
    if (slots.size() == most_slots && spin_until(has_one)) return *found;
    std::unique_lock lock(delivery_mutex_);
    if (slots.size() == most_slots) {
      slot_freed_.wait(lock, [&] { return has_one() || error_; });
      go_on();
      return *found;
    }
    Slot& slot = slots.emplace_back(make_task_(), options_.review);
    slot.task->tell_progress = [this, &slot](double share) { slot.set_share_done(share, observer_.outlook); };
    return slot;
  }

  bool take_input(Slot& slot) {
    std::unique_lock lock(input_mutex_, std::try_to_lock);
    while (!lock && !observer_.should_stop && input_.unpack_ahead()) (void)lock.try_lock();
    if (!lock && !spin_until([&] { return lock.try_lock(); })) lock.lock();
    if (std::exchange(was_last_heavy_, false)) wait_for_all_deliveries();
    go_on();
    if (is_sliced() ? !take_slice(slot) : !read(slot.load)) return false;
    was_last_heavy_ = !is_sliced() && slot.load->is_heavy();
    slot.sequence = slots_taken_++;
    slot.is_free = false;
    if (threads_.size() + 1 < slots_.size() && can_start_threads_ && !was_last_heavy_) start_thread();
    return true;
  }

  void wait_for_all_deliveries() {
    std::unique_lock lock(delivery_mutex_);
    slot_freed_.wait(lock, [&] { return slots_delivered_ == slots_taken_ || error_; });
  }

  /// One more for each piece of work, so that a small job starts few.
  void start_thread() {
    try {
      os::move_to_another_core(threads_.emplace_back([this, index = threads_.size() + 1] { work(slots_[index]); }));
    } catch (const std::system_error&) {
      can_start_threads_ = false;
    }
  }

  bool read(std::shared_ptr<Load>& load) {
    if (!load) load = std::make_shared<Load>();
    if (!input_.next(load->block)) return false;
    load->bytes_before = std::exchange(bytes_done_, load->block.bytes_done);
    load->sequence = loads_read_++;
    return true;
  }

  void prepare_for_slicing() {
    // Some megabytes, and hours of solving.
    constexpr std::size_t most_loads_ahead = 8;
    std::shared_ptr<Load> load;
    while (!has_input_ended_ && to_slice_.size() < (reads_ahead_ ? most_loads_ahead : 1)) {
      go_on();
      has_input_ended_ = !read(load);
      if (has_input_ended_) return observer_.outlook.games_in_all.store(games_prepared_);
      prepare(*load);
      games_prepared_ += load->verdicts.size();
      if (!reads_ahead_ || !load->is_idle()) to_slice_.push_back(std::exchange(load, nullptr));
    }
  }

  bool take_slice(Slot& slot) {
    prepare_for_slicing();
    if (to_slice_.empty()) return false;
    slot.load = to_slice_.front();
    slot.first = sliced_until_;
    slot.count = std::min(options_.games_per_task, slot.load->verdicts.size() - sliced_until_);
    sliced_until_ += slot.count;
    if (sliced_until_ == slot.load->verdicts.size()) {
      to_slice_.pop_front();
      sliced_until_ = 0;
    }
    return true;
  }

  void prepare(Load& load) {
    std::vector<Record>& records = load.batch.records;
    load.batch.clear();
    options_.parse ? options_.parse(load.block, load.batch) : load.block.parse(load.batch);
    const std::uint64_t first_index = number(load);
    const std::string_view source = load.block.source ? std::string_view(load.block.source->name) : "";
    if (options_.amend) options_.amend(load.batch, source);
    options_.filters.before_replay(records, source, first_index);
    load.verdicts.resize(records.size());
    replay(records, load.verdicts, options_.review.scoring);
    options_.filters.after_replay(records, load.verdicts, source);
  }

  /// Not by `std::atomic::wait`, which in MinGW's GCC 12 can miss its wake-up.
  void wait_for_turn(std::uint64_t sequence) {
    const auto is_turn = [&] { return loads_numbered_ == sequence; };
    if (spin_until(is_turn)) return;
    std::unique_lock lock(delivery_mutex_);
    load_numbered_.wait(lock, [&] { return is_turn() || error_; });
    if (error_) throw Cancelled();
  }

  void end_turn() {
    const std::lock_guard lock(delivery_mutex_);
    ++loads_numbered_;
    load_numbered_.notify_all();
  }

  /// Gives the games their numbers and headings, and the block its first line, which all depend on the blocks before
  /// it. Returns the number of games before it in the whole input.
  std::uint64_t number(Load& load) {
    const Block& block = load.block.block;
    const bool is_text = load.block.source && !load.block.source->format->is_binary;
    const std::uint64_t lines = is_text ? count_lines(block.bytes) : 0;
    wait_for_turn(load.sequence);
    if (block.is_first) {
      if (!load.block.source || !load.block.source->is_joined) games_in_file_ = 0;
      next_place_ = {1, 1};
      headings_ = {};
      warnings_ = {};
    }
    headings_.apply(load.batch);
    warnings_.drop_repeats(load.batch);
    load.start = load.block.skipped_lines > 0 ? Place{next_place_.line + load.block.skipped_lines, 1} : next_place_;
    if (is_text) next_place_ = place_after(load.start, block.bytes, lines);
    std::uint64_t number = std::exchange(games_in_file_, games_in_file_ + load.batch.records.size());
    const std::uint64_t first_index = std::exchange(result_.games_read, result_.games_read + load.batch.records.size());
    result_.most_games_in_a_file = std::max(result_.most_games_in_a_file, games_in_file_);
    end_turn();
    load.games_before_file = first_index - number;
    for (Record& record : load.batch.records) record.number = ++number;
    return first_index;
  }

  /// Whichever thread completes the next slot in line delivers it, and all that were waiting behind it.
  void hand_over(Slot& done) {
    std::unique_lock lock(delivery_mutex_);
    waiting_[done.sequence] = &done;
    if (std::exchange(is_delivering_, true)) return;
    while (const auto next = waiting_.extract(slots_delivered_)) {
      Slot& slot = *next.mapped();
      lock.unlock();
      deliver(slot);
      lock.lock();
      ++slots_delivered_;
      slot.is_free = true;
      slot_freed_.notify_all();
    }
    is_delivering_ = false;
  }

  void tell(const InputMessage& message) {
    result_.has_failed |= message.is_failure;
    observer_.on_message(message);
  }

  void deliver(Slot& slot) {
    const Load& load = *slot.load;
    go_on();
    observer_.before_delivery(
        {games_delivered_ += slot.count, load.bytes_before + slot.bytes_until(slot.first + slot.count)});
    if (slot.parts_told > 0) slot.set_share_done(0, observer_.outlook);
    if (slot.first == 0) {
      for (const InputMessage& message : load.block.messages) tell(message);
    }
    if (slot.first == 0 && !load.batch.why_no_games.empty()) {
      if (const auto failure = skipped_pictures_.skip(*load.block.source, load.batch.why_no_games)) tell(*failure);
    }
    result_.tally.add(slot.findings.tally());
    if (!slot.findings.findings().empty()) observer_.on_findings(slot.findings.findings());
    slot.findings.clear();
    if (load.block.source) slot.task->deliver(slot.games(), load.block.block.is_last && !is_sliced());
    observer_.after_delivery();
    if (is_sliced() || load.is_heavy()) slot.load.reset();
  }

  const ReadOptions& options_;
  Observer& observer_;
  const TaskMaker& make_task_;
  ReadResult result_;

  std::mutex input_mutex_;
  Input input_;
  std::uint64_t loads_read_ = 0;
  std::uint64_t bytes_done_ = 0;
  std::uint64_t slots_taken_ = 0;
  bool was_last_heavy_ = false;
  /// The loads that have games still to be taken, and how many of the first are taken.
  std::deque<std::shared_ptr<Load>> to_slice_;
  std::size_t sliced_until_ = 0;
  std::uint64_t games_prepared_ = 0;
  bool has_input_ended_ = false;
  const bool reads_ahead_ = options_.counts_ahead && std::ranges::none_of(options_.input.paths, may_be_pipe);
  std::vector<std::deque<Slot>> slots_;
  std::vector<std::thread> threads_;
  bool can_start_threads_ = true;

  std::atomic<std::uint64_t> loads_numbered_ = 0;
  std::uint64_t games_in_file_ = 0;
  Place next_place_;
  HeadingCarrier headings_;
  SaidWarnings warnings_;

  std::mutex delivery_mutex_;
  std::condition_variable slot_freed_;
  std::condition_variable load_numbered_;
  std::map<std::uint64_t, Slot*> waiting_;
  std::uint64_t slots_delivered_ = 0;
  std::uint64_t games_delivered_ = 0;
  SkippedPictures skipped_pictures_;
  bool is_delivering_ = false;
  std::exception_ptr error_;
  bool was_cancelled_ = false;
};

class VisitingTask : public Task {
 public:
  explicit VisitingTask(const VisitGame& visit) : visit_(visit) {}

  void work(const Games& /*games*/, FindingList& /*findings*/) override {}
  void deliver(const Games& games, bool /*is_more_imminent*/) override {
    for (const Game game : games) visit_(games, game);
  }

 private:
  const VisitGame& visit_;
};

}  // namespace

TaskMaker visiting_tasks(const VisitGame& visit) {
  return [&visit] { return std::make_unique<VisitingTask>(visit); };
}

int ReadOptions::thread_count() const {
  // A thread's stack and heap reserve most of this, however little of them it uses.
  constexpr std::uint64_t addresses_for_a_thread = 128 << 20;
  const std::optional<std::uint64_t> room = os::address_space_limit();
  const auto most = static_cast<int>(
      room ? std::clamp<std::uint64_t>(*room / addresses_for_a_thread, 1, limits::threads) : limits::threads);
  return std::clamp(threads > 0 ? threads : os::available_cores(), 1, most);
}

ReadResult read_games(const ReadOptions& options, Observer& observer, const TaskMaker& make_task) {
  return Pipeline(options, observer, make_task).run();
}

}  // namespace flipbook
