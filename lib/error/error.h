/* SPDX-License-Identifier: LGPL-2.1-or-later */
/* The error's layout, so that the library can embed one and reach its fields inline. */
#ifndef PK_ERROR_H
#define PK_ERROR_H

#include <perfkeep/error.h>

#define F(name) PERFKEEP_FIELD_##name

#define PK_DAY_NS (86400 * 1000000000LL)

#define PK_FIELD_WORDS ((PERFKEEP_FIELDS + 63) / 64)

struct pk_field {
	const char *key;
	enum perfkeep_kind kind;
	bool derived;
	const char *const *names;
	unsigned int name_count;
};

extern const struct pk_field pk_fields[PERFKEEP_FIELDS];

/* All zeroes is an empty error. */
struct perfkeep_error {
	uint64_t known[PK_FIELD_WORDS];
	size_t text_used;
	/* For a text field, its offset in @text. */
	uint64_t value[PERFKEEP_FIELDS];
	char text[4096];
};

static inline bool pk_has(const struct perfkeep_error *error, unsigned int field)
{
	return error->known[field / 64] >> (field % 64) & 1;
}

static inline uint64_t pk_get(const struct perfkeep_error *error, unsigned int field)
{
	return pk_has(error, field) ? error->value[field] : 0;
}

static inline bool pk_is(const struct perfkeep_error *error, unsigned int field, uint64_t value)
{
	return pk_has(error, field) && error->value[field] == value;
}

static inline void pk_set(struct perfkeep_error *error, unsigned int field, uint64_t value)
{
	error->known[field / 64] |= 1ULL << (field % 64);
	error->value[field] = value;
}

static inline void pk_set_default(struct perfkeep_error *error, unsigned int field, uint64_t value)
{
	if (!pk_has(error, field))
		pk_set(error, field, value);
}

/* For fields whose values rise in weight. */
static inline void pk_raise(struct perfkeep_error *error, unsigned int field, uint64_t value)
{
	if (value >= pk_get(error, field))
		pk_set(error, field, value);
}

/* @mask has the valid bits of the address, or is 0 if they are not known. */
static inline void pk_set_address_mask(struct perfkeep_error *error, uint64_t mask)
{
	if (mask)
		pk_set(error, PERFKEEP_FIELD_GRAIN, mask & -mask);
}

static inline void pk_unset(struct perfkeep_error *error, unsigned int field)
{
	error->known[field / 64] &= ~(1ULL << (field % 64));
}

/* Whether both errors know the number @field, and disagree. */
static inline bool pk_differ(const struct perfkeep_error *a, const struct perfkeep_error *b,
			     unsigned int field)
{
	return pk_has(a, field) && pk_has(b, field) && a->value[field] != b->value[field];
}

/* Sets a text field to the first @length bytes of @text, or as many as come before a NUL. */
void pk_set_text(struct perfkeep_error *error, unsigned int field, const char *text, size_t length);

#endif
