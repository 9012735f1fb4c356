// SPDX-License-Identifier: LGPL-2.1-or-later
/* The error log's records as errors. */
#include <linux/perfkeep_log.h>
#include <stdio.h>

#include "decode/collate.h"
#include "decode/decode.h"

/* The kernel leaves at zero what it did not read. */
static void set_nonzero(struct perfkeep_error *error, unsigned int field, uint64_t value)
{
	if (value)
		pk_set(error, field, value);
}

void pk_error_set_mce(struct perfkeep_error *error, const struct perfkeep_log_mce *mce)
{
	pk_set(error, F(SOURCE), PERFKEEP_SOURCE_MCE);
	pk_set(error, F(CPU), mce->cpu);
	pk_set(error, F(BANK), mce->bank);
	pk_set(error, F(STATUS), mce->status);
	pk_set(error, F(MCGSTATUS), mce->mcgstatus);
	pk_set(error, F(SOCKET), mce->socketid);
	pk_set(error, F(APICID), mce->apicid);
	pk_set(error, F(TSC), mce->tsc);
	perfkeep_error_set(error, F(VENDOR), mce->cpuvendor);
	if (mce->addr || (mce->status & MCI_ADDRV))
		pk_set(error, F(ADDR), mce->addr);
	if (mce->misc || (mce->status & MCI_MISCV))
		pk_set(error, F(MISC), mce->misc);
	if (mce->ip) {
		pk_set(error, F(IP), mce->ip);
		pk_set(error, F(CS), mce->cs);
	}
	set_nonzero(error, F(IPID), mce->ipid);
	set_nonzero(error, F(SYND), mce->synd);
	set_nonzero(error, F(SYND1), mce->synd1);
	set_nonzero(error, F(SYND2), mce->synd2);
	set_nonzero(error, F(MCGCAP), mce->mcgcap);
	set_nonzero(error, F(CPUID), mce->cpuid);
	set_nonzero(error, F(PPIN), mce->ppin);
	set_nonzero(error, F(MICROCODE), mce->microcode);
	set_nonzero(error, F(KFLAGS), mce->kflags);
	set_nonzero(error, F(INJECT_FLAGS), mce->inject_flags);
	set_nonzero(error, F(KERNEL_SEVERITY), mce->severity);
}

static void set_edac(struct perfkeep_error *error, const struct perfkeep_log_edac *edac)
{
	enum {
		EDAC_INFO = 4
	};
	const int layers[] = { edac->layers[0], edac->layers[1], edac->layers[2] };
	const char *text = edac->text, *end = text + sizeof(edac->text);

	pk_set(error, F(SOURCE), PERFKEEP_SOURCE_EDAC);
	/* Intel's drivers pass the bank's counter on, which is 0 where there is none. */
	pk_set(error, F(COUNT), edac->type == EDAC_INFO ? 0 : edac->count ?: 1);
	pk_set(error, F(EDAC_MC), edac->controller);
	pk_set(error, F(GRAIN), BIT64(edac->grain_bits & 63));
	pk_error_set_edac_location(error, layers);
	set_nonzero(error, F(PHYS_ADDR), edac->address);
	set_nonzero(error, F(ECC_SYNDROME), edac->syndrome);
	for (int i = 0; i < 3 && text < end; i++, text += strnlen(text, end - text) + 1) {
		if (i == 0)
			pk_error_set_edac_label(error, text, end - text);
		else
			pk_set_text(error, i == 1 ? F(MESSAGE) : F(DETAIL), text, end - text);
	}
}

void pk_error_set_tlp_header(struct perfkeep_error *error, const uint32_t words[4])
{
	char text[40];

	snprintf(text, sizeof(text), "%08x %08x %08x %08x", words[0], words[1], words[2], words[3]);
	perfkeep_error_set_text(error, F(TLP_HEADER), text);
}

static void set_aer(struct perfkeep_error *error, const struct perfkeep_log_aer *aer)
{
	pk_set(error, F(SOURCE), PERFKEEP_SOURCE_AER);
	pk_set(error, F(AER_STATUS), aer->status);
	pk_set_text(error, F(DEVICE), aer->device, sizeof(aer->device));
	if (aer->tlp_header_valid)
		pk_error_set_tlp_header(error, aer->tlp_header);
}

void pk_error_set_recovery(struct perfkeep_error *error, uint64_t page, const char *result)
{
	/* A delayed recovery has isolated the page, and waits only for its last user. */
	bool retired = !strncasecmp(result, "recovered", 9) || !strncasecmp(result, "delayed", 7);

	pk_set(error, F(SOURCE), PERFKEEP_SOURCE_MEMORY_FAILURE);
	pk_set(error, F(PHYS_ADDR), page << PAGE_BITS);
	pk_set(error, F(ACTION),
	       retired ? PERFKEEP_OUTCOME_PAGE_RETIRED : PERFKEEP_OUTCOME_PAGE_NOT_RETIRED);
}

/* UEFI's platform memory error section. */
struct cper_memory {
	uint64_t valid, status, address, address_mask;
	uint16_t node, card, module, bank, device, row, column, bit;
	uint64_t requestor, responder, target;
	uint8_t type, extended;
	uint16_t rank, array_handle, device_handle;
};

static void set_firmware_memory(struct perfkeep_error *error,
				const struct perfkeep_log_firmware *firmware)
{
	static const char *const types[] = {
		[2] = "single-bit ECC error",
		"multi-bit ECC error",
		"ECC error within one DRAM chip",
		"ECC error across several DRAM chips",
		"nothing claimed a request",
		"the target refused a request",
		"parity error",
		"a watchdog expired",
		"an address was not valid",
		"a mirror broke",
		"a spare took over",
		"the scrubber repaired bad data",
		"the scrubber found data beyond repair",
		"memory was mapped out",
	};
	static const struct {
		uint8_t valid_bit, field, offset;
	} places[] = {
		{ 3, F(NODE), offsetof(struct cper_memory, node) },
		{ 4, F(CARD), offsetof(struct cper_memory, card) },
		{ 5, F(MODULE), offsetof(struct cper_memory, module) },
		{ 6, F(DRAM_BANK), offsetof(struct cper_memory, bank) },
		{ 8, F(DRAM_ROW), offsetof(struct cper_memory, row) },
		{ 9, F(DRAM_COLUMN), offsetof(struct cper_memory, column) },
		{ 15, F(RANK), offsetof(struct cper_memory, rank) },
		{ 17, F(DIMM_HANDLE), offsetof(struct cper_memory, device_handle) },
	};
	uint64_t valid;
	uint16_t value;

	perfkeep_error_set_text(error, F(SECTION), "memory error");
	if (firmware->memory_error_type < ARRAY_SIZE(types))
		perfkeep_error_set_text(error, F(MESSAGE), types[firmware->memory_error_type]);
	memcpy(&valid, firmware->data, sizeof(valid));
	for (size_t i = 0; i < ARRAY_SIZE(places); i++) {
		memcpy(&value, firmware->data + places[i].offset, sizeof(value));
		if (valid & BIT64(places[i].valid_bit))
			pk_set(error, places[i].field, value);
	}
	/* A row of 18 bits has a valid bit of its own, in place of the usual one. */
	if (valid & BIT64(18)) {
		uint8_t extended = firmware->data[offsetof(struct cper_memory, extended)];

		memcpy(&value, firmware->data + offsetof(struct cper_memory, row), sizeof(value));
		pk_set(error, F(DRAM_ROW), BITS(extended, 1, 0) << 16 | value);
	}
}

/* A GUID's first three groups are little-endian. */
static void put_uuid(struct pk_phrase *phrase, const uint8_t *bytes, bool guid)
{
	static const uint8_t order[] = { 3, 2, 1, 0, 5, 4, 7, 6 };

	for (size_t i = 0; i < 16; i++) {
		if (i >= 4 && i <= 10 && i % 2 == 0)
			pk_put(phrase, "-");
		pk_put_byte(phrase, bytes[guid && i < sizeof(order) ? order[i] : i]);
	}
}

static void set_firmware(struct perfkeep_error *error, const struct perfkeep_log_firmware *firmware)
{
	struct pk_phrase text;

	pk_set(error, F(SOURCE), PERFKEEP_SOURCE_FIRMWARE);
	pk_set_text(error, F(FRU_TEXT), firmware->fru_text, sizeof(firmware->fru_text));
	if (firmware->flags & PERFKEEP_FIRMWARE_HAS_ADDRESS)
		pk_set(error, F(PHYS_ADDR), firmware->address);
	pk_set_address_mask(error, firmware->address_mask);
	if (firmware->flags & PERFKEEP_FIRMWARE_MEMORY) {
		set_firmware_memory(error, firmware);
		return;
	}
	pk_phrase_clear(&text);
	pk_put(&text, "section ");
	put_uuid(&text, firmware->section_type, true);
	pk_set_phrase(error, F(SECTION), &text);
	pk_phrase_clear(&text);
	for (size_t i = 0; i < firmware->length && i < sizeof(firmware->data); i++)
		pk_put_byte(&text, firmware->data[i]);
	pk_set_phrase(error, F(DETAIL), &text);
}

static void set_identity(struct perfkeep_error *error, const uint8_t *boot_id, uint64_t order,
			 uint64_t uptime)
{
	static const uint8_t unknown[16];
	struct pk_phrase text;

	perfkeep_error_reset(error);
	pk_set(error, F(SEQUENCE), order);
	pk_set(error, F(UPTIME), uptime);
	if (!memcmp(boot_id, unknown, sizeof(unknown)))
		return;
	pk_phrase_clear(&text);
	put_uuid(&text, boot_id, false);
	pk_set_phrase(error, F(BOOT_ID), &text);
}

static struct pk_sighting *find_sequence(struct perfkeep_collator *collator, uint64_t order)
{
	for (uint64_t n = collator->end; n-- != collator->first;) {
		struct pk_sighting *sighting = pk_sighting(collator, n);

		if (sighting->mce_sequence == order)
			return sighting;
	}
	return NULL;
}

/* For an error that has left the window. */
static void send_update(struct perfkeep_collator *collator, struct perfkeep_error *update)
{
	if (collator->on_update)
		pk_collator_fail(collator, collator->on_update(collator->data, update));
}

/* The module says which machine check it is of, so no storm and no delay can part the two. */
static void add_echo(struct perfkeep_collator *collator, const struct perfkeep_log_error *record)
{
	struct pk_sighting *sighting = find_sequence(collator, record->edac.error_order);
	struct perfkeep_error echo;

	set_identity(&echo, record->boot_id, record->edac.error_order, record->edac.error_time);
	set_edac(&echo, &record->edac);
	pk_raise(&echo, F(COUNT), 1);
	if (sighting) {
		pk_absorb(collator, sighting, &echo, VOICE_KERNEL);
		return;
	}
	pk_unset(&echo, F(SOURCE));
	send_update(collator, &echo);
}

static void add_error(struct perfkeep_collator *collator, const struct perfkeep_log_error *record)
{
	const struct perfkeep_log_memory_failure *failure = &record->memory_failure;
	struct pk_sighting *sighting;
	struct perfkeep_error error;

	set_identity(&error, record->boot_id, record->order, record->time);
	pk_set(&error, F(TIME), record->realtime);
	pk_set(&error, F(ORIGIN), PERFKEEP_ORIGIN_ERROR_LOG);
	if (record->source != PERFKEEP_LOG_MCE)
		perfkeep_error_set(&error, F(REPORTED), record->severity - PERFKEEP_LOG_CORRECTED);

	switch (record->source) {
	case PERFKEEP_LOG_MCE:
		pk_error_set_mce(&error, &record->mce);
		break;
	case PERFKEEP_LOG_EDAC:
		set_edac(&error, &record->edac);
		break;
	case PERFKEEP_LOG_AER:
		set_aer(&error, &record->aer);
		break;
	case PERFKEEP_LOG_MEMORY_FAILURE:
		pk_error_set_recovery(&error, failure->pfn, failure->result);
		pk_set_text(&error, F(PAGE_TYPE), failure->page_type, sizeof(failure->page_type));
		break;
	case PERFKEEP_LOG_FIRMWARE:
		set_firmware(&error, &record->firmware);
		break;
	default:
		/* From a newer module. It is still an error, and must be shown. */
		pk_set(&error, F(SOURCE), PERFKEEP_SOURCE_FIRMWARE);
		perfkeep_error_set_text(&error, F(SECTION), "a kind unknown to this version");
	}
	sighting = pk_collate(collator, &error, VOICE_KERNEL, -1);

	/* A storm has made the module forget this echo's machine check, and us too. */
	if (record->header.type == PERFKEEP_RECORD_ECHO && sighting &&
	    !pk_has(sighting->error, F(STATUS))) {
		pk_set(sighting->error, F(ECHO), 1);
		sighting->changed = true;
	}
}

static void add_follow_up(struct perfkeep_collator *collator,
			  const struct perfkeep_log_follow_up *follow_up)
{
	struct pk_sighting *sighting = find_sequence(collator, follow_up->error_order);
	struct perfkeep_error update;

	set_identity(&update, follow_up->boot_id, follow_up->error_order, follow_up->error_time);
	if (follow_up->actions & PERFKEEP_ACTION_PANIC)
		pk_set(&update, F(ACTION), PERFKEEP_OUTCOME_PANIC);
	else if (follow_up->actions & PERFKEEP_ACTION_COLLECTED)
		pk_set(&update, F(ACTION), PERFKEEP_OUTCOME_COLLECTED);
	else
		return;

	if (sighting) {
		pk_raise(sighting->error, F(ACTION), pk_get(&update, F(ACTION)));
		sighting->changed = true;
	} else {
		send_update(collator, &update);
	}
}

int perfkeep_collator_add(struct perfkeep_collator *collator,
			  const struct perf_event_header *record)
{
	const struct perfkeep_log_error *error = (const void *)record;

	if (record->type == PERFKEEP_RECORD_ECHO && error->edac.error_order)
		add_echo(collator, error);
	else if (record->type == PERFKEEP_RECORD_ERROR || record->type == PERFKEEP_RECORD_ECHO)
		add_error(collator, error);
	else if (record->type == PERFKEEP_RECORD_FOLLOW_UP)
		add_follow_up(collator, (const void *)record);
	return pk_collator_result(collator);
}
