// SPDX-License-Identifier: GPL-2.0
/* Opens events of our two PMUs with random attributes, and does to them all that perf allows. */
#include <sched.h>
#include <sys/wait.h>

#include "fuzz.h"

#define RING_SIZE (5 * 4096)
/* All but the branch stack, the user's stack and the AUX area, which come in through damage(). */
#define SAMPLE_TYPES             \
	((PERF_SAMPLE_MAX - 1) & \
	 ~(uint64_t)(PERF_SAMPLE_BRANCH_STACK | PERF_SAMPLE_STACK_USER | PERF_SAMPLE_AUX))

static struct event {
	int fd, cpu;
	pid_t pid;
	const struct event *leader;
	struct perf_event_attr attr;
	struct perf_event_mmap_page *ring;
} events[6];

static unsigned long opened_ctx, opened_ibs, sampled;

static void close_alone(struct event *event)
{
	if (event->ring) {
		sampled += event->ring->data_head;
		check_fresh("a ring", (char *)event->ring + 4096, RING_SIZE - 4096, 8);
		munmap(event->ring, RING_SIZE);
	}
	if (event->fd > 0)
		close(event->fd);
	memset(event, 0, sizeof(*event));
}

/*
 * If a leader's CPU has been offline and it gets a sibling afterwards, the kernel frees it while
 * that sibling still points to it, whatever their PMU. So with $HOTPLUG, siblings go first.
 */
static void close_event(struct event *event)
{
	for (size_t i = 0; i < ARRAY_SIZE(events); i++)
		if (events[i].leader == event && getenv("HOTPLUG"))
			close_alone(&events[i]);
	close_alone(event);
}

static void any_attr(struct perf_event_attr *attr)
{
	any_sampling(attr, SAMPLE_TYPES);
	if (one_in(8)) {
		/* A neighbour, for mixed groups. */
		attr->type = below(2);
		attr->config = below(3);
	} else {
		(one_in(2) ? any_ctx_attr : any_ibs_attr)(attr);
	}
	attr->disabled = one_in(4);
	attr->inherit = one_in(4);
	attr->inherit_stat = one_in(8);
	attr->read_format = some_bits(PERF_FORMAT_MAX - 1, 3);
	attr->exclude_kernel |= !privileged;
	/* The instruction pointer alone: other registers can hold the kernel's own poison. */
	if (attr->sample_type & PERF_SAMPLE_REGS_USER)
		attr->sample_regs_user = 1 << 8;
	if (attr->sample_type & PERF_SAMPLE_REGS_INTR)
		attr->sample_regs_intr = 1 << 8;
	damage(attr, offsetof(struct perf_event_attr, sample_regs_user), 3);
	attr->sigtrap = 0;
	limit_rate(attr);
}

static void open_event(struct event *event)
{
	const struct event *leader = &PICK(events);
	bool grouped;
	void *ring;

	close_event(event);
	grouped = leader->fd > 0 && one_in(3);
	event->leader = grouped ? leader : NULL;
	event->pid = grouped ? leader->pid : -one_in(3);
	event->cpu = grouped ? leader->cpu : one_in(16) ? (int)any_number() : (int)below(3) - 1;
	any_attr(&event->attr);
	event->fd = perf_open(&event->attr, event->pid, event->cpu, grouped ? leader->fd : -1);
	if (event->fd < 0) {
		CHECK(errno < 512);
		return;
	}
	opened_ctx += event->attr.type == ctx_type;
	opened_ibs += event->attr.type == ibs_type;
	ring = mmap(NULL, RING_SIZE, PROT_READ | some_bits(PROT_WRITE, 2), MAP_SHARED, event->fd,
		    0);
	event->ring = ring == MAP_FAILED ? NULL : ring;
}

static void control(const struct event *event)
{
	static const unsigned long requests[] = { PERF_EVENT_IOC_ENABLE, PERF_EVENT_IOC_DISABLE,
						  PERF_EVENT_IOC_RESET, PERF_EVENT_IOC_REFRESH,
						  PERF_EVENT_IOC_PAUSE_OUTPUT };
	struct perf_event_attr changed = event->attr;

	changed.sample_period = any_number();
	limit_rate(&changed);
	if (one_in(4))
		ioctl(event->fd, PERF_EVENT_IOC_PERIOD, &changed.sample_period);
	else if (one_in(8))
		ioctl(event->fd, PERF_EVENT_IOC_SET_OUTPUT, PICK(events).fd);
	else
		ioctl(event->fd, PICK(requests), below(3));
}

static void read_event(const struct event *event)
{
	uint64_t values[64];
	ssize_t size = read(event->fd, values, sizeof(values));

	if (size > 0)
		check_fresh("a count", values, size, 8);
}

static void work_in_child(void)
{
	pid_t child = fork();

	if (!child) {
		do_some_work();
		_exit(0);
	}
	CHECK(child > 0 && waitpid(child, NULL, 0) == child);
}

static void move(void)
{
	cpu_set_t cpus;

	CPU_ZERO(&cpus);
	CPU_SET(below(2), &cpus);
	sched_setaffinity(0, sizeof(cpus), &cpus);
}

int main(int argc, char **argv)
{
	unsigned long rounds = fuzz_begin(argc, argv), done;

	/* A short run may by chance have sampled nothing yet. */
	for (done = 0; done < rounds || (privileged && !sampled && done < 10 * rounds); done++) {
		struct event *event = &PICK(events);

		if (event->fd <= 0 || one_in(6))
			open_event(event);
		else if (one_in(3))
			control(event);
		else if (one_in(2))
			read_event(event);
		else
			(one_in(6) ? work_in_child : one_in(4) ? move : do_some_work)();
	}
	for (size_t i = 0; i < ARRAY_SIZE(events); i++)
		close_event(&events[i]);
	tap_ok(privileged ? opened_ibs && sampled : !opened_ctx && !opened_ibs,
	       "%lu rounds opened perfkeep_ctx %lu times and perfkeep_ibs %lu, for %lu bytes of records",
	       done, opened_ctx, opened_ibs, sampled);
	return tap_done();
}
