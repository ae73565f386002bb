#pragma once

#include <functional>
#include <optional>

#include "cli/terminal/progress.h"
#include "formats/read/observer.h"
#include "formats/tables/table.h"

namespace flipbook::cli {

/// Tells the user what a job finds. Unless it is told otherwise, all goes to standard error.
class Printer : public Observer {
 public:
  Printer(Colouring colouring, bool explains);

  void show_progress(const std::vector<std::string>& paths) { progress_paths_ = paths; }
  /// Each must outlive the printing.
  void print_findings_to(Output& output);
  void print_findings_to(TableOf<PlacedFinding>& table);
  /// On a terminal, a warning that repeats is otherwise only counted after the first few.
  void show_every_warning() { limits_warnings_ = false; }
  void explain() { explains_ = true; }

  Palette palette() const { return palette_; }
  /// To where the findings' text goes.
  void write(std::string_view text) const;
  /// Says how many warnings were not shown.
  void finish();

  void on_message(const InputMessage& message) override;
  void on_findings(std::span<const PlacedFinding> findings) override;
  void before_reading() override;
  void before_delivery(Progress progress) override;
  void after_delivery() override;
  void after_reading() override { bar_.reset(); }

 private:
  static constexpr std::uint64_t most_repeats = 10;

  Colouring colouring_;
  bool explains_;
  Palette palette_;
  bool limits_warnings_;
  Output* output_ = nullptr;
  TableOf<PlacedFinding>* table_ = nullptr;
  std::array<std::uint64_t, static_cast<std::size_t>(Fault::count)> repeats_{};
  Buffer text_;
  std::optional<std::vector<std::string>> progress_paths_;
  std::optional<ProgressBar> bar_;
};

/// For the faults in an option's value, such as an illegal move.
inline Printer printer_of_options() { return {Colouring::never, os::is_terminal(os::Stream::error)}; }

}  // namespace flipbook::cli
