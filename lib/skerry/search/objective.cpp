#include "skerry/search/objective.hpp"

#include "skerry/base/aligned.hpp"
#include "skerry/base/error.hpp"

namespace skerry {

void check_population_size(std::size_t vectors, std::size_t genes) {
  // Each search keeps a second copy, for the generation that it is building.
  const double gibibytes = 2.0 * static_cast<double>(vectors) *
                           static_cast<double>(padded(genes) * sizeof(float)) / 0x1p30;
  if (gibibytes <= 1) return;
  throw InputError(
      "a population of {} networks with {} genes needs {:.1f} GiB, and the limit is 1; lower the "
      "setting 'population' or 'hidden'",
      vectors, genes, gibibytes);
}

}  // namespace skerry
