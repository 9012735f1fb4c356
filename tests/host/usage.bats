# SPDX-License-Identifier: GPL-2.0
# What all commands share: options, and output that cannot be written.

load ../helpers/common

to_full_disk() {
	perfkeep "$@" >/dev/full
}

@test "help that cannot be written is a failure" {
	run -1 to_full_disk errors --help
	assert_output "perfkeep: cannot write the output: No space left on device"
}

@test "a failure to write keeps its cause, whatever fails after it" {
	run -1 to_full_disk decode --json "$TOP/tests/data/decode/aer.log" /no/such /no/other
	assert_line "perfkeep: cannot write the output: No space left on device"
}

@test "a verdict that cannot be written is UNKNOWN to Nagios" {
	run -3 to_full_disk status --check
	run -1 to_full_disk status
}

@test "the unknown option is named, and not the one before it" {
	run -2 perfkeep errors --json -since 1h
	assert_output --partial "unknown option -s "
	run -2 perfkeep read --json name -xf
	assert_output --partial "unknown option -x "
	run -2 perfkeep read name --json=1
	assert_output --partial "unknown option --json=1 "
}

@test "decode has one format at a time" {
	for option in --json --csv; do
		run -2 perfkeep decode --verbose "$option" /dev/null
		assert_output --partial "exclude each other"
	done
}

@test "reserve --undo takes no size" {
	# Were it accepted, it would find no boot loader's file to remove.
	run -2 bwrap --unshare-user --ro-bind / / --tmpfs /etc/default perfkeep reserve --undo --size 8M
	assert_output --partial -- "--size does not go with --undo"
}

@test "a configured recorder that asks for help is reported as not created" {
	echo 'sched -e cs -h' >"$BATS_TEST_TMPDIR/recorders.conf"
	run -1 perfkeep create --config "$BATS_TEST_TMPDIR/recorders.conf"
	assert_output --partial "recorders.conf:1: this recorder was not created"
}

@test "the help of each command names all of its options" {
	for command in $(perfkeep --help | awk '/^  / { print $1 }'); do
		help=$(perfkeep "$command" --help)
		while read -r option; do
			[[ $help == *"--$option"* ]] || missing+=" $command --$option"
		done < <(grep -soP '"\K[a-z-]+(?=", \w+_argument)' "$TOP/utils/$command.c")
	done
	assert_equal "${missing-}" ""
}

@test "a configured recorder counts as created, though the caller ignores SIGCHLD" {
	[[ ! ${PERFKEEP_SANITIZED-} ]] || skip "the sanitized tool has the library built in"
	cd "$BATS_TEST_TMPDIR"
	cc -shared -fPIC -o device.so -x c - <<-END
		int perfkeep_device_open(void) { return 0; }
		int perfkeep_plan_create(void) { return 0; }
		int perfkeep_device_describe(void) { return -1; }
	END
	echo 'sched -e cs' >recorders.conf
	run -0 env --ignore-signal=CHLD LD_PRELOAD=./device.so perfkeep create --config recorders.conf
	assert_output ""
}
