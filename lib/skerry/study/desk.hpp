#pragma once

#include <exception>
#include <optional>

#include "skerry/study/schedule.hpp"

namespace skerry {

/// Where threads fetch runs and hand them in: the Ledger on rank 0, and a line to it elsewhere.
/// Any thread may call any member.
class Desk {
 public:
  virtual ~Desk() = default;

  /// Empty when no run is left, or after a failure.
  virtual std::optional<Task> take() = 0;
  virtual void hand_in(const RunRecord& record) = 0;
  /// Ends the study once the runs under way are in.
  virtual void fail(std::exception_ptr failure) = 0;
};

}  // namespace skerry
