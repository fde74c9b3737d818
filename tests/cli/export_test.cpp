#include "workspace.hpp"

namespace skerry {
namespace {

using namespace testing;

BOOST_FIXTURE_TEST_SUITE(exporting, Workspace)

std::string classified(Rng& rng, std::size_t /*row*/) {
  const double x = normal(rng);
  const std::uint64_t hue = rng.below(3);
  return fmt::format("{:.3f},h{},{}", x, hue, label(x + static_cast<double>(hue) > 1));
}

BOOST_AUTO_TEST_CASE(the_report_goes_beside_the_header_and_never_into_it) {
  write_pair("x,hue,y", 1, classified);
  fit(1);
  for (const std::string type : {"float", "int16"}) {
    const std::string command = "skerry export m.json --check new.csv --type " + type;
    const Outcome piped = succeed(command);
    const std::string report = succeed(command + " -o m.h").out;
    BOOST_TEST((piped.out == file("m.h") && mentions(piped.err, report)));
    BOOST_TEST((report.starts_with("constants: ") && mentions(report, "of 1500 rows")), report);
    BOOST_TEST(mentions(piped.out, "model_predict_int") == (type == "int16"));
  }
  BOOST_TEST(mentions(succeed("skerry export m.json --check new.csv -o m.h").out, "100.00%"));
}

BOOST_AUTO_TEST_CASE(a_bad_type_or_file_to_check_is_refused_and_no_header_is_written) {
  write_pair("x,hue,y", 1, classified);
  fit(1);
  folder.write("bad.csv", "x,hue\n1,h0\nword,h1\n");
  refuse("skerry export m.json --type int8 -o m.h", "--type takes float or int16, not 'int8'");
  refuse("skerry export m.json --check bad.csv -o m.h", "bad.csv:3: 'word'");
  refuse("skerry export m.json --check absent.csv -o m.h", "absent.csv");
  refuse("skerry export m.json --check new.csv -o new.csv", "new.csv");
  succeed("test ! -e m.h");
}

BOOST_AUTO_TEST_CASE(the_check_warns_where_int16_cannot_follow_the_model) {
  write_pair("x,y", 1, [](Rng& rng, std::size_t) {
    const double x = rng.uniform();
    return fmt::format("{:.4f},{:.4f}", x, 5 * x);
  });
  fit(1, "--set scaling=unit");
  const Outcome near = succeed("skerry export m.json --type int16 --check new.csv -o m.h");
  BOOST_TEST((mentions(near.out, "of the target's deviation") && !mentions(near.err, "coarse")));
  // This scaling has no bounds, so only int16 holds such a number.
  folder.write("far.csv", "x\n1000\n");
  BOOST_TEST(mentions(succeed("skerry export m.json --type int16 --check far.csv").err, "coarse"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace skerry
