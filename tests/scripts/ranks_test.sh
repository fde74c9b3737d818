#!/usr/bin/env bash
# Usage: ranks_test.sh MPIRUN BIN
# Two local ranks give what one process gives, and refuse what it refuses.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
make_scratch
cd "$scratch"

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
mpirun=("$1" --oversubscribe --bind-to none --mca btl "self,vader")
table=("$2/table-switching" --threads 2 --benchmark_filter=cancer
  --set max-generations=100 --set max-epochs=100)
cv=("$2/skerry" cv "$root/datasets/cancer.csv" --method ga --method rprop --repeats 1)

# same_study A B: the two folders have the same runs, traces and models.
same_study() {
  diff <(untimed "$1/runs.csv") <(untimed "$2/runs.csv")
  diff "$1/traces.csv" "$2/traces.csv"
  diff --recursive "$1/models" "$2/models"
}

"${table[@]}" --trace --save-models --out alone >/dev/null
"${mpirun[@]}" -n 2 "${table[@]}" --trace --save-models --out shared >report
same_study alone shared
grep -q '"ranks": 2' shared/study.json
(($(grep -c 'Largest class is' report) == 1)) || fail "the table was not printed exactly once"

# Only rank 0 can see that the folder keeps traces and models.
truncate --size 2000 shared/runs.csv
"${mpirun[@]}" -n 2 "${table[@]}" --out shared --resume >/dev/null
same_study alone shared

code=0
"${mpirun[@]}" -n 2 "${table[@]}" --out shared --resume --seed 2 2>error || code=$?
((code == 2)) || fail "another seed gave exit code $code"
(($(grep -c 'seed is 1 there and 2 here' error) == 1)) || fail "the refusal was not given once"

# This also shows that the second rank does train.
"${mpirun[@]}" -n 1 "${table[@]}" : -n 1 "${table[@]}" --seed 2 2>error &&
  fail "ranks with different seeds were accepted"
grep -q 'another rank runs another study' error

"${cv[@]}" --out cv-alone >/dev/null
"${mpirun[@]}" -n 2 "${cv[@]}" --out cv-shared >/dev/null
diff <(untimed cv-alone/runs.csv) <(untimed cv-shared/runs.csv)

"${cv[@]}" --out cv-alone --resume --trace --save-models >/dev/null
"${mpirun[@]}" -n 2 "${cv[@]}" --out cv-shared --resume --trace --save-models >/dev/null
same_study cv-alone cv-shared
models=(cv-shared/models/cancer_ga_*_r0_f9.json)
"$2/skerry" evaluate "${models[0]}" "$root/datasets/cancer.csv" >/dev/null

awk 'BEGIN { print "a,b,y"; for (i = 0; i < 80; i++) print sin(i) "," cos(3 * i) "," sin(i) / 7 }' >line.csv
regress=("$2/skerry" cv line.csv --repeats 1 --folds 4 --trace --save-models)
"${regress[@]}" --out line-alone >/dev/null
"${mpirun[@]}" -n 2 "${regress[@]}" --out line-shared >report
same_study line-alone line-shared
grep -q 'baseline RMSE' report
