#include "formats/write/job_context.h"

#include "formats/packing/packed_output.h"

namespace flipbook {

JobContext::JobContext(ReadOptions options, Observer& observer)
    : options_(std::move(options)), observer_(observer), guard_(options_.input.paths) {}

JobContext::JobContext(ReadOptions options)
    : options_(std::move(options)), observer_(quiet_observer_), guard_(options_.input.paths) {}

void JobContext::add_reading(const ReadResult& result) {
  read_.tally.add(result.tally);
  read_.games_read += result.games_read;
  read_.has_failed |= result.has_failed;
}

void JobContext::report(FindingList& findings) {
  read_.tally.add(findings.tally());
  if (!findings.findings().empty()) observer_.on_findings(findings.findings());
  findings.clear();
}

void JobContext::note(std::string text) { observer_.on_message({false, std::move(text)}); }

void JobContext::note(std::string text, std::string_view advice_on_options) {
  if (observer_.wants_advice_on_options()) (text += "; ") += advice_on_options;
  note(std::move(text));
}

void JobContext::fail(std::string text) {
  read_.has_failed = true;
  observer_.on_message({true, std::move(text)});
}

std::unique_ptr<Output> JobContext::open_output(const std::string& path) {
  guard_.claim(path);
  return std::make_unique<PackedOutput>(path, options_.thread_count());
}

void JobContext::refuse_to_empty(const std::string& path, Records records) {
  if (has_failed() || !os::status_of(path).is_regular() || os::File::inherited(path) ||
      !file_holds_games(path, records))
    return;
  fail("there is no game to write, and " + path + " has some; to empty it, remove it first");
}

bool JobContext::may_commit(const std::string& name, bool replaces_file) {
  if (observer_.should_stop) throw Cancelled();
  if (read_.has_failed && replaces_file) note(name + " is left as it was");
  return !read_.has_failed || (!replaces_file && read_.tally.games() > 0);
}

void JobContext::commit(Output& output) {
  if (output.replaces_file() && tally().games() == 0) refuse_to_empty(output.name(), Records::played);
  if (may_commit(output.name(), output.replaces_file())) output.commit();
}

}  // namespace flipbook
