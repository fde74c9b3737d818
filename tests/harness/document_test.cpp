#include "harness/document.hpp"

#include <boost/test/unit_test.hpp>

namespace skerry {
namespace {

const Document sample{
    {Heading{"50% of #1"},
     Grid{{"method", "error"}, {{"a|b_c", "1.50 ± 0.25"}, {"=é,\"x\"\n<i>", "-1"}}}}};

}  // namespace

BOOST_AUTO_TEST_CASE(text_aligns_columns_by_characters_and_figures_to_the_right) {
  BOOST_TEST(render(sample, Format::text) == R"(50% of #1
=========

method            error
----------  -----------
a|b_c       1.50 ± 0.25
=é,"x" <i>           -1
)");
}

BOOST_AUTO_TEST_CASE(text_stays_text_in_markdown) {
  BOOST_TEST(render(sample, Format::markdown) == R"(# 50% of \#1

| method | error |
| --- | ---: |
| a\|b\_c | 1.50 ± 0.25 |
| =é,"x" &lt;i&gt; | -1 |
)");
}

BOOST_AUTO_TEST_CASE(csv_disarms_formulas_but_not_numbers) {
  BOOST_TEST(render(sample, Format::csv) ==
             "method,error\na|b_c,1.50 ± 0.25\n\"'=é,\"\"x\"\"\n<i>\",-1\n");
}

}  // namespace skerry
