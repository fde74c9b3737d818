#include "skerry/methods/preparation.hpp"

#include <utility>

namespace skerry {

Settings with_data_settings(std::vector<Setting> own, Scaling scaling, double validation_share) {
  own.push_back(choice_setting("scaling", scaling == Scaling::unit ? "unit" : "standard",
                               {"unit", "standard"},
                               "inputs span [0, 1], or have mean 0 and deviation 1"));
  own.push_back(real_setting("validation-share", validation_share, 0, 0.9,
                             "share of the rows not tested that validates"));
  own.push_back(choice_setting("class-weight", "none", {"none", "balanced"},
                               "balanced makes each class count as much as any other"));
  return Settings(std::move(own));
}

Prepared prepare(const Table& table, Split split, const Settings& settings, Rng rng) {
  const double share = settings.real("validation-share");
  if (share == 0) {
    split.training.insert(split.training.end(), split.validation.begin(), split.validation.end());
    split.validation.clear();
  } else if (split.validation.empty()) {
    split.validation = take_stratified(split.training, table.labels, share, rng);
  }
  const Scaling scaling = settings.text("scaling") == "unit" ? Scaling::unit : Scaling::standard;
  Prepared prepared{.encoding = learn_encoding(table, split.training, scaling)};
  prepared.training = encode(table, prepared.encoding, split.training);
  prepared.validation = encode(table, prepared.encoding, split.validation);
  if (settings.text("class-weight") == "balanced") {
    balance_classes(prepared.training);
    balance_classes(prepared.validation);
  }
  return prepared;
}

}  // namespace skerry
