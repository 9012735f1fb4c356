// SPDX-License-Identifier: LGPL-2.1-or-later
/* The blocks in which the kernel prints firmware's reports (APEI), live or left from a crash (BERT). */
#include <string.h>

#include "parse/parse.h"

#define MSR_MC0_CTL	 0x400
#define MSR_SMCA_MC0_CTL 0xc0002000

static bool read_boot_report(struct pk_scan *scan)
{
	scan->parser->in_boot_report = true;
	return false;
}

static bool read_live_report(struct pk_scan *scan)
{
	scan->parser->in_boot_report = false;
	return false;
}

/* Returns whether @word is one of firmware's severities. */
static bool set_grade(struct perfkeep_error *error, struct pk_span word)
{
	pk_set_reported(error, word);
	if (pk_find(word, "info", NULL)) {
		pk_set(error, F(REPORTED), PERFKEEP_SEVERITY_CORRECTED);
		pk_set(error, F(COUNT), 0);
	}
	return pk_has(error, F(REPORTED));
}

static bool read_title(struct pk_scan *scan)
{
	struct perfkeep_error *error = &scan->piece->error;
	struct pk_values values;

	perfkeep_error_set(error, F(AT_BOOT), scan->parser->in_boot_report);
	return pk_match(&scan->cursor, "%w", &values) && set_grade(error, values.text[0]);
}

static bool in_block(struct pk_scan *scan)
{
	return scan->voice == VOICE_KERNEL;
}

static bool read_mask(struct pk_scan *scan)
{
	struct perfkeep_error *error = &scan->piece->error;
	uint64_t mask = pk_get(error, F(GRAIN));

	pk_unset(error, F(GRAIN));
	pk_set_address_mask(error, mask);
	return in_block(scan);
}

static bool read_place(struct pk_scan *scan)
{
	static const struct {
		const char *pattern;
		enum perfkeep_field field;
	} names[] = {
		{ " node: %d", F(NODE) },      { " card: %d", F(CARD) },
		{ " module: %d", F(MODULE) },  { " rank: %d", F(RANK) },
		{ " bank: %d", F(DRAM_BANK) }, { " bank_group: %d" },
		{ " bank_address: %d" },       { " device: %d" },
		{ " row: %d", F(DRAM_ROW) },   { " column: %d", F(DRAM_COLUMN) },
	};
	struct pk_values values;

	scan->cursor.at = scan->before.end;
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (pk_match(&scan->cursor, names[i].pattern, &values) && names[i].field)
			pk_set(&scan->piece->error, names[i].field, values.number[0]);
	return in_block(scan);
}

/* The name runs to the end of the message, however that was wrapped. */
static bool read_dimm(struct pk_scan *scan)
{
	struct pk_span name = { scan->cursor.at };
	struct pk_values values;

	if (!in_block(scan))
		return false;
	if (pk_match(&scan->cursor, "not present. dmi handle: %x", &values)) {
		pk_set(&scan->piece->error, F(DIMM_HANDLE), values.number[0]);
		return true;
	}
	name.end = name.start + strcspn(name.start, "\n");
	/* Without a prefix to tell, what follows a long line may as well be the next message. */
	if (scan->parser->moment.uptime_ns < 0 && scan->parser->moment.day_ns < 0)
		name.end = name.start + strcspn(name.start, "\n\t\v");
	pk_set_span(&scan->piece->error, F(DIMM), name);
	scan->cursor.at = name.end;
	return true;
}

static bool read_aer_status(struct pk_scan *scan)
{
	bool correctable = pk_lower(scan->before.end[4]) == 'c';

	/* Both are printed; the block's severity picks one when it is complete. */
	scan->piece->dump.value[correctable] = scan->values.number[0] & ~scan->values.number[1];
	scan->piece->dump.known = 1U << correctable;
	return in_block(scan);
}

static bool read_device_ids(struct pk_scan *scan)
{
	pk_set_device_ids(&scan->piece->error, scan->values.number);
	return in_block(scan);
}

static bool read_first_msr(struct pk_scan *scan)
{
	scan->piece->dump.first_msr = scan->values.number[0];
	return true;
}

/* A row of a hex dump: two registers, or CPUID's four words. */
static bool read_row(struct pk_scan *scan)
{
	const struct pk_span *text = scan->values.text;
	uint64_t index = scan->values.number[0] / 8;
	struct pk_dump *dump = &scan->piece->dump;
	struct pk_values values;

	if (!in_block(scan) || text[0].end - text[0].start != 2 ||
	    index > ARRAY_SIZE(dump->value) - 2)
		return false;
	if (pk_match(&scan->cursor, "%q %q", &values)) {
		memcpy(&dump->value[index], values.number, 2 * sizeof(values.number[0]));
		dump->known = 3U << index;
		return true;
	}
	if (index || !pk_match(&scan->cursor, "%x %x %x %x", &values))
		return false;
	pk_set(&scan->piece->error, F(CPUID), values.number[0]);
	return true;
}

static void find_place(struct perfkeep_error *error, struct pk_span text)
{
	static const struct {
		const char *patterns[2];
		enum perfkeep_field field;
	} names[] = {
		{ { "node: %d", "node=%d" }, F(NODE) },
		{ { "card: %d", "card=%d" }, F(CARD) },
		{ { "module: %d", "module=%d" }, F(MODULE) },
	};
	struct pk_values values;

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (pk_find(text, names[i].patterns[0], &values) ||
		    pk_find(text, names[i].patterns[1], &values))
			pk_set(error, names[i].field, values.number[0]);
}

static bool finish_extlog(struct pk_scan *scan, struct pk_span grade)
{
	struct perfkeep_error *error = &scan->piece->error;
	struct pk_values values;

	if (pk_match(&scan->cursor, "%l", &values))
		find_place(error, values.text[0]);
	pk_set(error, F(SOURCE), PERFKEEP_SOURCE_FIRMWARE);
	perfkeep_error_set_text(error, F(SECTION), "memory error");
	if (pk_is(error, F(PHYS_ADDR), UINT64_MAX))
		pk_unset(error, F(PHYS_ADDR));
	return set_grade(error, grade);
}

/* The tracer's and rasdaemon's lines, in which the severity stands before the word "error". */
static bool read_extlog(struct pk_scan *scan)
{
	struct pk_values values;

	return pk_find(scan->before, "extlog_mem_event", NULL) &&
	       pk_find(scan->before, "%w error:", &values) && finish_extlog(scan, values.text[0]);
}

static bool read_extlog_row(struct pk_scan *scan)
{
	return finish_extlog(scan, scan->values.text[1]);
}

/* The number is the kernel's own grade, from 1 for corrected. */
static bool read_vendor_trace(struct pk_scan *scan)
{
	static const char *const grades[] = { "info", "corrected", "recoverable", "fatal" };
	const char *grade = grades[scan->values.number[0] & 3];

	pk_set(&scan->piece->error, F(SOURCE), PERFKEEP_SOURCE_FIRMWARE);
	return set_grade(&scan->piece->error, (struct pk_span){ grade, strchr(grade, '\0') });
}

/* A dump that covers a bank's status register is a machine check. */
static bool read_bank(struct perfkeep_error *error, const struct pk_dump *dump)
{
	static const uint8_t registers[] = { 0, F(STATUS), F(ADDR), F(MISC), 0, F(IPID), F(SYND) };
	bool smca = dump->first_msr >= MSR_SMCA_MC0_CTL;
	uint64_t stride = smca ? 16 : 4;
	uint64_t offset = dump->first_msr - (smca ? MSR_SMCA_MC0_CTL : MSR_MC0_CTL);
	uint64_t first = offset % stride;

	if (offset / stride >= 64 || first > 1 || !(dump->known & BIT64(1 - first)) ||
	    !(dump->value[1 - first] & MCI_VAL))
		return false;
	for (size_t i = 1; i < ARRAY_SIZE(registers) && i < stride; i++)
		if (registers[i] && (dump->known & BIT64(i - first)) && dump->value[i - first])
			pk_set(error, registers[i], dump->value[i - first]);
	pk_set(error, F(BANK), offset / stride);
	if (smca)
		pk_set(error, F(VENDOR),
		       pk_cpu_family(error) == 0x18 ? PERFKEEP_VENDOR_HYGON : PERFKEEP_VENDOR_AMD);
	else if (pk_cpu_family(error) == 6)
		pk_set(error, F(VENDOR), PERFKEEP_VENDOR_INTEL);
	return true;
}

bool pk_finish_firmware(struct pk_piece *piece)
{
	struct perfkeep_error *error = &piece->error;
	const char *section = perfkeep_error_text(error, F(SECTION));
	bool correctable = pk_is(error, F(REPORTED), PERFKEEP_SEVERITY_CORRECTED);

	if (section && strcasestr(section, "general processor"))
		piece->voice = VOICE_FIRMWARE_OUTLINE;
	/* Other sections are dumped in the same shape. */
	if (!section || !strcasestr(section, "IA32"))
		pk_unset(error, F(CPUID));
	if (read_bank(error, &piece->dump))
		return true;
	pk_set(error, F(SOURCE), PERFKEEP_SOURCE_FIRMWARE);
	if (pk_has(error, F(DEVICE))) {
		pk_set(error, F(SOURCE), PERFKEEP_SOURCE_AER);
		if (piece->dump.known & BIT64(correctable))
			pk_set(error, F(AER_STATUS), piece->dump.value[correctable]);
	}
	return section || pk_has(error, F(REPORTED)) || pk_has(error, F(PHYS_ADDR));
}

const struct pk_form pk_firmware_forms[] = {
	{ "bert: error records", .read = read_boot_report },
	{ "bert: total records", .read = read_live_report },
	{ "hardware error from apei", .read = read_live_report },
	{ "error %d, type: ", VOICE_FIRMWARE, FIRMWARE_TITLE, {}, read_title },
	{ "section: %d, severity: %d, ", VOICE_FIRMWARE, FIRMWARE_TITLE, {}, read_title },
	{ "fru_text: %l", VOICE_FIRMWARE, FIRMWARE_FRU, { F(FRU_TEXT) }, in_block },
	{ "section_type: %l", VOICE_FIRMWARE, FIRMWARE_SECTION, { F(SECTION) }, in_block },
	{ "section type: %l", VOICE_FIRMWARE, FIRMWARE_SECTION, { F(SECTION) }, in_block },
	{ "physical_address: %q", VOICE_FIRMWARE, FIRMWARE_WHERE, { F(PHYS_ADDR) }, in_block },
	{ "physical_address_mask: %q", VOICE_FIRMWARE, STEP_LOOSE, { F(GRAIN) }, read_mask },
	{ "device_id: %p", VOICE_FIRMWARE, FIRMWARE_WHERE, { F(DEVICE) }, in_block },
	{ "local apic_id: %x", VOICE_FIRMWARE, FIRMWARE_WHERE, { F(APICID) }, in_block },
	{ "processor_id: %q", VOICE_FIRMWARE, FIRMWARE_WHERE, { F(APICID) }, in_block },
	{ "node: %d", VOICE_FIRMWARE, FIRMWARE_PLACE, {}, read_place },
	{ "card: %d", VOICE_FIRMWARE, STEP_LOOSE, {}, read_place },
	{ "module: %d", VOICE_FIRMWARE, STEP_LOOSE, {}, read_place },
	{ "vendor_id: %x, device_id: %x", VOICE_FIRMWARE, STEP_LOOSE, {}, read_device_ids },
	{ "error_type: %d, %l", VOICE_FIRMWARE, FIRMWARE_TYPE, { 0, F(MESSAGE) }, in_block },
	{ "dimm location: ", VOICE_FIRMWARE, FIRMWARE_DIMM, {}, read_dimm },
	{ "error structure type: %l", VOICE_FIRMWARE, STEP_LOOSE, { F(MESSAGE) }, in_block },
	{ "aer_cor_status: %x, aer_cor_mask: %x", VOICE_FIRMWARE, STEP_LOOSE, {}, read_aer_status },
	{ "aer_uncor_status: %x, aer_uncor_mask: %x",
	  VOICE_FIRMWARE,
	  STEP_LOOSE,
	  {},
	  read_aer_status },
	{ "msr address: %x", VOICE_FIRMWARE, STEP_LOOSE, {}, read_first_msr },
	{ "000000%x: ", VOICE_FIRMWARE, STEP_LOOSE, {}, read_row },
	{ "error: %s physical addr: %x",
	  VOICE_TRACE,
	  STEP_WHOLE,
	  { F(MESSAGE), F(PHYS_ADDR) },
	  read_extlog },
	{ "error: type=%s, severity=%w, address=%x, fru_id=%s, fru_text='%s'",
	  VOICE_RAS_MC_CTL,
	  STEP_WHOLE,
	  { F(MESSAGE), 0, F(PHYS_ADDR), 0, F(FRU_TEXT) },
	  read_extlog_row },
	{ "non_standard_event: severity: %d; sec type:%s;",
	  VOICE_TRACE,
	  STEP_WHOLE,
	  { 0, F(SECTION) },
	  read_vendor_trace },
	{},
};
