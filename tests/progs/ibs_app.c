// SPDX-License-Identifier: GPL-2.0
/* ibs_app spins|mix|deep MILLIONS: runs so many instructions, and prints their nanoseconds. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "ibs_work.h"
#include "now.h"

/* "deep" is "mix" with a callchain of about 20 frames. */
#define DEPTH 16

int main(int argc, char **argv)
{
	uint64_t ops = argc == 3 ? strtoull(argv[2], NULL, 10) * 1000000 : 0;
	long long start = now(CLOCK_MONOTONIC);

	if (ops && !strcmp(argv[1], "spins"))
		run_spins(ops);
	else if (ops && !strcmp(argv[1], "mix"))
		run_mix(ops);
	else if (ops && !strcmp(argv[1], "deep"))
		run_mix_below(DEPTH, ops);
	else
		errx(2, "usage: ibs_app spins|mix|deep MILLIONS");
	printf("%lld\n", now(CLOCK_MONOTONIC) - start);
	return 0;
}
