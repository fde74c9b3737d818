#pragma once

#include <optional>
#include <string>

#include "skerry/model/evaluation.hpp"

namespace skerry {

struct Seconds {
  double reading = 0;
  double training = 0;
};

/// What `fit --json` and `evaluate --json` print. Of `remarks` it takes the notes and warnings.
std::string result_json(const Model& model, const Evaluation& evaluation, Seconds seconds,
                        const Source& remarks, std::optional<double> training_cost = std::nullopt);

}  // namespace skerry
