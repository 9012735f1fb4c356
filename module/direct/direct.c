// SPDX-License-Identifier: GPL-2.0
/* Chooses the events that take the direct path, and is their PMU. */
#include <linux/moduleparam.h>

#include "compat/perf_core.h"
#include "compat/trace.h"
#include "direct.h"
#include "parts.h"
#include "probe.h"

static bool direct = true;
module_param(direct, bool, 0644);
MODULE_PARM_DESC(direct,
		 "Whether new recorders bypass perf's dispatch for the busiest tracepoints");

/* Guards each point's users. Nests inside perfkeep_lock. */
static DEFINE_MUTEX(points_lock);
static struct pmu direct_pmu;

/* All that an overflow handler sees. As in perf's own, little is ever set in @regs. */
struct draft {
	struct perf_sample_data data;
	struct perf_raw_record raw;
	struct pt_regs regs;
	char record[PK_DIRECT_RECORD_MAX];
};

struct drafts {
	unsigned int depth;
	struct draft at[PERF_NR_CONTEXTS];
};

static struct drafts __percpu *drafts;

/* Also tells our own counters from those that anyone else asks this PMU for. */
static void handle(struct perf_event *perf, struct perf_sample_data *data, struct pt_regs *regs)
{
	perfkeep_sample_handler(perf->overflow_handler_context)(perf, data, regs);
}

/* Returns room for a record that pk_direct_deliver() must follow. */
void *pk_direct_draft(void)
{
	if (WARN_ON_ONCE(this_cpu_read(drafts->depth) == PERF_NR_CONTEXTS))
		return NULL;
	return this_cpu_ptr(drafts)->at[this_cpu_inc_return(drafts->depth) - 1].record;
}

/* Does for one hit what perf's dispatch does. */
void pk_direct_deliver(struct perf_event *perf, u32 size, unsigned long ip)
{
	struct draft *draft = &this_cpu_ptr(drafts)->at[this_cpu_read(drafts->depth) - 1];

	perf_sample_data_init(&draft->data, 0, 1);
	draft->raw.frag.data = draft->record;
	draft->raw.frag.size = size;
	draft->data.raw = &draft->raw;
	draft->data.sample_flags |= PERF_SAMPLE_RAW;
	draft->regs.ip = ip;
	draft->regs.cs = __KERNEL_CS;
	hlist_for_each_entry_from_rcu(perf, hlist_entry) {
		local64_inc(&perf->count);
		if (is_sampling_event(perf))
			handle(perf, &draft->data, &draft->regs);
	}
	barrier();
	this_cpu_dec(drafts->depth);
}

static struct pk_direct_point *point_of(const struct perfkeep_event *event)
{
	return event->path_data;
}

static void *probe_data(const struct pk_direct_point *point)
{
	return (void *)(unsigned long __force)point->cpus;
}

static int direct_event_init(struct perf_event *perf)
{
	if (perf->attr.type != direct_pmu.type || perf->overflow_handler != handle)
		return -ENOENT;
	perf->hw.state = PERF_HES_STOPPED;
	return 0;
}

static void set_listening(struct perf_event *perf, bool listening)
{
	struct pk_direct_cpu *cpu = this_cpu_ptr(point_of(perf->overflow_handler_context)->cpus);
	struct perf_event *first;
	bool is_only;

	if (listening == !(perf->hw.state & PERF_HES_STOPPED))
		return;
	perf->hw.state = listening ? 0 : PERF_HES_STOPPED;
	if (listening)
		hlist_add_head_rcu(&perf->hlist_entry, &cpu->counters);
	else
		hlist_del_rcu(&perf->hlist_entry);

	first = hlist_entry_safe(cpu->counters.first, struct perf_event, hlist_entry);
	is_only = first && !first->hlist_entry.next && is_sampling_event(first) &&
		  perfkeep_event_is_plain(first->overflow_handler_context);
	WRITE_ONCE(cpu->only, is_only ? first : NULL);
}

/* perf calls these on the counter's CPU with interrupts off, and frees it after a grace period. */
static void direct_start(struct perf_event *perf, int flags)
{
	set_listening(perf, true);
}

static void direct_stop(struct perf_event *perf, int flags)
{
	set_listening(perf, false);
}

static int direct_add(struct perf_event *perf, int flags)
{
	if (flags & PERF_EF_START)
		direct_start(perf, flags);
	return 0;
}

/* The count is always up to date. */
static void direct_read(struct perf_event *perf)
{
}

static struct pmu direct_pmu = {
	.module = THIS_MODULE,
	.task_ctx_nr = perf_sw_context,
	.event_init = direct_event_init,
	.add = direct_add,
	.del = direct_stop,
	.start = direct_start,
	.stop = direct_stop,
	.read = direct_read,
};

static struct perf_event *make_counter(struct perfkeep_event *event, struct perf_event_attr *attr,
				       int cpu, struct task_struct *task)
{
	int err = task ? pk_event_prepare_task(task) : 0;

	if (err)
		return ERR_PTR(err);
	attr->type = direct_pmu.type;
	return perf_event_create_kernel_counter(attr, cpu, task, handle, event);
}

/* Waits for nothing: a probe that is still running finds no counter, and its point stays. */
static void release(struct perfkeep_event *event)
{
	struct pk_direct_point *point = point_of(event);

	mutex_lock(&points_lock);
	if (!--point->users)
		tracepoint_probe_unregister(point->tracepoint, point->probe, probe_data(point));
	mutex_unlock(&points_lock);
}

static const struct perfkeep_path direct_path = { make_counter, release };

static bool has_fields(const struct trace_event_call *call, const struct pk_direct_field *expected)
{
	const struct trace_event_fields *field;
	size_t offset;

	pk_for_each_field(field, offset, call) {
		if (!expected->name || strcmp(field->name, expected->name) ||
		    offset != expected->offset || field->size != expected->size)
			return false;
		expected++;
	}
	return !expected->name;
}

static struct pk_direct_point *find_point(struct trace_event_call *call)
{
	struct pk_direct_point *point;

	/* A user's probe or a module's tracepoint may have any name. */
	if (!(call->flags & TRACE_EVENT_FL_TRACEPOINT) || (call->flags & TRACE_EVENT_FL_DYNAMIC) ||
	    call->module)
		return NULL;
	for (point = pk_direct_points; point->name; point++)
		if (!strcmp(point->name, call->tp->name) &&
		    !strcmp(point->system, call->class->system))
			return has_fields(call, point->fields) ? point : NULL;
	return NULL;
}

/* Whether perf's dispatch does no more for @event than to count each hit and hand it over. */
static bool needs_no_dispatch(const struct perfkeep_event *event)
{
	const struct perf_event_attr *attr = &event->attr;

	/* A callchain would start in our probe, and costs many times the dispatch anyway. */
	return !attr->freq && !attr->exclude_kernel && !(attr->sample_type & PERF_SAMPLE_CALLCHAIN);
}

/**
 * perfkeep_direct_offer - put an event on the direct path, if that gives the same records
 * @event: a user's, with no counters yet
 * @on_process: whether it is to follow a process
 */
void perfkeep_direct_offer(struct perfkeep_event *event, bool on_process)
{
	struct trace_event_call *call = event->trace_file ? event->trace_file->event_call : NULL;
	struct pk_direct_point *point = call ? find_point(call) : NULL;

	if (!point || !READ_ONCE(direct) || event->path || !needs_no_dispatch(event) ||
	    (on_process && point->concerns_other_task))
		return;

	mutex_lock(&points_lock);
	point->tracepoint = call->tp;
	if (point->users || !tracepoint_probe_register(call->tp, point->probe, probe_data(point))) {
		point->users++;
		event->path = &direct_path;
		event->path_data = point;
		event->flags |= PERFKEEP_EVENT_DIRECT;
	}
	mutex_unlock(&points_lock);
}

int perfkeep_direct_init(void)
{
	struct pk_direct_cpu __percpu *cpus;
	size_t count = 0;
	int err = -ENOMEM;

	while (pk_direct_points[count].name)
		count++;
	cpus = __alloc_percpu(count * sizeof(*cpus), __alignof__(*cpus));
	drafts = alloc_percpu(struct drafts);
	if (!cpus || !drafts)
		goto free;
	while (count--)
		pk_direct_points[count].cpus = cpus + count;

	err = perf_pmu_register(&direct_pmu, "perfkeep_direct", -1);
	if (!err)
		return 0;
free:
	free_percpu(drafts);
	free_percpu(cpus);
	return err;
}

void perfkeep_direct_exit(void)
{
	tracepoint_synchronize_unregister();
	perf_pmu_unregister(&direct_pmu);
	free_percpu(drafts);
	free_percpu(pk_direct_points[0].cpus);
}
