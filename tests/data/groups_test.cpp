#include <fmt/format.h>

#include <bit>
#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>

#include "columns/cells.hpp"
#include "columns/names.hpp"
#include "data/copies.hpp"
#include "skerry/data/splits.hpp"

namespace skerry {
namespace {

/// `draw(rng)` gives a row's values, with the label last.
template <class Draw>
Table table_of(std::size_t rows, Rng rng, Draw draw) {
  Table table{.classes = {"a", "b"}};
  for (std::size_t row = 0; row < rows; ++row) {
    const std::vector<float> values = draw(rng);
    table.columns.resize(values.size() - 1);
    for (std::size_t at = 0; at + 1 < values.size(); ++at)
      table.columns[at].values.push_back(values[at]);
    table.labels.push_back(static_cast<Label>(values.back()));
  }
  return table;
}

/// Columns that each take one of `levels` values. The label is the first one's parity.
auto dice(std::size_t columns, std::size_t levels) {
  return [=](Rng& rng) {
    std::vector<float> values(columns);
    for (float& value : values) value = static_cast<float>(rng.below(levels));
    values.push_back(std::fmod(values[0], 2.0F));
    return values;
  };
}

Table repeated(const Table& table, std::size_t times) {
  Rows rows = all_rows(table.rows() * times);
  for (auto& row : rows) row %= table.rows();
  return table.subset(rows);
}

BOOST_AUTO_TEST_SUITE(groups)

BOOST_AUTO_TEST_CASE(rows_that_agree_by_chance_are_no_copies) {
  const auto symptoms = [](Rng& rng) {
    const bool ill = rng.below(2) == 0;
    std::vector<float> values(10);
    for (float& value : values) value = ill != (rng.below(10) == 0) ? 1 : 0;
    values.push_back(ill ? 1 : 0);
    return values;
  };
  const auto towns = [](Rng& rng) {
    const auto town = static_cast<float>(rng.below(40));
    const auto owner = static_cast<float>(rng.below(2));
    return std::vector<float>{town, town * 1.37F, 90 - town, town * town, owner, owner};
  };
  const auto rare_flags = [](Rng& rng) {
    std::vector<float> values(21);
    for (float& value : values) value = rng.below(15) == 0 ? 1 : 0;
    return values;
  };
  for (const int seed : {1, 2, 3}) {
    for (const std::size_t rows : {100, 1000, 5000}) {
      BOOST_TEST_INFO_SCOPE(rows << " rows");
      for (const auto& [columns, levels] :
           {std::pair(3, 2), {1, 50}, {2, 30}, {4, 6}, {10, 2}, {16, 2}, {7, 4}}) {
        BOOST_TEST(find_copies(table_of(rows, Rng(seed), dice(columns, levels))).count <= 1U,
                   columns << " of " << levels);
      }
      BOOST_TEST(find_copies(table_of(rows, Rng(seed), symptoms)).count == 0U);
      BOOST_TEST(find_copies(table_of(rows, Rng(seed), rare_flags)).count == 0U);
      if (rows > 100) BOOST_TEST(find_copies(table_of(rows, Rng(seed), towns)).count == 0U);
    }
  }
}

BOOST_AUTO_TEST_CASE(copies_are_found_among_numbers_and_among_categories) {
  for (const int seed : {1, 2, 3}) {
    for (const std::size_t times : {2, 10}) {
      BOOST_TEST(find_copies(repeated(table_of(300, Rng(seed), dice(3, 1000)), times)).count ==
                 300 * (times - 1));
      for (const auto& [columns, levels] : {std::pair(14, 2), {9, 3}}) {
        const Copies copies =
            find_copies(repeated(table_of(300, Rng(seed), dice(columns, levels)), times));
        BOOST_TEST(copies.count >= 290 * (times - 1),
                   times << " times, " << columns << " columns: " << copies.count);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(training_keeps_one_of_a_row_s_copies_or_the_ratio_of_their_labels) {
  Table table = repeated(table_of(50, Rng(1), dice(3, 1000)), 6);
  table.labels[0] = table.labels[50] = 1 - table.labels[100];
  const Copies copies = find_copies(table);
  Rows kept;
  for (std::uint32_t row = 0; row < table.rows(); ++row) {
    BOOST_TEST(copies.groups.of_row[row] == row % 50);
    if (!copies.surplus[row]) kept.push_back(row);
  }
  Rows expected = all_rows(50);
  expected.insert(expected.end(), {100, 150});
  BOOST_TEST(kept == expected);
}

BOOST_AUTO_TEST_CASE(every_split_keeps_groups_whole_and_classes_in_proportion) {
  for (std::uint64_t trial = 0; trial < 100; ++trial) {
    Rng rng(trial);
    const std::size_t count = 2 + rng.below(trial % 2 == 0 ? 10 : 400);
    RowGroups groups{.ordered = trial % 3 == 0};
    std::vector<Label> labels;
    for (std::uint32_t row = 0; row < 5 * count; ++row) {
      groups.of_row.push_back(row < count ? row : rng.below(count));
      labels.push_back(groups.of_row.back() % 4 == 0 ? 1 : 0);
    }
    const auto groups_in = [&](const Rows& rows) {
      const auto of_row = groups.subset(rows).of_row;
      return std::set(of_row.begin(), of_row.end());
    };
    const auto check_share = [&](const Rows& rows, double share) {
      if (count < 100 || groups.ordered) return;
      const auto rare =
          std::ranges::count_if(rows, [&](std::size_t row) { return labels[row] == 1; });
      BOOST_TEST(std::abs(static_cast<double>(rare) -
                          share * static_cast<double>(std::ranges::count(labels, 1U))) < 14);
      BOOST_TEST(std::abs(static_cast<double>(rows.size()) -
                          share * static_cast<double>(labels.size())) < 25);
    };

    Rows training = all_rows(labels.size());
    const Rows test = hold_out(training, labels, groups, 0.2, rng);
    BOOST_TEST((!test.empty() && !training.empty() && other_rows(test, labels.size()) == training));
    BOOST_TEST(groups_in(training).size() + groups_in(test).size() == count);
    if (groups.ordered) BOOST_TEST(*groups_in(training).rbegin() < *groups_in(test).begin());
    check_share(test, 0.2);

    const std::size_t folds = std::min<std::size_t>(count, 5);
    std::size_t groups_dealt = 0;
    std::size_t rows_dealt = 0;
    for (const Rows& fold : draw_folds(labels, groups, folds, rng)) {
      BOOST_TEST(!fold.empty());
      groups_dealt += groups_in(fold).size();
      rows_dealt += fold.size();
      check_share(fold, 0.2);
    }
    BOOST_TEST((groups_dealt == count && rows_dealt == labels.size()));
    for (std::size_t fold = 0; groups.ordered && fold + 1 < folds; ++fold) {
      const Split split = forward_split(groups, folds - 1, fold);
      BOOST_TEST(*groups_in(split.training).rbegin() + 1 == *groups_in(split.test).begin());
    }
  }
}

BOOST_AUTO_TEST_CASE(a_large_group_is_held_out_as_often_as_a_small_one) {
  // 50 groups of ten rows, and then 500 rows on their own.
  RowGroups groups;
  for (std::uint32_t row = 0; row < 1000; ++row)
    groups.of_row.push_back(row < 500 ? row / 10 : row);
  const std::vector<Label> labels(1000);
  double of_large_groups = 0;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    Rows rows = all_rows(1000);
    for (const auto row : hold_out(rows, labels, groups, 0.2, Rng(seed)))
      of_large_groups += row < 500 ? 0.01 : 0;
  }
  BOOST_TEST(std::abs(of_large_groups - 100) < 10);
}

BOOST_AUTO_TEST_CASE(a_table_that_was_copied_whole_has_copies_in_its_dense_part_too) {
  const auto crowd_and_strays = [](Rng& rng) { return dice(6, rng.below(2) == 0 ? 2 : 10)(rng); };
  const Copies copies = find_copies(repeated(table_of(600, Rng(1), crowd_and_strays), 10));
  BOOST_TEST(copies.count >= 9U * 600);
}

BOOST_AUTO_TEST_CASE(one_hot_and_doubled_columns_make_no_copies) {
  const auto one_hot = [](std::size_t columns, std::size_t levels) {
    return [=](Rng& rng) {
      std::vector<float> values(columns * levels + 1);
      for (std::size_t at = 0; at < columns; ++at) values[at * levels + rng.below(levels)] = 1;
      values.back() = values[0];
      return values;
    };
  };
  const auto doubled = [](Rng& rng) {
    const std::vector<float> x = dice(3, 3)(rng);
    return std::vector<float>{x[0], x[1], x[2], 5 - x[0], 2 * x[1], x[2] + 7, x[3]};
  };
  for (const int seed : {1, 2, 3}) {
    for (const auto& [columns, levels] : {std::pair(3, 2), {1, 12}, {5, 4}}) {
      BOOST_TEST(find_copies(table_of(1000, Rng(seed), one_hot(columns, levels))).count == 0U);
    }
    BOOST_TEST(find_copies(table_of(1000, Rng(seed), doubled)).count == 0U);
  }
}

BOOST_AUTO_TEST_CASE(repeating_a_dense_table_or_one_of_its_classes_is_undone_exactly) {
  for (const int seed : {1, 2, 3}) {
    const Table table = table_of(300, Rng(seed), dice(4, 3));
    const Copies copies = find_copies(repeated(table, 6));
    BOOST_TEST(copies.count == 5U * 300);
    BOOST_TEST(std::ranges::count(copies.surplus, false) == 300);
    Rows rows = all_rows(300);
    for (std::uint32_t at = 0; at < 3 * 300; ++at) {
      if (table.labels[at % 300] == 1) rows.push_back(at % 300);
    }
    BOOST_TEST(find_copies(table.subset(rows)).count == rows.size() - 300);
  }
}

BOOST_AUTO_TEST_CASE(a_whole_truth_table_given_many_times_has_no_copies) {
  unsigned pattern = 0;
  const auto parity = [&](Rng& /*rng*/) {
    std::vector<float> values;
    for (unsigned bit = 0; bit < 5; ++bit) values.push_back(static_cast<float>(pattern >> bit & 1));
    values.push_back(static_cast<float>(std::popcount(pattern++) % 2));
    return values;
  };
  const Table table = table_of(32, Rng(1), parity);
  BOOST_TEST(find_copies(repeated(table, 20)).count == 0U);
  // With a pattern missing, new rows may differ from the known ones.
  BOOST_TEST(find_copies(repeated(table.subset(all_rows(31)), 20)).count == 31U * 19);
}

BOOST_AUTO_TEST_CASE(further_spellings_of_a_moment_agree_with_the_iso_one) {
  const auto seconds = [](const char* text) {
    return parse_date(text).value_or(Date{NAN}).day_first;
  };
  for (const char* text :
       {"1 Mar 21", "20210301000000", "20210301T000000", "Mon Mar 01 00:00:00 2021",
        "Monday, March 01, 2021", "Mar-21", "03/2021", "01/Mar/2021:00:00:00 +0000"}) {
    BOOST_TEST(seconds(text) == seconds("2021-03-01"), text);
  }
  BOOST_TEST(
      (seconds("12:05 AM") == 300 && seconds("1:00 pm") == 46'800 && seconds("36:30") == 131'400));
}

BOOST_AUTO_TEST_CASE(dates_are_read_in_their_usual_spellings) {
  // `date -ud 2024-01-31 +%s` prints this.
  constexpr double midnight = 1'706'659'200;
  for (const char* text : {"2024-01-31", "2024/1/31", "20240131", "31.01.2024", "31/1/24",
                           "31 Jan 2024", "31-Jan-24", "January 31, 2024"}) {
    BOOST_TEST(parse_date(text).value_or(Date{}).day_first == midnight, text);
  }
  for (const char* text : {"2024-01-31T21:30:00Z", "2024-01-31 22:30:00.000+01:00",
                           "1/31/2024 9:30 PM", "2024-01-31 21:30 UTC"}) {
    BOOST_TEST(parse_date(text).value_or(Date{}).month_first == midnight + 21.5 * 3600, text);
  }
  BOOST_TEST(std::isnan(parse_date("31/01/2024").value_or(Date{}).month_first));
  for (const char* text : {"1.2.10", "2024.5", "10-Dec", "50-1000", "2024-13-01", "12345678",
                           "3:100", "2024-01-31 x"}) {
    BOOST_TEST(!parse_date(text), text);
  }
}

BOOST_AUTO_TEST_CASE(an_identifier_is_known_by_its_whole_name) {
  for (const char* name : {"subject_id", "PatientID", "patientid", "user", "USUBJID", "subject#",
                           "id_patient", "Customer No", "storeId", "ID"}) {
    BOOST_TEST(names_an_identifier(name), name);
  }
  for (const char* name :
       {"Id (uA)", "patient_age", "user_rating", "acid", "paid", "shop_code", "users", "pH"}) {
    BOOST_TEST(!names_an_identifier(name), name);
  }
}

BOOST_AUTO_TEST_CASE(an_identifier_may_have_further_words_that_only_qualify_it) {
  for (const char* name : {"Patient ID Number", "patient_id_hash", "hashed_user", "user_ids",
                           "subject_idx", "storeid", "id_hospital", "ID_PACIENTE", "MRN"}) {
    BOOST_TEST(names_an_identifier(name), name);
  }
  for (const char* name : {"num_user", "patient_age", "ID_mm", "store", "user_id_length"}) {
    BOOST_TEST(!names_an_identifier(name), name);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace skerry
