// SPDX-License-Identifier: GPL-2.0
/* /dev/perfkeep through raw system calls. Needs the example module, loaded while CPU 1 was offline. */
#define _FILE_OFFSET_BITS 64
#include <errno.h>
#include <fcntl.h>
#include <linux/perfkeep.h>
#include <linux/perfkeep_log.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "now.h"
#include "tap.h"

#define PATIENCE_MS 120000

#define CALL(fd, name, argument) (ioctl(fd, PERFKEEP_IOC_##name, argument) < 0 ? errno : 0)

/* The same numbers for 32-bit and 64-bit programs. */
_Static_assert(sizeof(struct perfkeep_recorder_info) == 128, "");
_Static_assert(sizeof(struct perfkeep_event_counts) == 80, "");
_Static_assert(sizeof(struct perfkeep_new_buffer) == 184, "");
_Static_assert(sizeof(struct perfkeep_log_slot) == 256, "");
_Static_assert(offsetof(struct perfkeep_ring_page, new_buffer) == 1152, "");
_Static_assert(offsetof(struct perfkeep_log_page, progress) == 832, "");

static int open_device(void)
{
	return open(PERFKEEP_DEVICE, O_RDWR);
}

static int attach(const char *name)
{
	struct perfkeep_attach request = {};
	int fd = open_device();

	snprintf(request.name, sizeof(request.name), "%s", name);
	CHECK_EQ(CALL(fd, ATTACH, &request), 0);
	return fd;
}

/* Returns NULL if there is no such buffer. */
static const void *map(int fd, unsigned int kind, int cpu, struct perfkeep_buffer_info *info)
{
	void *memory;

	for (*info = (struct perfkeep_buffer_info){}; !CALL(fd, BUFFER, info); info->index++) {
		if (info->kind != kind || info->cpu != cpu)
			continue;
		memory = mmap(NULL, info->size, PROT_READ, MAP_SHARED, fd, (off_t)info->offset);
		if (!CHECK(memory != MAP_FAILED))
			exit(tap_done());
		return memory;
	}
	return NULL;
}

static int mmap_errno(int fd, size_t size, int protection, int flags, uint64_t offset)
{
	return mmap(NULL, size, protection, flags, fd, (off_t)offset) == MAP_FAILED ? errno : 0;
}

static int wait_events(int fd, short events, int timeout_ms)
{
	struct pollfd pollfd = { fd, events };

	poll(&pollfd, 1, timeout_ms);
	return pollfd.revents;
}

static void write_file(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY);

	CHECK_EQ(write(fd, text, strlen(text)), (ssize_t)strlen(text));
	close(fd);
}

static void version_list_describe_and_count(void)
{
	struct perfkeep_recorder_info info = {}, named = { .name = "signals" };
	struct perfkeep_event_counts before = {}, after;
	struct perfkeep_event_info event = {};
	struct perfkeep_version version;
	struct perf_event_attr attr;
	int fd = open_device();

	CHECK_EQ(CALL(fd, VERSION, &version), 0);
	CHECK_EQ(version.abi, PERFKEEP_ABI_VERSION);
	CHECK_STR(version.module, PERFKEEP_VERSION);

	CHECK_EQ(CALL(fd, LIST, &info), 0);
	CHECK_STR(info.name, "mce");
	CHECK_EQ(info.memory, 3 << 20);
	CHECK_EQ(CALL(fd, LIST, &info), 0);
	CHECK_EQ(CALL(fd, DESCRIBE, &named), 0);
	CHECK(!memcmp(&info, &named, sizeof(info)));
	CHECK_EQ(info.ring_size, 256 << 10);
	CHECK_EQ(CALL(fd, LIST, &info), ENOENT);

	event.key.recorder = before.key.recorder = named.id;
	CHECK_EQ(CALL(fd, DESCRIBE_EVENT, &event), 0);
	CHECK_STR(event.name, "signal:signal_generate");
	memcpy(&attr, event.attr, sizeof(attr));
	CHECK_EQ(attr.type, PERF_TYPE_TRACEPOINT);
	CHECK_EQ(attr.sample_type, PERFKEEP_SAMPLE_ALWAYS | PERF_SAMPLE_RAW);

	CHECK_EQ(CALL(fd, COUNTS, &before), 0);
	for (int i = 0; i < 7; i++)
		raise(SIGURG);
	after = before;
	CHECK_EQ(CALL(fd, COUNTS, &after), 0);
	CHECK_EQ(after.count - before.count, 7);
	close(fd);
}

static void each_refusal_has_its_errno(void)
{
	struct perfkeep_attach request = { .name = "nothing" };
	struct perfkeep_recorder_info info = { .name = "nothing" };
	struct perfkeep_event_counts counts = { .key = { 1, 1 } };
	struct perfkeep_event_info event = { .key = { 1, 1 } };
	struct perfkeep_buffer_info buffer = {};
	int fd = open_device();

	CHECK_EQ(ioctl(fd, _IO(PERFKEEP_IOC_MAGIC, 200)) ? errno : 0, ENOTTY);
	CHECK_EQ(ioctl(fd, _IOR(PERFKEEP_IOC_MAGIC, 0, __u64), &info) ? errno : 0, ENOTTY);
	CHECK_EQ(CALL(fd, VERSION, NULL), EFAULT);
	CHECK_EQ(CALL(fd, LIST, NULL), EFAULT);

	CHECK_EQ(CALL(fd, DESCRIBE, &info), ENOENT);
	CHECK_EQ(CALL(fd, ATTACH, &request), ENOENT);
	CHECK_EQ(CALL(fd, DESCRIBE_EVENT, &event), ENOENT);
	CHECK_EQ(CALL(fd, COUNTS, &counts), ENOENT);

	CHECK_EQ(CALL(fd, BUFFER, &buffer), ENXIO);
	CHECK_EQ(CALL(fd, ATTACHED, &info), ENXIO);
	CHECK_EQ(CALL(fd, CATCH_UP, NULL), ENXIO);
	CHECK_EQ(mmap_errno(fd, 4096, PROT_READ, MAP_SHARED, 0), ENXIO);
	CHECK_EQ(wait_events(fd, POLLIN, 0), POLLERR);

	memset(info.name, 'x', sizeof(info.name));
	memset(request.name, 'x', sizeof(request.name));
	CHECK_EQ(CALL(fd, DESCRIBE, &info), EINVAL);
	CHECK_EQ(CALL(fd, ATTACH, &request), EINVAL);

	info = (struct perfkeep_recorder_info){ .name = "mce", .reserved = { 1 } };
	request = (struct perfkeep_attach){ .name = "mce", .reserved = { 1 } };
	event = (struct perfkeep_event_info){ .key = { 1, 0, 1 } };
	counts = (struct perfkeep_event_counts){ .key = { 1 }, .reserved = { 1 } };
	buffer.reserved[0] = 1;
	CHECK_EQ(CALL(fd, LIST, &info), EINVAL);
	CHECK_EQ(CALL(fd, DESCRIBE, &info), EINVAL);
	CHECK_EQ(CALL(fd, ATTACH, &request), EINVAL);
	CHECK_EQ(CALL(fd, DESCRIBE_EVENT, &event), EINVAL);
	CHECK_EQ(CALL(fd, COUNTS, &counts), EINVAL);
	CHECK_EQ(CALL(fd, BUFFER, &buffer), EINVAL);

	request.reserved[0] = 0;
	CHECK_EQ(CALL(fd, ATTACH, &request), 0);
	CHECK_EQ(CALL(fd, ATTACH, &request), EBUSY);
	buffer = (struct perfkeep_buffer_info){ .index = 1 };
	CHECK_EQ(CALL(fd, BUFFER, &buffer), ENOENT);
	close(fd);
}

static void mappings_are_read_only_for_good(void)
{
	int fd = attach("mce"), self = open("/proc/self/mem", O_RDWR);
	struct perfkeep_buffer_info info;
	void *log = (void *)map(fd, PERFKEEP_BUFFER_LOG, -1, &info);

	CHECK_EQ(((struct perfkeep_log_page *)log)->magic, PERFKEEP_LOG_MAGIC);
	CHECK_EQ(mprotect(log, 4096, PROT_READ | PROT_WRITE) ? errno : 0, EACCES);
	CHECK_EQ(pwrite(self, "x", 1, (off_t)(uintptr_t)log), -1);
	CHECK_EQ(mmap_errno(fd, info.size, PROT_READ | PROT_WRITE, MAP_SHARED, info.offset), EPERM);
	CHECK_EQ(mmap_errno(fd, info.size, PROT_READ, MAP_PRIVATE, info.offset), EINVAL);
	CHECK_EQ(mmap_errno(fd, info.size + 4096, PROT_READ, MAP_SHARED, info.offset), EINVAL);
	CHECK_EQ(mmap_errno(fd, info.size, PROT_READ, MAP_SHARED, info.offset + 4096), EINVAL);
	munmap(log, info.size);
	close(self);
	close(fd);
}

static void check_new_buffer(const struct perfkeep_new_buffer *record, int cpu)
{
	char boot_id[40] = "", ours[40], *end = ours;
	FILE *file = fopen("/proc/sys/kernel/random/boot_id", "r");
	unsigned int signature = 1;
	int64_t before, monotonic;
	struct utsname names;

	CHECK(file && fgets(boot_id, 37, file) && !fclose(file));
	for (int i = 0; i < 16; i++)
		end += sprintf(end, "%s%02x", i >= 4 && i <= 10 && i % 2 == 0 ? "-" : "",
			       record->boot_id[i]);
	CHECK_STR(ours, boot_id);
	uname(&names);
	CHECK_STR(record->release, names.release);
	CHECK_STR(record->architecture, "x86_64");
	__asm__("cpuid" : "+a"(signature) : : "ebx", "ecx", "edx");
	CHECK_EQ(record->cpu_signature, signature);
	CHECK_EQ(record->cpu, cpu);
	CHECK_EQ(record->clock.header.type, PERFKEEP_RECORD_NEW_BUFFER);
	CHECK_EQ(record->format_version, PERFKEEP_FORMAT_VERSION);
	CHECK_EQ(record->word_size, 8);
	CHECK_EQ(record->byte_order, PERFKEEP_LITTLE_ENDIAN);
	CHECK_EQ(record->page_size, sysconf(_SC_PAGESIZE));

	before = now(CLOCK_MONOTONIC);
	monotonic = now(CLOCK_REALTIME) - record->clock.realtime_offset;
	CHECK(before <= monotonic && monotonic <= now(CLOCK_MONOTONIC));
}

static void every_buffer_opens_with_new_buffer(void)
{
	int errors = attach("mce"), signals = attach("signals");
	struct perfkeep_buffer_info info;
	const struct perfkeep_ring_page *ring = map(signals, PERFKEEP_BUFFER_RING, 0, &info);
	const char *log = map(errors, PERFKEEP_BUFFER_LOG, -1, &info);
	const struct perfkeep_log_slot *slot = (const void *)(log + PERFKEEP_LOG_SLOTS_OFFSET);

	check_new_buffer(&ring->new_buffer, 0);
	CHECK(perfkeep_log_slot_is_sound(slot));
	check_new_buffer(&slot->new_buffer, -1);
}

static void poll_tells_of_records_and_of_a_new_ring(void)
{
	int fd = attach("signals"), other = attach("signals");
	struct perfkeep_buffer_info info;

	CHECK(!map(fd, PERFKEEP_BUFFER_RING, 1, &info));
	ioctl(fd, PERFKEEP_IOC_CATCH_UP);
	ioctl(other, PERFKEEP_IOC_CATCH_UP);
	CHECK_EQ(wait_events(fd, POLLIN | POLLPRI, 4 * PERFKEEP_POLL_MS), 0);

	raise(SIGURG);
	CHECK_EQ(wait_events(fd, POLLIN | POLLPRI, PATIENCE_MS), POLLIN);
	CHECK_EQ(ioctl(fd, PERFKEEP_IOC_CATCH_UP), 0);
	CHECK_EQ(wait_events(fd, POLLIN | POLLPRI, 0), 0);
	CHECK_EQ(wait_events(other, POLLIN, PATIENCE_MS), POLLIN);

	write_file("/sys/devices/system/cpu/cpu1/online", "1");
	CHECK_EQ(wait_events(fd, POLLPRI, PATIENCE_MS), POLLPRI);
	CHECK_EQ(ioctl(fd, PERFKEEP_IOC_CATCH_UP), POLLPRI);
	CHECK(map(fd, PERFKEEP_BUFFER_RING, 1, &info));
}

static void destroyed_recorder_hangs_up_and_stays_readable(void)
{
	struct perfkeep_recorder_info recorder;
	struct perfkeep_buffer_info info;
	const struct perfkeep_ring_page *ring;
	const struct perfkeep_sample *sample;
	int fd = attach("signals");

	CHECK_EQ(syscall(SYS_delete_module, "perfkeep_example", O_NONBLOCK), 0);
	CHECK_EQ(wait_events(fd, 0, PATIENCE_MS), POLLHUP);
	CHECK_EQ(CALL(fd, ATTACHED, &recorder), 0);
	ring = map(fd, PERFKEEP_BUFFER_RING, 0, &info);
	sample = (const void *)((const char *)ring + PERFKEEP_RING_DATA_OFFSET);
	CHECK(ring->records >= 8);
	CHECK_EQ(sample->header.type, PERF_RECORD_SAMPLE);
	CHECK((int64_t)sample->time < now(CLOCK_MONOTONIC));
}

int main(void)
{
	tap_run(version_list_describe_and_count);
	tap_run(each_refusal_has_its_errno);
	tap_run(mappings_are_read_only_for_good);
	tap_run(every_buffer_opens_with_new_buffer);
	tap_run(poll_tells_of_records_and_of_a_new_ring);
	tap_run(destroyed_recorder_hangs_up_and_stays_readable);
	return tap_done();
}
