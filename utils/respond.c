// SPDX-License-Identifier: GPL-2.0
/* perfkeep respond: the journal, thresholds, hooks, page retirement and the textfile. */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>

#include "respond.h"

static int serve(struct perfkeep_responder *responder, int signals, bool stay)
{
	struct pollfd files[] = { { signals, POLLIN },
				  { perfkeep_responder_fd(responder), POLLIN } };

	while (!files[0].revents) {
		int err = perfkeep_responder_step(responder, 0);
		int timeout_ms = perfkeep_responder_timeout(responder);

		if (timeout_ms < 0 && !stay)
			return err;
		poll(files, ARRAY_SIZE(files), timeout_ms);
	}
	return perfkeep_responder_step(responder, PERFKEEP_RESPOND_LAST);
}

/* Another responder is asked to do the work, but may be on its way out. */
static int take_turn(struct perfkeep_responder **responder, int signals, bool stay)
{
	for (bool again = true;; again = stay) {
		int err = perfkeep_responder_new(responder, NULL, report_problem, NULL);

		if (err != -EBUSY || !again)
			return err;
		perfkeep_responder_ring();
		if (poll(&(struct pollfd){ signals, POLLIN }, 1, 1000))
			return err;
	}
}

int respond(bool stay)
{
	struct perfkeep_responder *responder = NULL;
	int signals, err;
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGTERM);
	sigaddset(&set, SIGINT);
	sigprocmask(SIG_BLOCK, &set, NULL);
	signals = signalfd(-1, &set, SFD_CLOEXEC);
	err = signals < 0 ? -errno : take_turn(&responder, signals, stay);
	if (err == -EBUSY)
		return EXIT_SUCCESS;
	if (err)
		return fail("cannot listen at " PERFKEEP_DOORBELL_PATH ": %s%s", strerror(-err),
			    err == -EACCES ? "; run as root" : "");
	err = serve(responder, signals, stay);
	perfkeep_responder_free(responder);
	return err ? EXIT_FAILURE : EXIT_SUCCESS;
}

static void print_setting(void *data, const char *key, const char *value)
{
	struct json_object *object;

	if (!*(bool *)data) {
		printf("%s = ", key);
		print_safely(value);
		putchar('\n');
		return;
	}
	object = json_object_new_object();
	json_add_text(object, "key", key);
	json_add_text(object, "value", value);
	json_print(object);
}

static int run(int argc, char **argv)
{
	static const struct option options[] = {
		{ "check-config", no_argument, NULL, 'c' },
		{ "json", no_argument, NULL, 'j' },
		{},
	};
	bool check = false, json = false;
	int option;

	while ((option = next_option(argc, argv, "", options)) != -1)
		*(option == 'c' ? &check : &json) = true;
	if (optind + check < argc)
		return usage_error("unexpected argument '%s'", argv[optind + check]);
	if (check)
		return perfkeep_settings_check(argv[optind], print_setting, report_problem, &json) ?
			       EXIT_FAILURE :
			       EXIT_SUCCESS;
	if (json)
		return usage_error("--json goes with --check-config");
	return respond(false);
}

const struct command command_respond = {
	.name = "respond",
	.summary = "Act on stored errors: journal, thresholds, hooks and bad pages",
	.help = "Usage: perfkeep respond [--check-config [--json] [FILE]]\n"
		"Sends newly stored errors to the journal, applies the thresholds, runs the hooks,\n"
		"retires bad pages and writes the textfile of metrics, as set in\n" PERFKEEP_SETTINGS_PATH
		". Exits when nothing is left to do. The daemon has this\n"
		"run whenever it is needed.\n\n"
		"  --check-config  only print the settings that would be in force, and name each fault\n"
		"  --json          print them as JSON\n"
		"\n"
		"Example:\n"
		"  perfkeep respond --check-config new.conf\n",
	.capabilities = CAPS_RESPOND,
	.run = run,
};
