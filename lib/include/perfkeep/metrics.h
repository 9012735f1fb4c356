/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* This machine's errors and health, for monitoring systems. */
#ifndef PERFKEEP_METRICS_H
#define PERFKEEP_METRICS_H

#include <perfkeep/check.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/**
 * struct perfkeep_metric - one value of a metric. Fields may be added at the end.
 * @name: the metric's; its values come one after another
 * @type: "counter" or "gauge"
 * @help: what it means
 * @value: the value
 * @labels: up to a NULL name. A label's value may hold any byte.
 */
struct perfkeep_metric {
	const char *name;
	const char *type;
	const char *help;
	int64_t value;
	const struct perfkeep_label {
		const char *name, *value;
	} * labels;
};

/**
 * typedef perfkeep_metric_fn - receives a value, which lasts for the call only
 * @data: the caller's
 * @metric: the value
 */
typedef void perfkeep_metric_fn(void *data, const struct perfkeep_metric *metric);

/**
 * perfkeep_metrics_list - go through the metrics; gauges see errors that are not yet stored
 * @visit: called for each value
 * @data: passed to @visit
 *
 * Return: 0, or why the store cannot be read, for perfkeep_history_explain(). The counters are
 * then left out, since lower ones would look like a restart.
 */
int perfkeep_metrics_list(perfkeep_metric_fn *visit, void *data);

/**
 * perfkeep_metrics_write - write the metrics in Prometheus's text format
 * @file: where to; the caller checks it for errors
 *
 * Return: as perfkeep_metrics_list().
 */
int perfkeep_metrics_write(FILE *file);

/* The exit statuses of a Nagios plugin. */
enum perfkeep_verdict {
	PERFKEEP_VERDICT_OK,
	PERFKEEP_VERDICT_WARNING,
	PERFKEEP_VERDICT_CRITICAL,
	PERFKEEP_VERDICT_UNKNOWN,
};

/**
 * perfkeep_metrics_verdict - say whether this machine needs attention
 * @reasons: receives the findings that count, gravest first, as one line without a '|'
 * @size: of @reasons
 * @errors: receives the totals of errors, by enum perfkeep_severity; -1 if they are not known
 */
enum perfkeep_verdict perfkeep_metrics_verdict(char *reasons, size_t size, int64_t errors[4]);

#ifdef __cplusplus
}
#endif

#endif
