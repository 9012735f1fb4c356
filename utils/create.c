// SPDX-License-Identifier: GPL-2.0
#include <ctype.h>
#include <errno.h>
#include <perfkeep/context.h>
#include <perfkeep/create.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "size.h"
#include "tool.h"

enum {
	FILTER = 256,
	SIZE,
	CONTEXT,
	READ,
	FREEZE_ON,
	CALL_GRAPH,
	CONFIG,
	/* Or'ed with the PERFKEEP_CREATE_* flag that the option sets. */
	FLAG = 1 << 16,
};

static const struct option options[] = {
	{ "event", required_argument, NULL, 'e' },
	{ "filter", required_argument, NULL, FILTER },
	{ "count", required_argument, NULL, 'c' },
	{ "freq", required_argument, NULL, 'F' },
	{ "call-graph", required_argument, NULL, CALL_GRAPH },
	{ "data", no_argument, NULL, 'd' },
	{ "all-cpus", no_argument, NULL, 'a' },
	{ "cpu", required_argument, NULL, 'C' },
	{ "pid", required_argument, NULL, 'p' },
	{ "size", required_argument, NULL, SIZE },
	{ "context", required_argument, NULL, CONTEXT },
	{ "read", required_argument, NULL, READ },
	{ "freeze-on", required_argument, NULL, FREEZE_ON },
	{ "count-only", no_argument, NULL, FLAG | PERFKEEP_CREATE_COUNT_ONLY },
	{ "ram", no_argument, NULL, FLAG | PERFKEEP_CREATE_RAM },
	{ "disabled", no_argument, NULL, FLAG | PERFKEEP_CREATE_DISABLED },
	{ "wait", no_argument, NULL, FLAG | PERFKEEP_CREATE_WAIT },
	{ "config", no_argument, NULL, CONFIG },
	{}
};

struct request {
	struct perfkeep_create_options options;
	bool all_cpus, config, has_events, has_options;
	/* The events and filters, in their order. They wait until the name is known, for messages. */
	struct step {
		int option;
		char *text;
	} * steps;
	size_t nr_steps;
};

static uint64_t number_option(const char *option, const char *text, uint64_t most)
{
	unsigned long long value;
	char *end;

	errno = 0;
	value = strtoull(text, &end, 10);
	if (!isdigit((unsigned char)*text) || errno || *end || !value || value > most)
		exit(usage_error("%s needs one whole number above 0, not '%s'", option, text));
	return value;
}

static void take_option(struct request *request, int option)
{
	struct perfkeep_create_options *to = &request->options;
	unsigned int contexts;

	request->has_options |= option != CONFIG;
	request->has_events |= option == 'e';
	switch (option) {
	case 'e':
	case FILTER:
	case READ:
	case FREEZE_ON:
		request->steps[request->nr_steps++] = (struct step){ option, optarg };
		break;
	case 'c':
		to->period = number_option("-c", optarg, INT64_MAX);
		break;
	case 'F':
		to->frequency = number_option("-F", optarg, INT64_MAX);
		break;
	case CALL_GRAPH:
		if (strcmp(optarg, "fp") != 0)
			exit(usage_error("--call-graph %s is not supported; fp is", optarg));
		/* fallthrough */
	case 'g':
		to->flags |= PERFKEEP_CREATE_CALLCHAINS;
		break;
	case 'd':
		to->flags |= PERFKEEP_CREATE_DATA;
		break;
	case 'a':
		request->all_cpus = true;
		break;
	case 'C':
		if (to->cpus)
			exit(usage_error("give -C once, with a list such as 0,2-3"));
		to->cpus = optarg;
		break;
	case 'p':
		if (to->pid)
			exit(usage_error("a recorder watches one process, so give -p once"));
		to->pid = (int32_t)number_option("-p", optarg, INT32_MAX);
		break;
	case SIZE:
		to->ring_size = size_option("--size", optarg);
		if (!to->ring_size)
			exit(usage_error(
				"--size cannot be 0; --count-only makes a recorder without rings"));
		break;
	case CONTEXT:
		if (perfkeep_context_parse(optarg, &contexts))
			exit(usage_error(
				"--context takes task, softirq, hardirq or a softirq such as net_rx, not '%s'",
				optarg));
		to->contexts |= contexts;
		break;
	case CONFIG:
		request->config = true;
		break;
	default:
		to->flags |= option & ~FLAG;
	}
}

static void parse(int argc, char **argv, struct request *request)
{
	int option;

	request->options.size = sizeof(request->options);
	request->steps = calloc(argc, sizeof(*request->steps));
	if (!request->steps)
		exit(fail("out of memory"));
	while ((option = next_option(argc, argv, "e:c:F:gdaC:p:", options)) != -1)
		take_option(request, option);
}

static int check_usage(int argc, char **argv, const struct request *request)
{
	if (optind == argc)
		return usage_error("the recorder's name is missing");
	if (optind + 1 < argc)
		return usage_error(
			"a recorder has one name and runs no command, so '%s' is one word too many",
			argv[optind + 1]);
	if (!request->has_events)
		return usage_error("name an event to record with -e");
	if (request->all_cpus && request->options.pid)
		return usage_error("-a and -p exclude each other");
	if (request->options.period && request->options.frequency)
		return usage_error("-c and -F exclude each other");
	return 0;
}

static int take_step(struct perfkeep_plan *plan, const struct step *step)
{
	if (step->option == FILTER)
		return perfkeep_plan_filter(plan, step->text);
	return perfkeep_plan_add(plan, step->text,
				 step->option == READ	   ? PERFKEEP_ROLE_READ :
				 step->option == FREEZE_ON ? PERFKEEP_ROLE_FREEZE :
							     PERFKEEP_ROLE_RECORD);
}

static void report(struct perfkeep_device *device, const char *name)
{
	struct perfkeep_recorder_info info;
	struct perfkeep_event_info event;
	int err;

	if (perfkeep_device_describe(device, name, &info))
		return;
	for (unsigned int i = 0; !perfkeep_device_describe_event(device, info.id, i, &event); i++)
		if (event.flags & PERFKEEP_EVENT_WAITING)
			notice("'%s' waits for the module that has %s", name, event.name);
	err = info.flags & PERFKEEP_RECORDER_RAM ? perfkeep_keep_kallsyms(device) : 0;
	if (err)
		notice("'%s' is recording, but another kernel will not know this one's symbols: cannot write " PERFKEEP_KALLSYMS_PREFIX
		       "*: %s",
		       name, strerror(-err));
}

/* If @if_absent, a recorder of that name is left as it is. */
static int make_recorder(const char *name, const struct request *request, bool if_absent)
{
	struct perfkeep_device *device = NULL;
	struct perfkeep_plan *plan;
	const char *message;
	int err = 0, status;

	if (perfkeep_plan_new(&plan))
		return fail("out of memory");
	for (size_t i = 0; i < request->nr_steps && !err; i++)
		err = take_step(plan, &request->steps[i]);
	if (!err)
		err = perfkeep_device_open(&device) ?:
			      perfkeep_plan_create(plan, device, name, &request->options);

	message = perfkeep_plan_message(plan);
	status = EXIT_SUCCESS;
	if (err == -EEXIST && if_absent)
		notice("'%s' exists already, and is left as it is", name);
	else if (err && message)
		status = fail("cannot create '%s': %s", name, message);
	else if (err)
		status = fail_device(err, "cannot create '%s'", name);
	else if (message)
		notice("%s", message);
	if (!err)
		report(device, name);
	perfkeep_device_close(device);
	perfkeep_plan_free(plan);
	return status;
}

/* Not 0, with which --help ends a process. */
#define EXIT_CREATED 3

/* In a process of its own, since wrong usage ends the process, and must not stop later entries. */
static bool create_entry(int argc, char **argv)
{
	struct request request = { .options.flags = PERFKEEP_CREATE_WAIT };
	pid_t child = fork();
	int status;

	if (child)
		return child > 0 && waitpid(child, &status, 0) == child &&
		       status == W_EXITCODE(EXIT_CREATED, 0);
	optind = 0;
	parse(argc, argv, &request);
	if (request.config)
		_exit(usage_error("--config cannot be part of a configuration"));
	status = check_usage(argc, argv, &request) ?: make_recorder(argv[optind], &request, true);
	_exit(status ?: EXIT_CREATED);
}

static int create_configured(const char *path)
{
	struct perfkeep_config *config;
	FILE *file = fopen(path, "re");
	int ret, status = EXIT_SUCCESS;
	const char *fault;
	unsigned int line;
	char **words;

	if (!file)
		return fail("cannot read %s: %s", path, strerror(errno));
	/* A child that exits rewinds to where a buffered stream has been read to. */
	setvbuf(file, NULL, _IONBF, 0);
	if (perfkeep_config_new(&config, file))
		exit(fail("out of memory"));
	while ((ret = perfkeep_config_next(config, &words, &line, &fault)) > 0 || ret == -EINVAL) {
		if (ret < 0)
			status = fail("%s:%u: %s", path, line, fault);
		else if (!create_entry(ret, words))
			status = fail("%s:%u: this recorder was not created", path, line);
	}
	if (ret)
		status = fail("cannot read %s: %s", path, strerror(-ret));
	perfkeep_config_free(config);
	fclose(file);
	return status;
}

static int run(int argc, char **argv)
{
	struct request request = {};
	int status;

	parse(argc, argv, &request);
	if (!request.config)
		status = check_usage(argc, argv, &request) ?:
				 make_recorder(argv[optind], &request, false);
	else if (request.has_options || optind + 1 < argc)
		status = usage_error("--config takes one file and no other option");
	else
		status = create_configured(argv[optind] ?: PERFKEEP_CONFIG_PATH);
	free(request.steps);
	return status;
}

const struct command command_create = {
	.name = "create",
	.summary = "Start a recorder, which runs until it is destroyed",
	.help = "Usage: perfkeep create NAME -e EVENT... [OPTION]...\n"
		"       perfkeep create --config [FILE]\n"
		"\n"
		"Records perf events in the kernel, with no process running. The newest records\n"
		"overwrite the oldest.\n"
		"\n"
		"  -e, --event LIST   as for perf: sched:sched_w*, cpu-clock, cycles:up, msr/tsc/\n"
		"      --filter EXPR  for the tracepoints just before it: 'pid > 1 && comm ~ \"kw*\"'\n"
		"  -c, --count N      sample every Nth event\n"
		"  -F, --freq HZ      or so often (default: every hit of a tracepoint, else 4000)\n"
		"  -g                 kernel and user callchains, by frame pointers (--call-graph fp)\n"
		"  -d, --data         data address, data source and weight\n"
		"  -a, --all-cpus     the whole machine (the default)\n"
		"  -C, --cpu LIST     only these CPUs, such as 0,2-3\n"
		"  -p, --pid PID      only this process, its threads and its later children\n"
		"      --size SIZE    of each CPU's ring, rounded up to a power of two (default 1M)\n"
		"      --context LIST only in task, softirq or hardirq context, or a softirq: net_rx\n"
		"      --read LIST    store these counters' values with each sample\n"
		"      --count-only   no samples; 'perfkeep stat' shows the counts\n"
		"      --freeze-on X  stop at an oops, an uncorrected mce, or a tracepoint, which\n"
		"                     --filter may follow; 'perfkeep enable' starts it again\n"
		"      --ram          in reserved RAM, to be read after a crash with --boot -1\n"
		"      --wait         let a tracepoint wait for its module to be loaded\n"
		"      --disabled     do not start until 'perfkeep enable'\n"
		"      --config       create those of FILE (default " PERFKEEP_CONFIG_PATH ",\n"
		"                     which is also read at boot): NAME and options, one to a line\n"
		"\n"
		"Examples:\n"
		"  perfkeep create prof -e cpu-clock -F 99 -g\n"
		"  perfkeep create sched -e sched:sched_switch -e sched:sched_waking --size 8M \\\n"
		"      --freeze-on sched:sched_stat_runtime --filter 'runtime > 50000000'\n",
	/* To mount tracefs, and to see the kernel's addresses for --ram. */
	.capabilities = CAPS_PERFMON | CAP(SYSLOG),
	.run = run,
};
