// SPDX-License-Identifier: GPL-2.0
/* One error as text, JSON or CSV. */
#include <inttypes.h>
#include <perfkeep/decode.h>
#include <stdlib.h>
#include <string.h>

#include "print_error.h"
#include "tool.h"

#define F(name) PERFKEEP_FIELD_##name

static void put(const char *text)
{
	fputs_unlocked(text, stdout);
}

/* The length of @text's start that needs no escape in JSON. */
static size_t plain_length(const char *text)
{
	size_t length = 0;

	while (text[length] >= ' ' && text[length] <= '~' && text[length] != '"' &&
	       text[length] != '\\')
		length++;
	return length;
}

/* Building a json-c object for each error is four times slower, so it only gets the odd text. */
static void print_json(const struct perfkeep_error *error)
{
	char line[16384], *end = line, room[TIME_TEXT_SIZE];
	char separator = '{';

	for (int field = -1; (field = perfkeep_error_next(error, field + 1)) >= 0;) {
		enum perfkeep_kind kind = perfkeep_field_kind(field);
		const char *value = perfkeep_error_format(error, field, room);
		bool quoted = kind != PERFKEEP_KIND_DECIMAL && kind != PERFKEEP_KIND_FLAG;
		size_t length = plain_length(value);

		*end++ = separator;
		separator = ',';
		*end++ = '"';
		end = stpcpy(end, perfkeep_field_key(field));
		end = stpcpy(end, "\":");
		if (value[length] || end - line > (int)sizeof(line) / 2) {
			struct json_object *string = json_text(value, strlen(value));

			fwrite_unlocked(line, 1, end - line, stdout);
			end = line;
			put(quoted ? json_object_to_json_string(string) : value);
			json_object_put(string);
			continue;
		}
		*end = '"';
		end = mempcpy(end + quoted, value, length);
		*end = '"';
		end += quoted;
	}
	end = stpcpy(end, "}\n");
	fwrite_unlocked(line, 1, end - line, stdout);
}

void print_csv_text(const char *text)
{
	bool starts_cell = true;

	putchar_unlocked('"');
	while (*text) {
		size_t length = strcspn(text, "\";");

		/* A spreadsheet runs these, quoted or not. In many countries a cell ends at ";". */
		if (starts_cell && strspn(text + strspn(text, " \""), "=+-@"))
			putchar_unlocked('\'');
		print_text(stdout, text, length);
		text += length;
		starts_cell = *text == ';';
		if (*text)
			put(*text++ == ';' ? ";" : "\"\"");
	}
	putchar_unlocked('"');
}

static void print_csv(const struct perfkeep_error *error)
{
	char room[TIME_TEXT_SIZE];

	for (int field = 0; field < PERFKEEP_FIELDS; field++) {
		enum perfkeep_kind kind;

		if (field)
			putchar_unlocked(',');
		if (!perfkeep_error_has(error, field))
			continue;
		kind = perfkeep_field_kind(field);
		if (kind == PERFKEEP_KIND_TEXT)
			print_csv_text(perfkeep_error_text(error, field));
		else
			put(perfkeep_error_format(error, field, room));
	}
	putchar_unlocked('\n');
}

static void print_when(const struct perfkeep_error *error)
{
	uint64_t uptime = perfkeep_error_get(error, F(UPTIME));
	char room[TIME_TEXT_SIZE];

	if (perfkeep_error_has(error, F(TIME)))
		put(format_time(room, (int64_t)perfkeep_error_get(error, F(TIME)), 0));
	else if (perfkeep_error_has(error, F(LOG_TIME)))
		print_safely(perfkeep_error_text(error, F(LOG_TIME)));
	else if (perfkeep_error_has(error, F(UPTIME)))
		printf("[%" PRIu64 ".%06" PRIu64 "]", uptime / 1000000000, uptime / 1000 % 1000000);
	else
		return;
	put("  ");
}

static void print_headline(const struct perfkeep_error *error)
{
	static int colour = -1;
	bool red;

	if (colour < 0)
		colour = use_colour(stdout);
	red = colour && perfkeep_error_get(error, F(SEVERITY)) != PERFKEEP_SEVERITY_CORRECTED;
	print_when(error);
	if (red)
		put("\033[1;31m");
	print_safely(perfkeep_error_text(error, F(SUMMARY)));
	if (perfkeep_error_get(error, F(COUNT)) > 1)
		printf(" (%" PRIu64 " errors)", perfkeep_error_get(error, F(COUNT)));
	if (perfkeep_error_has(error, F(ACKNOWLEDGED)))
		put(" (acknowledged)");
	put(red ? "\033[0m\n" : "\n");
}

static void print_evidence(const struct perfkeep_error *error)
{
	static const enum perfkeep_field shown[] = {
		F(ID),	   F(CPU),	  F(BANK),     F(UNIT),	       F(STATUS),  F(ADDR),
		F(MISC),   F(IPID),	  F(SYND),     F(PHYS_ADDR),   F(EDAC_MC), F(EDAC_LOCATION),
		F(DEVICE), F(AER_STATUS), F(FRU_TEXT), F(DIMM_SERIAL),
	};
	char room[TIME_TEXT_SIZE];

	put("    ");
	put(perfkeep_error_text(error, F(SOURCE)));
	put(":");
	for (size_t i = 0; i < ARRAY_SIZE(shown); i++) {
		if (!perfkeep_error_has(error, shown[i]))
			continue;
		if (shown[i] == F(PHYS_ADDR) &&
		    perfkeep_error_get(error, F(PHYS_ADDR)) == perfkeep_error_get(error, F(ADDR)))
			continue;
		putchar_unlocked(' ');
		put(perfkeep_field_key(shown[i]));
		putchar_unlocked(' ');
		print_safely(perfkeep_error_format(error, shown[i], room));
	}
	putchar_unlocked('\n');
}

static void print_detail(void *data, const char *name, const char *meaning)
{
	printf("    %-24s ", name);
	print_safely(meaning);
	putchar_unlocked('\n');
}

static void print_details(const struct perfkeep_error *error)
{
	char room[TIME_TEXT_SIZE];

	for (int field = -1; (field = perfkeep_error_next(error, field + 1)) >= 0;)
		if (field != F(SUMMARY) && field != F(ADVICE))
			print_detail(NULL, perfkeep_field_key(field),
				     perfkeep_error_format(error, field, room));
	perfkeep_error_explain(error, print_detail, NULL);
	putchar_unlocked('\n');
}

void choose_format(enum error_format *format, enum error_format wanted)
{
	if (*format != FORMAT_TEXT && *format != wanted)
		exit(usage_error("--json, --csv and --verbose exclude each other"));
	*format = wanted;
}

void print_error_heading(enum error_format format)
{
	if (format != FORMAT_CSV)
		return;
	for (int field = 0; field < PERFKEEP_FIELDS; field++)
		printf("%s%c", perfkeep_field_key(field), field < PERFKEEP_FIELDS - 1 ? ',' : '\n');
}

void print_error(enum error_format format, const struct perfkeep_error *error)
{
	if (format == FORMAT_JSON) {
		print_json(error);
		return;
	}
	if (format == FORMAT_CSV) {
		print_csv(error);
		return;
	}
	print_headline(error);
	if (format == FORMAT_TEXT)
		print_evidence(error);
	put("    advice: ");
	print_safely(perfkeep_error_text(error, F(ADVICE)));
	putchar_unlocked('\n');
	if (format == FORMAT_VERBOSE)
		print_details(error);
}

void print_error_gap(enum error_format format, uint64_t lost, const char *cause)
{
	struct json_object *object;

	if (format == FORMAT_JSON) {
		object = json_object_new_object();
		json_add_number(object, "lost", lost);
		json_add_text(object, "cause", cause);
		json_print(object);
	} else if (format == FORMAT_CSV) {
		notice("%" PRIu64 " errors are missing: %s", lost, cause);
	} else {
		printf("-- %" PRIu64 " %s missing here: ", lost,
		       lost == 1 ? "error is" : "errors are");
		print_safely(cause);
		put(" --\n");
	}
}
