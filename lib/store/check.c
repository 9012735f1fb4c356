// SPDX-License-Identifier: LGPL-2.1-or-later
/* Whether errors reach the store, and whether any there call for attention. */
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <inttypes.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "check/check.h"
#include "store/store.h"

#define START_DAEMON "run 'systemctl enable --now perfkeep' as root"

static void check_daemon(struct pk_findings *findings)
{
	struct flock lock = { .l_type = F_RDLCK, .l_start = PERFKEEP_LOCK_DAEMON, .l_len = 1 };
	int fd = open(PERFKEEP_LOCK_PATH, O_RDONLY | O_CLOEXEC);

	if (fd < 0 && errno != ENOENT)
		return;
	if (fd >= 0 && !fcntl(fd, F_GETLK, &lock) && lock.l_type != F_UNLCK)
		pk_finding(findings, "daemon", PERFKEEP_HEALTH_OK, NULL, "running");
	else
		pk_finding(findings, "daemon", PERFKEEP_HEALTH_DEGRADED, START_DAEMON,
			   "not running, so new errors are not on disk when the power fails");
	if (fd >= 0)
		close(fd);
}

static void check_disk(struct pk_findings *findings)
{
	struct statvfs disk;

	if (!statvfs(PERFKEEP_STORE_DIR, &disk) && disk.f_blocks &&
	    disk.f_bavail * disk.f_frsize < 1 << 20)
		pk_finding(findings, "store", PERFKEEP_HEALTH_DEGRADED,
			   "make room for " PERFKEEP_STORE_DIR,
			   "its disk is full, so new errors may not be stored");
}

static void check_set_aside(struct pk_findings *findings)
{
	glob_t found;

	if (glob(PERFKEEP_STORE_PATH PK_ASIDE_SUFFIX "*[0-9]", 0, NULL, &found))
		return;
	pk_finding(findings, "old store", PERFKEEP_HEALTH_NOTE,
		   "try 'perfkeep errors --store' or sqlite3's .recover on it, then delete it",
		   "a damaged store was set aside as %s", found.gl_pathv[found.gl_pathc - 1]);
	globfree(&found);
}

static int check_contents(struct pk_findings *findings, struct pk_store *store)
{
	int64_t count = pk_run(store, "SELECT sum(count) FROM all_totals");
	int64_t size = pk_store_size(store), limit = pk_store_limit(store);
	int64_t alerts = pk_run(store,
				"SELECT sum(count) FROM all_history WHERE severity > 0\n"
				"AND +number > ?1 AND acknowledged ISNULL",
				pk_store_setting(store, "acknowledged"));

	if (store->err)
		return store->err;
	if (size > limit)
		pk_finding(findings, "store", PERFKEEP_HEALTH_DEGRADED,
			   "run 'perfkeep purge', or raise the daemon's --max-size",
			   "over its bound of %" PRId64 " MiB, with nothing left that may be shed",
			   limit >> 20);
	else
		pk_finding(findings, "store", PERFKEEP_HEALTH_OK, NULL,
			   "%" PRId64 " error%s in %.1f of at most %" PRId64 " MiB", count,
			   count == 1 ? "" : "s", (double)size / (1 << 20), limit >> 20);
	if (alerts)
		pk_finding(findings, "alerts", PERFKEEP_HEALTH_DEGRADED,
			   "see 'perfkeep errors --unacknowledged', then run 'perfkeep ack'",
			   "%" PRId64 " error%s worse than corrected, not yet acknowledged", alerts,
			   alerts == 1 ? "" : "s");
	return 0;
}

void pk_check_store(struct pk_findings *findings)
{
	const char *cause, *cure;
	struct pk_store store;
	int err;

	check_daemon(findings);
	err = pk_store_open_reader(&store, PERFKEEP_STORE_PATH);
	if (!err) {
		err = check_contents(findings, &store);
		pk_store_close(&store);
	}
	if (err == -ENOENT) {
		pk_finding(findings, "store", PERFKEEP_HEALTH_NOTE, START_DAEMON,
			   "there is none yet");
	} else if (err) {
		cause = perfkeep_history_explain(err, &cure);
		pk_finding(findings, "store",
			   err == -EACCES ? PERFKEEP_HEALTH_BLIND : PERFKEEP_HEALTH_FAILED, cure,
			   "cannot read " PERFKEEP_STORE_PATH ": %s", cause);
	}
	check_disk(findings);
	check_set_aside(findings);
}
