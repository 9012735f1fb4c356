// SPDX-License-Identifier: GPL-2.0
/* perfkeep_ibs against programs of known instruction mix, and against the kernel's own driver. */
#include <sys/wait.h>

#include "ibs_session.h"

#define PERIOD 20000
#define WORK   (40 * MILLION)

#define MEMORY (PERF_SAMPLE_ADDR | PERF_SAMPLE_WEIGHT | PERF_SAMPLE_DATA_SRC | PERF_SAMPLE_RAW)

/* Returns the periods of the three functions, without those of whatever else the CPU did. */
static double check_shares(struct session *session)
{
	double a = 0, b = 0, c = 0;

	for_each_sample(sample, session) {
		a += INSIDE(spin_a, sample.ip) ? (double)sample.period : 0;
		b += INSIDE(spin_b, sample.ip) ? (double)sample.period : 0;
		c += INSIDE(spin_c, sample.ip) ? (double)sample.period : 0;
	}
	check_near("share of spin_a", 100 * a / (a + b + c), 60, 2);
	check_near("share of spin_b", 100 * b / (a + b + c), 20, 2);
	return a + b + c;
}

static double check_profile(struct session *session)
{
	check_ratio("periods against the count", sum_periods(session), (double)session->total.count,
		    1);
	for_each_sample(sample, session)
		CHECK(sample.header->misc & PERF_RECORD_MISC_EXACT_IP);
	return check_shares(session);
}

static void profile_spins(struct session *session, pid_t pid)
{
	start(session, pid);
	run_spins(WORK);
	stop(session);
}

/* This one tests the hardware, or the model of it. */
static void the_kernels_driver_sees_the_known_mix(void)
{
	struct session driver = describe("ibs_op", DRIVER_OPS, PERIOD);

	profile_spins(&driver, THIS_CPU);
	check_ratio("periods against the instructions", check_shares(&driver), WORK, 5);
	finish(&driver);
}

static void a_task_is_sampled_in_proportion(void)
{
	for (int precise = 1; precise <= 2; precise++) {
		struct session session = ours(precise == 1 ? OPS : 0, PERIOD);

		session.attr.precise_ip = precise;
		profile_spins(&session, THIS_TASK);
		check_profile(&session);
		if (session.attr.config == OPS)
			check_ratio("count against the instructions", (double)session.total.count,
				    WORK, 5);
		finish(&session);
	}
}

static void a_cpu_is_sampled_in_proportion(void)
{
	struct session session = ours(OPS, PERIOD);

	profile_spins(&session, THIS_CPU);
	check_profile(&session);
	finish(&session);
}

static void fetches_are_sampled_in_proportion(void)
{
	/* A real CPU fetches many instructions at once. */
	struct session session = ours(FETCH, emulated() ? PERIOD : PERIOD / 4);

	session.attr.sample_type |= PERF_SAMPLE_WEIGHT;
	profile_spins(&session, THIS_TASK);
	check_profile(&session);
	for_each_sample(sample, &session)
		CHECK(sample.weight || !emulated());
	finish(&session);
}

static void children_are_followed_only_with_inherit(void)
{
	struct session family = ours(OPS, PERIOD), parent = ours(OPS, PERIOD);
	pid_t child;

	family.attr.inherit = 1;
	start(&family, THIS_TASK);
	start(&parent, THIS_TASK);
	child = fork();
	if (!child) {
		run_spins(WORK);
		_exit(0);
	}
	waitpid(child, NULL, 0);
	stop(&parent);
	stop(&family);
	check_profile(&family);
	for_each_sample(sample, &parent)
		CHECK_EQ(sample.pid, getpid());
	finish(&parent);
	finish(&family);
}

static void work_mostly_in_user_mode(void)
{
	for (int i = 0; i < 1000; i++) {
		run_spins(4000);
		getppid();
	}
}

/* The filter rarely matches, which must not drive its period down. */
static void a_frequency_is_kept(void)
{
	struct session session = ours(0, 2000), rare = ours(0, 2000);
	uint64_t before;
	double samples;

	session.attr.freq = rare.attr.freq = 1;
	rare.attr.exclude_user = 1;
	start(&rare, THIS_TASK);
	start(&session, THIS_TASK);
	do {
		work_mostly_in_user_mode();
		read_total(&session);
	} while (session.total.running < 120 * MILLION);
	before = session.total.running;
	samples = count_samples(&session);
	do {
		work_mostly_in_user_mode();
		read_total(&session);
	} while (session.total.running < before + 60 * MILLION);
	stop(&session);
	stop(&rare);
	samples = count_samples(&session) - samples;
	check_ratio("rate", samples * 1e9 / (double)(session.total.running - before), 2000, 10);
	check_ratio("the filtered session's mean period", sum_periods(&rare) / count_samples(&rare),
		    sum_periods(&session) / count_samples(&session), 25);
	finish(&session);
	finish(&rare);
}

static void sessions_at_once_each_get_their_rate(void)
{
	struct session sessions[] = { ours(OPS, PERIOD), ours(OPS, 31013), ours(OPS, 150000) };

	for (int i = 0; i < 3; i++)
		prepare(&sessions[i], i % 2 ? THIS_CPU : THIS_TASK);
	for (int i = 0; i < 3; i++)
		enable(&sessions[i]);
	run_spins(WORK);
	for (int i = 0; i < 3; i++)
		stop(&sessions[i]);
	for (int i = 0; i < 3; i++) {
		check_ratio("periods against the instructions", check_profile(&sessions[i]), WORK,
			    5);
		check_ratio("mean period", sum_periods(&sessions[i]) / count_samples(&sessions[i]),
			    (double)sessions[i].attr.sample_period, 2);
		CHECK_EQ(sessions[i].total.running, sessions[i].total.enabled);
		finish(&sessions[i]);
	}
}

static void a_running_count_is_up_to_date(void)
{
	struct session session = ours(OPS, 1000 * MILLION);

	start(&session, THIS_TASK);
	run_spins(WORK);
	read_total(&session);
	check_ratio("count", (double)session.total.count, WORK, 5);
	finish(&session);
}

struct far_load {
	double share, weight, from_memory;
	uint32_t raw_size;
};

static struct far_load profile_far_load(struct session session)
{
	uintptr_t memory = (uintptr_t)mix_memory();
	struct far_load load = { 0 };
	double count = 0;

	session.attr.sample_type |= MEMORY;
	start(&session, THIS_CPU);
	run_mix(WORK);
	stop(&session);
	for_each_sample(sample, &session) {
		if (!(sample.header->misc & PERF_RECORD_MISC_EXACT_IP))
			continue;
		if (sample.ip == (uintptr_t)mix_hit && sample.address)
			CHECK_EQ(sample.address, memory + MIX_HIT_OFFSET);
		if (sample.ip != (uintptr_t)mix_far)
			continue;
		CHECK(!sample.address ||
		      (sample.address - memory < mix_size() && !(sample.address % PAGE)));
		CHECK_EQ(sample.source.mem_op, PERF_MEM_OP_LOAD);
		count++;
		load.weight += (double)sample.weight;
		load.from_memory += !!(sample.source.mem_lvl & PERF_MEM_LVL_LOC_RAM);
		load.raw_size = sample.raw_size;
	}
	load.share = 100 * count / count_samples(&session);
	load.weight /= count;
	load.from_memory *= 100 / count;
	finish(&session);
	return load;
}

static void memory_fields_agree_with_the_kernels_driver(void)
{
	struct far_load want = profile_far_load(describe("ibs_op", DRIVER_OPS, PERIOD / 4));
	struct far_load got = profile_far_load(ours(OPS, PERIOD / 4));

	check_near("the load's share", got.share, 100 / MIX_OPS, 2);
	check_near("the load's share, against the driver", got.share, want.share, 2);
	check_ratio("its mean latency", got.weight, want.weight, 15);
	check_near("its share from DRAM", got.from_memory, want.from_memory, 10);
	CHECK(got.weight > 100 && got.from_memory > 50);
	CHECK_EQ(got.raw_size, want.raw_size);
}

static void callchains_start_at_the_exact_instruction(void)
{
	struct session deep = ours(OPS, PERIOD), shallow = ours(OPS, PERIOD);
	uintptr_t caller = 0;
	int seen = 0;

	deep.attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
	shallow.attr = deep.attr;
	shallow.attr.sample_max_stack = 1;
	start(&shallow, THIS_TASK);
	start(&deep, THIS_TASK);
	run_mix(WORK / 4);
	stop(&shallow);
	stop(&deep);
	for_each_sample(sample, &deep) {
		CHECK(sample.depth >= 2 && sample.chain[1] == sample.ip);
		CHECK_EQ(sample.chain[0],
			 IS_KERNEL(sample.ip) ? PERF_CONTEXT_KERNEL : PERF_CONTEXT_USER);
		if (!INSIDE(mix, sample.ip) || !CHECK(sample.depth > 2))
			continue;
		caller = caller ?: sample.chain[2];
		seen += sample.chain[2] == caller;
	}
	check_ratio("samples with one and the same caller", seen, count_samples(&deep), 5);
	for_each_sample(sample, &shallow)
		CHECK(sample.depth == 2 && sample.chain[1] == sample.ip);
	finish(&shallow);
	finish(&deep);
}

struct chain {
	uint64_t depth, ip[64];
};

/* Of the first sample in mix(), or in the kernel below it. */
static struct chain first_chain(struct session session, bool in_kernel)
{
	struct session timer = describe("software", PERF_COUNT_SW_CPU_CLOCK, 50000);
	struct chain chain = { 0 };

	timer.attr.precise_ip = timer.attr.disabled = 0;
	CHECK(try_open(&timer, THIS_TASK) >= 0);
	session.attr.sample_type |= PERF_SAMPLE_CALLCHAIN;
	start(&session, THIS_CPU);
	run_mix_below(20, WORK / 8);
	stop(&session);
	close(timer.fd);
	for_each_sample(sample, &session) {
		uint64_t user = 0;

		while (user < sample.depth && sample.chain[user] != PERF_CONTEXT_USER)
			user++;
		if (user + 1 >= sample.depth || !INSIDE(mix, sample.chain[user + 1]) ||
		    IS_KERNEL(sample.ip) != in_kernel || (in_kernel && user < 5))
			continue;
		/* Its callers in user mode. */
		chain.depth = sample.depth - user - 2;
		if (CHECK(chain.depth <= 64))
			memcpy(chain.ip, sample.chain + user + 2, chain.depth * sizeof(uint64_t));
		break;
	}
	finish(&session);
	return chain;
}

static void callers_are_those_that_the_kernels_driver_finds(void)
{
	struct chain chains[3] = {};

	/* One call site for all. Samples may keep step with the timer and miss it: try other periods. */
	for (volatile int n = 0; n < 15; n++) {
		int i = n % 3, period = PERIOD - n / 3 * 1008;

		if (!chains[i].depth)
			chains[i] = first_chain(i ? ours(OPS, period) :
						    describe("ibs_op", DRIVER_OPS, period),
						i == 2);
	}
	for (int i = 1; i < 3; i++) {
		CHECK(chains[i].depth > 22);
		CHECK_EQ(chains[i].depth, chains[0].depth);
		CHECK(!memcmp(chains[i].ip, chains[0].ip, sizeof(chains[0].ip)));
	}
}

int main(void)
{
	stay_on_this_cpu();
	mix_memory();
	tap_run(the_kernels_driver_sees_the_known_mix);
	tap_run(a_task_is_sampled_in_proportion);
	tap_run(a_cpu_is_sampled_in_proportion);
	tap_run(fetches_are_sampled_in_proportion);
	tap_run(children_are_followed_only_with_inherit);
	tap_run(a_frequency_is_kept);
	tap_run(sessions_at_once_each_get_their_rate);
	tap_run(a_running_count_is_up_to_date);
	tap_run(memory_fields_agree_with_the_kernels_driver);
	tap_run(callchains_start_at_the_exact_instruction);
	tap_run(callers_are_those_that_the_kernels_driver_finds);
	return tap_done();
}
