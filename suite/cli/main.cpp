#include "skerry/cli.hpp"

int main(int argc, char** argv) {
  return skerry::run_cli(argc, argv);
}
