# SPDX-License-Identifier: GPL-2.0
# Recorders start at boot, and those in reserved RAM outlive a panic and the reset.
# rig: --kernels 6.12
# shellcheck disable=SC2016 # the guest's shell expands these

load ../helpers/machine

setup_file() {
	export OTHER=7.3
	[[ $KERNEL != 7.3 ]] || OTHER=6.1
	machine_start --append 'memmap=4M$0x20000000 perfkeep.ram=4M@0x20000000' --also $OTHER \
		--load recorders --systemd
}

wait_for_recorder() {
	machine_run 'wait_for perfkeep stat box >/dev/null 2>&1
		wait_for test -e /var/lib/perfkeep/kallsyms-$(</proc/sys/kernel/random/boot_id)'
}

@test "udev and systemd start the configured recorders when the module is loaded" {
	machine_run 'mkdir -p /etc/perfkeep
		echo "box --ram -e signal:signal_generate/call-graph=fp/ --filter \"sig == 28\"" >/etc/perfkeep/recorders.conf
		sync; modprobe -r perfkeep; modprobe perfkeep'
	wait_for_recorder
}

@test "the next boot starts it again, and reads the last one's under another kernel" {
	machine_run bash -c 'for i in 1 2 3; do kill -28 $$; done'
	machine_next_kernel "$OTHER"
	machine_crash 'echo c >/proc/sysrq-trigger'
	wait_for_recorder
	machine_run holds box '.[0].state == "running"'
	machine_run holds box@-1 '.[0] | .frozen_by == "panic" and .records >= 3'

	run machine_run 'perfkeep read box --boot -1 --json | jq -c "select(.comm == \"bash\")" | tail -n 1'
	assert_equal "$(jq .fields.sig <<<"$output")" 28
	assert_output --partial __x64_sys_kill
	run machine_run perfkeep enable box@-1
	assert_output --partial 'earlier boot'
}

@test "the oldest boot's gives way, and none does to a recorder that cannot fit" {
	machine_crash 'kill -28 $$; echo c >/proc/sysrq-trigger'
	wait_for_recorder
	run machine_run perfkeep create big --ram -e cpu-clock --size 1M
	assert_failure
	assert_output --partial 'KiB of reserved RAM'
	run machine_run 'perfkeep list --json | jq -r .name | sort | xargs'
	assert_output 'box box@-1 mce'
	machine_run holds box@-1 '.[0].records >= 1'
	assert_equal "$(machine_run 'ls /var/lib/perfkeep/kallsyms-* | wc -l')" 2
}

@test "none gives way to a recorder that perf refuses, or while it is being read" {
	machine_run perfkeep destroy box
	run machine_run perfkeep create big --ram -e cycles --size 256K
	assert_output --partial 'no such counter'
	run machine_run hold_device box@-1 perfkeep create big --ram -e cpu-clock --size 256K
	assert_output --partial 'KiB of reserved RAM'
	machine_run holds box@-1 '.[0].records >= 1'
	machine_run perfkeep create big --ram -e cpu-clock --size 256K
	machine_run '! perfkeep stat box@-1 2>/dev/null'
}

@test "one that was destroyed does not come back" {
	run machine_run 'perfkeep destroy big; rm /etc/perfkeep/recorders.conf
		modprobe -r perfkeep; modprobe perfkeep; perfkeep list --json | jq -r .name'
	assert_output mce
}
