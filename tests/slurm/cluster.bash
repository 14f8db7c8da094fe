# shellcheck shell=bash
# Throwaway SLURM clusters of one node, for tests/slurm/run. The caller must be the first process
# of private PID and network namespaces: nothing can then reach the daemons, and they end with it.

# await WHAT COMMAND...: repeats COMMAND until it succeeds, and fails the test after 90 seconds.
await() {
  local what=$1 start=$SECONDS
  shift
  until "$@"; do
    ((SECONDS - start < 90)) || fail "timed out waiting for $what"
    sleep 0.2
  done
}

accepts_jobs() { sinfo -h -o %T 2>/dev/null | grep -qx idle; }

# start_site HOME: what the clusters share.
start_site() {
  local name
  site=$1
  for name in $(compgen -e); do
    if [[ $name =~ ^(SLURM|SBATCH|SQUEUE|SCANCEL|SCONTROL|SINFO)_ ]]; then unset "$name"; fi
  done
  # With 127.0.0.1 alone, the resolver takes IPv4 for unconfigured and SLURM finds no address.
  ip link set dev lo up
  ip address add 127.0.1.1/8 dev lo

  install -d -m 755 "$site"
  mungekey --create --keyfile="$site/munge.key"
  munged --foreground --force --origin=127.0.0.1 --key-file="$site/munge.key" \
    --socket="$site/munge.sock" --seed-file="$site/munge.seed" --pid-file="$site/munge.pid" \
    &>"$site/munge.log" &
  await munged test -S "$site/munge.sock"
}

# start_cluster NAME PORT SETTING...: its configuration is $site/NAME/slurm.conf.
start_cluster() {
  local name=$1 port=$2 home=$site/$1
  shift 2
  local -x SLURM_CONF=$home/slurm.conf
  install -d -m 755 "$home" "$home/controller" "$home/node"
  printf '%s\n' "$@" \
    "ClusterName=$name" SlurmUser=root 'SlurmctldHost=localhost(127.0.0.1)' \
    "SlurmctldPort=$port" "SlurmdPort=$((port + 1))" \
    "AuthInfo=socket=$site/munge.sock,cred_expire=5" \
    "StateSaveLocation=$home/controller" "SlurmctldPidFile=$home/controller.pid" \
    "SlurmdSpoolDir=$home/node" "SlurmdPidFile=$home/node.pid" \
    MailProg=/bin/true ProctrackType=proctrack/pgid \
    SelectType=select/cons_tres SelectTypeParameters=CR_CPU SlurmdParameters=config_overrides \
    SchedulerParameters=sched_interval=1,batch_sched_delay=0,sched_min_interval=0 \
    'NodeName=worker NodeAddr=127.0.0.1 NodeHostname=localhost CPUs=8 RealMemory=8192' \
    'PartitionName=tests Nodes=worker Default=YES State=UP' \
    'PartitionName=other Nodes=worker State=UP' >"$SLURM_CONF"
  slurmctld -D &>"$home/controller.log" &
  slurmd -D -N worker &>"$home/node.log" &
  await "the node of $name" accepts_jobs
}

is_listening() { [[ -n $(ss -Hltn "sport = :$1") ]]; }

# --clusters finds a cluster through slurmdbd. Sets $accounting to the settings that lead there.
start_accounting() {
  local -x SLURM_CONF=$site/slurm.conf
  mkdir "$site/database"
  mariadbd --no-defaults --user=root --datadir="$site/database" --socket="$site/database.sock" \
    --skip-grant-tables --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 \
    &>"$site/database.log" &
  await 'the database' test -S "$site/database.sock"
  printf '%s\n' SlurmUser=root DbdHost=localhost "AuthInfo=socket=$site/munge.sock" \
    "PidFile=$site/slurmdbd.pid" StorageType=accounting_storage/mysql StorageHost=127.0.0.1 \
    >"$site/slurmdbd.conf"
  chmod 600 "$site/slurmdbd.conf"
  slurmdbd -D &>"$site/slurmdbd.log" &
  await slurmdbd is_listening 6819
  # shellcheck disable=SC2034  # for the caller
  accounting=(AccountingStorageType=accounting_storage/slurmdbd AccountingStorageHost=localhost
    "AccountingStoragePass=$site/munge.sock")
}
