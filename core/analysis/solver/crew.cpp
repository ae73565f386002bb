#include "core/analysis/solver/crew.h"

#include <exception>
#include <new>

namespace flipbook {

SolverCrew::Request* SolverCrew::next_request() const {
  Request* neediest = nullptr;
  for (Request* request : requests_) {
    if (request->wants_help && (neediest == nullptr || request->helpers < neediest->helpers)) neediest = request;
  }
  return searching_ < cores_ ? neediest : nullptr;
}

void SolverCrew::call_helpers() {
  if (next_request() == nullptr) return;
  for (; recruits_ < cores_ - static_cast<int>(requests_.size()); ++recruits_) recruit_();
  work_waits_.notify_all();
}

void SolverCrew::answer(endgame::Agenda& agenda, endgame::Terms& terms, endgame::Workspace& workspace) {
  const auto set_shared = [&](bool is_shared) {
    terms.is_shared = is_shared;
    terms.tables.proofs.set_shared(is_shared);
    terms.tables.trials.set_shared(is_shared);
  };
  set_shared(true);
  Request request{agenda.inquiries(), terms};
  std::unique_lock lock(mutex_);
  requests_.push_back(&request);
  ++searching_;
  call_helpers();
  lock.unlock();

  std::exception_ptr failure;
  try {
    workspace.answer(agenda, terms);
  } catch (...) {
    failure = std::current_exception();
  }

  lock.lock();
  std::erase(requests_, &request);
  terms.is_withdrawn = true;
  helper_left_.wait(lock, [&] { return request.helpers == 0; });
  --searching_;
  call_helpers();
  workspace.nodes += request.nodes;
  set_shared(false);
  if (failure) std::rethrow_exception(failure);
}

void SolverCrew::help() {
  // A solver pauses for microseconds between two searches, and its core is not free then.
  constexpr std::chrono::microseconds pause{200};
  endgame::Workspace workspace(Solver::default_table_bytes);
  std::unique_lock lock(mutex_);
  while (true) {
    work_waits_.wait(lock, [&] { return is_disbanded_ || next_request() != nullptr; });
    if (!is_disbanded_) work_waits_.wait_for(lock, pause, [&] { return is_disbanded_; });
    if (is_disbanded_) return;
    Request* request = next_request();
    if (request == nullptr) continue;
    ++request->helpers;
    ++searching_;
    lock.unlock();
    workspace.nodes = 0;
    try {
      endgame::Agenda agenda(request->inquiries);
      workspace.answer(agenda, request->terms);
    } catch (const std::bad_alloc&) {
      // The solver that asked finishes alone.
    }
    lock.lock();
    request->wants_help = false;
    request->nodes += workspace.nodes;
    --request->helpers;
    --searching_;
    helper_left_.notify_all();
  }
}

void SolverCrew::disband() {
  const std::lock_guard lock(mutex_);
  is_disbanded_ = true;
  work_waits_.notify_all();
}

}  // namespace flipbook
