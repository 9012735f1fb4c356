// SPDX-License-Identifier: GPL-2.0
/* A tracepoint with every kind of field, which fires as the module loads and when it is told to. */
#include <linux/delay.h>
#include <linux/module.h>

#define CREATE_TRACE_POINTS
#include "test_trace.h"

static bool fail;
module_param(fail, bool, 0);
MODULE_PARM_DESC(fail, "Refuse to load");

static bool linger;
module_param(linger, bool, 0600);
MODULE_PARM_DESC(linger, "Keep an unload waiting for as long as this is set");

/* "FIRST LAST TEXT": once for each number from FIRST to LAST. */
static int fire(const char *value, const struct kernel_param *param)
{
	long number, last;
	char text[64];

	if (sscanf(value, "%ld %ld %63s", &number, &last, text) != 3)
		return -EINVAL;
	for (; number <= last; number++) {
		trace_test_fired(number, text);
		cond_resched();
	}
	return 0;
}
module_param_call(fire, fire, NULL, NULL, 0200);

static int oops(const char *value, const struct kernel_param *param)
{
	BUG();
}
module_param_call(oops, oops, NULL, NULL, 0200);

static int __init test_trace_init(void)
{
	trace_test_fired(0, "init");
	return fail ? -ENODEV : 0;
}
module_init(test_trace_init);

static void __exit test_trace_exit(void)
{
	while (READ_ONCE(linger))
		msleep(20);
}
module_exit(test_trace_exit);

MODULE_DESCRIPTION("A tracepoint for the tests of recorders");
MODULE_LICENSE("GPL");
