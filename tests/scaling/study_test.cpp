// These tests run the study, but assert nothing about how long it takes.

#include <omp.h>

#include <boost/test/unit_test.hpp>

#include "scaling/measure.hpp"
#include "skerry/cli.hpp"
#include "skerry/methods/registry.hpp"
#include "support/shell.hpp"

namespace skerry {
namespace {

using testing::mentions;

/// A method whose one weight of note is `weight()`.
Method method_with(const std::string& name, const std::function<double()>& weight) {
  return {name, "", with_data_settings({}, Scaling::unit, 0.2), [=](const Job& job) {
            Trained trained{make_network(1, {{job.training.classes()}})};
            trained.network.layers.back().weights.back() = weight();
            return trained;
          }};
}

struct OwnData {
  testing::ScratchFolder folder;
  std::string file;

  OwnData() {
    std::string text = "kind;x;y\n";
    for (int row = 0; row < 60; ++row) {
      text += fmt::format("{};{};{}\n", row < 30 ? "low" : "high", row + row % 7, row * 13 % 11);
    }
    file = folder.write("own.csv", text);
  }
  testing::Outcome run(const std::string& arguments) const {
    return testing::shell(folder, fmt::format("'{}' --quick {}", SKERRY_SCALING, arguments));
  }
  int run_registered(const Method& method) const {
    register_method(method);
    std::vector<std::string> words = {"own",      file,        "--target", "kind",
                                      "--method", method.name, "--counts", "1,2"};
    std::vector<char*> argv(words.size());
    std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });
    return run_scaling(static_cast<int>(argv.size()), argv.data());
  }
};

BOOST_AUTO_TEST_CASE(the_counts_of_a_strong_job_share_the_times_of_one_thread) {
  const ScalingJob job{.load = []() -> Work { return [](std::size_t) { return 5U; }; }};
  const std::vector<Timings> rows = time_job(job, {{1, 2, 3}}, 4);
  BOOST_TEST(rows[0].seconds.size() == 4U);
  for (const Timings& row : rows) BOOST_TEST(row.one_thread == rows[0].seconds);
}

BOOST_AUTO_TEST_CASE(the_checksum_of_a_study_notices_the_last_bit_of_a_weight) {
  const auto data = name_dataset("d", testing::random_table(40, 2, 2, Rng(1)));
  const auto checksum = [&](double weight) {
    const Method method = method_with("m", [=] { return weight; });
    return train_many({data, method, method.defaults, Protocol::holdout(3, 0.2)}, 1);
  };
  BOOST_TEST(checksum(1) == checksum(1));
  BOOST_TEST(checksum(1) != checksum(std::nextafter(1.0, 2.0)));
}

BOOST_FIXTURE_TEST_CASE(a_registered_method_fails_only_if_the_threads_change_it, OwnData) {
  BOOST_TEST(run_registered(method_with("steady", [] { return 1; })) == 0);
  BOOST_TEST(run_registered(method_with("fickle", omp_get_max_threads)) == 1);
}

BOOST_FIXTURE_TEST_CASE(each_combination_of_settings_gets_a_run_and_a_study, OwnData) {
  const testing::Outcome outcome =
      run("own.csv --target kind --method island-de --set max-generations=2,3 --counts 2,1 "
          "--runs 3 --out out --benchmark_filter=-=2:.one");
  BOOST_TEST_REQUIRE(outcome.code == 0, outcome.err);
  const std::string csv = read_file(folder.path() / "out/scaling.csv");
  BOOST_TEST(std::ranges::count(csv, '\n') == 1 + 3 * 2);
  for (const char* job : {"=2: 3 runs", "=3: one run", "=3: 3 runs"}) {
    BOOST_TEST(mentions(csv, fmt::format("own, island-de max-generations{}", job)));
  }
}

BOOST_FIXTURE_TEST_CASE(bad_input_is_refused_before_any_timing, OwnData) {
  const std::string data = read_file(file);
  folder.write("scaling.csv", data);
  for (const auto& [arguments, cause] :
       {std::pair("own.csv absent.csv --target kind", "absent.csv"),
        {"own.csv --target nothing", "nothing"},
        {"own.csv --method nothing", "nothing"},
        {"own.csv --set nothing=1", "none of the chosen methods"},
        {"own.csv --runs 1", "--runs"},
        {"own.csv --counts 0", "--counts"},
        {"--method ga", "--method needs a data file"},
        {"scaling.csv --target kind --out .", "needs that file too"}}) {
    const testing::Outcome outcome = run(arguments);
    BOOST_TEST((outcome.code == 2 && mentions(outcome.err, cause) && !mentions(outcome.err, "[1/")),
               arguments << ": " << outcome.err);
  }
  BOOST_TEST(read_file(folder.path() / "scaling.csv") == data);
}

}  // namespace
}  // namespace skerry
