# shellcheck shell=bash
# What the scripts share. Everything here writes to standard error, which leaves standard output
# for results.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
# It applies only to a new build folder, so one made by a plain `cmake -B build` still works.
export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}

# fail MESSAGE [CODE]
fail() {
  echo "${0##*/}: $1" >&2
  exit "${2:-1}"
}

# Given --help, prints the comment at the top of the calling script and exits.
offer_help() {
  [[ " $* " == *" --help "* ]] || return 0
  sed -n '2,/^[^#]/{/^# shellcheck/d; s/^# \?//p}' "$0"
  exit 0
}

# install_packages GROUP...: whatever is missing from those groups of packages.txt.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "No apt-get here: install the equivalents of scripts/packages.txt yourself." >&2
    return
  fi
  local group packages package missing=() apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q)
  while read -r group packages; do
    [[ " $* " == *" $group "* && -n $group ]] || continue
    for package in $packages; do
      [[ $(dpkg-query -W -f '${db:Status-Abbrev}' "$package" 2>/dev/null) == *[ih]i* ]] ||
        missing+=("$package")
    done
  done <"$root/scripts/packages.txt"
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  ((EUID == 0)) || apt=(sudo "${apt[@]}")
  # One unreachable source fails the update, though the others may have all that we need.
  "${apt[@]}" update >&2 || true
  "${apt[@]}" install -y --no-install-recommends "${missing[@]}" >&2
}

# build TARGET...: into build/.
build() {
  cmake -S "$root" -B "$root/build" --log-level=WARNING >&2
  cmake --build "$root/build" --target "$@" >&2
}

# Makes the Python package a part of build/, for Debian's interpreter.
add_python() {
  cmake -S "$root" -B "$root/build" --log-level=WARNING -DSKERRY_PYTHON=ON \
    -DPython_EXECUTABLE=/usr/bin/python3 >&2
}

# build_preset NAME [TARGET...]: into build/presets/NAME.
build_preset() {
  cmake -S "$root" --preset "$1" --log-level=WARNING >&2
  local folder=$root/build/presets/$1
  shift
  cmake --build "$folder" --target "${@:-all}" -- -k 0 >&2
}

# conda_environment PREFIX PACKAGE...: makes it from conda-forge alone, unless it is there.
conda_environment() {
  command -v micromamba >/dev/null || fail "this needs micromamba, to install from conda-forge"
  [[ -d $1 ]] ||
    micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge \
      "${@:2}" >&2
}

# run_tests FOLDER [CTEST-FLAG...]
run_tests() {
  ctest --output-on-failure --no-tests=error --test-dir "$@"
}

# Sets SKERRY_PROBEN1, unless it is set, to where PROBEN1's files are, if they are anywhere.
find_proben1() {
  local folder
  for folder in "$root/../shared/proben1" "$root/build/proben1"; do
    if [[ -z ${SKERRY_PROBEN1:-} && -f $folder/cancer1.dt ]]; then
      SKERRY_PROBEN1=$(realpath "$folder")
      export SKERRY_PROBEN1
    fi
  done
}

# Sets $scratch to a folder outside the checkout, which goes when the script ends.
make_scratch() {
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
}

# untimed RUNS.csv: the file without its column of seconds. No cell may hold a comma.
untimed() {
  awk -F, -v OFS=, 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == "seconds") at = i }
                    { $at = ""; print }' "$1"
}
