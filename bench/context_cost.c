// SPDX-License-Identifier: GPL-2.0
/* The guest's side of bench/context. One nanosecond is one instruction here. */
#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <sys/param.h>

#include "../tests/progs/context.h"
#include "../tests/progs/now.h"

#define TIMES	 200
#define ROUNDS	 15
#define SESSIONS 10

struct cost {
	long hardirq, softirq;
};

/* The least of several rounds is one that no timer tick fell into. */
static long cost_of(const char *site)
{
	long least = LONG_MAX;

	for (int round = 0; round < ROUNDS; round++) {
		long start = now(CLOCK_MONOTONIC);

		burn_times(site, 0, TIMES);
		start = now(CLOCK_MONOTONIC) - start;
		least = MIN(least, start);
	}
	return (least + TIMES / 2) / TIMES;
}

static struct cost measure(struct cost base)
{
	/* Lets the last measurement's hooks go, which a work item does. */
	sleep(2);
	return (struct cost){ cost_of("call_function_single") - base.hardirq,
			      cost_of("tasklet") - base.softirq };
}

static struct cost measure_ours(struct perf_event_attr attr, int sessions, struct cost base)
{
	int fds[3 * SESSIONS];
	struct cost cost;

	for (int i = 0; i < 3 * sessions; i++)
		fds[i] = open_event(in_contexts(attr, 1U << i % 3), -1, 0);
	cost = measure(base);
	for (int i = 0; i < 3 * sessions; i++)
		close(fds[i]);
	return cost;
}

static struct cost measure_peer(struct perf_event_attr attr, struct cost base)
{
	struct bpf_object *object = bpf_object__open("/opt/perfkeep/bin/context_peer.bpf.o");
	__u32 use_counter = attr.type != PERF_TYPE_SOFTWARE, key = 0;
	int counter = open_event(attr, -1, 0), count = 0;
	struct bpf_program *program;
	struct bpf_link *links[4];
	struct cost cost;

	if (!object ||
	    bpf_map__set_initial_value(bpf_object__find_map_by_name(object, ".rodata"),
				       &use_counter, sizeof(use_counter)) ||
	    bpf_object__load(object) ||
	    bpf_map_update_elem(bpf_object__find_map_fd_by_name(object, "counter"), &key, &counter,
				BPF_ANY))
		err(1, "cannot load the BPF programs");
	for (program = NULL; (program = bpf_object__next_program(object, program)); count++) {
		links[count] = bpf_program__attach(program);
		if (!links[count])
			err(1, "cannot attach %s", bpf_program__name(program));
	}
	cost = measure(base);
	while (count--)
		bpf_link__destroy(links[count]);
	bpf_object__close(object);
	close(counter);
	return cost;
}

static void compare(const char *name, struct perf_event_attr attr, struct cost base)
{
	struct cost peer = measure_peer(attr, base), one = measure_ours(attr, 1, base);
	struct cost many = measure_ours(attr, SESSIONS, base), none = measure(base);

	printf("%-12s %-9s %5ld %10ld %6.2f %12ld %12ld\n", name, "hardirq", peer.hardirq,
	       one.hardirq, (double)one.hardirq / (double)peer.hardirq, many.hardirq, none.hardirq);
	printf("%-12s %-9s %5ld %10ld %6.2f %12ld %12ld\n", name, "softirq", peer.softirq,
	       one.softirq, (double)one.softirq / (double)peer.softirq, many.softirq, none.softirq);
}

int main(void)
{
	struct cost base = measure((struct cost){});

	compare("time", TIME, base);
	compare("instructions", INSTRUCTIONS, base);
	return 0;
}
