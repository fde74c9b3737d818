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

Settings::Settings(std::vector<Setting> settings)
    : declared_(std::make_shared<const std::vector<Setting>>(std::move(settings))) {
  for (const Setting& setting : declared()) values_.push_back(setting.value);
}

Settings& Settings::set(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("setting '{}' must have the form name=value", assignment);
  }
  const std::size_t at = position(assignment.substr(0, equals));
  const Setting& setting = declared()[at];
  const std::string_view given = assignment.substr(equals + 1);
  std::string value = setting.canonical(given);
  if (value.empty()) {
    throw InputError("setting '{}' must be {}, not '{}'", setting.name, setting.allowed, given);
  }
  values_[at] = std::move(value);
  return *this;
}

Settings& Settings::set(std::span<const std::string> assignments) {
  for (const std::string& assignment : assignments) set(assignment);
  return *this;
}

bool Settings::has(std::string_view name) const {
  return std::ranges::count(declared(), name, &Setting::name) > 0;
}

const std::string& Settings::text(std::string_view name) const {
  return values_[position(name)];
}

std::size_t Settings::count(std::string_view name) const {
  return parse_number<std::size_t>(text(name)).value();
}

double Settings::real(std::string_view name) const {
  return parse_number<double>(text(name)).value();
}

std::vector<Setting> Settings::all() const {
  std::vector<Setting> settings(declared().begin(), declared().end());
  for (std::size_t at = 0; at < values_.size(); ++at) settings[at].value = values_[at];
  return settings;
}

std::string Settings::record() const {
  std::vector<std::string> assignments;
  assignments.reserve(values_.size());
  for (std::size_t at = 0; at < values_.size(); ++at)
    assignments.push_back(declared()[at].name + "=" + values_[at]);
  return fmt::format("{}", fmt::join(assignments, " "));
}

std::size_t Settings::position(std::string_view name) const {
  const std::span<const Setting> settings = declared();
  const auto found = std::ranges::find(settings, name, &Setting::name);
  if (found != settings.end()) return found - settings.begin();
  std::vector<std::string_view> names;
  names.reserve(settings.size());
  for (const Setting& setting : settings) names.emplace_back(setting.name);
  throw InputError("unknown setting '{}'; the settings are {}", name, fmt::join(names, ", "));
}

std::span<const Setting> Settings::declared() const {
  if (!declared_) return {};
  return *declared_;
}

std::vector<std::string> split_settings(const std::string& record) {
  std::istringstream words(record);
  return {std::istream_iterator<std::string>(words), {}};
}

}  // namespace skerry
