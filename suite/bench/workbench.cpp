#include "bench/workbench.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <omp.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <iterator>

#include "kernel/simd.hpp"
#include "skerry/base/files.hpp"

namespace skerry {

Workbench::Workbench() {
  std::string name = std::filesystem::temp_directory_path() / "skerry-bench-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot create " + name);
  folder_ = name;
}

Workbench::~Workbench() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Workbench::write(const Table& table) const {
  std::string text;
  for (const Column& column : table.columns) text += column.name + ",";
  text += table.target + "\n";
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const Column& column : table.columns) {
      fmt::format_to(std::back_inserter(text), "{:.4f},", column.values[row]);
    }
    text += table.classes[table.labels[row]] + "\n";
  }
  write_file(path("data.csv"), text);
  return path("data.csv");
}

void Workbench::run(std::vector<std::string> command) const {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& argument : command) arguments.push_back(argument.data());
  arguments.push_back(nullptr);
  const std::string messages = path("messages");
  posix_spawn_file_actions_t redirections;
  posix_spawn_file_actions_init(&redirections);
  posix_spawn_file_actions_addopen(&redirections, 1, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&redirections, 2, messages.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  pid_t child = 0;
  const int error =
      posix_spawnp(&child, arguments[0], &redirections, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&redirections);
  if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
  int status = 0;
  if (waitpid(child, &status, 0) < 0 || status != 0) {
    throw std::runtime_error(command[0] + " failed: " + read_file(messages));
  }
}

void Workbench::run_ours(std::vector<std::string> command) const {
  if (command[1] == "fit" || command[1] == "cv") {
    command.insert(command.end(),
                   {"--threads", std::to_string(omp_get_max_threads()), "--simd", selected_simd()});
  }
  command[0] = std::filesystem::read_symlink("/proc/self/exe").replace_filename(command[0]);
  run(std::move(command));
}

}  // namespace skerry
