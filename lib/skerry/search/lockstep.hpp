#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <vector>

#include "skerry/base/aligned.hpp"

namespace skerry {

/// Some members of one population in one generation.
struct Share {
  std::size_t generation;
  std::size_t population;
  std::size_t first;
  std::size_t end;
};

/// The OpenMP loop of both searches. It hands out shares of (generation, population, members) in
/// order. A share waits only for its own population's previous generation, which has usually ended
/// while the other populations were handed out, so there is no barrier between generations.
class Lockstep {
 public:
  Lockstep(std::size_t populations, std::size_t members, std::size_t threads);

  /// Covers each member of each population once in each of the generations 0 .. generations - 1.
  /// No share has more than `largest_batch` members.
  void run(std::size_t generations, const std::function<void(const Share&)>& work);

 private:
  struct alignas(cache_line) Finished {
    std::atomic<unsigned> shares;
  };

  std::size_t members_;
  std::size_t threads_;
  std::size_t shares_;
  std::vector<Finished> finished_;
};

}  // namespace skerry
