// SPDX-License-Identifier: GPL-2.0
/* Finds the command, sheds privileges and runs it. */
#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/capability.h>

#include "tool.h"

static const struct command *const commands[] = {
	&command_status,  &command_errors,  &command_boots, &command_decode,  &command_ack,
	&command_purge,	  &command_metrics, &command_pages, &command_reserve, &command_daemon,
	&command_respond, &command_create,  &command_list,  &command_stat,    &command_enable,
	&command_disable, &command_destroy, &command_read,  &command_save,    &command_top,
};

static const struct command *command;
int trouble_status;

static void list_commands(FILE *file)
{
	fputs("Usage: perfkeep COMMAND [OPTION]...\n\n", file);
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		fprintf(file, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
	fputs("\n'perfkeep COMMAND --help' describes a command, with examples.\n"
	      "Start with 'perfkeep status' and 'perfkeep errors --summary'.\n",
	      file);
}

int usage_error(const char *format, ...)
{
	char message[1024];
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);
	notice("%s (see 'perfkeep %s%s--help')", message, command ? command->name : "",
	       command ? " " : "");
	return trouble_status ?: EXIT_USAGE;
}

/* Returns @status, unless some of the output was lost. */
static int finish(int status)
{
	int err = flush_output();

	if (!err)
		return status;
	notice("cannot write the output: %s", strerror(-err));
	return trouble_status ?: EXIT_FAILURE;
}

int next_option(int argc, char **argv, const char *letters, const struct option *options)
{
	int option, start = optind;
	const char *word;
	char spec[128];

	/* The colon makes getopt quiet, and tells a missing value from an unknown option. */
	snprintf(spec, sizeof(spec), ":%s", letters);
	option = getopt_long(argc, argv, spec, options, NULL);
	if (option != '?' && option != ':')
		return option;

	word = argv[optind - 1];
	if (option == ':')
		exit(usage_error("%s needs a value", word));
	if (optopt == 'h' || (!optopt && !strcmp(word, "--help"))) {
		fputs(command->help, stdout);
		exit(finish(EXIT_SUCCESS));
	}
	/* Within a word of several letters, optind stays where it is. */
	if (optopt && (optind == start || strncmp(word, "--", 2) != 0))
		exit(usage_error("unknown option -%c", optopt));
	exit(usage_error("unknown option %s", word));
}

int parse_json_only(int argc, char **argv, int nr_names, bool *json)
{
	static const struct option options[] = { { "json", no_argument, NULL, 'j' }, {} };

	*json = false;
	while (next_option(argc, argv, "", options) != -1)
		*json = true;
	if (argc - optind < nr_names)
		return usage_error("the recorder's name is missing");
	if (argc - optind > nr_names)
		return usage_error("unexpected argument '%s'", argv[optind + nr_names]);
	return 0;
}

static int keep_only(uint64_t wanted)
{
	cap_t caps = cap_get_proc();
	int err = 0;

	if (!caps)
		return -errno;
	for (cap_value_t cap = 0; cap < cap_max_bits(); cap++) {
		if (wanted & (1ULL << cap))
			continue;
		cap_set_flag(caps, CAP_EFFECTIVE, 1, &cap, CAP_CLEAR);
		cap_set_flag(caps, CAP_PERMITTED, 1, &cap, CAP_CLEAR);
		cap_set_flag(caps, CAP_INHERITABLE, 1, &cap, CAP_CLEAR);
	}
	if (cap_set_proc(caps))
		err = -errno;
	cap_free(caps);
	return err;
}

static int run(int argc, char **argv)
{
	int err;

	if (argc < 2) {
		list_commands(stderr);
		return EXIT_USAGE;
	}
	if (argc > 2 && !strcmp(argv[1], "help")) {
		argv[1] = argv[2];
		argv[2] = "--help";
	}
	if (!strcmp(argv[1], "--help") || !strcmp(argv[1], "-h") || !strcmp(argv[1], "help")) {
		list_commands(stdout);
		return EXIT_SUCCESS;
	}
	if (!strcmp(argv[1], "--version")) {
		puts("perfkeep " PERFKEEP_VERSION);
		return EXIT_SUCCESS;
	}
	for (size_t i = 0; i < ARRAY_SIZE(commands); i++)
		if (!strcmp(argv[1], commands[i]->name))
			command = commands[i];
	if (!command)
		return usage_error("unknown command '%s'", argv[1]);

	err = keep_only(command->capabilities);
	if (err)
		return fail("cannot drop capabilities: %s", strerror(-err));
	/* If whoever started us ignores it, a child's status would be thrown away. */
	signal(SIGCHLD, SIG_DFL);
	return command->run(argc - 1, argv + 1);
}

int main(int argc, char **argv)
{
	return finish(run(argc, argv));
}
