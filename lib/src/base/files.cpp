#include "skerry/base/files.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>

#include "skerry/base/error.hpp"

namespace skerry {
namespace {

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, Close>;

using Producer = std::function<void(const WritePart&)>;

[[noreturn]] void fail_to_write(const std::filesystem::path& path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), path.string() + ": cannot write");
}

void fill(std::FILE* file, const std::filesystem::path& path, const Producer& produce) {
  produce([&](std::string_view part) {
    if (std::fwrite(part.data(), 1, part.size(), file) != part.size()) fail_to_write(path);
  });
  if (std::fflush(file) != 0) fail_to_write(path);
}

void write_in_place(const std::filesystem::path& path, const Producer& produce) {
  const File file(std::fopen(path.c_str(), "wb"));
  if (!file) fail_to_write(path);
  fill(file.get(), path, produce);
}

/// Gives the still empty `draft` the owner, group and permissions of the file that it will replace.
void keep_access(const std::filesystem::path& path, int draft) {
  struct stat old {};
  if (stat(path.c_str(), &old) != 0) return;
  // Only root may give a file away. If the group cannot be kept, another must not gain its rights.
  if (fchown(draft, old.st_uid, old.st_gid) != 0 && fchown(draft, getuid(), old.st_gid) != 0) {
    old.st_mode &= ~S_IRWXG | (old.st_mode & S_IRWXO) << 3;
  }
  fchmod(draft, old.st_mode & ALLPERMS);
}

}  // namespace

std::string read_file(const std::filesystem::path& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  std::string content;
  std::array<char, 65536> chunk{};
  while (const std::size_t size = file ? std::fread(chunk.data(), 1, chunk.size(), &*file) : 0) {
    content.append(chunk.data(), size);
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw InputError("{}: cannot read: {}", path.string(), std::strerror(errno));
  }
  return content;
}

void write_file(const std::filesystem::path& path, std::string_view content) {
  write_file_in_parts(path, [&](const WritePart& write) { write(content); });
}

void write_file_in_parts(const std::filesystem::path& path, const Producer& produce) {
  // Renaming would replace a device such as /dev/null, or a link, instead of writing to it.
  std::error_code absent;
  if (std::filesystem::is_other(path, absent)) return write_in_place(path, produce);
  if (std::filesystem::is_symlink(path, absent) && std::filesystem::exists(path, absent)) {
    return write_file_in_parts(std::filesystem::canonical(path), produce);
  }
  const std::string draft = fmt::format("{}.{}.part", path.string(), getpid());
  const File file(std::fopen(draft.c_str(), "wb"));
  if (!file) throw InputError("{}: cannot write: {}", path.string(), std::strerror(errno));
  keep_access(path, fileno(file.get()));
  try {
    fill(file.get(), path, produce);
    if (fsync(fileno(file.get())) != 0 || std::rename(draft.c_str(), path.c_str()) != 0)
      fail_to_write(path);
  } catch (...) {
    std::remove(draft.c_str());
    throw;
  }
}

}  // namespace skerry
