# SPDX-License-Identifier: GPL-2.0
# What the other guest tests take for granted.
# rig: --cpu both --kernels 6.12

load ../helpers/common

@test "the guest runs the kernel and the processor that were asked for" {
	local -A vendor=([amd]=AuthenticAMD [intel]=GenuineIntel)

	assert_regex "$(uname -r)" "^$KERNEL\..*${FLAVOUR:+-$FLAVOUR}"
	grep -q "${vendor[$CPU]}" /proc/cpuinfo
}

@test "the module and the tool are installed" {
	modprobe perfkeep
	run perfkeep --version
	assert_output --partial "$(</sys/module/perfkeep/version)"
	rmmod perfkeep
}

@test "the guest reaches its own monitor" {
	run monitor info status
	assert_output "VM status: running"
}

@test "there is a user in the group perfkeep, and one outside it" {
	assert_equal "$(as_user member id -Gn)" "member perfkeep"
	assert_equal "$(as_user nobody id -Gn)" nogroup
}

@test "the emulator keeps operands out of the flags" {
	assert_equal $(($(rig_flags) >> 22)) 0
}
