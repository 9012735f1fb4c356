# SPDX-License-Identifier: GPL-2.0
# rig: --kernels 6.12
# shellcheck disable=SC2016 # the guest's shell expands these

load ../helpers/machine

# Prints the seconds of the wall clock just before and after an error.
inject_between() {
	machine_run "date +%s; taskset -pc 1 \$BASHPID >/dev/null; inject_mce_and_wait --addr $1; date +%s" | xargs
}

@test "errors before and after a suspend have their own dates" {
	local first second times

	machine_start --load errors
	machine_run modprobe perfkeep hooks=0
	read -ra first < <(inject_between 0x1000)
	machine_suspend
	# The monotonic clock stands still for this long, and the wall clock does not.
	sleep 5
	machine_wake
	read -ra second < <(inject_between 0x2000)

	read -ra times < <(machine_run listed '.time[:19] + "Z" | fromdate')
	assert_equal ${#times[@]} 2
	((first[0] <= times[0] && times[0] <= first[1]))
	((second[0] <= times[1] && times[1] <= second[1] && times[1] - times[0] >= 4))
	# A suspend takes the other CPUs offline, which ends their perf events.
	assert_equal "$(machine_run first_seen_by event)" 2
}
