#include "skerry/search/lockstep.hpp"

#include <algorithm>

#include "skerry/base/await.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/search/objective.hpp"

namespace skerry {
namespace {

std::size_t divide_up(std::size_t total, std::size_t parts) {
  return (total + parts - 1) / parts;
}

/// Counts a share as finished even if it throws, or those that wait for it would wait for ever.
struct CountOnExit {
  std::atomic<unsigned>& count;
  ~CountOnExit() {
    ++count;
    count.notify_all();
  }
};

}  // namespace

Lockstep::Lockstep(std::size_t populations, std::size_t members, std::size_t threads)
    : members_(members),
      threads_(std::max<std::size_t>(threads, 1)),
      shares_(divide_up(members, largest_batch)),
      finished_(populations) {
  // Large shares keep a population in one core's cache. With several populations, some spare shares
  // let a thread go on while a slow one finishes; with one, equal parts for all threads are best.
  if (threads_ == 1) return;
  const std::size_t wanted = populations > 1 ? divide_up(threads_ + threads_ / 2, populations)
                                             : divide_up(shares_, threads_) * threads_;
  shares_ = std::clamp(wanted, shares_, members);
}

void Lockstep::run(std::size_t generations, const std::function<void(const Share&)>& work) {
  for (Finished& finished : finished_) finished.shares = 0;
  const auto take = [&](std::size_t ticket, std::size_t /*thread*/) {
    const std::size_t share = ticket % shares_;
    // The last population has the largest networks, so it starts first.
    const std::size_t population = finished_.size() - 1 - ticket / shares_ % finished_.size();
    const std::size_t generation = ticket / shares_ / finished_.size();
    std::atomic<unsigned>& finished = finished_[population].shares;
    for (unsigned seen = finished; seen < generation * shares_; seen = finished) {
      await_change(finished, seen);
    }
    const CountOnExit count{finished};
    work({generation, population, share * members_ / shares_, (share + 1) * members_ / shares_});
  };
  parallel_for(generations * finished_.size() * shares_, threads_, std::cref(take));
}

}  // namespace skerry
