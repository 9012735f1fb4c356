// SPDX-License-Identifier: LGPL-2.1-or-later
/* Prometheus's text format, and the file from which node_exporter serves it. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "file/file.h"
#include "metrics/metrics.h"

#define SPARE_BYTES 4096

/* One byte that is not UTF-8, or two labels that come out alike, would spoil the whole file. */
static void put_label(FILE *file, const struct perfkeep_label *label)
{
	fprintf(file, "%s=\"", label->name);
	for (const unsigned char *c = (const void *)label->value; *c; c++) {
		if (*c < ' ' || *c > '~' || *c == '%')
			fprintf(file, "%%%02X", *c);
		else
			fprintf(file, "%s%c", *c == '"' || *c == '\\' ? "\\" : "", *c);
	}
	fputc('"', file);
}

void pk_expose(void *data, const struct perfkeep_metric *metric)
{
	struct pk_exposition *exposition = data;
	FILE *file = exposition->file;

	if (!exposition->last_name || strcmp(exposition->last_name, metric->name) != 0)
		fprintf(file, "# HELP %s %s\n# TYPE %s %s\n", metric->name, metric->help,
			metric->name, metric->type);
	exposition->last_name = metric->name;
	fputs(metric->name, file);
	for (const struct perfkeep_label *label = metric->labels; label->name; label++) {
		fputc(label == metric->labels ? '{' : ',', file);
		put_label(file, label);
	}
	fprintf(file, "%s %" PRId64 "\n", metric->labels->name ? "}" : "", metric->value);
}

int perfkeep_metrics_write(FILE *file)
{
	return perfkeep_metrics_list(pk_expose, &(struct pk_exposition){ file });
}

static int replace(const char *path, const char *text, size_t size)
{
	char temporary[PATH_MAX + 8];
	int fd, err;

	snprintf(temporary, sizeof(temporary), "%s.XXXXXX", path);
	fd = mkostemp(temporary, O_CLOEXEC);
	if (fd < 0)
		return -errno;
	/* For overwrite(), where the file system can. */
	fallocate(fd, FALLOC_FL_KEEP_SIZE, 0, (off_t)size + SPARE_BYTES);
	err = fchmod(fd, 0644) ? -errno : pk_write_at(fd, text, size, 0);
	if (close(fd) || (!err && rename(temporary, path)))
		err = -errno;
	if (err)
		unlink(temporary);
	return err;
}

/* A full disk is what the metrics must then tell of, and has no room for a second file. */
static int overwrite(const char *path, const char *text, size_t size)
{
	int fd = open(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC), err = -ENOSPC;
	struct stat file;

	if (fd < 0)
		return err;
	/* The folder may be another user's, who could have put a link there. */
	if (!fstat(fd, &file) && file.st_nlink == 1 && (size_t)file.st_blocks * S_BLKSIZE >= size)
		err = pk_write_at(fd, text, size, 0);
	if (!err && (size_t)file.st_size > size && ftruncate(fd, (off_t)size))
		err = -errno;
	close(fd);
	return err;
}

int pk_metrics_save(const char *path)
{
	char *text = NULL;
	size_t size;
	FILE *file = open_memstream(&text, &size);
	int err;

	if (!file)
		return -ENOMEM;
	/* A store that cannot be read is itself among the metrics. */
	perfkeep_metrics_write(file);
	err = fclose(file) ? -ENOMEM : replace(path, text, size);
	if (err == -ENOSPC)
		err = overwrite(path, text, size);
	free(text);
	return err;
}
