#pragma once

// What the writer and the reader of model files share. The readers throw on any damage.

#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <string_view>

#include "skerry/base/error.hpp"
#include "skerry/model/model.hpp"

namespace skerry::model_format {

using Json = nlohmann::ordered_json;

inline constexpr std::string_view format_name = "skerry-model";
inline constexpr std::size_t format_version = 3;

inline void require(bool holds, std::string_view fault) {
  if (!holds) throw InputError("{}", fault);
}

/// The library would turn -1 or 1.5 into a count without a word.
inline std::uint64_t count(const Json& object, const char* key) {
  if (!object.at(key).is_number_unsigned()) throw InputError("'{}' is not a count", key);
  return object.at(key);
}

inline float real(const Json& value) {
  require(value.is_number() && std::abs(value.get<double>()) <= std::numeric_limits<float>::max(),
          "a weight or a scale is not a number that fits a float");
  return value;
}

inline const Json& list(const Json& object, const char* key) {
  if (!object.at(key).is_array()) throw InputError("'{}' is not a list", key);
  return object.at(key);
}

/// What a later version added is absent from an older file, and has no effect when it is absent.
inline const Json& optional_list(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) ? list(object, key) : none;
}

/// The model's own layers have a place for every weight, and a null for a pruned one.
Json layers_json(const Network& network);
/// Needs the model's encoding and its target.
Network read_network(const Json& json, const Model& model);

/// The front's networks, which list only their live weights. A point without one has a null.
Json front_networks_json(std::span<const FrontPoint> front);
/// Gives the points of the model's front their networks. Needs its `front_inputs` and its target.
void read_front_networks(const Json& networks, Model& model);

Json training_json(const Model& model);
/// Needs the model's inputs and its target.
Training read_training(const Json& json, const Model& model);

}  // namespace skerry::model_format
