// The part of a model file that says how the model was made.

#include <algorithm>

#include "model/model_format.hpp"

namespace skerry::model_format {
namespace {

/// JSON has no NaN, so a figure that is not defined is a null.
double figure(const Json& value) {
  return value.is_null() ? NAN : value.get<double>();
}

Json measured_json(const Measured& measured) {
  Json json = {{"held_out", measured.held_out}, {"rows", measured.rows}};
  if (const auto& errors = measured.regression) {
    json.update({{"rmse", errors->rmse},
                 {"mae", errors->mae},
                 {"r2", errors->r2},
                 {"baseline_rmse", errors->baseline_rmse},
                 {"baseline_mae", errors->baseline_mae},
                 {"rmse_interval", errors->rmse_interval}});
  } else {
    json.update({{"errors", measured.errors}, {"baseline_errors", measured.baseline_errors}});
  }
  return json;
}

Measured read_measured(const Json& json, const Model& model) {
  Measured measured{json.at("held_out"), count(json, "rows")};
  if (model.regression && json.contains("rmse")) {
    const Json& interval = list(json, "rmse_interval");
    measured.regression = {
        figure(json.at("rmse")),         figure(json.at("mae")),
        figure(json.at("r2")),           figure(json.at("baseline_rmse")),
        figure(json.at("baseline_mae")), {figure(interval.at(0)), figure(interval.at(1))}};
  } else {
    measured.errors = count(json, "errors");
    measured.baseline_errors = count(json, "baseline_errors");
  }
  return measured;
}

const char* error_key(const Model& model) {
  return model.regression ? "rmse" : "error_percent";
}

}  // namespace

Json training_json(const Model& model) {
  const Training& training = model.training;
  Json front = Json::array();
  for (const FrontPoint& point : training.front) {
    front.push_back({{"inputs", point.inputs},
                     {"hidden", point.hidden},
                     {"weights", point.weights},
                     {error_key(model), model.regression ? point.rmse : point.error_percent}});
  }
  Json json = {{"method", training.method},
               {"settings", training.settings},
               {"seed", training.seed},
               {"rows", training.rows},
               {"evaluations", training.evaluations},
               {"stop", stop_name(training.stop)},
               {"measured", measured_json(training.measured)},
               {"front", front},
               {"class_rows", training.class_rows},
               {"split", split_names.at(static_cast<std::size_t>(training.split))},
               {"split_reason", training.split_reason}};
  if (!training.importance.empty()) json["importance"] = training.importance;
  return json;
}

Training read_training(const Json& json, const Model& model) {
  Training training{json.at("method"), json.at("settings"), count(json, "seed"),
                    count(json, "rows"), count(json, "evaluations")};
  for (const Stop stop : {Stop::capped, Stop::interrupted}) {
    if (json.at("stop").get<std::string>() == stop_name(stop)) training.stop = stop;
  }
  training.measured = read_measured(json.at("measured"), model);
  for (const Json& entry : list(json, "front")) {
    FrontPoint point{count(entry, "inputs"), count(entry, "hidden"), count(entry, "weights")};
    (model.regression ? point.rmse : point.error_percent) = figure(entry.at(error_key(model)));
    training.front.push_back(std::move(point));
  }
  for (const Json& rows : optional_list(json, "class_rows")) {
    require(rows.is_number_unsigned() && json["class_rows"].size() == model.classes.size(),
            "'class_rows' is not a count for each class");
    training.class_rows.push_back(rows);
  }
  for (const Json& share : optional_list(json, "importance")) {
    require(share.is_number() && share >= 0 && share <= 100 &&
                json["importance"].size() == model.inputs.size(),
            "'importance' is not a percentage for each input");
    training.importance.push_back(share);
  }
  const auto split = std::ranges::find(split_names, json.value("split", "random"));
  require(split != split_names.end(), "the split is unknown");
  training.split = static_cast<SplitKind>(split - split_names.begin());
  training.split_reason = json.value("split_reason", "");
  return training;
}

}  // namespace skerry::model_format
