#pragma once

#include <deque>

#include "cli/web/engine/request.h"
#include "cli/web/engine/reviewed.h"
#include "formats/jobs/job.h"

namespace flipbook::web {

/// One request at work: a job on the page's files, with the rulings applied, and what it tells.
class Desk : private Observer {
 public:
  explicit Desk(Request request);

  const Request& request() const { return request_; }
  Job& job() { return job_; }
  /// Puts the rulings into the folder, and makes the job apply them to each game that it reads.
  void take_rulings();
  /// The folder as one event. Null if it is not taken for one, or cannot be read as one, which is then told.
  const Reviewed* event();
  /// Outside an event: of the games that the job has read, those with a ruling and the one that the request names.
  const std::deque<Reviewed>& lone_games() const { return lone_games_; }
  /// The rulings that were for none of those.
  std::vector<Ruling> unused_rulings() const;

  /// Reads until `visit` returns false.
  void read_while(const std::function<bool(const Games&, const Game&)>& visit);
  /// For a job that only looks at the start of each file, so that its count of games would mislead.
  void hide_progress() { shows_progress_ = false; }
  /// For a job with a finding for each error and warning that it counts, so that the count can do without them.
  void stop_listing_early();
  /// Adds the messages and the findings.
  void add_reports(JsonObject& answer) const;
  void add_message(const InputMessage& message);

 private:
  void on_message(const InputMessage& message) override { add_message(message); }
  void on_findings(std::span<const PlacedFinding> findings) override;
  void before_delivery(Progress progress) override;
  bool wants_advice_on_options() const override { return false; }
  void apply_rulings(Batch& batch, std::string_view source);

  Request request_;
  Job job_;
  std::vector<Ruling> rulings_;
  std::deque<Reviewed> lone_games_;
  /// A job may read a game twice.
  std::map<GameName, const Reviewed*> lone_by_name_;
  bool has_refused_list_ = false;
  bool shows_progress_ = true;
  bool lists_all_it_counts_ = false;
  JsonArray messages_;
  JsonArray findings_;
  std::uint64_t message_count_ = 0;
  std::uint64_t finding_count_ = 0;
};

JsonObject to_json(const PlacedFinding& placed);

}  // namespace flipbook::web
