#include "cli/session/session.h"

namespace flipbook::cli {

Session::Session(CommonSettings own_settings)
    : settings(std::move(own_settings)),
      printer(settings.colouring, settings.reading.review.explains),
      job(settings.reading, printer) {
  if (!settings.is_quiet) printer.show_progress(settings.reading.input.paths);
}

Exit Session::exit_code() const {
  const Tally& tally = job.tally();
  if (job.has_failed() || tally.refusals > 0) return Exit::failed;
  return tally.errors > 0 || (settings.is_strict && tally.warnings > 0) ? Exit::faulty_games : Exit::done;
}

}  // namespace flipbook::cli
