// SPDX-License-Identifier: GPL-2.0
/* Workloads whose records are known beforehand. */
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <netinet/in.h>
#include <unistd.h>

#include "now.h"

/* Descriptors that are not open, whose lseek() calls carry our numbers into the records. */
#define FD_COUNT     1000
#define FD_MONOTONIC 1001
#define FD_SECONDS   1002

#define KEEP __attribute__((noinline, used))

static KEEP void inner_loop(void)
{
	/* The array makes the compiler give this leaf a frame. */
	volatile int count[4] = {};

	while (count[0] < 200000)
		count[0]++;
}

static KEEP void *outer_loop(void *milliseconds)
{
	long long end = now(CLOCK_THREAD_CPUTIME_ID) + *(long *)milliseconds * 1000000;

	while (now(CLOCK_THREAD_CPUTIME_ID) < end)
		inner_loop();
	return NULL;
}

static void *named_loop(void *milliseconds)
{
	prctl(PR_SET_NAME, "spin\033[1m\"\\");
	outer_loop(milliseconds);
	return NULL;
}

static void on_signal(int signal)
{
}

static int use_network(void)
{
	struct sockaddr_in address = { AF_INET, 0, { htonl(INADDR_LOOPBACK) } };
	int server = socket(AF_INET, SOCK_STREAM, 0), client = socket(AF_INET, SOCK_STREAM, 0);
	socklen_t size = sizeof(address);

	return bind(server, (void *)&address, size) || listen(server, 1) ||
	       getsockname(server, (void *)&address, &size) ||
	       connect(client, (void *)&address, size) || write(client, "hello", 5) != 5 ||
	       close(client) || close(server);
}

static int mix(void)
{
	char *page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	int fd = open("/var/tmp/read_work", O_CREAT | O_WRONLY | O_TRUNC, 0600);

	page[0] = 1;
	signal(SIGUSR1, on_signal);
	raise(SIGUSR1);
	usleep(1000);
	if (write(fd, page, 4096) != 4096 || fsync(fd) || close(fd) || use_network())
		return 1;
	if (!fork()) {
		execl("/bin/true", "true", NULL);
		_exit(1);
	}
	return wait(NULL) < 0 || !access("/no/such/file", F_OK) || unlink("/var/tmp/read_work") ||
	       prctl(PR_SET_NAME, "read_work");
}

int main(int argc, char **argv)
{
	long number = argc > 2 ? strtol(argv[2], NULL, 10) : 0;
	long first = argc > 3 ? strtol(argv[3], NULL, 10) : 0;
	const char *mode = argc > 1 ? argv[1] : "";
	pthread_t thread;

	if (!strcmp(mode, "mix"))
		return mix();
	/* Stands still while recording starts and ends. */
	if (!strcmp(mode, "staged"))
		return raise(SIGSTOP) || mix() || raise(SIGSTOP);
	if (!strcmp(mode, "spin"))
		return pthread_create(&thread, NULL, named_loop, &number) || outer_loop(&number) ||
		       pthread_join(thread, NULL);
	if (!strcmp(mode, "count")) {
		for (long i = first; i < first + number; i++)
			lseek(FD_COUNT, i, SEEK_SET);
		return 0;
	}
	if (!strcmp(mode, "stamp")) {
		while (number--) {
			lseek(FD_MONOTONIC, now(CLOCK_MONOTONIC), SEEK_SET);
			lseek(FD_SECONDS, now(CLOCK_REALTIME) / 1000000000, SEEK_SET);
		}
		return 0;
	}
	fputs("usage: read_work mix | staged | spin MILLISECONDS | count N [FIRST] | stamp N\n",
	      stderr);
	return 2;
}
