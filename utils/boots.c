// SPDX-License-Identifier: GPL-2.0
/* perfkeep boots: how each boot ended, and the evidence. */
#include <inttypes.h>
#include <stdlib.h>

#include "history.h"

static const struct {
	const char *name, *evidence;
} endings[] = {
	[PERFKEEP_ENDING_RUNNING] = { "running" },
	[PERFKEEP_ENDING_CLEAN] = { "clean", "an orderly shutdown was recorded" },
	[PERFKEEP_ENDING_PANIC] = { "panic", "the kernel's panic message was kept" },
	[PERFKEEP_ENDING_MACHINE_CHECK] = { "machine-check",
					    "the kernel named one as it panicked" },
	[PERFKEEP_ENDING_UNEXPLAINED] = { "unexplained",
					  "no shutdown, panic or machine check was recorded; many resets leave none, such as a power cut, a watchdog or the button" },
	[PERFKEEP_ENDING_UNKNOWN] = { "unknown", "the store ends within this boot" },
};

static const char *evidence_of(const struct perfkeep_boot *boot)
{
	if (boot->cause)
		return perfkeep_error_text(boot->cause, PERFKEEP_FIELD_SUMMARY);
	return endings[boot->ending].evidence;
}

static const char *cause_text(const struct perfkeep_boot *boot, enum perfkeep_field field)
{
	return boot->cause ? perfkeep_error_text(boot->cause, field) : NULL;
}

static const char *date_of(char text[TIME_TEXT_SIZE], int64_t time_ns)
{
	return time_ns ? format_time(text, time_ns, 0) : NULL;
}

static void print_json(int number, const struct perfkeep_boot *boot)
{
	struct json_object *object = json_object_new_object();
	char date[TIME_TEXT_SIZE];

	json_add(object, "boot", json_object_new_int(number));
	json_add_text(object, "boot_id", boot->id);
	json_add_text(object, "began", date_of(date, boot->began_ns));
	json_add_text(object, "last_seen", date_of(date, boot->last_seen_ns));
	json_add_text(object, "kernel", boot->release);
	json_add_number(object, "errors", boot->errors);
	json_add_text(object, "ended", endings[boot->ending].name);
	json_add_text(object, "evidence", evidence_of(boot));
	json_add_text(object, "error_id", cause_text(boot, PERFKEEP_FIELD_ID));
	json_add_text(object, "advice", cause_text(boot, PERFKEEP_FIELD_ADVICE));
	json_add_text(object, "panic", boot->panic);
	json_add_text(object, "reset_reason", boot->reset_reason);
	if (boot->lines_missed)
		json_add(object, "lines_missed", json_object_new_boolean(true));
	json_print(object);
}

static void print_detail(const char *label, const char *text)
{
	if (!text)
		return;
	printf("      %s: ", label);
	print_safely(text);
	putchar('\n');
}

static void print_plain(int number, const struct perfkeep_boot *boot)
{
	char began[TIME_TEXT_SIZE], last_seen[TIME_TEXT_SIZE];

	printf("%4d  ", number);
	if (boot->id)
		print_safely(boot->id);
	else
		printf("%-36s", "-");
	printf("  %-20s  %-20s  %6" PRIu64 "  %s\n", date_of(began, boot->began_ns) ?: "-",
	       date_of(last_seen, boot->last_seen_ns) ?: "-", boot->errors,
	       endings[boot->ending].name);
	if (boot->ending != PERFKEEP_ENDING_CLEAN)
		print_detail("evidence", evidence_of(boot));
	print_detail("panic", boot->panic);
	print_detail("reset reason", boot->reset_reason);
	print_detail("advice", cause_text(boot, PERFKEEP_FIELD_ADVICE));
	if (boot->lines_missed)
		print_detail(
			"note",
			"part of its kernel log was overwritten unread, with no module loaded");
}

static int run(int argc, char **argv)
{
	struct perfkeep_history *history;
	const struct perfkeep_boot *boot;
	int status, count, err = 0;
	const char *store = NULL;
	bool json = false;

	parse_store_options(argc, argv, &store, &json);
	if (optind < argc)
		return usage_error("unexpected argument '%s'", argv[optind]);
	history = open_history(store, 0, &status);
	if (!history)
		return status;

	if (!json)
		printf("BOOT  %-36s  %-20s  %-20s  ERRORS  ENDED\n", "ID", "BEGAN", "LAST SEEN");
	count = (int)perfkeep_history_boots(history);
	for (int i = 0; i < count && !(err = perfkeep_history_boot(history, i, &boot)); i++)
		(json ? print_json : print_plain)(i + 1 - count, boot);
	perfkeep_history_close(history);
	return err ? store_failure("read", store, err) : status;
}

const struct command command_boots = {
	.name = "boots",
	.summary = "Say how each boot ended",
	.help = "Usage: perfkeep boots [--json] [--store FILE]\n"
		"Lists the known boots and how each ended: clean, panic, machine-check or unexplained,\n"
		"with the evidence. 'perfkeep errors --boot -1' takes the numbers in the first column.\n\n"
		"  --json        print JSON Lines\n"
		"  --store FILE  read this store, such as a copy, and nothing else\n"
		"\n"
		"Examples:\n"
		"  perfkeep boots\n"
		"  perfkeep boots --json | tail -n 2\n",
	.capabilities = CAPS_HISTORY_READ,
	.run = run,
};
