# SPDX-License-Identifier: GPL-2.0
# Creating and controlling recorders.

load ../helpers/common
load ../helpers/mce
load ../helpers/recorders

setup_file() { modprobe -a perfkeep test_trace; }
teardown() { destroy_recorders; }

@test "the ioctls refuse what they must, with the right errno" {
	assert_tap recorder_abi
}

@test "a recorder takes every hit, none while it is disabled, and pins the module" {
	perfkeep create r -e 'test_tr*:test_f?red' --disabled
	fire 1 3
	perfkeep enable r
	fire 1 100
	perfkeep disable r
	fire 1 7
	assert_holds r '.[0].state == "disabled" and .[0].records == 100 and .[1].count == 100'
	run ! rmmod perfkeep
	run modprobe -r perfkeep
	assert_failure
	assert_output --partial 'then run: perfkeep destroy r'
}

@test "filters compare numbers and every kind of string" {
	local events=() expected=() count filter

	while read -r count filter; do
		events+=(-e "$FIRED" --filter "$filter")
		expected+=("$count")
	done <<-'EOF'
		10 number < 0
		13 tiny <= -3 || tiny > 7
		1 half == -1
		10 half >= 0xff00
		10 number & 1 && text == "abc"
		2 text == "abcdefg"
		23 relative ~ "ab*"
		2 fixed == "abcd"
		2 fixed ~ "*d" && text !~ "*d"
		21 fixed != "abcd"
		4 !(number < 9 || number > 101) && comm ~ "ba*" && cpu < 2 && common_pid > 1
		3 number == 1 || number == 2 && text == "no" || number >= 100
		0 text == "ab"
	EOF
	perfkeep create r "${events[@]}"
	fire -10 10 abc
	fire 100 101 abcdefg
	assert_equal "$(facts r '[.[1:][].count | tostring] | join(" ")')" "${expected[*]}"
	assert_holds r '.[0].records == ([.[1:][].count] | add)'
}

@test "a period counts the hits that pass the filter" {
	perfkeep create r -e "$FIRED" --filter 'number > 50' -c 10 -C 0
	perfkeep create n -e "$FIRED" --filter 'number > 50' --count-only -C 0
	taskset 1 bash -c "echo 1 150 x >/sys/module/test_trace/parameters/fire"
	taskset 2 bash -c "echo 1 150 x >/sys/module/test_trace/parameters/fire"
	assert_holds r '.[0].records == 10 and .[1].count == 100'
	assert_holds n '.[0].records == 0 and .[1].count == 100'
}

@test "-p follows old and new threads and children, and nobody else" {
	local call=syscalls:sys_enter_getppid

	coproc recorder_work family 25
	read -r <&"${COPROC[0]}"
	perfkeep create r -e "$call" -p "$COPROC_PID"
	perfkeep create n -e "$call,task-clock" -p "$COPROC_PID" --count-only
	for state in enable disable enable; do
		perfkeep "$state" r n
		echo >&"${COPROC[1]}"
		read -r <&"${COPROC[0]}"
	done
	echo | recorder_work family 25
	kill "$COPROC_PID"
	assert_holds r '.[0].records == 200 and .[1].count == 200'
	assert_holds n '.[1].count == 200 and .[2].count > 0'
}

@test "software events, PMUs of sysfs and modifiers" {
	perfkeep create r -e cpu-clock/freq=200/u,faults/period=1/
	perfkeep create n -e 'msr/tsc/,msr/event=0x0,name=raw/' --count-only
	recorder_work spin 200
	assert_holds r '.[0].records > .[2].count - 200 and .[2].count > 10'
	assert_holds n '.[1].count > 0 and .[2].event == "raw" and .[2].count > 0'
}

@test "a refusal names its cause" {
	refused 'did you mean sched:sched_switch?' -e sched:sched_swich
	refused 'cycles: this machine has no such counter' -e cycles
	refused 'msr/tsc/: its PMU cannot sample it' -e msr/tsc/
	refused "has no field 'numbr'; it has tiny, number," -e "$FIRED" --filter 'numbr > 1'
	refused "'text' is text" -e "$FIRED" --filter 'text == 1'
	refused "'tiny' is too small" -e "$FIRED" --filter 'tiny == 300'
	refused "'words' is not one of its numbers" -e "$FIRED" --filter 'words == 1'
	refused 'there is no CPU 7' -e cpu-clock -C 0,7
	refused 'children inherit' -e cpu-clock --read faults -p 1
	refused 'max_timer_rate' -e cpu-clock -F 90000
}

@test "a trigger freezes the recorder as its last record, and enable thaws it" {
	perfkeep create r -e "$FIRED" --filter 'number != 40' --freeze-on "$FIRED" --filter 'number == 40'
	fire 1 100
	assert_holds r ".[0] | .state == \"frozen\" and .frozen_by == \"$FIRED\" and .records == 40"
	perfkeep enable r
	fire 1 5
	assert_holds r '.[0] | .state == "running" and .records == 45'
}

@test "an uncorrected machine check freezes those that ask, and a corrected one none" {
	perfkeep create m -e "$FIRED" --freeze-on mce
	perfkeep create o -e "$FIRED" --freeze-on oops
	inject_mce_and_wait
	assert_holds m '.[0].state == "running"'
	inject_mce_and_wait --status 0xb000000000000151
	assert_holds m '.[0].frozen_by == "mce"'
	assert_holds o '.[0].state == "running"'
}

@test "a runaway recorder is throttled, and every dropped record is counted" {
	echo 1000 >"$PARAMETERS/max_record_rate"
	perfkeep create r -e "$FIRED"
	fire 1 20000
	wait_for holds r '.[0].records + .[0].lost_by_cause.throttled == 20000'
	echo 2000000 >"$PARAMETERS/max_record_rate"
	assert_holds r '.[0] | .throttles > 0 and .throttled_records == .lost and .lost > 0'
	run perfkeep stat r
	assert_output --partial 'It was throttled'
}

@test "what a CPU dropped just before it went offline is counted" {
	echo 10 >"$PARAMETERS/max_record_rate"
	perfkeep create r -e irq:softirq_entry,irq_vectors:* -C 1
	taskset 2 bash -c 'echo 0 >/sys/devices/system/cpu/cpu1/online'
	perfkeep disable r
	run facts r '.[0].records + .[0].lost - ([.[1:][].count] | add)'
	echo 1 >/sys/devices/system/cpu/cpu1/online
	echo 2000000 >"$PARAMETERS/max_record_rate"
	assert_output 0
}

@test "a CPU that comes online is recorded" {
	echo 0 >/sys/devices/system/cpu/cpu1/online
	perfkeep create r -e "$FIRED" --read faults
	perfkeep create p -e "$FIRED" -p $$
	echo 1 >/sys/devices/system/cpu/cpu1/online
	taskset 2 bash -c "echo 1 9 x >/sys/module/test_trace/parameters/fire"
	assert_holds r '.[0].records == 9'
	assert_holds p '.[0].records == 9'
}

@test "CAP_PERFMON is needed, and is enough" {
	local capable=(setpriv --reuid nobody --regid perfkeep --clear-groups --inh-caps +perfmon --ambient-caps +perfmon)

	chgrp perfkeep /dev/perfkeep
	"${capable[@]}" perfkeep create r -e "$FIRED" --filter 'half > 2 && relative == "x"'
	fire 1 5
	assert_holds r '.[0].records == 3'
	for command in 'create s -e cpu-clock' 'disable r' 'destroy r'; do
		# shellcheck disable=SC2086
		run as_user member perfkeep $command
		assert_failure
		assert_output --partial CAP_PERFMON
	done
	run unshare -Ur perfkeep create s -e cpu-clock
	assert_output --partial CAP_PERFMON
}

@test "another module's recorder cannot be disabled or destroyed" {
	modprobe perfkeep_example
	run perfkeep disable signals
	assert_output --partial 'another kernel module'
	run perfkeep destroy signals
	rmmod perfkeep_example
	assert_output --partial 'another kernel module'
}

@test "a configured tracepoint waits for its module, and sees that module's init" {
	rmmod test_trace
	printf '%s\r\n' '# late' "w -e $FIRED \\" "  --filter 'text == \"init\"'" 'bad --nonsense' \
		"f -e $FIRED --filter 'nothing > 1'" >"$BATS_TEST_TMPDIR/conf"
	run perfkeep create --config "$BATS_TEST_TMPDIR/conf"
	assert_failure
	assert_output --partial 'conf:4: this recorder was not created'
	assert_holds w '.[1].state == "waiting"'
	run ! modprobe test_trace fail=1
	assert_holds w '.[1].state == "waiting" and .[0].records == 1'
	modprobe test_trace
	fire 1 3
	assert_holds w '.[1].state == null and .[0].records == 2 and .[1].count == 2'
	assert_holds f '.[1].state == "failed"'
}

@test "a tracepoint whose module is being unloaded is waited for too" {
	local linger=/sys/module/test_trace/parameters/linger

	echo 1 >$linger
	rmmod test_trace 3>&- &
	wait_for grep -q going /sys/module/test_trace/initstate
	run perfkeep create w -e "$FIRED" --wait
	echo 0 >$linger
	wait $!
	modprobe test_trace
	assert_success
	assert_holds w '.[1].state == null and .[0].records == 1'
}

# Last, since the dying task keeps a lock of test_trace.
@test "an oops freezes those that ask" {
	skip_on debug "an oops stops lockdep, and pins the modules that the scan for leaks must unload"
	allow_kernel_warning 'kernel BUG|Oops|exited with'
	echo 0 >/proc/sys/kernel/panic_on_oops
	perfkeep create o -e sched:sched_switch --freeze-on oops,mce
	perfkeep create r -e sched:sched_switch
	echo 0 >/proc/sys/kernel/panic_on_oops
	# The allowance is for the log; the console is judged apart from it.
	echo 0 >/proc/sys/kernel/printk
	run ! bash -c 'echo 1 >/sys/module/test_trace/parameters/oops'
	assert_holds o '.[0].frozen_by == "oops"'
	assert_holds r '.[0].state == "running"'
}
