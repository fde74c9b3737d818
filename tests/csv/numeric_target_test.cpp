#include <fmt/format.h>
#include <fmt/ranges.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "skerry/data/read_table.hpp"
#include "support/support.hpp"

namespace skerry::testing {
namespace {

using Numbers = std::vector<double>;
using Texts = std::vector<std::string>;

/// A target is read in one way if it is known to be numbers, and in another until it shows that.
constexpr std::array<std::optional<TaskKind>, 2> tasks = {TaskKind::regression, std::nullopt};

Table read(std::string_view text, const TableOptions& options = {}) {
  return read_table(ScratchFolder().write("t.csv", text), options);
}

std::string refusal_of(std::string_view text, const TableOptions& options = {}) {
  return refusal([&] { read(text, options); });
}

std::string joined(const Texts& texts) {
  return fmt::to_string(fmt::join(texts, "\n"));
}

/// The targets `first`, from line 2, and then 20 more in the format `rest`.
std::string file_of(Texts first, std::string_view rest = "{}") {
  for (int more = 10; more < 30; ++more) first.push_back(fmt::format(fmt::runtime(rest), more));
  std::string text = "kind;x;y\n";
  for (std::size_t row = 0; row < first.size(); ++row)
    text += fmt::format("{};{};{}\n", row % 2 == 0 ? "a" : "b", row * 7 % 13, first[row]);
  return text;
}

Numbers first_targets(const Table& table) {
  return {table.targets.begin(), table.targets.end() - 20};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(numeric_target)

BOOST_AUTO_TEST_CASE(a_target_is_spelt_as_any_number_and_its_style_is_kept) {
  for (const auto task : tasks) {
    const Table euros = read(file_of({"1.234 €", "1.234,56 €", "(7,5)"}, "{} €"), {.task = task});
    BOOST_TEST(first_targets(euros) == (Numbers{1234, 1234.56, -7.5}));
    BOOST_TEST((euros.target_style.decimal == ',' && euros.target_style.unit == "€"));
    const Table shares = read(file_of({"12.5%", "0"}, "{}%"), {.task = task});
    BOOST_TEST((first_targets(shares) == Numbers{0.125, 0} && shares.target_style.unit == "%"));
    BOOST_TEST(first_targets(read(file_of({"9:30"}, "1:{}"), {.task = task})) == Numbers{34'200});
    BOOST_TEST(first_targets(read(file_of({"123456789.012"}), {.task = task})) ==
               Numbers{123456789.012});
  }
}

BOOST_AUTO_TEST_CASE(rows_without_a_target_are_skipped_and_counted) {
  for (const auto task : tasks) {
    const Table table = read(file_of({"1.5", "", "NA", "-999.0", "9,999", "none", "2"}),
                             {.csv = {.missing = {"-999", "9999", "none"}}, .task = task});
    BOOST_TEST((first_targets(table) == Numbers{1.5, 2} && table.columns[1].values.size() == 22));
    const std::string notes = joined(table.source.notes);
    BOOST_TEST(mentions(notes, "skipped 5 rows without a target, the first on line 3"));
    BOOST_TEST((!mentions(notes, "matches no cell") && !mentions(notes, "categorical")));
  }
}

BOOST_AUTO_TEST_CASE(a_bad_target_cell_is_refused_with_its_line_and_cause) {
  for (const auto task : tasks) {
    const auto refuses = [&](const std::string& text, std::string_view cause) {
      const std::string message = refusal_of(text, {.task = task});
      BOOST_TEST(mentions(message, cause), message);
    };
    refuses(file_of({"1", "<5"}), "t.csv:3: '<5' in the target 'y' is not a number");
    refuses(file_of({"1", "5%"}), "t.csv:3: '5%' in column 'y' has another unit");
    refuses(file_of({"1,234"}), "t.csv:2: '1,234' in column 'y' may have a ','");
    refuses(file_of({}) + "Total;100;390\n", "t.csv:22: the last row holds totals");
    refuses(file_of({}) + "Total;100;20\n", "t.csv:22: the last row holds totals");
    BOOST_TEST(read(file_of({}) + "total;1;31\ntotal;2;32\n", {.task = task}).rows() == 22);
  }
  std::string long_file = "x,y\n";
  for (int row = 0; row < 2000; ++row) long_file += fmt::format("{},{}.5\n", row % 9, row);
  BOOST_TEST(mentions(refusal_of(long_file + "1,high\n"), "t.csv:2002: 'high' in the target"));
}

BOOST_AUTO_TEST_CASE(words_a_constant_and_a_categorical_target_cannot_be_regressed) {
  TableOptions options{.task = TaskKind::regression};
  BOOST_TEST(mentions(refusal_of("x,y\n1,yes\n2,no\n", options), "t.csv:2: 'yes' in the target"));
  BOOST_TEST(mentions(refusal_of("x,y\n1,5\n2,5.0\n", options), "'y' is 5 in every row"));
  BOOST_TEST(mentions(refusal_of("x,y\n1,\n2,NA\n", options), "no row has a number in 'y'"));
  options.categorical = {"y"};
  BOOST_TEST(mentions(refusal_of("x,y\n1,5\n2,6\n", options), "cannot be regressed and also"));
}

BOOST_AUTO_TEST_CASE(classes_need_not_be_well_formed_numbers) {
  BOOST_TEST(read("x;y\n1;5%\n2;$5\n4;1,234\n3;5%\n").classes.size() == 3);
}

BOOST_AUTO_TEST_CASE(extreme_targets_are_kept_and_named_with_their_lines) {
  const Table table = read(file_of({"999999", "15", "999999"}));
  BOOST_TEST(table.targets[0] == 999'999);
  BOOST_TEST(mentions(joined(table.source.warnings),
                      "the target 'y' has 2 extreme cells, such as 999999, on lines 2, 4;"));
  BOOST_TEST(mentions(joined(read(file_of({"0", "-999"}, "{}000")).source.warnings),
                      "1 extreme cell, such as -999, on line 3;"));
  BOOST_TEST(read(file_of({"-500", "-999"}, "{}000")).source.warnings.empty());
}

BOOST_AUTO_TEST_CASE(a_file_of_numbers_alone_keeps_its_first_row_unless_that_names_the_target) {
  std::string rows;
  for (int row = 0; row < 30; ++row) rows += fmt::format("{}.5,{},{}.25\n", row % 7, row % 4, row);
  BOOST_TEST(read(rows).targets.size() == 30);
  const Table spectra = read("850,852,fat\n" + rows);
  BOOST_TEST((spectra.target == "fat" && spectra.targets.size() == 30));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace skerry::testing
