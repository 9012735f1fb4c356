// SPDX-License-Identifier: GPL-2.0
/*
 * Filters on a tracepoint's fields and context. A filter only ever jumps forward, and reads nothing
 * but the record, whose size it checks each time.
 */
#include <linux/glob.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "compat/trace.h"
#include "core/context.h"
#include "user.h"

#define TEXT_SIZE sizeof_field(struct perfkeep_filter_term, text)

struct filter {
	u32 contexts;
	u32 nr_terms;
	struct perfkeep_filter_term terms[];
};

static bool is_text_kind(u8 kind)
{
	return kind >= PERFKEEP_OPERAND_TEXT && kind <= PERFKEEP_OPERAND_COMM;
}

static bool is_text_test(u8 test)
{
	return test >= PERFKEEP_TEST_TEXT_EQUAL;
}

static u64 load(const void *field, u16 size)
{
	switch (size) {
	case 1:
		return *(const u8 *)field;
	case 2:
		return *(const u16 *)field;
	case 4:
		return *(const u32 *)field;
	}
	return *(const u64 *)field;
}

static __always_inline bool test_number(const struct perfkeep_filter_term *term, u64 value)
{
	bool is_signed = term->kind == PERFKEEP_OPERAND_SIGNED;

	if (is_signed)
		value = sign_extend64(value, term->size * BITS_PER_BYTE - 1);
	switch (term->test) {
	case PERFKEEP_TEST_LESS:
		return is_signed ? (s64)value < (s64)term->number : value < term->number;
	case PERFKEEP_TEST_GREATER:
		return is_signed ? (s64)value > (s64)term->number : value > term->number;
	case PERFKEEP_TEST_BITS:
		return value & term->number;
	}
	return value == term->number;
}

static noinline bool glob_unterminated(const char *pattern, const char *text, size_t length)
{
	char copy[TEXT_SIZE];

	length = min(length, sizeof(copy) - 1);
	memcpy(copy, text, length);
	copy[length] = '\0';
	return glob_match(pattern, copy);
}

static bool test_text(const struct perfkeep_filter_term *term, const char *text, size_t room)
{
	size_t length = strnlen(text, room);

	if (term->test == PERFKEEP_TEST_TEXT_EQUAL)
		return length < TEXT_SIZE && !term->text[length] &&
		       !memcmp(term->text, text, length);
	return length < room ? glob_match(term->text, text) :
			       glob_unterminated(term->text, text, length);
}

/* Out of line, so that a filter on numbers does not pay for the registers and stack of this. */
static noinline bool test_other(const struct perfkeep_filter_term *term, const void *raw,
				u32 raw_size)
{
	u32 end = term->offset + term->size, location, start, length;

	if (term->kind == PERFKEEP_OPERAND_COMM)
		return test_text(term, current->comm, sizeof(current->comm));
	if (term->kind == PERFKEEP_OPERAND_CPU)
		return test_number(term, smp_processor_id());
	if (end > raw_size)
		return false;
	if (term->kind == PERFKEEP_OPERAND_TEXT)
		return test_text(term, raw + term->offset, term->size ?: raw_size - end);

	location = load(raw + term->offset, sizeof(location));
	start = (location & 0xffff) + (term->kind == PERFKEEP_OPERAND_REL_LOC ? end : 0);
	length = location >> 16;
	return start + length <= raw_size && test_text(term, raw + start, length);
}

static bool test(const struct perfkeep_filter_term *term, const void *raw, u32 raw_size)
{
	if (term->kind > PERFKEEP_OPERAND_SIGNED)
		return test_other(term, raw, raw_size);
	return term->offset + term->size <= raw_size &&
	       test_number(term, load(raw + term->offset, term->size));
}

static bool passes(void *data, struct perf_sample_data *sample, struct pt_regs *regs)
{
	const struct perf_raw_frag *raw = &sample->raw->frag;
	const struct filter *filter = data;
	unsigned int at = 0;

	if (filter->contexts && !(filter->contexts & pk_context_interrupted(false)))
		return false;
	while (at < filter->nr_terms)
		at = filter->terms[at].next[test(&filter->terms[at], raw->data, raw->size)];
	return at != PERFKEEP_FILTER_REJECT;
}

static bool is_well_formed(const struct filter *filter, unsigned int index)
{
	const struct perfkeep_filter_term *term = &filter->terms[index];
	size_t i;

	for (i = 0; i < ARRAY_SIZE(term->next); i++)
		if (term->next[i] <= index ||
		    (term->next[i] >= filter->nr_terms && term->next[i] < PERFKEEP_FILTER_REJECT))
			return false;
	return !term->reserved && IS_TERMINATED(term->field) && IS_TERMINATED(term->text) &&
	       term->kind <= PERFKEEP_OPERAND_CPU && term->test <= PERFKEEP_TEST_TEXT_GLOB;
}

/* Gives @event the filter of @spec, which perfkeep_filter_link() must see before it runs. */
int perfkeep_filter_copy(struct perfkeep_event *event, const struct perfkeep_event_spec *spec,
			 struct perfkeep_reason *reason)
{
	struct filter *filter;
	unsigned int i;

	if (spec->nr_terms > PERFKEEP_MAX_FILTER_TERMS)
		return perfkeep_refuse(reason, -E2BIG, "a filter may have %d comparisons at most",
				       PERFKEEP_MAX_FILTER_TERMS);
	if (spec->contexts & ~PK_CONTEXT_ALL)
		return perfkeep_refuse(
			reason, -EOPNOTSUPP,
			"a tracepoint can be limited to task, softirq and hardirq context, but not to one softirq vector");
	filter = kvzalloc(struct_size(filter, terms, spec->nr_terms), GFP_KERNEL);
	if (!filter)
		return -ENOMEM;
	event->owned = filter;
	event->filter_data = filter;
	event->filter = passes;
	filter->contexts = spec->contexts;
	filter->nr_terms = spec->nr_terms;
	if (copy_from_user(filter->terms, u64_to_user_ptr(spec->filter),
			   flex_array_size(filter, terms, filter->nr_terms)))
		return -EFAULT;
	for (i = 0; i < filter->nr_terms; i++)
		if (!is_well_formed(filter, i))
			return perfkeep_refuse(reason, -EINVAL,
					       "term %u of the filter is malformed", i);
	return 0;
}

/* Returns PERFKEEP_OPERAND_BY_NAME for an array that is not text. */
static u8 kind_of(const struct trace_event_fields *field)
{
	if (!strchr(field->type, '['))
		return field->is_signed ? PERFKEEP_OPERAND_SIGNED : PERFKEEP_OPERAND_UNSIGNED;
	if (!strstr(field->type, "char"))
		return PERFKEEP_OPERAND_BY_NAME;
	if (str_has_prefix(field->type, "__data_loc"))
		return PERFKEEP_OPERAND_DATA_LOC;
	return str_has_prefix(field->type, "__rel_loc") ? PERFKEEP_OPERAND_REL_LOC :
							  PERFKEEP_OPERAND_TEXT;
}

static void place(struct perfkeep_filter_term *term, u8 kind, u16 offset, u16 size)
{
	term->kind = kind;
	term->offset = offset;
	term->size = size;
}

static void find_field(struct perfkeep_filter_term *term, const struct trace_event_call *call)
{
	const struct trace_event_fields *field;
	size_t offset;

	pk_for_each_field(field, offset, call) {
		if (!strcmp(field->name, term->field)) {
			place(term, kind_of(field), offset, field->size);
			return;
		}
	}
	if (!strcmp(term->field, "common_pid"))
		place(term, PERFKEEP_OPERAND_SIGNED, offsetof(struct trace_entry, pid),
		      sizeof(int));
	else if (!strcasecmp(term->field, "comm"))
		term->kind = PERFKEEP_OPERAND_COMM;
	else if (!strcasecmp(term->field, "cpu"))
		term->kind = PERFKEEP_OPERAND_CPU;
}

/* A constant may be written with either sign, so -1 also is an unsigned field of all ones. */
static bool fit_number(struct perfkeep_filter_term *term)
{
	unsigned int top = term->size * BITS_PER_BYTE - 1;
	u64 bits = term->number & GENMASK_ULL(top, 0), extended = sign_extend64(bits, top);

	if (term->number != bits && term->number != extended)
		return false;
	term->number = term->kind == PERFKEEP_OPERAND_SIGNED ? extended : bits;
	return true;
}

static const char *link_term(struct perfkeep_filter_term *term, const struct trace_event_call *call)
{
	if (term->kind == PERFKEEP_OPERAND_BY_NAME)
		find_field(term, call);
	if (term->kind == PERFKEEP_OPERAND_BY_NAME)
		return "is not one of its numbers or strings";
	if (is_text_kind(term->kind) != is_text_test(term->test))
		return is_text_kind(term->kind) ? "is text, so compare it with text in quotes" :
						  "is a number or a pointer, not text";
	if (term->kind >= PERFKEEP_OPERAND_COMM || term->kind == PERFKEEP_OPERAND_TEXT)
		return NULL;
	if (is_text_kind(term->kind))
		return term->size == sizeof(u32) ? NULL : "has the wrong size";
	if (!is_power_of_2(term->size) || term->size > sizeof(u64))
		return "is not one of its numbers or strings";
	return fit_number(term) ? NULL : "is too small for that number";
}

/* Fits the filter, if there is one, to the tracepoint that the event has found. */
int perfkeep_filter_link(struct perfkeep_event *event, struct perfkeep_reason *reason)
{
	struct filter *filter = event->filter_data;
	const char *fault;
	unsigned int i;

	for (i = 0; filter && i < filter->nr_terms; i++) {
		fault = link_term(&filter->terms[i], event->trace_file->event_call);
		if (fault)
			return perfkeep_refuse(reason, -EINVAL, "the filter's field '%s' %s",
					       filter->terms[i].field, fault);
	}
	return 0;
}
