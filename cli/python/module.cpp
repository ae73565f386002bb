// `flipbook._native`. Each function takes a command's own options, runs its job, and hands over what that made.

#include "cli/python/game_reader.h"
#include "cli/python/values.h"
#include "cli/session/option_groups.h"
#include "formats/jobs/score.h"
#include "formats/jobs/table_file.h"
#include "formats/reports/finding_text.h"
#include "formats/tables/position_row.h"

namespace flipbook::python {
namespace {

/// `describe` binds the options to `settings`.
template <class Settings>
cli::Options options_for(void (*describe)(cli::Options&, Settings&), Settings& settings) {
  cli::Options options;
  describe(options, settings);
  return options;
}

py::dict score(Request request, std::vector<std::string> columns) {
  HeldTable held;
  Call call(std::move(request), {});
  call.run([&](Job& job) { score_games(job, {.columns = columns, .held = &held}, call.openings().get()); });
  return to_columns(held);
}

py::dict check(Request request) {
  HeldTable held;
  CheckOptions settings;
  std::optional<TableFile<PlacedFinding>> rows;
  Call call(std::move(request), options_for(cli::describe_checking, settings));
  call.send_findings_to([&](std::span<const PlacedFinding> findings) {
    for (const PlacedFinding& finding : findings) (*rows)->add_row(finding);
  });
  call.run([&](Job& job) {
    rows.emplace(job, finding_columns(), TableOptions{.held = &held});
    check_games(job, settings);
    rows->finish();
  });
  return to_columns(held);
}

py::object positions(Request request) {
  ArrayBytes bytes;
  PositionOptions settings{.take_rows = [&](std::string_view rows) { bytes.append(rows); }};
  Call call(std::move(request), options_for(cli::describe_positions, settings));
  call.run([&](Job& job) { write_positions(job, settings); });
  return to_array(std::move(bytes), position_type());
}

py::object generate(Request request, const std::string& count, std::string_view numbering) {
  ArrayBytes bytes;
  const Format& format = find_name("numbering", numbering, {"squares", "tokens"}) == 0 ? npy_format : npy_tokens_format;
  GenerateOptions settings{static_cast<std::uint64_t>(parse_number(count, 0, GenerateOptions::most_games))};
  Call call(std::move(request), options_for(cli::describe_generating, settings));
  const auto write = [&](const Games& games, Buffer& out, FindingList& /*findings*/) {
    for (const Game game : games) {
      if (const std::string_view refusal = refusal_of(format, game); !refusal.empty())
        throw UsageError(std::string(refusal));
      format.write(game, out);
    }
  };
  call.run([&](Job& job) {
    job.read(random_reading(job, settings), write,
             [&](std::string_view rows, bool /*is_more_imminent*/) { bytes.append(rows); });
  });
  return to_array(std::move(bytes), py::str("int8"));
}

void convert(Request request, std::string output) {
  ConvertOptions settings{.output = {.path = std::move(output)}};
  Call call(std::move(request), options_for(cli::describe_converting, settings));
  call.run([&](Job& job) { convert_games(job, settings); });
}

void raise_in_python(std::exception_ptr error) {  // NOLINT(performance-unnecessary-value-param): pybind11's type
  try {
    std::rethrow_exception(error);
  } catch (const UsageError& usage) {
    PyErr_SetObject(PyExc_ValueError, to_python(usage.what()).ptr());
  } catch (const Failure& failure) {
    PyErr_SetObject(py::module_::import("flipbook._notes").attr("Error").ptr(), to_python(failure.what()).ptr());
  }
}

}  // namespace

PYBIND11_MODULE(_native, module) {
  py::register_local_exception_translator(raise_in_python);
  module.attr("VERSION") = FLIPBOOK_VERSION;
  module.attr("POSITION_FIELDS") = PositionRow::npy_description;
  module.attr("MOST_MOVES") = limits::plies;
  py::class_<Request>(module, "Request")
      .def(py::init<decltype(Request::paths), decltype(Request::data), std::string, decltype(Request::options)>());
  py::class_<ArrayBytes>(module, "ArrayBytes", py::buffer_protocol()).def_buffer(&ArrayBytes::buffer);
  py::class_<KeptGames, std::shared_ptr<KeptGames>>(module, "KeptGames")
      .def("__len__", &KeptGames::size)
      .def("value", &KeptGames::value)
      .def("fields", &KeptGames::fields)
      .def("moves", &KeptGames::moves)
      .def("findings", &KeptGames::findings)
      .def("positions", &KeptGames::positions);
  py::class_<GameReader, std::unique_ptr<GameReader, GameReader::Deleter>>(module, "GameReader")
      .def(py::init<Request>())
      .def("next", &GameReader::next)
      .def("close", &GameReader::close);
  module.def("score", score)
      .def("check", check)
      .def("positions", positions)
      .def("generate", generate)
      .def("convert", convert);
}

}  // namespace flipbook::python
