// SPDX-License-Identifier: GPL-2.0
/* perfkeep errors: every hardware error that is known, each once. */
#include <errno.h>
#include <perfkeep/check.h>
#include <perfkeep/summary.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <systemd/sd-id128.h>
#include <unistd.h>

#include "date.h"
#include "history.h"
#include "print_error.h"

struct request {
	struct perfkeep_filter filter;
	enum error_format format;
	const char *store, *boot;
	bool follow, summary;
	uint64_t shown;
};

static unsigned int parse_names(const char *option, enum perfkeep_field field, char *list)
{
	unsigned int bits = 0;
	char known[128] = "";
	const char *name;

	while ((name = strsep(&list, ","))) {
		int value = perfkeep_field_value(field, name);

		if (value >= 0) {
			bits |= 1U << value;
			continue;
		}
		for (value = 0; perfkeep_field_name(field, value); value++)
			snprintf(known + strlen(known), sizeof(known) - strlen(known), "%s%s",
				 value ? ", " : "", perfkeep_field_name(field, value));
		exit(usage_error("%s '%s': expected one of %s", option, name, known));
	}
	return bits;
}

static void parse_options(struct request *request, int argc, char **argv)
{
	static const struct option options[] = {
		{ "since", required_argument, NULL, 'S' },
		{ "until", required_argument, NULL, 'U' },
		{ "boot", required_argument, NULL, 'b' },
		{ "severity", required_argument, NULL, 'p' },
		{ "source", required_argument, NULL, 'o' },
		{ "unacknowledged", no_argument, NULL, 'n' },
		{ "store", required_argument, NULL, 'd' },
		{ "follow", no_argument, NULL, 'f' },
		{ "summary", no_argument, NULL, 's' },
		{ "verbose", no_argument, NULL, 'v' },
		{ "json", no_argument, NULL, 'j' },
		{ "csv", no_argument, NULL, 'c' },
		{},
	};
	struct perfkeep_filter *filter = &request->filter;
	unsigned int severities = 0, sources = 0;
	int option;

	while ((option = next_option(argc, argv, "S:U:b:fv", options)) != -1) {
		if (option == 'S')
			filter->since_ns = date_option("--since", optarg);
		else if (option == 'U')
			filter->until_ns = date_option("--until", optarg);
		else if (option == 'b')
			request->boot = optarg;
		else if (option == 'p')
			severities |= parse_names("--severity", PERFKEEP_FIELD_SEVERITY, optarg);
		else if (option == 'o')
			sources |= parse_names("--source", PERFKEEP_FIELD_SOURCE, optarg);
		else if (option == 'n')
			filter->flags |= PERFKEEP_FILTER_UNACKNOWLEDGED;
		else if (option == 'd')
			request->store = optarg;
		else if (option == 'f')
			request->follow = true;
		else if (option == 's')
			request->summary = true;
		else if (option == 'v')
			choose_format(&request->format, FORMAT_VERBOSE);
		else
			choose_format(&request->format, option == 'j' ? FORMAT_JSON : FORMAT_CSV);
	}
	/* Whoever asks for uncorrected errors does not mean to miss the worst of them. */
	if (severities & 1U << PERFKEEP_SEVERITY_UNCORRECTED)
		severities |= 1U << PERFKEEP_SEVERITY_FATAL;
	if (request->format == FORMAT_VERBOSE)
		filter->flags |= PERFKEEP_FILTER_UNCOUNTED;
	filter->severities = severities ?: filter->severities;
	filter->sources = sources ?: filter->sources;

	if (optind < argc)
		exit(usage_error("unexpected argument '%s'", argv[optind]));
	if (request->follow && (request->summary || request->store))
		exit(usage_error("--follow does not go with --%s",
				 request->store ? "store" : "summary"));
	if (filter->since_ns > filter->until_ns)
		exit(usage_error("--since is later than --until"));
}

static int find_boot_id(struct perfkeep_history *history, sd_id128_t wanted)
{
	const struct perfkeep_boot *boot;
	sd_id128_t id;

	for (int i = 0; !perfkeep_history_boot(history, i, &boot); i++)
		if (boot->id && !sd_id128_from_string(boot->id, &id) && sd_id128_equal(id, wanted))
			return i;
	return -1;
}

/* As for journalctl: 0 is the latest boot, -1 the one before, and 1 the earliest. */
static int choose_boot(struct perfkeep_history *history, struct request *request)
{
	long count = (long)perfkeep_history_boots(history), index;
	sd_id128_t id;
	char *end;

	if (!sd_id128_from_string(request->boot, &id)) {
		index = find_boot_id(history, id);
	} else {
		index = strtol(request->boot, &end, 10);
		if (end == request->boot || *end)
			return usage_error(
				"--boot '%s': expected a number such as -1, or a boot id",
				request->boot);
		index = index > 0 ? index - 1 : index + count - 1;
	}
	if (index < 0 || index >= count)
		return fail("boot %s is not known; 'perfkeep boots' lists those that are",
			    request->boot);
	request->filter.boot = (int)index;
	return EXIT_SUCCESS;
}

static int show_error(void *data, struct perfkeep_error *error)
{
	struct request *request = data;

	request->shown++;
	print_error(request->format, error);
	return ferror(stdout) ? -ECANCELED : 0;
}

static int show_gap(void *data, uint64_t lost, const char *cause)
{
	struct request *request = data;

	request->shown++;
	print_error_gap(request->format, lost, cause);
	return 0;
}

static int skip_gap(void *data, uint64_t lost, const char *cause)
{
	return 0;
}

/* After a listing, only what the errors show together. */
static int show_summary(struct perfkeep_history *history, struct request *request)
{
	struct perfkeep_summary *summary = perfkeep_summary_new();
	int err = -ENOMEM;

	if (summary)
		err = perfkeep_history_summarize(history, &request->filter, summary,
						 request->summary ? show_gap : skip_gap, request);
	if (err >= 0 && request->summary) {
		print_summary(request->format, summary);
		request->shown += err;
	} else if (err >= 0) {
		print_conclusions(summary);
	}
	perfkeep_summary_free(summary);
	return err < 0 ? err : 0;
}

static void show_blind_spot(void *data, const char *name, enum perfkeep_health health,
			    const char *detail, const char *cure)
{
	if (health >= PERFKEEP_HEALTH_BLIND)
		notice("errors could go unseen: %s%s%s", detail, cure ? "; " : "", cure ?: "");
}

static void explain_nothing(const struct request *request)
{
	struct perfkeep_filter all = PERFKEEP_FILTER_ALL;

	all.flags = request->filter.flags & PERFKEEP_FILTER_UNCOUNTED;
	notice(memcmp(&request->filter, &all, sizeof(all)) ? "no known hardware error matches" :
							     "no hardware errors are known");
	if (!request->store)
		perfkeep_check(PERFKEEP_CHECK_COVERAGE, show_blind_spot, NULL);
}

static int follow(struct perfkeep_history *history, struct request *request)
{
	/* The second is for a pipe whose reader has gone, which no write may tell for days. */
	struct pollfd files[] = { { perfkeep_history_fd(history), POLLIN }, { STDOUT_FILENO } };

	for (;;) {
		int err = perfkeep_history_follow(history, &request->filter, show_error, show_gap,
						  request);

		if (err || flush_output())
			return err;
		if (poll(files, ARRAY_SIZE(files), perfkeep_history_timeout(history)) < 0 &&
		    errno != EINTR)
			return -errno;
		if (files[1].revents)
			return 0;
		err = perfkeep_history_update(history, PERFKEEP_UPDATE_MORE);
		if (err)
			return err;
	}
}

static int show(struct perfkeep_history *history, struct request *request)
{
	int err;

	if (request->summary) {
		err = show_summary(history, request);
	} else {
		print_error_heading(request->format);
		err = perfkeep_history_list(history, &request->filter, show_error, show_gap,
					    request);
		if (!err && request->shown > 1 && !request->follow &&
		    request->format <= FORMAT_VERBOSE)
			err = show_summary(history, request);
	}
	if (err)
		return err;
	if (request->follow)
		return follow(history, request);
	if (!request->shown)
		explain_nothing(request);
	return 0;
}

static bool has_readable_input(const struct perfkeep_history *history)
{
	for (int input = 0; input < PERFKEEP_INPUT_PSTORE; input++)
		if (!perfkeep_history_input(history, input))
			return true;
	return false;
}

static int run(int argc, char **argv)
{
	struct request request = { .filter = PERFKEEP_FILTER_ALL };
	struct perfkeep_history *history;
	int status, refusal = 0, err;

	parse_options(&request, argc, argv);
	history = open_history(request.store, 0, &status);
	if (!history)
		return status;
	if (!request.store)
		report_bad_labels();
	if (!has_readable_input(history))
		refusal = EXIT_FAILURE;
	else if (request.boot)
		refusal = choose_boot(history, &request);
	err = refusal ? 0 : show(history, &request);
	perfkeep_history_close(history);
	/* main() reports a failure to write. */
	if (err && err != -ECANCELED)
		return store_failure("read", request.store, err);
	return refusal ?: status;
}

const struct command command_errors = {
	.name = "errors",
	.summary = "List hardware errors, decoded",
	.help = "Usage: perfkeep errors [OPTION]...\n"
		"Lists each hardware error once, from the store, the module's error log, the kernel\n"
		"log, the journal and pstore. It needs no daemon.\n\n"
		"  -S, --since DATE     from this date on\n"
		"  -U, --until DATE     up to this date\n"
		"  -b, --boot BOOT      of one boot: 0, -1, ... as 'perfkeep boots' lists them, or its id\n"
		"      --severity LIST  corrected, deferred, uncorrected (includes fatal), fatal\n"
		"      --source LIST    mce, edac, aer, memory-failure, firmware\n"
		"      --unacknowledged those that 'perfkeep ack' has not marked\n"
		"  -f, --follow         go on with new errors as they happen\n"
		"      --summary        count them by part, with what needs action first\n"
		"  -v, --verbose        explain every field and bit, and show what counts as no error\n"
		"      --json, --csv    print JSON Lines, or CSV\n"
		"      --store FILE     read this store, such as a copy, and nothing else\n\n" DATE_HELP
		"\nExamples:\n"
		"  perfkeep errors --since yesterday\n"
		"  perfkeep errors --boot -1 --severity fatal --verbose\n"
		"  perfkeep errors --summary\n",
	.capabilities = CAPS_HISTORY_READ,
	.run = run,
};
