// Tables as people have them. Each kind is generated under three seeds, and judged on new rows.

#include <cmath>

#include "cli/workspace.hpp"
#include "skerry/methods/registry.hpp"

namespace skerry::testing {
namespace {

using Json = nlohmann::json;

BOOST_FIXTURE_TEST_SUITE(inputs, Workspace)

/// The label follows from x0 + x1, with 4% noise. `spoil(row)` may give another text for x0.
auto linear_rule(const std::function<const char*(std::size_t)>& spoil) {
  return [=](Rng& rng, std::size_t row) {
    const double a = normal(rng);
    const double b = normal(rng);
    const bool yes = (a + b > 0) != (rng.below(25) == 0);
    const char* const cell = spoil(row);
    return fmt::format("{},{:.2f},{}", cell != nullptr ? cell : fmt::format("{:.2f}", 20 + 2 * a),
                       50 + 8 * b, label(yes));
  };
}

BOOST_AUTO_TEST_CASE(a_few_extreme_cells_cost_no_method_any_accuracy_and_are_named) {
  const auto clean = linear_rule([](std::size_t) { return nullptr; });
  const auto spoilt = linear_rule([](std::size_t row) {
    return row == 10 ? "999999" : row == 200 ? "-999" : row == 500 ? "1e37" : nullptr;
  });
  for (const int seed : seeds) {
    for (const Method& method : methods()) {
      if (seed > 1 && method.name != "memetic") continue;
      const std::string flags = "--method " + method.name;
      write_pair("x0,x1,y", seed, clean);
      fit(seed, flags);
      const double without = fresh_error();
      write("t.csv", "x0,x1,y", 1000, Rng(seed).fork("training"), spoilt);
      BOOST_TEST(mentions(fit(seed, flags)["notes"].dump(), "on lines 12, 202, 502"));
      BOOST_TEST(fresh_error() < without + 2,
                 method.name << ": " << fresh_error() << " against " << without);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_frequent_code_for_missing_spoils_only_its_own_rows) {
  for (const int seed : seeds) {
    write_pair("x0,x1,y", seed, linear_rule([](std::size_t) { return nullptr; }));
    write("t.csv", "x0,x1,y", 1000, Rng(seed),
          linear_rule([](std::size_t row) { return row % 6 == 0 ? "-999" : nullptr; }));
    fit(seed);
    BOOST_TEST(fresh_error() < 8);
  }
}

BOOST_AUTO_TEST_CASE(an_extreme_cell_to_predict_counts_as_just_beyond_the_training_rows) {
  write_pair("x0,x1,y", 1, linear_rule([](std::size_t) { return nullptr; }));
  fit(1);
  const auto predict = [&](std::string_view x0) {
    return succeed(fmt::format("printf 'x0,x1\\n{},30\\n' | skerry predict m.json - --scores", x0));
  };
  BOOST_TEST(predict("40").out == predict("1e37").out);
  BOOST_TEST(predict("40").out != predict("25").out);
  BOOST_TEST(mentions(predict("1e37").err, "first '1e37' on line 2"));
}

BOOST_AUTO_TEST_CASE(skewed_columns_do_as_well_as_their_logarithms) {
  for (const int seed : seeds) {
    write_pair("up,down,y", seed, [](Rng& rng, std::size_t) {
      const double a = normal(rng);
      const double b = normal(rng);
      return fmt::format("{:.5g},{:.5g},{}", 100 * std::exp(2 * a), -std::exp(2 * b),
                         label(a + b > 0));
    });
    fit(seed);
    BOOST_TEST(fresh_error() < 2.5);
  }
}

BOOST_AUTO_TEST_CASE(being_missing_is_information) {
  for (const int seed : seeds) {
    write_pair("a,b,y", seed, [](Rng& rng, std::size_t) {
      const bool missing = rng.below(3) == 0;
      const double a = normal(rng);
      const double b = normal(rng);
      return fmt::format("{},{:.3f},{}", missing ? "" : fmt::format("{:.3f}", a), b,
                         label(missing != (b > 0.5)));
    });
    fit(seed);
    BOOST_TEST(fresh_error() < 2);
  }
}

BOOST_AUTO_TEST_CASE(codes_act_as_categories_and_a_count_stays_a_number) {
  for (const int seed : seeds) {
    write_pair("shop,visits,y", seed, [seed](Rng& rng, std::size_t) {
      const std::size_t shop = rng.below(25);
      const std::size_t visits = rng.below(25);
      const bool good = Rng(seed).fork(shop).below(2) == 0;
      return fmt::format("{},{},{}", 10 + shop, visits, label(good && visits > 4));
    });
    fit(seed);
    BOOST_TEST(fresh_error() < 2);
    const Json model = Json::parse(file("m.json"));
    for (const Json& input : model["encoding"]) {
      BOOST_TEST(input.contains("code") ==
                 (model["inputs"][input["input"].get<int>()]["name"] == "shop"));
    }
    BOOST_TEST(model["inputs"][0]["categories"].empty());
  }
}

BOOST_AUTO_TEST_CASE(na_beside_empty_cells_is_a_category_in_prediction_too) {
  for (const int seed : seeds) {
    write_pair("region,x,y", seed, [](Rng& rng, std::size_t) {
      const std::size_t region = rng.below(3);
      return fmt::format("{},{:.3f},{}", std::array{"NA", "", "EU"}[region], normal(rng),
                         label(region == 0));
    });
    fit(seed);
    BOOST_TEST(fresh_error() == 0);
    BOOST_TEST(succeed("printf 'region,x\\nNA,0\\nn/a,0\\n,0\\n' | skerry predict m.json -").out ==
               "prediction\nyes\nno\nno\n");
  }
}

BOOST_AUTO_TEST_CASE(a_useful_column_is_used_whatever_it_looks_like) {
  const std::vector<std::tuple<std::string, double, double>> columns = {
      {"memory_bytes", 1.1e9, 9e8},
      {"spend_to_date", 4e4, 1e4},
      {"Id (uA)", 3e4, 3e4},
      {"hertz", 499'999'990, 20}};
  for (const int seed : seeds) {
    for (const auto& column : columns) {
      write_pair(std::get<0>(column) + ",noise,y", seed, [&](Rng& rng, std::size_t) {
        const auto& [name, least, range] = column;
        const double value = std::floor(rng.uniform(0, range));
        return fmt::format("{:.0f},{:.3f},{}", least + value, normal(rng),
                           label(value >= range / 2));
      });
      fit(seed);
      BOOST_TEST(fresh_error() < 1, std::get<0>(column));
    }
    refuse("skerry export m.json", "column 'hertz' varies too little");
    write_pair("rpm,noise,y", seed, [](Rng& rng, std::size_t row) {
      return fmt::format("{},{:.3f},{}", 1000 + 3 * row + rng.below(3), normal(rng),
                         label(row > 400));
    });
    fit(seed);
    BOOST_TEST(fresh_error() < 1);
  }
}

BOOST_AUTO_TEST_CASE(a_unit_is_remembered_and_another_is_refused) {
  for (const int seed : seeds) {
    write_pair("share,price,y", seed, [](Rng& rng, std::size_t) {
      const std::size_t share = rng.below(100);
      const std::size_t price = rng.below(100);
      return fmt::format("{}%,${},{}", share, price, label(share > price));
    });
    fit(seed);
    const auto predict = [](std::string_view row) {
      return fmt::format("printf 'share,price\\n%s\\n' '{}' | skerry predict m.json -", row);
    };
    BOOST_TEST(succeed(predict("37%,20")).out == "prediction\nyes\n");
    refuse(predict("37,$20"), ":2: '37' in column 'share' has another unit than in training");
    refuse(predict("37%,€20"), "in column 'price' has another unit than in training");
  }
}

BOOST_AUTO_TEST_CASE(the_remembered_decimal_mark_settles_only_what_a_file_leaves_open) {
  for (const int seed : seeds) {
    write("t.csv", "amount\tage\ty", 300, Rng(seed), [](Rng& rng, std::size_t) {
      const std::size_t amount = 1000 + rng.below(4000);
      return fmt::format("{}.{:03}\t{}\t{}", amount / 1000, amount % 1000, rng.below(50),
                         label(amount > 3000));
    });
    fit(seed, "--decimal comma --missing -1 --max-inputs 1");
    const auto predict = [&](std::string_view rows) {
      return succeed(fmt::format("printf 'amount\\tage\\n{}\\n' | skerry predict m.json -", rows));
    };
    BOOST_TEST(predict("4.500\\t30").out == "prediction\nyes\n");
    BOOST_TEST(predict("4.500\\t30.5").out == "prediction\nno\n");
    BOOST_TEST(predict("4,500\\t30\\n4500.5\\t30").out == "prediction\nyes\nyes\n");
    BOOST_TEST(mentions(predict("-1,0\\t30").err, "it counts as missing"));
    // A file can be read ahead for its mark, and a pipe cannot.
    succeed(
        "(printf 'amount\\tage\\n'; yes '4.500\t30' | head -300; printf '4.5\\t30\\n') >late.csv");
    BOOST_TEST(succeed("skerry predict m.json late.csv | uniq").out == "prediction\nno\n");
    refuse("cat late.csv | skerry predict m.json -",
           ":302: '4.5' in column 'amount' has another decimal mark");
  }
}

BOOST_AUTO_TEST_CASE(no_row_and_no_column_to_predict_is_shifted) {
  for (const int seed : seeds) {
    write_pair("x0,x1,y", seed, linear_rule([](std::size_t) { return nullptr; }));
    fit(seed);
    const auto predict = [](std::string_view text) {
      return fmt::format("printf '{}' | skerry predict m.json -", text);
    };
    for (const std::string first : {",", "NA,NA", ",50", "?,"}) {
      const std::string out = succeed(predict(first + "\\n30,70\\n10,30\\n")).out;
      BOOST_TEST((std::ranges::count(out, '\n') == 4 && out.ends_with("\nyes\nno\n")), first);
    }
    refuse(predict("x0,x1,y\\n20,33,6,no\\n"), ":2: the table has 3 columns, but this row has 4");
  }
}

BOOST_AUTO_TEST_CASE(an_unseen_category_is_neither_of_two) {
  for (const int seed : seeds) {
    write("t.csv", "home town,y", 200, Rng(seed), [](Rng& rng, std::size_t) {
      return rng.below(2) == 0 ? "नया काम,yes" : "Los Angeles,no";
    });
    fit(seed);
    const std::string out = succeed(
                                "printf 'home town\\nनया काम\\nLos Angeles\\nनया कम\\n\"\"\\n' | "
                                "skerry predict m.json - --scores | "
                                "awk -F, 'NR > 1 { printf \"%.0f \", 2 * $3 }'")
                                .out;
    BOOST_TEST(out == "2 0 1 1 ");
  }
}

BOOST_AUTO_TEST_CASE(a_column_that_decides_the_class_is_learnt_however_it_is_written) {
  using Cell = std::function<std::string(Rng&, bool)>;
  const std::vector<Cell> kinds = {
      [](Rng& rng, bool yes) { return fmt::format("{}-10-{}", yes ? 20 : 10, 10 + rng.below(2)); },
      [](Rng& rng, bool yes) {
        return fmt::format("{}:{:02}", (yes ? 20 : 3) + rng.below(9), rng.below(60));
      },
      [](Rng& rng, bool yes) {
        return rng.below(500) == 0 ? "0" : yes ? "500000004" : "500000000";
      },
      [](Rng&, bool yes) { return yes ? "NA" : ""; }};
  for (const int seed : seeds) {
    for (const Cell& cell : kinds) {
      write_pair("x,noise,y", seed, [&](Rng& rng, std::size_t) {
        const bool yes = rng.below(2) == 0;
        const std::string text = cell(rng, yes);
        return fmt::format("{},{:.3f},{}", text, rng.uniform(), label(yes));
      });
      fit(seed);
      BOOST_TEST(fresh_error() < 1, file("t.csv").substr(0, 40));
    }
  }
  write("t.csv", "sku,y", 400, Rng(1), [](Rng&, std::size_t row) {
    return fmt::format("{}0000000{},{}", row % 3 + 4, row % 2, label(row % 2 == 0));
  });
  refuse("skerry fit t.csv", "column 'sku' has numbers that differ only");
}

BOOST_AUTO_TEST_CASE(a_populous_range_far_from_the_rest_keeps_its_differences) {
  for (const int seed : seeds) {
    write_pair("amount,y", seed, [](Rng& rng, std::size_t) {
      const double amount = rng.below(25) == 0 ? rng.uniform(1000, 5000) : rng.uniform(1, 100);
      return fmt::format("{:.2f},{}", amount, label(amount > 3000));
    });
    fit(seed);
    BOOST_TEST(fresh_error() < 0.6);
  }
}

BOOST_AUTO_TEST_CASE(a_stray_cell_or_a_new_column_changes_no_prediction_silently) {
  write("t.csv", "id,amount,y", 300, Rng(1), [](Rng& rng, std::size_t row) {
    const double amount = rng.uniform(1, 9);
    return fmt::format("{},{:.2f},{}", row, amount, label(amount > 5));
  });
  fit(1);
  folder.write("shifted.csv", "id,amount\n1,2.5,ok\n2,4.5,ok\n3,8.5,ok\n4,6.5,ok\n");
  refuse("skerry predict m.json shifted.csv", "shifted.csv:2");
  folder.write("sizes.csv", "amount,sizes\n1.250,\"3,4\"\n");
  BOOST_TEST(succeed("skerry predict m.json sizes.csv").out == "prediction\nno\n");
  refuse("cat t.csv | skerry fit - --plot t.csv", "may be the data being read");
}

BOOST_AUTO_TEST_CASE(copies_stay_together_beside_a_group_a_date_or_a_serial_with_a_gap) {
  for (const int seed : seeds) {
    for (const std::string column : {"batch_id", "loaded", "id"}) {
      // Sixty rows with random labels, each ten times.
      write("t.csv", column + ",a,b,c,y", 600, Rng(seed), [&](Rng& rng, std::size_t row) {
        Rng own = Rng(seed).fork(row % 60);
        const std::string first = column == "batch_id" ? fmt::to_string(rng.below(300))
                                  : column == "loaded" ? fmt::format("{}-01-01", 1900 + row / 3)
                                  : row == 7           ? ""
                                                       : fmt::to_string(row);
        const std::array x = {own.uniform(), own.uniform(), own.uniform()};
        return fmt::format("{},{:.4f},{:.4f},{:.4f},{}", first, x[0], x[1], x[2],
                           label(own.below(2) == 0));
      });
      BOOST_TEST(fit(seed)["error_percent"] > 15, column);
    }
  }
}

BOOST_AUTO_TEST_CASE(one_mistyped_year_does_not_undo_the_order) {
  write("t.csv", "day,x,y", 200, Rng(1), [](Rng& rng, std::size_t row) {
    return fmt::format("{}-03-01,{:.3f},{}", row == 9 ? 2190 : 1900 + row, rng.uniform(),
                       label(row % 2 == 0));
  });
  BOOST_TEST(fit(1)["split"] == "order");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace skerry::testing
