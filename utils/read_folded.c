// SPDX-License-Identifier: GPL-2.0
/* Counts samples by task name and stack, in the form that flame graph tools read. */
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>

#include "read.h"

/* A deeper stack loses its innermost frames. */
#define MAX_STACK (64U << 10)

struct stack {
	uint64_t samples;
	char text[MAX_STACK];
};

static void *stacks;
static uint64_t lost;

static int compare(const void *a, const void *b)
{
	return strcmp(((const struct stack *)a)->text, ((const struct stack *)b)->text);
}

static size_t add_frame(struct stack *stack, size_t length, const char *name)
{
	size_t size = strlen(name);
	char *start = stack->text + length;

	if (length + size + 2 > MAX_STACK)
		return length;
	if (length)
		*start++ = ';';
	memcpy(start, name, size + 1);
	for (const char *at = name; (at = memchr(at, ';', name + size - at)); at++)
		start[at - name] = ':';
	return start + size - stack->text;
}

static size_t add_code(struct stack *stack, size_t length, struct perfkeep_trace *trace,
		       uint64_t address)
{
	struct perfkeep_symbol symbol;
	char object[256];

	if (perfkeep_trace_symbol(trace, address, &symbol))
		return add_frame(stack, length, symbol.name);
	if (symbol.object && symbol.object[0] == '[')
		return add_frame(stack, length, symbol.object);
	snprintf(object, sizeof(object), "[%s]",
		 symbol.object ? basename(symbol.object) : "unknown");
	return add_frame(stack, length, object);
}

void fold_entry(struct perfkeep_trace *trace, const struct perfkeep_entry *entry)
{
	static struct stack stack;
	struct stack **found, *copy;
	size_t length;

	if (entry->kind == PERFKEEP_ENTRY_GAP)
		lost += entry->lost;
	if (entry->kind != PERFKEEP_ENTRY_SAMPLE)
		return;
	length = add_frame(&stack, 0, entry->comm ?: "[unknown]");
	for (uint32_t i = entry->nr_frames; i-- > 0;)
		length = add_code(&stack, length, trace, entry->frames[i]);
	if (!entry->nr_frames && (entry->has & PERF_SAMPLE_IP))
		length = add_code(&stack, length, trace, entry->ip);

	found = tfind(&stack, &stacks, compare);
	if (!found) {
		length += offsetof(struct stack, text) + 1;
		copy = malloc(length);
		found = copy ? tsearch(memcpy(copy, &stack, length), &stacks, compare) : NULL;
		if (!found)
			exit(fail("out of memory"));
	}
	(*found)->samples++;
}

static void print_stack(const void *node, VISIT visit, int depth)
{
	const struct stack *stack = *(const struct stack *const *)node;

	if (visit != postorder && visit != leaf)
		return;
	print_safely(stack->text);
	printf(" %" PRIu64 "\n", stack->samples);
}

void print_folded(void)
{
	twalk(stacks, print_stack);
	tdestroy(stacks, free);
	if (lost)
		notice("%" PRIu64 " records were overwritten or lost, and are not counted", lost);
}
