/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Every hardware error that is known, each once: the union of the store, the error log, the kernel
 * log, the journal and pstore. Failures are negative errno values: see perfkeep_history_explain().
 */
#ifndef PERFKEEP_HISTORY_H
#define PERFKEEP_HISTORY_H

#include <perfkeep/error.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PERFKEEP_STORE_DIR  "/var/lib/perfkeep"
#define PERFKEEP_STORE_PATH PERFKEEP_STORE_DIR "/errors.db"
/* The default bound on the store's size, in bytes. */
#define PERFKEEP_STORE_LIMIT (512ULL << 20)

struct perfkeep_history;
struct perfkeep_summary;

/* Join what this machine's other sources hold. Without a store that opens, they are all there is. */
#define PERFKEEP_HISTORY_LIVE (1U << 0)
/* Change the store, and with PERFKEEP_HISTORY_LIVE create it. Any number of writers may. */
#define PERFKEEP_HISTORY_WRITE (1U << 1)

/**
 * perfkeep_history_open - open a history; call perfkeep_history_update() next
 * @history: receives the handle
 * @path: the store, or NULL for PERFKEEP_STORE_PATH
 * @flags: PERFKEEP_HISTORY_*
 */
int perfkeep_history_open(struct perfkeep_history **history, const char *path, unsigned int flags);

/**
 * perfkeep_history_close - close a history, and let go of the module
 * @history: the handle, or NULL
 */
void perfkeep_history_close(struct perfkeep_history *history);

/**
 * perfkeep_history_explain - say why a call failed
 * @err: what it returned: -EUCLEAN is a damaged store, -EBUSY one that another program writes
 * @cure: receives what to do about it, or NULL if nothing is known
 *
 * Return: the cause. Both strings are constant.
 */
const char *perfkeep_history_explain(int err, const char **cure);

/* More updates follow, so a record that the kernel is still printing can be waited for. */
#define PERFKEEP_UPDATE_MORE (1U << 0)
/* The machine is shutting down in good order. */
#define PERFKEEP_UPDATE_SHUTDOWN (1U << 1)

/**
 * perfkeep_history_update - take in what the sources have gained, in one transaction
 * @history: the handle
 * @flags: PERFKEEP_UPDATE_*
 *
 * After a failure nothing has changed, and a writer's next call starts over.
 */
int perfkeep_history_update(struct perfkeep_history *history, unsigned int flags);

/**
 * perfkeep_history_fd - a descriptor that is readable when an update is due
 * @history: the handle
 */
int perfkeep_history_fd(const struct perfkeep_history *history);

/**
 * perfkeep_history_timeout - milliseconds after which an update is due anyway, or -1 when idle
 * @history: the handle
 */
int perfkeep_history_timeout(const struct perfkeep_history *history);

/**
 * perfkeep_history_latest - a number that changes when an update has added an error or a gap
 * @history: the handle
 */
int64_t perfkeep_history_latest(const struct perfkeep_history *history);

enum perfkeep_input {
	PERFKEEP_INPUT_STORE,
	PERFKEEP_INPUT_ERROR_LOG,
	PERFKEEP_INPUT_KERNEL_LOG,
	PERFKEEP_INPUT_JOURNAL,
	PERFKEEP_INPUT_PSTORE,
	PERFKEEP_INPUTS,
};

/**
 * perfkeep_history_input - whether the last update could read a source
 * @history: the handle
 * @input: the source
 *
 * Return: 0, -ENOENT if there is none, or why not; for the error log, as perfkeep_device_open().
 */
int perfkeep_history_input(const struct perfkeep_history *history, enum perfkeep_input input);

enum perfkeep_ending {
	PERFKEEP_ENDING_RUNNING,
	PERFKEEP_ENDING_CLEAN,
	PERFKEEP_ENDING_PANIC,
	PERFKEEP_ENDING_MACHINE_CHECK,
	PERFKEEP_ENDING_UNEXPLAINED,
	/* The last boot in a store that is read alone: it may still be running. */
	PERFKEEP_ENDING_UNKNOWN,
};

/**
 * struct perfkeep_boot - one boot. Fields may be added at the end; what is unknown is 0 or NULL.
 * @id: as in /proc/sys/kernel/random/boot_id
 * @release: the kernel's
 * @began_ns: nanoseconds since 1970
 * @last_seen_ns: the last time at which it is known to have run
 * @errors: the sum of its errors' counts
 * @ending: how it ended
 * @lines_missed: the kernel log was overwritten before it was read, with no error log to stand in
 * @panic: the kernel's reason for its panic
 * @reset_reason: the cause of the reset, as the next boot's kernel named it
 * @cause: the error that ended it
 */
struct perfkeep_boot {
	const char *id;
	const char *release;
	int64_t began_ns;
	int64_t last_seen_ns;
	uint64_t errors;
	enum perfkeep_ending ending;
	bool lines_missed;
	const char *panic;
	const char *reset_reason;
	const struct perfkeep_error *cause;
};

/**
 * perfkeep_history_boots - how many boots are known
 * @history: the handle
 */
size_t perfkeep_history_boots(const struct perfkeep_history *history);

/**
 * perfkeep_history_boot - describe a boot
 * @history: the handle
 * @index: from 0, the earliest
 * @boot: receives the description, which lasts until the next call on @history
 */
int perfkeep_history_boot(struct perfkeep_history *history, size_t index,
			  const struct perfkeep_boot **boot);

/* Leave out what was acknowledged. */
#define PERFKEEP_FILTER_UNACKNOWLEDGED (1U << 0)
/* Include the records whose count is 0: errata, and copies of an error that is listed too. */
#define PERFKEEP_FILTER_UNCOUNTED (1U << 1)

/**
 * struct perfkeep_filter - which errors and gaps are wanted; start from PERFKEEP_FILTER_ALL
 * @since_ns: the earliest time, included
 * @until_ns: the latest time, included
 * @boot: an index for perfkeep_history_boot(), or -1 for all
 * @severities: a bit for each enum perfkeep_severity
 * @sources: a bit for each enum perfkeep_source
 * @flags: PERFKEEP_FILTER_*. Later fields will come with a flag each.
 */
struct perfkeep_filter {
	int64_t since_ns;
	int64_t until_ns;
	int boot;
	unsigned int severities;
	unsigned int sources;
	unsigned int flags;
};

#define PERFKEEP_FILTER_ALL                           \
	{                                             \
		INT64_MIN, INT64_MAX, -1, ~0U, ~0U, 0 \
	}

/**
 * typedef perfkeep_gap_fn - receives errors of which only the number is known
 * @data: the caller's
 * @lost: how many
 * @cause: that of perfkeep_record_cause(), or "shed" for what the store's size bound dropped
 *
 * Return: as perfkeep_error_fn.
 */
typedef int perfkeep_gap_fn(void *data, uint64_t lost, const char *cause);

/**
 * perfkeep_history_list - go through the errors, boot by boot as they happened, in constant memory
 * @history: the handle
 * @filter: which
 * @on_error: called for each error
 * @on_gap: called for each gap
 * @data: passed to both
 */
int perfkeep_history_list(struct perfkeep_history *history, const struct perfkeep_filter *filter,
			  perfkeep_error_fn *on_error, perfkeep_gap_fn *on_gap, void *data);

/**
 * perfkeep_history_follow - go through what updates have added since the last list or follow
 * @history: a handle that is live and does not write
 * @filter: which
 * @on_error: called for each error
 * @on_gap: called for each gap
 * @data: passed to both
 *
 * Lets go of the store and of older errors, so that it can go on for ever; after it, @history is
 * good for updating and following only.
 */
int perfkeep_history_follow(struct perfkeep_history *history, const struct perfkeep_filter *filter,
			    perfkeep_error_fn *on_error, perfkeep_gap_fn *on_gap, void *data);

/**
 * perfkeep_history_summarize - count errors, shed ones included, mostly without reading them
 * @history: the handle
 * @filter: which
 * @summary: receives them
 * @on_gap: called once for each cause of errors that are missing from @summary
 * @data: passed to @on_gap
 *
 * Return: 1, or 0 if @summary got nothing.
 */
int perfkeep_history_summarize(struct perfkeep_history *history,
			       const struct perfkeep_filter *filter,
			       struct perfkeep_summary *summary, perfkeep_gap_fn *on_gap,
			       void *data);

/**
 * perfkeep_history_acknowledge - mark errors as seen; no count changes
 * @history: a handle that writes
 * @id: of one error, or NULL for all
 *
 * Return: how many were not marked before, or -ESRCH if no error has @id.
 */
int64_t perfkeep_history_acknowledge(struct perfkeep_history *history, const char *id);

/**
 * perfkeep_history_purge - delete errors and their counts; no source brings them back
 * @history: a handle that writes
 * @before_ns: errors from this time on stay; so does its whole day, if some of those were shed
 *
 * Return: how many were deleted.
 */
int64_t perfkeep_history_purge(struct perfkeep_history *history, int64_t before_ns);

/**
 * perfkeep_history_set_limit - record the bound on the store's size, for every writer
 * @history: a handle that writes
 * @bytes: above this, updates shed the oldest corrected errors, but never counts or worse errors
 */
int perfkeep_history_set_limit(struct perfkeep_history *history, uint64_t bytes);

/**
 * perfkeep_history_verify - read the whole store, to find damage that no update would touch
 * @history: a handle that writes
 */
int perfkeep_history_verify(struct perfkeep_history *history);

/**
 * perfkeep_history_set_aside - rename a damaged store, so that the next writer starts a new one
 * @path: the store, or NULL for PERFKEEP_STORE_PATH
 * @aside: receives the new name
 * @size: of @aside
 */
int perfkeep_history_set_aside(const char *path, char *aside, size_t size);

/* The daemon holds a POSIX write lock on this byte of this file for as long as it runs. */
#define PERFKEEP_LOCK_PATH   PERFKEEP_STORE_DIR "/daemon.lock"
#define PERFKEEP_LOCK_DAEMON 0

/**
 * perfkeep_history_open_lock - open PERFKEEP_LOCK_PATH for writing, creating it and its folder
 *
 * Return: a descriptor.
 */
int perfkeep_history_open_lock(void);

#ifdef __cplusplus
}
#endif

#endif
