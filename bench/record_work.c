// SPDX-License-Identifier: GPL-2.0
/*
 * record_work WORKLOAD COUNT: causes so many events, and prints the nanoseconds that this took.
 * It runs under SCHED_FIFO, so only a reader of higher priority adds to them.
 */
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../tests/progs/now.h"
#include "record.h"

static int there[2], back[2];

static void put(const char *path, const char *prefix, long number)
{
	int fd = open(path, O_WRONLY);

	if (fd < 0 || dprintf(fd, "%s%ld", prefix, number) < 0 || close(fd))
		err(1, "%s", path);
}

static void calls(long count)
{
	for (long i = 0; i < count; i++)
		syscall(SYS_getpid, i, 1L, 2L, 3L, 4L, 5L);
}

static void signals(long count)
{
	for (long i = 0; i < count; i++)
		kill(WORKER, SIGWINCH);
}

static void yields(long count)
{
	for (long i = 0; i < count / 2; i++)
		sched_yield();
}

static void pings(long count)
{
	char byte = 0;

	for (long i = 0; i < count / 2; i++)
		if (write(there[1], &byte, 1) != 1 || read(back[0], &byte, 1) != 1)
			err(1, "pipe");
}

static void pongs(long count)
{
	char byte;

	for (long i = 0; i < count / 2; i++)
		if (read(there[0], &byte, 1) != 1 || write(back[1], &byte, 1) != 1)
			err(1, "pipe");
}

static void interrupts(long count)
{
	put("/sys/kernel/debug/context_burn/burn", "handler 0 ", count);
}

static void tasklets(long count)
{
	put("/sys/kernel/debug/context_burn/burn", "tasklet 0 ", count);
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static __attribute__((noinline)) void descend(int frames, long count)
{
	if (frames)
		descend(frames - 1, count);
	for (volatile long i = 0; !frames && i < count; i++)
		;
	/* Keeps the call from becoming a jump. */
	asm volatile("");
}

static void spin(long count)
{
	descend(FRAMES - 1, count);
}

static const struct workload {
	const char *name;
	void (*run)(long count);
	void (*partner)(long count);
} workloads[] = {
	{ "call", calls },	  { "signal", signals },       { "switch", yields, yields },
	{ "wake", pings, pongs }, { "interrupt", interrupts }, { "tasklet", tasklets },
	{ "spin", spin },
};

static void work(const struct workload *workload, long count)
{
	long long start;

	if (pipe(there) || pipe(back))
		err(1, "pipe");
	if (workload->partner && !fork()) {
		sched_yield();
		workload->partner(count);
		pause();
	}
	sched_yield();
	start = now(CLOCK_MONOTONIC);
	workload->run(count);
	printf("%lld\n", now(CLOCK_MONOTONIC) - start);
	/* Lets the partner fall asleep. */
	sched_yield();
	sched_yield();
}

/* Leaves nothing behind that has the number of the worker or its partner. */
static int supervise(void)
{
	int status = 1;

	waitpid(WORKER, &status, 0);
	put("/proc/sys/kernel/ns_last_pid", "", WORKER + 1);
	kill(WORKER + 1, SIGKILL);
	wait(NULL);
	return !!status;
}

int main(int argc, char **argv)
{
	const struct sched_param priority = { .sched_priority = 1 };

	/* perf blocks some signals, which changes what sending one costs. */
	sigprocmask(SIG_SETMASK, &(sigset_t){}, NULL);
	prctl(PR_SET_CHILD_SUBREAPER, 1);
	for (size_t i = 0; argc == 3 && i < sizeof(workloads) / sizeof(*workloads); i++) {
		if (strcmp(argv[1], workloads[i].name) != 0)
			continue;
		if (sched_setscheduler(0, SCHED_FIFO, &priority))
			err(1, "SCHED_FIFO");
		put("/proc/sys/kernel/ns_last_pid", "", WORKER - 1);
		if (fork())
			return supervise();
		work(&workloads[i], strtol(argv[2], NULL, 10));
		return 0;
	}
	return 2;
}
