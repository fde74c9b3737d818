#include "harness/document.hpp"

#include <boost/test/unit_test.hpp>

#include "harness/plot.hpp"
#include "skerry/base/files.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

using testing::mentions;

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

BOOST_AUTO_TEST_CASE(text_stays_text_in_latex) {
  BOOST_TEST(render(sample, Format::latex) == R"(\section*{50\% of \#1}

\begin{tabular}{lr}
\hline
method & error \\ \hline
a\textbar{}b\_c & 1.50 $\pm$ 0.25 \\
=é,"x" \textless{}i\textgreater{} & -1 \\
\hline
\end{tabular}
)");
  BOOST_TEST(escape("\\input{x}", Format::latex) == "\\textbackslash{}input\\{x\\}");
}

BOOST_AUTO_TEST_CASE(csv_disarms_formulas_but_not_numbers) {
  BOOST_TEST(render(sample, Format::csv) ==
             "method,error\na|b_c,1.50 ± 0.25\n\"'=é,\"\"x\"\"\n<i>\",-1\n");
}

BOOST_AUTO_TEST_CASE(text_stays_text_in_every_part_of_a_plot) {
  const testing::ScratchFolder folder;
  const std::string text = "'a_b' `echo x` @m 5%d <i> &#x; \\n\n\"q\"'";
  const std::string shown =
      "&#x27;a_b&#x27; `echo x` @m 5&#x25;d &lt;i> &#x26;#x; &#x5c;n \"q\"&#x27;";
  const auto file = folder.path() / "it's.svg";
  write_svg(file, {{.title = "1" + text,
                    .x_label = "2" + text,
                    .y_label = "3" + text,
                    .series = {{"4" + text, {{0, 1}, {1, 2}}}}},
                   {.series = {{"", {{0, 1}, {1, 2}}}}, .categories = {"5" + text, "b"}}});
  const std::string svg = read_file(file);
  for (const char* part : {"1", "2", "3", "4", "5"}) BOOST_TEST(mentions(svg, part + shown), part);
  BOOST_TEST(!mentions(svg, "<i>"));
}

}  // namespace skerry
