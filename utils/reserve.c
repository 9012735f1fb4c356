// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <inttypes.h>
#include <perfkeep/reserve.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "size.h"
#include "tool.h"

#define MIB	     (1ULL << 20)
#define DEFAULT_SIZE (4 * MIB)
#define LEAST_SIZE   (3 * MIB)

#define UPDATE_GRUB "/usr/sbin/update-grub"
#define DROP_IN_DIR "/etc/default/grub.d"
#define DROP_IN	    DROP_IN_DIR "/perfkeep.cfg"

struct request {
	uint64_t size, address;
	bool json, write, undo;
};

static const char *parameters(char text[128], const struct request *request, const char *dollar)
{
	uint64_t mib = request->size / MIB;

	snprintf(text, 128, "memmap=%" PRIu64 "M%s%#" PRIx64 " perfkeep.ram=%" PRIu64 "M@%#" PRIx64,
		 mib, dollar, request->address, mib, request->address);
	return text;
}

/* GRUB may be installed and unused, as on Proxmox with systemd-boot. It starts the line so. */
static bool booted_by_grub(void)
{
	FILE *file = fopen("/proc/cmdline", "re");
	char start[sizeof("BOOT_IMAGE=")];
	bool grub = file && fgets(start, sizeof(start), file) && !strcmp(start, "BOOT_IMAGE=");

	if (file)
		fclose(file);
	return grub && !access(UPDATE_GRUB, X_OK);
}

static int update_grub(void)
{
	char *const argv[] = { UPDATE_GRUB, NULL };
	int status, err;
	pid_t pid;

	err = posix_spawn(&pid, UPDATE_GRUB, NULL, NULL, argv, environ);
	if (err)
		return fail("cannot run " UPDATE_GRUB ": %s", strerror(err));
	if (waitpid(pid, &status, 0) < 0 || status)
		return fail(UPDATE_GRUB " failed; mend what it reports, and run it again");
	return EXIT_SUCCESS;
}

/* Whole or not at all: half a line here would break every later update-grub. */
static int write_drop_in(const struct request *request)
{
	char text[128];
	FILE *file;
	bool ok;

	mkdir(DROP_IN_DIR, 0755);
	file = fopen(DROP_IN ".new", "we");
	if (!file)
		return fail("cannot write " DROP_IN ": %s", strerror(errno));
	/* The shell that reads this and GRUB itself each take one backslash off the dollar sign. */
	fprintf(file,
		"# RAM in which perfkeep's error log outlives a reset. Undo: perfkeep reserve --undo\n"
		"GRUB_CMDLINE_LINUX=\"$GRUB_CMDLINE_LINUX %s\"\n",
		parameters(text, request, "\\\\\\$"));
	ok = !fflush(file) && !fsync(fileno(file));
	if (fclose(file) || !ok || rename(DROP_IN ".new", DROP_IN)) {
		fail("cannot write " DROP_IN ": %s", strerror(errno));
		unlink(DROP_IN ".new");
		return EXIT_FAILURE;
	}
	return update_grub();
}

static int remove_drop_in(void)
{
	if (unlink(DROP_IN)) {
		if (errno != ENOENT)
			return fail("cannot remove " DROP_IN ": %s", strerror(errno));
		notice("nothing to undo: there is no " DROP_IN);
		return EXIT_SUCCESS;
	}
	if (update_grub())
		return EXIT_FAILURE;
	notice("removed " DROP_IN "; the RAM is free again after the next boot");
	return EXIT_SUCCESS;
}

static void show(const struct request *request, bool grub)
{
	char text[128];

	parameters(text, request, "$");
	if (request->json) {
		struct json_object *object = json_object_new_object();

		json_add_hex(object, "address", request->address, 1);
		json_add_number(object, "size", request->size);
		json_add_text(object, "parameters", text);
		json_add(object, "written", json_object_new_boolean(grub && request->write));
		json_print(object);
		return;
	}

	printf("Kernel parameters:\n\n    %s\n\n", text);
	if (grub && request->write)
		puts("They are in " DROP_IN ", and take effect at the next boot.\n"
		     "'perfkeep reserve --undo' takes them out.");
	else if (grub)
		puts("Nothing was changed. Run this again with --write to add them to GRUB.");
	else
		puts("GRUB did not start this kernel, so add them to your boot loader's command line:\n\n"
		     "    systemd-boot  add them to /etc/kernel/cmdline, then reinstall the kernel's entry\n"
		     "    Proxmox       add them to /etc/kernel/cmdline, then run 'proxmox-boot-tool refresh'\n"
		     "    others        add them to the entry's arguments, and quote the $ where needed\n\n"
		     "Reboot, and check with 'perfkeep status'.");
}

static int parse(int argc, char **argv, struct request *request)
{
	static const struct option options[] = {
		{ "size", required_argument, NULL, 's' },
		{ "write", no_argument, NULL, 'w' },
		{ "undo", no_argument, NULL, 'u' },
		{ "json", no_argument, NULL, 'j' },
		{},
	};
	bool sized = false;
	int option;

	while ((option = next_option(argc, argv, "", options)) != -1) {
		request->write |= option == 'w';
		request->undo |= option == 'u';
		request->json |= option == 'j';
		sized |= option == 's';
		if (option == 's')
			request->size = size_option("--size", optarg);
	}
	if (request->size < LEAST_SIZE || request->size % MIB)
		return usage_error("--size must be whole megabytes, and 3M or more");
	if (optind < argc)
		return usage_error("unexpected argument '%s'", argv[optind]);
	if (request->write && request->undo)
		return usage_error("--write and --undo exclude each other");
	if (sized && request->undo)
		return usage_error("--size does not go with --undo");
	return 0;
}

static int reserve(int argc, char **argv)
{
	struct request request = { .size = DEFAULT_SIZE };
	bool grub = booted_by_grub();
	char size[SIZE_TEXT_SIZE];
	int ret = parse(argc, argv, &request);

	if (ret || request.undo)
		return ret ?: remove_drop_in();

	ret = perfkeep_reserve_pick(request.size, &request.address);
	if (ret == -EPERM)
		return fail("cannot pick a range: only root may see the memory map; run as root");
	if (ret == -ENOSPC)
		return fail("the firmware's map has no safe room for %s; try a smaller --size",
			    format_size(size, request.size));
	if (ret)
		return fail("cannot read the memory map: %s", strerror(-ret));

	if (request.write && grub && write_drop_in(&request))
		return EXIT_FAILURE;
	show(&request, grub);
	if (request.write && !grub)
		return fail("wrote nothing: --write works with GRUB only");
	return EXIT_SUCCESS;
}

const struct command command_reserve = {
	.name = "reserve",
	.summary = "Set RAM aside, so that the error that kills the machine survives the reset",
	.help = "Usage: perfkeep reserve [--size SIZE] [--write] [--json]\n"
		"       perfkeep reserve --undo\n"
		"\n"
		"Picks a range of RAM and shows the kernel parameters that reserve it.\n"
		"\n"
		"  --size SIZE  4M by default. The error log takes 3M; recorders made with --ram\n"
		"               share the rest.\n"
		"  --write      add them to GRUB, in " DROP_IN "\n"
		"  --undo       take them out again\n"
		"  --json       print JSON\n"
		"\n"
		"Example:\n"
		"  perfkeep reserve --write && reboot\n",
	/* /proc/iomem shows addresses to this capability only. */
	.capabilities = CAP(SYS_ADMIN),
	.run = reserve,
};
