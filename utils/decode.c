// SPDX-License-Identifier: GPL-2.0
/* perfkeep decode: hardware errors from log text, or from registers typed in. */
#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <inttypes.h>
#include <perfkeep/decode.h>
#include <perfkeep/parse.h>
#include <perfkeep/summary.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

#include "print_error.h"
#include "tool.h"

#define F(name) PERFKEEP_FIELD_##name

/* What a pipe has given is shown when it has been held this long, at the first lull. */
#define HOLD_MS 2000
#define LULL_MS 500
#define CHUNK	65536

/* An option that sets a field is numbered OPTION_FIELD plus the field. */
enum {
	OPTION_JSON = 256,
	OPTION_CSV,
	OPTION_SUMMARY,
	OPTION_FIELD
};

struct job {
	enum error_format format;
	bool summary_only;
	/* NULL unless there is one to print, or conclusions to draw from it. */
	struct perfkeep_summary *summary;
	uint64_t errors, undated;
	/* A bit for each enum perfkeep_note_kind that has come. */
	unsigned int notes;
	char panic[200];
};

static int take_error(void *data, struct perfkeep_error *error)
{
	struct job *job = data;
	int64_t time_ns = (int64_t)perfkeep_error_get(error, F(TIME));
	char id[24];

	job->errors++;
	job->undated += !perfkeep_error_has(error, F(TIME));
	if (job->format >= FORMAT_JSON) {
		snprintf(id, sizeof(id), "%" PRIu64, job->errors);
		perfkeep_error_set_text(error, F(ID), id);
	}
	if (job->summary_only)
		return perfkeep_summary_add(job->summary, error);
	print_error(job->format, error);
	if (!job->summary)
		return 0;
	/* Without its page, so that a listing of any length takes little memory. */
	return perfkeep_summary_add_group(job->summary, error, perfkeep_error_get(error, F(COUNT)),
					  time_ns, time_ns);
}

static void take_note(void *data, enum perfkeep_note_kind note, const char *text, int64_t time_ns)
{
	struct job *job = data;

	job->notes |= 1U << note;
	if (note == PERFKEEP_NOTE_PANIC)
		snprintf(job->panic, sizeof(job->panic), "%s", text);
	if (note == PERFKEEP_NOTE_RESET_REASON)
		notice("the log gives a reason for the reset before it: %s", text);
}

/* Files that hold a log, but not as text. */
static const char *why_not_text(const char *start, size_t length)
{
	static const struct {
		const char *magic, *cure;
	} kinds[] = {
		{ "\x1f\x8b", "it is compressed; pipe it through zcat" },
		{ "\3757zXZ", "it is compressed; pipe it through xzcat" },
		{ "\x28\xb5\x2f\xfd", "it is compressed; pipe it through zstdcat" },
		{ "BZh9", "it is compressed; pipe it through bzcat" },
		{ "PK\3\4", "it is a zip archive; unpack it first" },
		{ "LPKSHHRH", "it is a binary journal; pipe 'journalctl --file' in" },
		{ "SQLite format",
		  "it is a database; for rasdaemon's, pipe 'ras-mc-ctl --errors' in" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++)
		if (length >= strlen(kinds[i].magic) &&
		    !memcmp(start, kinds[i].magic, strlen(kinds[i].magic)))
			return kinds[i].cure;
	return NULL;
}

/* Feeds the whole characters of @bytes, and returns how many bytes of the next are left at its start. */
static ssize_t feed_utf16(struct perfkeep_parser *parser, iconv_t utf16, char *bytes, size_t length)
{
	static char text[2 * CHUNK];
	char *in = bytes, *out = text;
	size_t room = sizeof(text);

	/* Half a surrogate pair is no part of a record. */
	while (iconv(utf16, &in, &length, &out, &room) == (size_t)-1 && errno == EILSEQ) {
		in += 2;
		length -= 2;
	}
	memmove(bytes, in, length);
	return perfkeep_parser_feed(parser, text, out - text) ?: (ssize_t)length;
}

/* @due_ms is when the text so far is to be shown, or 0 if it has been. */
static ssize_t read_or_pause(struct perfkeep_parser *parser, int fd, char *bytes, size_t size,
			     int64_t *due_ms)
{
	int64_t wait_ms = *due_ms - now_ms();
	ssize_t length;

	if (!poll(&(struct pollfd){ fd, POLLIN }, 1, (int)MAX(wait_ms, LULL_MS))) {
		length = perfkeep_parser_pause(parser);
		if (length)
			return length;
		flush_output();
		*due_ms = 0;
	}
	length = read(fd, bytes, size);
	if (length < 0)
		return -errno;
	*due_ms = *due_ms ?: now_ms() + HOLD_MS;
	return length;
}

static int decode_stream(struct perfkeep_parser *parser, int fd, const char *name)
{
	static char bytes[CHUNK];
	int64_t due_ms = 0;
	ssize_t length = read_or_pause(parser, fd, bytes, sizeof(bytes), &due_ms), left = 0;
	const char *cure = length > 0 ? why_not_text(bytes, length) : NULL;
	iconv_t utf16 = NULL;

	if (cure)
		return fail("cannot decode %s: %s", name, cure);
	/* As Windows saves what PowerShell redirects. */
	if (length >= 2 && (!memcmp(bytes, "\xff\xfe", 2) || !memcmp(bytes, "\xfe\xff", 2))) {
		utf16 = iconv_open("UTF-8", "UTF-16");
		if ((intptr_t)utf16 == -1)
			return fail("cannot convert %s from UTF-16: %s", name, strerror(errno));
	}
	while (length > 0 && !ferror(stdout)) {
		left = utf16 ? feed_utf16(parser, utf16, bytes, left + length) :
			       perfkeep_parser_feed(parser, bytes, length);
		if (left < 0)
			length = left;
		else
			length = read_or_pause(parser, fd, bytes + left, sizeof(bytes) - left,
					       &due_ms);
	}
	if (utf16)
		iconv_close(utf16);
	left = perfkeep_parser_set_boot(parser, NULL);
	if (length < 0 || left < 0)
		return fail("cannot read %s: %s", name,
			    strerror((int)-(length < 0 ? length : left)));
	return EXIT_SUCCESS;
}

static int decode_file(struct perfkeep_parser *parser, const char *path)
{
	int fd, status;

	if (!strcmp(path, "-")) {
		if (isatty(STDIN_FILENO))
			notice("paste the log, then press Ctrl-D");
		return decode_stream(parser, STDIN_FILENO, "the input");
	}
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return fail("cannot open %s: %s", path, strerror(errno));
	status = decode_stream(parser, fd, path);
	close(fd);
	return status;
}

static bool noted(const struct job *job, enum perfkeep_note_kind note)
{
	return job->notes >> note & 1;
}

/* What the text shows, but that made no error. */
static void explain_the_rest(const struct job *job)
{
	if (!job->errors)
		notice("no hardware error records in this text");
	if (noted(job, PERFKEEP_NOTE_FRAGMENT))
		notice("the text has lines of a machine check that is cut off or interleaved: paste more of the log, with the line that has the bank's status");
	else if (!job->errors && noted(job, PERFKEEP_NOTE_EVENTS_LOGGED))
		notice("the kernel says that it logged machine checks, but passed them to a daemon; try 'perfkeep errors', 'ras-mc-ctl --errors' or mcelog's log");
	if (!job->errors && *job->panic)
		notice("the kernel panicked: %s", job->panic);
	if (noted(job, PERFKEEP_NOTE_BOOT_REPORT_SKIPPED))
		notice("firmware recorded an error in the boot before, too large for the kernel to print: save /sys/firmware/acpi/tables/data/BERT for the maker before the next reset");
	if (noted(job, PERFKEEP_NOTE_THERMAL))
		notice("the processor crossed its temperature limit: check the fans, the heat sink and the airflow");
	if (job->summary_only && job->undated)
		notice("errors without a full date are left out of the timeline: 'journalctl -o short-iso' and 'dmesg --time-format iso' give one");
}

static int decode_files(struct job *job, char **paths)
{
	struct perfkeep_parser *parser =
		perfkeep_parser_new(PERFKEEP_ORIGIN_TEXT, take_error, take_note, job);
	int status = EXIT_SUCCESS;

	if (!parser)
		return fail("out of memory");
	do {
		status |= decode_file(parser, *paths ?: "-");
	} while (*paths && *++paths);
	perfkeep_parser_free(parser);
	if (!status)
		explain_the_rest(job);
	return status;
}

static int set_field(struct perfkeep_error *error, enum perfkeep_field field, const char *text)
{
	bool decimal = perfkeep_field_kind(field) == PERFKEEP_KIND_DECIMAL;
	const char *key = perfkeep_field_key(field);
	uint64_t value;
	char *end;

	if (field == F(VENDOR)) {
		perfkeep_error_set_text(error, field, text);
		if (!perfkeep_error_has(error, field))
			return usage_error("unknown vendor '%s': use amd, intel or hygon", text);
		return 0;
	}
	errno = 0;
	value = strtoull(text, &end, decimal && strncasecmp(text, "0x", 2) != 0 ? 10 : 16);
	if (!isxdigit((unsigned char)*text) || *end || errno)
		return usage_error("--%s needs a %s number of at most 64 bits, not '%s'", key,
				   decimal ? "decimal" : "hexadecimal", text);
	if (field == F(BANK) && value > UINT8_MAX)
		return usage_error("--bank goes up to 255, not %s", text);
	perfkeep_error_set(error, field, value);
	return 0;
}

static int read_options(struct job *job, struct perfkeep_error *typed, int argc, char **argv)
{
	static const struct option options[] = {
		{ "json", no_argument, NULL, OPTION_JSON },
		{ "csv", no_argument, NULL, OPTION_CSV },
		{ "verbose", no_argument, NULL, 'v' },
		{ "summary", no_argument, NULL, OPTION_SUMMARY },
		{ "vendor", required_argument, NULL, OPTION_FIELD + F(VENDOR) },
		{ "status", required_argument, NULL, OPTION_FIELD + F(STATUS) },
		{ "bank", required_argument, NULL, OPTION_FIELD + F(BANK) },
		{ "cpu", required_argument, NULL, OPTION_FIELD + F(CPU) },
		{ "cpuid", required_argument, NULL, OPTION_FIELD + F(CPUID) },
		{ "ipid", required_argument, NULL, OPTION_FIELD + F(IPID) },
		{ "synd", required_argument, NULL, OPTION_FIELD + F(SYND) },
		{ "addr", required_argument, NULL, OPTION_FIELD + F(ADDR) },
		{ "misc", required_argument, NULL, OPTION_FIELD + F(MISC) },
		{ "mcgstatus", required_argument, NULL, OPTION_FIELD + F(MCGSTATUS) },
		{ "mcgcap", required_argument, NULL, OPTION_FIELD + F(MCGCAP) },
		{},
	};
	int option;

	while ((option = next_option(argc, argv, "v", options)) >= 0) {
		if (option == 'v')
			choose_format(&job->format, FORMAT_VERBOSE);
		else if (option == OPTION_JSON)
			choose_format(&job->format, FORMAT_JSON);
		else if (option == OPTION_CSV)
			choose_format(&job->format, FORMAT_CSV);
		else if (option == OPTION_SUMMARY)
			job->summary_only = true;
		else if (set_field(typed, option - OPTION_FIELD, optarg))
			return EXIT_USAGE;
	}
	if (perfkeep_error_next(typed, 0) < 0)
		return 0;
	if (!perfkeep_error_has(typed, F(STATUS)) || !perfkeep_error_has(typed, F(VENDOR)))
		return usage_error("registers need both --vendor and --status");
	return optind < argc ? usage_error("give either registers or files, not both") : 0;
}

static int decode(struct job *job, struct perfkeep_error *typed, char **paths)
{
	int status;

	if (!job->summary_only)
		print_error_heading(job->format);
	if (perfkeep_error_has(typed, F(STATUS))) {
		perfkeep_error_decode(typed);
		status = take_error(job, typed) ? fail("out of memory") : EXIT_SUCCESS;
	} else {
		status = decode_files(job, paths);
	}
	if (job->summary_only)
		print_summary(job->format, job->summary);
	else if (job->summary)
		print_conclusions(job->summary);
	return status;
}

static int run(int argc, char **argv)
{
	static char output[CHUNK];
	struct perfkeep_error *typed = perfkeep_error_new();
	struct job job = {};
	int status = typed ? read_options(&job, typed, argc, argv) : fail("out of memory");

	if (!status && (job.summary_only || job.format <= FORMAT_VERBOSE)) {
		job.summary = perfkeep_summary_new();
		if (!job.summary)
			status = fail("out of memory");
	}
	if (!status) {
		setvbuf(stdout, output, _IOFBF, sizeof(output));
		status = decode(&job, typed, argv + optind);
	}
	perfkeep_summary_free(job.summary);
	perfkeep_error_free(typed);
	return status;
}

const struct command command_decode = {
	.name = "decode",
	.summary = "Decode hardware errors from log text or registers",
	.help = "Usage: perfkeep decode [OPTION]... [FILE]...\n"
		"       perfkeep decode [OPTION]... --vendor amd|intel|hygon --status HEX [REGISTER]...\n"
		"\n"
		"Finds the hardware errors in logs or mail, and says what failed and what to do.\n"
		"Reads standard input if there is no FILE. Needs neither the module nor root.\n"
		"\n"
		"  -v, --verbose   show every field, and explain each bit\n"
		"      --summary   counts by part, and what needs action\n"
		"      --json      one JSON object a line\n"
		"      --csv       for a spreadsheet\n"
		"\n"
		"Registers:\n"
		"  --bank N  --cpu N\n"
		"  --cpuid HEX  --ipid HEX  --synd HEX  --addr HEX  --misc HEX\n"
		"  --mcgstatus HEX  --mcgcap HEX\n"
		"\n"
		"Examples:\n"
		"  dmesg | perfkeep decode\n"
		"  journalctl -k -b -1 | perfkeep decode --summary\n"
		"  perfkeep decode --vendor amd --cpuid a20f10 --bank 5 --status bea0000000000108\n",
	.run = run,
};
