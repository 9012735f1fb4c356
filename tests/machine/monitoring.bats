# SPDX-License-Identifier: GPL-2.0
# From an injected error to the journal, a hook, a retired page and an alert in a real Prometheus.
# The tests share one guest, and each goes on where the one before ended.
# rig: --kernels 6.12
# shellcheck disable=SC2016 # the guest expands these

load ../helpers/machine
# shellcheck source=tests/rig/prometheus.sh
. "$RIG/prometheus.sh"

RULES=$TOP/dist/root/usr/share/perfkeep/alerts.yml
UNCORRECTED=0xb400000000000151
# Intel's corrected error in a read of DRAM, with a physical address.
DRAM='--bank 7 --status 0x9c00004000010090 --misc 0x8c'

# serve PROGRAM OPTION...: starts it on a free port of loopback, and prints its address.
serve() {
	local log=$BATS_FILE_TMPDIR/$1.log

	timeout --foreground 3600 "$@" --web.listen-address=127.0.0.1:0 &>"$log" 3>&- &
	echo $! >>"$BATS_FILE_TMPDIR/servers"
	wait_for grep -qs 'msg="Listening on"' "$log" &&
		sed -n 's/.*msg="Listening on" address=//p' "$log"
}

setup_file() {
	use_prometheus
	machine_start --systemd --cpu intel --load respond \
		--append 'memmap=4M$0x20000000 perfkeep.ram=4M@0x20000000'
	export TEXTFILE=$MACHINE/share/perfkeep.prom PROMETHEUS
	machine_run 'mkdir -p /var/lib/prometheus; ln -s "$SHARE" /var/lib/prometheus/node-exporter
		wait_for test -c /dev/perfkeep; systemctl enable --now perfkeep'

	cd "$BATS_FILE_TMPDIR" || return
	exporter=$(serve prometheus-node-exporter --collector.disable-defaults --collector.textfile \
		--web.disable-exporter-metrics --collector.textfile.directory="$MACHINE/share/")
	cat >prometheus.yml <<-END
		global: {scrape_interval: 2s, evaluation_interval: 2s}
		rule_files: ["$RULES"]
		scrape_configs: [{job_name: node, static_configs: [{targets: ["$exporter"]}]}]
	END
	PROMETHEUS=$(serve prometheus --config.file=prometheus.yml --storage.tsdb.path=data)
}

teardown_file() {
	xargs -r kill <"$BATS_FILE_TMPDIR/servers"
	machine_stop
}

prometheus_finds() {
	[[ $(promtool query instant "http://$PROMETHEUS" "$1") ]] || ! sleep 1
}

alert_is() {
	prometheus_finds "ALERTS{alertname=\"Perfkeep$1\", alertstate=~\"$2\"${3:+, $3}}"
}

@test "each alert fires for its cause alone, and uses only metrics that are given" {
	promtool check rules "$RULES"
	promtool test rules "$TOP/tests/data/alerts.yml"
	run prometheus-node-exporter --help
	assert_output --partial '"/var/lib/prometheus/node-exporter"'

	wait_for prometheus_finds 'perfkeep_check_level{check="feed-queue"} == 0'
	while read -r name; do
		[[ $name == *_exceeded ]] || grep -q "^${name}[{ ]" "$TEXTFILE" || fail "no $name"
	done < <(grep -oE 'perfkeep_[a-z_]+' "$RULES")
	run ! alert_is '.*' firing
}

@test "an injected error reaches the journal, Nagios and an alert, which ack ends" {
	run -0 machine_run perfkeep status --check
	assert_output --regexp '^PERFKEEP OK - .*\| corrected=0c .* fatal=0c$'

	machine_run inject_mce --status "$UNCORRECTED" --addr 0x1000
	wait_for alert_is UncorrectedError firing
	machine_run journal_has -p err -t perfkeep PERFKEEP_STATUS="$UNCORRECTED" PERFKEEP_ADDR=0x1000
	run -2 machine_run as_user member perfkeep status --check
	assert_output --regexp '^PERFKEEP CRITICAL - 1 error worse than corrected.* uncorrected=1c'
	run -3 machine_run as_user nobody perfkeep status --check
	assert_output --partial 'the group perfkeep'

	machine_run perfkeep ack
	wait_for prometheus_finds 'absent(ALERTS{alertname="PerfkeepUncorrectedError"})'
}

@test "a hook has the network that the daemon lacks, and recording waits for neither it nor a bad line" {
	machine_run 'echo "#!/bin/bash
			echo hello from the hook; echo \$PERFKEEP_SUBJECT \$PERFKEEP_ERRORS >/dev/tcp/127.0.0.1/7000; sleep 1000" >/root/hook
		chmod +x /root/hook; configure "dimm-hook = /root/hook" "page-threshold = lots"
		systemd-run -q -p StandardOutput=file:/tmp/heard sh -c "sleep inf | busybox nc -l -p 7000"
		wait_for sh -c "ss -ltn | grep -q :7000"
		inject_edac --errors 10 --label "DIMM_\A1"; wait_for test -s /tmp/heard
		inject_mce --addr 0x2000; wait_for journal_has PERFKEEP_ADDR=0x2000
		journal_has -t perfkeep -g "perfkeep.conf:2: page-threshold: expected"
		perfkeep status | grep "^degraded .*perfkeep.conf:2: page-threshold: expected"
		wait_for journal_has -u perfkeep-respond -g "hello from the hook"
		daemon=$(systemctl show -P MainPID perfkeep)
		test "$(readlink "/proc/$daemon/ns/net")" != "$(readlink /proc/1/ns/net)"
		systemctl stop perfkeep-respond; wait_for journal_has -g "hook /root/hook was killed"
		configure; systemctl restart perfkeep'
	assert_equal "$(machine_run cat /tmp/heard)" 'DIMM_\A1 10'
	wait_for alert_is ThresholdExceeded firing 'subject="DIMM_\\A1"'
	promtool check metrics <"$TEXTFILE"
	wait_for prometheus_finds 'perfkeep_hooks_total{result="failed"} == 1 and on()
		perfkeep_thresholds_crossed_total{threshold="dimm"} == 1 and on()
		perfkeep_socket_errors_total{socket="0"} > 0 and on() perfkeep_check_level{check="hooks"} == 3'
	run -1 machine_run perfkeep status --check
	assert_output --regexp '^PERFKEEP WARNING - .*thresholds: '
}

@test "a page is retired at its 50th error, but no HugeTLB page, nor one that the kernel collects" {
	machine_run 'sysctl -q vm.nr_hugepages=1; configure "journal-rate = 10/3s"
		page=$(page_with_flag 10); huge=$(printf %#x $(($(page_with_flag 17) + 1)))
		echo "$page" >/root/page
		inject_edac --errors 50 --addr $((huge << 12))
		inject_edac --errors 49 --addr $((page << 12))
		wait_for journal_has PERFKEEP_RETIREMENT=hugetlb
		if is_out_of_use "$page"; then false; fi
		inject_edac --addr $((page << 12)); wait_for is_out_of_use "$page"
		test "$(sysctl -n vm.nr_hugepages)" = 1
		perfkeep pages --forget "$huge"'

	outcome=retired
	! machine_run 'grep -q ^CONFIG_RAS_CEC=y "/boot/config-$(uname -r)"' || outcome=collector
	machine_run 'page=$(($(</root/page) + 1))
		for _ in 1 2; do inject_mce_and_wait '"$DRAM"' --count 25 --addr $((page << 12)); done
		wait_for journal_has PERFKEEP_SUBJECT="$(printf %#x $page)" PERFKEEP_RETIREMENT='$outcome'
		is_out_of_use $page; wait_for journal_has -t perfkeep -g "held back"'
	wait_for prometheus_finds 'perfkeep_bad_pages{state="retired"} > 0 and on()
		perfkeep_journal_suppressed_total > 0 and on() perfkeep_check_level{check="bad-pages"} == 1'
}

@test "counters and bad pages outlive a reboot, and a missing module raises the alert" {
	before=$(machine_run 'perfkeep metrics | grep _errors_total')
	assert_regex "$before" 'source="edac",severity="corrected"} 110'
	machine_run 'perfkeep metrics --json | jq -es "any(.value == 110)"'
	machine_run 'echo blacklist perfkeep >/etc/modprobe.d/test.conf; perfkeep purge --all'
	machine_reboot
	# The shared folder is mounted late, so the textfile needs one more ring of the bell.
	machine_run 'wait_for is_out_of_use "$(</root/page)"; perfkeep ack'
	wait_for alert_is Degraded 'pending|firing' 'check="module"'
	assert_equal "$(grep _errors_total "$TEXTFILE")" "$before"
	run -0 machine_run 'as_user member perfkeep pages | grep "^$(</root/page) "'
	assert_output --regexp ' 50 +retired '
	machine_run 'test "$(systemctl show -P Result perfkeep-respond)" = success
		wait_for sh -c "! systemctl -q is-active perfkeep-respond"'
}

@test "an error runs its hook once, though a crash and a lost store bring it back" {
	machine_run 'rm /etc/modprobe.d/test.conf; modprobe perfkeep
		printf "#!/bin/sh\necho \$PERFKEEP_ADDR >>/root/fired; sync\n" >/root/hook
		configure "uncorrected-hook = /root/hook"
		inject_mce --status '$UNCORRECTED' --addr 0x5000; wait_for grep -qs 0x5000 /root/fired; sync'
	machine_crash raise_fatal_mce 0x12345000
	machine_run 'wait_for grep -q 0x12345000 /root/fired
		systemctl stop perfkeep; rm "$STORE"*; systemctl start perfkeep
		wait_for stored 2 "addr IN (0x5000, 0x12345000)"
		inject_mce --status '$UNCORRECTED' --addr 0x6000; wait_for grep -q 0x6000 /root/fired'
	assert_equal "$(machine_run grep . /root/fired | xargs)" '0x5000 0x12345000 0x6000'
}

@test "the timer shows in the textfile that the daemon has died" {
	machine_run 'mkdir /run/systemd/system/perfkeep{.service,-respond.timer}.d; cd /run/systemd/system
		printf "[Service]\nRestart=no\n" >perfkeep.service.d/test.conf
		printf "[Timer]\nOnUnitInactiveSec=2\nAccuracySec=1\n" >perfkeep-respond.timer.d/test.conf
		systemctl stop perfkeep-respond.socket; systemctl daemon-reload'
	wait_for grep -qx 'perfkeep_check_level{check="daemon"} 0' "$TEXTFILE"
	machine_run systemctl kill -s KILL perfkeep
	wait_for grep -qx 'perfkeep_check_level{check="daemon"} 3' "$TEXTFILE"
}

@test "without systemd's units the daemon's own child responds, and ends with it" {
	machine_run 'systemctl stop perfkeep perfkeep-respond.{socket,timer,service}
		modprobe perfkeep; configure "uncorrected-hook = /usr/bin/touch /tmp/called"
		start_daemon; inject_mce --status '$UNCORRECTED'; wait_for test -e /tmp/called
		wait_for grep -q "check=.daemon.} 0" "$SHARE/perfkeep.prom"
		stop_daemon; if pgrep -lx "perfkeep(-resp)?"; then false; fi'
	grep -qx 'perfkeep_check_level{check="daemon"} 3' "$TEXTFILE"
}
