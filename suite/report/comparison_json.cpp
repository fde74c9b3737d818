#include "report/comparison_json.hpp"

#include <nlohmann/json.hpp>

namespace skerry {
namespace {

using Json = nlohmann::ordered_json;

Json to_json(const Comparison& pair, const Metric& metric) {
  const TTest& test = pair.test;
  const bool known = test.defined();
  const double margin = pair.margin_for(metric);
  return {{"dataset", pair.dataset},
          {"a", pair.a},
          {"b", pair.b},
          {"test", test.name},
          {"overlap", test.overlap},
          {"difference", test.difference ? Json(*test.difference) : Json()},
          {"interval", known ? Json(test.interval()) : Json()},
          {"t", known ? Json(test.t()) : Json()},
          {"df", known ? Json(test.df) : Json()},
          {"p", known ? Json(test.p()) : Json()},
          {"p_holm", known ? Json(pair.p_holm) : Json()},
          {"margin", margin},
          {"p_equivalence", known && margin > 0 ? Json(test.equivalence_p(margin)) : Json()},
          {"verdict", pair.verdict(metric)}};
}

Json to_json(const Ranking& ranking) {
  Json json = {{"datasets", ranking.datasets},
               {"by_ratio", ranking.by_ratio},
               {"friedman_p", ranking.friedman_p ? Json(*ranking.friedman_p) : Json()},
               {"methods", Json::array()},
               {"pairs", Json::array()},
               {"left_out", ranking.left_out}};
  for (const auto& [name, mean_rank] : ranking.methods)
    json["methods"].push_back({{"name", name}, {"mean_rank", mean_rank}});
  for (const RankedPair& pair : ranking.pairs) {
    json["pairs"].push_back({{"a", pair.a},
                             {"b", pair.b},
                             {"wins", pair.wins},
                             {"losses", pair.losses},
                             {"ratio", pair.ratio ? Json(*pair.ratio) : Json()},
                             {"p", pair.p},
                             {"p_holm", pair.p_holm}});
  }
  return json;
}

Json to_json(const Comparisons& result) {
  Json json = {{"metric", result.metric.column},
               {"margin", result.metric.margin},
               {"relative_margin", result.metric.relative_margin},
               {"methods", Json::array()},
               {"comparisons", Json::array()},
               {"problems", result.runs.problems}};
  for (const Series& series : result.runs.series) {
    const Summary error = series.values();
    json["methods"].push_back({{"dataset", series.dataset},
                               {"name", series.name},
                               {"settings", series.settings},
                               {"protocol", series.protocol},
                               {"runs", error.count},
                               {"mean", error.count > 0 ? Json(error.mean) : Json()},
                               {"deviation", error.count > 1 ? Json(error.deviation) : Json()}});
  }
  for (const Comparison& pair : result.pairs) {
    json["comparisons"].push_back(to_json(pair, result.metric));
  }
  return json;
}

}  // namespace

std::string comparison_json(const Comparisons& result, const std::optional<Ranking>& ranking) {
  Json json = to_json(result);
  if (ranking) json["ranks"] = to_json(*ranking);
  return json.dump(2, ' ', false, Json::error_handler_t::replace);
}

}  // namespace skerry
