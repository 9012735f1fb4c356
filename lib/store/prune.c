// SPDX-License-Identifier: LGPL-2.1-or-later
/* The two ways in which rows leave the store. */
#include "store/store.h"

#define SHED_BATCH 512

int64_t pk_store_size(struct pk_store *store)
{
	if (store->has_base)
		return (pk_run(store, "PRAGMA base.page_count") -
			pk_run(store, "PRAGMA base.freelist_count")) *
		       pk_run(store, "PRAGMA base.page_size");
	return (pk_run(store, "PRAGMA page_count") - pk_run(store, "PRAGMA freelist_count")) *
	       pk_run(store, "PRAGMA page_size");
}

int64_t pk_store_limit(struct pk_store *store)
{
	return pk_store_setting(store, "limit") ?: (int64_t)PERFKEEP_STORE_LIMIT;
}

/*
 * The corrected errors numbered above ?1 and up to ?2, but for the first of each total, which a
 * summary needs as its sample. ?3 is a day.
 */
#define SHEDDABLE                                                                                \
	" FROM history h WHERE number > ?1 AND number <= ?2 AND +severity = 0 AND lost ISNULL\n" \
	"AND EXISTS (SELECT 1 FROM totals t, history s WHERE t.boot = h.boot\n"                  \
	"AND t.day = ifnull(h.time, 0) / ?3 AND t.summary_key = h.summary_key\n"                 \
	"AND s.boot = t.boot AND s.position >= t.first_position AND s.position < h.position\n"   \
	"AND s.summary_key = h.summary_key)"

/* One gap stands for all that a boot has shed of one source on one day. */
static void leave_gap(struct pk_store *store, sqlite3_stmt *group)
{
	struct pk_row gap = {
		.boot = sqlite3_column_int64(group, 0),
		.position = sqlite3_column_int64(group, 3),
		.lost = sqlite3_column_int64(group, 4),
		.cause = "shed",
	};
	int64_t source = sqlite3_column_int64(group, 1), time = sqlite3_column_int64(group, 2);
	int64_t midnight = time - time % PK_DAY;

	if (!gap.lost ||
	    pk_run(store,
		   "UPDATE history SET lost = lost + ?1, time = max(time, ?2), position = ?3\n"
		   "WHERE lost NOTNULL AND boot = ?4 AND time >= ?5 AND time - ?5 < ?6\n"
		   "AND source = ?7 AND cause = 'shed' RETURNING 1",
		   gap.lost, time, gap.position, gap.boot, midnight, PK_DAY, source))
		return;
	pk_set(&gap.error, F(SOURCE), source);
	pk_set(&gap.error, F(SEVERITY), PERFKEEP_SEVERITY_CORRECTED);
	pk_set(&gap.error, F(TIME), time);
	pk_store_add(store, &gap);
}

static bool shed_batch(struct pk_store *store, int64_t after, int64_t last)
{
	sqlite3_stmt *groups = pk_query(
		store,
		"SELECT boot, source, max(ifnull(time, 0)), max(position), sum(count)" SHEDDABLE
		" GROUP BY boot, source, ifnull(time, 0) / ?3",
		after, last, PK_DAY);
	bool any = false;

	while (pk_step(store, groups)) {
		leave_gap(store, groups);
		any = true;
	}
	pk_run(store,
	       "DELETE FROM pages WHERE count <= 1\n"
	       "AND (summary_key, page) IN (SELECT summary_key, page" SHEDDABLE ")",
	       after, last, PK_DAY);
	pk_run(store, "DELETE FROM history WHERE number IN (SELECT number" SHEDDABLE ")", after,
	       last, PK_DAY);
	return any;
}

bool pk_store_shed(struct pk_store *store)
{
	int64_t limit = pk_store_limit(store), end, done;
	bool any = false;

	if (pk_store_size(store) <= limit)
		return false;
	/* The latest errors stay even if worse ones have taken all the room. */
	end = store->last_number - SHED_BATCH;
	done = pk_store_setting(store, "shed");
	while (done < end && pk_store_size(store) > limit && !store->err) {
		int64_t last = done + SHED_BATCH < end ? done + SHED_BATCH : end;

		any |= shed_batch(store, done, last);
		done = last;
	}
	pk_store_set(store, "shed", done);
	pk_run(store, "PRAGMA incremental_vacuum");
	return any;
}

int64_t pk_store_purge(struct pk_store *store, int64_t before_ns)
{
	static const char total[] = "SELECT sum(count) FROM totals";
	int64_t count = pk_run(store, total);

	/* Shed errors have no times of their own, so a date cannot divide them. */
	if (pk_run(store,
		   "SELECT 1 FROM history WHERE lost NOTNULL AND cause = 'shed'\n"
		   "AND time >= ?1 AND time / ?2 = ?1 / ?2 LIMIT 1",
		   before_ns, PK_DAY))
		before_ns -= before_ns % PK_DAY;
	pk_run(store, "DELETE FROM history WHERE ifnull(time, 0) < ?1", before_ns);
	if (store->err || !sqlite3_changes64(store->db))
		return 0;

	/* What stays of a total that the date cuts can be counted from its rows alone. */
	pk_run(store,
	       "UPDATE totals AS t SET (count, first_time, first_position) =\n"
	       "(SELECT sum(count), min(time), min(position) FROM history h WHERE h.boot = t.boot\n"
	       "AND position BETWEEN first_position AND last_position\n"
	       "AND h.summary_key = t.summary_key AND time / ?2 = day)\n"
	       "WHERE first_time < ?1 AND last_time >= ?1",
	       before_ns, PK_DAY);
	pk_run(store, "DELETE FROM totals WHERE last_time < ?1 OR count ISNULL", before_ns);
	pk_script(store,
		  "DELETE FROM pages; INSERT INTO pages SELECT summary_key, page, sum(count)\n"
		  "FROM history WHERE page NOTNULL GROUP BY summary_key, page;\n"
		  "PRAGMA incremental_vacuum");
	return count - pk_run(store, total);
}
