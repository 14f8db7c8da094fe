#!/bin/bash
# Computes one shard. The argument is the shard that array index 0 stands for.
# You may edit this file: `isodeck slurm resume` submits it as it is.
#SBATCH --cpus-per-task=1
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
#SBATCH --open-mode=append

# USR1 warns of the time limit, and reaches only this shell. The solver then saves its work, and the
# task goes back in the queue. After TERM (cancelled or pre-empted) that is for SLURM to decide.
solver='' warned=''
trap 'warned=yes; [[ -z $solver ]] || kill -USR1 "$solver"' USR1
trap 'warned=; [[ -n $solver ]] || exit 143; kill -TERM "$solver"' TERM

supervise() {
  set +e +o posix  # whatever the set-up chose
  local status=3
  if [[ -z $warned ]]; then
    "$@" &
    solver=$!
    while kill -0 "$solver" 2>/dev/null; do wait "$solver"; done
    wait "$solver"
    status=$?
    solver=''
  fi
  ((status != 0)) || return 0
  if [[ -n $warned ]] && ((status == 3 || status > 128)); then
    scontrol requeue "${SLURM_ARRAY_JOB_ID:-$SLURM_JOB_ID}${SLURM_ARRAY_TASK_ID:+_$SLURM_ARRAY_TASK_ID}"
  fi
  exit "$status"
}

isodeck=isodeck
shard=$((${1:-0} + SLURM_ARRAY_TASK_ID))
stem=shards/8f35157ecb56cc82.$shard-of-2
[[ ! -e $stem.json ]] || exit 0

supervise "$isodeck" enumerate -n 5 --seed 1 \
  --checkpoint "$stem.checkpoint" --checkpoint-every 300 \
  --shard "$shard/2" --format json -o "$stem.partial"

# Only a finished shard gets the name that the merge looks for.
mv -- "$stem.partial" "$stem.json"
