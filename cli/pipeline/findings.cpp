#include "cli/pipeline/findings.h"

#include <fmt/format.h>

#include <numeric>

#include "cli/pipeline/explanation.h"

namespace flipbook::cli {

std::uint64_t Tally::games() const { return std::accumulate(by_status.begin(), by_status.end(), std::uint64_t{0}); }

void Tally::add(const Tally& other) {
  for (std::size_t i = 0; i < by_status.size(); ++i) by_status[i] += other.by_status[i];
  moves += other.moves;
  passes += other.passes;
  errors += other.errors;
  warnings += other.warnings;
  refusals += other.refusals;
}

void FindingList::review(const Games& games) {
  Tally sound;
  sound.by_status[0] = games.size();
  for (const Game game : games) {
    sound.moves += game.verdict.moves;
    sound.passes += game.verdict.passes;
    if (!has_findings(game)) [[likely]]
      continue;
    --sound.by_status[0];
    ++tally_.by_status[static_cast<std::size_t>(game.verdict.status)];
    const bool is_only_unfinished = game.verdict.status == Status::unfinished && game.record.details->problems.empty();
    if (is_only_unfinished && (!style_.shows_unfinished || style_.is_silent)) {
      ++tally_.warnings;
      continue;
    }
    const std::vector<Finding> findings = findings_of(game, style_.scoring);
    for (const Finding& finding : findings) add(games, game, finding);
    if (style_.explains && style_.suggests_repair && !style_.is_silent && style_.table == nullptr) {
      write_likeliest_repair(text_, game, style_.palette);
      entries_.back().end = text_.size();
    }
  }
  tally_.add(sound);
}

void FindingList::add(const Games& games, const Game& game, const Finding& finding) {
  const char* byte = style_.is_silent ? nullptr : games.byte_of(game.record, finding);
  add({games.source().name, game.record.number, players_of(game.record),
       byte != nullptr ? games.place_of(byte) : Place{}},
      finding);
  if (!style_.explains || style_.is_silent || style_.table != nullptr) return;
  const bool points_within = !games.source().format->is_binary && (finding.ply || finding.place != nullptr);
  if (points_within) write_source_line(text_, games.line_at(byte), byte, games.place_of(byte).line, style_.palette);
  write_position(text_, finding, style_.palette);
  entries_.back().end = text_.size();
}

void FindingList::add(const PlacedFinding& where, const Finding& finding) {
  ++(finding.severity == Severity::error ? tally_.errors : tally_.warnings);
  if (finding.severity == Severity::error && finding.fault >= Fault::unwritable) ++tally_.refusals;
  if (style_.is_silent) return;
  const std::size_t begin = text_.size();
  style_.table != nullptr ? write_row(where, finding) : write_line(where, finding);
  entries_.push_back({where.game, finding.fault, finding.severity, begin, text_.size()});
}

void FindingList::add_text(const Game& game, std::string_view lines) {
  const std::size_t begin = text_.size();
  entries_.push_back({game.record.number, Fault::none, Severity::error, begin, (text_ << lines).size()});
}

void FindingList::write_line(const PlacedFinding& where, const Finding& finding) {
  const bool has_colour = style_.palette.is_on;
  if (has_colour) text_ << "\x1b[1m";
  write_printable(text_, where.source);
  where.place.line == 0 ? text_ << ':' << where.game : text_ << ':' << where.place.line << ':' << where.place.column;
  text_ << ": ";
  if (has_colour) text_ << (finding.severity == Severity::error ? "\x1b[31m" : "\x1b[33m");
  text_ << to_string(finding.severity) << (has_colour ? ":\x1b[0m game " : ": game ") << where.game;
  if (!where.players.empty()) {
    write_printable(text_ << " (", where.players);
    text_ << ')';
  }
  if (finding.move > 0) text_ << ", move " << finding.move;
  write_printable(text_ << ": ", finding.message);
  text_ << " [" << to_string(finding.fault) << "]\n";
}

void FindingList::write_row(const PlacedFinding& where, const Finding& finding) {
  enum Column : std::size_t { source, game, line, column, severity, code, move, square, message };
  RowWriter cell(*style_.table, text_);
  const auto unless_zero = [&](std::uint64_t number) { number != 0 ? cell.number(number) : cell.unknown(); };
  cell.row([&](std::size_t index) {
    switch (index) {
      case source: return cell.text(where.source);
      case game: return cell.number(where.game);
      case line: return unless_zero(where.place.line);
      case column: return unless_zero(where.place.column);
      case severity: return cell.text(to_string(finding.severity));
      case code: return cell.text(to_string(finding.fault));
      case move: return unless_zero(static_cast<std::uint64_t>(finding.move));
      case square: return cell.text(finding.square ? to_string(*finding.square) : "");
      default: return cell.text(finding.message);
    }
  });
}

void FindingPrinter::print(FindingList& list) {
  tally_.add(std::exchange(list.tally_, {}));
  if (list.entries_.empty()) return;
  const auto is_earlier = [](const FindingList::Entry& a, const FindingList::Entry& b) { return a.game < b.game; };
  if (!std::is_sorted(list.entries_.begin(), list.entries_.end(), is_earlier))
    std::stable_sort(list.entries_.begin(), list.entries_.end(), is_earlier);
  shown_.clear();
  for (const FindingList::Entry& entry : list.entries_) {
    const bool is_limited = style.limits_warnings && entry.severity == Severity::warning;
    if (is_limited && ++repeats_.at(static_cast<std::size_t>(entry.fault)) > most_repeats) continue;
    shown_ << list.text_.view().substr(entry.begin, entry.end - entry.begin);
  }
  list.entries_.clear();
  list.text_.clear();
  write(shown_.view());
}

void FindingPrinter::finish() {
  for (std::size_t fault = 0; fault < repeats_.size(); ++fault) {
    if (repeats_[fault] <= most_repeats) continue;
    write(fmt::format("... and {} more like the above [{}]; a pipe or a file gets them all\n",
                      repeats_[fault] - most_repeats, to_string(static_cast<Fault>(fault))));
  }
}

}  // namespace flipbook::cli
