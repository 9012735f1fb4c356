// SPDX-License-Identifier: GPL-2.0
/*
 * Known amounts of work are counted in the right context. For a guest with one CPU, where an
 * instruction takes a nanosecond, so that the amounts are known as time too.
 */
#include <glob.h>
#include <math.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/wait.h>

#include "context.h"
#include "near.h"
#include "tap.h"

#define AMOUNT 10000000L

enum {
	TASK,
	SOFTIRQ,
	HARDIRQ,
	WHOLE,
	PARTS
};

static const char *const part_names[] = { "task", "softirq", "hardirq", "sum" };

/* A counter's three parts, and the plain counter. */
struct parts {
	const char *name;
	int fds[PARTS];
	struct count start[PARTS], counted[PARTS];
};

static struct parts open_parts(const char *name, struct perf_event_attr attr, pid_t pid, int cpu)
{
	struct parts parts = { name };

	for (int i = 0; i < WHOLE; i++)
		parts.fds[i] = open_event(in_contexts(attr, 1U << i), pid, cpu);
	parts.fds[WHOLE] = open_event(attr, pid, cpu);
	return parts;
}

static void close_parts(const struct parts *parts)
{
	for (int i = 0; i < PARTS; i++)
		close(parts->fds[i]);
}

static void begin(struct parts *parts)
{
	for (int i = 0; i < PARTS; i++)
		parts->start[i] = read_count(parts->fds[i]);
}

static void end(struct parts *parts)
{
	for (int i = 0; i < PARTS; i++)
		parts->counted[i] = count_since(parts->fds[i], parts->start[i]);
}

static double scaled(struct count count)
{
	return (double)count.value * (double)count.enabled / (double)count.running;
}

static void check_near(const char *name, int part, double got, double want, double tolerance)
{
	if (!CHECK(is_near(got, want, tolerance)))
		tap_diag("%s, %s: %.0f, not %.0f", name, part_names[part], got, want);
}

/* A part that should be empty may hold 2 % of all: the timer's tick goes on. */
static void check_parts(const struct parts *parts, double task, double softirq, double hardirq)
{
	double want[] = { task, softirq, hardirq }, whole = scaled(parts->counted[WHOLE]), sum = 0;

	for (int i = 0; i < WHOLE; i++) {
		double got = scaled(parts->counted[i]);

		check_near(parts->name, i, got, want[i],
			   0.02 * (want[i] ?: task + softirq + hardirq));
		sum += got;
	}
	/* They are not read at one instant, so either may hold work that the other lacks. */
	check_near(parts->name, WHOLE, MAX(sum, whole), MIN(sum, whole), 0.01 * whole);
}

static struct parts cpu_time, cpu_instructions;

/* The last three are the site's multiples of the amount. */
static void test_site(const char *site, int task, int softirq, int hardirq)
{
	burn(site, 2);
	begin(&cpu_time);
	begin(&cpu_instructions);
	burn(site, AMOUNT);
	end(&cpu_time);
	end(&cpu_instructions);
	check_parts(&cpu_time, task * AMOUNT, softirq * AMOUNT, hardirq * AMOUNT);
	check_parts(&cpu_instructions, task * AMOUNT, softirq * AMOUNT, hardirq * AMOUNT);
	tap_ok(true, "site %s", site);
}

/* The kernel says which there are, so that one that the module does not hook fails here. */
static void test_vectors(void)
{
	static const char folder[] = "/sys/kernel/tracing/events/irq_vectors/";
	glob_t found;

	if (glob("/sys/kernel/tracing/events/irq_vectors/*_entry", 0, NULL, &found))
		errx(1, "no tracepoints in %s", folder);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		*strrchr(found.gl_pathv[i], '_') = '\0';
		test_site(found.gl_pathv[i] + strlen(folder), 0, 0, 1);
	}
	globfree(&found);
}

static void idle_time_is_task_time(void)
{
	begin(&cpu_time);
	usleep(500000);
	end(&cpu_time);
	check_parts(&cpu_time, 500e6, 0, 0);
}

static void burn_mix(long unit)
{
	burn("task", 5 * unit);
	burn("tasklet", 2 * unit);
	burn("irq_work", 3 * unit);
}

static void contexts_and_vectors_combine(void)
{
	static const struct {
		const char *contexts;
		int units;
	} cases[] = {
		{ "task,softirq", 8 },
		{ "task,hardirq", 8 },
		{ "softirq,hardirq", 6 },
		{ "task,softirq,hardirq", 11 },
		{ "hi", 1 },
		{ "softirq,tasklet", 2 },
		{ "hi,tasklet", 3 },
		{ "task,hi", 6 },
	};
	struct count start[sizeof(cases) / sizeof(cases[0])];
	int fds[sizeof(cases) / sizeof(cases[0])], count = sizeof(fds) / sizeof(fds[0]);
	unsigned int contexts;

	for (int i = 0; i < count; i++) {
		CHECK_EQ(perfkeep_context_parse(cases[i].contexts, &contexts), 0);
		fds[i] = open_event(in_contexts(INSTRUCTIONS, contexts), -1, 0);
	}
	burn_mix(2);
	for (int i = 0; i < count; i++)
		start[i] = read_count(fds[i]);
	burn_mix(AMOUNT / 2);
	burn("hi", AMOUNT / 2);
	for (int i = 0; i < count; i++) {
		double want = cases[i].units * AMOUNT / 2.0;

		check_near(cases[i].contexts, WHOLE, scaled(count_since(fds[i], start[i])), want,
			   0.02 * want);
	}
	for (int i = 0; i < count; i++)
		close(fds[i]);
}

static void burn_mix_in_child(long unit)
{
	if (!fork()) {
		burn_mix(unit);
		_exit(0);
	}
	wait(NULL);
}

static void a_task_gets_its_own_share_and_with_inherit_its_childrens(void)
{
	struct perf_event_attr attr = plain(PERF_TYPE_SOFTWARE, PERF_COUNT_SW_TASK_CLOCK);
	struct parts alone = open_parts("alone", attr, 0, -1), family;

	attr.inherit = 1;
	family = open_parts("inherit", attr, 0, -1);
	begin(&alone);
	begin(&family);
	burn_mix(AMOUNT);
	burn_mix_in_child(AMOUNT);
	end(&alone);
	end(&family);
	check_parts(&alone, 5 * AMOUNT, 2 * AMOUNT, 3 * AMOUNT);
	check_parts(&family, 10 * AMOUNT, 4 * AMOUNT, 6 * AMOUNT);
	close_parts(&alone);
	close_parts(&family);
}

static void a_group_under_a_hardware_leader_is_read_at_once(void)
{
	struct perf_event_attr attr = INSTRUCTIONS;
	uint64_t values[1 + PARTS];
	struct parts group = { "group" };

	attr.read_format = PERF_FORMAT_GROUP;
	attr.disabled = 1;
	group.fds[WHOLE] = open_event(attr, 0, -1);
	attr.disabled = 0;
	for (int i = 0; i < WHOLE; i++) {
		struct perf_event_attr member = in_contexts(attr, 1U << i);

		group.fds[i] =
			(int)syscall(SYS_perf_event_open, &member, 0, -1, group.fds[WHOLE], 0);
	}
	ioctl(group.fds[WHOLE], PERF_EVENT_IOC_ENABLE, 0);
	burn_mix(AMOUNT);
	CHECK_EQ(read(group.fds[WHOLE], values, sizeof(values)), sizeof(values));
	for (int i = 0; i < PARTS; i++)
		group.counted[i] = (struct count){ values[1 + (i + 1) % PARTS], 1, 1 };
	check_parts(&group, 5 * AMOUNT, 2 * AMOUNT, 3 * AMOUNT);
	close_parts(&group);
}

/* Ten other events compete for the six counters. */
static void a_multiplexed_counter_scales_to_the_truth(void)
{
	const long unit = 170000, rounds = 200;
	int rivals[10];

	for (int i = 0; i < 10; i++)
		rivals[i] = open_event(INSTRUCTIONS, -1, 0);
	begin(&cpu_instructions);
	for (int i = 0; i < rounds; i++)
		burn_mix(unit);
	end(&cpu_instructions);
	check_parts(&cpu_instructions, 5.0 * unit * rounds, 2.0 * unit * rounds,
		    3.0 * unit * rounds);
	for (int i = 0; i < WHOLE; i++)
		CHECK(cpu_instructions.counted[i].running <
		      cpu_instructions.counted[i].enabled * 2 / 3);
	for (int i = 0; i < 10; i++)
		close(rivals[i]);
}

/* A group has one running time, its leader's, which must be true of every member. */
static void a_group_scales_to_the_truth_among_rivals(void)
{
	const struct perf_event_attr orders[][2] = { { TIME, INSTRUCTIONS },
						     { INSTRUCTIONS, TIME } };
	int rivals[10];

	for (int i = 0; i < 10; i++)
		rivals[i] = open_event(INSTRUCTIONS, -1, 0);
	for (int i = 0; i < 2; i++) {
		struct perf_event_attr first = in_contexts(orders[i][0], PERFKEEP_CTX_SOFTIRQ);
		struct perf_event_attr second = in_contexts(orders[i][1], PERFKEEP_CTX_SOFTIRQ);
		struct {
			uint64_t members, enabled, running, values[2];
		} group;
		int leader, member;

		first.read_format |= PERF_FORMAT_GROUP;
		first.disabled = 1;
		leader = open_event(first, 0, -1);
		member = (int)syscall(SYS_perf_event_open, &second, 0, -1, leader, 0);
		ioctl(leader, PERF_EVENT_IOC_ENABLE, 0);
		burn_times("tasklet", AMOUNT, 3);
		CHECK_EQ(read(leader, &group, sizeof(group)), sizeof(group));
		for (int j = 0; j < 2; j++) {
			struct count count = { group.values[j], group.enabled, group.running };

			check_near("group", SOFTIRQ, scaled(count), 3 * AMOUNT, 0.06 * AMOUNT);
		}
		close(member);
		close(leader);
	}
	for (int i = 0; i < 10; i++)
		close(rivals[i]);
}

/* Pinned events take every counter. */
static void a_counter_that_never_runs_says_so(void)
{
	struct perf_event_attr pinned = INSTRUCTIONS;
	struct count count;
	int rivals[6], fd;

	pinned.pinned = 1;
	for (int i = 0; i < 6; i++)
		rivals[i] = open_event(pinned, -1, 0);
	fd = open_event(in_contexts(INSTRUCTIONS, PERFKEEP_CTX_TASK), 0, -1);
	for (int i = 0; i < 10; i++) {
		burn("task", AMOUNT / 10);
		usleep(1000);
	}
	count = read_count(fd);
	CHECK_EQ(count.value, 0);
	CHECK(count.enabled > AMOUNT && count.running < count.enabled / 100);
	CHECK_EQ(try_open(in_contexts(pinned, PERFKEEP_CTX_TASK), -1, 0), -EBUSY);
	close(fd);
	for (int i = 0; i < 6; i++)
		close(rivals[i]);
}

int main(void)
{
	cpu_time = open_parts("time", TIME, -1, 0);
	cpu_instructions = open_parts("instructions", INSTRUCTIONS, -1, 0);

	test_site("task", 1, 0, 0);
	test_site("bh_disabled", 1, 0, 0);
	test_site("threaded", 1, 0, 0);
	test_site("tasklet", 0, 1, 0);
	test_site("ksoftirqd", 0, 1, 0);
	test_site("nested", 0, 2, 1);
	test_site("handler", 0, 0, 1);
	test_site("handler_in_vector", 0, 0, 2);
	test_vectors();
	tap_run(idle_time_is_task_time);
	tap_run(contexts_and_vectors_combine);
	tap_run(a_task_gets_its_own_share_and_with_inherit_its_childrens);
	tap_run(a_group_under_a_hardware_leader_is_read_at_once);
	tap_run(a_multiplexed_counter_scales_to_the_truth);
	tap_run(a_counter_that_never_runs_says_so);
	tap_run(a_group_scales_to_the_truth_among_rivals);
	return tap_done();
}
