# SPDX-License-Identifier: GPL-2.0
# Suspend to RAM wipes the IBS registers and the counters of the boot CPU, and takes the others offline.
# rig: --kernels 6.12

load ../helpers/machine

@test "a session on the boot CPU samples again after suspend" {
	machine_start --cpu EPYC,ibs-caps=0x3ff
	machine_run 'modprobe perfkeep; mkfifo /tmp/awake'
	# The event stays on its CPU, so no context switch restarts the hardware.
	machine_spawn "perf record -qB --no-bpf-event -C 0 -e perfkeep_ibs//up -c 100000 -o /tmp/data \
		-- sh -c ': >/tmp/started; read line </tmp/awake; taskset -c 0 ibs_app spins 20'
		: >/tmp/done"
	machine_run wait_for test -e /tmp/started
	machine_suspend
	machine_wake
	machine_run 'echo >/tmp/awake; wait_for test -e /tmp/done'
	run machine_run 'perf script -i /tmp/data -F ip,sym | grep -c spin_a'
	# Of 12 million instructions.
	assert_output --regexp '^1[12][0-9]$'
}

@test "a recorder's hardware counter on the boot CPU counts on after suspend" {
	machine_start --cpu EPYC,pmu=on --append nmi_watchdog=0 --load recorders
	machine_run 'modprobe perfkeep; perfkeep create user -e instructions:u -C 0 --count-only'
	machine_suspend
	machine_wake
	machine_run taskset -c 0 ibs_app spins 200
	# That is 120 million instructions.
	machine_run holds user '.[1].count | . > 12e7 and . < 1e9'
}
