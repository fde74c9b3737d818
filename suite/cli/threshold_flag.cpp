#include "cli/threshold_flag.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "skerry/base/error.hpp"

namespace skerry {

void ThresholdFlag::add_to(Command& command) {
  command.flags.push_back(
      {"--threshold", &text,
       "[CLASS=]SCORE: answer that class, by default the rarest, from this score up"});
}

std::optional<Threshold> ThresholdFlag::read(const Model& model,
                                             std::span<const std::size_t> class_rows) const {
  if (text.empty()) return std::nullopt;
  if (model.regression) {
    throw InputError("--threshold needs classes, but this is a regression of the number '{}'",
                     printable(model.target));
  }
  const std::vector<std::string>& classes = model.classes;
  const std::size_t start = text.rfind('=') + 1;
  const auto score = parse_number<float>(std::string_view(text).substr(start));
  if (!score || *score <= 0 || *score >= 1) {
    throw InputError("--threshold takes a score between 0 and 1, as in 0.2 or yes=0.2, not '{}'",
                     printable(text));
  }
  // Of equally rare classes the last is taken, as 1 of 0 and 1, or yes of no and yes.
  if (start == 0 && !class_rows.empty()) {
    const auto rarest = std::min_element(class_rows.rbegin(), class_rows.rend());
    return Threshold{static_cast<Label>(class_rows.rend() - rarest - 1), *score};
  }
  const auto named =
      start == 0 ? classes.end() : std::ranges::find(classes, composed(text.substr(0, start - 1)));
  if (named == classes.end()) {
    throw InputError("--threshold '{}' must start with a class and =; the classes are {}",
                     printable(text), printable_list(classes));
  }
  return Threshold{static_cast<Label>(named - classes.begin()), *score};
}

}  // namespace skerry
