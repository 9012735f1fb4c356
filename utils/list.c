// SPDX-License-Identifier: GPL-2.0
#include <perfkeep/device.h>
#include <stdlib.h>
#include <string.h>

#include "size.h"
#include "state.h"
#include "tool.h"

#define MAX_NAMES_SHOWN 4

static void print_json(struct perfkeep_device *device, const struct perfkeep_recorder_info *info)
{
	struct json_object *object = json_object_new_object(), *events = json_object_new_array();
	struct perfkeep_event_info event;

	json_add_text(object, "name", info->name);
	json_add_text(object, "state", recorder_state(info));
	json_add(object, "ram", json_object_new_boolean(!!(info->flags & PERFKEEP_RECORDER_RAM)));
	json_add_hex(object, "instance", info->instance, 16);
	if (info->ring_size)
		json_add_number(object, "ring_size", info->ring_size);
	json_add_number(object, "memory", info->memory);
	json_add(object, "events", events);
	for (unsigned int i = 0; !perfkeep_device_describe_event(device, info->id, i, &event); i++)
		json_object_array_add(events, json_text(event.name, strlen(event.name)));
	json_print(object);
}

static void print_line(struct perfkeep_device *device, const struct perfkeep_recorder_info *info)
{
	char ring[SIZE_TEXT_SIZE], memory[SIZE_TEXT_SIZE];
	struct perfkeep_event_info event;
	unsigned int i;

	printf("%-16s %-8s %7s %7s ", info->name, recorder_state(info),
	       info->ring_size ? format_size(ring, info->ring_size) : "-",
	       format_size(memory, info->memory));
	for (i = 0;
	     i < MAX_NAMES_SHOWN && !perfkeep_device_describe_event(device, info->id, i, &event);
	     i++) {
		putchar(' ');
		print_safely(event.name);
		if (event_state(&event))
			printf(" (%s)", event_state(&event));
	}
	if (info->nr_events > i)
		printf(" and %u more", info->nr_events - i);
	putchar('\n');
}

static int run(int argc, char **argv)
{
	struct perfkeep_recorder_info info = {};
	struct perfkeep_device *device;
	bool json;
	int ret = parse_json_only(argc, argv, 0, &json);

	if (ret)
		return ret;
	ret = perfkeep_device_open(&device);
	if (ret)
		return fail_device(ret, "cannot list recorders");
	if (!json)
		printf("%-16s %-8s %7s %7s  %s\n", "NAME", "STATE", "RING", "MEMORY", "EVENTS");
	while ((ret = perfkeep_device_next_recorder(device, &info)) > 0)
		(json ? print_json : print_line)(device, &info);
	perfkeep_device_close(device);
	return ret ? fail_device(ret, "cannot list recorders") : EXIT_SUCCESS;
}

const struct command command_list = {
	.name = "list",
	.summary = "List the recorders",
	.help = "Usage: perfkeep list [--json]\n"
		"\n"
		"Lists the recorders that you may read, with their state, the size of each CPU's\n"
		"ring, the memory of all their buffers, and their events. NAME@-1 is one that the\n"
		"last boot left in reserved RAM.\n"
		"\n"
		"Example:\n"
		"  perfkeep list --json | jq -r .name\n",
	.capabilities = CAPS_PERFMON,
	.run = run,
};
