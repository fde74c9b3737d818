// Every timing here is made up.

#include "scaling/figures.hpp"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "scaling/files.hpp"
#include "scaling/report.hpp"
#include "skerry/base/files.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

using testing::mentions;

/// One repeat was disturbed, so the mean of the repeats' speed-ups is far from the medians' ratio.
Timings uneven(const std::string& name = "job") {
  return {.job = {name, "data", "method", "hidden=2"},
          .threads = 2,
          .cores = 4,
          .checksum = 4'000'000'001,
          .one_thread = {0.09, 0.12, 0.1},
          .seconds = {0.06, 0.24, 0.0625},
          .processes = {0.11, 0.1, 0.3}};
}

void check_printed_row(const Grid& grid, const std::vector<std::string>& row) {
  const double threads = std::stod(row[1]);
  const double seconds = std::stod(row[3]);
  const double speedup = std::stod(row[2]) / seconds;
  const double serial = (1 / speedup - 1 / threads) / (1 - 1 / threads);
  const double share = std::clamp(serial, 0.0, 1.0);
  const std::map<std::string, std::string> expected = {
      {"speed-up", fmt::format("{:.2f}", speedup)},
      {"efficiency %", fmt::format("{:.0f}", 100 * speedup / threads)},
      {"serial fraction %", fmt::format("{:.1f}", 100 * serial)},
      {"% of processes", fmt::format("{:.0f}", 100 * std::stod(row[4]) / threads / seconds)},
      {"projected speed-up", fmt::format("{:.1f}", 1 / (share + (1 - share) / 64))}};
  int checked = 0;
  for (std::size_t column = 0; column < row.size(); ++column) {
    if (!expected.contains(grid.header[column])) continue;
    BOOST_TEST(row[column] == expected.at(grid.header[column]));
    ++checked;
  }
  BOOST_TEST(checked > 0);
}

BOOST_AUTO_TEST_CASE(the_ratios_are_those_of_the_medians, *boost::unit_test::tolerance(1e-3)) {
  const auto figures = scaling_figures(uneven());
  BOOST_TEST(figures.at("speedup") == 1.6);
  BOOST_TEST(figures.at("efficiency_percent") == 80.0);
  BOOST_TEST(figures.at("serial_percent") == 25.0);
  BOOST_TEST(figures.at("percent_of_processes") == 88.0);
  BOOST_TEST(figures.at("projected_speedup_64") == 3.821);
}

BOOST_AUTO_TEST_CASE(a_disturbed_repeat_shows_in_the_spread, *boost::unit_test::tolerance(1e-3)) {
  const auto figures = scaling_figures(uneven());
  BOOST_TEST(figures.at("speedup_lowest") == 0.5);
  BOOST_TEST(figures.at("speedup_highest") == 1.6);
  BOOST_TEST(figures.at("speedup_deviation") == 0.6083);
}

BOOST_AUTO_TEST_CASE(one_repeat_claims_no_spread) {
  const auto figures = scaling_figures({.threads = 2, .one_thread = {2}, .seconds = {1}});
  BOOST_TEST(!figures.contains("speedup_deviation"));
  BOOST_TEST(!figures.contains("seconds_deviation"));
}

BOOST_AUTO_TEST_CASE(every_printed_ratio_follows_from_the_times_printed_beside_it) {
  Rng rng(1);
  std::vector<Timings> rows;
  for (int job = 0; job < 200; ++job) {
    Timings& row = rows.emplace_back(
        Timings{{.name = fmt::to_string(job), .weak = job % 4 == 0}, 2 + rng.below(30), 32});
    const double size = std::pow(10, rng.uniform(-4, 4));
    for (int repeat = 0; repeat < 4; ++repeat) {
      row.one_thread.push_back(size * rng.uniform(1, 9));
      row.seconds.push_back(size * rng.uniform(0.5, 3));
      row.processes.push_back(size * rng.uniform(1, 9));
    }
  }
  int tables = 0;
  for (const Block& block : describe_scaling(rows).blocks) {
    const auto* grid = std::get_if<Grid>(&block);
    if (grid == nullptr) continue;
    ++tables;
    for (const auto& row : grid->rows) check_printed_row(*grid, row);
  }
  BOOST_TEST(tables == 4);
}

BOOST_AUTO_TEST_CASE(the_csv_files_hold_each_repeat_and_keep_names_as_text) {
  const testing::ScratchFolder folder;
  write_scaling_files(folder.path(), {{uneven("=a,b")}}, 7);
  const std::string start = "strong,\"'=a,b\",data,method,hidden=2,1,7,2,4,0,4000000001,";
  BOOST_TEST(read_file(folder.path() / "scaling-repeats.csv")
                 .ends_with(fmt::format(
                     "{0}0,0.09,0.06,0.11\n{0}1,0.12,0.24,0.1\n{0}2,0.1,0.0625,0.3\n", start)));
  BOOST_TEST(mentions(read_file(folder.path() / "scaling.csv"),
                      start + "3,0.1,0.0625,0.103209,1.6,0.608276,0.5,1.6,80,25,0.11,88,3.8209\n"));
}

}  // namespace
}  // namespace skerry
