#pragma once

// The recipe of the standard optimisers: they evolve the weights of one hidden layer of tanh units.

#include <functional>
#include <memory>

#include "skerry/optim/optimizer.hpp"
#include "skerry/train/method.hpp"

namespace skerry {

/// Makes the search over vectors of that many genes.
using NewOptimizer = std::function<std::unique_ptr<Optimizer>(const Job&, std::size_t genes)>;

/// A method that runs the optimiser on Problem's default cost. `own` declares `population` and the
/// optimiser's other settings. The recipe adds `hidden`, `max-evaluations`, `patience`,
/// `start-range` and the data settings, and its check refuses a run that would never end.
Method fixed_width_method(std::string name, std::string summary, std::vector<Setting> own,
                          NewOptimizer new_optimizer);

/// `population` for an optimiser that chooses its own at 0, by the rule that `automatic` words.
/// Any other value is at least 4.
Setting automatic_population_setting(const std::string& help, const std::string& automatic);

}  // namespace skerry
