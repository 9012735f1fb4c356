/* SPDX-License-Identifier: GPL-2.0 */
#ifndef NOW_H
#define NOW_H

#include <time.h>

/* In nanoseconds. */
static inline long long now(clockid_t clock)
{
	struct timespec time;

	clock_gettime(clock, &time);
	return time.tv_sec * 1000000000LL + time.tv_nsec;
}

#endif
