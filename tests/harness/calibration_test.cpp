// Simulated experiments in which the truth is known, and lies just where a verdict is most easily
// wrong. A real learner is trained on overlapping splits, so the runs are correlated as ours are.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <boost/math/distributions/normal.hpp>
#include <boost/test/unit_test.hpp>

#include "report/judge.hpp"
#include "skerry/data/splits.hpp"

namespace skerry {
namespace {

using enum Relation;
using enum Verdict;

constexpr std::size_t rows = 2000;
constexpr std::size_t folds = 10;
constexpr std::size_t experiments = 400;
/// 5%, and two standard errors of a share of that many experiments.
constexpr double tolerated = 0.072;

/// One input, whose two classes are normal and overlap so that the best threshold errs on
/// `percent` of all rows. The class is the row's parity.
std::vector<double> sample(double percent, Rng rng) {
  const double distance = quantile(complement(boost::math::normal(), percent / 100));
  std::vector<double> values(rows);
  for (std::size_t row = 0; row < rows; ++row)
    values[row] = rng.normal() + (row % 2 == 0 ? -distance : distance);
  return values;
}

/// Learns the threshold midway between the classes' means, and counts its errors on `tested`.
std::uint64_t test_errors(const std::vector<double>& values, const Rows& training,
                          const Rows& tested) {
  std::array<double, 2> sums{};
  std::array<double, 2> counts{};
  for (const auto row : training) {
    sums[row % 2] += values[row];
    ++counts[row % 2];
  }
  const double threshold = (sums[0] / counts[0] + sums[1] / counts[1]) / 2;
  return std::ranges::count_if(
      tested, [&](std::uint32_t row) { return (values[row] > threshold) != (row % 2 == 1); });
}

/// The test rows of each run, of which the folds of a repeat follow each other.
std::vector<Split> draw_splits(Splits kind, Rng rng) {
  std::vector<Split> splits;
  Rows order = all_rows(rows);
  const std::size_t parts = kind == Splits::quarters ? 4 : folds;
  for (std::size_t run = 0; run < 3 * folds; ++run) {
    const std::size_t part = kind == Splits::tenfold ? run % folds : 0;
    if (part == 0) rng.shuffle(std::span(order));
    Split& split = splits.emplace_back();
    for (std::size_t at = 0; at < rows; ++at)
      (at * parts / rows == part ? split.test : split.training).push_back(order[at]);
  }
  return splits;
}

TableRow run_method(const char* method, double percent, Splits kind, std::span<const Split> splits,
                    Rng rng) {
  const std::vector<double> values = sample(percent, rng);
  TableRow row{{"d", kind, method}};
  for (const Split& split : splits) {
    // On a fixed split the rows stay, and each run errs on them by chance of its own.
    const bool fixed = kind == Splits::proben1;
    const Split& own = fixed ? splits.front() : split;
    row.runs.push_back(
        {.dataset = "d",
         .method = method,
         .protocol = fixed                     ? "fixed"
                     : kind == Splits::tenfold ? "cv"
                                               : "holdout",
         .repeat = row.runs.size(),
         .train_rows = own.training.size(),
         .test_rows = own.test.size(),
         .test_errors = test_errors(fixed ? sample(percent, rng.fork(row.runs.size())) : values,
                                    own.training, own.test)});
  }
  return row;
}

/// `island-de` errs by `difference` points more than `ga`, which is also published twice: with its
/// deviation and count, and as a bare mean of ten runs.
TableRows experiment(Splits kind, double difference, Rng rng) {
  constexpr double usual = 2;
  const std::vector<Split> splits = draw_splits(kind, rng.fork("splits"));
  TableRows result = {run_method("island-de", usual + difference, kind, splits, rng.fork("a")),
                      run_method("ga", usual, kind, splits, rng.fork("b"))};
  TableRow theirs = result[1];
  const Summary whole = theirs.summary(&RunRecord::error_percent);
  theirs.runs.resize(10);
  const double bare = theirs.summary(&RunRecord::error_percent).mean;
  result.push_back({{.dataset = "d", .published = "whole"},
                    {},
                    Published{{"d", "whole", whole.mean, whole.deviation, whole.count}}});
  result.push_back({{.dataset = "d", .published = "bare"}, {}, Published{{"d", "bare", bare}}});
  return result;
}

struct Mistake {
  Relation relation;
  Verdict verdict;
};

const std::array<Reference, 3> references = {{{Reference::Kind::ours, "ga"},
                                              {Reference::Kind::published, "whole"},
                                              {Reference::Kind::published, "bare"}}};

/// How often each mistake is made against each reference. A claim is judged alone, since Holm's
/// correction for others would only hide its mistakes.
std::vector<double> shares(Splits kind, double difference, std::span<const Mistake> mistakes,
                           std::size_t count = experiments) {
  std::vector<double> found(mistakes.size() * references.size());
  for (std::size_t number = 0; number < count; ++number) {
    const TableRows results = experiment(kind, difference, Rng(1).fork(number));
    for (std::size_t at = 0; at < found.size(); ++at) {
      const Mistake& mistake = mistakes[at / references.size()];
      const Paper paper{"",
                        {{"",
                          {{"d", {kind}}},
                          "island-de",
                          mistake.relation,
                          references[at % references.size()]}}};
      if (judge({&paper, 1}, results).at(0).verdict == mistake.verdict)
        found[at] += 1 / static_cast<double>(count);
    }
  }
  return found;
}

void check_calibration(double difference, const std::vector<Mistake>& mistakes) {
  for (const Splits kind :
       {Splits::tenfold, Splits::quarters, Splits::resampled, Splits::proben1}) {
    const std::vector<double> found = shares(kind, difference, mistakes);
    const std::string figures =
        fmt::format("{}: {:.3f}", static_cast<int>(kind), fmt::join(found, " "));
    BOOST_TEST_MESSAGE(figures);
    BOOST_TEST(std::ranges::max(found) <= tolerated, figures);
  }
}

}  // namespace

BOOST_AUTO_TEST_CASE(equal_methods_are_seldom_told_apart) {
  check_calibration(0, {{lower, reproduced}, {lower, not_reproduced}, {not_lower, not_reproduced}});
}

BOOST_AUTO_TEST_CASE(a_gain_of_just_the_margin_is_seldom_called_smaller_or_larger) {
  check_calibration(-default_margin, {{similar, reproduced},
                                      {similar, not_reproduced},
                                      {not_lower, reproduced},
                                      {much_lower, reproduced},
                                      {much_lower, not_reproduced}});
}

BOOST_AUTO_TEST_CASE(a_loss_of_just_the_margin_is_seldom_called_smaller_or_larger) {
  check_calibration(default_margin, {{similar, reproduced}, {similar, not_reproduced}});
}

BOOST_AUTO_TEST_CASE(a_clear_difference_is_found_so_the_tests_above_are_not_passed_by_silence) {
  const std::vector<Mistake> findings = {{lower, not_reproduced}, {not_lower, reproduced}};
  for (const Splits kind : {Splits::tenfold, Splits::quarters, Splits::resampled, Splits::proben1})
    BOOST_TEST(std::ranges::min(shares(kind, 6, findings, 20)) > 0.9);
}

BOOST_AUTO_TEST_CASE(the_simulation_exposes_a_test_that_takes_folds_as_independent) {
  double wrong = 0;
  for (std::size_t number = 0; number < 100; ++number) {
    const TableRows results = experiment(Splits::tenfold, 0, Rng(1).fork(number));
    const TTest naive = welch_test(results[0].series().values(), results[1].series().values());
    wrong += naive.p() < significance_level ? 0.01 : 0;
  }
  BOOST_TEST(wrong > 2 * tolerated);
}

}  // namespace skerry
