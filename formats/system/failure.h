#pragma once

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace flipbook {

/// A job, or one file of it, cannot go on. The message is for the user.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The caller asked for the job to stop. Nothing that it was writing is committed.
class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

/// `what`, followed by the system's reason for the call that just failed.
inline Failure system_failure(const std::string& what, int error = errno) {
  return Failure{what + ": " + std::generic_category().message(error)};
}

}  // namespace flipbook
