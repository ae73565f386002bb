#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>

#include "cli/web/engine/jobs.h"
#include "formats/diagrams/svg.h"
#include "formats/jobs/convert.h"
#include "formats/jobs/official_results.h"
#include "formats/jobs/show/show.h"
#include "formats/jobs/standings.h"
#include "formats/packing/packed_output.h"
#include "formats/reports/standings_report.h"
#include "formats/system/path.h"

namespace flipbook::web {
namespace {

constexpr std::string_view viewer_format = "html";
/// A world championship has about 600.
constexpr std::size_t most_games_in_bulletin = 1000;

std::string contents_of(const std::string& path) {
  const os::File file = os::File::open_to_read(path);
  std::string bytes(static_cast<std::size_t>(file.status().size), '\0');
  bytes.resize(file.read_at(0, bytes.data(), bytes.size()));
  return bytes;
}

/// A browser saves one file at a time, and a WTHOR set is several.
void pack_directory(const std::string& directory, const std::string& zip_path) {
  std::vector<std::string> names = os::list_directory(directory);
  if (names.empty()) return;
  std::ranges::sort(names);
  std::string packed;
  const std::unique_ptr<archive, decltype(&archive_write_free)> zip(archive_write_new(), archive_write_free);
  const auto require = [&](la_ssize_t outcome) {
    if (outcome < 0) throw Failure("cannot make the zip file");
  };
  const auto take = [](archive*, void* into, const void* bytes, std::size_t size) {
    static_cast<std::string*>(into)->append(static_cast<const char*>(bytes), size);
    return static_cast<la_ssize_t>(size);
  };
  require(archive_write_set_format_zip(zip.get()));
  require(archive_write_set_bytes_in_last_block(zip.get(), 1));
  require(archive_write_open(zip.get(), &packed, nullptr, take, nullptr));
  for (const std::string& name : names) {
    const std::string bytes = contents_of(directory + name);
    const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(), archive_entry_free);
    archive_entry_set_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
    archive_entry_set_mtime(entry.get(), std::time(nullptr), 0);
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
    require(archive_write_header(zip.get(), entry.get()));
    require(archive_write_data(zip.get(), bytes.data(), bytes.size()));
  }
  require(archive_write_close(zip.get()));
  os::File::create(zip_path, std::nullopt, zip_path).value().write(packed, zip_path);
}

}  // namespace

void answer_formats(Desk& /*desk*/, JsonObject& answer) {
  JsonArray formats;
  for (const Format* format : all_formats()) {
    if (format->can_write()) formats.add(JsonObject().text("name", format->name).text("about", format->description));
  }
  formats.add(JsonObject().text("name", viewer_format).text("about", "a page to publish, which plays the games back"));
  answer.group("formats", formats);
}

void answer_standings(Desk& desk, JsonObject& answer) {
  const Request& request = desk.request();
  StandingRules rules{.brightwell = request.brightwell};
  if (!request.rounds.empty()) rules.rounds.add(request.rounds);
  const Standings standings = work_out_standings(desk.job(), request.results_path, rules);
  const std::string path = path_in(output_directory, "standings.tsv");
  PackedOutput output(path);
  print_standings(standings, request.is_crosstable, {.format = "tsv"}, output);
  output.commit();
  answer.text("title", printable(standings.title)).text("table", contents_of(path));
}

void answer_bulletin(Desk& desk, JsonObject& answer) {
  if (!desk.request().rounds.empty()) desk.job().options().filters.keep("round", desk.request().rounds);
  const auto official =
      OfficialResults::if_any(desk.job(), desk.job().options(), desk.request().results_path, {.headers = true});
  const diagrams::Options options{.numbers = diagrams::MoveRange{}};
  JsonArray pictures;
  std::size_t count = 0;
  desk.read_while([&](const Games& /*games*/, const Game& game) {
    if (!game.record.is_played()) return true;
    if (++count > most_games_in_bulletin)
      throw Failure(fmt::format("a bulletin has at most {} games; choose some rounds", most_games_in_bulletin));
    const diagrams::Diagram diagram = describe(game, options);
    const diagrams::Drawing drawing = lay_out(diagram, diagrams::print_theme);
    Buffer svg;
    write_svg(svg, drawing, drawing.width);
    pictures.add(JsonObject()
                     .text("round", printable(game.record[Field::round]))
                     .text("title", diagram.title)
                     .text("svg", svg.view()));
    return true;
  });
  answer.group("pictures", pictures);
}

void answer_save(Desk& desk, JsonObject& answer) {
  const Request& request = desk.request();
  const std::string stem = output_directory + file_name_part(request.file_name);
  const Format* const format = find_format(request.format);
  std::string path = stem + '.' + std::string(format != nullptr ? format->usual_extension() : viewer_format);
  if (format == nullptr) {
    show::draw(desk.job(),
               {.path = path, .pages = {.heading = request.file_name}, .results_path = request.results_path});
  } else if (format == &wthor_format) {
    os::make_directories(stem);
    convert_games(desk.job(), {.output = {.path = stem + '/', .format = format}, .results_path = request.results_path});
    pack_directory(stem + '/', path = stem + ".zip");
  } else {
    convert_games(desk.job(), {.output = {.path = path, .format = format, .keeps_captions = true},
                               .results_path = request.results_path});
  }
  if (os::status_of(path).exists()) answer.text("fileName", file_name_of(path));
}

}  // namespace flipbook::web
