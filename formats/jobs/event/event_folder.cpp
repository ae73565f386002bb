#include "formats/jobs/event/event_folder.h"
#include "formats/jobs/repeated_lines.h"

#include <fmt/format.h>

#include "core/base/wording.h"
#include "core/record/listed.h"
#include "formats/encoding/encoding.h"
#include "formats/packing/walker.h"
#include "formats/read/recognise.h"
#include "formats/records/wthor/wthor_name_index.h"
#include "formats/tables/rulings_file.h"

namespace flipbook {
namespace {

constexpr std::size_t most_rulings_bytes = 4 << 20;
/// Twenty World Championships. Each sheet is held against many others.
constexpr std::size_t most_event_records = 20'000;

/// What the folder holds besides games.
struct Survey {
  std::vector<std::string> published_folders;
  /// With their bytes.
  std::vector<std::pair<std::string, std::string>> side_files;

  bool is_published(std::string_view name) const {
    return std::ranges::any_of(published_folders, [&](const std::string& folder) { return name.starts_with(folder); });
  }
};

bool is_rulings_name(std::string_view name) { return equal_ignoring_case(file_name_of(name), rulings_file_name); }

Survey survey_of(const std::string& path) {
  Survey survey;
  std::map<std::string, std::size_t> published_files;
  Walker walker({path});
  try {
    while (std::optional<InputFile> file = walker.next()) {
      const std::string folder(directory_of(file->name));
      if (is_one_of(file_name_of(file->name), {published::results, published::games, published::standings}) &&
          ++published_files[folder] == 3)
        survey.published_folders.push_back(folder);
      if (is_rulings_name(file->name))
        survey.side_files.emplace_back(file->name, read_side_text(std::move(file->bytes), most_rulings_bytes, {}));
      if (is_companion_name(file->name))
        survey.side_files.emplace_back(file->name, read_companion(std::move(file->bytes)));
    }
  } catch (const Failure& failure) {
    throw Failure(walker.current_name() + ": " + failure.what());
  }
  std::erase_if(survey.side_files, [&](const auto& file) { return survey.is_published(file.first); });
  return survey;
}

EventPaper paper_of(const Games& games, const Game& game, const std::shared_ptr<Arena>& memory) {
  EventPaper paper{OwnedRecord(game.record, memory), games.origin_of(game.record)};
  if (game.record.details->malformed) paper.text = game.record.text;
  // The review has words of its own for that.
  if (game.verdict.fault == Fault::unfinished && game.record.details->problems.empty()) return paper;
  for (Finding& finding : findings_of(game)) {
    const Place place = games.place_of(games.byte_of(game.record, finding));
    finding.place = nullptr;
    paper.faults.push_back({std::move(finding), place});
  }
  return paper;
}

/// A list may come with its games' moves.
EventPaper as_line(EventPaper paper, const std::shared_ptr<Arena>& memory, Batch& batch) {
  if (paper.record->moves.empty() && !paper.record->is_played()) return paper;
  if (paper.record->moves.empty() && paper.record->details->malformed) return paper;
  batch.clear();
  RecordBuilder builder(batch);
  builder.start_from(*paper.record);
  builder.clear_moves();
  builder.set_listed();
  return {OwnedRecord(builder.finish({}), memory), std::move(paper.origin)};
}

void drop_repeated_lines(std::vector<EventPaper>& papers) {
  if (papers.empty() || papers.front().origin.source == papers.back().origin.source) return;
  std::vector<ListLine> lines;
  lines.reserve(papers.size());
  for (const EventPaper& paper : papers) lines.push_back({paper.record, paper.origin});
  std::vector<EventPaper> kept;
  for (const std::size_t index : merge_repeated_lines(lines)) {
    papers[index].record = lines[kept.size()].record;
    kept.push_back(std::move(papers[index]));
  }
  papers = std::move(kept);
}

/// Passes on what is said of the files. The faults of single games become questions.
class FolderObserver : public Observer {
 public:
  explicit FolderObserver(Job& job) : job_(job) {}

  void on_message(const InputMessage& message) override {
    if (message.is_failure) throw Failure(message.text);
    job_.note(message.text);
  }

 private:
  Job& job_;
};

}  // namespace

EventFolder::EventFolder(Job& job) {
  const InputOptions& input = job.options().input;
  if (input.paths.size() != 1 || input.paths[0] == "-" || !input.moves_texts.empty())
    throw UsageError("give the event's folder, or a zip of it");
  path = input.paths[0];
  const Survey survey = survey_of(path);
  std::vector<MemoryFile> names_files;
  for (const auto& [name, bytes] : survey.side_files) {
    if (!is_rulings_name(name)) {
      names_files.push_back({std::string(file_name_of(name)), bytes});
      continue;
    }
    if (!rulings_path.empty())
      throw Failure(
          fmt::format("there are two files of rulings, {} and {}; is this more than one event?", rulings_path, name));
    papers.rulings = parse_rulings(rulings_text = bytes, rulings_path = name);
  }
  names = WthorNames::load(
      *(input.names_directory.empty() ? open_folder(names_files) : open_folder(input.names_directory + '/')));
  papers.archive_name = [index = std::make_shared<NameIndex>(names.players),
                         old = names.players.names.size()](std::string_view name) {
    const std::uint16_t number = index->find(name, 0).index;
    return ArchiveName{number, number >= old};
  };

  ReadOptions reading = job.completed(job.options());
  reading.input.reads_results_lists = true;
  reading.input.passes_over = [&](std::string_view name) { return is_rulings_name(name) || survey.is_published(name); };
  reading.review.only_counts = true;
  FolderObserver observer(job);
  const auto memory = std::make_shared<Arena>();
  Batch scratch;
  Job(reading, observer).for_each([&](const Games& games, const Game& game) {
    const bool is_line = games.source().reader->is_results_list() || game.record.details->is_listed;
    if (auto& own = is_line ? papers.lines : papers.sheets; own.empty()) own.reserve(games.size());
    EventPaper paper = paper_of(games, game, memory);
    if (is_line) {
      if (!game.record.moves.empty()) papers.sheets.push_back(paper);
      papers.lines.push_back(as_line(std::move(paper), memory, scratch));
    } else {
      papers.sheets.push_back(std::move(paper));
    }
    if (papers.sheets.size() + papers.lines.size() > most_event_records)
      throw Failure(fmt::format("{}: there are more than {} sheets and results, so it is no single event", path,
                                most_event_records));
  });
  drop_repeated_lines(papers.lines);
  if (papers.sheets.empty() && papers.lines.empty()) throw Failure(path + ": there are no sheets and no results in it");
}

}  // namespace flipbook
