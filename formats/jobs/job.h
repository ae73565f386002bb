#pragma once

// A job is one run over some games: `check_games`, `convert_games` and the others in this folder each take one. It
// reads on all cores, hands the results over in the input's order, and lets no output destroy an input.
//
// Each of those functions follows one pattern. It claims its outputs, reads with its own copy of the options, and
// commits:
//
//     const std::unique_ptr<Output> output = job.open_output("lengths.txt");
//     ReadOptions reading = job.options();
//     reading.review.only_counts = true;
//     job.read(reading,
//              [](const Games& games, Buffer& out, FindingList&) {  // On any thread.
//                for (const Game game : games) out << game.verdict.moves << '\n';
//              },
//              [&](std::string_view bytes, bool) { output->write(bytes); });  // In order.
//     job.commit(*output);

#include <map>

#include "formats/write/job_context.h"

namespace flipbook {

class Job : public JobContext {
 public:
  using Work = std::function<void(const Games&, Buffer&, FindingList&)>;
  using Deliver = std::function<void(std::string_view bytes, bool is_more_imminent)>;

  Job(ReadOptions options, Observer& observer) : JobContext(std::move(options), observer) {}
  /// With an observer that throws at the first failure, and ignores the rest.
  explicit Job(ReadOptions options) : JobContext(std::move(options)) {}

  void read(const ReadOptions& reading, const TaskMaker& make_task);
  /// For a job that turns games into bytes: `work` runs on any thread, and `deliver` in order.
  void read(const ReadOptions& reading, const Work& work, const Deliver& deliver);
  void for_each(const ReadOptions& reading, const VisitGame& visit) { read(reading, visiting_tasks(visit)); }
  void for_each(const VisitGame& visit) { for_each(options(), visit); }
  /// Reads the games ahead of the job's own reading, without a word to the observer. Pipes are put aside for that.
  void preview(Filters filters, const VisitGame& visit);
  /// For a file that is read besides the games: it is not taken for games, and no output may replace it.
  void add_side_input(const std::string& path);
  /// As `read` takes them: without the job's outputs and side inputs, and with the pipes that `preview` has kept.
  ReadOptions completed(ReadOptions reading);

 private:
  void keep_pipes();

  std::vector<os::FileId> side_inputs_;
  std::map<std::string, std::shared_ptr<const Spool>> kept_pipes_;
};

}  // namespace flipbook
