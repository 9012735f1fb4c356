// SPDX-License-Identifier: GPL-2.0
/* The ioctls that create and control recorders, through raw system calls. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <perfkeep/create.h>
#include <perfkeep/reader.h>
#include <poll.h>
#include <sys/mman.h>
#include <pthread.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "now.h"
#include "tap.h"

#define PATIENCE_MS 120000

#define CALL(fd, name, argument) (ioctl(fd, PERFKEEP_IOC_##name, argument) < 0 ? errno : 0)

_Static_assert(sizeof(struct perfkeep_create) == 512, "");
_Static_assert(sizeof(struct perfkeep_event_spec) == 192, "");
_Static_assert(sizeof(struct perfkeep_filter_term) == 344, "");
_Static_assert(sizeof(struct perfkeep_state) == 96, "");

static int device;
static struct perfkeep_create request;
static struct perfkeep_event_spec specs[2];
static struct perfkeep_filter_term term;
static union {
	struct perf_event_attr attr;
	char bytes[4096];
} room;
static struct perf_event_attr *const attr = &room.attr;

static void plan_clock(void)
{
	memset(&room, 0, sizeof(room));
	*attr = (struct perf_event_attr){
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof(*attr),
		.sample_period = 100000000,
	};
	specs[0] = (struct perfkeep_event_spec){ .name = "cpu-clock", .attr = (uintptr_t)attr };
	request = (struct perfkeep_create){
		.name = "abi", .events = (uintptr_t)specs, .nr_events = 1, .ring_size = 1
	};
}

/* lseek() by this process. */
static void plan_tracepoint(void)
{
	plan_clock();
	attr->type = PERF_TYPE_TRACEPOINT;
	attr->sample_period = 1;
	attr->sample_type = PERF_SAMPLE_RAW;
	term = (struct perfkeep_filter_term){
		.field = "common_pid",
		.number = getpid(),
		.next = { PERFKEEP_FILTER_REJECT, PERFKEEP_FILTER_ACCEPT },
	};
	specs[0] = (struct perfkeep_event_spec){
		.name = "syscalls:sys_enter_lseek",
		.attr = (uintptr_t)attr,
		.filter = (uintptr_t)&term,
		.nr_terms = 1,
	};
}

static int control(unsigned long call, const char *name)
{
	struct perfkeep_control argument = {};

	snprintf(argument.name, sizeof(argument.name), "%s", name);
	return ioctl(device, call, &argument) ? errno : 0;
}

static void expect(const char *change, int want, const char *word)
{
	int got = CALL(device, CREATE, &request);

	if (!CHECK(got == want && strstr(request.message, word)))
		tap_diag("%s: %s: %s", change, strerror(got), request.message);
	/* One that was refused leaves nothing behind. */
	CHECK_EQ(control(PERFKEEP_IOC_DESTROY, "abi"), got ? ENOENT : 0);
}

#define CLOCK(change, want, word)      (plan_clock(), (change), expect(#change, want, word))
#define TRACEPOINT(change, want, word) (plan_tracepoint(), (change), expect(#change, want, word))

static void a_malformed_request_is_refused(void)
{
	CLOCK((void)0, 0, "");
	CLOCK(request.reserved[3] = 1, EINVAL, "malformed");
	CLOCK(request.padding = 1, EINVAL, "malformed");
	CLOCK(request.flags = PERFKEEP_RECORDER_KERNEL, EINVAL, "malformed");
	CLOCK(request.freeze_on = PERFKEEP_FREEZE_EVENT, EINVAL, "malformed");
	CLOCK(request.notes_size = 4, EINVAL, "malformed");
	CLOCK(request.nr_events = 0, EINVAL, "malformed");
	CLOCK(memset(request.name, 'a', sizeof(request.name)), EINVAL, "malformed");
	CLOCK(request.name[1] = '@', EINVAL, "letters");
	CLOCK(memcpy(request.name, "mce", 4), EEXIST, "taken");
	CLOCK(request.nr_events = PERFKEEP_MAX_EVENTS + 1, E2BIG, "8192");
	CLOCK(request.ring_size = PERFKEEP_MAX_RING_SIZE + 1, E2BIG, "1 GiB");
	CLOCK(request.ring_size = PERFKEEP_MAX_RING_SIZE, ENOMEM, "max_memory_percent");
	CLOCK(request.flags = PERFKEEP_RECORDER_RAM, ENOSPC, "reserve");
	CLOCK(request.pid = INT32_MAX, ESRCH, "no process");
	CLOCK(request.events = 8, EFAULT, "");
	CLOCK(specs[0].attr = 8, EFAULT, "");
	CLOCK((specs[0].cpus = 8, specs[0].cpus_size = 1), EFAULT, "");
	CLOCK(specs[0].cpus_size = 1025, EINVAL, "too large");
	CLOCK(specs[0].reserved[2] = 1, EINVAL, "reserved");
	CLOCK(specs[0].flags = PERFKEEP_EVENT_FAILED, EINVAL, "reserved");
	CLOCK(specs[0].name[1] = '\033', EINVAL, "printable");
	CLOCK(specs[0].flags = PERFKEEP_EVENT_TRIGGER, EOPNOTSUPP, "only a tracepoint");
	CLOCK(specs[0].flags = PERFKEEP_EVENT_READ, EOPNOTSUPP, "cannot itself sample");
}

static void expect_as_system_call(const char *change)
{
	struct perf_event_attr *copy = memcpy(malloc(sizeof(room)), &room, sizeof(room));

	CHECK(syscall(SYS_perf_event_open, copy, -1, 0, -1, 0) < 0);
	expect(change, errno, "");
	free(copy);
}

#define AS_SYSTEM_CALL(change) (plan_clock(), (change), expect_as_system_call(#change))

static void bad_attributes_get_the_errno_of_the_system_call(void)
{
	AS_SYSTEM_CALL(attr->size = 8);
	AS_SYSTEM_CALL(attr->size = 4097);
	AS_SYSTEM_CALL((attr->size = 4096, room.bytes[4095] = 1));
	AS_SYSTEM_CALL(attr->__reserved_1 = 1U << 25);
	AS_SYSTEM_CALL(attr->__reserved_2 = 1);
	AS_SYSTEM_CALL(attr->__reserved_3 = 1U << 31);
	AS_SYSTEM_CALL(attr->sample_type = 1ULL << 50);
	AS_SYSTEM_CALL(attr->sample_type = PERF_SAMPLE_WEIGHT | PERF_SAMPLE_WEIGHT_STRUCT);
	AS_SYSTEM_CALL(attr->sample_period = 1ULL << 63);
	AS_SYSTEM_CALL((attr->freq = 1, attr->sample_freq = 100001));
	AS_SYSTEM_CALL((attr->sample_type = PERF_SAMPLE_CALLCHAIN, attr->sample_max_stack = 128));
	AS_SYSTEM_CALL(attr->config = 9999);
	AS_SYSTEM_CALL(attr->type = 9999);
}

static uint32_t pmu_type(const char *name)
{
	char text[128];
	int fd;

	snprintf(text, sizeof(text), "/sys/bus/event_source/devices/%s/type", name);
	fd = open(text, O_RDONLY);
	CHECK(read(fd, text, sizeof(text)) > 0);
	close(fd);
	return strtoul(text, NULL, 10);
}

static void what_cannot_be_honoured_is_refused_by_name(void)
{
	CLOCK(attr->sample_type = PERF_SAMPLE_PHYS_ADDR, EOPNOTSUPP, "PHYS_ADDR");
	CLOCK(attr->sample_type = PERF_SAMPLE_REGS_INTR, EOPNOTSUPP, "REGS_INTR");
	CLOCK(attr->sample_type = PERF_SAMPLE_STACK_USER, EOPNOTSUPP, "STACK_USER");
	CLOCK(attr->sigtrap = 1, EOPNOTSUPP, "sigtrap");
	CLOCK(attr->context_switch = 1, EOPNOTSUPP, "context_switch");
	CLOCK(attr->inherit = 1, EOPNOTSUPP, "inherit");
	CLOCK(attr->precise_ip = 1, EOPNOTSUPP, "precise_ip");
	CLOCK(attr->use_clockid = 1, EOPNOTSUPP, "CLOCK_MONOTONIC");
	CLOCK(attr->type = PERF_TYPE_BREAKPOINT, EOPNOTSUPP, "breakpoints");
	CLOCK(attr->type = pmu_type("kprobe"), EOPNOTSUPP, "kprobe");
	CLOCK(attr->type = pmu_type("uprobe"), EOPNOTSUPP, "uprobe");
	CLOCK((attr->type = pmu_type("perfkeep_ctx"), attr->config2 = pmu_type("kprobe")),
	      EOPNOTSUPP, "kprobe");
	CLOCK(attr->sample_period = 1, EINVAL, "max_timer_rate");
}

static void a_malformed_filter_is_refused(void)
{
	TRACEPOINT(specs[0].nr_terms = PERFKEEP_MAX_FILTER_TERMS + 1, E2BIG, "64");
	TRACEPOINT(specs[0].filter = 8, EFAULT, "");
	TRACEPOINT(term.next[0] = 0, EINVAL, "malformed");
	TRACEPOINT(term.next[1] = 1, EINVAL, "malformed");
	TRACEPOINT(term.kind = 99, EINVAL, "malformed");
	TRACEPOINT(term.test = 99, EINVAL, "malformed");
	TRACEPOINT(term.reserved = 1, EINVAL, "malformed");
	TRACEPOINT(memset(term.text, 'a', sizeof(term.text)), EINVAL, "malformed");
	TRACEPOINT((term.kind = PERFKEEP_OPERAND_SIGNED, term.size = 3), EINVAL, "numbers");
	TRACEPOINT(term.field[0] = 'x', EINVAL, "xommon_pid");
	TRACEPOINT(attr->config = 1, EINVAL, "attr.config");
	TRACEPOINT(specs[0].name[8] = '_', EINVAL, "system:name");
	TRACEPOINT(specs[0].name[0] = 'x', ENOENT, "no such tracepoint");
	TRACEPOINT(memcpy(specs[0].name, "ftrace:function", 16), ENOENT, "no such tracepoint");
}

static void the_error_log_cannot_be_changed(void)
{
	struct perfkeep_control reserved = { .name = "mce", .reserved = { 0, 1 } };
	struct perfkeep_state state;

	CHECK_EQ(control(PERFKEEP_IOC_DISABLE, "mce"), EROFS);
	CHECK_EQ(control(PERFKEEP_IOC_DESTROY, "mce"), EROFS);
	CHECK_EQ(control(PERFKEEP_IOC_ENABLE, "none"), ENOENT);
	CHECK_EQ(CALL(device, ENABLE, &reserved), EINVAL);
	CHECK_EQ(CALL(device, STATE, &state), ENXIO);
}

static struct perfkeep_reader *start(void)
{
	struct perfkeep_reader *reader;

	if (CALL(device, CREATE, &request) || perfkeep_reader_open(&reader, "abi")) {
		printf("Bail out! %s\n", request.message);
		exit(1);
	}
	return reader;
}

static const struct perfkeep_sample *next_sample(struct perfkeep_reader *reader)
{
	const struct perfkeep_record *record;

	while (perfkeep_reader_next(reader, &record) > 0) {
		const struct perf_event_header *header = perfkeep_record_data(record);

		if (header && header->type == PERF_RECORD_SAMPLE)
			return (const void *)header;
	}
	return NULL;
}

static void finish(struct perfkeep_reader *reader)
{
	perfkeep_reader_close(reader);
	CHECK_EQ(control(PERFKEEP_IOC_DESTROY, "abi"), 0);
}

static void a_sample_has_perfs_layout_and_the_monotonic_time(void)
{
	const struct perfkeep_sample *sample;
	struct perfkeep_reader *reader;
	uint64_t before, after;
	const __u64 *word;

	plan_tracepoint();
	attr->sample_type |= PERF_SAMPLE_ADDR | PERF_SAMPLE_CPU | PERF_SAMPLE_PERIOD |
			     PERF_SAMPLE_CALLCHAIN | PERF_SAMPLE_WEIGHT | PERF_SAMPLE_DATA_SRC;
	reader = start();
	before = now(CLOCK_MONOTONIC);
	lseek(-1, 0x1234, SEEK_SET);
	after = now(CLOCK_MONOTONIC);
	sample = next_sample(reader);
	if (CHECK(sample != NULL) && sample) {
		CHECK(before <= sample->time && sample->time <= after);
		CHECK_EQ(sample->tid, getpid());
		word = (const __u64 *)(sample + 1);
		CHECK(word[0] == 0 && word[1] < 2 && word[2] == 1);
		CHECK(word[3] >= 2 && word[4] >= PERF_CONTEXT_MAX);
		word += 4 + word[3];
		/* After the size, the common fields, the call's number and its first argument. */
		CHECK(!memcmp((const char *)word + 4 + 24, &(uint64_t){ 0x1234 }, 8));
		word += (4 + *(const uint32_t *)word) / 8;
		CHECK(word[0] == 0 && (word[1] & PERF_MEM_OP_NA));
		CHECK_EQ((const char *)(word + 2) - (const char *)sample, sample->header.size);
	}
	finish(reader);
}

static void a_system_call_is_sampled_in_the_mode_of_its_address(void)
{
	const struct perfkeep_sample *sample;
	struct perfkeep_reader *reader;

	plan_tracepoint();
	attr->sample_type |= PERF_SAMPLE_PERIOD;
	specs[0].filter = specs[0].nr_terms = 0;
	reader = start();
	lseek(-1, 0, SEEK_SET);
	sample = next_sample(reader);
	if (CHECK(sample != NULL) && sample)
		CHECK_EQ(sample->header.misc & PERF_RECORD_MISC_CPUMODE_MASK,
			 sample->ip >> 63 ? PERF_RECORD_MISC_KERNEL : PERF_RECORD_MISC_USER);
	finish(reader);
}

static void a_request_in_constant_memory_succeeds(void)
{
	struct perfkeep_create *constant = mmap(NULL, sizeof(request), PROT_READ | PROT_WRITE,
						MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	plan_clock();
	*constant = request;
	mprotect(constant, sizeof(request), PROT_READ);
	CHECK_EQ(CALL(device, CREATE, constant), 0);
	CHECK_EQ(CALL(device, CREATE, constant), EEXIST);
	CHECK_EQ(control(PERFKEEP_IOC_DESTROY, "abi"), 0);
}

static void memory_counts_for_as_long_as_a_reader_holds_it(void)
{
	struct perfkeep_reader *reader;

	plan_clock();
	/* The guest has two CPUs, and room for 96 MiB of rings. */
	request.ring_size = 32 << 20;
	reader = start();
	CHECK_EQ(control(PERFKEEP_IOC_DESTROY, "abi"), 0);
	expect("held", ENOMEM, "max_memory_percent");
	perfkeep_reader_close(reader);
	expect("released", 0, "");
}

/* Their records would fill a third of the room, and a ring is four times its first records. */
static void a_process_with_huge_mappings_has_no_recorder_refused(void)
{
	const size_t page = 4096, count = 8000;
	char *area = mmap(NULL, count * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	char name[NAME_MAX + 1], top[] = "/tmp/XXXXXX";
	size_t mapped = 0;
	int fd;

	snprintf(name, sizeof(name), "%0*d", NAME_MAX, 0);
	CHECK(mkdtemp(top) && !chdir(top));
	for (int depth = 0; depth < 14; depth++)
		CHECK(!mkdir(name, 0700) && !chdir(name));
	fd = open(name, O_RDONLY | O_CREAT, 0700);
	while (mapped < count && mmap(area + mapped * page, page, PROT_READ | PROT_EXEC,
				      MAP_PRIVATE | MAP_FIXED, fd, 0) != MAP_FAILED)
		mapped++;
	CHECK_EQ(mapped, count);

	plan_clock();
	attr->sample_type = PERF_SAMPLE_IP | PERF_SAMPLE_CALLCHAIN;
	expect("beside the mappings", 0, "");
	munmap(area, count * page);
	close(fd);
}

static void a_filter_reads_nothing_past_the_record(void)
{
	struct perfkeep_reader *reader;

	plan_tracepoint();
	term = (struct perfkeep_filter_term){
		.text = "*",
		.offset = UINT16_MAX,
		.size = UINT16_MAX,
		.kind = PERFKEEP_OPERAND_TEXT,
		.test = PERFKEEP_TEST_TEXT_GLOB,
		.next = { PERFKEEP_FILTER_REJECT, PERFKEEP_FILTER_ACCEPT },
	};
	reader = start();
	lseek(-1, 0, SEEK_SET);
	CHECK(!next_sample(reader));
	finish(reader);
}

static void *seek_soon(void *unused)
{
	usleep(100000);
	lseek(-1, 0, SEEK_SET);
	return NULL;
}

static void poll_reports_a_freeze_until_it_is_thawed(void)
{
	struct perf_event_attr trigger;
	struct perfkeep_reader *reader;
	struct perfkeep_state state;
	struct pollfd pollfd;
	pthread_t thread;

	plan_tracepoint();
	trigger = *attr;
	specs[1] = specs[0];
	specs[1].attr = (uintptr_t)&trigger;
	specs[1].flags = PERFKEEP_EVENT_TRIGGER;
	term = (struct perfkeep_filter_term){ .field = "comm",
					      .text = "recorder_abi",
					      .test = PERFKEEP_TEST_TEXT_EQUAL,
					      .next = { PERFKEEP_FILTER_REJECT,
							PERFKEEP_FILTER_ACCEPT } };
	plan_clock();
	request.nr_events = 2;
	reader = start();
	pollfd = (struct pollfd){ perfkeep_reader_fd(reader), POLLRDBAND };
	CHECK_EQ(poll(&pollfd, 1, 0), 0);

	pthread_create(&thread, NULL, seek_soon, NULL);
	CHECK_EQ(poll(&pollfd, 1, PATIENCE_MS), 1);
	pthread_join(thread, NULL);
	CHECK_EQ(CALL(pollfd.fd, STATE, &state), 0);
	CHECK(state.frozen_by == PERFKEEP_FREEZE_EVENT && state.frozen_event == 1 &&
	      (long long)state.frozen_time <= now(CLOCK_MONOTONIC));
	CHECK_EQ(poll(&pollfd, 1, 0), 1);
	CHECK_EQ(control(PERFKEEP_IOC_ENABLE, "abi"), 0);
	CHECK_EQ(poll(&pollfd, 1, 0), 0);
	finish(reader);
}

static void destroying_ends_a_reader_after_the_last_record(void)
{
	struct perfkeep_reader *reader;

	plan_tracepoint();
	reader = start();
	CHECK(!next_sample(reader));
	lseek(-1, 0, SEEK_SET);
	CHECK_EQ(control(PERFKEEP_IOC_DESTROY, "abi"), 0);
	CHECK_EQ(perfkeep_reader_wait(reader, PATIENCE_MS), 1);
	CHECK(next_sample(reader) != NULL);
	CHECK(!next_sample(reader));
	CHECK_EQ(perfkeep_reader_wait(reader, PATIENCE_MS), -ESHUTDOWN);
	perfkeep_reader_close(reader);
}

static void the_number_of_recorders_is_limited(void)
{
	char name[PERFKEEP_NAME_SIZE];

	for (int i = 0; i <= PERFKEEP_MAX_RECORDERS; i++) {
		plan_clock();
		attr->sample_period = request.ring_size = 0;
		request.flags = PERFKEEP_RECORDER_DISABLED;
		snprintf(request.name, sizeof(request.name), "r%d", i);
		CHECK_EQ(CALL(device, CREATE, &request), i < PERFKEEP_MAX_RECORDERS ? 0 : ENOSPC);
	}
	for (int i = 0; i < PERFKEEP_MAX_RECORDERS; i++) {
		snprintf(name, sizeof(name), "r%d", i);
		CHECK_EQ(control(PERFKEEP_IOC_DESTROY, name), 0);
	}
}

int main(void)
{
	device = open(PERFKEEP_DEVICE, O_RDONLY);
	tap_run(a_malformed_request_is_refused);
	tap_run(bad_attributes_get_the_errno_of_the_system_call);
	tap_run(what_cannot_be_honoured_is_refused_by_name);
	tap_run(a_malformed_filter_is_refused);
	tap_run(the_error_log_cannot_be_changed);
	tap_run(a_sample_has_perfs_layout_and_the_monotonic_time);
	tap_run(a_system_call_is_sampled_in_the_mode_of_its_address);
	tap_run(a_request_in_constant_memory_succeeds);
	tap_run(memory_counts_for_as_long_as_a_reader_holds_it);
	tap_run(a_process_with_huge_mappings_has_no_recorder_refused);
	tap_run(a_filter_reads_nothing_past_the_record);
	tap_run(poll_reports_a_freeze_until_it_is_thawed);
	tap_run(destroying_ends_a_reader_after_the_last_record);
	tap_run(the_number_of_recorders_is_limited);
	return tap_done();
}
