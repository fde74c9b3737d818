#include "skerry/base/settings.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "base/number.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

template <class Number>
Setting ranged_setting(std::string name, Number value, Number least, Number most, std::string help,
                       std::string_view kind) {
  return {std::move(name), fmt::to_string(value), std::move(help),
          fmt::format("{} from {} to {}", kind, least, most), [=](std::string_view text) {
            const auto number = parse_number<Number>(text);
            return number && *number >= least && *number <= most ? fmt::to_string(*number) : "";
          }};
}

}  // namespace

Setting count_setting(std::string name, std::size_t value, std::size_t least, std::size_t most,
                      std::string help) {
  return ranged_setting(std::move(name), value, least, most, std::move(help), "a whole number");
}

Setting real_setting(std::string name, double value, double least, double most, std::string help) {
  return ranged_setting(std::move(name), value, least, most, std::move(help), "a number");
}

Setting choice_setting(std::string name, std::string value, std::vector<std::string> choices,
                       std::string help) {
  std::string allowed = fmt::format("{}", fmt::join(choices, " or "));
  return {std::move(name), std::move(value), std::move(help), std::move(allowed),
          [choices = std::move(choices)](std::string_view text) {
            return std::string(std::ranges::count(choices, text) > 0 ? text : "");
          }};
}

Settings& Settings::set(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("setting '{}' must have the form name=value", assignment);
  }
  Setting& setting = settings_[position(assignment.substr(0, equals))];
  const std::string_view given = assignment.substr(equals + 1);
  std::string value = setting.canonical(given);
  if (value.empty()) {
    throw InputError("setting '{}' must be {}, not '{}'", setting.name, setting.allowed, given);
  }
  setting.value = std::move(value);
  return *this;
}

Settings& Settings::set(std::span<const std::string> assignments) {
  for (const std::string& assignment : assignments) set(assignment);
  return *this;
}

bool Settings::has(std::string_view name) const {
  return std::ranges::count(settings_, name, &Setting::name) > 0;
}

const std::string& Settings::text(std::string_view name) const {
  return settings_[position(name)].value;
}

std::size_t Settings::count(std::string_view name) const {
  return parse_number<std::size_t>(text(name)).value();
}

double Settings::real(std::string_view name) const {
  return parse_number<double>(text(name)).value();
}

std::string Settings::record() const {
  std::vector<std::string> assignments;
  assignments.reserve(settings_.size());
  for (const Setting& setting : settings_)
    assignments.push_back(setting.name + "=" + setting.value);
  return fmt::format("{}", fmt::join(assignments, " "));
}

std::size_t Settings::position(std::string_view name) const {
  const auto found = std::ranges::find(settings_, name, &Setting::name);
  if (found != settings_.end()) return found - settings_.begin();
  std::vector<std::string_view> names;
  names.reserve(settings_.size());
  for (const Setting& setting : settings_) names.emplace_back(setting.name);
  throw InputError("unknown setting '{}'; the settings are {}", name, fmt::join(names, ", "));
}

std::vector<std::string> split_settings(const std::string& record) {
  std::istringstream words(record);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace skerry
