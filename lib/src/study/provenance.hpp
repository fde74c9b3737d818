#pragma once

#include <cstddef>
#include <string>

namespace skerry {

/// What produced a result.
struct Provenance {
  std::string version;
  /// Ends in `-dirty` if tracked files had been changed; `unknown` if built outside git.
  std::string commit;
  std::string compiler;
  std::string cpu;
  std::string simd;
  std::size_t threads = 0;
  std::size_t ranks = 0;
};

/// Of this process, now.
Provenance provenance();

/// Names the SIMD targets that give the same bits as the selected one. Runs made under different
/// names do not belong in one study.
std::string arithmetic();

/// The size of MPI_COMM_WORLD, or 1 if MPI is not running.
std::size_t running_ranks();

}  // namespace skerry
