#include <boost/test/unit_test.hpp>
#include <cmath>

#include "kernel/population/genome.hpp"
#include "methods/narrowing.hpp"
#include "skerry/net/reference.hpp"
#include "support/genomes.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

using Genes = std::vector<float>;

Genes narrowed(const Dataset& data, std::span<const float> genes, Shape to) {
  Genes shorter(to.weights(), NAN);
  Narrowing(data, to.hidden_layers)(genes, shorter);
  return shorter;
}

double squared_error(const Dataset& data, std::span<const float> genes, Shape shape) {
  Expressed expressed;
  expressed.read(shape, genes, Activation::tanh);
  return assess(expressed.network(shape, genes, Activation::tanh), data).squared_error;
}

/// One input, which is -1 in class 0 and 1 in class 1.
Dataset two_rows() {
  return {.columns = {0}, .values = {-1, 1}, .labels = {0, 1}, .class_weights = {1, 1}};
}

}  // namespace

BOOST_AUTO_TEST_CASE(narrowing_undoes_widening_exactly) {
  const Dataset data = random_dataset(700, 4, 3, Rng(1));
  Rng rng(2);
  for (const std::size_t layers : {1, 2}) {
    const Shape shape{4, 3, 3, layers};
    const auto drawn = random_genes(shape.weights(), 1, rng);
    const Genes genes(drawn.data(), drawn.data() + shape.weights());
    Genes wider = genes;
    wider.resize(Shape{4, 5, 3, layers}.weights());
    BOOST_TEST(narrowed(data, wider, shape) == genes);
  }
}

// Each neuron is its bias, its input weight and two output weights.
BOOST_AUTO_TEST_CASE(a_neuron_that_no_output_reads_goes_and_nothing_else_changes) {
  const Genes genes = {1, 2, /**/ 0, 0.1F, 0.1F, 0, /**/ 1, 3, 0, 0, /**/ 3, 4, 5, 6};
  BOOST_TEST(narrowed(two_rows(), genes, {1, 2, 2}) ==
             (Genes{1, 2, /**/ 0, 0.1F, 0.1F, 0, /**/ 3, 4, 5, 6}));
}

BOOST_AUTO_TEST_CASE(a_constant_neuron_goes_into_the_biases_however_large_its_weights) {
  const Genes genes = {1, 2, /**/ 0.5F, 0, 9, -8, /**/ 0, 1, 0.1F, 0.2F};
  const Genes shorter = narrowed(two_rows(), genes, {1, 1, 2});
  BOOST_TEST(Genes(shorter.begin() + 2, shorter.end()) == (Genes{0, 1, 0.1F, 0.2F}));
  BOOST_CHECK_CLOSE(shorter[0], 1 + 9 * std::tanh(0.5), 1e-2);
  BOOST_CHECK_CLOSE(shorter[1], 2 - 8 * std::tanh(0.5), 1e-2);
}

// The neurons swing by 0.1, 1 and 0.46, so they move an output by 0.5, 0.4 and 0.92.
BOOST_AUTO_TEST_CASE(the_weakest_neuron_is_judged_by_its_swing_times_its_weights) {
  const Genes genes = {0, 0, /**/ 0, 0.1F, 5, 0, /**/ 0, 9, 0, 0.4F, /**/ 0, 0.5F, -2, 0};
  BOOST_TEST(narrowed(two_rows(), genes, {1, 2, 2}) ==
             (Genes{0, 0, /**/ 0, 0.1F, 5, 0, /**/ 0, 0.5F, -2, 0}));
  BOOST_TEST(narrowed(two_rows(), genes, {1, 1, 2}) == (Genes{0, 0, /**/ 0, 0.5F, -2, 0}));
}

BOOST_AUTO_TEST_CASE(a_dropped_neurons_mean_counts_the_rows_by_class_weight) {
  Dataset data = two_rows();
  data.class_weights = {0.5, 1.5};
  const Genes genes = {0, 0, /**/ 0, 20, 1, 0, /**/ 0, 20, 5, 5};
  BOOST_CHECK_CLOSE(narrowed(data, genes, {1, 1, 2})[0], 0.5, 1e-2);
}

// In the first layer neuron 0 is constant, and in the second no output reads neuron 1.
BOOST_AUTO_TEST_CASE(each_of_two_hidden_layers_loses_its_own_weakest_neuron) {
  const Dataset data = random_dataset(100, 4, 2, Rng(3));
  const Shape wide{4, 3, 2, 2};
  const Shape narrow{4, 2, 2, 2};
  Rng rng(4);
  const auto drawn = random_genes(wide.weights(), 1, rng);
  Genes genes(drawn.data(), drawn.data() + wide.weights());
  std::fill_n(&genes[3], 4, 0.0F);
  std::fill_n(&genes[narrow.weights() - 2], 2, 0.0F);
  BOOST_CHECK_CLOSE(squared_error(data, narrowed(data, genes, narrow), narrow),
                    squared_error(data, genes, wide), 1e-2);
}

}  // namespace skerry::testing
