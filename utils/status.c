// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <perfkeep/error.h>
#include <perfkeep/metrics.h>
#include <stdlib.h>
#include <string.h>

#include "tool.h"

static void print_json(void *unused, const char *name, enum perfkeep_health health,
		       const char *detail, const char *cure)
{
	struct json_object *object = json_object_new_object();

	json_add_text(object, "check", name);
	json_add_text(object, "state", perfkeep_health_name(health));
	json_add_text(object, "detail", detail);
	json_add_text(object, "cure", cure);
	json_print(object);
}

static void print_line(void *unused, const char *name, enum perfkeep_health health,
		       const char *detail, const char *cure)
{
	static const char *const colours[] = {
		[PERFKEEP_HEALTH_OK] = "\033[32m",	 [PERFKEEP_HEALTH_NOTE] = "",
		[PERFKEEP_HEALTH_BLIND] = "\033[33m",	 [PERFKEEP_HEALTH_DEGRADED] = "\033[1;33m",
		[PERFKEEP_HEALTH_FAILED] = "\033[1;31m",
	};
	bool colour = use_colour(stdout);

	printf("%s%-9s%s%-20s ", colour ? colours[health] : "", perfkeep_health_name(health),
	       colour ? "\033[m" : "", name);
	print_safely(detail);
	putchar('\n');
	if (cure)
		printf("%30s-> %s\n", "", cure);
}

static int print_verdict(bool json)
{
	static const char *const names[] = { "OK", "WARNING", "CRITICAL", "UNKNOWN" };
	int64_t errors[PERFKEEP_SEVERITY_FATAL + 1];
	char reasons[PERFKEEP_TEXT_MAX + 1];
	enum perfkeep_verdict verdict = perfkeep_metrics_verdict(reasons, sizeof(reasons), errors);

	if (json) {
		struct json_object *object = json_object_new_object();

		json_add_text(object, "verdict", names[verdict]);
		json_add_text(object, "detail", reasons);
		json_print(object);
		return verdict;
	}
	printf("PERFKEEP %s - ", names[verdict]);
	print_safely(reasons);
	for (size_t i = 0; i < ARRAY_SIZE(errors) && errors[i] >= 0; i++)
		printf("%s %s=%" PRId64 "c", i ? "" : " |",
		       perfkeep_field_name(PERFKEEP_FIELD_SEVERITY, i), errors[i]);
	putchar('\n');
	return verdict;
}

static int run(int argc, char **argv)
{
	static const struct option options[] = {
		{ "check", no_argument, NULL, 'c' },
		{ "json", no_argument, NULL, 'j' },
		{},
	};
	bool check = false, json = false;
	int option;

	/* To Nagios, the usual statuses for trouble would mean WARNING and CRITICAL. */
	for (int i = 1; i < argc; i++)
		if (!strcmp(argv[i], "--check"))
			trouble_status = PERFKEEP_VERDICT_UNKNOWN;
	while ((option = next_option(argc, argv, "", options)) != -1)
		*(option == 'c' ? &check : &json) = true;
	if (optind < argc)
		return usage_error("unexpected argument '%s'", argv[optind]);
	if (check)
		return print_verdict(json);
	perfkeep_check(PERFKEEP_CHECK_ALL, json ? print_json : print_line, NULL);
	return EXIT_SUCCESS;
}

const struct command command_status = {
	.name = "status",
	.summary = "Say what works on this machine, what does not, and the cure",
	.help = "Usage: perfkeep status [--check] [--json]\n"
		"\n"
		"Checks the module, its feeds, whether a fatal error would survive the reset, and\n"
		"what could hide errors. Each line has one of these states:\n"
		"\n"
		"  ok        works\n"
		"  note      worth knowing\n"
		"  blind     errors can happen that you do not get to see\n"
		"  degraded  works, with a weaker guarantee than it should have\n"
		"  failed    does not work\n"
		"\n"
		"  --check  print one line, and exit as a Nagios plugin does: 0 if all is well, 1 if\n"
		"           something is degraded or over its threshold, 2 if something has failed or an\n"
		"           error worse than corrected is not acknowledged, 3 if it cannot tell\n"
		"  --json   print JSON\n"
		"\n"
		"Example:\n"
		"  perfkeep status | grep -v ^ok\n",
	.capabilities = CAP(SYSLOG) | CAP(DAC_READ_SEARCH),
	.run = run,
};
