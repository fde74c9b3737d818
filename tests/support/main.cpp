#define BOOST_TEST_MODULE skerry
#include <boost/test/unit_test.hpp>

#include <boost/test/results_reporter.hpp>

namespace {

/// Makes the summary count the tests that were skipped, which Boost would pass over in silence.
struct ReportSkips {
  ReportSkips() { boost::unit_test::results_reporter::set_level(boost::unit_test::SHORT_REPORT); }
};

}  // namespace

BOOST_TEST_GLOBAL_CONFIGURATION(ReportSkips);
