// SPDX-License-Identifier: GPL-2.0
/* The journal, thresholds and bad pages. */
#include <linux/kernel-page-flags.h>

#include "respond.h"

#define AN_ERROR	    "|PERFKEEP_ID="
#define A_PAGE		    "|PERFKEEP_TRIGGER=page|"
#define ON_PAGE(page, time) ((struct sighting){ .addr = (page) << 12, .uptime_ns = (time) })
#define QUIET		    "dimm-threshold off\nsocket-threshold off\n"

static void list_page(void *text, const struct perfkeep_bad_page *page)
{
	sprintf(strchr(text, '\0'), "%x:%s ", (unsigned int)page->page, page->state);
}

static const char *pages(void)
{
	static char text[256];

	*text = '\0';
	CHECK_EQ(perfkeep_pages_list(folder, list_page, text), 0);
	return text;
}

static void set_page_flag(uint64_t page, int bit)
{
	int fd = open(rooted("/proc/kpageflags"), O_WRONLY);

	CHECK_EQ(pwrite(fd, &(uint64_t){ 1ULL << bit }, 8, page * 8), 8);
	close(fd);
}

static void fit_dimm(char serial)
{
	char table[64] = { 17, 0x1b, [0x0c] = 1, [0x10] = 1, [0x18] = 2, [0x1b] = 'A', 0, serial };

	put_bytes("/sys/firmware/dmi/tables/DMI", table, 0x1b + 5);
}

static void an_error_is_one_entry_with_its_fields(void)
{
	new_machine("");
	happen(ON_PAGE(5, SECOND), 1, 0);
	happen((struct sighting){ .status = FATAL, .uptime_ns = 2 * SECOND }, 1, 0);
	respond_at(HOUR);
	CHECK_EQ(logged("\n"), 2);
	CHECK_EQ(logged("|PRIORITY=4|SYSLOG_IDENTIFIER=perfkeep|MESSAGE=Corrected memory"), 1);
	CHECK_EQ(logged("|PRIORITY=4|"), 1);
	CHECK_EQ(logged("|PERFKEEP_TIME=2024-10-04T00:00:01Z|PERFKEEP_BOOT_ID=01000000-"), 1);
	CHECK_EQ(logged("|PERFKEEP_STATUS=0x9c00004001010090|PERFKEEP_ADDR=0x5000|"), 1);
}

static void a_row_is_left_to_settle_for_one_pass(void)
{
	new_machine("");
	happen(ON_PAGE(5, 0), 1, 0);
	CHECK_EQ(pass_at(SECOND, false), PK_UNSETTLED);
	CHECK_EQ(logged(AN_ERROR), 0);
	happen(ON_PAGE(5, SECOND), 1, 0);
	CHECK_EQ(pass_at(2 * SECOND, false), PK_UNSETTLED);
	CHECK_EQ(logged(AN_ERROR), 1);
	CHECK_EQ(pass_at(3 * SECOND, false), PK_CAUGHT_UP);
	CHECK_EQ(logged(AN_ERROR), 2);
}

static void a_storm_is_held_back_counted_and_hides_no_worse_error(void)
{
	new_machine(QUIET);
	happen(ON_PAGE(0, 0), 9000, 4096);
	happen((struct sighting){ .status = FATAL, .uptime_ns = SECOND }, 1, 0);
	respond_at(2 * SECOND);
	CHECK_EQ(logged("|PERFKEEP_SEVERITY=corrected|"), 100);
	CHECK_EQ(logged(AN_ERROR), 101);
	CHECK_EQ(pk_news_due(responder), 60 * SECOND);

	restart_responder();
	happen(ON_PAGE(1, 3 * SECOND), 1, 0);
	respond_at(61 * SECOND);
	CHECK_EQ(logged("\n"), 101);
	happen(ON_PAGE(1, 61 * SECOND), 1, 0);
	respond_at(62 * SECOND);
	CHECK_EQ(logged("|PERFKEEP_SUPPRESSED=8901|"), 1);
	CHECK_EQ(logged(AN_ERROR), 102);
	CHECK_EQ(pk_news_due(responder), -1);
}

static void the_fiftieth_error_in_a_day_retires_its_page(void)
{
	new_machine(QUIET);
	happen(ON_PAGE(5, 0), 49, 64);
	happen(ON_PAGE(6, SECOND), 49, 0);
	respond_at(HOUR);
	CHECK_STR(pages(), "");
	happen(ON_PAGE(5, 23 * HOUR), 1, 0);
	respond_at(23 * HOUR + SECOND);
	happen(ON_PAGE(6, 25 * HOUR), 1, 0);
	respond_at(25 * HOUR + SECOND);
	CHECK_STR(pages(), "5:retired ");
	CHECK_STR(file_text(OFFLINED), "0x5000");
	CHECK_EQ(logged("|MESSAGE=Page 0x5 has had 50 corrected errors within 1d; it is retired|"),
		 1);
}

/* Against a plain count, in steps of whole minutes, where rounding makes no difference. */
static void thresholds_slide_and_cross_once_in_their_time(void)
{
	enum {
		STEPS = 60
	};
	int64_t minute = 0, when[STEPS], quiet_until = 0;
	int counts[STEPS], first = 0, crossings = 0;
	uint64_t state = tap_seed();

	new_machine(QUIET "page-threshold = 7/1h\n");
	for (int step = 0; step < STEPS; step++) {
		int sum = 0;

		minute += 1 + (int64_t)(tap_random(&state) % 30);
		when[step] = minute;
		counts[step] = 1 + (int)(tap_random(&state) % 3);
		happen(ON_PAGE(5, minute * 60 * SECOND), counts[step], 0);
		respond_at((minute * 60 + 1) * SECOND);
		if (minute < quiet_until)
			first = step + 1;
		for (int i = first; i <= step; i++)
			sum += when[i] > minute - 60 ? counts[i] : 0;
		if (sum >= 7) {
			crossings++;
			quiet_until = minute + 60;
			first = step + 1;
		}
		CHECK_EQ(logged(A_PAGE), crossings);
	}
	CHECK(crossings > 1);
}

static void too_many_counts_cost_only_the_pages_with_the_fewest_errors(void)
{
	struct pk_store *db;

	new_machine(QUIET);
	respond_at(HOUR);
	db = &responder->state.db;
	/* Page 0x1 has had 49 errors, and 1999 others 35, each in a minute of its own. */
	pk_script(
		db,
		"WITH n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 70013)\n"
		"INSERT INTO hits SELECT %d, printf('0x%%x', iif(i < 49, 1, (i - 49) / 35 + 2)),\n"
		"%lld + iif(i < 49, i, (i - 49) %% 35) * 60000000000, 1, 0 FROM n",
		PK_PAGE, (long long)EPOCH);
	happen(ON_PAGE(3000, HOUR), 1, 0);
	respond_at(HOUR + SECOND);
	respond_at(HOUR + 2 * SECOND);
	CHECK(pk_run(db, "SELECT count(*) FROM hits") <= 65536);
	CHECK(pk_run(db, "SELECT count(*) FROM hits") > 50000);
	happen(ON_PAGE(1, 2 * HOUR), 1, 0);
	respond_at(2 * HOUR + SECOND);
	CHECK_STR(pages(), "1:retired ");
}

static void dimms_and_sockets_are_counted_apart(void)
{
	struct perfkeep_error error = edac_error(0x1000, 9, "A1");

	new_machine("socket-threshold = 19/day\n");
	pk_set(&error, F(SOCKET), 1);
	store_error(error);
	perfkeep_error_set_text(&error, F(DIMM), "B1");
	store_error(error);
	respond_at(SECOND);
	CHECK_EQ(logged("_TRIGGER="), 0);
	store_error(error);
	store_error(error);
	respond_at(2 * SECOND);
	CHECK_EQ(logged("_TRIGGER="), 2);
	CHECK_EQ(logged("=dimm|PERFKEEP_SUBJECT=B1|PERFKEEP_ERRORS=18|PERFKEEP_THRESHOLD=10|"), 1);
	CHECK_EQ(logged("=socket|PERFKEEP_SUBJECT=1|PERFKEEP_ERRORS=27|"), 1);
}

static void only_a_true_and_exact_address_of_memory_counts(void)
{
	struct perfkeep_error umc = {}, vague = edac_error(0x7000, 50, NULL);

	new_machine("");
	pk_set(&umc, F(VENDOR), PERFKEEP_VENDOR_AMD);
	pk_set(&umc, F(CPUID), 0x830f10);
	pk_set(&umc, F(BANK), 17);
	pk_set(&umc, F(STATUS), 0x9c2040000000011b);
	pk_set(&umc, F(IPID), 0x9600050f00);
	pk_set(&umc, F(ADDR), 0x5000);
	pk_set(&umc, F(COUNT), 50);
	store_error(umc);
	pk_set(&vague, F(GRAIN), 8192);
	store_error(vague);
	happen((struct sighting){ .status = 0x9c00000000000151, .addr = 0x6000 }, 50, 0);
	respond_at(SECOND);
	CHECK_EQ(logged("|PERFKEEP_UNIT=UMC|"), 2);
	CHECK_EQ(logged(A_PAGE), 0);
	CHECK_STR(file_text(OFFLINED), "");

	/* As EDAC translates it. */
	pk_set(&umc, F(PHYS_ADDR), 0x9000);
	store_error(umc);
	respond_at(2 * SECOND);
	CHECK_STR(file_text(OFFLINED), "0x9000");
}

static void some_pages_are_left_alone_and_the_entry_says_why(void)
{
	struct perfkeep_error collected = edac_error(0x1000, 1, NULL);

	new_machine(QUIET "retire-limit = 4\n");
	pk_set(&collected, F(ACTION), PERFKEEP_OUTCOME_COLLECTED);
	store_error(collected);
	set_page_flag(2, KPF_HUGE);
	set_page_flag(3, KPF_HWPOISON);
	for (uint64_t page = 1; page <= 4; page++)
		store_error(edac_error(page << 12, 50, NULL));
	store_error(edac_error(PAGES << 12, 50, NULL));
	store_error(edac_error(0x6000, 50, NULL));
	respond_at(SECOND);
	put_file(PERFKEEP_SETTINGS_PATH, "retire-pages = no\n");
	store_error(edac_error(0x7000, 50, NULL));
	respond_at(2 * SECOND);

	CHECK_STR(pages(), "2:hugetlb 3:retired 4:retired 1000:failed ");
	CHECK_STR(file_text(OFFLINED), "0x4000");
	CHECK_EQ(logged("_RETIREMENT=collector|"), 1);
	CHECK_EQ(logged("_RETIREMENT=limit|"), 1);
	CHECK_EQ(logged("_RETIREMENT=off|"), 1);
}

static void pages_are_retired_again_until_forgotten_or_the_dimms_change(void)
{
	new_machine(QUIET);
	fit_dimm('1');
	for (uint64_t page = 1; page <= 3; page++)
		store_error(edac_error(page << 12, 50, "A"));
	respond_at(SECOND);
	CHECK_EQ(perfkeep_pages_forget(folder, 2), 1);
	CHECK_EQ(perfkeep_pages_forget(folder, 2), 0);

	reboot(1);
	CHECK_STR(pages(), "1:pending 3:pending ");
	set_page_flag(3, KPF_HUGE);
	respond_at(HOUR);
	respond_at(HOUR);
	CHECK_STR(pages(), "1:retired 3:hugetlb ");
	CHECK_STR(file_text(OFFLINED), "0x1000");

	/* The old DIMM's last errors are recovered only now. */
	fit_dimm('2');
	reboot(2);
	store_error(edac_error(0x9000, 50, "A"));
	respond_at(2 * HOUR);
	CHECK_STR(pages(), "");
	CHECK_STR(file_text(OFFLINED), "");
	CHECK_EQ(logged("the DIMMs have changed: 2|"), 1);
}

static void no_copy_or_replay_of_an_error_is_taken_again(void)
{
	struct sighting error = { .status = FATAL, .uptime_ns = SECOND };

	new_machine("");
	happen(error, 1, 0);
	respond_at(2 * SECOND);
	restart_responder();
	error.seen = PK_SEEN_PRINTED;
	happen(error, 1, 0);
	respond_at(3 * SECOND);
	CHECK_EQ(logged(AN_ERROR), 1);

	new_store();
	happen(error, 1, 0);
	happen(ON_PAGE(5, 9 * SECOND), 1, 0);
	respond_at(10 * SECOND);
	CHECK_EQ(logged(AN_ERROR), 2);
	CHECK_EQ(logged("_ADDR=0x5000|"), 1);

	restart_responder();
	put_file(PERFKEEP_RESPONDER_PATH, "This is no longer a database, whatever it once was.");
	respond_at(11 * SECOND);
	CHECK_EQ(occurrences(&problems, "is damaged: it is set aside"), 1);
	happen(ON_PAGE(6, 12 * SECOND), 1, 0);
	respond_at(13 * SECOND);
	CHECK_EQ(logged(AN_ERROR), 3);
}

static void a_lost_state_replays_nothing(void)
{
	new_machine("");
	happen(ON_PAGE(5, SECOND), 1, 0);
	respond_at(2 * SECOND);
	restart_responder();
	CHECK_EQ(unlink(rooted(PERFKEEP_RESPONDER_PATH)), 0);
	respond_at(3 * SECOND);
	CHECK_EQ(logged(AN_ERROR), 1);
	happen(ON_PAGE(6, 4 * SECOND), 1, 0);
	respond_at(5 * SECOND);
	CHECK_EQ(logged(AN_ERROR), 2);
}

/* That copy bears the time of the next boot, and can outlast all others. */
static void the_copy_from_the_bank_is_not_taken_again_in_a_new_store(void)
{
	struct sighting error = { .status = FATAL, .addr = 0x1000, .uptime_ns = SECOND };
	const int64_t week = 7 * PK_DAY;
	struct perfkeep_history *history;

	new_machine("");
	happen(error, 1, 0);
	error.boot = 1;
	error.seen = PK_SEEN_BANK;
	happen(error, 1, 0);
	history = open_store(O_RDWR);
	pk_boot_saw(boot_number(history, 1), EPOCH + week + 10 * SECOND);
	close_store(history);
	respond_at(week + 20 * SECOND);
	CHECK_EQ(logged(AN_ERROR), 1);

	new_store();
	happen(error, 1, 0);
	happen(ON_PAGE(5, week + 15 * SECOND), 1, 0);
	respond_at(week + 30 * SECOND);
	CHECK_EQ(logged(AN_ERROR), 2);
	CHECK_EQ(logged("_ADDR=0x5000|"), 1);
}

static void what_is_not_committed_is_not_sent_until_it_is(void)
{
	new_machine("");
	respond_at(0);
	happen(ON_PAGE(5, 0), 3, 0);
	pk_script(
		&responder->state.db,
		"DROP TABLE hits; CREATE TABLE hits (kind, subject, time, count CHECK (count < 3),\n"
		"collected, PRIMARY KEY (kind, subject, time))");
	CHECK(pass_at(SECOND, true) < 0);
	CHECK_EQ(occurrences(&problems, "cannot write"), 1);
	CHECK_EQ(logged(AN_ERROR), 0);
	put_file(PERFKEEP_SETTINGS_PATH, QUIET "page-threshold off\n");
	respond_at(2 * SECOND);
	CHECK_EQ(logged(AN_ERROR), 3);
}

int main(void)
{
	tap_run(an_error_is_one_entry_with_its_fields);
	tap_run(a_row_is_left_to_settle_for_one_pass);
	tap_run(a_storm_is_held_back_counted_and_hides_no_worse_error);
	tap_run(the_fiftieth_error_in_a_day_retires_its_page);
	tap_run(thresholds_slide_and_cross_once_in_their_time);
	tap_run(too_many_counts_cost_only_the_pages_with_the_fewest_errors);
	tap_run(dimms_and_sockets_are_counted_apart);
	tap_run(only_a_true_and_exact_address_of_memory_counts);
	tap_run(some_pages_are_left_alone_and_the_entry_says_why);
	tap_run(pages_are_retired_again_until_forgotten_or_the_dimms_change);
	tap_run(no_copy_or_replay_of_an_error_is_taken_again);
	tap_run(a_lost_state_replays_nothing);
	tap_run(the_copy_from_the_bank_is_not_taken_again_in_a_new_store);
	tap_run(what_is_not_committed_is_not_sent_until_it_is);
	return tap_done();
}
