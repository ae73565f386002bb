#include "cli/python/call.h"

#include <algorithm>

namespace flipbook::python {
namespace {

/// `--keep-invalid` is `keep_invalid`, and `--from` is `from_`.
std::string keyword_of(const cli::Option& option) {
  std::string keyword(option.long_name().substr(2));
  std::ranges::replace(keyword, '-', '_');
  return keyword == "from" ? "from_" : keyword;
}

const cli::Option& find_option(const cli::Options& options, const std::string& keyword) {
  std::vector<std::string> keywords;
  for (const cli::Option& option : options.all()) keywords.push_back(keyword_of(option));
  try {
    return options.all()[find_name("keyword", keyword, {keywords.begin(), keywords.end()})];
  } catch (const UsageError& error) {
    throw py::type_error(error.what());
  }
}

void apply(const cli::Option& option, const std::variant<bool, std::string>& value) {
  const bool is_flag = option.value_name.empty();
  if (is_flag != std::holds_alternative<bool>(value))
    throw py::type_error(keyword_of(option) +
                         (is_flag ? " takes True or False" : " takes a value, and not True or False"));
  try {
    if (!is_flag || std::get<bool>(value)) option.take(is_flag ? "" : std::get<std::string>(value));
  } catch (const UsageError& error) {
    throw UsageError(keyword_of(option) + ": " + error.what());
  }
}

}  // namespace

py::str to_python(std::string_view text) {
  PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
  if (decoded == nullptr) throw py::error_already_set();
  return py::reinterpret_steal<py::str>(decoded);
}

void wait_until(const std::function<bool(std::chrono::milliseconds)>& is_ready) {
  constexpr std::chrono::milliseconds between_looks{50};
  while (true) {
    // Not by a guard: while the interpreter ends, taking the GIL back ends this thread, which a destructor must not.
    PyThreadState* state = PyEval_SaveThread();
    const bool is_done = is_ready(between_looks);
    PyEval_RestoreThread(state);
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (is_done) return;
  }
}

Call::Call(Request request, cli::Options options) : request_(std::move(request)) {
  reading_.describe(options);
  for (const auto& [keyword, value] : request_.options) apply(find_option(options, keyword), value);
  reading_.settle(*this);
  reading().input.paths = request_.paths;
  if (request_.data) reading().input.memory_files = {{request_.data_name, std::string_view(*request_.data)}};
  reading().review.only_counts = true;
}

void Call::send_findings_to(std::function<void(std::span<const PlacedFinding>)> take) {
  take_findings_ = std::move(take);
  reading().review.only_counts = false;
}

void Call::start(std::function<void(Job&)> work) {
  done_ = std::async(std::launch::async, [this, work = std::move(work)] {
    Job job(reading(), *this);
    if (!reading_.openings_path().empty()) job.add_side_input(reading_.openings_path());
    work(job);
  });
}

void Call::finish() {
  if (!done_.valid()) return;
  try {
    wait_until([this](auto time) { return done_.wait_for(time) == std::future_status::ready; });
  } catch (const py::error_already_set&) {
    // The job uses its caller's variables, which are about to go.
    stop();
    throw;
  }
  done_.get();
  warn_of_notes();
}

void Call::stop() {
  should_stop = true;
  if (done_.valid()) std::exchange(done_, {}).wait();
}

void Call::warn_of_notes() {
  std::unique_lock lock(notes_mutex_);
  const std::vector<std::string> notes = std::exchange(notes_, {});
  lock.unlock();
  for (const std::string& note : notes) py::module_::import("flipbook._notes").attr("warn")(to_python(note));
}

void Call::on_message(const InputMessage& message) {
  if (message.is_failure) throw Failure(message.text);
  const std::lock_guard lock(notes_mutex_);
  notes_.push_back(message.text);
}

void Call::on_findings(std::span<const PlacedFinding> findings) {
  if (take_findings_) take_findings_(findings);
}

}  // namespace flipbook::python
