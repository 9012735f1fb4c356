// SPDX-License-Identifier: GPL-2.0
#include <inttypes.h>
#include <perfkeep/create.h>
#include <perfkeep/reader.h>
#include <stdlib.h>
#include <string.h>

#include "state.h"
#include "tool.h"

#define MAX_CAUSES 8

/* What a recorder's buffers hold. */
struct holdings {
	uint64_t records;
	/* Nanoseconds since 1970, or 0. */
	int64_t first, last;
	struct loss {
		const char *cause;
		uint64_t lost;
	} losses[MAX_CAUSES];
};

static void hold(struct holdings *held, const struct perfkeep_record *record)
{
	const struct perfkeep_log_lane *lane = perfkeep_record_lane(record);
	const struct perf_event_header *header = perfkeep_record_data(record);
	const char *cause = perfkeep_record_cause(record);
	struct loss *loss = held->losses;

	if (lane ? lane->type != PERFKEEP_RECORD_ERROR :
		   header && header->type != PERF_RECORD_SAMPLE)
		return;
	if (header) {
		held->records++;
		held->last = perfkeep_record_realtime(record);
		held->first = held->first ?: held->last;
		return;
	}
	while (loss < held->losses + MAX_CAUSES - 1 && loss->cause &&
	       strcmp(loss->cause, cause) != 0)
		loss++;
	loss->cause = cause;
	loss->lost += perfkeep_record_lost(record);
}

struct summary {
	const struct perfkeep_recorder_info *info;
	struct holdings held;
	struct perfkeep_state state;
	/* What froze it, or NULL. */
	const char *frozen_by;
	struct perfkeep_event_info trigger;
};

static void print_json(const struct summary *summary)
{
	const struct holdings *held = &summary->held;
	struct json_object *object = json_object_new_object(), *causes = json_object_new_object();
	char time[TIME_TEXT_SIZE];
	uint64_t lost = 0;

	json_add_text(object, "name", summary->info->name);
	json_add_text(object, "state", recorder_state(summary->info));
	json_add_number(object, "records", held->records);
	for (size_t i = 0; i < MAX_CAUSES && held->losses[i].cause; i++) {
		json_add_number(causes, held->losses[i].cause, held->losses[i].lost);
		lost += held->losses[i].lost;
	}
	json_add_number(object, "lost", lost);
	json_add(object, "lost_by_cause", causes);
	if (held->first) {
		json_add_text(object, "first", format_time(time, held->first, 9));
		json_add_text(object, "last", format_time(time, held->last, 9));
	}
	json_add_number(object, "throttles", summary->state.throttles);
	json_add_number(object, "throttled_records", summary->state.throttled_records);
	if (summary->state.pid)
		json_add_number(object, "pid", summary->state.pid);
	if (summary->frozen_by) {
		json_add_text(object, "frozen_by", summary->frozen_by);
		json_add_text(object, "frozen_at",
			      format_time(time, (int64_t)summary->state.frozen_realtime, 9));
	}
	json_print(object);
}

static void print_state(const struct summary *summary)
{
	const struct perfkeep_state *state = &summary->state;
	char time[TIME_TEXT_SIZE];

	if (summary->frozen_by) {
		printf("It was frozen at %s by ",
		       format_time(time, (int64_t)state->frozen_realtime, 6));
		print_safely(summary->frozen_by);
		puts(".");
	} else if (summary->info->flags & PERFKEEP_RECORDER_DISABLED) {
		puts("It is disabled.");
	}
	if (state->throttles)
		printf("It was throttled %llu time%s, which dropped at least %llu records.\n",
		       state->throttles, state->throttles == 1 ? "" : "s",
		       state->throttled_records);
}

static void print_lines(const struct summary *summary)
{
	const struct holdings *held = &summary->held;
	char first[TIME_TEXT_SIZE], last[TIME_TEXT_SIZE];

	printf("%s holds %" PRIu64 " record%s", summary->info->name, held->records,
	       held->records == 1 ? "" : "s");
	if (held->first)
		printf(", from %s to %s (%.3f s)", format_time(first, held->first, 3),
		       format_time(last, held->last, 3), (double)(held->last - held->first) / 1e9);
	putchar('\n');
	print_state(summary);
	for (size_t i = 0; i < MAX_CAUSES && held->losses[i].cause; i++)
		printf("%16" PRIu64 "  lost: %s\n", held->losses[i].lost, held->losses[i].cause);
}

static void print_event(const struct perfkeep_event_info *event,
			const struct perfkeep_event_counts *counts, bool json)
{
	struct json_object *object;

	if (!json) {
		printf("%16llu  ", counts->count);
		print_safely(event->name);
		if (event_state(event))
			printf("  (%s)", event_state(event));
		if (counts->time_running < counts->time_enabled)
			printf("  (running %.1f%% of the time)",
			       100.0 * (double)counts->time_running / (double)counts->time_enabled);
		if (counts->cpus_missed)
			printf("  (missed a CPU %llu times)", counts->cpus_missed);
		putchar('\n');
		return;
	}
	object = json_object_new_object();
	json_add_text(object, "event", event->name);
	json_add_text(object, "state", event_state(event));
	if (event->flags & PERFKEEP_EVENT_DIRECT)
		json_add_text(object, "path", "direct");
	json_add_number(object, "count", counts->count);
	json_add_number(object, "time_enabled_ns", counts->time_enabled);
	json_add_number(object, "time_running_ns", counts->time_running);
	json_add_number(object, "cpus_missed", counts->cpus_missed);
	json_print(object);
}

static int find_state(struct perfkeep_device *device, struct summary *summary)
{
	const struct perfkeep_state *state = &summary->state;
	int err = perfkeep_device_state(device, &summary->state);

	if (err || !state->frozen_by)
		return err;
	if (state->frozen_by != PERFKEEP_FREEZE_EVENT) {
		summary->frozen_by = state->frozen_by == PERFKEEP_FREEZE_OOPS ? "oops" :
				     state->frozen_by == PERFKEEP_FREEZE_MCE  ? "mce" :
										"panic";
		return 0;
	}
	summary->frozen_by = summary->trigger.name;
	return perfkeep_device_describe_event(device, summary->info->id, state->frozen_event,
					      &summary->trigger);
}

static int stat_recorder(struct perfkeep_reader *reader, bool json)
{
	const struct perfkeep_recorder_info *info = perfkeep_reader_recorder(reader);
	struct perfkeep_device *device = perfkeep_reader_device(reader);
	const struct perfkeep_record *record;
	struct perfkeep_event_counts counts;
	struct perfkeep_event_info event;
	struct summary summary = { info };
	int ret;

	while ((ret = perfkeep_reader_next(reader, &record)) > 0)
		hold(&summary.held, record);
	ret = ret ?: find_state(device, &summary);
	if (ret)
		return ret;
	(json ? print_json : print_lines)(&summary);
	/* The counters of an earlier boot have gone with it. */
	if (info->flags & PERFKEEP_RECORDER_EARLIER)
		return 0;

	for (unsigned int i = 0; i < info->nr_events; i++) {
		ret = perfkeep_device_describe_event(device, info->id, i, &event) ?:
			      perfkeep_device_count(device, info->id, i, &counts);
		if (ret)
			return ret;
		print_event(&event, &counts, json);
	}
	return 0;
}

static int run(int argc, char **argv)
{
	struct perfkeep_reader *reader = NULL;
	bool json;
	int ret = parse_json_only(argc, argv, 1, &json);

	if (ret)
		return ret;
	ret = perfkeep_reader_open(&reader, argv[optind]) ?: stat_recorder(reader, json);
	perfkeep_reader_close(reader);
	return ret ? fail_device(ret, "cannot read '%s'", argv[optind]) : EXIT_SUCCESS;
}

const struct command command_stat = {
	.name = "stat",
	.summary = "Show a recorder's counts, losses and the span of time it holds",
	.help = "Usage: perfkeep stat NAME [--json]\n"
		"\n"
		"Prints how many records the recorder holds and has lost, whether it is frozen or\n"
		"was throttled, and each event's count since it was created.\n"
		"\n"
		"Example:\n"
		"  perfkeep stat mce\n",
	.capabilities = CAPS_PERFMON,
	.run = run,
};
