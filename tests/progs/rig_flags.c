// SPDX-License-Identifier: GPL-2.0
/* Prints the flags after a CMPXCHG16B, which an emulator may have mixed with an earlier operand. */
#include <stdio.h>

static unsigned __int128 memory;

int main(void)
{
	unsigned long flags;

	/* POPF ends a block of translated code. */
	asm volatile("pushf; popf; add %2, %%rax; cmpxchg16b %1; pushf; pop %0"
		     : "=r"(flags), "+m"(memory)
		     : "r"(0x53c00000UL)
		     : "rax", "rdx", "cc");
	printf("%#lx\n", flags);
	return 0;
}
