#pragma once

#include "cli/web/engine/json.h"
#include "cli/web/engine/request.h"
#include "core/analysis/repair/repair.h"
#include "formats/stream/job.h"

namespace flipbook::web {

/// One request at work: a job on the page's files and sheets, with the accepted corrections made, and what it tells.
class Desk : private Observer {
 public:
  explicit Desk(Request request);

  const Request& request() const { return request_; }
  Job& job() { return job_; }
  /// Reads until `visit` returns false.
  void read_while(const std::function<bool(const Games&, const Game&)>& visit);
  /// Adds the messages and the findings.
  void add_reports(JsonObject& answer) const;
  void add_message(const InputMessage& message);

 private:
  void on_message(const InputMessage& message) override { add_message(message); }
  void on_findings(std::span<const PlacedFinding> findings) override;
  void before_delivery(Progress progress) override;
  void amend(Batch& batch, std::string_view source) const;

  Request request_;
  Job job_;
  JsonArray messages_;
  JsonArray findings_;
  std::uint64_t message_count_ = 0;
  std::uint64_t finding_count_ = 0;
};

/// The search's answer for a game; empty if it needs none or is beyond it. Each is worked out once.
const Repair& repair_of(const Game& game);

JsonObject to_json(const PlacedFinding& placed);

}  // namespace flipbook::web
