#include "columns/split_columns.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/number.hpp"
#include "base/text.hpp"
#include "columns/names.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

/// Logs have a few rows out of place.
constexpr double share_in_order = 0.9;
constexpr std::size_t fewest_dates = 5;

/// Computers count seconds or milliseconds from 1970, and spreadsheets days from 1900. These are
/// the counts of about the years 2000 to 2040.
bool counts_time(double number) {
  const auto within = [=](double least, double most) { return number >= least && number <= most; };
  return within(1e9, 2.2e9) || within(1e12, 2.2e12) || within(36'526, 51'136);
}

std::size_t gaps_in(const std::vector<double>& times) {
  return std::ranges::count_if(times, [](double time) { return std::isnan(time); });
}

/// The most rows that are in rising order, or with a `sign` of -1 in falling order, once the others
/// are taken out. 0 if they have too few different dates.
std::size_t rows_in_order(const std::vector<double>& times, double sign) {
  // Patience sorting: ends[n] is the earliest time at which n + 1 rows in order can end.
  std::vector<double> ends;
  for (const double time : times) {
    if (std::isnan(time)) continue;
    if (ends.empty() || sign * time >= ends.back()) {
      ends.push_back(sign * time);
    } else {
      *std::ranges::upper_bound(ends, sign * time) = sign * time;
    }
  }
  const auto dates = static_cast<std::size_t>(std::unique(ends.begin(), ends.end()) - ends.begin());
  return dates < fewest_dates ? 0 : ends.size();
}

std::size_t rows_in_order(const std::vector<double>& times) {
  return std::max(rows_in_order(times, 1), rows_in_order(times, -1));
}

bool same_order(const std::vector<double>& a, const std::vector<double>& b) {
  if (a == b) return true;
  std::vector<std::size_t> rows(a.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, {}, [&](std::size_t row) { return a[row]; });
  return std::ranges::is_sorted(rows, {}, [&](std::size_t row) { return b[row]; });
}

}  // namespace

std::optional<Date> TimeColumn::read(Sheet& sheet, const Record& row) {
  const auto number = declared_ ? sheet.numbers().read(row, place_)
                                : parse_number<double>(row[place_]).value_or(NAN);
  if (!std::isnan(number) && (declared_ || (named_as_time_ && counts_time(number)))) {
    return Date{number, number};
  }
  const auto date = parse_date(row[place_]);
  if (date && std::isnan(number)) numeric_ = false;
  return date;
}

bool TimeColumn::add(Sheet& sheet, const Record& row) {
  const std::string_view cell = row[place_];
  const std::string& name = sheet.columns()[place_];
  if (day_first_.empty()) named_as_time_ = names_a_time(name);
  const std::optional<Date> date = sheet.is_missing(cell) ? std::nullopt : read(sheet, row);
  if (declared_ && !date) {
    throw InputError(
        "{}:{}: '{}' in column '{}' is neither a date nor a number, so option `order` cannot place "
        "its "
        "row",
        sheet.name(), row.line, printable(cell), printable(name));
  }
  day_first_.push_back(date ? date->day_first : NAN);
  month_first_.push_back(date ? date->month_first : NAN);
  ++(date ? dates_ : others_);
  return others_ <= dates_ + fewest_dates;
}

std::vector<double> TimeColumn::times(const Sheet& sheet) const {
  const auto merit = [](const std::vector<double>& times) {
    return std::pair(times.size() - gaps_in(times), rows_in_order(times));
  };
  const auto by_day = merit(day_first_);
  const auto by_month = merit(month_first_);
  std::vector<double> times = by_day >= by_month ? day_first_ : month_first_;
  const bool in_order = static_cast<double>(rows_in_order(times)) >=
                        share_in_order * static_cast<double>(times.size());
  if (!declared_ && !in_order) return {};
  if (declared_ && (gaps_in(times) > 0 || (!in_order && by_day.first == by_month.first &&
                                           !same_order(day_first_, month_first_)))) {
    throw InputError(
        "{}: the dates in column '{}' do not show whether the day or the month comes first; write "
        "them as 2024-01-31",
        sheet.name(), printable(sheet.columns()[place_]));
  }
  // In a file in order, a row without a date belongs with the one above it.
  double above = *std::ranges::find_if_not(times, [](double time) { return std::isnan(time); });
  for (double& time : times) above = time = std::isnan(time) ? above : time;
  return times;
}

}  // namespace skerry
