// SPDX-License-Identifier: LGPL-2.1-or-later
/* What is measured. A series that is known beforehand starts at 0, so that its first rise shows. */
#include <errno.h>
#include <sys/param.h>
#include <time.h>

#include "history/history.h"
#include "metrics/metrics.h"
#include "respond/respond.h"

#define SEVERITIES (PERFKEEP_SEVERITY_FATAL + 1)
#define MAX_CHECKS 64

#define COUNTER(name, help) (&(const struct perfkeep_metric){ name, "counter", help })
#define GAUGE(name, help)   (&(const struct perfkeep_metric){ name, "gauge", help })

/* The arguments after the value are labels: { name, value }, ... */
#define measure(meter, metric, value, ...) \
	give(meter, metric, value, (const struct perfkeep_label[3]){ __VA_ARGS__ })

static void give(const struct pk_meter *meter, const struct perfkeep_metric *kind, int64_t value,
		 const struct perfkeep_label *labels)
{
	struct perfkeep_metric metric = *kind;

	metric.value = value;
	metric.labels = labels;
	meter->visit(meter->data, &metric);
}

static const char *text_at(sqlite3_stmt *select, int column)
{
	return (const char *)sqlite3_column_text(select, column) ?: "";
}

static const struct family {
	/* In the table "counters". */
	const char *counter;
	const char *label, *name, *help;
	/* A JSON array of the labels that are always there. */
	const char *always;
} families[] = {
	{ "source", "source", PK_METRIC_ERRORS, "Hardware errors.",
	  "[\"mce\", \"edac\", \"aer\", \"memory-failure\", \"firmware\"]" },
	{ "lost", "cause", "perfkeep_errors_lost_total",
	  "Further errors, of which only the number is known.", "[\"overwritten\", \"damaged\"]" },
	{ "dimm", "dimm", "perfkeep_dimm_errors_total", "Errors that name a DIMM.", "[]" },
	{ "socket", "socket", "perfkeep_socket_errors_total", "Errors that name a socket.", "[]" },
	{ "device", "device", "perfkeep_device_errors_total", "Errors that name a PCI device.",
	  "[]" },
};

#define COUNTS_IN(schema)                                                           \
	"SELECT label, sum(count * (severity = 0)), sum(count * (severity = 1)),\n" \
	"sum(count * (severity = 2)), sum(count * (severity = 3)) FROM\n"           \
	"(SELECT label, severity, count FROM " schema ".counters WHERE name = ?1\n" \
	"UNION ALL SELECT value, 0, 0 FROM json_each(?2)) GROUP BY label"

static void measure_family(const struct pk_meter *meter, struct pk_store *store,
			   const struct family *family)
{
	/* What is not stored yet may never be, and the counter would then fall. */
	sqlite3_stmt *select =
		pk_query(store, store->has_base ? COUNTS_IN("base") : COUNTS_IN("main"));

	pk_bind_text(select, 1, family->counter);
	pk_bind_text(select, 2, family->always);
	while (pk_step(store, select))
		for (int i = 0; i < SEVERITIES; i++)
			measure(meter, COUNTER(family->name, family->help),
				sqlite3_column_int64(select, 1 + i),
				{ family->label, text_at(select, 0) },
				{ "severity", perfkeep_field_name(F(SEVERITY), i) });
}

static void measure_unacknowledged(const struct pk_meter *meter, struct pk_store *store)
{
	sqlite3_stmt *select =
		pk_query(store,
			 "SELECT severity, count FROM all_history WHERE severity > 0\n"
			 "AND +number > ?1 AND acknowledged ISNULL",
			 store->acknowledged);
	int64_t counts[SEVERITIES] = {};

	while (pk_step(store, select))
		counts[(uint64_t)sqlite3_column_int64(select, 0) % SEVERITIES] +=
			sqlite3_column_int64(select, 1);
	for (int i = PERFKEEP_SEVERITY_DEFERRED; i < SEVERITIES && !store->err; i++)
		measure(meter,
			GAUGE(PK_METRIC_UNACKNOWLEDGED, "Errors that perfkeep ack has not marked."),
			counts[i], { "severity", perfkeep_field_name(F(SEVERITY), i) });
}

int pk_measure_history(const struct pk_meter *meter, struct perfkeep_history *history)
{
	struct pk_store *store = &history->store;
	int64_t stored, oldest;
	int err;

	pk_history_begin(history);
	stored = store->last_number;
	err = perfkeep_history_update(history, 0) ?:
		      perfkeep_history_input(history, PERFKEEP_INPUT_STORE);
	/* With no store yet, the error log is all there is. */
	if (err == -ENOENT && perfkeep_history_input(history, PERFKEEP_INPUT_ERROR_LOG) == -EACCES)
		return -EACCES;
	if (err && err != -ENOENT)
		return err;

	for (size_t i = 0; i < ARRAY_SIZE(families); i++)
		measure_family(meter, store, &families[i]);
	measure_unacknowledged(meter, store);
	oldest = pk_run(store, "SELECT min(time) FROM main.history WHERE number > ?1", stored);
	measure(meter,
		GAUGE("perfkeep_store_lag_seconds", "Age of the oldest error that is not stored."),
		oldest ? MAX(pk_clock(CLOCK_REALTIME) - oldest, 0) / NSEC_PER_SEC : 0);
	return pk_store_end(store);
}

static void measure_state(const struct pk_meter *meter, struct pk_state *state,
			  int64_t acknowledged)
{
	static const char *const results[PK_HOOK_RESULTS] = { "ok", "failed", "timeout",
							      "dropped" };
	sqlite3_stmt *select = pk_thresholds_exceeded(state, acknowledged);
	int64_t pages[PK_PAGE_STATES];

	while (pk_step(&state->db, select))
		measure(meter,
			GAUGE("perfkeep_threshold_exceeded",
			      "A DIMM or socket with too many corrected errors, until perfkeep ack."),
			1, { "threshold", pk_trigger_names[sqlite3_column_int(select, 0)] },
			{ "subject", text_at(select, 1) });
	for (int i = 0; i < PK_THRESHOLDS; i++)
		measure(meter,
			COUNTER("perfkeep_thresholds_crossed_total", "Crossings of a threshold."),
			state->marks.crossed[i], { "threshold", pk_trigger_names[i] });
	for (int i = 0; i < PK_HOOK_RESULTS; i++)
		measure(meter, COUNTER("perfkeep_hooks_total", "Runs of hook programs."),
			state->marks.hooks[i], { "result", results[i] });
	measure(meter,
		COUNTER("perfkeep_journal_suppressed_total",
			"Journal entries that the rate limit held back."),
		state->marks.suppressed);
	pk_pages_count(state, pages);
	for (int i = 0; i < PK_PAGE_STATES; i++)
		measure(meter, GAUGE("perfkeep_bad_pages", "Pages on the list for retirement."),
			pages[i], { "state", pk_page_outcomes[i].name });
}

int pk_measure_errors(const struct pk_meter *meter)
{
	struct perfkeep_history *history;
	struct pk_state state = {};
	int64_t acknowledged;
	int err = perfkeep_history_open(&history, NULL, PERFKEEP_HISTORY_LIVE);

	if (err)
		return err;
	err = pk_measure_history(meter, history);
	acknowledged = history->store.acknowledged;
	perfkeep_history_close(history);
	if (err)
		return err;

	/* A failure here is among the findings. */
	pk_state_begin(&state, NULL, false);
	if (!state.db.err || state.db.err == -ENOENT)
		measure_state(meter, &state, acknowledged);
	pk_state_end(&state);
	return 0;
}

struct levels {
	size_t count;
	struct {
		char name[32];
		enum perfkeep_health worst;
	} checks[MAX_CHECKS];
};

static void take_finding(void *data, const char *name, enum perfkeep_health health,
			 const char *detail, const char *cure)
{
	struct levels *levels = data;
	size_t i = 0;

	while (i < levels->count &&
	       strncmp(levels->checks[i].name, name, sizeof(levels->checks[i].name) - 1) != 0)
		i++;
	if (i == MAX_CHECKS)
		return;
	if (i == levels->count)
		snprintf(levels->checks[levels->count++].name, sizeof(levels->checks[i].name), "%s",
			 name);
	levels->checks[i].worst = MAX(levels->checks[i].worst, health);
}

int perfkeep_metrics_list(perfkeep_metric_fn *visit, void *data)
{
	const struct pk_meter meter = { visit, data };
	struct levels levels = {};
	int err = pk_measure_errors(&meter);

	perfkeep_check(PERFKEEP_CHECK_ALL, take_finding, &levels);
	for (size_t i = 0; i < levels.count; i++)
		measure(&meter,
			GAUGE("perfkeep_check_level",
			      "A line of perfkeep status: 0 ok, 1 note, 2 blind, 3 degraded, 4 failed."),
			levels.checks[i].worst, { "check", levels.checks[i].name });
	measure(&meter, GAUGE("perfkeep_metrics_timestamp_seconds", "When these were measured."),
		pk_clock(CLOCK_REALTIME) / NSEC_PER_SEC);
	return err;
}
