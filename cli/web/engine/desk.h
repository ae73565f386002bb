#pragma once

#include "cli/web/engine/json.h"
#include "cli/web/engine/request.h"
#include "core/analysis/correction.h"
#include "formats/jobs/job.h"

namespace flipbook::web {

/// One request at work: a job on the page's files and sheets, with the accepted corrections made, and what it tells.
class Desk : private Observer {
 public:
  explicit Desk(Request request);

  const Request& request() const { return request_; }
  Job& job() { return job_; }
  /// Reads until `visit` returns false.
  void read_while(const std::function<bool(const Games&, const Game&)>& visit);
  /// For a job that only looks at the start of each file, so that its count of games would mislead.
  void hide_progress() { shows_progress_ = false; }
  /// These two are for the game that the request names. It needs repair, or differs from the results list.
  bool is_faulty(const Game& game) const;
  /// The search's answer; empty if the game needs none or is beyond it.
  const Repair& repair_of(const Game& game) const;
  /// Adds the messages and the findings.
  void add_reports(JsonObject& answer) const;
  void add_message(const InputMessage& message);

 private:
  void on_message(const InputMessage& message) override { add_message(message); }
  void on_findings(std::span<const PlacedFinding> findings) override;
  void before_delivery(Progress progress) override;
  bool wants_advice_on_options() const override { return false; }
  void consult_results_list();
  void set_sheet_fields(Batch& batch, std::string_view source) const;
  void make_corrections(Batch& batch, std::string_view source) const;
  std::optional<OfficialOutcome> listed_for(const GameName& name) const;

  Request request_;
  Job job_;
  /// For the named game and the corrected ones.
  std::map<GameName, OfficialOutcome> listed_;
  bool named_game_differs_ = false;
  bool shows_progress_ = true;
  JsonArray messages_;
  JsonArray findings_;
  std::uint64_t message_count_ = 0;
  std::uint64_t finding_count_ = 0;
};

JsonObject to_json(const PlacedFinding& placed);

}  // namespace flipbook::web
