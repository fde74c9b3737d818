#!/usr/bin/env bash
# scripts/fetch-proben1 against a local mirror. A copy of the script is given the mirror's checksums.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
make_scratch
cd "$scratch"

mkdir -p copy/{scripts,datasets} mirror/{cancer,thyroid}
cp "$root"/scripts/{fetch-proben1,common.sh} copy/scripts
touch copy/scripts/packages.txt
for file in cancer/cancer1.dt thyroid/thyroid3.dt; do
  echo "rows of $file" >"mirror/$file"
  (cd "mirror/${file%/*}" && sha256sum "${file#*/}") >>copy/datasets/proben1.sha256
done
fetch=(copy/scripts/fetch-proben1 --from "file://$scratch/mirror")

"${fetch[@]}" good
cmp good/thyroid3.dt mirror/thyroid/thyroid3.dt

echo changed >>mirror/thyroid/thyroid3.dt
"${fetch[@]}" bad 2>error && fail "a changed file was accepted"
grep -q 'thyroid3.dt has the wrong SHA-256' error

rm mirror/thyroid/thyroid3.dt
"${fetch[@]}" bad 2>error && fail "a missing file was accepted"
grep -q 'cannot download .*thyroid3.dt' error
[[ ! -e bad ]] || fail "a failed download left files"
