#pragma once

// How the other ranks reach rank 0's desk.

#include <functional>
#include <mutex>
#include <string>

#include "skerry/study/desk.hpp"
#include "skerry/study/ranks.hpp"

namespace skerry {

/// Runs `action` on rank 0 alone. Every rank gets its text, or throws its error.
std::string on_first_rank(Ranks& ranks, const std::function<std::string()>& action);

class RemoteDesk final : public Desk {
 public:
  RemoteDesk(Ranks& ranks, std::uint64_t seed) : ranks_(ranks), seed_(seed) {}

  std::optional<Task> take() override;
  void hand_in(const RunRecord& record) override;
  void fail(std::exception_ptr failure) override;
  /// Tells rank 0 that nothing more will come.
  void leave();

 private:
  Ranks& ranks_;
  std::uint64_t seed_;
  std::mutex mutex_;
};

/// On rank 0: passes the remote desks' calls to `desk`, until they have all left.
void serve_ranks(Ranks& ranks, Desk& desk);

}  // namespace skerry
