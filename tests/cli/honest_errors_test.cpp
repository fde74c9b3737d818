// Whether the error that is reported is the error on new rows.

#include <cmath>

#include "cli/workspace.hpp"
#include "csv/csv_reader.hpp"
#include "skerry/study/run_file.hpp"

namespace skerry::testing {
namespace {

using Json = nlohmann::json;

struct Tables : Workspace {
  /// Eight inputs, two of which tell the label with about 25% error.
  static std::string noisy_row(Rng& rng, std::size_t /*index*/) {
    std::string row;
    double sum = normal(rng) * 1.4;
    for (int input = 0; input < 8; ++input) {
      const double x = normal(rng);
      sum += input < 2 ? x : 0;
      row += fmt::format("{:.2f},", x);
    }
    return row + label(sum > 0);
  }

  /// Each subject has 15 rows, a place of its own among the inputs, and a label drawn at random.
  void write_subjects(std::string_view column, int seed, std::size_t subjects = 60) const {
    write("t.csv", fmt::format("{},a,b,c,d,y", column), 15 * subjects, Rng(seed),
          [=](Rng& rng, std::size_t row) {
            Rng own = Rng(seed).fork(row % subjects);
            std::string text = fmt::format("{},", 9'000'000'001 + row % subjects);
            for (int input = 0; input < 4; ++input)
              text += fmt::format("{:.3f},", normal(own) + 0.05 * normal(rng));
            return text + label(own.below(2) == 0);
          });
  }

  /// One cell of the first row of a study's table.csv.
  double cv_figure(const std::string& flags, std::string_view column) const {
    succeed("rm -rf study; skerry cv t.csv --repeats 1 --out study " + flags);
    CsvReader reader(folder.path() / "study/table.csv");
    Record names;
    Record row;
    reader.next(names);
    reader.next(row);
    std::size_t at = 0;
    while (names[at] != column) ++at;
    return std::stod(std::string(row[at]));
  }
};

constexpr std::string_view eight_inputs = "a,b,c,d,e,f,g,h,y";

BOOST_FIXTURE_TEST_SUITE(honest_errors, Tables)

BOOST_AUTO_TEST_CASE(copies_neither_flatter_the_error_nor_grow_the_model) {
  for (const int seed : seeds) {
    write("new.csv", eight_inputs, 1500, Rng(seed), noisy_row);
    // The copies are far apart in the file, and each has a serial number of its own.
    write("t.csv", fmt::format("ticket,{}", eight_inputs), 1200, Rng(seed),
          [=](Rng&, std::size_t row) {
            Rng own = Rng(seed).fork(row % 300);
            return fmt::format("{},{}", row * 7919 % 10007, noisy_row(own, row));
          });
    BOOST_TEST(fit(seed)["split"] == "copies");
    const Json result = fit(seed, "--ignore ticket");
    BOOST_TEST((result["weights"] < 15 && fresh_error() < 29));
    BOOST_TEST((result["error_interval"][0] < fresh_error() &&
                fresh_error() < result["error_interval"][1]));
    BOOST_TEST(cv_figure("--folds 5", "error_mean") > 20);
    BOOST_TEST(cv_figure("--folds 5 --split random --ignore ticket", "error_mean") < 10);
  }
}

BOOST_AUTO_TEST_CASE(rows_that_agree_by_chance_are_learnt_and_measured_like_any_others) {
  for (const int seed : seeds) {
    write_pair("a,b,c,y", seed, [](Rng& rng, std::size_t) {
      const std::array bits = {rng.below(2) == 0, rng.below(2) == 0, rng.below(2) == 0};
      return fmt::format("{},{},{},{}", label(bits[0]), label(bits[1]), label(bits[2]),
                         label((bits[0] ? bits[1] : bits[2]) != (rng.below(10) == 0)));
    });
    const Json result = fit(seed);
    BOOST_TEST((result["split"] == "random" && result["error_percent"] < 16 && fresh_error() < 12));
  }
}

BOOST_AUTO_TEST_CASE(an_identifier_that_repeats_is_a_group_and_no_input) {
  for (const int seed : seeds) {
    const char* const column = std::array{"subject_id", "PatientID", "user"}[seed - 1];
    write_subjects(column, seed);
    const Json result = fit(seed);
    BOOST_TEST((result["split"] == "group" && mentions(result["split_reason"].dump(), column)));
    BOOST_TEST(!mentions(result["columns"].dump(), column));
    BOOST_TEST((result["error_interval"][1] > 50 && result["weights"] < 15));
    BOOST_TEST(cv_figure("--folds 5", "error_mean") > 35);
    const Json random = fit(seed, "--split random --method ga");
    BOOST_TEST((random["split"] == "random" && random["columns"][0] == column));
    BOOST_TEST(fit(seed, "--split random")["error_percent"] < 10);
  }
}

BOOST_AUTO_TEST_CASE(a_group_needs_twenty_values_unless_it_is_asked_for) {
  write_subjects("subject_id", 1, 19);
  BOOST_TEST(fit(1)["split"] == "random");
  write_subjects("site", 1, 4);
  BOOST_TEST(fit(1, "--group site")["rows"] == 15);
  BOOST_TEST(cv_figure("--group site", "runs") == 4);
  refuse("skerry cv t.csv --group site --folds 5", "the 4 groups to test");
  refuse("skerry fit t.csv --group y", "cannot also decide the split");
  refuse("skerry fit t.csv --group ward", "no column is named 'ward'");
}

BOOST_AUTO_TEST_CASE(rows_in_time_order_are_tested_on_the_latest) {
  for (const int seed : seeds) {
    // The rule turns round in the last fifth of the time.
    const auto day = [](Rng& rng, std::size_t index) {
      const double x = normal(rng);
      return fmt::format("{}/{}/{},{:.3f},{}", 1 + index % 25, 1 + index / 25 % 12,
                         2020 + index / 300, x, label((x > 0) == (index < 800)));
    };
    write("t.csv", "day,x,y", 1000, Rng(seed), day);
    const Json result = fit(seed);
    BOOST_TEST(
        (result["split"] == "order" && result["rows"] == 200 && result["error_percent"] > 95));
    BOOST_TEST(fit(seed, "--split random")["error_percent"] < 30);
    write("t.csv", "day,x,y", 1000, Rng(seed),
          [&](Rng& rng, std::size_t row) { return day(rng, 999 - row); });
    BOOST_TEST(fit(seed, "--method rprop")["error_percent"] > 95);
    write("t.csv", "day,x,y", 1000, Rng(seed),
          [&](Rng& rng, std::size_t row) { return day(rng, row * 377 % 1000); });
    BOOST_TEST(fit(seed)["split"] == "random");
    BOOST_TEST(fit(seed, "--order day")["error_percent"] > 95);
  }
  refuse(
      "printf 'day,x,y\\n1/2/2024,1,a\\n2/1/2024,2,b\\n3/1/2024,2,b\\n' | skerry fit - --order day",
      "whether the day or the month");
  refuse("printf 'day,x,y\\n1,1,a\\nsoon,2,b\\n' | skerry fit - --order day",
         ":3: 'soon' in column 'day'");
}

BOOST_AUTO_TEST_CASE(folds_in_time_order_train_only_on_earlier_rows) {
  write("t.csv", "step,x,y", 100, Rng(1), [](Rng& rng, std::size_t row) {
    return fmt::format("{},{:.3f},{}", row, normal(rng), label(rng.below(2) == 0));
  });
  succeed("skerry cv t.csv --order step --folds 5 --repeats 1 --write-folds --out study");
  for (const RunRecord& run : read_runs(folder.path() / "study/runs.csv").runs) {
    BOOST_TEST((run.train_rows == 50 + 10 * run.fold && run.test_rows == 10));
  }
  BOOST_TEST(
      mentions(file("study/folds.csv"), "t,cv,1,0,3,80 81 82 83 84 85 86 87 88 89,90 91 92 "));
}

BOOST_AUTO_TEST_CASE(a_fault_that_shows_in_two_short_stretches_of_time_is_still_learnt) {
  for (const int seed : seeds) {
    write("t.csv", "step,a,b,c,y", 2000, Rng(seed), [](Rng& rng, std::size_t row) {
      const bool fault = row % 900 < 40;
      const double a = normal(rng);
      return fmt::format("{},{:.3f},{:.3f},{:.3f},{}", row, a,
                         a + 0.05 * normal(rng) + (fault ? 0.5 : 0), normal(rng), label(fault));
    });
    BOOST_TEST(fit(seed, "--order step")["errors"] < 3);
  }
}

BOOST_AUTO_TEST_CASE(a_test_file_is_measured_as_evaluate_does_and_steers_nothing) {
  write_pair(eight_inputs, 1, noisy_row);
  Json tested = fit(1, "--test new.csv");
  Json evaluated = json("evaluate m.json new.csv");
  BOOST_TEST((tested["train_rows"] == 1000 && tested["rows"] == 1500 && tested["split"] == "file"));
  for (const char* key : {"train_seconds", "read_seconds", "split_reason", "notes"})
    tested[key] = evaluated[key];
  BOOST_TEST(tested == evaluated);
  const std::string header = succeed("skerry export m.json").out;
  fit(1, "--test-share 0");
  BOOST_TEST(succeed("skerry export m.json").out == header);
  BOOST_TEST(mentions(fit(1, "--test t.csv")["warnings"].dump(), "shares 1000 rows"));
  write_subjects("user", 1);
  BOOST_TEST(mentions(fit(1, "--test t.csv")["warnings"].dump(), "shares 60 values of 'user'"));
}

BOOST_AUTO_TEST_CASE(balanced_error_counts_classes_smaller_than_the_folds) {
  for (const int seed : seeds) {
    write("t.csv", "x,y", 300, Rng(seed), [](Rng& rng, std::size_t row) {
      const double x = normal(rng);
      return fmt::format("{:.3f},{}", x, row < 2 ? "a" : row < 5 ? "b" : label(x > 0));
    });
    BOOST_TEST(std::abs(cv_figure("", "balanced_error") - 50) < 3);
    BOOST_TEST(std::abs(fit(seed)["balanced_error_percent"].get<double>() - 50) < 4);
  }
}

BOOST_AUTO_TEST_CASE(weights_and_thresholds_move_the_decision_and_leave_scores_probabilities) {
  for (const int seed : seeds) {
    write("t.csv", "x,y", 3000, Rng(seed), [](Rng& rng, std::size_t row) {
      return fmt::format("{:.3f},{}", normal(rng) + (row % 25 == 0 ? 1.2 : 0),
                         label(row % 25 == 0));
    });
    const auto mean = [&](std::string_view of, std::string_view flags = "") {
      return std::stod(succeed(fmt::format("skerry predict m.json t.csv --scores {} | awk -F, 'NR "
                                           "> 1 {{ s += {} }} END {{ print s / 3000 }}'",
                                           flags, of))
                           .out);
    };
    BOOST_TEST(fit(seed, "--class-weight balanced")["recall"][1] > 0.5);
    BOOST_TEST(std::abs(mean("$3") - 0.04) < 0.01);
    BOOST_TEST(mean("($1 == \"yes\")") > 0.15);

    fit(seed, "--threshold 0.1");
    BOOST_TEST(mean("($1 == \"yes\")") > 0.03);
    BOOST_TEST(mean("(($1 == \"yes\") != ($3 >= 0.1))") == 0);
    BOOST_TEST(mean("(($1 == \"no\") != ($2 >= 0.99))", "--threshold no=0.99") == 0);
    const std::string warnings =
        fit(seed, "--test t.csv --split random --threshold yes=0.99")["warnings"].dump();
    BOOST_TEST((mentions(warnings, "--threshold yes=0.04") && !mentions(warnings, "constant")));
  }
  refuse("skerry fit t.csv --threshold maybe=0.1", "the classes are 'no', 'yes'");
  refuse("skerry fit t.csv --threshold 10", "between 0 and 1");
}

BOOST_AUTO_TEST_CASE(a_column_that_gives_the_target_away_is_named_and_no_other) {
  for (const int seed : seeds) {
    write("t.csv", fmt::format("refund,closed,{}", eight_inputs), 500, Rng(seed),
          [](Rng& rng, std::size_t index) {
            const std::string row = noisy_row(rng, index);
            const bool yes = row.ends_with("yes");
            return fmt::format("{},{},{}", yes ? fmt::format("{:.2f}", rng.uniform(1, 90)) : "",
                               yes != (index % 100 == 0) ? "won" : "lost", row);
          });
    BOOST_TEST(mentions(fit(seed)["warnings"].dump(), "columns 'refund', 'closed' alone"));
    BOOST_TEST(fit(seed, "--ignore refund --ignore closed")["warnings"].empty());
  }
}

BOOST_AUTO_TEST_CASE(predict_passes_a_column_through_as_text) {
  write_pair(eight_inputs, 1, noisy_row);
  fit(1, "--max-inputs 1 --ignore b");
  folder.write("new.csv", "a;Order No\n3;007\n-3;=1+1\n3;x, y\n");
  BOOST_TEST(succeed("skerry predict m.json new.csv --keep 'Order No'").out ==
             "Order No,prediction\n007,yes\n'=1+1,no\n\"x, y\",yes\n");
  refuse("skerry predict m.json new.csv --keep id", "no column is named 'id'");
}

BOOST_AUTO_TEST_CASE(
    a_study_of_another_split_or_scaling_is_refused_with_the_flags_that_continue_it) {
  write_subjects("user", 1);
  const std::string cv =
      "skerry cv t.csv --method memetic --method rprop --folds 2 --repeats 1 --out study --resume ";
  const std::string flags =
      "--set memetic:scaling=standard --set rprop:scaling=unit --split random";
  succeed(cv + flags + " --ignore c");
  refuse(cv, "to continue it, give " + flags);
  refuse(cv + flags, "to continue it, give --ignore c");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace skerry::testing
