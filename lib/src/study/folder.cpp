#include "study/folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>
#include <utility>

#include "skerry/base/error.hpp"
#include "skerry/base/files.hpp"

namespace skerry {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& path, int cause) {
  throw std::system_error(cause, std::generic_category(), path.string() + ": cannot write");
}

/// What write_file leaves if it is killed.
bool is_draft(const std::filesystem::path& file) {
  const std::filesystem::path target = file.stem().stem();
  return file.extension() == ".part" && (target == runs_file_name || target == manifest_file_name);
}

}  // namespace

RunFile read_finished_runs(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / runs_file_name;
  if (!std::filesystem::exists(path)) return {};
  std::string text = read_file(path);
  if (text.empty()) return {};
  if (const std::size_t end = text.rfind('\n'); end != std::string::npos) text.resize(end + 1);
  return parse_runs(text, path.string());
}

void StudyFolder::Descriptor::reset(int replacement) {
  if (number >= 0) close(number);
  number = replacement;
}

StudyFolder::StudyFolder(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  std::filesystem::create_directories(path_, error);
  if (error) throw InputError("{}: cannot create the folder: {}", path_.string(), error.message());
  // NFS locks only a file that is open for writing, so the folder itself will not do.
  lock_.reset(open((path_ / ".lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
  if (lock_.number < 0) {
    throw InputError("{}: cannot write: {}", path_.string(), std::strerror(errno));
  }
  if (flock(lock_.number, LOCK_EX | LOCK_NB) != 0) {
    throw InputError(
        "{}: cannot lock: {}", path_.string(),
        errno == EWOULDBLOCK ? "another study is writing there" : std::strerror(errno));
  }
  for (const auto& entry : std::filesystem::directory_iterator(path_)) {
    if (is_draft(entry.path())) std::filesystem::remove(entry.path());
  }
}

void StudyFolder::rewrite(std::span<const RunRecord> runs) {
  write_file(path_ / runs_file_name, runs_header() + runs_lines(runs));
  // Until the folder is synced, a power cut could undo the rename, and with it every append.
  Descriptor folder;
  folder.reset(open(path_.c_str(), O_RDONLY | O_CLOEXEC));
  if (fsync(folder.number) != 0 && errno != EINVAL) fail_to_write(path_, errno);
  runs_.reset(open((path_ / runs_file_name).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (runs_.number < 0) fail_to_write(path_ / runs_file_name, errno);
}

void StudyFolder::append(const RunRecord& run) {
  const std::string line = runs_lines({&run, 1});
  {
    const std::scoped_lock lock(appending_);
    for (std::string_view left = line; !left.empty() && failure_ == 0;) {
      const ssize_t written = write(runs_.number, left.data(), left.size());
      if (written >= 0) {
        left.remove_prefix(written);
      } else if (errno != EINTR) {
        failure_ = errno;
      }
    }
    if (failure_ != 0) fail_to_write(path_ / runs_file_name, failure_);
  }
  // Outside the lock, so that one flush serves all the threads that wait.
  if (fdatasync(runs_.number) != 0) fail_to_write(path_ / runs_file_name, errno);
}

}  // namespace skerry
