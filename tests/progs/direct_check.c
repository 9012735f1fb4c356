// SPDX-License-Identifier: GPL-2.0
/*
 * direct_check same ONE OTHER COMMAND: two recorders take the same records while COMMAND runs.
 *	Prints the name of each event that had any.
 * direct_check clock NAME: a recorder of sys_enter has the times of CLOCK_MONOTONIC.
 */
#include <err.h>
#include <perfkeep/trace.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/timex.h>
#include <unistd.h>

#include "now.h"

#define MAX_RECORDS 200000
#define CALLS	    3000

/* Of common_flags. */
#define IRQS_OFF      0x01
#define RESCHED_FLAGS 0x26

/* The CPU is left out: a task can move between two probes. */
struct record {
	struct {
		int32_t pid, tid;
		uint32_t event, raw_size;
		uint64_t period;
		unsigned char raw[88];
	} content;
	uint64_t time;
	const char *name;
};

struct records {
	struct record *at;
	size_t count;
};

static struct records load(const char *name)
{
	struct records all = { calloc(MAX_RECORDS, sizeof(*all.at)) };
	struct perfkeep_trace *trace = perfkeep_trace_new();
	bool one_cpu = sysconf(_SC_NPROCESSORS_ONLN) == 1;
	const struct perfkeep_entry *entry;

	if (!all.at || !trace || perfkeep_trace_open_recorder(trace, name, NULL))
		errx(1, "cannot read %s", name);
	while (perfkeep_trace_next(trace, &entry) > 0) {
		struct record *record = &all.at[all.count++];

		if (entry->kind != PERFKEEP_ENTRY_SAMPLE || all.count == MAX_RECORDS ||
		    entry->raw_size > sizeof(record->content.raw))
			errx(1, "%s has a gap, or too much", name);
		*record = (struct record){ { entry->pid, entry->tid, entry->event->index,
					     entry->raw_size, entry->period },
					   entry->time,
					   entry->event->name };
		memcpy(record->content.raw, entry->raw, entry->raw_size);
		/* An interrupt or another CPU can set these between the two probes. */
		if (!one_cpu || !(record->content.raw[2] & IRQS_OFF))
			record->content.raw[2] &= ~RESCHED_FLAGS;
	}
	return all;
}

static int compare(const void *one, const void *other)
{
	return memcmp(one, other, sizeof(((struct record *)NULL)->content));
}

/* Each record of @part between the two times must have one of its own in @whole. */
static void check_within(const char *name, struct records part, struct records whole, uint64_t from,
			 uint64_t to)
{
	const struct record *match = whole.at, *end = whole.at + whole.count;

	for (const struct record *record = part.at; record < part.at + part.count; record++) {
		if (record->time < from || record->time > to)
			continue;
		while (match < end && compare(match, record) < 0)
			match++;
		if (match < end && !compare(match++, record))
			continue;
		for (uint32_t i = 0; i < record->content.raw_size; i++)
			fprintf(stderr, "%02x ", record->content.raw[i]);
		errx(1, "only %s has this %s of task %d", name, record->name, record->content.tid);
	}
}

static void same(char **arguments)
{
	uint64_t from = now(CLOCK_MONOTONIC), to, seen = 0;
	struct records both[2];

	/* NOLINTNEXTLINE(cert-env33-c) */
	if (system(arguments[2]))
		errx(1, "the command failed");
	to = now(CLOCK_MONOTONIC);
	for (int i = 0; i < 2; i++) {
		both[i] = load(arguments[i]);
		qsort(both[i].at, both[i].count, sizeof(struct record), compare);
	}
	for (int i = 0; i < 2; i++)
		check_within(arguments[i], both[i], both[!i], from, to);
	for (const struct record *record = both[0].at; both[0].count--; record++) {
		if (record->time < from || record->time > to || seen >> record->content.event & 1)
			continue;
		seen |= 1ULL << record->content.event;
		puts(record->name);
	}
}

/* The clock is made to run 5 % fast meanwhile, so that a fixed rate would be found out. */
static void check_clock(const char *name)
{
	struct timex fast = { .modes = ADJ_TICK, .tick = 10500 };
	struct timex usual = { .modes = ADJ_TICK, .tick = 10000 };
	static uint64_t before[CALLS], after[CALLS];
	struct records all;
	size_t call = 0;

	if (adjtimex(&fast) < 0)
		err(1, "adjtimex");
	/* An NMI-safe clock can be off in the tick at which the rate changes. */
	for (long long end = now(CLOCK_MONOTONIC) + 100000000; now(CLOCK_MONOTONIC) < end;)
		usleep(1000);
	for (int i = 0; i < CALLS; i++) {
		if (i % 100 == 0)
			usleep(i * 20);
		before[i] = now(CLOCK_MONOTONIC);
		syscall(SYS_getppid);
		after[i] = now(CLOCK_MONOTONIC);
	}
	adjtimex(&usual);
	all = load(name);
	for (const struct record *record = all.at; all.count--; record++) {
		if (record->content.pid != getpid())
			continue;
		/* The kernel also trims the rate at each tick. */
		if (call == CALLS || record->time + 1000 < before[call] ||
		    record->time > after[call] + 1000)
			errx(1, "call %zu has the wrong time", call);
		call++;
	}
	if (call != CALLS)
		errx(1, "%zu records for %d calls", call, CALLS);
}

int main(int argc, char **argv)
{
	if (argc == 5 && !strcmp(argv[1], "same"))
		same(argv + 2);
	else if (argc == 3 && !strcmp(argv[1], "clock"))
		check_clock(argv[2]);
	else
		return 2;
	return 0;
}
