#include "tables/tables.hpp"

// The build compiles this once for each table, which it names in SKERRY_TABLE.
int main(int argc, char** argv) {
  return skerry::run_table(skerry::SKERRY_TABLE(), argc, argv);
}
