/* SPDX-License-Identifier: GPL-2.0 */
/* What the kernel does around its own tracepoint probes, and does not export. */
#ifndef PERFKEEP_COMPAT_TRACE_H
#define PERFKEEP_COMPAT_TRACE_H

#include <linux/trace_events.h>

#include "compat/features.h"

/* Older kernels call every probe with preemption off. */
#ifdef HAVE_FAULTABLE_TRACEPOINTS
#define pk_probe_enter() preempt_disable_notrace()
#define pk_probe_leave() preempt_enable_notrace()
#else
#define pk_probe_enter() barrier()
#define pk_probe_leave() barrier()
#endif

/* A tracepoint's fields follow the common ones, and each other, as the members of a struct do. */
#define pk_for_each_field(field, offset, call)                                             \
	for ((field) = (call)->class->fields_array, (offset) = sizeof(struct trace_entry); \
	     pk_place_field(field, &(offset)); (offset) += (field)->size, (field)++)

static inline bool pk_place_field(const struct trace_event_fields *field, size_t *offset)
{
	if (!field || !field->type || field->type == TRACE_FUNCTION_TYPE)
		return false;
	*offset = ALIGN(*offset, field->align);
	return true;
}

#ifdef CONFIG_ARCH_HAS_PREEMPT_LAZY
#define PK_TIF_LAZY	   _TIF_NEED_RESCHED_LAZY
#define PK_TRACE_FLAG_LAZY TRACE_FLAG_NEED_RESCHED_LAZY
#else
#define PK_TIF_LAZY	   0
#define PK_TRACE_FLAG_LAZY 0
#endif

/* Each of the two depths in trace_entry.preempt_count stops at this. */
#define PK_TRACE_MAX_DEPTH 0xfU

/* What tracing_gen_ctx() makes of any preempt count. */
static __always_inline u32 pk_trace_depth(u32 count)
{
	u32 flags = 0;

	if (count & NMI_MASK)
		flags |= TRACE_FLAG_NMI;
	if (count & HARDIRQ_MASK)
		flags |= TRACE_FLAG_HARDIRQ;
	if (in_serving_softirq())
		flags |= TRACE_FLAG_SOFTIRQ;
	if (softirq_count() >= SOFTIRQ_DISABLE_OFFSET)
		flags |= TRACE_FLAG_BH_OFF;
	return flags << 16 | min_t(u32, count & PREEMPT_MASK, PK_TRACE_MAX_DEPTH) << 24;
}

/* Where a tracepoint fires. */
enum pk_trace_place {
	PK_ANYWHERE,
	/* On the way in or out, so in a task, with interrupts on, no lock held, and free to migrate. */
	PK_SYSTEM_CALL,
};

/* The flags and preempt_count of a struct trace_entry, where they lie in its first four bytes. */
static __always_inline u32 pk_trace_context(enum pk_trace_place place)
{
	/* In a system call, only the probe itself has turned preemption off. */
	u32 count = place == PK_SYSTEM_CALL ? IS_ENABLED(CONFIG_PREEMPT_COUNT) : preempt_count();
	u32 level = count & ~PK_TRACE_MAX_DEPTH, context = count << 24;
	unsigned long work = read_thread_flags();

	if (place == PK_ANYWHERE) {
		/* The usual cases first. */
		if (level == HARDIRQ_OFFSET && !IS_ENABLED(CONFIG_PREEMPT_RT))
			context |= TRACE_FLAG_HARDIRQ << 16;
		else if (level == SOFTIRQ_OFFSET && !IS_ENABLED(CONFIG_PREEMPT_RT))
			context |= TRACE_FLAG_SOFTIRQ << 16;
		else if (unlikely(level) || IS_ENABLED(CONFIG_PREEMPT_RT))
			context = pk_trace_depth(count);
		if (irqs_disabled())
			context |= TRACE_FLAG_IRQS_OFF << 16;
	}
	/* The preempt count only ever mirrors the thread's flag, though with a delay. */
	if (unlikely(work & (_TIF_NEED_RESCHED | PK_TIF_LAZY))) {
		context |= work & _TIF_NEED_RESCHED ? TRACE_FLAG_NEED_RESCHED << 16 : 0;
		context |= work & PK_TIF_LAZY ? PK_TRACE_FLAG_LAZY << 16 : 0;
		context |= test_preempt_need_resched() ? TRACE_FLAG_PREEMPT_RESCHED << 16 : 0;
	}
#ifdef CONFIG_SMP
	if (place == PK_ANYWHERE && unlikely(current->migration_disabled))
		context |= min_t(u32, current->migration_disabled, PK_TRACE_MAX_DEPTH) << 28;
#endif
	return context;
}

#endif
