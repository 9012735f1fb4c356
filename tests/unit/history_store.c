// SPDX-License-Identifier: GPL-2.0
/* Filters, totals, the bound, and files that are not what they should be. */
#include <errno.h>

#include "history.h"

/* What a summary is told is the store's doing; what it makes of it is tested elsewhere. */
#define perfkeep_summary_add_group count_group
#define perfkeep_summary_add_page  count_page
#include "store/query.c" /* NOLINT(bugprone-suspicious-include) */

#define HOUR (3600 * NSEC_PER_SEC)

static uint64_t summed, on_page_one;

int count_group(struct perfkeep_summary *summary, const struct perfkeep_error *sample,
		uint64_t count, int64_t first_ns, int64_t last_ns)
{
	summed += count;
	return 0;
}

int count_page(struct perfkeep_summary *summary, uint64_t key, uint64_t page, uint64_t count)
{
	on_page_one += page == 1 ? count : 0;
	return 0;
}

static uint64_t summarize(struct perfkeep_history *history, const struct perfkeep_filter *filter)
{
	const struct perfkeep_filter all = PERFKEEP_FILTER_ALL;
	struct census gaps = {};

	summed = 0;
	on_page_one = 0;
	CHECK(perfkeep_history_summarize(history, filter ?: &all, NULL, count_gap, &gaps) >= 0);
	return summed + gaps.lost;
}

/* Error @n of 100 in each boot is @n hours into it; every tenth is fatal, and each second on page 1. */
static void fill(struct perfkeep_history *history, int from, int to)
{
	for (int n = from; n < to; n++)
		sight(history,
		      (struct sighting){ n / 100, PK_SEEN_LOG, n % 100 * HOUR,
					 n % 10 == 9 ? FATAL : CORRECTED, (n % 2 ? n + 2 : 1) << 12,
					 n + 1, 0, 13 + n % 3 });
}

static void lists_and_summaries_agree_with_any_filter(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	uint64_t seed = tap_seed();

	fill(history, 0, 120);
	CHECK_EQ(perfkeep_history_acknowledge(history, NULL), 120);
	pk_history_begin(history);
	fill(history, 120, 250);
	close_store(history);
	history = open_store(O_RDONLY);
	fill(history, 250, 300);
	CHECK_EQ(summarize(history, NULL), 300);
	CHECK_EQ(on_page_one, 150);

	for (int round = 0; round < 150; round++) {
		struct perfkeep_filter filter = PERFKEEP_FILTER_ALL;
		uint64_t choice = tap_random(&seed), expected = 0, pages = 0;
		struct census census;

		if (choice & 1)
			filter.since_ns = EPOCH + (int64_t)(tap_random(&seed) % 450) * HOUR;
		if (choice & 2)
			filter.until_ns = EPOCH + (int64_t)(tap_random(&seed) % 450) * HOUR;
		filter.boot = choice & 4 ? round % 3 : -1;
		filter.severities = choice & 8 ? 1U << PERFKEEP_SEVERITY_FATAL : ~0U;
		filter.flags = choice & 48 ? 0 : PERFKEEP_FILTER_UNACKNOWLEDGED;
		for (int n = filter.flags ? 120 : 0; n < 300; n++) {
			int64_t time = EPOCH + n / 100 * 7 * PK_DAY + n % 100 * HOUR;
			bool wanted = time >= filter.since_ns && time <= filter.until_ns &&
				      (filter.boot < 0 || filter.boot == n / 100) &&
				      (!(choice & 8) || n % 10 == 9);

			expected += wanted;
			pages += wanted && n % 2 == 0;
		}
		census = take_census(history, &filter);
		CHECK_EQ(census.errors, expected);
		CHECK(!census.out_of_order);
		CHECK_EQ(summarize(history, &filter), expected);
		if (!(choice & 8))
			CHECK_EQ(on_page_one, pages);
	}
	close_store(history);
}

static void purge_cuts_a_day_exactly(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);

	fill(history, 0, 200);
	CHECK_EQ(perfkeep_history_acknowledge(history, NULL), 200);
	CHECK_EQ(perfkeep_history_purge(history, EPOCH + 30 * HOUR), 30);
	CHECK_EQ(take_census(history, NULL).errors, 170);
	CHECK_EQ(summarize(history, NULL), 170);
	CHECK_EQ(on_page_one, 85);
	CHECK_EQ(perfkeep_history_purge(history, INT64_MAX), 170);
	close_store(history);

	/* The rows' numbers go on, or this would count as acknowledged. */
	history = open_store(O_RDWR);
	fill(history, 200, 201);
	CHECK_EQ(perfkeep_history_acknowledge(history, "none"), -ESRCH);
	CHECK_EQ(perfkeep_history_acknowledge(history, NULL), 1);
	close_store(history);
}

static int tick(void *ticks)
{
	++*(int64_t *)ticks;
	return 0;
}

/* Counts SQLite's instructions, which unlike time are the same on every machine. */
static void count_work(struct perfkeep_history *history, int64_t *ticks)
{
	*ticks = 0;
	sqlite3_progress_handler(history->store.db, 100, tick, ticks);
}

static int64_t work_of_summary(int boots)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	struct perfkeep_filter filter = PERFKEEP_FILTER_ALL;
	int64_t ticks;

	for (int n = 0; n < boots; n++)
		sight(history, (struct sighting){ n, .tsc = n + 1 });
	close_store(history);
	history = open_store(O_RDONLY);
	filter.since_ns = EPOCH;
	count_work(history, &ticks);
	CHECK_EQ(summarize(history, &filter), boots);
	close_store(history);
	return ticks;
}

static void a_summary_takes_no_more_for_each_boot_when_there_are_many(void)
{
	CHECK(work_of_summary(400) < 5 * work_of_summary(100));
}

static int64_t work_of_acknowledging(int rows)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	int64_t ticks;
	char id[16];

	for (int n = 1; n <= rows; n++)
		sight(history, (struct sighting){ .uptime_ns = n, .tsc = n });
	pk_script(&history->store,
		  "UPDATE history SET id = number; COMMIT; PRAGMA synchronous = OFF");
	count_work(history, &ticks);
	for (int n = 2; n <= rows; n++) {
		snprintf(id, sizeof(id), "%d", n);
		CHECK_EQ(perfkeep_history_acknowledge(history, id), 1);
	}
	CHECK_EQ(perfkeep_history_acknowledge(history, id), 0);
	CHECK_EQ(perfkeep_history_acknowledge(history, "1"), 1);
	close_store(history);
	return ticks;
}

static void ids_in_the_order_of_a_listing_take_one_search_together(void)
{
	CHECK(work_of_acknowledging(400) < 5 * work_of_acknowledging(100));
}

static void a_purge_of_nothing_keeps_the_pages_of_shed_errors(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);

	for (int n = 1; n <= 600; n++)
		sight(history, (struct sighting){ .uptime_ns = n, .tsc = n, .addr = 0x1000 });
	CHECK_EQ(perfkeep_history_set_limit(history, 1), 0);
	CHECK_EQ(perfkeep_history_purge(history, EPOCH), 0);
	summarize(history, NULL);
	CHECK_EQ(on_page_one, 600);
	close_store(history);
}

static void a_purge_spares_the_day_whose_shed_errors_it_would_divide(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);

	/* One a minute. All but the last 512 are shed. */
	for (int n = 0; n < 3000; n++)
		sight(history, (struct sighting){ .uptime_ns = n * HOUR / 60, .tsc = n + 1 });
	CHECK_EQ(perfkeep_history_set_limit(history, 1), 0);
	CHECK_EQ(perfkeep_history_purge(history, EPOCH + 30 * HOUR), 24 * 60);
	summarize(history, NULL);
	CHECK_EQ(summed, 3000 - 24 * 60);
	close_store(history);
}

static void the_bound_sheds_no_count_and_no_worse_error(void)
{
	const uint64_t limit = 512 << 10, count = 6000;
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	struct census census;

	for (uint64_t n = 0; n < count; n++) {
		sight(history, (struct sighting){ 0, PK_SEEN_LOG, (int64_t)n * HOUR / 60,
						  n % 100 ? CORRECTED : FATAL, n << 12, n + 1, 0,
						  13 + n % 3 });
		if (n % 1000 < 999)
			continue;
		CHECK_EQ(perfkeep_history_set_limit(history, limit), 0);
		CHECK(pk_store_size(&history->store) <= (int64_t)limit);
		pk_history_begin(history);
	}
	census = take_census(history, NULL);
	CHECK(census.lost > 0);
	CHECK_EQ(census.errors + census.lost, count);
	CHECK_EQ(census.grave, count / 100);
	CHECK_EQ(pk_get(&census.last, F(TSC)), count);
	summarize(history, NULL);
	CHECK_EQ(summed, count);
	close_store(history);
}

static int open_after(const char *sql, unsigned int flags)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	int err;

	fill(history, 0, 5);
	pk_script(&history->store, "%s", sql);
	close_store(history);
	err = perfkeep_history_open(&history, path, flags);
	if (err)
		return err;
	CHECK_EQ(perfkeep_history_update(history, 0), 0);
	CHECK_EQ(take_census(history, NULL).errors, 5);
	perfkeep_history_close(history);
	return 0;
}

static void other_versions_are_refused_but_a_missing_field_is_not(void)
{
	for (unsigned int flags = 0; flags <= PERFKEEP_HISTORY_WRITE;
	     flags += PERFKEEP_HISTORY_WRITE) {
		CHECK_EQ(open_after("PRAGMA user_version = 2", flags), -EPROTO);
		CHECK_EQ(open_after("PRAGMA application_id = 0", flags), -EMEDIUMTYPE);
		CHECK_EQ(open_after("DROP VIEW all_history; ALTER TABLE history DROP ppin", flags),
			 0);
	}
}

static void a_copy_is_whole_with_its_log_and_without_the_index_to_it(void)
{
	struct perfkeep_history *writer = open_store(O_RDWR | O_TRUNC), *reader;
	char copy[128];
	int fds[2];

	fill(writer, 0, 5);
	CHECK_EQ(pk_history_end(writer), 0);
	for (int i = 0; i < 2; i++) {
		snprintf(copy, sizeof(copy), "%s%s", path, i ? "-wal" : "");
		fds[0] = open(copy, O_RDONLY);
		snprintf(copy, sizeof(copy), "%s/a ?#%%41'%s", folder, i ? "-wal" : "");
		fds[1] = creat(copy, 0400);
		CHECK(copy_file_range(fds[0], NULL, fds[1], NULL, 1 << 24, 0) > 0);
		close(fds[0]);
		close(fds[1]);
	}
	perfkeep_history_close(writer);
	copy[strlen(copy) - strlen("-wal")] = '\0';
	if (!CHECK_EQ(perfkeep_history_open(&reader, copy, 0), 0))
		return;
	CHECK_EQ(perfkeep_history_update(reader, 0), 0);
	CHECK_EQ(take_census(reader, NULL).errors, 5);
	perfkeep_history_close(reader);
}

static void damage_that_no_update_touches_is_found(void)
{
	struct perfkeep_history *history = open_store(O_RDWR | O_TRUNC);
	static const char junk[4096] = { 13, 0xff, 0xff, 0x7f, 0x7f };
	int fd;

	fill(history, 0, 1000);
	CHECK_EQ(perfkeep_history_verify(history), 0);
	close_store(history);
	fd = open(path, O_WRONLY);
	CHECK(pwrite(fd, junk, sizeof(junk), 30 * sizeof(junk)) > 0);
	close(fd);
	CHECK_EQ(perfkeep_history_open(&history, path, PERFKEEP_HISTORY_WRITE), 0);
	CHECK_EQ(perfkeep_history_verify(history), -EUCLEAN);
	perfkeep_history_close(history);
}

int main(void)
{
	tap_run(lists_and_summaries_agree_with_any_filter);
	tap_run(purge_cuts_a_day_exactly);
	tap_run(a_summary_takes_no_more_for_each_boot_when_there_are_many);
	tap_run(ids_in_the_order_of_a_listing_take_one_search_together);
	tap_run(a_purge_of_nothing_keeps_the_pages_of_shed_errors);
	tap_run(a_purge_spares_the_day_whose_shed_errors_it_would_divide);
	tap_run(the_bound_sheds_no_count_and_no_worse_error);
	tap_run(other_versions_are_refused_but_a_missing_field_is_not);
	tap_run(a_copy_is_whole_with_its_log_and_without_the_index_to_it);
	tap_run(damage_that_no_update_touches_is_found);
	return tap_done();
}
