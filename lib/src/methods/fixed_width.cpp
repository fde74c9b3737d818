#include "methods/fixed_width.hpp"

#include "skerry/base/error.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/train/problem.hpp"

namespace skerry {
namespace {

Settings declare(std::vector<Setting> own) {
  own.insert(own.begin(), count_setting("hidden", 3, 1, 4096, "hidden neurons"));
  own.insert(own.end(),
             {budget_setting(100'000),
              count_setting("patience", 0, 0, 1'000'000'000,
                            "generations without a gain in validation; 0 spends the whole budget"),
              real_setting("start-range", 1, 1e-6, 1e6, "weights start within this of zero")});
  return with_data_settings(std::move(own), Scaling::unit, 1.0 / 3);
}

void check(const Settings& settings) {
  if (settings.count("max-evaluations") == 0 && settings.count("patience") == 0) {
    throw InputError(
        "settings 'max-evaluations' and 'patience' are both 0, so the run would never end");
  }
}

Problem::StopRule out_of_patience(std::size_t patience) {
  return [=](std::span<const TracePoint> history) {
    return patience > 0 && history.size() > patience &&
           history[history.size() - 1 - patience].validation_cost <= history.back().validation_cost;
  };
}

}  // namespace

Method fixed_width_method(std::string name, std::string summary, std::vector<Setting> own,
                          NewOptimizer new_optimizer) {
  const auto train = [new_optimizer = std::move(new_optimizer)](const Job& job) {
    Problem problem(job, {job.settings.count("hidden")});
    const std::unique_ptr<Optimizer> search = new_optimizer(job, problem.dimension());
    return problem.solve(*search, out_of_patience(job.settings.count("patience")));
  };
  return {std::move(name), std::move(summary), declare(std::move(own)), train, check};
}

Setting automatic_population_setting(const std::string& help, const std::string& automatic) {
  Setting setting = count_setting("population", 0, 0, 1'000'000, help + "; 0 is " + automatic);
  const Setting chosen = count_setting("population", 4, 4, 1'000'000, help);
  setting.allowed = "0, or " + chosen.allowed;
  setting.canonical = [any = setting.canonical, chosen = chosen.canonical](std::string_view text) {
    return any(text) == "0" ? "0" : chosen(text);
  };
  return setting;
}

}  // namespace skerry
