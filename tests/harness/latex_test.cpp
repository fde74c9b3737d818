#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <set>

#include "harness/document.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

using testing::mentions;

std::string latex(const Document& document) {
  return render(document, Format::latex);
}

/// What follows each `opening`, up to the end of its line.
std::vector<std::string> after_each(const std::string& text, std::string_view opening) {
  std::vector<std::string> rests;
  for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
    at += opening.size();
    rests.push_back(text.substr(at, text.find('\n', at) - at));
  }
  return rests;
}

const Grid small{{"method", "error"}, {{"a|b_c", "1.50 ± 0.25"}, {"[é]\n<i>", "-1"}}};

}  // namespace

BOOST_AUTO_TEST_CASE(text_stays_text_in_latex) {
  BOOST_TEST(mentions(latex({{small}}), R"(\begin{tabular}{@{}lr@{}}
\toprule
method & error \\
\midrule
a\textbar{}b\_c & 1.50 $\pm$ 0.25 \\
{[}é] \textless{}i\textgreater{} & $-$1 \\
\bottomrule
)"));
  BOOST_TEST(escape("\\input{x} --- 5%", Format::latex) ==
             R"(\textbackslash{}input\{x\} -{}-{}- 5\%)");
}

BOOST_AUTO_TEST_CASE(latex_sets_greek_and_spells_out_what_pdflatex_lacks) {
  BOOST_TEST(escape("μ 中 e\u0301 \xff", Format::latex) == "$\\mu$ {[}U+4E2D] é ?");
}

BOOST_AUTO_TEST_CASE(a_table_without_a_caption_takes_the_latest_heading) {
  Grid captioned = small;
  captioned.caption = "Own";
  const std::vector<std::string> expected = {"Own}", "50\\% of \\#1}"};
  BOOST_TEST(after_each(latex({{Heading{"A"}, Heading{"50% of #1"}, captioned, small}}),
                        "\\caption{") == expected);
}

BOOST_AUTO_TEST_CASE(labels_are_safe_and_differ_between_tables_and_documents) {
  std::string all = latex({{Heading{"unnamed too"}, small}});
  for (const char* name : {"", "a b", "a_b", "a.20b", "a:1", "a", "%}\\é"}) {
    all += latex({{small, small}, name});
  }
  const auto labels = after_each(all, "\\label{");
  BOOST_TEST(std::set(labels.begin(), labels.end()).size() == 15);
  for (const std::string& label : labels) {
    BOOST_TEST(label.find_first_not_of("abcdeft0123456789.:") == label.size() - 1, label);
  }
}

BOOST_AUTO_TEST_CASE(a_wide_grid_is_split_and_each_part_names_its_rows) {
  Grid grid{{"dataset", "mu"}, {{"cancer", "0.1"}, {"cancer", "0.2"}}};
  for (int column = 10; column < 22; ++column) {
    grid.header.emplace_back("error");
    for (auto& row : grid.rows) row.push_back(fmt::format("{}.00 ± 1.00", column));
  }
  const std::string text = latex({{grid}});
  BOOST_TEST(after_each(text, "cancer & 0.2 & ").size() == 3);
  BOOST_TEST(after_each(text, "$\\pm$").size() == 24);
  BOOST_TEST(mentions(text, "(part~3~of~3)"));
}

BOOST_AUTO_TEST_CASE(a_long_grid_is_continued_with_its_header_and_loses_no_row) {
  Grid grid{{"method", "error"}};
  for (int row = 0; row < 220; ++row) grid.rows.push_back({fmt::format("ga{}", row), "1"});
  const std::string text = latex({{grid}});
  BOOST_TEST(after_each(text, "method & error").size() == 5);
  BOOST_TEST(after_each(text, "\nga").size() == 220);
}

BOOST_AUTO_TEST_CASE(a_name_wider_than_the_page_is_broken_and_kept_whole) {
  const std::string name(300, 'Q');
  for (const Block& block :
       {Block(Grid{{"method", "error"}, {{name, "1"}}}), Block(Paragraph{name})}) {
    const std::string text = latex({{block}});
    BOOST_TEST(std::ranges::count(text, 'Q') == 300);
    BOOST_TEST(!mentions(text, name.substr(0, 50)));
  }
}

}  // namespace skerry
