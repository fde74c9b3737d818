// libFuzzer's entry points. FUZZ_READER names the reader, and its samples go to the folder in
// FUZZ_CORPUS.

#include <cstdint>
#include <cstdlib>
#include <stdexcept>

#include "fuzz/readers.hpp"
#include "skerry/base/files.hpp"

namespace {

const skerry::testing::Reader* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const name = std::getenv("FUZZ_READER");
  for (const skerry::testing::Reader& reader : skerry::testing::readers()) {
    if (name != nullptr && reader.name == name) chosen = &reader;
  }
  if (chosen == nullptr) throw std::invalid_argument("FUZZ_READER names no reader");
  if (const char* const corpus = std::getenv("FUZZ_CORPUS")) {
    for (std::size_t at = 0; at < chosen->samples.size(); ++at) {
      skerry::write_file(corpus + ("/sample-" + std::to_string(at)), chosen->samples[at]);
    }
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  chosen->accepts(std::string(data, data + size));
  return 0;
}
