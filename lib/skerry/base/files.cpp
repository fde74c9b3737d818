#include "skerry/base/files.hpp"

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
  const std::string draft = fmt::format("{}.{}.part", path.string(), getpid());
  const File file(std::fopen(draft.c_str(), "wb"));
  if (!file) throw InputError("{}: cannot write: {}", path.string(), std::strerror(errno));
  if (std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fflush(file.get()) != 0 || fsync(fileno(file.get())) != 0 ||
      std::rename(draft.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    std::remove(draft.c_str());
    throw std::system_error(cause, std::generic_category(), path.string() + ": cannot write");
  }
}

}  // namespace skerry
