#pragma once

// One call from Python. Its job runs on a thread of its own, so that the caller can give up the GIL and hear Ctrl-C.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <future>
#include <mutex>

#include "cli/session/reading_options.h"
#include "formats/jobs/job.h"

namespace flipbook::python {

namespace py = pybind11;

/// What `flipbook/_request.py` makes of a function's arguments.
struct Request {
  std::vector<std::string> paths;
  /// The contents of a file, and the name that it goes by.
  std::optional<py::bytes> data;
  std::string data_name;
  /// The program's options, each by its keyword and with its value. A flag's is a truth.
  std::vector<std::pair<std::string, std::variant<bool, std::string>>> options;
};

/// Bytes that are no UTF-8, as in some file names, are replaced.
py::str to_python(std::string_view text);

/// Waits without the GIL until `is_ready`, which may itself wait for the given time. Throws what a signal's handler
/// raises.
void wait_until(const std::function<bool(std::chrono::milliseconds)>& is_ready);

/// Gives other threads and any signal's handler their turn.
inline void let_others_run() {
  wait_until([](auto /*time*/) { return true; });
}

class Call : private Observer {
 public:
  /// `options` has the job's own, and gets those for reading.
  Call(Request request, cli::Options options);
  Call(const Call&) = delete;
  ~Call() override { stop(); }

  ReadOptions& reading() { return reading_.reading; }
  const std::shared_ptr<const Openings>& openings() const { return reading_.openings; }
  /// Any findings go there, in order. Without it they are only counted.
  void send_findings_to(std::function<void(std::span<const PlacedFinding>)> take);

  /// `work` must not touch Python.
  void start(std::function<void(Job&)> work);
  /// Waits for the end, warns of the notes, and throws what the job threw.
  void finish();
  void run(std::function<void(Job&)> work) { start(std::move(work)), finish(); }
  /// Cancels the job, and waits until it has ended.
  void stop();
  /// Raises a warning for each note so far.
  void warn_of_notes();

 private:
  void on_message(const InputMessage& message) override;
  void on_findings(std::span<const PlacedFinding> findings) override;
  bool wants_advice_on_options() const override { return false; }

  Request request_;
  cli::ReadingOptions reading_;
  std::function<void(std::span<const PlacedFinding>)> take_findings_;
  std::mutex notes_mutex_;
  std::vector<std::string> notes_;
  std::future<void> done_;
};

}  // namespace flipbook::python
