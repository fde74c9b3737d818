#include "cli/model_flags.hpp"

#include <array>

#include "base/number.hpp"
#include "base/text.hpp"
#include "cli/data_flags.hpp"
#include "skerry/base/error.hpp"
#include "skerry/model/model_file.hpp"

namespace skerry {

void ModelFlags::add_to(Command& command) {
  command.flags.insert(command.flags.begin(), {"MODEL", &path, "A model from `skerry fit`", true});
  command.flags.push_back({"--max-weights", &max_weights,
                           "Take the largest saved network of at most this many weights"});
  threshold.add_to(command);
}

Model ModelFlags::load() const {
  const auto most = parse_number<std::size_t>(max_weights);
  if (!most && !max_weights.empty())
    throw InputError("--max-weights takes a whole number, not '{}'", printable(max_weights));
  Model model = load_model(path);
  if (!threshold.text.empty()) model.threshold = threshold.read(model, model.training.class_rows);
  if (!most) return model;
  try {
    model = with_size(std::move(model), *most);
  } catch (const InputError& error) {
    throw InputError("{}: {}", path, error.what());
  }
  print_notes(path,
              std::array{"took the network of " + counted(model.network.weight_count(), "weight")});
  return model;
}

}  // namespace skerry
