#include "program/program.hpp"

#include <omp.h>

#include <CLI/CLI.hpp>
#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/number.hpp"
#include "base/text.hpp"
#include "kernel/simd.hpp"
#include "program/standard_error.hpp"
#include "skerry/base/error.hpp"

namespace skerry {
namespace {

constexpr int most_threads = 4096;

CLI::Option* add(CLI::App& app, const Flag& flag, bool* value) {
  return app.add_flag(flag.names, *value, flag.help);
}

CLI::Option* add(CLI::App& app, const Flag& flag, std::string* value) {
  return app.add_option(flag.names, *value, flag.help)->capture_default_str();
}

CLI::Option* add(CLI::App& app, const Flag& flag, std::vector<std::string>* value) {
  // One value per mention, or a repeated flag would swallow the positional arguments after it.
  return app.add_option(flag.names, *value, flag.help)
      ->allow_extra_args(!flag.names.starts_with('-'));
}

// CLI11 would wrap -1 round to a huge count, read 010 as octal and accept nan.
template <class Number>
CLI::Option* add(CLI::App& app, const Flag& flag, Number* value) {
  const auto store = [names = flag.names, value](const std::string& text) {
    const auto number = parse_number<Number>(text);
    if (!number) {
      throw InputError("{} takes a {}, not '{}'", names,
                       std::is_integral_v<Number> ? "whole number, 0 or more" : "number", text);
    }
    *value = *number;
  };
  return app.add_option_function<std::string>(flag.names, store, flag.help)
      ->type_name("N")
      ->default_str(*value == 0 ? "" : fmt::format("{}", *value));
}

void add_machine_flags(CLI::App& app) {
  app.add_option_function<int>("--threads", omp_set_num_threads,
                               "Threads, up to the usable cores (default: all)")
      ->check(CLI::Range(1, most_threads));
  std::string targets = "SIMD target: auto";
  for (const std::string& target : simd_targets()) targets += ", " + target;
  app.add_option_function<std::string>("--simd", select_simd, targets);
}

void describe(CLI::App& app, const Command& command) {
  for (const Flag& flag : command.flags) {
    std::visit([&](auto* value) { add(app, flag, value)->required(flag.required); }, flag.value);
  }
  if (command.seed != nullptr) {
    add(app, {"--seed", command.seed, "Seed of every random choice"}, command.seed);
    add_machine_flags(app);
  }
  app.allow_extras(command.extras != nullptr);
  app.footer(command.footer);
  for (const Command& subcommand : command.subcommands) {
    describe(*app.add_subcommand(subcommand.name, subcommand.summary), subcommand);
  }
  if (!command.subcommands.empty()) app.require_subcommand(1);
  app.callback([&] {
    if (command.extras != nullptr) *command.extras = app.remaining();
    if (command.run) command.run();
  });
}

}  // namespace

int run_program(const Command& command, int argc, char** argv) {
  reserve_standard_streams();
  CLI::App app(command.summary, command.name);
  const auto fail = [&](const std::exception& error, int code) {
    print_to_stderr("{}: {}\n", command.name, with_flags(error.what()));
    return code;
  };
  try {
    app.set_version_flag("--version", "Skerry " SKERRY_VERSION);
    describe(app, command);
    app.parse(argc, argv);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
      throw std::system_error(errno, std::generic_category(), "cannot write standard output");
    }
    return 0;
  } catch (const CLI::ParseError& error) {
    if (error.get_exit_code() != 0 && !command.subcommands.empty() &&
        app.get_subcommands().empty() && argc > 1) {
      return fail(InputError("unknown command '{}'; --help lists them", argv[1]), 2);
    }
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const InputError& error) {
    return fail(error, 2);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

std::string with_flags(const std::string& message) {
  constexpr std::string_view opening = "option `";
  std::string text = message;
  for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos; ++at) {
    const std::size_t first = at + opening.size();
    const std::size_t end = text.find('`', first);
    if (end == std::string::npos) break;
    std::string option = text.substr(first, end - first);
    std::ranges::replace(option, '=', ' ');
    text.replace(at, end + 1 - at, "--" + (option == "folder" ? "out" : option));
  }
  return text;
}

std::string shell_word(std::string_view text) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("_.=-").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  if (!text.empty() && std::ranges::all_of(text, is_plain)) return std::string(text);
  std::string word = "'";
  for (const char byte : printable(text, SIZE_MAX))
    word += byte == '\'' ? "'\\''" : std::string(1, byte);
  return word + "'";
}

}  // namespace skerry
