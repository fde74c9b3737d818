#pragma once

// What every program shares: flags, and the one place where errors become exit codes. CLI11 is slow
// to compile, so only program.cpp includes it.

#include <cstdint>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace skerry {

struct Flag {
  /// As CLI11 spells them: "-o,--out", or "DATA" for a positional argument.
  std::string names;
  /// Its value before parsing is the default. A bool is a switch, and a vector may be repeated.
  std::variant<bool*, std::uint64_t*, double*, std::string*, std::vector<std::string>*> value;
  std::string help;
  bool required = false;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Flag> flags;
  /// Runs after parsing, with `--threads` and `--simd` in force.
  std::function<void()> run;
  /// If set, the command takes `--seed`, stored here, `--threads` and `--simd`.
  std::uint64_t* seed = nullptr;
  /// If set, receives the arguments that no flag took, instead of their being refused.
  std::vector<std::string>* extras = nullptr;
  std::string footer;
  std::vector<Command> subcommands;
};

/// Parses, runs, and returns the exit code: 2 for bad usage or input, 1 for any other failure.
int run_program(const Command& command, int argc, char** argv);

/// The library's message or note, with each option that it names written as our flag.
std::string with_flags(const std::string& message);

/// As one word of a command that a user may paste: quoted, unless it is plain.
std::string shell_word(std::string_view text);

}  // namespace skerry
