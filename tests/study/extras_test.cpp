// A study's traces and models, and the columns that come from them.

#include <sys/resource.h>

#include <algorithm>
#include <atomic>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <csignal>
#include <map>

#include "skerry/base/files.hpp"
#include "skerry/methods/preparation.hpp"
#include "skerry/methods/registry.hpp"
#include "skerry/model/fit.hpp"
#include "skerry/model/model_file.hpp"
#include "skerry/study/study.hpp"
#include "study/model_names.hpp"
#include "study/run_text.hpp"
#include "support/support.hpp"
#include "support/threads.hpp"

namespace skerry::testing {
namespace {

namespace fs = std::filesystem;

std::atomic<int> trainings = 0;

/// Its trace has three milestones, which differ from run to run, and the last is no gain.
Trained train_traced(const Job& job) {
  ++trainings;
  Rng rng = job.rng;
  Network network = make_network(job.training.inputs(), {{job.training.classes()}});
  for (double& weight : network.layers[0].weights) weight = static_cast<double>(rng.below(99)) / 7;
  job.budget->spend(10, 100 + static_cast<double>(rng.below(1000)) / 3);
  job.budget->spend(10, static_cast<double>(rng.below(100)) / 3);
  job.budget->spend(10);
  return {network, 30};
}

Cell traced_cell(Protocol protocol, const std::string& dataset = "toy") {
  return {.dataset = name_dataset(dataset, random_table(90, 4, 3, Rng(1))),
          .method = {"traced", "", with_data_settings({}, Scaling::unit, 0.2), train_traced},
          .protocol = protocol};
}

Study study_in(const ScratchFolder& folder, bool extras = true, std::size_t repeats = 2) {
  return {.cells = {traced_cell(Protocol::cv(repeats, 3))},
          .folder = folder.path(),
          .resume = true,
          .trace = extras,
          .save_models = extras};
}

int trainings_of(const Study& study) {
  trainings = 0;
  run_study(study);
  return trainings;
}

using Files = std::map<std::string, std::string>;

/// All but study.json, and without the times.
Files files_of(const ScratchFolder& folder) {
  Files files;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder.path())] = read_file(entry.path());
  }
  files.erase("study.json");
  std::vector<RunRecord> runs = parse_runs(files["runs.csv"], "").runs;
  for (RunRecord& run : runs) run.seconds = 0;
  files["runs.csv"] = runs_lines(runs);
  return files;
}

Files unbroken(std::size_t repeats = 2) {
  const ScratchFolder folder;
  const ThreadCount count(1);
  run_study(study_in(folder, true, repeats));
  return files_of(folder);
}

fs::path model_path(const ScratchFolder& folder, const RunRecord& run) {
  return folder.path() / "models" / model_name(run);
}

/// A network that answers class 1 when x is above 0.5, with the outputs 0.5 and x.
Cell threshold_cell(double slope = 1) {
  const Table table{.columns = {{"x", {}, {0, 0.25, 1, 1, 0, 0.25, 1}}},
                    .classes = {"a", "b"},
                    .labels = {0, 0, 0, 1, 0, 1, 1},
                    .prescaled = true};
  const auto train = [=](const Job&) {
    return Trained{{{0}, {{2, Activation::linear, {0.5, 0, 0, slope}}}}, 7};
  };
  return {.dataset = name_dataset("d", table, Split{{0, 1, 2, 3}, {}, {4, 5, 6}}),
          .method = {"threshold", "", with_data_settings({}, Scaling::unit, 0), train}};
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_method_that_gives_no_cost_is_traced_by_the_network_that_it_returns) {
  const Cell cell = threshold_cell();
  const RunRecord run = run_study({.cells = {cell}, .trace = true})[0][0];
  const double cost = 25 + 100 * (4 * 0.25 + 0.0625 + 1) / 8;
  BOOST_TEST((run.trace == std::vector<Milestone>{{7, cost}}));
  BOOST_TEST((run.training_cost == cost && run.auc == 1));
  const auto loss = [](double lead) { return std::log(1 + std::exp(-lead)); };
  BOOST_CHECK_CLOSE(run.log_loss.value_or(0), (2 * loss(0.5) + loss(-0.25)) / 3, 1e-4);
  const Fit fitted =
      fit(cell.dataset->table, cell.method, cell.settings, {.split = cell.dataset->split});
  BOOST_TEST((fitted.training_cost == cost && fitted.evaluation.log_loss == run.log_loss));
}

BOOST_AUTO_TEST_CASE(a_network_that_diverged_keeps_its_row_and_has_no_model) {
  const ScratchFolder folder;
  const RunRecord run = run_study(
      {.cells = {threshold_cell(1e200)}, .folder = folder.path(), .save_models = true})[0][0];
  BOOST_TEST((run.test_rows == 3 && !run.auc && !run.training_cost));
  BOOST_TEST(fs::is_empty(folder.path() / "models"));
}

BOOST_AUTO_TEST_CASE(traces_and_models_change_no_row_and_depend_on_no_thread_count) {
  const ScratchFolder plain;
  const ScratchFolder full;
  const ThreadCount count(4);
  BOOST_TEST(run_study(study_in(plain, false))[0][0].trace.empty());
  const RunRecord run = run_study(study_in(full))[0][0];
  Files files = files_of(full);
  BOOST_TEST((files == unbroken()));
  BOOST_TEST(files["runs.csv"] == files_of(plain)["runs.csv"]);
  BOOST_TEST(files_of(plain).size() + 1 + 6 == files.size());
  BOOST_TEST((run.trace.size() == 3 && run.trace[2].training_cost == run.training_cost));
  BOOST_TEST(files["traces.csv"].starts_with(fmt::format(
      "dataset,method,settings,repeat,fold,evaluations,training_cost\ntoy,traced,{},0,0,10,{}\n",
      run.settings, run.trace[0].training_cost)));
}

BOOST_AUTO_TEST_CASE(a_saved_model_gives_its_row_s_figures_whatever_the_dataset_is_called) {
  const ScratchFolder folder;
  Study study = study_in(folder);
  study.cells.clear();
  for (const std::string& name : {std::string("../a,\"b\""), std::string("=a;b"),
                                  std::string("-a/b"), std::string("größe"), std::string(999, 'x')})
    study.cells.push_back(traced_cell(Protocol::cv(1, 2), name));
  const StudyRuns runs = run_study(study);
  for (std::size_t at = 0; at < runs.size(); ++at) {
    const Cell& cell = study.cells[at];
    const RunRecord& run = runs[at][1];
    const Rows tested = split_of(*cell.dataset, cell.protocol, {1, 0, 1}).test;
    const Evaluation evaluation =
        evaluate(load_model(model_path(folder, run)), cell.dataset->table.subset(tested));
    BOOST_TEST((evaluation.auc == run.auc && evaluation.log_loss == run.log_loss));
    BOOST_TEST(is_model_name(model_name(run)));
    BOOST_TEST(mentions(read_file(folder.path() / "study.json"), model_prefix(run)));
  }
  BOOST_TEST(std::distance(fs::directory_iterator(folder.path() / "models"), {}) == 10);
  trainings = 0;
  BOOST_TEST((run_study(study) == runs && trainings == 0));
}

BOOST_AUTO_TEST_CASE(cells_that_differ_only_in_their_protocol_keep_their_own_traces) {
  const ScratchFolder folder;
  Study study = study_in(folder);
  run_study(study);
  study.cells.push_back(traced_cell(Protocol::cv(2, 4)));
  trainings = 0;
  const StudyRuns runs = run_study(study);
  BOOST_TEST(mentions(files_of(folder)["traces.csv"], "training_cost,protocol,folds,"));
  BOOST_TEST((run_study(study) == runs && trainings == 8));
}

BOOST_AUTO_TEST_CASE(traces_cut_anywhere_resume_to_the_unbroken_study) {
  const ScratchFolder folder;
  const Study study = study_in(folder);
  const StudyRuns runs = run_study(study);
  const Files expected = files_of(folder);
  const std::string& whole = expected.at("traces.csv");
  for (std::size_t end = 0; (end = whole.find('\n', end + 1)) != std::string::npos;) {
    for (const std::size_t cut : {end - 1, end + 1}) {
      const std::string kept = whole.substr(0, cut);
      folder.write("traces.csv", kept);
      trainings = 0;
      BOOST_TEST((run_study(study) == runs));
      BOOST_TEST(trainings == 6 - (std::ranges::count(kept, '\n') - 1) / 3);
      BOOST_TEST((files_of(folder) == expected));
    }
  }
  folder.write("traces.csv", whole + "nonsense\n");
  BOOST_TEST(mentions(refusal([&] { run_study(study); }), "traces.csv:20: damaged"));
}

BOOST_AUTO_TEST_CASE(resuming_removes_orphans_and_replaces_torn_models) {
  const ScratchFolder folder;
  const StudyRuns runs = run_study(study_in(folder));
  folder.write("runs.csv", runs_header() + runs_lines({runs[0].data(), 3}));
  fs::resize_file(model_path(folder, runs[0][0]), 100);
  folder.write("models/" + model_name(runs[0][1]) + ".77.part", "{");
  folder.write("traces.csv.77.part", "");
  const fs::path mine = folder.write("models/mine.json", "{}");
  BOOST_TEST(trainings_of(study_in(folder, true, 1)) == 1);
  BOOST_TEST(fs::remove(mine));
  BOOST_TEST((files_of(folder) == unbroken(1)));
}

BOOST_AUTO_TEST_CASE(a_full_disk_leaves_no_row_without_its_trace_and_model) {
  const ScratchFolder folder;
  rlimit limit{};
  getrlimit(RLIMIT_FSIZE, &limit);
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  for (const rlim_t bytes : {1000, 3000, 4000}) {
    const rlimit small{bytes, limit.rlim_max};
    setrlimit(RLIMIT_FSIZE, &small);
    bool failed = false;
    try {
      run_study(study_in(folder, true, 8));
    } catch (const std::system_error&) {
      failed = true;
    }
    setrlimit(RLIMIT_FSIZE, &limit);
    BOOST_TEST(failed);
  }
  std::signal(SIGXFSZ, handler);
  const auto kept = std::ranges::count(read_file(folder.path() / "runs.csv"), '\n') - 1;
  BOOST_TEST(kept > 0);
  BOOST_TEST(trainings_of(study_in(folder, true, 8)) == 24 - kept);
  BOOST_TEST((files_of(folder) == unbroken(8)));
}

BOOST_AUTO_TEST_CASE(runs_that_lack_a_trace_or_model_are_trained_again_and_never_leave_the_file) {
  const ScratchFolder folder;
  run_study(study_in(folder, false));
  const std::string rows = read_file(folder.path() / "runs.csv");
  Study study = study_in(folder);
  std::vector<std::string> seen;
  study.progress = [&](const StudyProgress&) {
    seen.push_back(read_file(folder.path() / "runs.csv"));
  };
  BOOST_TEST(trainings_of(study) == 6);
  BOOST_TEST(std::ranges::count(seen, rows) == 7);
  BOOST_TEST(read_file(folder.path() / "runs.csv") == rows);
  BOOST_TEST((files_of(folder) == unbroken()));
}

BOOST_AUTO_TEST_CASE(rows_without_the_later_columns_resume_and_gain_them_only_if_trained_again) {
  const ScratchFolder folder;
  std::vector<RunRecord> runs = run_study(study_in(folder, false))[0];
  for (RunRecord& run : runs) run.auc = run.log_loss = run.training_cost = std::nullopt;
  folder.write("runs.csv", runs_header() + runs_lines(runs));
  BOOST_TEST((run_study(study_in(folder, false))[0] == runs));
  BOOST_TEST(trainings_of(study_in(folder)) == 6);
  BOOST_TEST((files_of(folder) == unbroken()));
}

BOOST_AUTO_TEST_CASE(a_folder_goes_on_keeping_traces_and_models_until_they_are_removed) {
  const ScratchFolder folder;
  run_study(study_in(folder, true, 1));
  BOOST_TEST(trainings_of(study_in(folder, false)) == 3);
  BOOST_TEST((files_of(folder) == unbroken()));
  fs::remove(folder.path() / "traces.csv");
  fs::remove_all(folder.path() / "models");
  BOOST_TEST(trainings_of(study_in(folder, false)) == 0);
  BOOST_TEST(!fs::exists(folder.path() / "traces.csv"));
}

BOOST_AUTO_TEST_CASE(reuse_brings_traces_and_models_along_or_trains_for_them) {
  for (const bool extras : {true, false}) {
    const ScratchFolder first;
    const ScratchFolder second;
    run_study(study_in(first, extras, 1));
    Study study = study_in(second);
    study.reuse = {first.path()};
    BOOST_TEST(trainings_of(study) == (extras ? 3 : 6));
    BOOST_TEST((files_of(second) == unbroken()));
    trainings = 0;
    const StudyRuns runs =
        run_study({.cells = study.cells, .reuse = {second.path()}, .trace = true});
    BOOST_TEST((runs == run_study(study) && trainings == 0));
  }
}

BOOST_AUTO_TEST_CASE(traces_and_models_follow_a_method_that_gains_a_setting) {
  const auto later = [](const ScratchFolder& folder) {
    Study study = study_in(folder);
    Cell& cell = study.cells[0];
    cell.settings = cell.method.defaults =
        with_data_settings({count_setting("added", 7, 0, 9, "")}, Scaling::unit, 0.2);
    return study;
  };
  const ScratchFolder old;
  const ScratchFolder fresh;
  run_study(study_in(old));
  run_study(later(fresh));
  BOOST_TEST(trainings_of(later(old)) == 0);
  BOOST_TEST((files_of(old) == files_of(fresh)));
}

BOOST_AUTO_TEST_CASE(the_user_s_own_traces_and_models_are_never_overwritten) {
  for (const char* name : {"traces.csv", "models/mine.json"}) {
    const ScratchFolder folder;
    fs::create_directory(folder.path() / "models");
    const fs::path mine = folder.write(name, "mine");
    const auto refused = [&] { return refusal([&] { run_study(study_in(folder)); }); };
    BOOST_TEST(mentions(refused(), "that no study wrote"));
    // Nor once the folder has become a study's.
    run_study(study_in(folder, false));
    BOOST_TEST(mentions(refused(), "that no study wrote"));
    BOOST_TEST(read_file(mine) == "mine");
  }
  const Study nowhere{.cells = {threshold_cell()}, .save_models = true};
  BOOST_TEST(mentions(refusal([&] { run_study(nowhere); }), "needs the study's folder"));
}

BOOST_AUTO_TEST_CASE(a_result_passes_between_ranks_exactly) {
  const Run run = run_once(traced_cell(Protocol::cv(1, 2)), {}, {true, true});
  const RunResult received = unpack_result(pack_result(run), "");
  BOOST_TEST((received.record == run.record && received.model == run.model));
}

}  // namespace skerry::testing
