#include <fmt/format.h>

#include <limits>

#include "cli/session/game_command.h"
#include "formats/jobs/select.h"

namespace flipbook::cli {
namespace {

class SelectCommand : public GameCommand {
  void describe_own(Options& options) override {
    constexpr std::int64_t any = std::numeric_limits<std::int64_t>::max();
    options.flag("--unique", "Drop a game whose moves came before, in any orientation.", select_.is_unique);
    options.text("--duplicates", "FILE",
                 "As --unique, and list here what it drops: source, game, first_source, first_game.",
                 select_.duplicates_path);
    options.add("--sort", "KEY,KEY", "Sort by these; KEY:desc reverses one. A key is any column of 'score'.",
                [this](std::string_view list) {
                  do {
                    select_.sort_keys.emplace_back(take_until(list, ','));
                  } while (!list.empty());
                });
    options.number("--sample", "Keep N games, chosen at random, in their order.", 0, any, select_.sample_size);
    options.number("--seed", "Which sample; the same seed gives the same one.", 0, any, select_.seed);
    options.add("--split-by", "KEY",
                "Write a file for each value of this key. -o is a directory, or a name with {KEY} in it.",
                [this](const std::string& key) { select_.split_by = &find_property(key, "key"); });
    options.flag("--count", "Print only the number of games.", counts_);
    describe_writing(options, writing_, jsonl_format);
  }

  Exit run(Session& session) override {
    const std::string& path = session.settings.output_path;
    if (select_.split_by != nullptr && counts_)
      throw UsageError("--count does not go with --split-by; 'stats --by' counts by a key");
    if (select_.split_by != nullptr && (path.empty() || path == "-"))
      throw UsageError("--split-by needs -o, such as -o 'by-year/{year}.pgn'");
    select_.is_unique |= !select_.duplicates_path.empty();
    select_.openings = session.settings.openings.get();
    const std::unique_ptr<Output> count = counts_ ? session.job.open_output(path) : nullptr;
    const bool is_for_eyes = writing_.format == nullptr && path.empty() && os::is_terminal(os::Stream::output);
    if (!counts_)
      is_for_eyes ? void(select_.table = session.to_output(TableOptions{}))
                  : void(select_.output = session.to_output(writing_));
    const SelectSummary summary = select_games(session.job, select_);
    if (count) {
      count->write(fmt::format("{}\n", summary.games));
      session.job.commit(*count);
    } else if (!session.settings.is_quiet) {
      tell(session.job, summary);
    }
    return session.exit_code();
  }

  void tell(Job& job, const SelectSummary& summary) const {
    if (summary.files > 0 && os::is_terminal(os::Stream::error)) job.note("wrote " + counted(summary.files, "file"));
    if (summary.duplicates > 0)
      job.note("dropped " + counted(summary.duplicates, "duplicate") +
               (select_.duplicates_path.empty() ? "; --duplicates FILE lists them" : ""));
    if (summary.with_other_players > 0) {
      job.note(
          fmt::format("{} of them had other players than the game that was kept; 'flipbook merge' keeps different "
                      "games with the same moves",
                      summary.with_other_players));
    }
  }

  SelectOptions select_;
  bool counts_ = false;
  WriteOptions writing_;
};

}  // namespace

extern constinit const CommandInfo select_command{
    "select",
    "Filter, search by position, remove duplicates, sort, split",
    "Writes the games that pass every filter, faulty ones too where the format can hold them. The steps go in this "
    "order: filters, --unique, --sample, --sort, --split-by. Without -o or --to it writes jsonl, which loses nothing, "
    "or on a terminal the table of 'score'.",
    "flipbook select samples/club.pgn --player meleze --winner black\nFind games, without minding case or accents.\n"
    "flipbook select samples/club.pgn --through f5d6c3d3c4 --count\nCount the games that reach a position.\n"
    "flipbook select samples/club.pgn --unique --sort date,round --split-by year -o 'years/{year}.pgn'\nTidy an "
    "archive.",
    make_command<SelectCommand>,
};

}  // namespace flipbook::cli
