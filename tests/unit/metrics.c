// SPDX-License-Identifier: GPL-2.0
/* Counters never fall, and their labels are bounded and safe. */
#include "history.h"
#include "metrics/metrics.h"

#define MCE_CORRECTED "perfkeep_errors_total{source=\"mce\",severity=\"corrected\"}"

static char text[1 << 16];

static void measure_history(struct perfkeep_history *history)
{
	struct pk_exposition exposition = { fmemopen(text, sizeof(text), "w") };

	CHECK_EQ(pk_measure_history(&(struct pk_meter){ pk_expose, &exposition }, history), 0);
	fclose(exposition.file);
	close_store(history);
}

static void measure(void)
{
	measure_history(open_store(0));
}

/* Returns -1 if there is no such series. */
static long long value(const char *series)
{
	const char *found = strstr(text, series);

	return found ? strtoll(found + strlen(series), NULL, 10) : -1;
}

static struct pk_row add_dimm_error(struct perfkeep_history *history, const char *dimm)
{
	struct pk_row row = { .boot = boot_number(history, 0)->row.number };

	pk_set(&row.error, F(SOURCE), PERFKEEP_SOURCE_EDAC);
	pk_set(&row.error, F(REPORTED), PERFKEEP_SEVERITY_CORRECTED);
	perfkeep_error_set_text(&row.error, F(DIMM), dimm);
	perfkeep_error_decode(&row.error);
	pk_store_add(&history->store, &row);
	return row;
}

static void every_source_starts_at_zero(void)
{
	char series[128];

	close_store(open_store(O_RDWR | O_TRUNC));
	measure();
	for (int i = 0; perfkeep_field_name(F(SOURCE), i); i++) {
		snprintf(series, sizeof(series), "_errors_total{source=\"%s\",severity=\"fatal\"}",
			 perfkeep_field_name(F(SOURCE), i));
		CHECK_EQ(value(series), 0);
	}
	CHECK_EQ(value("_lost_total{cause=\"overwritten\",severity=\"corrected\"}"), 0);
}

static void counts_outlive_shedding_acknowledging_and_purging(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	struct pk_row gap = { .boot = 1, .lost = 7, .cause = "overwritten" };

	for (int i = 1; i <= 2000; i++)
		sight(history, (struct sighting){ .uptime_ns = i, .tsc = i });
	sight(history, (struct sighting){ .status = FATAL, .tsc = 9999 });
	sight(history, (struct sighting){ .status = FATAL, .tsc = 9999, .seen = PK_SEEN_PRINTED });
	pk_store_add(&history->store, &gap);
	CHECK_EQ(perfkeep_history_set_limit(history, 1), 0);
	measure();
	CHECK_EQ(value("_unacknowledged{severity=\"uncorrected\"}") +
			 value("_unacknowledged{severity=\"fatal\"}"),
		 1);
	CHECK(perfkeep_history_acknowledge(history, NULL) > 0);
	measure();
	CHECK_EQ(value("_unacknowledged{severity=\"uncorrected\"}") +
			 value("_unacknowledged{severity=\"fatal\"}"),
		 0);
	CHECK_EQ(perfkeep_history_purge(history, INT64_MAX), 2001);
	close_store(history);
	measure();
	CHECK_EQ(value(MCE_CORRECTED), 2000);
	CHECK_EQ(value("_lost_total{cause=\"overwritten\",severity=\"corrected\"}"), 7);
	CHECK(!strstr(text, "shed"));
}

static void an_error_that_gains_its_dimm_later_counts_once(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	struct pk_row old = add_dimm_error(history, NULL), row = old;

	close_store(history);
	history = open_store(O_RDWR);
	perfkeep_error_set_text(&row.error, F(DIMM), "A1");
	pk_store_replace(&history->store, &old, &row);
	close_store(history);
	measure();
	CHECK_EQ(value("{source=\"edac\",severity=\"corrected\"}"), 1);
	CHECK_EQ(value("{dimm=\"A1\",severity=\"corrected\"}"), 1);
}

static void an_error_that_is_not_stored_is_in_no_counter(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);

	sight(history, (struct sighting){ .uptime_ns = 1, .tsc = 1 });
	close_store(history);
	history = open_store(0);
	sight(history, (struct sighting){ .uptime_ns = 2, .tsc = 2 });
	measure_history(history);
	CHECK_EQ(value(MCE_CORRECTED), 1);
}

static void labels_are_escaped_and_bounded(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	const char *odd = "a\"} 1\n\\ %\xff";
	char name[16];

	add_dimm_error(history, odd);
	close_store(history);
	history = open_store(O_RDWR);
	for (int i = 1; i < 1000; i++) {
		snprintf(name, sizeof(name), "D%d", i);
		add_dimm_error(history, name);
	}
	add_dimm_error(history, odd);
	close_store(history);
	measure();
	CHECK_EQ(value("{dimm=\"a\\\"} 1%0A\\\\ %25%FF\",severity=\"corrected\"}"), 2);
	CHECK_EQ(value("{dimm=\"other\",severity=\"corrected\"}"), 1000 - PK_MAX_LABELS);
}

int main(void)
{
	tap_run(every_source_starts_at_zero);
	tap_run(counts_outlive_shedding_acknowledging_and_purging);
	tap_run(an_error_that_gains_its_dimm_later_counts_once);
	tap_run(an_error_that_is_not_stored_is_in_no_counter);
	tap_run(labels_are_escaped_and_bounded);
	return tap_done();
}
