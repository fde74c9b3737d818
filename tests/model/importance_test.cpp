#include "model/importance.hpp"

#include <boost/test/unit_test.hpp>

#include "model/specimens.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

using namespace testing;

std::vector<double> answers(Predictor& predictor, const Model& model, std::span<const float> raw) {
  if (model.regression) return {predictor.predict_number(raw)};
  predictor.predict(raw);
  return {predictor.scores().begin(), predictor.scores().end()};
}

/// The shares, by running the predictor on raw rows with one cell from each of 20 other rows.
std::vector<double> shares_the_long_way(const Specimen& one) {
  Predictor predictor(one.model);
  std::vector<double> moves(one.model.inputs.size());
  for (std::size_t row = 0; row < one.table.rows(); ++row) {
    const std::vector<float> own = one.raw(row);
    const std::vector<double> usual = answers(predictor, one.model, own);
    for (std::size_t step = 1; step <= 20; ++step) {
      const std::vector<float> other = one.raw((row + step) % one.table.rows());
      for (std::size_t column = 0; column < moves.size(); ++column) {
        std::vector<float> raw = own;
        raw[column] = other[column];
        const std::vector<double> moved = answers(predictor, one.model, raw);
        for (std::size_t at = 0; at < moved.size(); ++at)
          moves[column] += std::abs(moved[at] - usual[at]);
      }
    }
  }
  const double total = std::accumulate(moves.begin(), moves.end(), 0.0);
  for (double& move : moves) move *= 100 / total;
  return moves;
}

BOOST_AUTO_TEST_CASE(importance_is_how_far_predict_moves_when_a_column_is_shuffled) {
  const std::vector<Specimen> classifiers = specimens();
  for (const Specimen& one : {classifiers[2], classifiers[8], regression_specimens()[0]}) {
    const Dataset data = encode(one.table, one.encoding, all_rows(200));
    const std::vector<float> shares = input_importance(one.model, data, one.network.inputs, Rng(1));
    const std::vector<double> expected = shares_the_long_way(one);
    BOOST_REQUIRE(shares.size() == expected.size());
    for (std::size_t at = 0; at < shares.size(); ++at)
      BOOST_TEST(std::abs(shares[at] - expected[at]) < 4, shares[at] << " for " << expected[at]);
  }
}

BOOST_AUTO_TEST_CASE(a_sums_like_inputs_share_the_importance_as_their_weights_do) {
  Table table{.columns = {{"a"}, {"b"}, {"c"}},
              .classes = {""},
              .labels = std::vector<Label>(20'000),
              .targets = std::vector<double>(20'000)};
  Rng rng(1);
  for (Column& column : table.columns) {
    while (column.values.size() < table.rows())
      column.values.push_back(static_cast<float>(rng.normal()));
  }
  const Encoding encoding = learn_encoding(table, all_rows(table.rows()), Scaling::standard);
  const Network network{{0, 1, 2}, {{1, Activation::linear, {5, 1, 0, -3}}}};
  const auto shares =
      input_importance(make_model(table, encoding, network),
                       encode(table, encoding, all_rows(table.rows())), network.inputs, rng);
  BOOST_TEST((std::abs(shares[0] - 25) < 1.5 && shares[1] == 0 && std::abs(shares[2] - 75) < 1.5));
}

}  // namespace
}  // namespace skerry
