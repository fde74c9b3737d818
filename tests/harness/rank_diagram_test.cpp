#include "harness/rank_diagram.hpp"

#include <boost/test/unit_test.hpp>

#include "skerry/base/files.hpp"
#include "support/support.hpp"

namespace skerry {
namespace {

/// The bars among methods a to e, given the pairs that differ.
std::string bars(const std::vector<std::string>& differing, double p_holm = 0.01) {
  const std::string names = "abcde";
  Ranking ranking;
  for (const char name : names) ranking.methods.push_back({{name}});
  for (const std::string& pair : differing) {
    ranking.pairs.push_back({.a = {pair[0]}, .b = {pair[1]}, .p = 0, .p_holm = p_holm});
  }
  std::string text;
  for (const auto& [first, last] : rank_groups(ranking)) {
    text += names.substr(first, last - first + 1) + ' ';
  }
  return text;
}

}  // namespace

BOOST_AUTO_TEST_CASE(a_bar_is_a_longest_run_in_which_no_pair_differs) {
  BOOST_TEST(bars({}) == "abcde ");
  BOOST_TEST(bars({"ae"}) == "abcd bcde ");
  BOOST_TEST(bars({"bc"}) == "ab cde ");
  BOOST_TEST(bars({"ab", "bd"}) == "bc cde ");
  BOOST_TEST(bars({"ab", "bc", "cd", "de"}) == "");
  BOOST_TEST(bars({"bc"}, significance_level) == "abcde ");
}

BOOST_AUTO_TEST_CASE(a_rank_diagram_shows_names_as_text_and_says_what_was_tested) {
  const testing::ScratchFolder folder;
  const auto file = folder.path() / "ranks.svg";
  write_rank_diagram(file, {8, {{"<i>", 1.25}, {"a_b", 1.75}}, 0.1573}, "a note");
  const std::string svg = read_file(file);
  for (const char* part : {"&lt;i>", "a_b", "1.25", "8 datasets", "p = 0.1573", "a note"}) {
    BOOST_TEST(testing::mentions(svg, part), part);
  }
}

}  // namespace skerry
