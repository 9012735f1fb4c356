# SPDX-License-Identifier: GPL-2.0
# perfkeep decode, as people use it.

load ../helpers/common
load ../helpers/decode

# watchdog CPU TIME [APIC]
watchdog() {
	echo "mce: [Hardware Error]: CPU $1: Machine Check: 0 Bank 5: bea0000000000108"
	echo "mce: [Hardware Error]: TSC 0 ADDR 1ffff81000000 SYND 4d000000 IPID 500b000000000"
	echo "mce: [Hardware Error]: PROCESSOR 2:a20f10 TIME $2 SOCKET 0 APIC ${3:-0} microcode a201009"
}

# edac DAY LABEL COUNT [PAGE]
edac() {
	printf '2024-03-%02dT10:00:00Z db1 kernel: EDAC MC0: %d CE read error on %s' "$1" "$3" "$2"
	printf ' (channel:0 slot:0 page:%#x offset:0x0 grain:64 syndrome:0x0)\n' "${4:-$1}"
}

@test "registers are decoded from the command line" {
	run fields '.severity, .class, .unit, .channel, .status' --vendor AMD --bank 17 \
		--status 0x9C2040000000011B --ipid 9600150f00
	assert_output "corrected memory UMC 1 0x9c2040000000011b"
}

@test "wrong usage names the cause" {
	run -2 perfkeep decode --status 9c00
	assert_output --partial "--vendor"
	run -2 perfkeep decode --vendor via --status 9c00
	assert_output --partial "unknown vendor 'via'"
	run -2 perfkeep decode --vendor amd --status 19c2040000000011b
	assert_output --partial "at most 64 bits"
	run -2 perfkeep decode --vendor amd --status -1
	run -2 perfkeep decode --vendor amd --status 1 --bank 256
}

@test "a file that cannot be read fails, and the others are still decoded" {
	run -1 perfkeep decode /no/such/log "$DATA/panic.log"
	assert_output --partial "cannot open /no/such/log"
	assert_output --partial "the kernel panicked"
	run -1 perfkeep decode <(gzip <"$DATA/panic.log")
	assert_output --partial zcat
}

@test "text with no record says so" {
	run --separate-stderr perfkeep decode --json <<<"usb 1-1: new device, addr 5, time 12"
	assert_success
	assert_output ""
	assert_regex "${stderr-}" "no hardware error records"
	run perfkeep decode <<<"mce: [Hardware Error]: Machine check events logged"
	assert_output --partial "passed them to a daemon"
	run perfkeep decode <<<"BERT: [Hardware Error]: Skipped 1 error records"
	assert_output --partial "/sys/firmware/acpi/tables/data/BERT"
	run perfkeep decode <<<"CPU 1 THERMAL EVENT TSC 1bf82"
	assert_output --partial "temperature limit"
	run perfkeep decode <<<"Kernel panic - not syncing: Timeout: Not all CPUs entered"
	assert_output --partial "panicked: Timeout"
	run perfkeep decode <<<$'EDAC MC0: Giving out device\napp: error 5, type: timeout'
	assert_output --partial "no hardware error records"
}

@test "a panic makes the error that caused it fatal, and no other" {
	run fields '.severity, .action, .sym' "$DATA/panic.log"
	assert_output $'corrected - -\nfatal panic copy_page+0x7/0x10'
}

@test "reversed text, and a pstore dump's parts, give the same errors" {
	local wanted='.severity, .cpu, .addr, .ppin, .partial' clean

	clean=$(fields "$wanted" "$DATA/panic.log" | sort)
	assert_equal "$(tac "$DATA/panic.log" | fields "$wanted" | sort)" "$clean"
	assert_equal "$({
		echo "Panic#1 Part1"
		sed -n '8,$s/^/<0>/p' "$DATA/panic.log"
		echo "Panic#1 Part2"
		sed -n '1,7s/^/<0>/p' "$DATA/panic.log"
	} | fields "$wanted" | sort)" "$clean"
}

@test "UTF-16, colours, blank lines and lost line ends change nothing" {
	local wanted='.severity, .cpu, .addr, .panic' clean

	clean=$(fields "$wanted" "$DATA/panic.log")
	assert_equal "$(iconv -t UTF-16 "$DATA/panic.log" | fields "$wanted")" "$clean"
	assert_equal "$(grep --color=always -E 'ank|DD|$' "$DATA/panic.log" | fields "$wanted")" "$clean"
	assert_equal "$(sed G "$DATA/panic.log" | fields "$wanted")" "$clean"
	assert_equal "$(tr '\n' ' ' <"$DATA/panic.log" | fields "$wanted")" "$clean"
}

@test "a line of 50 MB is survived" {
	run fields .cpu <(head -c 50000000 /dev/zero | tr '\0' x && cat "$DATA/panic.log")
	assert_output $'3\n9'
}

@test "two hosts in one log keep their own lines" {
	run fields '.host, .cpu, .addr' <(paste -d '\n' \
		<(sed -n '1,3s/^/Mar  1 10:00:00 one kernel: /p' "$DATA/panic.log") \
		<(sed -n '4p;6,7p' "$DATA/panic.log" | sed 's/^/Mar  1 10:00:00 two kernel: /'))
	assert_output $'one 3 0x20000000\ntwo 9 0x31337400'
}

@test "a device's recovery goes to the error of its own host, in either direction" {
	local log

	log=$(sed -n '6,7s/^[^]]*]/Mar  1 10:00:00 one kernel:/p' "$DATA/aer.log"
		sed -n '8s/^[^]]*]/Mar  1 10:00:01 one kernel:/p' "$DATA/aer.log"
		sed -n '6,8s/^[^]]*]/Mar  1 10:00:02 two kernel:/p' "$DATA/aer.log"
		sed -n '9s/^[^]]*]/Mar  1 10:00:03 one kernel:/p' "$DATA/aer.log")
	run fields '.host, .action' <<<"$log"
	assert_output $'one device-recovered\ntwo -'
	run fields '.host, .action' <(tac <<<"$log")
	assert_output $'two -\none device-recovered'
}

@test "in a console's capture, a panic is not blamed on another boot's error at the same uptime" {
	local banner='[    0.000000] Linux version 6.12.0' panic

	panic=$(sed -n '4,$s/5012/  95/p' "$DATA/panic.log")
	run fields '.source, .severity' <(echo "$panic"; echo "$banner"; head -n 8 "$DATA/aer.log")
	assert_output $'mce fatal\naer corrected\naer uncorrected'
	run fields '.source, .severity' <(head -n 8 "$DATA/aer.log"; echo "$banner"; echo "$panic")
	assert_output $'aer corrected\naer uncorrected\nmce fatal'
}

# shellcheck disable=SC2094 # The writer waits for the reader's output.
@test "a live pipe shows an error without waiting for the end" {
	cd "$BATS_TEST_TMPDIR"
	{
		cat "$DATA/panic.log"
		wait_for grep -q panicked out && touch seen
	} | perfkeep decode >out
	[[ -e seen ]]
}

# shellcheck disable=SC2094 # The writer waits for the reader's output.
@test "and so does one that has a line every second" {
	cd "$BATS_TEST_TMPDIR"
	{
		cat "$DATA/panic.log"
		for _ in {1..20}; do
			sleep 1
			echo "[ 5013.000000] usb 1-1: new device"
			! grep -q panicked out || exec touch seen
		done
	} | perfkeep decode >out
	[[ -e seen ]]
}

@test "firmware's block, its EDAC echo and the recovery are one error" {
	run fields '.source, .severity, .count, .dimm // .device, .process // .aer_status' \
		"$DATA/firmware.log"
	assert_output $'edac uncorrected 1 P0 DIMM_C2 my db\naer corrected 1 0000:41:00.0 0x1'
}

@test "the boot error record and the kernel's copy of it are one error" {
	run fields '.cpu, .bank, .unit, .found_at_boot' "$DATA/boot-report.log"
	assert_output "2 5 EX true"
	run fields '.bank, .addr, .ipid' <(head -12 "$DATA/boot-report.log")
	assert_output "5 0x1ffffff81000000 0x500b000000000"
}

@test "only errors from before the first process are found at boot" {
	local record

	record=$(sed -n '1,3s/5012/  20/p' "$DATA/panic.log")
	assert_equal "$(fields .found_at_boot <<<"$record")" true
	assert_equal "$(fields .found_at_boot <<<$'[ 2.000000] Run /init as init process\n'"$record")" -
}

@test "AER names the device, and what became of it" {
	run fields '.severity, .device, .aer_status, .action, .partial' "$DATA/aer.log"
	assert_line -n 0 "corrected 0000:03:00.0 0x41 - -"
	assert_line -n 1 "uncorrected 0000:05:00.0 0x4000 device-recovered -"
	assert_equal "${#lines[@]}" 2
}

@test "ras-mc-ctl's other tables are read" {
	run fields '.source, .time, .count, .page // .device' "$DATA/ras-mc-ctl.log"
	assert_output - <<-EOF
		edac 2024-03-01T09:00:00Z 4 0x12345
		aer 2024-03-02T09:00:00Z 1 0000:00:1c.5
		memory-failure 2024-03-03T09:00:00Z 1 0x1234
	EOF
}

@test "--verbose explains each bit" {
	run perfkeep decode --verbose "$DATA/panic.log" "$DATA/aer.log"
	assert_line --regexp 'status\[55\] AR +1: software must act'
	assert_line --regexp 'aer_status\[14\] +1: completion timeout'
	run perfkeep decode --verbose --vendor amd --cpuid a20f10 --status dc7f400097080813
	assert_line --partial SyndV
	# Before Zen, that bit is part of the syndrome.
	run perfkeep decode --verbose --vendor amd --cpuid 100f42 --status dc7f400097080813
	refute_line --partial SyndV
}

@test "a watchdog that moves between CPUs is not blamed on one" {
	run perfkeep decode <(watchdog 3 1700000000 && watchdog 21 1700090000)
	assert_output --partial "move between cores"
	refute_output --partial "replace the processor"
	run perfkeep decode <(for time in 1 2 3; do watchdog 3 "170${time}000000"; done)
	assert_output --partial "always the same core"
	run perfkeep decode <(watchdog 3 1700000000 6 && watchdog 19 1700090000 7)
	refute_output --partial "move between cores"
}

@test "the summary puts a rising rate first, and a storm in one line" {
	run fields '.part, .count, .why, .rising, .timeline[-3:][], .pages[0].count' --summary \
		<(edac 3 CALM 1 && edac 9 CALM 1 && edac 7 WORN 1 && edac 8 WORN 2 && edac 9 WORN 6)
	assert_output $'DIMM WORN 9 the rate is rising true 1 2 6 6\nDIMM CALM 2 - - 0 0 1 -'
	run perfkeep decode --summary <(yes "$(edac 1 A1 1 77)" | head -10000)
	assert_line -n 0 "Needs action:"
	assert_line -n 1 "  db1: DIMM A1: 10000 corrected"
	assert_line --partial "0x4d (10000 times)"
}

@test "the summary says how to give undated errors a date" {
	run perfkeep decode --summary "$DATA/aer.log"
	assert_output --partial "short-iso"
	run perfkeep decode --summary <(edac 1 A1 1)
	refute_output --partial "short-iso"
}

@test "a label stays text in CSV, JSON and on a terminal" {
	local label=$'=cmd|"x",\xc2\x9b\xff'

	run perfkeep decode --csv <(edac 1 "$label" 1)
	assert_output --partial $',"\'=cmd|""x"",\\xc2\\x9b\\xff",'
	run perfkeep decode --csv <(edac 1 'A1; =1+1' 1)
	assert_output --partial $',"A1;\' =1+1",'
	run perfkeep decode --csv --summary <(edac 1 "$label" 1)
	assert_output --partial $',"\'=cmd|'
	assert_equal "$(fields .dimm <(edac 1 "$label" 1))" $'=cmd|"x",\xc2\x9b\xef\xbf\xbd'
	run perfkeep decode <(edac 1 "$label" 1)
	assert_output --partial '\xc2\x9b\xff'
}

@test "every row of CSV has the heading's columns" {
	local option

	for option in '' --summary; do
		run bash -c "perfkeep decode --csv $option $DATA/*.log 2>/dev/null |
			sed 's/\"[^\"]*\"//g' | tr -cd ',\n' | sort -u | wc -l"
		assert_output 1
	done
}

@test "EDAC's DIMM is not believed against the bank's channel when the address is coarse" {
	run fields '.channel, .dimm, .count' <<-EOF
		EDAC sbridge MC1: CPU 1: Machine Check Event: 0 Bank 11: 8c00004f000800c2
		EDAC sbridge MC1: TSC 0 ADDR 55550000 MISC 900040004001e8c PROCESSOR 0:306e4 SOCKET 1
		EDAC MC1: 1 CE scrub on CPU_SrcID#1_Ha#0_Chan#0_DIMM#0 (channel:0 slot:0 page:0x55550 offset:0x0 grain:32)
	EOF
	assert_output "2 - 1"
}

@test "the tracer's lines are read, also after an editor has changed their dashes" {
	run fields '.source, .severity, .count, .page // .device' <<-EOF
		kworker/0:1-9 [000] ..... 10.000001: mc_event: 2 Corrected errors: read on A1 (mc:0 location:1:0:-1 address:0x00005000 grain:64 syndrome:0x00000000)
		irq/24-aerdrv-60 [001] ..... 40.000001: aer_event: 0000:01:00.0 PCIe Bus Error: severity=Uncorrected, non–fatal, Poisoned TLP, TLP Header=Not available
		bash-99 [001] ..... 70.000001: memory_failure_event: pfn 0x77: recovery action for free buddy page: Recovered
		<idle>-0 [000] d.h.. 99.000001: extlog_mem_event: {1} fatal error: multi-bit ECC physical addr: 0000000000009000 (mask lsb: 6) node: 0 FRU: 0
	EOF
	assert_output - <<-EOF
		edac corrected 2 0x5
		aer uncorrected 1 0000:01:00.0
		memory-failure uncorrected 1 0x77
		firmware fatal 1 0x9
	EOF
}

@test "a record that names no vendor blames no part" {
	run fields '.suspect, .partial, .partial_decode, .advice' <(sed -n 4p "$DATA/panic.log")
	assert_output --regexp '^unknown true true .*PROCESSOR line'
}

@test "an address is no more exact than firmware's mask or Intel's MISC says" {
	run -0 perfkeep decode --json <<-END
		[  100.000000] {1}[Hardware Error]:  Error 0, type: corrected
		[  100.000000] {1}[Hardware Error]:   section_type: memory error
		[  100.000000] {1}[Hardware Error]:   physical_address: 0x0000000140000000
		[  100.000000] {1}[Hardware Error]:   physical_address_mask: 0x00003fffc0000000
		[  200.000000] mce: [Hardware Error]: CPU 0: Machine Check: 0 Bank 13: 8c000040000800c0
		[  200.000001] mce: [Hardware Error]: TSC 1234 ADDR 2b400000 MISC 95
		[  200.000002] mce: [Hardware Error]: PROCESSOR 0:50654 TIME 1799000000 SOCKET 0 APIC 0 microcode 1
		[  200.000003] EDAC MC0: 1 CE memory scrubbing error on DIMM_A1 (channel:0 slot:0 page:0x2b400 offset:0x0 grain:32 syndrome:0x0)
	END
	assert_equal "$(jq .grain <<<"$output" | xargs)" "$((1 << 30)) $((1 << 21))"
}
