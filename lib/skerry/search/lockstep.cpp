#include "skerry/search/lockstep.hpp"

#include <algorithm>
#include <thread>

#include "skerry/base/parallel.hpp"
#include "skerry/search/objective.hpp"

namespace skerry {
namespace {

std::size_t divide_up(std::size_t total, std::size_t parts) {
  return (total + parts - 1) / parts;
}

/// Counts a share as finished even if it throws, or those that wait for it would wait for ever.
struct CountOnExit {
  std::atomic<std::size_t>& count;
  ~CountOnExit() { count.fetch_add(1, std::memory_order_release); }
};

}  // namespace

Lockstep::Lockstep(std::size_t populations, std::size_t members, std::size_t threads)
    : members_(members),
      threads_(std::max<std::size_t>(threads, 1)),
      shares_(divide_up(members, largest_batch)),
      finished_(populations) {
  // A few shares for each thread even out their unequal costs.
  const std::size_t per_thread = getenv("SHARES") ? atoi(getenv("SHARES")) : 3;
  if (threads_ > 1) {
    shares_ = std::clamp(divide_up(per_thread * threads_, populations), shares_, members);
  }
}

void Lockstep::run(std::size_t generations, const std::function<void(const Share&)>& work) {
  for (Finished& finished : finished_) finished.shares = 0;
  const auto take = [&](std::size_t ticket, std::size_t /*thread*/) {
    const std::size_t share = ticket % shares_;
    // The last population has the largest networks, so it starts first.
    const std::size_t population = finished_.size() - 1 - ticket / shares_ % finished_.size();
    const std::size_t generation = ticket / shares_ / finished_.size();
    std::atomic<std::size_t>& finished = finished_[population].shares;
    while (finished.load(std::memory_order_acquire) < generation * shares_) {
      std::this_thread::yield();
    }
    const CountOnExit count{finished};
    work({generation, population, share * members_ / shares_, (share + 1) * members_ / shares_});
  };
  parallel_for(generations * finished_.size() * shares_, threads_, std::cref(take));
}

}  // namespace skerry
