// SPDX-License-Identifier: LGPL-2.1-or-later
/* One transaction of the responder: takes the store's rows that lie past its cursor. */
#include <errno.h>
#include <inttypes.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <syslog.h>
#include <time.h>
#include <unistd.h>

#include "history/history.h"
#include "respond/respond.h"

/* While the store is being read, the daemon's write-ahead log grows. */
#define BATCH_ROWS 8192
/* The first run must not call a hook for what happened years ago. */
#define STALE_NS (7 * PK_DAY)
/* How much later than the error log a copy in print may date an error. */
#define COPY_NS (2 * NSEC_PER_SEC)
/* Tells a state that was lost from the first one. */
#define HAS_RUN_PATH PERFKEEP_STORE_DIR "/responder.has-run"

struct pass {
	struct perfkeep_responder *responder;
	struct perfkeep_history *history;
};

static void take_gap(struct perfkeep_responder *responder, const struct pk_row *row)
{
	struct pk_out entry = {};

	if (!strcmp(row->cause, "shed") || !pk_news_allows(responder, PK_NEWS_EVENT))
		return;
	pk_entry_begin(&entry, PK_ENTRY_LOSS, LOG_WARNING);
	pk_entry_add(&entry, "MESSAGE=Errors of which only the number is known: %" PRId64 " (%s)",
		     row->lost, row->cause);
	pk_entry_add(&entry, "PERFKEEP_LOST=%" PRId64, row->lost);
	pk_entry_add(&entry, "PERFKEEP_CAUSE=%s", row->cause);
	pk_entry_add_fields(&entry, &row->error);
	pk_news_add(responder, &entry);
}

static void take_error(struct perfkeep_responder *responder, const struct pk_row *row, int64_t time)
{
	const char *boot = perfkeep_error_text(&row->error, F(BOOT_ID)) ?: "";
	const struct pk_marks *marks = &responder->state.marks;
	bool corrected = !pk_get(&row->error, F(SEVERITY));
	struct pk_out entry = {};

	if (pk_news_allows(responder, corrected ? PK_NEWS_CORRECTED : PK_NEWS_WORSE)) {
		pk_entry_of_error(&entry, &row->error);
		pk_news_add(responder, &entry);
	}
	if (corrected) {
		pk_thresholds_count(responder, row, time,
				    time >= marks->layout_since ||
					    pk_boot_mark(boot) == marks->boot);
	} else if (responder->settings.hooks[PK_UNCORRECTED].count &&
		   time > responder->now - STALE_NS) {
		pk_entry_of_error(&entry, &row->error);
		pk_entry_add(&entry, "PERFKEEP_TRIGGER=%s", pk_trigger_names[PK_UNCORRECTED]);
		pk_hook_queue(responder, PK_UNCORRECTED, &entry);
		pk_out_free(&entry);
	}
}

static int take_row(void *data, struct pk_row *row)
{
	struct pass *pass = data;
	struct perfkeep_responder *responder = pass->responder;
	const struct pk_boot *boot = pk_boot_by_number(pass->history, row->boot);
	struct pk_marks *marks = &responder->state.marks;
	int64_t time = (int64_t)pk_get(&row->error, F(TIME));

	if (boot) {
		perfkeep_error_set_text(&row->error, F(BOOT_ID), boot->row.id);
		time = time ?: boot->row.last_seen;
	}
	time = MIN(time, responder->now);
	if (marks->replay_until && time <= marks->replay_until)
		return 0;
	marks->latest = MAX(marks->latest, MIN(time + COPY_NS, responder->now));
	if (row->lost)
		take_gap(responder, row);
	else if (pk_get(&row->error, F(COUNT)))
		take_error(responder, row, time);
	return responder->state.db.err;
}

/* A new store starts with what the sources still hold, most of which the old one had too. */
static void enter_store(struct perfkeep_responder *responder, int64_t identity)
{
	struct pk_marks *marks = &responder->state.marks;

	marks->identity = identity;
	marks->cursor = 0;
	marks->replay_until = MIN(marks->latest, responder->now);
	pk_run(&responder->state.db, "UPDATE crossed SET number = 1");
}

/*
 * What EDAC and the kernel's collector made of an error is added to its row a moment later. So a
 * row is left alone until the pass after the one that first saw it.
 */
static int take_rows(struct pass *pass, bool all)
{
	struct perfkeep_responder *responder = pass->responder;
	struct pk_marks *marks = &responder->state.marks;
	struct pk_store *store = &pass->history->store;
	int64_t identity, last, end;

	pk_history_begin(pass->history);
	identity = pk_store_setting(store, "identity");
	last = store->last_number;
	if (store->err)
		return store->err;
	if (identity != marks->identity || last < marks->cursor)
		enter_store(responder, identity);
	/* The clock was set back, and new errors would pass for old ones. */
	if (marks->replay_until > responder->now)
		marks->replay_until = 0;
	if (all || identity != responder->settled_identity || last < responder->settled)
		responder->settled = all ? last : 0;
	responder->settled_identity = identity;

	end = MIN(responder->settled, marks->cursor + BATCH_ROWS);
	pk_store_walk(store,
		      pk_query(store,
			       "SELECT * FROM all_history WHERE number > ?1 AND number <= ?2\n"
			       "ORDER BY number",
			       marks->cursor, end),
		      take_row, pass);
	if (store->err)
		return store->err;
	marks->cursor = MAX(marks->cursor, end);
	if (marks->cursor < responder->settled)
		return PK_BEHIND;
	responder->settled = last;
	if (marks->cursor < last)
		return PK_UNSETTLED;
	/* A copy that only added to a row has a later time, as that from a bank at the next boot. */
	marks->latest =
		MAX(marks->latest,
		    MIN(pk_run(store, "SELECT max(last_seen) FROM all_boots"), responder->now));
	return PK_CAUGHT_UP;
}

static int commit(struct perfkeep_responder *responder)
{
	bool has_jobs = pk_run(&responder->state.db, "SELECT 1 FROM jobs LIMIT 1");
	int err = pk_state_end(&responder->state);

	/* A failure leaves the queue as it was. */
	if (!err)
		responder->has_jobs = has_jobs;
	pk_news_end(responder, !err);
	return err;
}

/* Apart from the store, so that bad pages go out of use at boot whatever has become of that. */
static int tidy(struct perfkeep_responder *responder)
{
	char path[PATH_MAX];
	bool has_run = !access(pk_rooted(path, responder->root, HAS_RUN_PATH), F_OK);
	int err;

	pk_state_begin(&responder->state, responder->root, true);
	/* How far the old state had got is not known, so nothing that has happened by now is taken. */
	if (!responder->state.marks.boot && (has_run || responder->just_set_aside))
		responder->state.marks.latest = responder->now;
	pk_news_begin(responder);
	pk_pages_restore(responder);
	pk_thresholds_expire(responder);
	pk_thresholds_trim(responder);
	err = commit(responder);
	if (!err && !has_run)
		mknod(path, S_IFREG | 0640, 0);
	return err;
}

static int set_aside(struct perfkeep_responder *responder)
{
	char path[PATH_MAX], aside[PATH_MAX];
	int err = perfkeep_history_set_aside(
		pk_rooted(path, responder->root, PERFKEEP_RESPONDER_PATH), aside, sizeof(aside));

	if (!err)
		pk_complain(responder,
			    "%s is damaged: it is set aside as %s, with its list of bad pages",
			    path, aside);
	return err;
}

static int explain(struct perfkeep_responder *responder, const char *what, int err)
{
	const char *cure, *cause = perfkeep_history_explain(err, &cure);

	pk_complain(responder, "no journal entries, hooks or retirement for now: cannot %s: %s",
		    what, cause);
	return err;
}

/* Returns a failure of the state. One of the store goes to @result. */
static int try_pass(struct perfkeep_responder *responder, bool all, int *result)
{
	struct pass pass = { responder };
	char path[PATH_MAX];
	int err = tidy(responder);

	if (err)
		return err;
	*result = perfkeep_history_open(&pass.history,
					pk_rooted(path, responder->root, PERFKEEP_STORE_PATH), 0);
	/* The daemon has yet to create it, or to fill in its schema. */
	if (*result == -ENOENT || *result == -EMEDIUMTYPE)
		*result = PK_CAUGHT_UP;
	if (!pass.history)
		return 0;

	pk_state_begin(&responder->state, responder->root, true);
	*result = take_rows(&pass, all);
	perfkeep_history_close(pass.history);
	err = responder->state.db.err;
	pk_store_fail(&responder->state.db, *result);
	if (*result >= 0)
		return commit(responder);
	commit(responder);
	return err;
}

int pk_respond(struct perfkeep_responder *responder, bool all)
{
	int result = 0, err = try_pass(responder, all, &result);

	if (err == -EUCLEAN && !responder->just_set_aside) {
		responder->just_set_aside = true;
		err = set_aside(responder) ?: try_pass(responder, all, &result);
	}
	if (err)
		return explain(responder, "write " PERFKEEP_RESPONDER_PATH, err);
	responder->just_set_aside = false;
	return result < 0 ? explain(responder, "read " PERFKEEP_STORE_PATH, result) : result;
}
