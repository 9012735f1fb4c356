/* SPDX-License-Identifier: LGPL-2.1-or-later */
/*
 * Decoding has two steps. A decoder for the source, and for machine checks the vendor, fills in a
 * finding from its tables; verdict.c then words that finding the same way for all of them.
 */
#ifndef PK_DECODE_H
#define PK_DECODE_H

#include <perfkeep/decode.h>

#include "decode/mca.h"
#include "error/phrase.h"
#include "util/util.h"

#define SUSPECT(name)  PERFKEEP_SUSPECT_##name
#define CLASS(name)    PERFKEEP_CLASS_##name
#define SEVERITY(name) PERFKEEP_SEVERITY_##name

/*
 * What a pattern in a status register means. A table ends with an empty rule. Every rule that
 * matches applies, unless an earlier one has used some of the same bits.
 */
struct pk_rule {
	uint64_t mask;
	uint64_t value;
	/* UNKNOWN leaves the question to the unit. */
	enum perfkeep_suspect suspect;
	const char *text;
};

/* clang-format off */
#define RULE(high, low, value, suspect, text) \
	{ MASK(high, low), (uint64_t)(value) << (low), SUSPECT(suspect), text }
#define FLAG(bit, suspect, text) RULE(bit, bit, 1, suspect, text)
/* clang-format on */

/* The part of a processor behind a bank. */
struct pk_unit {
	const char *key;
	const char *name;
	/* Whether each core has its own, so that the CPU number says which one failed. */
	bool per_core;
	/* Used when no rule names a suspect. */
	enum perfkeep_suspect suspect;
	/* Read as one table, so that units can share a part. */
	const struct pk_rule *rules[3];
};

struct pk_finding {
	struct perfkeep_error *error;
	enum perfkeep_severity severity;
	enum perfkeep_class class;
	enum perfkeep_suspect suspect;
	/* What happened. */
	struct pk_phrase what;
	/* Replaces the usual advice for the suspect and severity. */
	const char *advice;

	/* Machine checks only. */
	uint64_t status;
	/* -1 if not known. */
	int bank;
	unsigned int family, model;
	bool amd, intel;
	const struct pk_unit *unit;
	/* Whether the address register holds a system physical address, good to a page. */
	bool physical;
	/* If it says so, how many of its low bits are not valid. */
	unsigned int grain_bits;
};

/* decode.c */
void pk_examine(struct pk_finding *finding, struct perfkeep_error *error);
/* Adds the text of each of @unit's rules that matches @value. Returns whether any did. */
bool pk_apply_rules(struct pk_finding *finding, const struct pk_unit *unit, uint64_t value);

/* mce.c */
void pk_examine_mce(struct pk_finding *finding);
/* Puts the meaning of the architectural error code, the status register's low 16 bits. */
void pk_describe_code(const struct pk_finding *finding, struct pk_phrase *phrase);

/* The vendors: each returns whether it knows the model and the bank. */
bool pk_examine_amd_legacy(struct pk_finding *finding);
bool pk_examine_amd_smca(struct pk_finding *finding);
bool pk_examine_intel(struct pk_finding *finding);

/* doubt.c */
bool pk_left_by_firmware(const struct pk_finding *finding);
/* Each returns a reason, or NULL. */
const char *pk_erratum(const struct pk_finding *finding);
const char *pk_implausible(const struct pk_finding *finding);

/* aer.c */
void pk_examine_aer(struct pk_finding *finding);

/* verdict.c */
void pk_give_verdict(struct pk_finding *finding);

#endif
