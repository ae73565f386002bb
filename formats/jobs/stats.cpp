#include "formats/jobs/stats.h"

#include <fmt/format.h>

#include "formats/packing/packed_output.h"
#include "formats/reports/charts.h"

namespace flipbook {
namespace {

class StatsTask : public Task {
 public:
  StatsTask(Statistics own, Statistics& total) : own_(std::move(own)), total_(total) {}
  void work(const Games& games, FindingList& /*findings*/) override { own_.add(games.records(), games.verdicts()); }
  void finish() override { total_.add(own_); }

 private:
  Statistics own_;
  Statistics& total_;
};

std::vector<Grouping> asked_groupings(const StatsOptions& options, bool is_page) {
  if (options.tree && options.grouping) throw UsageError("--tree and --by are two different tables; give one");
  if (options.tree || options.grouping) return {options.grouping.value_or(Grouping::move)};
  if (!is_page) return {Grouping::summary};
  return {Grouping::summary, Grouping::player, Grouping::event, Grouping::year, Grouping::opening, Grouping::square};
}

HasColour followed_player(Job& job) {
  const Filters& filters = job.options().filters;
  if (!filters.names_player()) return {};
  return [&filters](const Record& record, Colour colour) { return filters.has_player(record, colour); };
}

void grow_tree(Job& job, MoveTree& tree) {
  const HasColour has_colour = followed_player(job);
  const auto pack = [&](const Games& games, Buffer& out, FindingList& /*findings*/) {
    std::string packed;
    for (const Game game : games) tree.pack(game, has_colour, packed);
    out << packed;
  };
  job.read(job.options(), pack, [&](std::string_view packed, bool /*is_more_imminent*/) { tree.add(packed); });
}

void count_games(Job& job, const StatsOptions& options, std::vector<Grouping> groupings, Statistics& total) {
  if (groupings[0] == Grouping::summary) groupings.insert(groupings.end(), {Grouping::margin, Grouping::length});
  // A page is headed by its event.
  if (options.table.format == "html" && std::ranges::count(groupings, Grouping::event) == 0)
    groupings.push_back(Grouping::event);
  job.read(job.options(), [&] {
    Statistics own(groupings, options.openings, options.tree ? &*options.tree : nullptr);
    if (total.follows_player()) own.follow_player(followed_player(job));
    return std::make_unique<StatsTask>(std::move(own), total);
  });
}

/// Returns the groupings that the files have.
std::vector<Grouping> merge_counts(Job& job, StatsOptions& options, Statistics& total, bool is_page) {
  if (!job.options().filters.empty())
    throw UsageError("--merge reads counts, not games; filter when the counts are made");
  std::vector<Grouping> asked = asked_groupings(options, false);
  const bool is_asked = options.grouping || options.tree;
  std::vector<Grouping> found;
  for (const std::string& path : job.options().input.paths) {
    for (const Grouping grouping : merge_report(path, total, options.tree, job.guard().outputs()))
      found.push_back(grouping);
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());
  if (found.empty()) return asked;
  if (found.size() > 1 && !is_page)
    throw Failure(fmt::format("the files are tables by {} and by {}; merge one kind at a time", to_string(found[0]),
                              to_string(found[1])));
  if (is_asked && found != asked) throw Failure(fmt::format("the files are tables by {}", to_string(found[0])));
  return found;
}

}  // namespace

void write_statistics(Job& job, StatsOptions options) {
  const Openings well_known = Openings::well_known();
  if (options.openings == nullptr) options.openings = &well_known;
  options.table.settle({"html"});
  const bool is_page = options.table.format == "html";
  if (options.tree_limits && options.merges)
    throw UsageError("--depth and --min-games need the games, so they do not go with --merge");
  if (options.tree_limits && !options.tree) options.tree = Board();
  std::vector<Grouping> groupings = asked_groupings(options, is_page);
  // Counts that are merged into one of their files lose nothing.
  if (options.merges) job.guard().claim_for_games(options.table.path);
  const auto output =
      options.merges ? std::make_unique<PackedOutput>(options.table.path) : job.open_output(options.table.path);
  Statistics total({});
  total[Grouping::summary].row("");
  if (job.options().filters.names_player()) total.follow_player();
  // A mistyped column is refused before the games are read.
  const Report no_rows = options.tree_limits ? Report(total, {}, "", nullptr) : Report(total, groupings[0]);
  if (!options.merges && !is_page) Table(*output, no_rows.heads(false), options.table).style();
  std::optional<MoveTree> tree;
  if (options.merges) {
    groupings = merge_counts(job, options, total, is_page);
  } else if (options.tree && options.tree_limits) {
    grow_tree(job, tree.emplace(*options.tree, *options.tree_limits));
  } else {
    count_games(job, options, groupings, total);
  }
  if (job.has_failed() && job.tally().games() == 0) return;

  total.join_spellings();
  std::vector<Report> reports;
  reports.reserve(groupings.size());
  for (const Grouping grouping : groupings) {
    tree ? reports.emplace_back(total, tree->branches(), options.tree_moves, options.openings)
         : reports.emplace_back(total, grouping, options.tree ? &*options.tree : nullptr, options.openings);
  }
  if (is_page) {
    Buffer page;
    write_page(total, reports, page);
    output->write(page.view());
  } else if (std::string note = print_report(total, reports[0], options.table, *output); !note.empty()) {
    job.note(std::move(note));
  }
  job.commit(*output);
}

}  // namespace flipbook
