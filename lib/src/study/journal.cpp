#include "study/journal.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace skerry {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& path, int cause) {
  throw std::system_error(cause, std::generic_category(), path.string() + ": cannot write");
}

}  // namespace

void Descriptor::reset(int replacement) {
  if (number >= 0) close(number);
  number = replacement;
}

void sync_folder(const std::filesystem::path& path) {
  Descriptor folder;
  folder.reset(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (fsync(folder.number) != 0 && errno != EINVAL) fail_to_write(path, errno);
}

void Journal::open(const std::filesystem::path& path) {
  path_ = path;
  // If the rename that made the file were undone, every append would go with it.
  sync_folder(path.parent_path());
  file_.reset(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
  if (file_.number < 0) fail_to_write(path, errno);
}

void Journal::append(std::string_view text) {
  {
    const std::scoped_lock lock(appending_);
    while (!text.empty() && failure_ == 0) {
      const ssize_t written = write(file_.number, text.data(), text.size());
      if (written >= 0) {
        text.remove_prefix(written);
      } else if (errno != EINTR) {
        failure_ = errno;
      }
    }
    if (failure_ != 0) fail_to_write(path_, failure_);
  }
  // Outside the lock, so that one flush serves all the threads that wait.
  if (fdatasync(file_.number) != 0) fail_to_write(path_, errno);
}

}  // namespace skerry
