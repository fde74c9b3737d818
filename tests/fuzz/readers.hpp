#pragma once

#include <string>
#include <vector>

namespace skerry::testing {

/// Something that reads users' text, as a target for fuzzing.
struct Reader {
  std::string name;
  /// Valid texts to start from.
  std::vector<std::string> samples;
  /// Throws InputError for a refusal, and anything else if what it accepted makes no sense.
  void (*read)(const std::string& text);

  /// False if the text is refused.
  bool accepts(const std::string& text) const;
};

const std::vector<Reader>& readers();

}  // namespace skerry::testing
