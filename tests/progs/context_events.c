// SPDX-License-Identifier: GPL-2.0
/* perfkeep_ctx events through the system call: refusals, samples, and a CPU that is busy or gone. */
#include <bpf/bpf.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>

#include "context.h"
#include "tap.h"

#define PAGE	  4096UL
#define RING_SIZE (64 * PAGE)

#define MAX_RATE "/proc/sys/kernel/perf_event_max_sample_rate"
#define MAX_LOAD "/proc/sys/kernel/perf_cpu_time_max_percent"
#define ONLINE	 "/sys/devices/system/cpu/cpu1/online"

static void set_file(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);

	if (fd < 0 || write(fd, text, strlen(text)) < 0)
		err(1, "%s", path);
	close(fd);
}

static void await_file(const char *path, char wanted)
{
	for (char first = 0; first != wanted; usleep(1000)) {
		int fd = open(path, O_RDONLY);

		if (read(fd, &first, 1) != 1)
			err(1, "%s", path);
		close(fd);
	}
}

static void move_to(int cpu)
{
	cpu_set_t set;

	CPU_ZERO(&set);
	CPU_SET(cpu, &set);
	if (sched_setaffinity(0, sizeof(set), &set))
		err(1, "sched_setaffinity");
}

static struct perf_event_attr every(uint64_t period, struct perf_event_attr attr)
{
	attr.sample_period = period;
	return attr;
}

static struct perf_event_attr task_samples(uint64_t period)
{
	return every(period, in_contexts(INSTRUCTIONS, PERFKEEP_CTX_TASK));
}

static void *map_ring(int fd)
{
	void *ring = mmap(NULL, PAGE + RING_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

	if (ring == MAP_FAILED)
		err(1, "mmap");
	return ring;
}

static void close_ring(int fd, void *ring)
{
	munmap(ring, PAGE + RING_SIZE);
	close(fd);
}

/* Nothing is consumed, so the ring never wraps. */
static int records(const struct perf_event_mmap_page *ring, uint32_t type)
{
	uint64_t head = __atomic_load_n(&ring->data_head, __ATOMIC_ACQUIRE);
	const struct perf_event_header *header;
	int count = 0;

	for (uint64_t at = 0; at < head; at += header->size) {
		header = (const void *)((const char *)ring + PAGE + at);
		count += header->type == type;
	}
	return count;
}

static void what_cannot_be_honoured_is_refused(void)
{
	const struct perf_event_attr good = in_contexts(TIME, PERFKEEP_CTX_HARDIRQ);
	struct perf_event_attr attr = good;

	CHECK_EQ(try_open(every(1000000, good), -1, 0), -EOPNOTSUPP);
	attr.config2 |= 1ULL << 63;
	CHECK_EQ(try_open(attr, -1, 0), -EINVAL);

	/* Beneath: this PMU itself, a PMU that does not exist, and an event that the CPU lacks. */
	attr.config2 = good.type;
	CHECK_EQ(try_open(attr, -1, 0), -EINVAL);
	attr.config2 = 0x7fff;
	CHECK_EQ(try_open(attr, -1, 0), -ENOENT);
	attr = plain(PERF_TYPE_HARDWARE, PERF_COUNT_HW_BUS_CYCLES);
	CHECK_EQ(try_open(in_contexts(attr, PERFKEEP_CTX_TASK), 0, -1), -ENOENT);

	attr = task_samples(1000000);
	attr.precise_ip = 1;
	CHECK_EQ(try_open(attr, 0, -1), -EOPNOTSUPP);
	attr = task_samples(1000000);
	attr.sigtrap = attr.remove_on_exec = 1;
	CHECK_EQ(try_open(attr, 0, -1), -EOPNOTSUPP);
	attr = task_samples(1000000);
	attr.sample_type = PERF_SAMPLE_BRANCH_STACK;
	attr.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
	CHECK_EQ(try_open(attr, 0, -1), -EOPNOTSUPP);
}

static void a_bpf_program_and_a_new_period_are_refused(void)
{
	const struct bpf_insn code[] = { { .code = BPF_ALU64 | BPF_MOV | BPF_K },
					 { .code = BPF_JMP | BPF_EXIT } };
	int program = bpf_prog_load(BPF_PROG_TYPE_PERF_EVENT, NULL, "GPL", code, 2, NULL);
	int ours = open_event(task_samples(1000000), 0, -1);
	int stock = open_event(every(1000000, INSTRUCTIONS), 0, -1);
	uint64_t period = 2000000;

	CHECK_EQ(ioctl(stock, PERF_EVENT_IOC_SET_BPF, program), 0);
	CHECK(ioctl(ours, PERF_EVENT_IOC_SET_BPF, program) && errno == EINVAL);
	CHECK(ioctl(ours, PERF_EVENT_IOC_PERIOD, &period) && errno == EINVAL);
	close(ours);
	close(stock);
	close(program);
}

static void refresh_gives_so_many_samples_and_a_signal(void)
{
	struct perf_event_attr attr = task_samples(1000000);
	sigset_t io, pending;
	void *ring;
	int fd;

	attr.disabled = 1;
	fd = open_event(attr, 0, -1);
	ring = map_ring(fd);
	sigemptyset(&io);
	sigaddset(&io, SIGIO);
	sigprocmask(SIG_BLOCK, &io, NULL);
	fcntl(fd, F_SETOWN, getpid());
	fcntl(fd, F_SETFL, O_ASYNC);

	for (int total = 3; total <= 6; total += 3) {
		CHECK_EQ(ioctl(fd, PERF_EVENT_IOC_REFRESH, 3), 0);
		burn("task", 20000000);
		CHECK_EQ(records(ring, PERF_RECORD_SAMPLE), total);
	}
	sigpending(&pending);
	CHECK(sigismember(&pending, SIGIO));
	close_ring(fd, ring);
}

static void two_sessions_both_get_every_sample(void)
{
	int fds[2];
	void *rings[2];

	for (int i = 0; i < 2; i++) {
		fds[i] = open_event(
			every(1000000, in_contexts(INSTRUCTIONS, PERFKEEP_CTX_VECTOR(0))), -1, 0);
		rings[i] = map_ring(fds[i]);
	}
	burn("task", 20000000);
	burn("tasklet", 20000000);
	burn("hi", 20000000);
	for (int i = 0; i < 2; i++) {
		int samples = records(rings[i], PERF_RECORD_SAMPLE);

		if (!CHECK(samples >= 17 && samples <= 23))
			tap_diag("%d samples", samples);
		close_ring(fds[i], rings[i]);
	}
}

static void a_sample_carries_the_present_count(void)
{
	struct perf_event_attr attr = task_samples(1000000);
	struct {
		struct perf_event_header header;
		struct count count;
	} * samples;
	char *ring;
	int fd;

	attr.sample_type = PERF_SAMPLE_READ;
	fd = open_event(attr, -1, 0);
	ring = map_ring(fd);
	samples = (void *)(ring + PAGE);
	burn("task", 20000000);
	CHECK(records((void *)ring, PERF_RECORD_SAMPLE) >= 10);
	for (int i = 1; i < 10; i++)
		CHECK(samples[i].count.value > samples[i - 1].count.value);
	close_ring(fd, ring);
}

static void throttling_leaves_a_record(void)
{
	int fd = open_event(task_samples(20000), 0, -1);
	void *ring = map_ring(fd);

	/* The rate can be set only while the kernel is allowed to lower it. */
	set_file(MAX_LOAD, "99");
	set_file(MAX_RATE, "1000");
	for (int i = 0; i < 100 && !records(ring, PERF_RECORD_UNTHROTTLE); i++)
		burn("task", 5000000);
	CHECK(records(ring, PERF_RECORD_UNTHROTTLE));
	close_ring(fd, ring);
	set_file(MAX_RATE, "100000");
	set_file(MAX_LOAD, "0");
}

/* The counter and the event both come by an IPI, which lands in a softirq. */
static void a_session_can_start_inside_an_interrupt(void)
{
	int hooks = open_event(in_contexts(TIME, PERFKEEP_CTX_TASK), -1, 0), task, softirq;

	if (!fork()) {
		move_to(1);
		burn("held", 20000000);
		_exit(0);
	}
	await_file(BURN_FOLDER "held", 'Y');
	task = open_event(in_contexts(INSTRUCTIONS, PERFKEEP_CTX_TASK), -1, 1);
	softirq = open_event(in_contexts(INSTRUCTIONS, PERFKEEP_CTX_SOFTIRQ), -1, 1);
	while (read_count(softirq).value < 100000 && !read_count(task).value)
		usleep(1000);
	CHECK_EQ(read_count(task).value, 0);
	set_file(BURN_FOLDER "held", "N");
	wait(NULL);
	CHECK(read_count(softirq).value > 20000000);
	CHECK(read_count(task).value > 0);
	close(hooks);
	close(task);
	close(softirq);
}

static void a_task_is_counted_on_a_cpu_that_has_been_offline(void)
{
	struct perf_event_attr attr = in_contexts(INSTRUCTIONS, PERFKEEP_CTX_VECTOR(0));
	int fd = open_event(attr, 0, -1), bound = open_event(attr, -1, 1);
	struct count count;

	set_file(ONLINE, "0");
	CHECK_EQ(try_open(attr, -1, 1), -ENODEV);
	set_file(ONLINE, "1");
	move_to(1);
	/* The counter comes back from a work item, and until then the event says it is not running. */
	do {
		count = read_count(fd);
		usleep(1000);
		count = count_since(fd, count);
	} while (count.running != count.enabled);

	count = read_count(fd);
	burn("hi", 10000000);
	count = count_since(fd, count);
	CHECK(count.value >= 10000000 && count.value < 10200000);
	move_to(0);
	close(fd);
	close(bound);
}

static void the_hooks_go_with_the_last_event(void)
{
	int fd = open_event(in_contexts(TIME, PERFKEEP_CTX_TASK), 0, -1);

	await_file(BURN_FOLDER "probed", '1');
	close(fd);
	await_file(BURN_FOLDER "probed", '0');
}

int main(void)
{
	/* Keeps the hooks, which are slow to set under emulation, from coming and going. */
	int hooks = open_event(in_contexts(TIME, PERFKEEP_CTX_TASK), -1, 0);

	/* Ends a wait for a condition that never comes. */
	alarm(300);
	move_to(0);
	/* First, since it stalls RCU, and an open waits for the grace period of an earlier close. */
	tap_run(a_session_can_start_inside_an_interrupt);
	tap_run(what_cannot_be_honoured_is_refused);
	tap_run(a_bpf_program_and_a_new_period_are_refused);
	tap_run(refresh_gives_so_many_samples_and_a_signal);
	tap_run(two_sessions_both_get_every_sample);
	tap_run(a_sample_carries_the_present_count);
	tap_run(throttling_leaves_a_record);
	tap_run(a_task_is_counted_on_a_cpu_that_has_been_offline);
	close(hooks);
	tap_run(the_hooks_go_with_the_last_event);
	return tap_done();
}
