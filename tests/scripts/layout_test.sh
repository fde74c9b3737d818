#!/usr/bin/env bash
# Usage: layout_test.sh COMPILER [FLAG...]
# The library's folders depend one way, and its public headers are few, need no private one, and
# compile together.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
cd "$root/lib"

order=(base data columns stats net model csv kernel optim train methods study)

# rank PATH: the place in that order of the folder that implements the file.
rank() {
  local path=${1#skerry/} at
  case $path in
    data/read_table.hpp | model/row_reader.hpp) path=csv/ ;;
    model/fit.hpp | methods/preparation.hpp) path=train/ ;;
  esac
  for at in "${!order[@]}"; do
    [[ $path != "${order[at]}"/* ]] || { place=$at && return; }
  done
  fail "$1 is in no known folder"
}

while IFS='"' read -r file header _; do
  [[ $header == */* ]] || continue
  [[ $file != include/* || $header == skerry/* ]] || fail "${file%%:*} includes the private $header"
  file=${file%%:*}
  rank "${file#*/}" && own=$place
  rank "$header"
  ((place <= own)) || fail "$file includes $header, which comes later"
done < <(grep -r '^#include "' include src)

mapfile -t headers < <(cd include && find . ../../suite/cli/include -name '*.hpp' -printf '%P\n')
((${#headers[@]} <= 40)) || fail "there are ${#headers[@]} public headers"
printf '#include <%s>\n' "${headers[@]}" |
  "$@" -std=c++20 -fsyntax-only -Iinclude -I../suite/cli/include -x c++ -
