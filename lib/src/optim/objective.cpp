#include "skerry/optim/optimizer.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/await.hpp"
#include "skerry/base/parallel.hpp"

namespace skerry {

namespace {

/// A run keeps a record of each generation until it ends, so its length is bounded.
constexpr std::size_t most_generations_at_once = 4096;

std::size_t divide_up(std::size_t total, std::size_t parts) {
  return (total + parts - 1) / parts;
}

/// Into how many tasks each generation of a population is cut. Large tasks keep a population in one
/// core's cache. With several populations, a few spare tasks let a thread go on while a slow one
/// finishes. With one, it is best that each thread gets the same number.
std::size_t tasks_per_generation(std::size_t least, std::size_t populations, std::size_t threads) {
  if (threads == 1) return least;
  return populations > 1 ? std::max(least, divide_up(threads + threads / 2, populations))
                         : divide_up(least, threads) * threads;
}

/// How far one population has come.
struct alignas(cache_line) Counters {
  std::atomic<unsigned> generations;
  std::atomic<std::size_t> tasks;
  std::atomic<double> lowest = HUGE_VAL;
};

void lower_to(std::atomic<double>& lowest, double cost) {
  double seen = lowest;
  while (cost < seen && !lowest.compare_exchange_weak(seen, cost)) continue;
}

}  // namespace

void Objective::evaluate(Batch& batch) {
  const std::size_t covered = std::min<std::uint64_t>(batch.size(), budget_->left());
  std::ranges::fill(std::span(batch.costs).subspan(covered), HUGE_VAL);
  Batch* only = &batch;
  if (covered > 0) run({&only, 1}, {}, 1, covered);
}

void Objective::evolve(std::span<Optimizer* const> optimizers, std::size_t generations) {
  std::vector<Batch*> batches(optimizers.size());
  while (generations > 0 && !optimizers.empty() && budget_->left() > 0) {
    std::size_t candidates = 0;
    for (std::size_t at = 0; at < batches.size(); ++at) {
      batches[at] = &optimizers[at]->ask();
      candidates += batches[at]->size();
    }
    const std::uint64_t affordable = budget_->left() / std::max<std::size_t>(candidates, 1);
    const auto whole = std::min<std::uint64_t>({generations, affordable, most_generations_at_once});
    if (whole > 0) {
      run(batches, optimizers, whole);
      generations -= whole;
      continue;
    }
    // The last generation is shared out in order, so that no timing decides who gets it.
    for (std::size_t at = 0; at < batches.size(); ++at) {
      evaluate(*batches[at]);
      optimizers[at]->tell(*batches[at]);
    }
  }
}

// Threads take tasks of (generation, population, members) in order. A task waits only for its own
// population's previous generation, which has usually ended while the other populations were handed
// out, so there is no barrier between generations.
void Objective::run(std::span<Batch*> batches, std::span<Optimizer* const> optimizers,
                    std::size_t generations, std::size_t most) {
  threads_ = begin(batches, generations);
  const std::size_t members = std::clamp<std::size_t>(batches.back()->size(), 1, most);
  const std::size_t tasks = std::min(
      members,
      tasks_per_generation(divide_up(members, most_scored_at_once), batches.size(), threads_));
  std::vector<Counters> counters(batches.size());
  // What each population spent on each generation, and the lowest cost that it had by then.
  std::vector<Milestone> spending(generations * batches.size());
  std::atomic<bool> failed = false;
  const auto announce = [](Counters& own) {
    ++own.generations;
    own.generations.notify_all();
  };

  const auto do_task = [&](std::size_t index, std::size_t /*thread*/) {
    const std::size_t task = index % tasks;
    // The last population has the largest networks, so it starts first.
    const std::size_t population = batches.size() - 1 - index / tasks % batches.size();
    const std::size_t generation = index / tasks / batches.size();
    Counters& own = counters[population];
    for (unsigned seen = own.generations; seen < generation && !failed; seen = own.generations) {
      await_change(own.generations, seen);
    }
    if (failed) return;
    try {
      Batch& batch = *batches[population];
      const std::size_t size = std::min(batch.size(), most);
      const std::size_t end = (task + 1) * size / tasks;
      for (std::size_t first = task * size / tasks; first < end;) {
        const std::size_t last = std::min(end, first + most_scored_at_once);
        if (batch.build) batch.build(first, last);
        lower_to(own.lowest, score(batch, first, last));
        for (; first < last; ++first) {
          if (std::isnan(batch.costs[first])) batch.costs[first] = HUGE_VAL;
        }
      }
      // The thread that finishes a generation starts the next.
      if (++own.tasks % tasks != 0) return;
      spending[generation * batches.size() + population] = {size, own.lowest};
      if (!optimizers.empty()) optimizers[population]->tell(batch);
      if (generation + 1 < generations) batches[population] = &optimizers[population]->ask();
      announce(own);
    } catch (...) {
      // Otherwise the tasks that wait for this one would wait for ever.
      failed = true;
      std::ranges::for_each(counters, announce);
      throw;
    }
  };
  parallel_for(generations * batches.size() * tasks, threads_, std::cref(do_task));
  for (const auto& [evaluations, cost] : spending) {
    evaluations_ += evaluations;
    budget_->spend(evaluations, cost);
  }
}

}  // namespace skerry
