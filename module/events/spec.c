// SPDX-License-Identifier: GPL-2.0
/* Turns a user's struct perfkeep_event_spec into an event, and starts it. */
#include <linux/ctype.h>
#include <linux/slab.h>
#include <linux/trace_events.h>
#include <linux/uaccess.h>

#include "direct/direct.h"
#include "user.h"

#define SPEC_FLAGS (PERFKEEP_EVENT_READ | PERFKEEP_EVENT_TRIGGER | PERFKEEP_EVENT_WAITING)
/* For the most CPUs that any kernel can be built for. */
#define MAX_CPUS_SIZE 1024

static int copy_cpus(struct perfkeep_event *event, const struct perfkeep_event_spec *spec,
		     struct perfkeep_reason *reason)
{
	unsigned int cpu;

	if (spec->cpus_size > MAX_CPUS_SIZE)
		return perfkeep_refuse(reason, -EINVAL, "the set of CPUs is too large");
	event->cpus = kzalloc(
		max_t(size_t, cpumask_size(), round_up(spec->cpus_size, sizeof(long))), GFP_KERNEL);
	if (!event->cpus)
		return -ENOMEM;
	if (copy_from_user(event->cpus, u64_to_user_ptr(spec->cpus), spec->cpus_size))
		return -EFAULT;
	for_each_set_bit(cpu, cpumask_bits(event->cpus), spec->cpus_size * BITS_PER_BYTE)
		if (cpu >= nr_cpu_ids || !cpu_possible(cpu))
			return perfkeep_refuse(reason, -EINVAL,
					       "there is no CPU %u; there are %*pbl", cpu,
					       cpumask_pr_args(cpu_possible_mask));
	/* perf must have accepted the event from this user before a work item makes it for them. */
	if (!cpumask_intersects(event->cpus, cpu_online_mask))
		return perfkeep_refuse(reason, -ENODEV, "none of its CPUs is online");
	return 0;
}

static int check_role(const struct perfkeep_event *event, const struct perfkeep_event_spec *spec,
		      struct perfkeep_reason *reason)
{
	const struct perfkeep_recorder *recorder = event->recorder;
	bool is_tracepoint = event->attr.type == PERF_TYPE_TRACEPOINT;
	bool is_filtered = spec->nr_terms || spec->contexts;
	const char *fault = NULL;

	if (!is_tracepoint && (is_filtered || (spec->flags & ~PERFKEEP_EVENT_READ)))
		fault = "only a tracepoint can be filtered, freeze a recorder or wait for a module";
	else if (is_filtered && event->attr.freq)
		fault = "a tracepoint with a filter or a context takes a period, not a frequency";
	else if ((spec->flags & PERFKEEP_EVENT_TRIGGER) &&
		 (event->attr.freq || event->attr.sample_period != 1))
		fault = "an event that freezes the recorder must have a period of 1";
	else if (!(spec->flags & PERFKEEP_EVENT_READ))
		return 0;
	else if (event->attr.sample_period || is_filtered || spec->flags != PERFKEEP_EVENT_READ)
		fault = "a counter that is read with each sample cannot itself sample, wait or be filtered";
	else if (recorder->state->pid)
		fault = "a counter that a process's children inherit cannot be read from a sample; watch CPUs instead";
	else if (recorder->nr_reads == PERFKEEP_MAX_READ_EVENTS)
		fault = "at most " __stringify(PERFKEEP_MAX_READ_EVENTS) " counters can be read";
	return fault ? perfkeep_refuse(reason, -EOPNOTSUPP, "%s", fault) : 0;
}

/* Returns -ENOENT, with no reason given, if there is none. */
static int find_tracepoint(struct perfkeep_event *event, struct perfkeep_reason *reason)
{
	char copy[sizeof(event->name)], *rest = copy, *system, *name;
	struct trace_event_file *file;

	memcpy(copy, event->name, sizeof(copy));
	system = strsep(&rest, ":");
	name = strsep(&rest, ":");
	if (!name)
		return perfkeep_refuse(reason, -EINVAL, "a tracepoint's name must be system:name");
	file = trace_get_event_file(NULL, system, name);
	/* The second means that its module is being unloaded. */
	if (file == ERR_PTR(-EINVAL) || file == ERR_PTR(-EBUSY))
		return -ENOENT;
	if (IS_ERR(file))
		return PTR_ERR(file);
	event->trace_file = file;
	if (event->attr.config && event->attr.config != file->event_call->event.type)
		return perfkeep_refuse(reason, -EINVAL, "attr.config is not that tracepoint's id");
	event->attr.config = file->event_call->event.type;
	return perfkeep_filter_link(event, reason);
}

static int prepare_tracepoint(struct perfkeep_event *event, const struct perfkeep_event_spec *spec,
			      struct perfkeep_reason *reason)
{
	const struct perf_event_attr *attr = &event->attr;
	int err = spec->nr_terms || spec->contexts ? perfkeep_filter_copy(event, spec, reason) : 0;
	/* perf gives a sample for each hit if the period is to be in it, and many for one if not. */
	bool is_plain = attr->freq || !attr->sample_period ||
			(attr->sample_period == 1 && (attr->sample_type & PERF_SAMPLE_PERIOD));

	if (!err && (event->filter || (event->flags & PERFKEEP_EVENT_TRIGGER) || !is_plain)) {
		event->tallies = alloc_percpu(struct perfkeep_tally);
		err = event->tallies ? 0 : -ENOMEM;
	}
	err = err ?: find_tracepoint(event, reason);
	if (err != -ENOENT)
		return err;
	if (!(spec->flags & PERFKEEP_EVENT_WAITING))
		return perfkeep_refuse(reason, err, "there is no such tracepoint");
	if (event->recorder->state->pid || (event->recorder->flags & PERFKEEP_RECORDER_RAM))
		return perfkeep_refuse(
			reason, err,
			"there is no such tracepoint, and a recorder of one process or in reserved RAM cannot wait for it; load its module first");
	event->attr.config = 0;
	return 0;
}

static bool name_is_valid(const struct perfkeep_event_spec *spec)
{
	const char *c;

	if (!IS_TERMINATED(spec->name))
		return false;
	for (c = spec->name; *c; c++)
		if (!isascii(*c) || !isprint(*c))
			return false;
	return c != spec->name;
}

/* Gives @recorder an event with no counters. It keeps the event even if this fails. */
int perfkeep_spec_add(struct perfkeep_recorder *recorder, const struct perfkeep_event_spec *spec,
		      const struct perfkeep_rules *rules, struct perfkeep_reason *reason)
{
	bool on_process = recorder->state->pid && !(spec->flags & PERFKEEP_EVENT_TRIGGER);
	struct perfkeep_event *event;
	struct perf_event_attr attr;
	int err;

	reason->subject = NULL;
	if (!name_is_valid(spec))
		return perfkeep_refuse(reason, -EINVAL, "an event's name must be printable ASCII");
	reason->subject = spec->name;
	if (!IS_ZERO(spec->reserved) || (spec->flags & ~SPEC_FLAGS))
		return perfkeep_refuse(reason, -EINVAL, "a reserved field or flag is set");
	err = perfkeep_attr_copy(&attr, spec->attr, on_process, rules, reason);
	if (err)
		return err;
	event = perfkeep_event_alloc(recorder, spec->name, &attr);
	if (!event)
		return -ENOMEM;
	event->flags = spec->flags & ~PERFKEEP_EVENT_WAITING;

	mutex_lock(&perfkeep_lock);
	err = perfkeep_event_add(event);
	mutex_unlock(&perfkeep_lock);
	if (err) {
		perfkeep_event_free(event);
		return err;
	}

	err = check_role(event, spec, reason);
	if (!err && spec->cpus_size)
		err = copy_cpus(event, spec, reason);
	if (!err && attr.type == PERF_TYPE_TRACEPOINT)
		err = prepare_tracepoint(event, spec, reason);
	if (!err && (event->flags & PERFKEEP_EVENT_READ))
		recorder->reads[recorder->nr_reads++] = event;
	return err;
}

static const char *explain(const struct perfkeep_event *event, int err)
{
	switch (err) {
	case -ENOENT:
	case -ENODEV:
		return "this machine has no such counter (a virtual machine often has none; cpu-clock works anywhere)";
	case -EOPNOTSUPP:
	case -EINVAL:
		return event->attr.sample_period ?
			       "its PMU cannot sample it with these terms and modifiers, or can only count it" :
			       "its PMU cannot count it with these terms and modifiers";
	case -EPERM:
	case -EACCES:
		return "the kernel does not allow this use of it";
	case -ESRCH:
		return "the process has exited";
	}
	return "perf cannot start it";
}

/* Starts @event, or leaves it waiting for its tracepoint. Needs perfkeep_lock. */
int perfkeep_spec_start(struct perfkeep_event *event, struct task_struct *process,
			struct perfkeep_reason *reason)
{
	bool on_process = process && !(event->flags & PERFKEEP_EVENT_TRIGGER);
	int err;

	reason->subject = event->name;
	if (event->attr.type == PERF_TYPE_TRACEPOINT && !event->trace_file) {
		err = find_tracepoint(event, reason);
		if (err == -ENOENT) {
			event->flags |= PERFKEEP_EVENT_WAITING;
			return 0;
		}
		event->flags &= ~PERFKEEP_EVENT_WAITING;
		if (err)
			return err;
	}
	perfkeep_direct_offer(event, on_process);
	if (on_process)
		err = perfkeep_event_start_on(event, process);
	else
		err = perfkeep_event_start(event);
	return err ? perfkeep_refuse(reason, err, "%s (%pe)", explain(event, err), ERR_PTR(err)) :
		     0;
}
