#include "cli/terminal/printer.h"

#include <fmt/format.h>

#include <utility>

#include "cli/terminal/console.h"
#include "formats/reports/finding_text.h"

namespace flipbook::cli {

Printer::Printer(Colouring colouring, bool explains)
    : colouring_(colouring),
      explains_(explains),
      palette_(palette_for(colouring, os::is_terminal(os::Stream::error))),
      limits_warnings_(os::is_terminal(os::Stream::error)) {}

void Printer::print_findings_to(Output& output) {
  output_ = &output;
  palette_ = palette_for(colouring_, output.is_terminal());
  limits_warnings_ = output.is_terminal();
}

void Printer::print_findings_to(TableOf<PlacedFinding>& table) {
  table_ = &table;
  limits_warnings_ = false;
}

void Printer::write(std::string_view text) const {
  output_ != nullptr ? output_->write(text) : write_error_stream(text);
}

void Printer::on_message(const InputMessage& message) {
  message.is_failure ? print_error(message.text) : print_note(message.text);
}

void Printer::on_findings(std::span<const PlacedFinding> findings) {
  text_.clear();
  for (const PlacedFinding& placed : findings) {
    const bool is_limited = limits_warnings_ && placed.finding.severity == Severity::warning;
    if (is_limited && ++repeats_.at(static_cast<std::size_t>(placed.finding.fault)) > most_repeats) continue;
    table_ != nullptr ? table_->write(placed, text_) : write_finding(text_, placed, palette_, explains_);
  }
  table_ != nullptr ? table_->add(text_.view(), table_->style() == TableStyle::table) : write(text_.view());
}

void Printer::finish() {
  for (std::size_t fault = 0; fault < repeats_.size(); ++fault) {
    const std::uint64_t count = std::exchange(repeats_[fault], 0);
    if (count <= most_repeats) continue;
    write(fmt::format("... and {} more like the above [{}]; a pipe or a file gets them all\n", count - most_repeats,
                      to_string(static_cast<Fault>(fault))));
  }
}

void Printer::before_reading() {
  if (progress_paths_ && os::is_terminal(os::Stream::error)) bar_.emplace(*progress_paths_, outlook);
}

void Printer::before_delivery(Progress progress) {
  if (bar_) bar_->hide(progress.games, progress.bytes);
}

void Printer::after_delivery() {
  if (bar_) bar_->allow();
}

}  // namespace flipbook::cli
