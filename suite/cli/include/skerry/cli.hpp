#pragma once

namespace skerry {

/// The whole `skerry` command, for a program of your own that links `skerry::cli`. Methods that it
/// has given to `register_method` work there like Skerry's own. Returns the exit code.
int run_cli(int argc, char** argv);

/// The study of thread scaling that `bench-scaling DATA` runs, likewise with your methods in it.
int run_scaling(int argc, char** argv);

}  // namespace skerry
