#pragma once

#include <memory>
#include <string_view>

#include "skerry/base/rng.hpp"
#include "skerry/base/settings.hpp"
#include "skerry/optim/optimizer.hpp"

namespace skerry {

/// `strategy` and `crossover`, which by default give DE/rand/1/bin.
Setting strategy_setting();
Setting crossover_setting();

/// The optimiser `de`, `jde` or `l-shade`. Each reads the settings `population` and `start-range`.
/// Only `de` reads `mutation-factor`, `crossover-rate`, `strategy` and `crossover`. Only `l-shade`
/// reads `evaluations`: its population shrinks to 4 as it spends that many, and then stays there.
std::unique_ptr<PopulationOptimizer> make_de(std::string_view variant, const Settings& settings,
                                             std::size_t genes, std::uint64_t evaluations, Rng rng);

}  // namespace skerry
