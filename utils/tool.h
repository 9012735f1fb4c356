/* SPDX-License-Identifier: GPL-2.0 */
/* What every command shares. */
#ifndef TOOL_H
#define TOOL_H

#include <getopt.h>
#include <json.h>
#include <linux/capability.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define PRINTF(f, a)	  __attribute__((format(printf, f, a)))

#define EXIT_USAGE 2

#define CAP(name) (1ULL << CAP_##name)
/* Kernels with the module accept either of these for what goes beyond hardware errors. */
#define CAPS_PERFMON (CAP(PERFMON) | CAP(SYS_ADMIN))

struct command {
	const char *name;
	/* One line, for the list of commands. */
	const char *summary;
	/* The text of --help: usage, options and examples. */
	const char *help;
	/* CAP() bits. Every other capability is dropped before run() is called. */
	uint64_t capabilities;
	/* argv[0] is the command's name. Returns the exit status. */
	int (*run)(int argc, char **argv);
};

extern const struct command command_ack, command_boots, command_create, command_daemon,
	command_decode, command_destroy, command_disable, command_enable, command_errors,
	command_list, command_metrics, command_pages, command_respond, command_purge, command_read,
	command_reserve, command_save, command_stat, command_status, command_top;

/* main.c */

/*
 * getopt_long() that answers --help and -h itself, and exits with EXIT_USAGE on an unknown option
 * or a missing value. Returns -1 after the last option.
 */
int next_option(int argc, char **argv, const char *letters, const struct option *options);
/* For a command whose one option is --json, and which takes @nr_names names, from optind on. */
int parse_json_only(int argc, char **argv, int nr_names, bool *json);
/* If not 0, the exit status for wrong usage and for output that cannot be written. */
extern int trouble_status;
/* Prints "perfkeep: message" and a pointer to --help. Returns the exit status. */
PRINTF(1, 2) int usage_error(const char *format, ...);

/* output.c */

/* Flushes stdout. Returns 0, or -errno of its first failure, which main() reports. */
int flush_output(void);
/* Prints "perfkeep: message" on stderr, safe for a terminal. fail() returns EXIT_FAILURE. */
PRINTF(1, 2) void notice(const char *format, ...);
PRINTF(1, 2) int fail(const char *format, ...);
/* fail() with the cause of @err, from the device or a reader, and its cure after the message. */
PRINTF(2, 3) int fail_device(int err, const char *format, ...);
/* Writes text that came from outside, with control characters and bad UTF-8 as \xNN. */
void print_text(FILE *file, const char *text, size_t length);
/* The same for a string, on stdout. */
void print_safely(const char *text);
/* Whether @file is a terminal and NO_COLOR is unset. */
bool use_colour(FILE *file);

/* CLOCK_MONOTONIC, for deciding when to show something. */
int64_t now_ms(void);

#define TIME_TEXT_SIZE 40
/* Nanoseconds since 1970 as RFC 3339 in UTC, with @digits (0 to 9) decimals. Returns @text. */
const char *format_time(char text[TIME_TEXT_SIZE], int64_t realtime_ns, int digits);

/* A JSON string of text from outside: bytes that are not UTF-8 become U+FFFD. */
struct json_object *json_text(const char *text, size_t length);
/* A NULL @text adds nothing. @key must outlive @object. */
void json_add_text(struct json_object *object, const char *key, const char *text);
void json_add_number(struct json_object *object, const char *key, uint64_t value);
/* "0x" and at least @digits digits. */
void json_add_hex(struct json_object *object, const char *key, uint64_t value, int digits);
void json_add(struct json_object *object, const char *key, struct json_object *value);
/* Prints @object as one line on stdout, and frees it. */
void json_print(struct json_object *object);

#endif
