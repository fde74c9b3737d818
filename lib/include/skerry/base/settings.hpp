#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace skerry {

/// One parameter. Its help, range check and entry in the run record all follow from this.
struct Setting {
  std::string name;
  std::string value;
  std::string help;
  /// What is allowed, in words that follow "must be".
  std::string allowed;
  /// The one spelling of an allowed value, without spaces or commas; empty for any other value.
  std::function<std::string(std::string_view)> canonical;
};

Setting count_setting(std::string name, std::size_t value, std::size_t least, std::size_t most,
                      std::string help);
Setting real_setting(std::string name, double value, double least, double most, std::string help);
Setting choice_setting(std::string name, std::string value, std::vector<std::string> choices,
                       std::string help);

/// A method's settings, each holding its default until it is set.
class Settings {
 public:
  Settings() = default;
  explicit Settings(std::vector<Setting> settings);

  /// Takes `name=value`. Throws InputError for an unknown name or a value out of range.
  Settings& set(std::string_view assignment);
  Settings& set(std::span<const std::string> assignments);

  bool has(std::string_view name) const;
  const std::string& text(std::string_view name) const;
  std::size_t count(std::string_view name) const;
  double real(std::string_view name) const;

  /// Each with its present value.
  std::vector<Setting> all() const;
  /// Every `name=value`, parted by spaces.
  std::string record() const;

 private:
  std::size_t position(std::string_view name) const;
  std::span<const Setting> declared() const;

  /// Copies share the help and the checks, since a study may hold tens of thousands of copies.
  std::shared_ptr<const std::vector<Setting>> declared_;
  std::vector<std::string> values_;
};

/// Takes Settings::record apart again.
std::vector<std::string> split_settings(const std::string& record);

}  // namespace skerry
