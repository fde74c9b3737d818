#include <boost/test/unit_test.hpp>
#include <nlohmann/json.hpp>

#include "model/specimens.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {
namespace {

using namespace testing;
using Json = nlohmann::json;

/// Four sizes, which read different inputs. The last is large and mostly pruned.
std::vector<Network> networks(std::size_t outputs) {
  using enum Activation;
  const std::vector<std::size_t> many = {0, 1, 2, 3, 4, 5, 6, 7};
  return {Specimen(3, {}, {{outputs, linear}}).network,
          Specimen(3, {3}, {{outputs, linear}}).network,
          Specimen(3, {0, 1}, {{2, smooth_relu}, {outputs, linear}}).network,
          Specimen(3, many, {{60, smooth_relu}, {40, smooth_relu}, {outputs, linear}}, true)
              .pruned(20)
              .network};
}

/// By a method whose front has those networks, and which returns the one at `kept`.
Model fitted(bool regresses, std::size_t kept) {
  Method method = find_method(default_method);
  method.train = [&](const Job&) {
    Trained trained;
    for (const Network& network : networks(regresses ? 1 : 3))
      trained.front.push_back({.error_percent = 10, .rmse = 0.5, .network = network});
    trained.network = trained.front[kept].network;
    return trained;
  };
  Table table = mixed_table(3);
  if (!regresses) {
    return fit(table, method, method.configure({{"class-weight=balanced"}}),
               {.threshold = Threshold{1, 0.2F}})
        .model;
  }
  table.classes = {""};
  table.labels.assign(table.rows(), 0);
  for (std::size_t row = 0; row < table.rows(); ++row)
    table.targets.push_back(row % 2 == 0 ? 94 : 106);
  return fit(table, method, method.defaults, {.test_share = 0}).model;
}

BOOST_AUTO_TEST_CASE(each_saved_size_is_the_model_that_training_would_have_made_of_it) {
  for (const bool regresses : {false, true}) {
    const Model saved = parse_model(model_json(fitted(regresses, 2)), "m.json");
    BOOST_TEST(saved.inputs.size() == 2U);
    for (std::size_t at = 0; at < 4; ++at) {
      const Model direct = fitted(regresses, at);
      const std::size_t size = direct.network.weight_count();
      BOOST_TEST(saved.training.front[at].weights == size);
      const Model chosen = with_size(saved, size);
      BOOST_TEST(export_c(chosen, "m") == export_c(direct, "m"));
      BOOST_TEST((chosen.training.measured.rows > 0) == (at == 2));
      BOOST_TEST(chosen.training.importance.empty() == (at != 2));
      if (at > 0)
        BOOST_TEST(with_size(saved, size - 1).network.weight_count() ==
                   saved.training.front[at - 1].weights);
      const Model again = parse_model(model_json(chosen), "m.json");
      BOOST_TEST(export_c(with_size(again, SIZE_MAX), "m") ==
                 export_c(with_size(saved, SIZE_MAX), "m"));
    }
  }
}

BOOST_AUTO_TEST_CASE(the_fronts_rmse_is_in_the_targets_units) {
  BOOST_TEST(fitted(true, 2).training.front[0].rmse == 3);
}

BOOST_AUTO_TEST_CASE(a_size_that_is_not_there_is_refused_with_those_that_are) {
  BOOST_TEST(mentions(refusal([] { with_size(fitted(false, 2), 2); }),
                      "at most 2 weights; the sizes are 3, 6, 15, "));
  const Model old = load_model(SKERRY_SOURCE_DIR "/tests/model/version2.json");
  BOOST_TEST(mentions(refusal([&] { with_size(old, 5); }), "only its own network of 3 weights"));
}

BOOST_AUTO_TEST_CASE(the_fronts_pruned_weights_take_no_room_in_the_file_or_in_c) {
  const Model model = fitted(true, 2);
  const Model largest = with_size(model, SIZE_MAX);
  BOOST_TEST(largest.network.stored_weights() > 3000U);
  BOOST_TEST(model_json(model).size() < 12'000U);
  BOOST_TEST(export_c(largest, "m").size() < 12'000U);
}

BOOST_AUTO_TEST_CASE(a_damaged_front_is_refused) {
  const Json sound = Json::parse(model_json(fitted(false, 2)));
  Json twice = sound["sizes"]["networks"][3]["layers"][2]["places"][0];
  twice[1] = twice[0];
  for (const auto& [place, value] : std::vector<std::pair<const char*, Json>>{
           {"/sizes", 1},
           {"/sizes/networks/4", nullptr},
           {"/sizes/networks/1", 7},
           {"/sizes/inputs", Json::array()},
           {"/sizes/encoding/0/input", 99},
           {"/sizes/networks/1/reads/0", 8},
           {"/sizes/networks/1/reads/0", -1},
           {"/sizes/networks/1/reads", {0, 1}},
           {"/sizes/networks/1/layers", Json::array()},
           {"/sizes/networks/1/layers/0/neurons/3", {1, 2}},
           {"/sizes/networks/1/layers/0/neurons/0/0", 1e39},
           {"/sizes/networks/3/shortcuts", false},
           {"/sizes/networks/3/layers/2/places/0/0", 109},
           {"/sizes/networks/3/layers/2/places/0", twice},
           {"/sizes/networks/3/layers/2/places/0", Json::array()},
           {"/sizes/networks/3/layers/2/places", Json::array()},
           {"/training/front/3/weights", 20},
           {"/training/importance", {100}},
           {"/training/importance/0", -1}}) {
    Json json = sound;
    json[Json::json_pointer(place)] = value;
    BOOST_TEST(mentions(refusal([&] { parse_model(json.dump(), "m.json"); }), "m.json: damaged"),
               place);
  }
}

}  // namespace
}  // namespace skerry
