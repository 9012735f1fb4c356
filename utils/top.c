// SPDX-License-Identifier: GPL-2.0
/* perfkeep top: the live split of each CPU between tasks, softirqs and hardirqs. */
#include <errno.h>
#include <limits.h>
#include <perfkeep/context.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/param.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "tool.h"

#define ALL_CONTEXTS (PERFKEEP_CTX_TASK | PERFKEEP_CTX_SOFTIRQ | PERFKEEP_CTX_HARDIRQ)

#define MIN_INTERVAL  0.1
#define MAX_INTERVAL  86400
#define VECTORS_SHOWN 3
/* What a row needs besides its bar. */
#define FIGURES_WIDTH 40
#define VECTORS_WIDTH 46

/* Nanoseconds of one CPU, or of all. Unlike the PMU's, @task leaves idle time out. */
struct row {
	int cpu;
	int64_t total, task, softirq, hardirq, idle;
	int64_t vectors[PERFKEEP_CTX_VECTORS];
};

static void add_cpu(struct row *row, const struct perfkeep_split *split, unsigned int cpu)
{
	int64_t idle = perfkeep_split_idle(split, cpu);

	row->total += perfkeep_split_time(split, cpu, ALL_CONTEXTS);
	row->task += perfkeep_split_time(split, cpu, PERFKEEP_CTX_TASK) - idle;
	row->softirq += perfkeep_split_time(split, cpu, PERFKEEP_CTX_SOFTIRQ);
	row->hardirq += perfkeep_split_time(split, cpu, PERFKEEP_CTX_HARDIRQ);
	row->idle += idle;
	for (int i = 0; i < PERFKEEP_CTX_VECTORS; i++)
		row->vectors[i] += perfkeep_split_time(split, cpu, PERFKEEP_CTX_VECTOR(i));
}

/* Fills in a row for the sum, then one for each CPU that was online. Returns how many. */
static size_t fill_rows(struct row *rows, const struct perfkeep_split *split)
{
	size_t count = 1;

	rows[0] = (struct row){ .cpu = -1 };
	for (unsigned int cpu = 0; cpu < perfkeep_split_cpus(split); cpu++) {
		if (perfkeep_split_time(split, cpu, ALL_CONTEXTS) <= 0)
			continue;
		rows[count] = (struct row){ .cpu = (int)cpu };
		add_cpu(&rows[count++], split, cpu);
		add_cpu(&rows[0], split, cpu);
	}
	return count;
}

static double percent(const struct row *row, int64_t part)
{
	return row->total ? 100.0 * (double)part / (double)row->total : 0;
}

static void print_figures(const struct row *row)
{
	if (row->cpu < 0)
		printf("%4s", "all");
	else
		printf("%4d", row->cpu);
	printf(" %6.1f%% %6.1f%% %6.1f%% %6.1f%%", percent(row, row->task),
	       percent(row, row->softirq), percent(row, row->hardirq), percent(row, row->idle));
}

/* The busiest vectors, of those that round to more than nothing. */
static void print_vectors(struct row row)
{
	for (int shown = 0; shown < VECTORS_SHOWN; shown++) {
		int best = 0;

		for (int i = 1; i < PERFKEEP_CTX_VECTORS; i++)
			if (row.vectors[i] > row.vectors[best])
				best = i;
		if (percent(&row, row.vectors[best]) < 0.05)
			break;
		printf("  %s %.1f%%", perfkeep_context_name(PERFKEEP_CTX_VECTOR(best)),
		       percent(&row, row.vectors[best]));
		row.vectors[best] = 0;
	}
}

static void print_bar(const struct row *row, int width, bool colour)
{
	const struct {
		int64_t ns;
		char mark;
		int colour;
	} parts[] = { { row->hardirq, 'H', 31 },
		      { row->softirq, 'S', 33 },
		      { row->task, '|', 32 } };
	int64_t so_far = 0;
	int column = 0;

	fputs("  [", stdout);
	for (size_t i = 0; i < ARRAY_SIZE(parts); i++) {
		so_far += parts[i].ns;
		if (colour)
			printf("\033[%dm", parts[i].colour);
		for (; column + 0.5 < percent(row, so_far) * width / 100; column++)
			putchar(parts[i].mark);
	}
	printf("%s%*s]", colour ? "\033[m" : "", width - column, "");
}

static int by_interrupts(const void *a, const void *b)
{
	const struct row *x = a, *y = b;
	int64_t difference = y->softirq + y->hardirq - x->softirq - x->hardirq;

	return (difference > 0) - (difference < 0);
}

static void print_heading(void)
{
	printf("%4s %7s %7s %7s %7s", "CPU", "task", "softirq", "hardirq", "idle");
}

static void print_screen(struct row *rows, size_t count, const char *time)
{
	struct winsize size = {};
	size_t room, shown;
	int width;

	if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) || !size.ws_col)
		size = (struct winsize){ .ws_row = 24, .ws_col = 80 };
	width = MAX(size.ws_col - FIGURES_WIDTH - VECTORS_WIDTH, 20);
	/* Less the title, the heading, the note below and the cursor's line. */
	room = MAX(size.ws_row - 4, 2);
	shown = MIN(count, room);
	if (shown < count)
		qsort(rows + 1, count - 1, sizeof(*rows), by_interrupts);

	/* Draws over the last frame, which does not flicker, and with long lines cut off. */
	printf("\033[H\033[?7l%s    H hardirq  S softirq  | task\033[K\n", time);
	print_heading();
	printf("%*s  busiest softirqs\033[K\n", width + 4, "");
	for (size_t i = 0; i < shown; i++) {
		print_figures(&rows[i]);
		print_bar(&rows[i], width, use_colour(stdout));
		print_vectors(rows[i]);
		puts("\033[K");
	}
	if (shown < count)
		printf("and %zu CPUs with less time in interrupts\033[K\n", count - shown);
	fputs("\033[?7h\033[J", stdout);
}

static void print_lines(struct row *rows, size_t count, const char *time)
{
	printf("%-*s ", (int)strlen(time), "time");
	print_heading();
	puts("  busiest softirqs");
	for (size_t i = 0; i < count; i++) {
		printf("%s ", time);
		print_figures(&rows[i]);
		print_vectors(rows[i]);
		putchar('\n');
	}
}

static void print_json(struct row *rows, size_t count, const char *time)
{
	for (const struct row *row = rows + 1; row < rows + count; row++) {
		struct json_object *object = json_object_new_object();
		struct json_object *vectors = json_object_new_object();

		json_add_text(object, "time", time);
		json_add_number(object, "cpu", row->cpu);
		json_add_number(object, "interval_ns", row->total);
		json_add_number(object, "task_ns", row->task);
		json_add_number(object, "softirq_ns", row->softirq);
		json_add_number(object, "hardirq_ns", row->hardirq);
		json_add_number(object, "idle_ns", row->idle);
		for (int i = 0; i < PERFKEEP_CTX_VECTORS; i++)
			json_add_number(vectors, perfkeep_context_name(PERFKEEP_CTX_VECTOR(i)),
					row->vectors[i]);
		json_add(object, "vectors_ns", vectors);
		json_print(object);
	}
}

struct settings {
	struct timespec interval;
	/* 0 for no end. */
	unsigned long count;
	void (*print)(struct row *rows, size_t count, const char *time);
};

static int watch(struct perfkeep_split *split, const struct settings *settings)
{
	struct row *rows = calloc(perfkeep_split_cpus(split) + 1, sizeof(*rows));
	int err = rows ? 0 : -ENOMEM;

	for (unsigned long done = 0; !err && (!settings->count || done < settings->count); done++) {
		char time[TIME_TEXT_SIZE];
		struct timespec now;

		nanosleep(&settings->interval, NULL);
		err = perfkeep_split_update(split);
		if (err)
			break;
		clock_gettime(CLOCK_REALTIME, &now);
		format_time(time, now.tv_sec * 1000000000 + now.tv_nsec, 3);
		settings->print(rows, fill_rows(rows, split), time);
		if (flush_output())
			break;
	}
	free(rows);
	return err;
}

static int parse_options(int argc, char **argv, struct settings *settings)
{
	static const struct option options[] = {
		{ "interval", required_argument, NULL, 'd' },
		{ "count", required_argument, NULL, 'n' },
		{ "json", no_argument, NULL, 'j' },
		{},
	};
	double seconds = 1;
	int option;
	char *end;

	while ((option = next_option(argc, argv, "d:n:", options)) != -1) {
		if (option == 'd') {
			seconds = strtod(optarg, &end);
			if (*end || !(seconds >= MIN_INTERVAL && seconds <= MAX_INTERVAL))
				return usage_error("the interval is %g to %d seconds, not '%s'",
						   MIN_INTERVAL, MAX_INTERVAL, optarg);
		} else if (option == 'n') {
			settings->count = strtoul(optarg, &end, 10);
			if (*end || !settings->count || settings->count > INT_MAX)
				return usage_error("the count is 1 to %d, not '%s'", INT_MAX,
						   optarg);
		} else {
			settings->print = print_json;
		}
	}
	if (optind < argc)
		return usage_error("unexpected argument '%s'", argv[optind]);
	settings->interval.tv_sec = (time_t)seconds;
	settings->interval.tv_nsec = (long)((seconds - (double)settings->interval.tv_sec) * 1e9);
	return EXIT_SUCCESS;
}

static const char *explain(int err)
{
	switch (-err) {
	case ENODEV:
		return "the perfkeep module is not loaded; run 'modprobe perfkeep'";
	case EACCES:
		return "permission denied; this needs CAP_PERFMON, or root";
	case EPERM:
		return "the kernel's lockdown or security policy forbids perf events";
	case EOPNOTSUPP:
		return "this kernel cannot count by context; its log says why";
	case EMFILE:
		return "too many open files: each CPU needs 12; raise 'ulimit -Hn'";
	default:
		return strerror(-err);
	}
}

static int run(int argc, char **argv)
{
	struct settings settings = { .print = isatty(STDOUT_FILENO) ? print_screen : print_lines };
	int status = parse_options(argc, argv, &settings), err;
	struct perfkeep_split *split;
	struct rlimit files;

	if (status)
		return status;
	/* The usual soft limit would do for 85 CPUs. */
	if (!getrlimit(RLIMIT_NOFILE, &files)) {
		files.rlim_cur = files.rlim_max;
		setrlimit(RLIMIT_NOFILE, &files);
	}
	err = perfkeep_split_open(&split);
	if (!err) {
		err = watch(split, &settings);
		perfkeep_split_close(split);
	}
	return err ? fail("cannot watch the CPUs: %s", explain(err)) : EXIT_SUCCESS;
}

const struct command command_top = {
	.name = "top",
	.summary = "Show each CPU's time in tasks, softirqs and hardirqs, live",
	.help = "Usage: perfkeep top [-d SECONDS] [-n COUNT] [--json]\n"
		"\n"
		"Shows how each CPU's time is split between tasks, softirqs and hardirqs, and the\n"
		"busiest softirq vectors. Draws bars on a terminal, and prints lines elsewhere.\n"
		"\n"
		"  -d, --interval SECONDS  time between updates, from 0.1 (default: 1)\n"
		"  -n, --count COUNT       stop after so many updates\n"
		"      --json              print one JSON object for each CPU and update\n"
		"\n"
		"Example:\n"
		"  perfkeep top -n 1 --json | jq .vectors_ns.net_rx\n",
	.capabilities = CAPS_PERFMON,
	.run = run,
};
