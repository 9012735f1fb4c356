// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <inttypes.h>
#include <perfkeep/dimm.h>
#include <perfkeep/respond.h>
#include <stdlib.h>
#include <string.h>

#include "history.h"

void parse_store_options(int argc, char **argv, const char **store, bool *json)
{
	static const struct option options[] = {
		{ "json", no_argument, NULL, 'j' },
		{ "store", required_argument, NULL, 'd' },
		{},
	};
	int option;

	while ((option = next_option(argc, argv, "", options)) != -1) {
		if (option == 'j')
			*json = true;
		else
			*store = optarg;
	}
}

int store_failure(const char *verb, const char *path, int err)
{
	const char *cure, *cause = perfkeep_history_explain(err, &cure);

	/* The cures are for this machine's own store. */
	if (path && strncmp(path, PERFKEEP_STORE_DIR "/", sizeof(PERFKEEP_STORE_DIR)) != 0)
		return fail("cannot %s %s: %s", verb, path, cause);
	return fail("cannot %s %s: %s%s%s", verb, path ?: PERFKEEP_STORE_PATH, cause,
		    cure ? "; " : "", cure ?: "");
}

void report_degraded(int err)
{
	fail_device(err, "degraded, with only what the kernel prints to go by");
}

void report_problem(void *data, const char *message)
{
	notice("%s", message);
}

void report_bad_labels(void)
{
	perfkeep_machine_free(perfkeep_machine_new(NULL, report_problem, NULL));
}

static int report_inputs(const struct perfkeep_history *history)
{
	int store = perfkeep_history_input(history, PERFKEEP_INPUT_STORE);
	int log = perfkeep_history_input(history, PERFKEEP_INPUT_ERROR_LOG);
	int kernel = perfkeep_history_input(history, PERFKEEP_INPUT_KERNEL_LOG);
	int journal = perfkeep_history_input(history, PERFKEEP_INPUT_JOURNAL);
	int pstore = perfkeep_history_input(history, PERFKEEP_INPUT_PSTORE);
	int status = EXIT_SUCCESS;

	if (log && kernel && journal) {
		fail_device(log, "cannot read the error log");
		notice("cannot read the kernel log either: %s", strerror(-kernel));
		status = store ? EXIT_FAILURE : EXIT_SUCCESS;
	} else if (log) {
		report_degraded(log);
	}
	if (store && store != -ENOENT)
		status = store_failure("read", NULL, store);
	if (journal && journal != -ENOENT)
		notice("cannot read all of the journal: %s", strerror(-journal));
	/* That only root may read pstore is for an empty answer to say. */
	if (pstore && pstore != -ENOENT && pstore != -EACCES)
		notice("cannot read all of pstore: %s", strerror(-pstore));
	return status;
}

struct perfkeep_history *open_history(const char *path, unsigned int flags, int *status)
{
	struct perfkeep_history *history = NULL;
	int err =
		perfkeep_history_open(&history, path, path ? flags : flags | PERFKEEP_HISTORY_LIVE) ?:
			perfkeep_history_update(history, 0);

	if (err) {
		*status =
			store_failure(flags & PERFKEEP_HISTORY_WRITE ? "write" : "read", path, err);
		perfkeep_history_close(history);
		return NULL;
	}
	*status = path ? EXIT_SUCCESS : report_inputs(history);
	return history;
}

void announce_change(const char *noun, const char *verb, int64_t count, bool json)
{
	struct json_object *object;

	perfkeep_responder_ring();
	if (!json) {
		printf("%" PRId64 " %s%s %s\n", count, noun, count == 1 ? "" : "s", verb);
		return;
	}
	object = json_object_new_object();
	json_add_number(object, verb, count);
	json_print(object);
}
