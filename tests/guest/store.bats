# SPDX-License-Identifier: GPL-2.0
# Each error is listed once, whichever sources have it and whatever befalls the daemon.

load ../helpers/common
load ../helpers/respond

UNCORRECTED=0xb400000000000151

setup() {
	modprobe perfkeep
	# The first test is of a machine that never had a store.
	[[ ! -e $STORE ]] || perfkeep purge --all
}

teardown() {
	kill_daemon
	rm -f /etc/perfkeep/perfkeep.conf
	! mountpoint -q "${STORE%/*}" || umount "${STORE%/*}"
}

@test "with no daemon and no store, an error in both logs is listed once, under a lasting id" {
	run --separate-stderr -0 perfkeep errors
	assert_output ''
	assert_regex "$stderr" 'no hardware errors are known.*could go unseen.*virtual'

	inject_mce_and_wait --addr 0x1000
	inject_mce_and_wait --addr 0x2000 --tsc 0 --count 2
	wait_for printed 0x2000
	assert_equal "$(listed '.addr, .origin')" '0x1000 error-log 0x2000 error-log 0x2000 error-log'
	ids=$(listed .id)
	assert [ ! -e "$STORE" ]

	perfkeep daemon --drain
	assert stored 3
	assert_equal "$(listed .id)" "$ids"
	assert_equal "$(sql 'SELECT count(DISTINCT id) FROM errors')" 3
	reload_perfkeep
	assert_equal "$(listed .id)" "$ids"
}

@test "--follow prints each error as it comes, once, beside a daemon" {
	start_daemon
	inject_mce --addr 0x1000
	wait_for stored 1
	perfkeep errors --follow --json >/tmp/followed 3>&- &
	wait_for grep -q '"0x1000"' /tmp/followed
	for address in 0x2000 0x3000; do
		inject_mce --addr "$address"
		wait_for grep -q "\"$address\"" /tmp/followed
	done
	# The kernel log's copies have had their time to show up.
	wait_for stored 3 'seen = 3'
	inject_mce --addr 0x4000
	wait_for grep -q '"0x4000"' /tmp/followed
	kill $!
	wait $! || :
	assert_equal "$(jq -rs 'map(.addr) | join(" ")' /tmp/followed)" '0x1000 0x2000 0x3000 0x4000'
}

@test "kill -9 at random points in a storm loses and repeats nothing" {
	RANDOM=${SEED:-1}
	for round in 1 2 3 4 5 6; do
		spawn_daemon
		((round % 2)) || wait_for daemon_waits
		inject_mce --count 250 --addr $((round << 24)) --step 64
		sleep "0.$((RANDOM % 50))"
		kill_daemon
	done
	assert_equal "$(listed .count --summary)" 1500
	start_daemon
	stop_daemon
	assert_equal "$(sql 'SELECT count(*), count(DISTINCT addr) FROM errors')" '1500|1500'
	assert_equal "$(sql 'PRAGMA integrity_check')" ok
}

@test "a reader does not hold the daemon up; for a writer it waits, says why, and catches up" {
	start_daemon
	coproc sqlite3 "$STORE" 3>&-
	echo 'BEGIN; SELECT count(*) FROM errors;' >&"${COPROC[1]}"
	read -r -u "${COPROC[0]}"
	inject_mce --count 10 --addr 0x1000 --step 64
	wait_for stored 10

	echo 'COMMIT; PRAGMA busy_timeout = 60000; BEGIN EXCLUSIVE; SELECT 1;' >&"${COPROC[1]}"
	read -r -u "${COPROC[0]}" && read -r -u "${COPROC[0]}"
	inject_mce --count 10 --addr 0x2000 --step 64
	wait_for daemon_said 'another program holds the database locked'
	assert_equal "$(listed .count --summary)" 20
	echo .quit >&"${COPROC[1]}"
	wait_for daemon_said 'caught up'
	assert stored 20
}

# As from cron, beside the daemon's own responder.
lag_is_shown() {
	perfkeep respond && grep -q '^perfkeep_store_lag_seconds [1-9]' "$textfile"
}

@test "on a full disk the daemon, status and the textfile say so; it catches up once there is room" {
	cp -a "${STORE%/*}" /tmp/kept
	mount -t tmpfs -o size=4M tmpfs "${STORE%/*}"
	cp -a /tmp/kept/. "${STORE%/*}"
	textfile=${STORE%/*}/perfkeep.prom
	configure "textfile = $textfile"
	start_daemon
	wait_for test -s "$textfile"
	run ! dd if=/dev/zero "of=${STORE%/*}/filler" bs=64K
	inject_mce --count 300 --addr 0x1000 --step 64
	wait_for daemon_said 'the disk is full'
	assert_equal "$(listed .count --summary)" 300
	run perfkeep status
	assert_line --regexp '^degraded +store +its disk is full'
	wait_for lag_is_shown
	run -1 modprobe -r perfkeep
	assert_output --partial 'the module stays'

	rm "${STORE%/*}/filler"
	wait_for daemon_said 'caught up'
	stop_daemon
	assert stored 300
}

@test "modprobe -r drains the log first, with or without a daemon" {
	inject_mce --count 200 --irqs-off 1 --addr 0x10000 --step 64
	modprobe -r perfkeep
	assert [ ! -e /dev/perfkeep ]
	assert stored 200

	modprobe perfkeep
	start_daemon
	inject_mce --count 200 --irqs-off 1 --addr 0x20000 --step 64
	modprobe -r perfkeep
	assert [ ! -e /dev/perfkeep ]
	wait_for daemon_said degraded
	stop_daemon
	assert stored 400
}

@test "without the module the kernel log serves, and the daemon takes the module up when it comes" {
	rmmod perfkeep
	inject_mce_and_wait --addr 0x1000 --tsc 0 --count 2
	wait_for printed 0x1000
	run --separate-stderr -0 perfkeep errors --json
	assert_regex "$stderr" 'degraded.*module is not loaded.*modprobe perfkeep'
	ids=$(jq -rs 'map(.id) | join(" ")' <<<"$output")

	start_daemon
	assert daemon_said degraded
	inject_mce --addr 0x2000
	wait_for stored 3
	modprobe perfkeep
	wait_for daemon_said 'recording from its error log'
	inject_mce_and_wait --addr 0x2000
	stop_daemon
	assert_equal "$(listed '.addr, .origin')" '0x1000 kmsg 0x1000 kmsg 0x2000 kmsg 0x2000 error-log'
	assert_regex "$(listed .id)" "^$ids "
}

@test "what a program writes to the kernel log is no error" {
	rmmod perfkeep
	echo 'mce: [Hardware Error]: CPU 0: Machine Check: 0 Bank 4: b200000000070f0f' >/dev/kmsg
	assert_equal "$(listed .status)" ''
}

echo_is_listed() {
	[[ $(listed 'select(.addr == "0x7000").dimm') == DIMM_E1 ]]
}

@test "other sources are listed once too, and an echo that comes after its error was stored joins it" {
	local others='select(.addr != "0x1000") | .source, .dimm'

	modprobe test_ras
	start_daemon
	# The first error holds the chain up, and with it the second's echo.
	stall_decode_chain
	inject_mce --addr 0x1000
	inject_mce --vendor 0 --cpuid 0x50654 --bank 7 --status 0x9c00004000010090 --addr 0x7000 --misc 0x8c
	wait_for stored 2
	stop_daemon
	echo 1 >/sys/module/test_ras/parameters/echo
	echo 0 >/sys/module/test_mce/parameters/stall
	wait_for echo_is_listed
	rmmod test_ras
	# The write fails if the page is one that the kernel cannot give up.
	inject_memory_failure 0x30000 || :
	assert_equal "$(listed "$others")" 'mce DIMM_E1 memory-failure null'
	perfkeep daemon --drain
	assert_equal "$(listed "$others")" 'mce DIMM_E1 memory-failure null'
	assert_equal "$(listed .source --source memory-failure)" memory-failure
}

@test "ack clears the alert and no count; what purge deleted stays away" {
	inject_mce_and_wait --addr 0x1000
	inject_mce_and_wait --addr 0x2000 --status "$UNCORRECTED"
	perfkeep daemon --drain
	run perfkeep status
	assert_output --partial 'not yet acknowledged'
	run -0 perfkeep ack "$(listed .id --severity uncorrected)"
	assert_output '1 error acknowledged'
	run perfkeep status
	refute_output --partial 'not yet acknowledged'
	assert_equal "$(listed .addr --unacknowledged)" 0x1000

	start_daemon
	inject_mce_and_wait --addr 0x3000
	run -0 perfkeep purge --before "$(listed .time --severity uncorrected)"
	assert_output '1 error purged'
	inject_mce_and_wait --addr 0x4000
	stop_daemon
	assert_equal "$(listed .addr)" '0x2000 0x3000 0x4000'
}

@test "the group reads the store, others are told the cure, and anyone reads a copy" {
	start_daemon
	inject_mce --addr 0x1000
	wait_for stored 1
	run -0 as_user member perfkeep errors --json --store "$STORE"
	assert_output --partial '"0x1000"'
	stop_daemon
	run -0 as_user member perfkeep errors --json --store "$STORE"
	assert_output --partial '"0x1000"'
	run -1 as_user member perfkeep purge --all
	assert_output --partial 'writing needs root'
	run -1 as_user nobody perfkeep errors
	assert_output --partial 'usermod -aG perfkeep'
	refute_output --partial 'no hardware errors'

	install -D -m 444 "$STORE" /tmp/copy/errors.db
	run -0 as_user nobody perfkeep errors --json --store /tmp/copy/errors.db
	assert_output --partial '"0x1000"'
}

@test "an idle daemon never wakes, and has one capability" {
	start_daemon
	inject_mce --addr 0x1000
	wait_for stored 1
	wait_for daemon_is_idle
	assert_equal "$(getpcaps "$daemon")" "$daemon: cap_syslog=ep"
	run -1 perfkeep daemon
	assert_output --partial "another daemon is running, as process $daemon"
}

@test "a damaged store is set aside, and recording goes on" {
	reload_perfkeep
	inject_mce --addr 0x77000
	perfkeep daemon --drain
	rm "$STORE"-*
	dd if=/dev/urandom "of=$STORE" bs=4096 seek=1 count=12 conv=notrunc
	damaged=$(md5sum <"$STORE")
	run -1 perfkeep errors --json --since -1min
	assert_output --regexp 'the store is damaged.*"0x77000"'

	start_daemon
	assert daemon_said 'set aside'
	assert_equal "$(cat "$STORE".damaged-*[0-9] | md5sum)" "$damaged"
	inject_mce --addr 0x78000
	wait_for stored 1 "addr = 0x78000"
	assert stored 1 "addr = 0x77000"
}

@test "a gap counts only what the store lacks, and is stored; the bound sheds no count" {
	reload_perfkeep
	inject_mce --addr 0x1000 --status "$UNCORRECTED"
	inject_mce --count 500 --irqs-off 1 --addr 0x100000 --step 64
	perfkeep daemon --drain
	inject_mce --count 14000 --irqs-off 1 --addr 0x1000000 --step 64
	before=$(listed '.count // .lost' --summary)
	assert_equal $((${before// /+})) 14501

	perfkeep daemon --drain --max-size 1M
	rmmod perfkeep
	assert_equal "$(listed '.count // .lost' --summary)" "$before"
	assert_equal "$(sql 'SELECT DISTINCT cause FROM gaps ORDER BY 1' | xargs)" 'overwritten shed'
	assert_equal "$(sql 'SELECT sum(ifnull(count, lost)) FROM history')" 14501
	assert stored 1 "addr = 0x1000"
	assert stored 1 "addr = $((0x1000000 + 13999 * 64))"
	assert [ "$(stat -c %s "$STORE")" -le $((1100 * 1024)) ]
}
