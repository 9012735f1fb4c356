// SPDX-License-Identifier: GPL-2.0
/* Messages, and text from outside made safe for terminals and JSON. */
#include <errno.h>
#include <inttypes.h>
#include <locale.h>
#include <perfkeep/device.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#include "tool.h"

#define INVALID WEOF

/* Takes one character off @text and returns its length. A byte that starts none is INVALID. */
static size_t next_character(const char *text, size_t length, wint_t *character)
{
	static locale_t utf8;
	mbstate_t state = {};
	locale_t previous;
	wchar_t wide;
	size_t size;

	*character = (unsigned char)*text;
	if (*character < 0x80)
		return 1;
	if (!utf8)
		utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
	previous = uselocale(utf8);
	size = mbrtowc(&wide, text, length, &state);
	uselocale(previous);
	*character = size > 4 || wide > 0x10ffff ? INVALID : (wint_t)wide;
	return *character == INVALID ? 1 : size;
}

static bool is_control(wint_t c)
{
	return c < ' ' || (c >= 0x7f && c < 0xa0);
}

void print_text(FILE *file, const char *text, size_t length)
{
	size_t start = 0, size;
	wint_t c;

	for (size_t i = 0; i < length; i += size) {
		size = 1;
		if (text[i] >= ' ' && text[i] < 0x7f)
			continue;
		size = next_character(text + i, length - i, &c);
		if (c != INVALID && !is_control(c))
			continue;
		fwrite_unlocked(text + start, 1, i - start, file);
		for (start = i; start < i + size; start++)
			fprintf(file, "\\x%02x", (unsigned char)text[start]);
	}
	fwrite_unlocked(text + start, 1, length - start, file);
}

void print_safely(const char *text)
{
	print_text(stdout, text, strlen(text));
}

int flush_output(void)
{
	/* stdio drops what it could not write, so a later flush would not fail again. */
	static int err;

	if ((fflush(stdout) || ferror(stdout)) && !err)
		err = -(errno ?: EIO);
	return err;
}

PRINTF(1, 0) static void print_message(const char *format, va_list args)
{
	char message[2048];

	vsnprintf(message, sizeof(message), format, args);
	/* Keeps results and messages in order when both go to one place. */
	flush_output();
	fputs("perfkeep: ", stderr);
	print_text(stderr, message, strlen(message));
	fputc('\n', stderr);
}

void notice(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	print_message(format, args);
	va_end(args);
}

int fail(const char *format, ...)
{
	va_list args;

	va_start(args, format);
	print_message(format, args);
	va_end(args);
	return EXIT_FAILURE;
}

int fail_device(int err, const char *format, ...)
{
	const char *cure, *cause = perfkeep_device_explain(err, &cure);
	char message[256];
	va_list args;

	va_start(args, format);
	vsnprintf(message, sizeof(message), format, args);
	va_end(args);
	return fail("%s: %s%s%s", message, cause, cure ? "; " : "", cure ?: "");
}

bool use_colour(FILE *file)
{
	const char *off = getenv("NO_COLOR");

	return !(off && *off) && isatty(fileno(file));
}

int64_t now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

const char *format_time(char text[TIME_TEXT_SIZE], int64_t realtime_ns, int digits)
{
	time_t seconds = realtime_ns / 1000000000;
	long fraction = realtime_ns % 1000000000;
	size_t length;
	struct tm tm;

	if (fraction < 0) {
		fraction += 1000000000;
		seconds--;
	}
	length = strftime(text, TIME_TEXT_SIZE, "%Y-%m-%dT%H:%M:%S", gmtime_r(&seconds, &tm));
	if (digits) {
		snprintf(text + length, TIME_TEXT_SIZE - length, ".%09ld", fraction);
		length += 1 + digits;
	}
	memcpy(text + length, "Z", 2);
	return text;
}

/* json-c leaves DEL and the C1 controls as they are, and a terminal acts on the latter. */
static void escape_controls(struct json_object *string)
{
	const char *from = json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE);
	char *escaped = from ? malloc(6 * strlen(from) + 1) : NULL, *end = escaped;
	size_t size;
	wint_t c;

	if (!escaped)
		exit(fail("out of memory"));
	for (size_t left = strlen(from); left; left -= size, from += size) {
		size = next_character(from, left, &c);
		end = is_control(c) ? end + sprintf(end, "\\u%04x", c) : mempcpy(end, from, size);
	}
	*end = '\0';
	json_object_set_serializer(string, json_object_userdata_to_json_string, escaped,
				   json_object_free_userdata);
}

struct json_object *json_text(const char *text, size_t length)
{
	struct json_object *string;
	char *clean = NULL, *end = NULL;
	bool has_controls = false;
	size_t size;
	wint_t c;

	for (size_t i = 0; i < length; i += size) {
		size = next_character(text + i, length - i, &c);
		has_controls |= is_control(c);
		if (c == INVALID && !clean) {
			clean = malloc(3 * length);
			if (!clean)
				exit(fail("out of memory"));
			end = mempcpy(clean, text, i);
		}
		if (clean)
			end = c == INVALID ? mempcpy(end, "\ufffd", 3) :
					     mempcpy(end, text + i, size);
	}
	string = json_object_new_string_len(clean ?: text, clean ? end - clean : (int)length);
	free(clean);
	if (string && has_controls)
		escape_controls(string);
	return string;
}

void json_add(struct json_object *object, const char *key, struct json_object *value)
{
	if (!object || !value ||
	    json_object_object_add_ex(object, key, value, JSON_C_OBJECT_KEY_IS_CONSTANT))
		exit(fail("out of memory"));
}

void json_add_text(struct json_object *object, const char *key, const char *text)
{
	if (text)
		json_add(object, key, json_text(text, strlen(text)));
}

void json_add_number(struct json_object *object, const char *key, uint64_t value)
{
	json_add(object, key, json_object_new_uint64(value));
}

void json_add_hex(struct json_object *object, const char *key, uint64_t value, int digits)
{
	char text[24];

	snprintf(text, sizeof(text), "0x%0*" PRIx64, digits, value);
	json_add_text(object, key, text);
}

void json_print(struct json_object *object)
{
	puts(json_object_to_json_string_ext(object, JSON_C_TO_STRING_PLAIN |
							    JSON_C_TO_STRING_NOSLASHESCAPE));
	json_object_put(object);
}
