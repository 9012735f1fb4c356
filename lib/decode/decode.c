// SPDX-License-Identifier: LGPL-2.1-or-later
/* Picks the decoder for an error's source. The sources that need no tables are here too. */
#include "decode/decode.h"

bool pk_apply_rules(struct pk_finding *finding, const struct pk_unit *unit, uint64_t value)
{
	enum perfkeep_suspect suspect = SUSPECT(UNKNOWN);
	uint64_t used = 0;

	for (size_t i = 0; i < ARRAY_SIZE(unit->rules) && unit->rules[i]; i++) {
		for (const struct pk_rule *rule = unit->rules[i]; rule->text; rule++) {
			if ((value & rule->mask) != rule->value || (used & rule->mask))
				continue;
			used |= rule->mask;
			pk_put_item(&finding->what, ", ", rule->text);
			if (!suspect)
				suspect = rule->suspect;
		}
	}
	finding->suspect = suspect ?: unit->suspect ?: finding->suspect;
	return used;
}

static void put_message(struct pk_finding *finding, const char *otherwise)
{
	pk_put(&finding->what, perfkeep_error_text(finding->error, F(MESSAGE)) ?: otherwise);
}

static void examine_edac(struct pk_finding *finding)
{
	finding->class = CLASS(MEMORY);
	finding->suspect = SUSPECT(DRAM);
	put_message(finding, "reported by the memory controller's driver");
}

static void examine_memory_failure(struct pk_finding *finding)
{
	const char *type = perfkeep_error_text(finding->error, F(PAGE_TYPE));

	finding->class = CLASS(MEMORY);
	if (finding->severity == SEVERITY(CORRECTED)) {
		finding->suspect = SUSPECT(DRAM);
		pk_put(&finding->what, "one page had so many that it is to be taken out of use");
		return;
	}
	finding->suspect = SUSPECT(POISON);
	pk_put(&finding->what, "the kernel was told that a page is bad");
	if (type) {
		pk_put(&finding->what, " (");
		pk_put(&finding->what, type);
		pk_put(&finding->what, ")");
	}
}

static void examine_firmware(struct pk_finding *finding)
{
	static const struct {
		const char *word;
		enum perfkeep_class class;
		enum perfkeep_suspect suspect;
	} sections[] = {
		{ "memory", CLASS(MEMORY), SUSPECT(DRAM) },
		{ "processor", CLASS(INTERNAL), SUSPECT(CPU) },
		{ "PCI", CLASS(BUS), SUSPECT(DEVICE) },
		{ "CXL", CLASS(BUS), SUSPECT(DEVICE) },
	};
	const char *section = perfkeep_error_text(finding->error, F(SECTION));

	for (size_t i = 0; section && i < ARRAY_SIZE(sections); i++) {
		if (strcasestr(section, sections[i].word)) {
			finding->class = sections[i].class;
			finding->suspect = sections[i].suspect;
		}
	}
	put_message(finding, section ?: "no details");
	pk_put(&finding->what, ", reported by firmware");
	if (!finding->suspect)
		finding->advice =
			"Only the maker can read this report: look in the BMC's or the BIOS's event log.";
}

static void forget_derived(struct perfkeep_error *error)
{
	for (int field = -1; (field = perfkeep_error_next(error, field + 1)) >= 0;)
		if (pk_fields[field].derived)
			pk_unset(error, field);
}

void pk_examine(struct pk_finding *finding, struct perfkeep_error *error)
{
	static void (*const examine[])(struct pk_finding * finding) = {
		[PERFKEEP_SOURCE_MCE] = pk_examine_mce,
		[PERFKEEP_SOURCE_EDAC] = examine_edac,
		[PERFKEEP_SOURCE_AER] = pk_examine_aer,
		[PERFKEEP_SOURCE_MEMORY_FAILURE] = examine_memory_failure,
		[PERFKEEP_SOURCE_FIRMWARE] = examine_firmware,
	};

	forget_derived(error);
	pk_set_default(error, F(SOURCE), PERFKEEP_SOURCE_MCE);
	*finding = (struct pk_finding){
		.error = error,
		/* A source that does not say is not assumed to have corrected anything. */
		.severity = pk_has(error, F(REPORTED)) ? pk_get(error, F(REPORTED)) :
							 SEVERITY(UNCORRECTED),
		.class = CLASS(OTHER),
	};
	examine[pk_get(error, F(SOURCE))](finding);
}

void perfkeep_error_decode(struct perfkeep_error *error)
{
	struct pk_finding finding;

	pk_examine(&finding, error);
	/* A panic prints the corrected errors that were waiting, too. */
	if (pk_is(error, F(ACTION), PERFKEEP_OUTCOME_PANIC) &&
	    finding.severity == SEVERITY(UNCORRECTED))
		finding.severity = SEVERITY(FATAL);

	/* So that one key has the address, whatever the source. */
	if (pk_has(error, F(PHYS_ADDR)) && !pk_is(error, F(SOURCE), PERFKEEP_SOURCE_MCE))
		pk_set(error, F(ADDR), pk_get(error, F(PHYS_ADDR)));
	if (pk_has(error, F(PHYS_ADDR)))
		pk_set(error, F(PAGE), pk_get(error, F(PHYS_ADDR)) >> PAGE_BITS);
	else if (finding.physical)
		pk_set(error, F(PAGE), BITS(pk_get(error, F(ADDR)), 51, PAGE_BITS));

	/* EDAC repeats a machine check's address, but not how vague that is. */
	if (pk_has(error, F(PHYS_ADDR)) && finding.grain_bits > PAGE_BITS)
		pk_raise(error, F(GRAIN), BIT64(finding.grain_bits));

	pk_set_default(error, F(COUNT), 1);
	if (pk_has(error, F(ERRATUM)) || pk_has(error, F(ECHO)))
		pk_set(error, F(COUNT), 0);
	pk_set(error, F(SEVERITY), finding.severity);
	pk_set(error, F(CLASS), finding.class);
	pk_set(error, F(SUSPECT), finding.suspect);
	pk_give_verdict(&finding);
}
