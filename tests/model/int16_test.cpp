#include <fmt/ranges.h>

#include "model/arithmetic.hpp"
#include "model/compiled.hpp"
#include "model/integers.hpp"
#include "skerry/model/c_export.hpp"
#include "skerry/model/predictor.hpp"

namespace skerry {
namespace {

using namespace testing;

/// Prints the answer for each row, and for integers that are at their ends or anywhere between.
constexpr std::string_view driver = R"(
static void run{0}(void) {{
  static const float rows[][8] = {{{1}}};
  static const int16_t integers[][10] = {{{2}}};
  for (size_t row = 0; row < sizeof rows / sizeof rows[0]; ++row)
    printf("%.9g\n", (double)m{0}_predict(rows[row]));
  for (size_t row = 0; row < sizeof integers / sizeof integers[0]; ++row)
    printf("%d\n", m{0}_predict_int(integers[row]));
}}
)";

std::vector<Specimen> every_specimen() {
  std::vector<Specimen> all = deciding_specimens();
  std::ranges::move(regression_specimens(), std::back_inserter(all));
  // Numbers alone, one of them on two scales, with weights that make sharp boundaries.
  using enum Activation;
  Specimen& sharp = all.emplace_back(
      Specimen(5, {0, 1, 3, 3}, {{6, smooth_relu}, {4, smooth_relu}, {5, softmax}}, true, 100));
  sharp.model.encoding[3].transform.gain /= 64;
  return all;
}

BOOST_AUTO_TEST_CASE(the_compiled_int16_gives_the_librarys_answers_and_never_overflows) {
  const ScratchFolder folder;
  std::string includes, program, calls, expected;
  for (std::size_t index = 0; const Specimen& one : every_specimen()) {
    const std::string header = export_c(one.model, fmt::format("m{}", index), {CType::int16});
    BOOST_TEST(!mentions(header, "double"));
    folder.write(fmt::format("m{}.h", index), header);
    includes += fmt::format("#include \"m{}.h\"\n", index);
    const ExportFacts facts = export_facts(one.model, {CType::int16});
    std::string rows, integer_rows;
    for (const std::vector<float>& raw : rows_of(one)) {
      rows += c_row(raw);
      expected += fmt::format("{:.9g}\n", facts.predict(raw));
    }
    const auto integers = round_to_integers(operations_of(one.model), one.model.inputs.size());
    Rng rng(index);
    for (std::size_t row = 0; row < 600; ++row) {
      std::vector<std::int16_t> inputs(integers.slots);
      for (std::int16_t& input : inputs) {
        const std::array choices = {32767,
                                    -32767,
                                    32767,
                                    -32767,
                                    -32768,
                                    static_cast<int>(rng.below(8)),
                                    static_cast<int>(rng.below(65536)) - 32768};
        input = static_cast<std::int16_t>(choices[rng.below(choices.size())]);
      }
      integer_rows += fmt::format("{{{}{}}},\n", fmt::join(inputs, ","), inputs.empty() ? "0" : "");
      expected += fmt::format("{}\n", predict_int(integers, inputs));
    }
    program += fmt::format(fmt::runtime(driver), index, rows, integer_rows);
    calls += fmt::format("run{}();", index++);
  }
  check_output(folder, includes, includes + program + "int main(void) {" + calls + "return 0;}\n",
               expected);
}

BOOST_AUTO_TEST_CASE(no_sum_can_leave_32_bits_from_any_values_that_its_sources_can_take) {
  for (const Specimen& one : every_specimen()) {
    const auto integers = round_to_integers(operations_of(one.model), one.model.inputs.size());
    const Operations& list = integers.list;
    using Range = std::array<std::int64_t, 2>;
    std::vector<Range> values(list.readings.size(), {-32767, 32767});
    for (std::size_t at = 0; at < list.sums.size(); ++at) {
      const Sum& sum = list.sums[at];
      Range total = {std::llround(sum.bias), std::llround(sum.bias)};
      const auto add = [&](std::int64_t a, std::int64_t b) {
        total = {total[0] + std::min(a, b), total[1] + std::max(a, b)};
        BOOST_REQUIRE((total[0] > INT32_MIN && total[1] < INT32_MAX));
      };
      for (const Lookup& lookup : list.lookups) {
        std::vector<std::int64_t> amounts = {0};
        for (const Lookup::Entry& entry : lookup.entries)
          amounts.push_back(entry.sum == at ? std::llround(entry.amount) : 0);
        add(std::ranges::min(amounts), std::ranges::max(amounts));
      }
      for (const auto [source, weight] : sum.links) {
        const std::int64_t parts = std::llround(256 * weight);
        add(parts * values[source][0] >> 8, parts * values[source][1] >> 8);
      }
      if (at >= list.hidden()) continue;
      for (std::int64_t& end : total) {
        end = bend(sum.curve, static_cast<std::int32_t>(end), integers.scales[at]);
        BOOST_TEST((end >= INT16_MIN && end <= INT16_MAX));
      }
      values.push_back(total);
    }
  }
}

BOOST_AUTO_TEST_CASE(int16_agrees_with_predict_for_every_kind_of_model) {
  for (const Specimen& one : every_specimen()) {
    const ExportFacts facts = export_facts(one.model, {CType::int16});
    Predictor predictor(one.model);
    std::size_t differing = 0;
    for (const std::vector<float>& raw : rows_of(one)) {
      if (const auto& target = one.model.regression) {
        const double room = 0.01 * target->scale.deviation + 1e-7 * std::abs(target->scale.mean);
        differing += std::abs(facts.predict(raw) - predictor.predict_number(raw)) > room ? 1 : 0;
      } else {
        differing += facts.predict(raw) != predictor.predict(raw) ? 1 : 0;
      }
    }
    BOOST_TEST(differing == 0U);
  }
}

BOOST_AUTO_TEST_CASE(the_integer_curves_are_within_a_few_steps_of_the_real_ones) {
  double worst = 0;
  const auto compare = [&](double own, double real) {
    worst = std::max(worst, std::abs(own - real));
  };
  for (const int point : {1, 9, 20, 30}) {
    for (int step = -3000; step <= 3000; ++step) {
      const double size = std::floor(std::exp2(std::abs(step) * 30.9999 / 3000)) - 1;
      const auto sum = static_cast<std::int32_t>(step < 0 ? -size : size);
      const double x = std::ldexp(sum, -point);
      compare(op_tanh_int(sum, point), 32768 * std::tanh(x * std::log(2) / 2));
      compare(op_softsign_int(sum, point), 32768 * x / (1 + std::abs(x)));
      if (point < 16 || x > 1.9) continue;
      compare(op_ramp_int(sum, point, point - 16) + 32768, 32768 * (x < -1  ? 0
                                                                    : x < 1 ? (x + 1) * (x + 1) / 4
                                                                            : x));
    }
  }
  BOOST_TEST(worst < 3);
}

BOOST_AUTO_TEST_CASE(weights_beyond_any_integer_scale_are_refused) {
  const Specimen huge(2, {0}, {{1, Activation::logistic}}, false, 1e20);
  BOOST_TEST(mentions(refusal([&] { export_c(huge.model, "m", {CType::int16}); }), "too large"));
}

}  // namespace
}  // namespace skerry
