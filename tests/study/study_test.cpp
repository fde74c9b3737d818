#include "skerry/study/study.hpp"

#include <omp.h>
#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <csignal>
#include <nlohmann/json.hpp>
#include <set>

#include "kernel/simd.hpp"
#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"
#include "skerry/base/parallel.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/methods/registry.hpp"
#include "study/folder.hpp"
#include "study/schedule.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {
namespace {

std::atomic<int> trainings = 0;

/// rprop, counted.
Cell quick_cell(Protocol protocol, const std::string& layers = "2", std::uint64_t data_seed = 1) {
  Method method = find_method("rprop");
  method.train = [](const Job& job) {
    ++trainings;
    return find_method("rprop").train(job);
  };
  return {name_dataset("toy", random_table(90, 4, 3, Rng(data_seed))), method,
          method.configure({{"layers=" + layers, "max-epochs=10"}}), protocol};
}

Cell cell_trained_by(Trained (*train)(const Job&), Protocol protocol) {
  Cell cell = quick_cell(protocol);
  cell.method.train = train;
  return cell;
}

Study quick_study(const std::filesystem::path& folder = {}) {
  return {.cells = {quick_cell(Protocol::cv(2, 3)), quick_cell(Protocol::holdout(4, 0.25), "3")},
          .folder = folder};
}

int trainings_of(const Study& study) {
  trainings = 0;
  run_study(study);
  return trainings;
}

std::string untimed(std::vector<RunRecord> runs) {
  for (RunRecord& run : runs) run.seconds = 0;
  return runs_lines(runs);
}

std::string stored(const ScratchFolder& folder) {
  return untimed(read_runs(folder.path() / "runs.csv").runs);
}

std::string refusal_of(const Study& study) {
  return refusal([&] { run_study(study); });
}

const std::string minimal = "dataset,method,repeat,fold,train_rows,test_rows,test_errors\n";

}  // namespace

BOOST_AUTO_TEST_CASE(runs_of_another_version_of_a_method_are_neither_resumed_nor_reused) {
  const ScratchFolder folder;
  Study study = quick_study(folder.path());
  run_study(study);
  const std::string before = stored(folder);
  study.resume = true;
  BOOST_TEST(trainings_of(study) == 0);
  for (Cell& cell : study.cells) cell.method.version = 2;
  BOOST_TEST(mentions(refusal_of(study), "version 1 of method 'rprop', and this is version 2"));
  BOOST_TEST(mentions(refusal_of({.cells = study.cells, .reuse = {folder.path()}}), "version 1"));
  BOOST_TEST(stored(folder) == before);
}

BOOST_AUTO_TEST_CASE(a_setting_added_since_a_run_was_stored_counts_as_its_default) {
  const ScratchFolder folder;
  run_study(quick_study(folder.path()));
  const auto later = [&](const std::string& value) {
    Study study = quick_study(folder.path());
    study.resume = true;
    for (Cell& cell : study.cells) {
      std::vector<Setting> all = cell.method.defaults.all();
      all.insert(all.begin() + 2, count_setting("added", 7, 0, 9, ""));
      cell.method.defaults = Settings(all);
      cell.settings =
          cell.method.configure(split_settings(cell.settings.record() + " added=" + value));
    }
    return study;
  };
  BOOST_TEST(mentions(refusal_of(later("8")), "added=7 there and added=8 here"));
  BOOST_TEST(trainings_of(later("7")) == 0);
}

BOOST_AUTO_TEST_CASE(a_network_that_does_not_fit_the_data_is_refused_with_the_method_s_name) {
  const auto too_wide = [](const Job& job) {
    return Trained{make_network(job.training.inputs() + 1, {{3}})};
  };
  const auto too_short = [](const Job&) { return Trained{{{0}, {{3}}}}; };
  for (const auto train : {+too_wide, +too_short}) {
    BOOST_TEST(mentions(refusal_of({{cell_trained_by(train, Protocol::cv(1, 2))}}),
                        "method 'rprop' returned"));
  }
}

BOOST_AUTO_TEST_CASE(a_record_holds_the_values_worked_by_hand) {
  // The network answers class 1 when x is above 0.5, with the outputs 0.5 and x.
  Table table{.columns = {{"unused", {}, {0, 0, 0, 0, 0, 0, 0, 0}},
                          {"x", {}, {0, 0.25, 1, 1, 0.75, 0, 0.25, 1}}},
              .classes = {"a", "b"},
              .labels = {0, 0, 0, 1, 0, 0, 1, 1},
              .prescaled = true};
  const Method method{
      "threshold", "", with_data_settings({}, Scaling::unit, 0.5), [](const Job&) {
        return Trained{{{1}, {{2, Activation::linear, {0.5, 0, 0, 1}}}}, 7, Stop::capped};
      }};
  const Cell cell{.dataset = name_dataset("d", table, Split{{0, 1, 2}, {3, 4}, {5, 6, 7}}),
                  .method = method};
  const RunRecord run = run_once(cell, {}).record;
  BOOST_TEST(run.train_rows == 5);
  BOOST_TEST(run.train_errors == 2);
  BOOST_TEST(run.validation_rows == 2);
  BOOST_TEST(run.validation_errors == 1);
  BOOST_TEST(run.validation_cost == 50 + 100 * (0.25 + 0.25 + 0.5625) / 4);
  BOOST_TEST(run.test_rows == 3);
  BOOST_TEST(run.test_errors == 1);
  BOOST_TEST(run.test_threshold_errors == 2);
  BOOST_CHECK_CLOSE(run.test_rmse, std::sqrt((0.75 + 0.5625) / 6), 1e-10);
  BOOST_CHECK_CLOSE(run.train_rmse, std::sqrt((1.25 + 0.0625 + 1 + 0.5625) / 10), 1e-10);
  BOOST_TEST(run.balanced_error_percent == 25);
  BOOST_TEST(run.largest_class_errors == 2);
  BOOST_TEST(!run.constant);
  BOOST_TEST(run.kept_columns == std::vector<std::size_t>{1});
  BOOST_TEST((run.inputs == 1 && run.hidden == 0 && run.weights == 4 && run.evaluations == 7));
  BOOST_TEST(run.capped());
}

BOOST_AUTO_TEST_CASE(a_network_of_zeros_is_recorded_as_constant) {
  const auto zeros = [](const Job& job) {
    return Trained{make_network(job.training.inputs(), {{job.training.classes()}})};
  };
  BOOST_TEST(run_once(cell_trained_by(zeros, Protocol::cv(1, 3)), {}).record.constant);
}

BOOST_AUTO_TEST_CASE(each_repeat_tests_every_row_once_and_draws_its_own_folds) {
  const Cell cell = quick_cell(Protocol::cv(2, 4));
  const auto tested = [&](RunId run) { return split_of(*cell.dataset, cell.protocol, run).test; };
  std::multiset<std::uint32_t> rows;
  for (std::size_t fold = 0; fold < 4; ++fold) {
    for (const auto row : tested({1, 0, fold})) rows.insert(row);
  }
  BOOST_TEST(std::ranges::equal(rows, all_rows(90)));
  BOOST_TEST(tested({1, 0, 0}) != tested({1, 1, 0}));
  BOOST_TEST(tested({1, 1, 0}) != tested({2, 0, 0}));
  BOOST_TEST(split_of(*cell.dataset, Protocol::holdout(1, 0.1), {}).test.size() == 9);
}

BOOST_AUTO_TEST_CASE(exported_folds_are_the_folds_that_every_method_runs_on) {
  const std::vector<Cell> cells = {quick_cell(Protocol::cv(1, 2)),
                                   quick_cell(Protocol::cv(1, 2), "5")};
  std::string expected = "dataset,protocol,seed,repeat,fold,tested\n";
  for (const std::size_t fold : {0, 1}) {
    expected += fmt::format("toy,cv,9,0,{}", fold);
    char gap = ',';
    for (const auto row : split_of(*cells[1].dataset, cells[1].protocol, {9, 0, fold}).test) {
      expected += std::exchange(gap, ' ') + std::to_string(row);
    }
    expected += '\n';
  }
  BOOST_TEST(folds_csv(cells, 9) == expected);
}

BOOST_AUTO_TEST_CASE(runs_csv_is_the_same_on_any_number_of_threads) {
  std::set<std::string> files;
  for (const int threads : {1, 2, 5, 30}) {
    const ThreadCount count(threads);
    const ScratchFolder folder;
    run_study(quick_study(folder.path()));
    files.insert(stored(folder));
  }
  BOOST_TEST(files.size() == 1);
  BOOST_TEST(std::ranges::count(*files.begin(), '\n') == 10);
}

BOOST_AUTO_TEST_CASE(a_run_ignores_how_many_there_are_and_which_cells_stand_beside_it) {
  const Cell few = quick_cell(Protocol::holdout(10, 0.25));
  trainings = 0;
  const StudyRuns runs = run_study(
      {.cells = {quick_cell(Protocol::cv(1, 2)), few, quick_cell(Protocol::holdout(30, 0.25))}});
  BOOST_TEST(trainings == 32);
  BOOST_TEST((runs[1].size() == 10 && runs[2].size() == 30));
  BOOST_TEST(untimed({runs[2][7]}) == untimed({run_study({.cells = {few}})[0][7]}));
  BOOST_TEST(untimed({runs[2][7]}) == untimed({run_once(few, {1, 7, 0}).record}));
}

BOOST_AUTO_TEST_CASE(only_a_study_with_threads_to_spare_gives_them_to_its_runs) {
  const ThreadCount count(2);
  const auto spy = [](const Job& job) {
    Trained trained = find_method("rprop").train(job);
    trained.evaluations = available_threads();
    return trained;
  };
  const auto threads_inside = [&](std::size_t runs) {
    return run_study({.cells = {cell_trained_by(spy, Protocol::holdout(runs, 0.5))}})[0][0]
        .evaluations;
  };
  BOOST_TEST(threads_inside(1) == available_threads());
  BOOST_TEST(threads_inside(2) == 1);
  BOOST_TEST(omp_get_max_threads() == 2);
}

BOOST_AUTO_TEST_CASE(each_cell_is_timed_once_and_then_the_longest_goes_first) {
  const std::vector<Cell> cells = {quick_cell(Protocol::cv(1, 3)),
                                   quick_cell(Protocol::cv(1, 3), "5")};
  Schedule schedule(cells, 1);
  BOOST_TEST(!schedule.work_left());
  std::vector<std::size_t> order;
  std::vector<double> left;
  while (const std::optional<Task> task = schedule.take()) {
    RunRecord record = blank_record(cells[task->cell], task->run);
    record.seconds = task->cell == 0 ? 1 : 10;
    schedule.add(record);
    order.push_back(task->cell);
    left.push_back(schedule.work_left().value_or(-1));
  }
  BOOST_TEST(order == (std::vector<std::size_t>{0, 1, 1, 1, 0, 0}));
  BOOST_TEST(left == (std::vector<double>{5, 22, 12, 2, 1, 0}));
}

BOOST_AUTO_TEST_CASE(a_run_is_on_disk_before_progress_counts_it) {
  const ScratchFolder folder;
  const ThreadCount count(1);
  Study study = quick_study(folder.path());
  std::size_t calls = 0;
  study.progress = [&](const StudyProgress& progress) {
    BOOST_TEST(progress.done == calls++);
    BOOST_TEST(progress.total == 10);
    BOOST_TEST(progress.seconds_left.has_value() == (progress.done > 0));
    BOOST_TEST(read_runs(folder.path() / "runs.csv").runs.size() == progress.done);
  };
  run_study(study);
  BOOST_TEST(calls == 11);
}

BOOST_AUTO_TEST_CASE(a_file_cut_anywhere_resumes_to_the_unbroken_study) {
  const ScratchFolder folder;
  Study study = quick_study(folder.path());
  study.resume = true;
  run_study(study);
  const std::string whole = read_file(folder.path() / "runs.csv");
  const std::string expected = stored(folder);
  Rng rng(3);
  std::vector<std::size_t> cuts = {whole.size(), whole.size() - 1, runs_header().size()};
  while (cuts.size() < 15) cuts.push_back(cuts[2] + rng.below(whole.size() - cuts[2]));
  for (const std::size_t cut : cuts) {
    const std::string kept = whole.substr(0, cut);
    folder.write("runs.csv", kept);
    BOOST_TEST(trainings_of(study) == 11 - std::ranges::count(kept, '\n'));
    BOOST_TEST(stored(folder) == expected);
  }
}

BOOST_AUTO_TEST_CASE(a_full_disk_stops_the_study_and_loses_no_stored_run) {
  const ScratchFolder folder;
  Study study = quick_study(folder.path());
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const rlimit small{3000, limit.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &small);
  std::string message;
  try {
    run_study(study);
  } catch (const std::system_error& error) {
    message = error.what();
  }
  setrlimit(RLIMIT_FSIZE, &limit);
  std::signal(SIGXFSZ, handler);
  BOOST_TEST(mentions(message, "runs.csv: cannot write"));
  std::size_t kept = 0;
  read_finished_runs(folder.path(), [&](const RunRecord&, std::size_t) { ++kept; });
  BOOST_TEST(kept > 0);
  study.resume = true;
  BOOST_TEST(trainings_of(study) == 10 - kept);
  const ScratchFolder unbroken;
  run_study(quick_study(unbroken.path()));
  BOOST_TEST(stored(folder) == stored(unbroken));
}

BOOST_AUTO_TEST_CASE(another_study_is_refused_by_name_and_changes_nothing) {
  const ScratchFolder folder;
  const Study first{.cells = {quick_cell(Protocol::cv(2, 3))}, .folder = folder.path()};
  run_study(first);
  const auto files = [&] {
    return read_file(folder.path() / "runs.csv") + read_file(folder.path() / "study.json");
  };
  const std::string before = files();
  const auto resumed = [&](const Cell& cell, std::uint64_t seed = 1) {
    return refusal_of({.cells = {cell}, .seed = seed, .folder = folder.path(), .resume = true});
  };
  BOOST_TEST(mentions(refusal_of(first), "already holds 6 runs"));
  BOOST_TEST(mentions(resumed(first.cells[0], 2), "seed is 1 there and 2 here"));
  BOOST_TEST(mentions(resumed(quick_cell(Protocol::cv(2, 3), "7")), "layers=2 there and layers=7"));
  BOOST_TEST(mentions(resumed(quick_cell(Protocol::cv(2, 3), "2", 5)), "data hash is"));
  BOOST_TEST(mentions(resumed(quick_cell(Protocol::cv(2, 4))), "folds is 3 there and 4 here"));
  BOOST_TEST(mentions(resumed(quick_cell(Protocol::cv(1, 3))), "fewer runs"));
  if (simd_targets().size() > 1) {
    select_simd("portable");
    BOOST_TEST(mentions(resumed(first.cells[0]), "portable here"));
    select_simd("auto");
  }
  BOOST_TEST(files() == before);

  trainings = 0;
  BOOST_TEST(resumed(quick_cell(Protocol::cv(3, 3))) == "accepted");
  BOOST_TEST(trainings == 3);
  folder.write("study.json", R"({"format": 2})");
  BOOST_TEST(mentions(resumed(first.cells[0]), "has format 2"));
  folder.write("study.json", "{");
  BOOST_TEST(mentions(resumed(first.cells[0]), "study.json: damaged"));
}

BOOST_AUTO_TEST_CASE(another_tools_run_file_is_never_overwritten) {
  const ScratchFolder folder;
  const std::string theirs = minimal + "d,m,0,0,9,1,0";
  folder.write("runs.csv", theirs);
  BOOST_TEST(mentions(refusal_of(quick_study(folder.path())), "no study.json"));
  BOOST_TEST(read_file(folder.path() / "runs.csv") == theirs);
}

BOOST_AUTO_TEST_CASE(somebody_elses_study_json_is_never_overwritten) {
  const ScratchFolder folder;
  folder.write("study.json", R"({"mine": 1})");
  BOOST_TEST(mentions(refusal_of(quick_study(folder.path())), "not a study's"));
  BOOST_TEST(read_file(folder.path() / "study.json") == R"({"mine": 1})");
}

BOOST_AUTO_TEST_CASE(two_studies_cannot_write_one_folder) {
  const ScratchFolder folder;
  const StudyFolder other(folder.path());
  BOOST_TEST(mentions(refusal_of(quick_study(folder.path())), "another study is writing"));
}

BOOST_AUTO_TEST_CASE(reuse_copies_only_the_runs_that_match) {
  const ScratchFolder first;
  const ScratchFolder second;
  const StudyRuns earlier = run_study(quick_study(first.path()));
  Study study{.cells = {quick_cell(Protocol::cv(3, 3)), quick_cell(Protocol::cv(1, 3), "3")},
              .folder = second.path(),
              .reuse = {first.path()}};
  BOOST_TEST(trainings_of(study) == 6);
  BOOST_TEST((read_runs(second.path() / "runs.csv").runs[5] == earlier[0][5]));
  study.folder.clear();
  study.seed = 2;
  BOOST_TEST(trainings_of(study) == 12);
}

BOOST_AUTO_TEST_CASE(the_folder_says_what_made_it) {
  const ScratchFolder folder;
  const ThreadCount count(3);
  const Study study = quick_study(folder.path());
  run_study(study);
  const auto manifest = nlohmann::json::parse(read_file(folder.path() / "study.json"));
  BOOST_TEST((manifest["format"] == 1 && manifest["seed"] == 1));
  BOOST_TEST((manifest["cells"][1]["settings"] == study.cells[1].settings.record()));
  const auto& maker = manifest["made_by"][0];
  BOOST_TEST((maker["threads"] == 3 && maker["simd"] == selected_simd()));
  for (const char* fact : {"commit", "compiler", "cpu"})
    BOOST_TEST(!maker[fact].get<std::string>().empty());
}

BOOST_AUTO_TEST_CASE(bad_cells_and_folders_are_refused_before_any_training) {
  trainings = 0;
  const auto with = [](const Cell& bad) {
    return refusal_of({.cells = {quick_cell(Protocol::cv(1, 2)), bad}});
  };
  BOOST_TEST(mentions(with(quick_cell(Protocol::cv(1, 91))), "the 90 rows of toy"));
  BOOST_TEST(mentions(with(quick_cell(Protocol::cv(0, 2))), "from 1 to"));
  BOOST_TEST(mentions(with(quick_cell(Protocol::cv(1ULL << 63, 2))), "from 1 to"));
  BOOST_TEST(mentions(with(quick_cell(Protocol::fixed(3))), "no split"));
  BOOST_TEST(mentions(with(quick_cell(Protocol::holdout(1, 1))), "test share"));
  BOOST_TEST(mentions(with(quick_cell(Protocol::holdout(1, 0.001))), "too few rows"));
  Cell broken = quick_cell(Protocol::cv(1, 2));
  broken.method.name = "two\nlines";
  BOOST_TEST(mentions(with(broken), "cannot hold"));
  const ScratchFolder folder;
  BOOST_TEST(mentions(refusal_of(quick_study(folder.write("file", "") / "out")), "file/out"));
  BOOST_TEST(trainings == 0);
}

BOOST_AUTO_TEST_CASE(an_exception_on_a_worker_thread_reaches_the_caller) {
  const ThreadCount count(3);
  const auto fails = [](const Job&) -> Trained { throw InputError("too large"); };
  BOOST_TEST(refusal_of({.cells = {cell_trained_by(fails, Protocol::cv(2, 3))}}) == "too large");
}

BOOST_AUTO_TEST_CASE(runs_read_back_exactly_and_formulas_are_stored_as_text) {
  RunRecord run = run_once(quick_cell(Protocol::cv(1, 2)), {~0ULL}).record;
  for (const char* name : {"=cmd()", "'plain", "a,\"b\"; c", "-1", "NA", "größe"}) {
    run.dataset = name;
    const std::string line = runs_lines({&run, 1});
    BOOST_TEST(line.front() != '=');
    BOOST_TEST((parse_runs(runs_header() + line, "").runs.at(0) == run));
  }
}

BOOST_AUTO_TEST_CASE(another_tools_file_needs_only_the_minimal_columns) {
  const ScratchFolder folder;
  const RunFile file = read_runs(folder.write(
      "theirs.csv",
      "\xEF\xBB\xBFMy results\r\n;Method;dataset;fold;repeat;test_errors;test_rows;train_rows;"
      "seconds;weights\r\n\r\n0;svm;iris;2;1;3.0;15;135;0,5;NA\r\n"));
  const RunRecord expected{.dataset = "iris",
                           .method = "svm",
                           .repeat = 1,
                           .fold = 2,
                           .train_rows = 135,
                           .test_rows = 15,
                           .test_errors = 3,
                           .seconds = 0.5};
  BOOST_TEST((file.runs == std::vector{expected}));
  BOOST_TEST(file.lines == std::vector<std::size_t>{4});
  BOOST_TEST((file.has("method") && !file.has("protocol")));
}

BOOST_AUTO_TEST_CASE(joined_files_and_another_meaning_of_an_unused_column_are_read) {
  const std::string text =
      "dataset,method,repeat,fold,train rows,test rows,test "
      "errors,weights\nd,knn,0,0,9,4,1,uniform\n";
  const RunFile file = parse_runs(text + text, "r.csv");
  BOOST_TEST(file.lines == std::vector<std::size_t>({2, 4}));
  BOOST_TEST(file.runs[1].test_rows == 4U);
}

BOOST_AUTO_TEST_CASE(a_bad_run_file_is_refused_with_its_name_and_line) {
  const auto refused = [](const std::string& text) {
    return refusal([&] { parse_runs(text, "r.csv"); });
  };
  BOOST_TEST(refused("dataset,method,repeat\n") == "r.csv:1: the column 'fold' is missing");
  BOOST_TEST(mentions(refused(""), "r.csv:1: there is no header"));
  BOOST_TEST(mentions(refused("fold," + minimal), "'fold' stands twice"));
  for (const char* row : {"d,m,0,0,9,1,x", "d,m,0,0,9,1,nan", "d,m,0,0,9,1,-1", "d,m,0,0,9,1,0.5",
                          "d,m,0,0,9,1,", "d,m,0,0,9,1", "d,m,0,0,9,1,2", "d,m,0,0,9,0,0"}) {
    BOOST_TEST(refused(minimal + "d,m,0,1,9,1,0\n" + row).starts_with("r.csv:3: "), row);
  }
}

}  // namespace skerry::testing
