// SPDX-License-Identifier: LGPL-2.1-or-later
/* When the responder does what. Its doorbell is a FIFO, on which systemd can wait in its place. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/file.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "metrics/metrics.h"
#include "recover/recover.h"
#include "respond/respond.h"

/* Between passes, unless there is a backlog. */
#define PAUSE_NS NSEC_PER_SEC
/* After so many in a row, the next try waits for the doorbell. */
#define MAX_FAILURES 3

const char *pk_rooted(char room[PATH_MAX], const char *root, const char *path)
{
	if (snprintf(room, PATH_MAX, "%s%s", root ?: "", path) >= PATH_MAX)
		*room = '\0';
	return room;
}

void pk_complain(struct perfkeep_responder *responder, const char *format, ...)
{
	char message[1024];
	uint64_t hash;
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);
	hash = pk_hash_bytes(0, message, strlen(message));
	if (hash != responder->last_problem)
		responder->problem(responder->data, message);
	responder->last_problem = hash;
}

/* For reading too, which makes it neither wait for the other end nor mind its going. */
static int open_doorbell(const char *path)
{
	return open(path, O_RDWR | O_NONBLOCK | O_NOFOLLOW | O_CLOEXEC);
}

void perfkeep_responder_ring(void)
{
	int fd = open_doorbell(PERFKEEP_DOORBELL_PATH);

	if (fd < 0)
		return;
	/* If the FIFO is full, the bell is ringing already. */
	(void)!write(fd, "", 1);
	close(fd);
}

static int listen_at_door(struct perfkeep_responder *responder)
{
	struct epoll_event event = { .events = EPOLLIN };
	char path[PATH_MAX];

	if (mkfifo(pk_rooted(path, responder->root, PERFKEEP_DOORBELL_PATH), 0600) &&
	    errno != EEXIST)
		return -errno;
	responder->doorbell = open_doorbell(path);
	if (responder->doorbell < 0)
		return -errno;
	if (flock(responder->doorbell, LOCK_EX | LOCK_NB))
		return errno == EWOULDBLOCK ? -EBUSY : -errno;
	responder->epoll_fd = epoll_create1(EPOLL_CLOEXEC);
	if (responder->epoll_fd < 0 ||
	    epoll_ctl(responder->epoll_fd, EPOLL_CTL_ADD, responder->doorbell, &event))
		return -errno;
	return 0;
}

int perfkeep_responder_new(struct perfkeep_responder **responder, const char *root,
			   perfkeep_problem_fn *problem, void *data)
{
	struct perfkeep_responder *new = calloc(1, sizeof(*new));
	int err = -ENAMETOOLONG;

	if (!new)
		return -ENOMEM;
	new->problem = problem;
	new->data = data;
	new->doorbell = new->epoll_fd = -1;
	new->busy = new->rung = true;
	if ((size_t)snprintf(new->root, sizeof(new->root), "%s", root ?: "") < sizeof(new->root))
		err = listen_at_door(new);
	if (err)
		perfkeep_responder_free(new);
	else
		*responder = new;
	return err;
}

void perfkeep_responder_free(struct perfkeep_responder *responder)
{
	if (!responder)
		return;
	pk_hook_tend(responder, true);
	if (responder->hook.pid && responder->hook.pidfd >= 0)
		close(responder->hook.pidfd);
	pk_store_close(&responder->state.db);
	if (responder->doorbell >= 0)
		close(responder->doorbell);
	if (responder->epoll_fd >= 0)
		close(responder->epoll_fd);
	free(responder);
}

static void schedule(struct perfkeep_responder *responder, int64_t due)
{
	responder->due = responder->busy ? MIN(responder->due, due) : due;
	responder->busy = true;
}

/* Unless it is the one that is @kept, node_exporter would serve its last values for ever. */
static void remove_default_textfile(struct perfkeep_responder *responder, const char *kept)
{
	struct stat old, new;
	char path[PATH_MAX];

	if (!stat(pk_rooted(path, responder->root, PK_DEFAULT_TEXTFILE), &old) &&
	    (stat(kept, &new) || old.st_dev != new.st_dev || old.st_ino != new.st_ino))
		unlink(path);
}

static void write_textfile(struct perfkeep_responder *responder)
{
	const struct pk_words *name = &responder->settings.textfile;
	char path[PATH_MAX] = "";
	int err = 0;

	responder->owes_textfile = false;
	if (name->count)
		err = pk_metrics_save(pk_rooted(path, responder->root, name->text));
	remove_default_textfile(responder, path);
	/* Without node_exporter there is no such folder. */
	if (err && (err != -ENOENT || strcmp(name->text, PK_DEFAULT_TEXTFILE) != 0))
		pk_complain(responder, "cannot write the textfile %s: %s", name->text,
			    strerror(-err));
}

static void hash_fault(void *hash, const char *message)
{
	*(uint64_t *)hash = pk_hash_bytes(*(uint64_t *)hash, message, strlen(message));
}

static void read_settings(struct perfkeep_responder *responder)
{
	char path[PATH_MAX];
	uint64_t faults = 0;

	pk_rooted(path, responder->root, PERFKEEP_SETTINGS_PATH);
	pk_settings_read(&responder->settings, path, true, hash_fault, &faults);
	if (faults && faults != responder->faults)
		pk_settings_read(&responder->settings, path, true, responder->problem,
				 responder->data);
	responder->faults = faults;
}

static void pass(struct perfkeep_responder *responder, bool last)
{
	bool rung = responder->rung;
	int64_t news_due;
	int ret;

	read_settings(responder);
	do {
		responder->now = pk_clock(CLOCK_REALTIME);
		ret = pk_respond(responder, last);
	} while (last && ret == PK_BEHIND);
	responder->err = MIN(ret, 0);
	responder->failures = ret < 0 ? responder->failures + 1 : 0;
	if (last || (responder->owes_textfile && ret != PK_BEHIND))
		write_textfile(responder);

	/* Whoever rang may still be on its way out, so the textfile is left to the next pass. */
	responder->owes_textfile |= rung || ret > 0;
	responder->rung = responder->busy = false;
	responder->passed = pk_clock(CLOCK_MONOTONIC);
	news_due = ret < 0 ? -1 : pk_news_due(responder);
	if (ret == PK_BEHIND)
		schedule(responder, responder->passed);
	if (ret < 0 && responder->failures < MAX_FAILURES)
		schedule(responder, responder->passed + PAUSE_NS);
	if (news_due >= 0)
		schedule(responder, responder->passed + MAX(news_due, PAUSE_NS));
}

int perfkeep_responder_step(struct perfkeep_responder *responder, unsigned int flags)
{
	bool last = flags & PERFKEEP_RESPOND_LAST;
	char rings[4096];

	if (flags & ~PERFKEEP_RESPOND_LAST)
		return -EINVAL;
	while (read(responder->doorbell, rings, sizeof(rings)) > 0)
		responder->rung = true;
	if (responder->rung)
		schedule(responder, responder->passed + PAUSE_NS);
	if (last || (responder->busy && pk_clock(CLOCK_MONOTONIC) >= responder->due))
		pass(responder, last);
	pk_hook_tend(responder, last);
	if (responder->owes_textfile)
		schedule(responder, responder->passed + PAUSE_NS);

	if (perfkeep_responder_timeout(responder) < 0) {
		pk_store_close(&responder->state.db);
		responder->last_problem = 0;
	}
	return responder->err;
}

int perfkeep_responder_fd(const struct perfkeep_responder *responder)
{
	return responder->epoll_fd;
}

int perfkeep_responder_timeout(const struct perfkeep_responder *responder)
{
	int64_t due = responder->busy ? responder->due : INT64_MAX;

	if (responder->hook.pid)
		due = MIN(due, responder->hook.deadline);
	if (due == INT64_MAX)
		return -1;
	due -= pk_clock(CLOCK_MONOTONIC);
	return due > 0 ? (int)(due / 1000000 + 1) : 0;
}
