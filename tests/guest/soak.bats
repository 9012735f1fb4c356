# SPDX-License-Identifier: GPL-2.0
# Ten minutes of everything at once, in rounds that each end with the module being unloaded.
# rig: --long --kernels 6.12 --timeout 1800 --cpu EPYC,pmu=on,ibs-caps=0x3ff
# rig: --append "nmi_watchdog=0 memmap=8M$0x30000000"

load ../helpers/common
load ../helpers/mce
load ../helpers/recorders

SOAK_SECONDS=600
ROUND_SECONDS=75
ONLINE=/sys/devices/system/cpu/cpu1/online

recorders() {
	local name=r$BASHPID options kinds=(
		"-e sched:sched_switch,irq:softirq_entry"
		"-e cpu-clock -F 50 -g --read faults --ram"
		"-e perfkeep_ibs//p -c 2000000 -g"
		"-e sched:sched_waking,task-clock -F 20 -p $$"
		"-e signal:signal_generate --filter sig>0 --freeze-on sched:sched_process_exit"
		"-e $FIRED --wait"
	)

	read -ra options <<<"${kinds[RANDOM % ${#kinds[@]}]}"
	perfkeep create "$name" "${options[@]}" --size 64K
	perfkeep read "$name" --follow >/dev/null &
	perfkeep disable "$name"
	perfkeep enable "$name"
	perfkeep save "$name" -o "/tmp/$name.data"
	# With the reader's mappings still there.
	perfkeep destroy "$name"
	kill -KILL $! 2>/dev/null || :
	wait $! || :
}

killed_readers() {
	timeout -s KILL "$((1 + RANDOM % 3))" perfkeep read steady --follow >/dev/null || (($? == 137))
	timeout -s KILL "$((1 + RANDOM % 3))" perfkeep errors --follow >/dev/null || (($? == 137))
}

pmus() {
	HOTPLUG=1 SEED=$RANDOM fuzz_pmus 400
}

hotplug_and_modules() {
	echo 0 >$ONLINE
	modprobe test_trace
	fire 1 2000
	echo 1 >$ONLINE
	# It is in use whenever a recorder has attached.
	rmmod test_trace 2>/dev/null || :
	sleep 3
}

storms() {
	inject_mce --count 200 --addr 0x100000 --step 0x40
	inject_edac --count 50
	sleep 5
}

# repeat FUNCTION SEED: until the round ends, leaving a line for each pass.
repeat() {
	RANDOM=$2
	until [[ -e /tmp/stop ]]; do
		"$1"
		echo "$1" >>/tmp/passes
	done
}

# The recorder that was there throughout still works on both CPUs, and so does the error log.
check_round() {
	local cpu

	for cpu in 0 1; do
		taskset -c $cpu sh -c 'kill -WINCH $$'
	done
	perfkeep read steady --json >/tmp/steady
	assert_equal "$(grep '"sig":28' /tmp/steady | jq -sc 'map(.cpu) | unique')" '[0,1]'
	assert_holds steady '[.[1:][].cpus_missed] | add == 0'
	inject_mce_and_wait --status 0x9400000000000152 --addr "$1"
	perfkeep errors --json 2>/dev/null | grep -q "\"addr\":\"$1\""
}

round() {
	local workers=(recorders recorders killed_readers pmus hotplug_and_modules storms)
	local jobs=() worker job

	modprobe perfkeep ram=8M@0x30000000
	perfkeep create steady -e signal:signal_generate --size 256K
	rm -f /tmp/stop
	for worker in "${workers[@]}"; do
		repeat "$worker" "$RANDOM" >"/tmp/output${#jobs[@]}" 2>&1 3>&- &
		jobs+=($!)
	done
	sleep $ROUND_SECONDS
	touch /tmp/stop
	for job in "${!jobs[@]}"; do
		wait "${jobs[job]}" || fail "${workers[job]} failed: $(tail -n 20 "/tmp/output$job")"
	done
	check_round "0x${1}00000000"
	perfkeep destroy steady
	wait_for rmmod perfkeep
	check_kernel_log
}

@test "the module outlasts a soak" {
	local rounds=0

	echo 1 >/sys/kernel/rcu_expedited
	echo 0 >/proc/sys/kernel/printk
	modprobe -a test_mce test_ras
	RANDOM=$SEED SECONDS=0
	while ((SECONDS < SOAK_SECONDS)); do
		round $((++rounds))
	done
	echo "# $rounds rounds in $SECONDS s: $(sort /tmp/passes | uniq -c | xargs)" >&3
}
