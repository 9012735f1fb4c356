// SPDX-License-Identifier: GPL-2.0
/* perfkeep pages: lists and forgets the pages that are kept out of use. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <perfkeep/respond.h>
#include <stdlib.h>
#include <string.h>

#include "history.h"

#define PAGE_BITS 12

struct listing {
	bool json;
	unsigned int count;
};

static void print_json(const struct perfkeep_bad_page *page)
{
	struct json_object *object = json_object_new_object();
	char time[TIME_TEXT_SIZE];

	json_add_hex(object, "page", page->page, 1);
	json_add_hex(object, "addr", page->page << PAGE_BITS, 1);
	json_add_text(object, "time", format_time(time, page->time_ns, 0));
	json_add_number(object, "errors", page->errors);
	json_add_text(object, "state", page->state);
	json_add_text(object, "cause", page->error ? strerror(page->error) : NULL);
	json_add_text(object, "dimm", page->dimm);
	json_print(object);
}

static void print_page(void *data, const struct perfkeep_bad_page *page)
{
	const char *dimm = page->dimm ?: "-";
	struct listing *listing = data;
	char time[TIME_TEXT_SIZE];

	if (listing->json) {
		print_json(page);
		return;
	}
	if (!listing->count++)
		printf("%-12s %-20s %6s  %-8s %s\n", "PAGE", "SINCE", "ERRORS", "STATE", "DIMM");
	printf("%#-12" PRIx64 " %-20s %6" PRIu64 "  %-8s ", page->page,
	       format_time(time, page->time_ns, 0), page->errors, page->state);
	print_safely(dimm);
	if (page->error)
		printf("  (%s)", strerror(page->error));
	putchar('\n');
}

static int list_failure(const char *verb, int err)
{
	return store_failure(verb, PERFKEEP_RESPONDER_PATH, err);
}

/* Hexadecimal, as listed, with or without its 0x. */
static uint64_t page_named(const char *word)
{
	char *end;
	uint64_t page = strtoull(word, &end, 16);

	if (!strcasecmp(word, "all"))
		return PERFKEEP_ALL_PAGES;
	if (!isxdigit((unsigned char)*word) || *end || page >> (64 - PAGE_BITS))
		exit(usage_error("'%s': expected 'all', or a page as listed, such as 0x2f4c1",
				 word));
	return page;
}

static int forget(char **words, bool json)
{
	int status = EXIT_SUCCESS, total = 0;

	/* One that is wrong ends the command before anything has changed. */
	for (char **word = words; *word; word++)
		page_named(*word);
	for (; *words; words++) {
		uint64_t page = page_named(*words);
		int count = perfkeep_pages_forget(NULL, page);

		if (count < 0)
			return list_failure("write", count);
		if (!count && page != PERFKEEP_ALL_PAGES)
			status = fail("page %#" PRIx64 " is not on the list", page);
		total += count;
	}
	announce_change("page", "forgotten", total, json);
	return status;
}

static int run(int argc, char **argv)
{
	static const struct option options[] = {
		{ "forget", no_argument, NULL, 'f' },
		{ "json", no_argument, NULL, 'j' },
		{},
	};
	struct listing listing = {};
	bool forgetting = false;
	int option, err;

	while ((option = next_option(argc, argv, "", options)) != -1)
		*(option == 'f' ? &forgetting : &listing.json) = true;
	if (forgetting)
		return optind < argc ? forget(argv + optind, listing.json) :
				       usage_error("--forget needs pages, or 'all'");
	if (optind < argc)
		return usage_error("unexpected argument '%s'", argv[optind]);
	err = perfkeep_pages_list(NULL, print_page, &listing);
	if (err)
		return list_failure("read", err);
	if (!listing.json && !listing.count)
		notice("no page is on the list");
	return EXIT_SUCCESS;
}

const struct command command_pages = {
	.name = "pages",
	.summary = "List or forget the pages that were retired for their errors",
	.help = "Usage: perfkeep pages [--json] [--forget PAGE... | --forget all]\n"
		"Lists the pages that have crossed their threshold of corrected errors. They are\n"
		"retired again at each boot, until they are forgotten or the DIMMs change.\n\n"
		"  --forget  take these pages off the list; they are used again after the next boot\n"
		"  --json    print JSON\n"
		"\n"
		"Example:\n"
		"  perfkeep pages --forget 0x2f4c1\n",
	.capabilities = CAPS_HISTORY_WRITE,
	.run = run,
};
