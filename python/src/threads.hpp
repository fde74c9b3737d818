#pragma once

// Running the library without the GIL, on a given number of threads.

#include <cstddef>
#include <functional>

#include "skerry/base/progress.hpp"

namespace skerry::python {

/// For short work, which Ctrl-C need not stop.
void run(std::size_t threads, const std::function<void()>& work);

/// If a signal's handler raises an exception, as Ctrl-C's does, the observer asks the work to stop,
/// and that exception is thrown once it has.
void run_until_interrupted(std::size_t threads, const std::function<void(const Observer&)>& work);

}  // namespace skerry::python
