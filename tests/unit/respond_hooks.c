// SPDX-License-Identifier: GPL-2.0
/* Hooks, as real processes. */
#include <errno.h>
#include <time.h>

#include "respond.h"

#define UNCORRECTED(time) ((struct sighting){ .status = FATAL, .uptime_ns = (time) })

/* Makes @script, which starts in the machine's folder, the program of @key. */
static void new_machine_with(const char *key, const char *script, const char *rest)
{
	char text[1024];

	new_machine("");
	snprintf(text, sizeof(text), "#!/bin/sh\ncd %s\n%s\n", folder, script);
	put_file("/hook", text);
	chmod(rooted("/hook"), 0700);
	snprintf(text, sizeof(text), "%s = %s/hook %s\n", key, folder, rest);
	put_file(PERFKEEP_SETTINGS_PATH, text);
}

static void run_until_idle(void)
{
	for (int timeout_ms = 0; timeout_ms >= 0;
	     timeout_ms = perfkeep_responder_timeout(responder)) {
		wait_for_step(timeout_ms);
		CHECK_EQ(perfkeep_responder_step(responder, 0), 0);
	}
}

static void values_come_in_the_environment_and_no_shell_sees_them(void)
{
	new_machine_with(
		"dimm-hook",
		"printf '%s|' \"$@\" \"$PERFKEEP_DIMM\" \"$PERFKEEP_ERRORS\" \"$OURS\" >>out\n"
		"ls -l /proc/$$/fd | grep -c 'responder\\|/run/\\|ours' >>out; :",
		"'$HOME; *' two");
	setenv("OURS", "leaked", 1);
	creat(rooted("/ours"), 0600);
	store_error(edac_error(0x1000, 10, "$(touch x) \"A\"\n1"));
	respond_at(SECOND);
	run_hooks();
	CHECK_STR(file_text("/out"), "$HOME; *|two|$(touch x) \"A\"\n1|10||0");
	CHECK_EQ(responder->state.marks.hooks[PK_HOOK_OK], 1);
}

static void a_page_and_a_socket_run_their_own_hooks_the_gravest_first(void)
{
	struct perfkeep_error error = edac_error(0x5000, 100, NULL);
	char rest[128];

	new_machine("");
	snprintf(rest, sizeof(rest), "p\nsocket-hook = %s/hook s", folder);
	new_machine_with("page-hook",
			 "echo $1 $PERFKEEP_TRIGGER $PERFKEEP_SUBJECT $PERFKEEP_RETIREMENT >>out",
			 rest);
	pk_set(&error, F(SOCKET), 1);
	store_error(error);
	respond_at(SECOND);
	run_hooks();
	CHECK_STR(file_text("/out"), "s socket 1\np page 0x5 retired");
}

static void a_run_waits_out_a_restart_and_happens_once(void)
{
	new_machine_with("uncorrected-hook", "echo $PERFKEEP_TRIGGER $PERFKEEP_TIME >>out", "");
	happen(UNCORRECTED(0), 1, 0);
	happen(UNCORRECTED(8 * PK_DAY), 1, 0);
	respond_at(8 * PK_DAY + SECOND);
	for (int i = 0; i < 2; i++) {
		restart_responder();
		respond_at(8 * PK_DAY + 2 * SECOND);
		run_hooks();
	}
	CHECK_STR(file_text("/out"), "uncorrected 2024-10-12T00:00:00Z");
}

static void one_that_hangs_holds_nothing_up_and_is_killed_with_its_children(void)
{
	char byte;
	int held;

	new_machine_with("uncorrected-hook",
			 "[ ! -e once ] || exit 3; : >once; sleep 1000 >held & trap '' TERM; wait",
			 "");
	mkfifo(rooted("/held"), 0600);
	happen(UNCORRECTED(0), 1, 0);
	respond_at(SECOND);
	pk_hook_tend(responder, false);
	held = open(rooted("/held"), O_RDONLY);

	happen(UNCORRECTED(2 * SECOND), 1, 0);
	respond_at(3 * SECOND);
	CHECK_EQ(logged("|PERFKEEP_ID="), 2);
	responder->hook.deadline = 0;
	run_hooks();
	CHECK_EQ(read(held, &byte, 1), 0);
	CHECK_EQ(occurrences(&problems, "ran past hook-timeout"), 1);
	CHECK_EQ(occurrences(&problems, "exited with status 3"), 1);
	CHECK_EQ(responder->state.marks.hooks[PK_HOOK_TIMEOUT], 1);
	CHECK_EQ(responder->state.marks.hooks[PK_HOOK_FAILED], 1);
	close(held);
}

static void the_queue_is_bounded_and_what_does_not_run_is_counted(void)
{
	new_machine_with("uncorrected-hook", "", "");
	happen(UNCORRECTED(0), 300, 64);
	respond_at(SECOND);
	CHECK_EQ(responder->state.marks.hooks[PK_HOOK_DROPPED], 300 - 256);
	unlink(rooted("/hook"));
	/* Each run is two commits. */
	pk_script(&responder->state.db, "PRAGMA synchronous = OFF");
	run_hooks();
	CHECK_EQ(responder->state.marks.hooks[PK_HOOK_FAILED], 256);
	CHECK_EQ(occurrences(&problems, "further ones are dropped"), 1);
	CHECK_EQ(occurrences(&problems, "No such file"), 1);
}

static void a_run_whose_hook_is_no_longer_set_is_counted(void)
{
	new_machine_with("uncorrected-hook", "", "");
	happen(UNCORRECTED(0), 2, 64);
	respond_at(SECOND);
	put_file(PERFKEEP_SETTINGS_PATH, "");
	respond_at(2 * SECOND);
	run_hooks();
	CHECK_EQ(responder->state.marks.hooks[PK_HOOK_DROPPED], 2);
	CHECK_EQ(responder->state.marks.hook_failed, 0);
}

static void a_waiting_run_does_not_need_the_store(void)
{
	struct perfkeep_history *history;

	new_machine_with("uncorrected-hook", "echo ran >>out", "");
	happen(UNCORRECTED(0), 1, 0);
	respond_at(SECOND);
	history = open_store(O_RDWR);
	pk_script(&history->store, "DROP TABLE settings");
	close_store(history);
	restart_responder();
	CHECK(pass_at(2 * SECOND, true) < 0);
	run_hooks();
	CHECK_STR(file_text("/out"), "ran");
}

static void the_doorbell_wakes_an_idle_responder_and_the_time_limit_holds(void)
{
	int fd;

	new_machine_with("uncorrected-hook", "sleep 1000", "\nhook-timeout = 1s");
	run_until_idle();
	happen(UNCORRECTED(pk_clock(CLOCK_REALTIME) - EPOCH), 1, 0);
	run_until_idle();
	CHECK_EQ(logged("|PERFKEEP_ID="), 0);

	fd = open(rooted(PERFKEEP_DOORBELL_PATH), O_WRONLY);
	CHECK_EQ(write(fd, "", 1), 1);
	close(fd);
	wait_for_step(-1);
	run_until_idle();
	CHECK_EQ(logged("|PERFKEEP_ID="), 1);
	CHECK_EQ(occurrences(&problems, "ran past hook-timeout"), 1);
}

static void a_second_responder_is_refused(void)
{
	struct perfkeep_responder *second = NULL;

	new_machine("");
	CHECK_EQ(perfkeep_responder_new(&second, folder, take_problem, NULL), -EBUSY);
	perfkeep_responder_free(second);
}

static void the_default_textfile_goes_when_it_is_no_longer_kept(void)
{
	new_machine("textfile = /var/lib/prometheus/node-exporter/./perfkeep.prom");
	put_file(PK_DEFAULT_TEXTFILE, "");
	run_until_idle();
	CHECK(strstr(file_text(PK_DEFAULT_TEXTFILE), "# HELP perfkeep_") != NULL);

	put_file(PERFKEEP_SETTINGS_PATH, "textfile = off");
	restart_responder();
	run_until_idle();
	CHECK(access(rooted(PK_DEFAULT_TEXTFILE), F_OK) != 0);
}

int main(void)
{
	tap_run(values_come_in_the_environment_and_no_shell_sees_them);
	tap_run(a_page_and_a_socket_run_their_own_hooks_the_gravest_first);
	tap_run(a_run_waits_out_a_restart_and_happens_once);
	tap_run(one_that_hangs_holds_nothing_up_and_is_killed_with_its_children);
	tap_run(the_queue_is_bounded_and_what_does_not_run_is_counted);
	tap_run(a_run_whose_hook_is_no_longer_set_is_counted);
	tap_run(a_waiting_run_does_not_need_the_store);
	tap_run(the_doorbell_wakes_an_idle_responder_and_the_time_limit_holds);
	tap_run(a_second_responder_is_refused);
	tap_run(the_default_textfile_goes_when_it_is_no_longer_kept);
	return tap_done();
}
