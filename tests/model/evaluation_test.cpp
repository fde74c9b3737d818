#include "skerry/model/evaluation.hpp"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/model/model_file.hpp"
#include "skerry/model/row_reader.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

/// The output of this model is -1 + (dose - 10) / 2 + 3 [smoker is yes].
Evaluation evaluated(std::string_view text) {
  const Model model = load_model(SKERRY_SOURCE_DIR "/tests/model/version1.json");
  return evaluate(model, read_test_rows(model, testing::ScratchFolder().write("t.csv", text)));
}

BOOST_AUTO_TEST_CASE(the_figures_of_five_rows_are_those_worked_by_hand) {
  // The outputs are -2, 1, 1, 2 and -1.
  const Evaluation result = evaluated(
      "State,dose,smoker\nhealthy,8,no\nhealthy,14,no\nILL,14,no\nill,10,yes\n,3,no\nill,10,no\n");
  BOOST_TEST((result.counts.rows == 5 && result.counts.errors == 2));
  BOOST_TEST((result.classes[0].precision == 0.5 && result.classes[1].recall == 2.0 / 3));
  // Of six pairs, four are in the right order and one is a tie.
  BOOST_TEST(result.auc == 4.5 / 6);
  double loss = 0;
  for (const double margin : {2, -1, 1, 2, -1}) loss += std::log1p(std::exp(-margin)) / 5;
  BOOST_TEST(std::abs(result.log_loss - loss) < 1e-6);
}

BOOST_AUTO_TEST_CASE(a_class_that_the_model_never_saw_counts_as_errors) {
  const Evaluation result = evaluated("dose,smoker,state\n8,no,healthy\n8,no,dead\n9,no,Dead\n");
  BOOST_TEST((result.counts.errors == 2 && result.classes.size() == 3));
  BOOST_TEST((std::isnan(result.classes[1].recall) && result.counts.balanced_error() == 0.5));
  BOOST_TEST(
      testing::mentions(testing::refusal([] { evaluated("dose,smoker,state\n8,no,0\n9,no,1\n"); }),
                        "the model's classes are 'healthy', 'ill'"));
  BOOST_TEST(testing::mentions(testing::refusal([] { evaluated("dose,smoker\n8,no\n"); }),
                               "no column is named 'state'"));
}

}  // namespace
}  // namespace skerry
