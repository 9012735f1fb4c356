// SPDX-License-Identifier: GPL-2.0
/* hold_device file|mapping|RECORDER COMMAND...: runs the command while it holds only that. */
#include <err.h>
#include <fcntl.h>
#include <linux/perfkeep.h>
#include <linux/perfkeep_log.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	struct perfkeep_attach attach = { .name = PERFKEEP_ERROR_RECORDER };
	int fd = open(PERFKEEP_DEVICE, O_RDONLY | O_CLOEXEC), status;
	pid_t pid;

	if (argc < 3 || fd < 0)
		err(125, PERFKEEP_DEVICE);
	if (!strcmp(argv[1], "mapping") &&
	    (ioctl(fd, PERFKEEP_IOC_ATTACH, &attach) ||
	     mmap(NULL, PERFKEEP_LOG_SIZE, PROT_READ, MAP_SHARED, fd, 0) == MAP_FAILED ||
	     close(fd)))
		err(125, "mmap");
	if (strcmp(argv[1], "file") != 0 && strcmp(argv[1], "mapping") != 0) {
		snprintf(attach.name, sizeof(attach.name), "%s", argv[1]);
		if (ioctl(fd, PERFKEEP_IOC_ATTACH, &attach))
			err(125, "%s", argv[1]);
	}
	if (posix_spawnp(&pid, argv[2], NULL, NULL, argv + 2, environ) ||
	    waitpid(pid, &status, 0) < 0)
		errx(125, "cannot run %s", argv[2]);
	return WEXITSTATUS(status);
}
