# SPDX-License-Identifier: GPL-2.0
# What handled machine checks before perfkeep was loaded goes on as it did.
# rig: --cpu intel --memory 768

load ../helpers/common
load ../helpers/errors

setup() {
	forget_errors
}

# What the kernel prints about one fixed record, without the time stamps.
kernel_report() {
	dmesg --clear
	inject_mce_and_wait --addr 0x5000 --tsc 77 --time 1700000000
	dmesg --notime | grep -v "events logged"
}

@test "the kernel logs an error exactly as it does without us" {
	local with

	with=$(kernel_report)
	rmmod perfkeep
	assert_equal "$(kernel_report)" "$with"
	assert_regex "$with" "ADDR 5000"
}

@test "perf record sees mce:mce_record beside us" {
	modprobe test_mce
	export -f inject_words inject_mce inject_mce_and_wait chain_is_past wait_for
	perf record -q -B -N --no-bpf-event --synth=no -a -e mce:mce_record -o /tmp/perf.data -- \
		bash -c 'inject_mce_and_wait --status 0x9400000000000152'
	run -0 perf script -i /tmp/perf.data -F trace
	# perf cannot follow the format of 7.3, and then prints the fields in decimal.
	assert_output --regexp "9400000000000152|status=$(printf %u 0x9400000000000152)"
	assert_equal "$(listed .status)" 0x9400000000000152
}

rasdaemon_has() {
	[[ $(sqlite3 -readonly /var/lib/rasdaemon/ras-mc_event.db \
		"SELECT count(*) FROM mce_record WHERE addr = $1" 2>/dev/null) == 1 ]]
}

@test "rasdaemon stores an error beside us" {
	local pid

	mkdir -p /var/lib/rasdaemon
	exec_rasdaemon &>/tmp/rasdaemon.log 3>&- &
	pid=$!
	wait_for -t 60 grep -q "Recording mce_record" /tmp/rasdaemon.log
	inject_mce --addr 0x6000
	# It drops a record while its database is being read.
	wait_for grep -q "inserted at db" /tmp/rasdaemon.log || fail "$(tail /tmp/rasdaemon.log)"
	kill -KILL $pid
	wait $pid || :
	rasdaemon_has $((0x6000))
	assert_equal "$(listed .addr)" 0x6000
}

@test "the kernel still retires the page of a recoverable error, and we show that it did" {
	local page

	page=$(free_page)
	monitor mce -b 0 7 0xbd000000000000c0 0x5 "${page}000" 0x8c
	wait_for sh -c "dmesg | grep -q 'Memory failure: $page: recovery action.*Recovered'"
	assert_regex "$(grep HardwareCorrupted /proc/meminfo)" ' 4 kB'
	wait_for sh -c 'perfkeep errors | grep -qi retired'
	assert_equal "$(listed 'select(.bank == 7) | .addr, .severity')" "${page}000 uncorrected"
}
