// SPDX-License-Identifier: GPL-2.0
/*
 * features_calls RECORDER: prints a line for each ioctl and library call on that recorder and on
 * the error log, with its name, a tab and the nanoseconds that it takes.
 */
#include <err.h>
#include <fcntl.h>
#include <perfkeep/create.h>
#include <perfkeep/reader.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>

#include "../tests/progs/now.h"

#define ROUNDS 5

static struct perfkeep_device *device;
static struct perfkeep_recorder_info recorder;
static int fd;

/* The best round counts. The expression is negative if it fails, or else how many things it did. */
#define MEASURE(name, expression)                                                     \
	do {                                                                          \
		long best = LONG_MAX;                                                 \
                                                                                      \
		for (int round = 0; round < ROUNDS; round++) {                        \
			long start = now(CLOCK_MONOTONIC), things = (expression);     \
			long spent = (now(CLOCK_MONOTONIC) - start) / MAX(things, 1); \
                                                                                      \
			if (things < 0)                                               \
				errx(1, "%s failed", name);                           \
			best = MIN(best, spent);                                      \
		}                                                                     \
		printf("%s\t%ld\n", name, best);                                      \
	} while (0)

#define MEASURE_IOCTL(request, type, ...) \
	MEASURE("ioctl `" #request "`", ioctl(fd, PERFKEEP_IOC_##request, &(type){ __VA_ARGS__ }))

static void measure_ioctls(void)
{
	struct perfkeep_event_key key = { .recorder = recorder.id };
	struct perfkeep_attach attach = {};

	memcpy(attach.name, recorder.name, sizeof(attach.name));
	if (ioctl(fd, PERFKEEP_IOC_ATTACH, &attach))
		err(1, "cannot attach");
	MEASURE_IOCTL(STATUS, struct perfkeep_status, 0);
	MEASURE_IOCTL(LIST, struct perfkeep_recorder_info, .id = recorder.id - 1);
	MEASURE("ioctl `DESCRIBE`", ioctl(fd, PERFKEEP_IOC_DESCRIBE, &recorder));
	MEASURE_IOCTL(DESCRIBE_EVENT, struct perfkeep_event_info, key);
	MEASURE_IOCTL(COUNTS, struct perfkeep_event_counts, key);
	MEASURE_IOCTL(BUFFER, struct perfkeep_buffer_info, 0);
	MEASURE_IOCTL(STATE, struct perfkeep_state, 0);
	MEASURE("ioctl `CATCH_UP`", ioctl(fd, PERFKEEP_IOC_CATCH_UP, 0));
}

static long read_records(const char *name, long most)
{
	const struct perfkeep_record *record;
	struct perfkeep_reader *reader;
	long count = 0;
	int ret;

	ret = perfkeep_reader_open(&reader, name);
	if (ret)
		return ret;
	while (count < most && (ret = perfkeep_reader_next(reader, &record)) > 0)
		count++;
	perfkeep_reader_close(reader);
	return ret < 0 ? ret : count;
}

int main(int argc, char **argv)
{
	if (argc != 2)
		return 2;
	fd = open(PERFKEEP_DEVICE, O_RDONLY);
	if (fd < 0 || perfkeep_device_open(&device) ||
	    perfkeep_device_describe(device, argv[1], &recorder))
		errx(1, "cannot open '%s'", argv[1]);
	measure_ioctls();
	MEASURE("Library: open a recorder, read a record", read_records(argv[1], 1));
	MEASURE("Library: each record of all", read_records(argv[1], LONG_MAX));
	MEASURE("Library: open the error log, read an error", read_records("mce", 1));
	MEASURE("Library: each error of all", read_records("mce", LONG_MAX));
	MEASURE("Library: enable and disable", perfkeep_device_enable(device, argv[1]) ?:
						       perfkeep_device_disable(device, argv[1]));
	return 0;
}
