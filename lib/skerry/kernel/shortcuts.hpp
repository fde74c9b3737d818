#pragma once

namespace skerry {

/// Ways to skip work. Each is exact, so only tests and benchmarks have reason to turn one off.
struct Shortcuts {
  /// Stop scoring a candidate once it has passed its ceiling.
  bool give_up = true;
  /// Group rows by their zeros, and skip an input that is zero in a whole tile.
  bool skip_zeros = true;
  /// Put the costliest rows first, so that losers pass their ceiling early.
  bool hardest_first = true;
};

inline constexpr Shortcuts no_shortcuts{false, false, false};

/// Read by each Evaluator as it is built. Change it while nothing trains.
inline Shortcuts shortcuts_in_use;

}  // namespace skerry
