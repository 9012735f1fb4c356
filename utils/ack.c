// SPDX-License-Identifier: GPL-2.0
/* perfkeep ack: clears alerts, and changes no count. */
#include <errno.h>
#include <stdlib.h>

#include "history.h"

static int run(int argc, char **argv)
{
	struct perfkeep_history *history;
	const char *store = NULL;
	int64_t total = 0;
	int status;
	bool json = false;

	parse_store_options(argc, argv, &store, &json);
	history = open_history(store, PERFKEEP_HISTORY_WRITE, &status);
	if (!history)
		return status;

	/* Without arguments the first id is NULL, which stands for all. */
	do {
		int64_t count = perfkeep_history_acknowledge(history, argv[optind]);

		if (count == -ESRCH)
			status = fail("no error has the id '%s'", argv[optind]);
		else if (count < 0)
			status = store_failure("write", store, (int)count);
		else
			total += count;
	} while (++optind < argc);
	perfkeep_history_close(history);
	announce_change("error", "acknowledged", total, json);
	return status;
}

const struct command command_ack = {
	.name = "ack",
	.summary = "Mark hardware errors as seen",
	.help = "Usage: perfkeep ack [--json] [--store FILE] [ID]...\n"
		"Marks the errors with these ids, or all so far, as seen. That clears their alerts in\n"
		"'perfkeep status' and in the summary. They stay listed and counted.\n\n"
		"  --json        print JSON\n"
		"  --store FILE  change this store instead of the machine's\n"
		"\n"
		"Example:\n"
		"  perfkeep errors --unacknowledged && perfkeep ack\n",
	.capabilities = CAPS_HISTORY_WRITE,
	.run = run,
};
