#!/usr/bin/env bash
# Runs a command beside a Slurm of one node, which has its own key and folder and ends with the command.
# It needs root, and Debian's slurm-wlm.
set -euo pipefail

state=$(mktemp -d)
chmod 755 "$state"
daemons=()
stop() {
    scancel --me 2>/dev/null || true
    kill "${daemons[@]}" 2>/dev/null || true
    wait
    rm -rf "$state"
}
trap stop EXIT

export SLURM_CONF=$state/slurm.conf SWEEPSCOPE_TEST_SLURM=1
node=$(hostname -s)
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$node(127.0.0.1)
SlurmctldPort=16817
SlurmdPort=16818
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$state/munge.socket
SlurmUser=root
StateSaveLocation=$state/controller
SlurmdSpoolDir=$state/node
SlurmctldPidFile=$state/controller.pid
SlurmdPidFile=$state/node.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
PreemptType=preempt/partition_prio
PreemptMode=CANCEL
ReturnToService=2
KillWait=10
NodeName=$node NodeAddr=127.0.0.1 CPUs=2 State=UNKNOWN
PartitionName=main Nodes=$node Default=YES MaxTime=INFINITE PriorityTier=1
PartitionName=urgent Nodes=$node MaxTime=INFINITE PriorityTier=2 PreemptMode=OFF
CONF

mkdir "$state/controller" "$state/node"
mungekey --create --keyfile "$state/munge.key"
munged --foreground --force --key-file "$state/munge.key" --socket "$state/munge.socket" \
    --pid-file "$state/munge.pid" --seed-file "$state/munge.seed" >"$state/munge.log" 2>&1 &
daemons+=($!)
for daemon in slurmctld slurmd; do
    sleep 1
    "$daemon" -D >"$state/$daemon.log" 2>&1 &
    daemons+=($!)
done
for _ in {1..30}; do
    [[ $(sinfo --noheader --partition main --format %t 2>/dev/null) != idle ]] || break
    sleep 1
done
if ! timeout 60 srun true; then
    tail -n 20 "$state"/*.log >&2
    exit 1
fi

"$@"
