/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * What follows from an error once it is stored: a journal entry, thresholds, hooks, the retirement
 * of its page, and the textfile of metrics. A responder only reads the store, and runs in a process
 * of its own, so recording never waits for it. Failures are as for perfkeep_history_explain().
 */
#ifndef PERFKEEP_RESPOND_H
#define PERFKEEP_RESPOND_H

#include <perfkeep/dimm.h>
#include <perfkeep/history.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PERFKEEP_SETTINGS_PATH	"/etc/perfkeep/perfkeep.conf"
#define PERFKEEP_RESPONDER_PATH PERFKEEP_STORE_DIR "/responder.db"
#define PERFKEEP_DOORBELL_PATH	"/run/perfkeep-respond"

/**
 * typedef perfkeep_setting_fn - receives a setting that is in force
 * @data: the caller's
 * @key: its name
 * @value: as it could be written in the file
 */
typedef void perfkeep_setting_fn(void *data, const char *key, const char *value);

/**
 * perfkeep_settings_check - read a configuration file, and say what comes of it
 * @path: the file, or NULL for PERFKEEP_SETTINGS_PATH, which need not exist
 * @setting: called for each setting, defaults included; or NULL
 * @problem: called for each line that is at fault
 * @data: passed to both
 *
 * Return: how many problems there were.
 */
int perfkeep_settings_check(const char *path, perfkeep_setting_fn *setting,
			    perfkeep_problem_fn *problem, void *data);

struct perfkeep_responder;

/**
 * perfkeep_responder_new - make a responder, whose first step is due
 * @responder: receives the handle
 * @root: the folder that holds etc/, proc/, run/, sys/ and var/, or NULL for "/"
 * @problem: called for a fault in the configuration, a hook or a step; not for mere repeats
 * @data: passed to @problem
 *
 * Return: 0, -EBUSY while there is another one, or another -errno.
 */
int perfkeep_responder_new(struct perfkeep_responder **responder, const char *root,
			   perfkeep_problem_fn *problem, void *data);

/**
 * perfkeep_responder_free - release a responder
 * @responder: the handle, or NULL
 */
void perfkeep_responder_free(struct perfkeep_responder *responder);

/* No step follows: take all stored errors now, start no hook, and kill one that is running. */
#define PERFKEEP_RESPOND_LAST (1U << 0)

/**
 * perfkeep_responder_step - do what is due; a hook runs on as a child process meanwhile
 * @responder: the handle
 * @flags: PERFKEEP_RESPOND_*
 *
 * Return: 0, or why the latest attempt to take errors from the store failed.
 */
int perfkeep_responder_step(struct perfkeep_responder *responder, unsigned int flags);

/**
 * perfkeep_responder_fd - a descriptor that is readable when a step is due
 * @responder: the handle
 */
int perfkeep_responder_fd(const struct perfkeep_responder *responder);

/**
 * perfkeep_responder_timeout - milliseconds after which a step is due anyway, or -1 when idle
 * @responder: the handle
 */
int perfkeep_responder_timeout(const struct perfkeep_responder *responder);

/**
 * perfkeep_responder_ring - tell this machine's responder of a change; never waits or fails
 */
void perfkeep_responder_ring(void);

/**
 * struct perfkeep_bad_page - a page that is to stay out of use. Fields may be added at the end.
 * @page: its frame number
 * @time_ns: when it crossed its threshold
 * @errors: how many it had then
 * @dimm: where it is, or NULL
 * @state: in this boot: "retired", "hugetlb" (left alone), "failed" or "pending" (not yet tried)
 * @error: for "failed", the errno
 */
struct perfkeep_bad_page {
	uint64_t page;
	int64_t time_ns;
	uint64_t errors;
	const char *dimm;
	const char *state;
	int error;
};

/**
 * typedef perfkeep_page_fn - receives a page, which lasts for the call only
 * @data: the caller's
 * @page: the page
 */
typedef void perfkeep_page_fn(void *data, const struct perfkeep_bad_page *page);

/**
 * perfkeep_pages_list - go through the list of bad pages, in the order of their addresses
 * @root: as for perfkeep_responder_new()
 * @visit: called for each
 * @data: passed to @visit
 */
int perfkeep_pages_list(const char *root, perfkeep_page_fn *visit, void *data);

#define PERFKEEP_ALL_PAGES UINT64_MAX

/**
 * perfkeep_pages_forget - take a page off the list; it is used again after the next boot
 * @root: as for perfkeep_responder_new()
 * @page: a frame number, or PERFKEEP_ALL_PAGES
 *
 * Return: how many were on it.
 */
int perfkeep_pages_forget(const char *root, uint64_t page);

#ifdef __cplusplus
}
#endif

#endif
