#include "formats/jobs/job.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "formats/system/source.h"
#include "formats/system/spool.h"

namespace flipbook {
namespace {

class BytesTask : public Task {
 public:
  BytesTask(const Job::Work& work, const Job::Deliver& deliver) : work_(work), deliver_(deliver) {}

  void work(const Games& games, FindingList& findings) override {
    bytes_.clear();
    work_(games, bytes_, findings);
  }
  void deliver(const Games& /*games*/, bool is_more_imminent) override { deliver_(bytes_.view(), is_more_imminent); }

 private:
  const Job::Work& work_;
  const Job::Deliver& deliver_;
  Buffer bytes_;
};

std::string name_of_pipe(const std::string& path) { return path == "-" ? "<stdin>" : path; }

std::shared_ptr<const Spool> put_pipe_aside(const std::string& path, const std::atomic<bool>& stop) {
  constexpr std::uint64_t most_bytes = 1 << 30;
  const auto spool = std::make_shared<Spool>();
  const std::unique_ptr<Source> pipe = open_file(path, &stop);
  std::string piece(64 << 10, '\0');
  while (const std::size_t got = pipe->read(piece.data(), piece.size())) {
    if (spool->size() + got > most_bytes)
      throw Failure(name_of_pipe(path) +
                    ": a pipe that must be read twice may hold at most 1 GiB; give a file instead");
    spool->append({piece.data(), got});
  }
  return spool;
}

}  // namespace

void Job::add_side_input(const std::string& path) {
  guard().protect(path);
  side_inputs_.push_back(os::status_of(path).id);
}

void Job::keep_pipes() {
  for (const std::string& path : options().input.paths) {
    if (may_be_pipe(path) && !kept_pipes_.contains(path))
      kept_pipes_[path] = put_pipe_aside(path, observer().should_stop);
  }
}

ReadOptions Job::completed(ReadOptions reading) {
  InputOptions& input = reading.input;
  input.passed_over.insert(input.passed_over.end(), guard().outputs().begin(), guard().outputs().end());
  input.passed_over.insert(input.passed_over.end(), side_inputs_.begin(), side_inputs_.end());
  std::erase_if(input.paths, [&](const std::string& path) {
    const auto kept = kept_pipes_.find(path);
    if (kept != kept_pipes_.end()) input.memory_files.push_back({name_of_pipe(path), {}, kept->second.get()});
    return kept != kept_pipes_.end();
  });
  return reading;
}

void Job::preview(Filters filters, const VisitGame& visit) {
  keep_pipes();
  ReadOptions ahead = completed(options());
  ahead.filters = std::move(filters);
  ahead.review = {.only_counts = true, .scoring = ahead.review.scoring};
  DeafObserver deaf;
  read_games(ahead, deaf, visiting_tasks(visit));
}

void Job::read(const ReadOptions& reading, const TaskMaker& make_task) {
  const ReadOptions whole = completed(reading);
  const std::uint64_t vague_before = whole.filters.vague_dates();
  const ReadResult result = read_games(whole, observer(), make_task);
  add_reading(result);
  const std::uint64_t most = result.most_games_in_a_file;
  if (const auto missing = whole.filters.missing_game(most); missing && !has_failed()) {
    fail(fmt::format("there is no game {}: {}", *missing,
                     most == 0 ? "the input has no games" : fmt::format("the games are numbered 1 to {}", most)));
  }
  if (const std::uint64_t vague = whole.filters.vague_dates() - vague_before; vague > 0)
    note(fmt::format("--date leaves out {} with only a year or a month, which may or may not be in the range",
                     counted(vague, "game")));
}

void Job::read(const ReadOptions& reading, const Work& work, const Deliver& deliver) {
  read(reading, [&] { return std::make_unique<BytesTask>(work, deliver); });
}

}  // namespace flipbook
