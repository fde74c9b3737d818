#include "cli/result_json.hpp"

#include <nlohmann/json.hpp>

namespace skerry {

std::string result_json(const Model& model, const Evaluation& evaluation, Seconds seconds,
                        const Source& remarks, std::optional<double> training_cost) {
  using Json = nlohmann::ordered_json;
  const auto each = [](const auto& items, auto member) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(item.*member);
    return list;
  };
  const Training& training = model.training;
  const Assessment& counts = evaluation.counts;
  const Measured measured{.rows = counts.rows};
  Json threshold;
  if (model.threshold)
    threshold = {{"class", model.classes[model.threshold->label]},
                 {"score", model.threshold->score}};
  // Either task has all the keys, with a null for each figure of the other.
  const auto of_classes = [&](const Json& value) { return model.regression ? Json() : value; };
  const auto of_numbers = [&](auto member) {
    return evaluation.regression ? Json((*evaluation.regression).*member) : Json();
  };
  const Json json = {
      {"task", task_names.at(static_cast<std::size_t>(model.task()))},
      {"method", training.method},
      {"settings", training.settings},
      {"seed", training.seed},
      {"target", model.target},
      {"classes", of_classes(each(evaluation.classes, &ClassFigures::name))},
      {"columns", each(model.inputs, &ModelInput::name)},
      {"inputs", model.inputs.size()},
      {"network_inputs", model.network.inputs.size()},
      {"hidden", model.network.hidden_neurons()},
      {"weights", model.network.weight_count()},
      {"threshold", threshold},
      {"evaluations", training.evaluations},
      {"training_cost", training_cost ? Json(*training_cost) : Json()},
      {"train_seconds", seconds.training},
      {"train_rows", training.rows},
      {"stop", stop_name(training.stop)},
      {"capped", training.stop == Stop::capped},
      {"split", split_names.at(static_cast<std::size_t>(training.split))},
      {"split_reason", training.split_reason},
      {"measured_on", training.measured.held_out ? "test" : "training"},
      {"rows", counts.rows},
      {"errors", of_classes(counts.errors)},
      {"error_percent", of_classes(measured.percent(counts.errors))},
      {"error_interval",
       of_classes({100 * evaluation.error_interval[0], 100 * evaluation.error_interval[1]})},
      {"balanced_error_percent", of_classes(100 * counts.balanced_error())},
      {"baseline_error_percent", of_classes(measured.percent(evaluation.baseline_errors()))},
      {"auc", of_classes(evaluation.auc)},
      {"log_loss", of_classes(evaluation.log_loss)},
      {"precision", of_classes(each(evaluation.classes, &ClassFigures::precision))},
      {"recall", of_classes(each(evaluation.classes, &ClassFigures::recall))},
      {"confusion", of_classes(counts.confusion)},
      {"rmse", of_numbers(&RegressionErrors::rmse)},
      {"rmse_interval", of_numbers(&RegressionErrors::rmse_interval)},
      {"mae", of_numbers(&RegressionErrors::mae)},
      {"r2", of_numbers(&RegressionErrors::r2)},
      {"baseline_rmse", of_numbers(&RegressionErrors::baseline_rmse)},
      {"baseline_mae", of_numbers(&RegressionErrors::baseline_mae)},
      {"read_seconds", seconds.reading},
      {"notes", remarks.notes},
      {"warnings", remarks.warnings}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace skerry
