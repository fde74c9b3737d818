#!/usr/bin/env bash
# Usage: launch_test.sh BIN [MPIRUN]
# A single task never needs MPI, and tasks that cannot share a study say why and write nothing.
# Without MPIRUN, the build is one without MPI.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
make_scratch
cd "$scratch"
unset "${!SLURM_@}" "${!PMI@}" "${!OMPI_COMM_@}" SKERRY_ALONE
export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
bin=$1 launcher=${2:-}
step=(SLURM_JOBID=1 SLURM_JOB_ID=1 SLURM_STEP_ID=0 SLURM_STEPID=0 SLURM_NODELIST=localhost)

# works [VARIABLE=VALUE...] COMMAND...
works() {
  env "$@" --out study >/dev/null 2>error || fail "$* failed: $(cat error)"
  grep -q '"ranks": 1' study/study.json
  rm -r study
}

# refuses CAUSE [VARIABLE=VALUE...] COMMAND...
refuses() {
  local code=0
  env "${@:2}" --out study >output 2>error || code=$?
  [[ $code == 2 && ! -e study && ! -s output && $(wc -l <error) == 1 ]] ||
    fail "${*:2} gave exit code $code and: $(cat error)"
  grep -q -- "$1.*--alone" error || fail "${*:2} did not give the cause and remedy: $(cat error)"
}

check_variables() {
  works "${step[@]}" PMI_RANK=0 "$@"
  works "${step[@]}" PMI_RANK=0 PMI_SIZE=1 "$@"
  works "${step[@]}" PMIX_RANK=0 PMIX_NAMESPACE=job SLURM_STEP_NUM_TASKS=1 "$@"
  works PMI_RANK=1 PMI_SIZE=2 "$@" --alone
  works PMI_RANK=1 PMI_SIZE=2 SKERRY_ALONE=1 "$@"
  refuses PMI_SIZE=2 PMI_RANK=0 PMI_SIZE=2 "$@"
  refuses PMI_RANK=3 PMI_RANK=3 "$@"
  refuses SLURM_STEP_NUM_TASKS=4 "${step[@]}" SLURM_STEP_NUM_TASKS=4 "$@"
}

# shellcheck disable=SC2016 # The launched shell expands these.
check_launches() {
  local mpirun=("$launcher" --oversubscribe --bind-to none --mca btl "self,vader")
  "${mpirun[@]}" -n 1 sh -c '"$@" --out first && "$@" --out second' sh "$@" >/dev/null
  diff <(untimed first/runs.csv) <(untimed second/runs.csv)
  rm -r first second

  # Tasks that run alone leave MPI's one start to a later command.
  "${mpirun[@]}" -n 2 sh -c '"$@" --alone --out "own$PMIX_RANK" && "$@" --out first &&
    "$@" --out second' sh "$@" >/dev/null 2>error && fail "MPI was started twice"
  grep -q 'an earlier command.*its own mpirun' error || fail "no remedy in: $(cat error)"
  [[ ! -e second ]] || fail "the refused command wrote a folder"
  grep -q '"ranks": 2' first/study.json
  for own in own0 own1; do diff <(untimed first/runs.csv) <(untimed $own/runs.csv); done
  rm -r first own0 own1

  # Open MPI ends the process here, unless it was built with Slurm's PMI. The pipe waits for our line.
  env "${step[@]}" PMI_RANK=0 PMI_SIZE=2 "$@" --out study 2>&1 | cat >error &&
    fail "a task that could not join ran the study"
  [[ ! -e study ]] || fail "a task that could not join wrote a folder"
  grep -q -- 'PMI_SIZE=2.*--alone' error || fail "no remedy in: $(cat error)"
}

cv=("$bin/skerry" cv "$root/datasets/cancer.csv" --method rprop --folds 2 --repeats 1)
table=("$bin/table-switching" --benchmark_filter=cancer/backprop --runs 2)
for check in check_variables ${launcher:+check_launches}; do
  "$check" "${cv[@]}" --threads 1 --set max-epochs=5
  "$check" "${table[@]}" --threads 1 --set max-epochs=5
done
