#include "formats/stream/job.h"

#include <fmt/format.h>

#include "core/wording.h"
#include "formats/io/source.h"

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

}  // namespace

Job::Job(ReadOptions options, Observer& observer)
    : options_(std::move(options)), observer_(observer), guard_(options_.input.paths) {}

Job::Job(ReadOptions options)
    : options_(std::move(options)), observer_(quiet_observer_), guard_(options_.input.paths) {}

void Job::pass_over_outputs() {
  std::vector<os::FileId>& passed_over = options_.input.passed_over;
  passed_over.insert(passed_over.end(), guard_.outputs().begin(), guard_.outputs().end());
}

void Job::add_side_input(const std::string& path) {
  guard_.protect(path);
  options_.input.passed_over.push_back(os::status_of(path).id);
}

void Job::keep_pipes() {
  constexpr std::size_t most_bytes = 1 << 30;
  std::erase_if(options_.input.paths, [this](const std::string& path) {
    if (path != "-" && os::status_of(path).kind != os::FileStatus::Kind::other) return false;
    options_.input.memory_files.push_back(
        {path == "-" ? "<stdin>" : path, kept_pipes_.emplace_back(read_all(*open_file(path), most_bytes))});
    return true;
  });
}

void Job::preview(Filters filters, const VisitGame& visit) {
  keep_pipes();
  pass_over_outputs();
  DeafObserver deaf;
  ReadOptions ahead = options_;
  ahead.filters = std::move(filters);
  ahead.review = {.only_counts = true, .scoring = options_.review.scoring};
  ahead.games_per_task = 0;
  for_each_game(ahead, deaf, visit);
}

void Job::read(const TaskMaker& make_task) {
  pass_over_outputs();
  const std::uint64_t vague_before = options_.filters.vague_dates();
  const ReadResult result = read_games(options_, observer_, make_task);
  tally_.add(result.tally);
  games_read_ += result.games_read;
  has_failed_ |= result.has_failed;
  const std::uint64_t most = result.most_games_in_a_file;
  if (const auto missing = options_.filters.missing_game(most); missing && !has_failed_) {
    fail(fmt::format("there is no game {}: {}", *missing,
                     most == 0 ? "the input has no games" : fmt::format("the games are numbered 1 to {}", most)));
  }
  if (const std::uint64_t vague = options_.filters.vague_dates() - vague_before; vague > 0)
    note(fmt::format("--date leaves out {} with only a year or a month, which may or may not be in the range",
                     counted(vague, "game")));
}

void Job::read(const Work& work, const Deliver& deliver) {
  read([&] { return std::make_unique<BytesTask>(work, deliver); });
}

void Job::report(FindingList& findings) {
  tally_.add(findings.tally());
  if (!findings.findings().empty()) observer_.on_findings(findings.findings());
  findings.clear();
}

void Job::note(std::string text) { observer_.on_message({false, std::move(text)}); }

void Job::note(std::string text, std::string_view advice_on_options) {
  if (observer_.wants_advice_on_options()) (text += "; ") += advice_on_options;
  note(std::move(text));
}

void Job::fail(std::string text) {
  has_failed_ = true;
  observer_.on_message({true, std::move(text)});
}

std::unique_ptr<Output> Job::open_output(const std::string& path) {
  guard_.claim(path);
  return std::make_unique<Output>(path, options_.thread_count());
}

bool Job::may_commit(const std::string& name, bool replaces_file) {
  if (observer_.should_stop) throw Cancelled();
  if (has_failed_ && replaces_file) note(name + " is left as it was");
  return !has_failed_ || (!replaces_file && tally_.games() > 0);
}

void Job::commit(Output& output) {
  if (may_commit(output.name(), output.replaces_file())) output.commit();
}

}  // namespace flipbook
