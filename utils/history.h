/* SPDX-License-Identifier: GPL-2.0 */
/* What the commands on the history of errors share. */
#ifndef HISTORY_H
#define HISTORY_H

#include <perfkeep/history.h>

#include "tool.h"

/* The kernel log may be restricted, and root may be reading somebody's copy of a store. */
#define CAPS_HISTORY_READ (CAP(SYSLOG) | CAP(DAC_READ_SEARCH))
/* The first writer gives the store's folder to the group. */
#define CAPS_HISTORY_WRITE (CAPS_HISTORY_READ | CAP(CHOWN) | CAP(DAC_OVERRIDE))

/* For a command whose only options are --store and --json. Sets those that are given. */
void parse_store_options(int argc, char **argv, const char **store, bool *json);

/* Says "cannot @verb STORE", why, and the cure. A NULL @path is this machine's store. */
int store_failure(const char *verb, const char *path, int err);
/* Says why the error log cannot be read, and the cure. */
void report_degraded(int err);
/* A perfkeep_problem_fn that prints the message. */
void report_problem(void *data, const char *message);
/* Names the lines of the DIMM label files that are ignored. */
void report_bad_labels(void);

/*
 * Opens and updates this machine's history, or the store at @path alone. Says which sources could
 * not be read, and sets @status to EXIT_FAILURE if the answer suffers for it. NULL on failure.
 */
struct perfkeep_history *open_history(const char *path, unsigned int flags, int *status);

/* Prints that @count of @noun were, for instance, "purged". Has the metrics brought up to date. */
void announce_change(const char *noun, const char *verb, int64_t count, bool json);

#endif
