// SPDX-License-Identifier: GPL-2.0
/* Known workloads for recorders: recorder_work spin|family|churn|load NUMBER */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "now.h"

#define FRAME __attribute__((noinline, optimize("no-optimize-sibling-calls")))

static long number;
static pthread_barrier_t start;

static FRAME void inner_work(void)
{
	long end = now(CLOCK_THREAD_CPUTIME_ID) + number * 1000000LL;

	while (now(CLOCK_THREAD_CPUTIME_ID) < end)
		for (volatile int i = 0; i < 1000000; i++)
			;
}

static FRAME void outer_work(void)
{
	inner_work();
}

static void *calls(void *barrier)
{
	if (barrier)
		pthread_barrier_wait(barrier);
	for (long i = 0; i < number; i++)
		getppid();
	return NULL;
}

/* At each line of input, it, an old thread, a new thread and a child each call getppid(). */
static void family(void)
{
	pthread_t old, young;

	pthread_barrier_init(&start, NULL, 2);
	do {
		pthread_create(&old, NULL, calls, &start);
		puts("ready");
		fflush(stdout);
		if (getchar() == EOF)
			return;
		calls(&start);
		pthread_create(&young, NULL, calls, NULL);
		pthread_join(old, NULL);
		pthread_join(young, NULL);
		if (!fork())
			_exit(!!calls(NULL));
	} while (wait(NULL) > 0);
}

/* Each mapping is a task record. The pauses let a busy guest keep up. */
static void churn(void)
{
	int fd = open("/proc/self/exe", O_RDONLY);

	for (long i = 0; i < number; i++) {
		munmap(mmap(NULL, 4096, PROT_READ | PROT_EXEC, MAP_PRIVATE, fd, 0), 4096);
		if (i % 200 == 0)
			usleep(10000);
	}
}

/* A bit of everything on two processes, for so many milliseconds. */
static void load(void)
{
	long end = now(CLOCK_MONOTONIC) + number * 1000000LL;
	static char block[8192];
	pid_t other = fork();

	do {
		FILE *file = tmpfile();
		int pair[2];

		if (!file || socketpair(AF_UNIX, SOCK_STREAM, 0, pair))
			exit(1);
		fwrite(block, sizeof(block), 1, file);
		fclose(file);
		if (!fork())
			_exit(write(pair[0], block, sizeof(block)) < 0);
		close(pair[0]);
		if (read(pair[1], block, sizeof(block)) <= 0)
			exit(1);
		close(pair[1]);
	} while (wait(NULL) > 0 && now(CLOCK_MONOTONIC) < end);
	while (other && wait(NULL) > 0)
		;
}

int main(int argc, char **argv)
{
	if (argc != 3)
		return 2;
	number = strtol(argv[2], NULL, 10);
	if (!strcmp(argv[1], "spin"))
		outer_work();
	else if (!strcmp(argv[1], "family"))
		family();
	else if (!strcmp(argv[1], "churn"))
		churn();
	else if (!strcmp(argv[1], "load"))
		load();
	else
		return 2;
	return 0;
}
