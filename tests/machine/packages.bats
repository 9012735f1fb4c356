# SPDX-License-Identifier: GPL-2.0
# The life of the Debian packages on one machine, through all three kernels. Each test goes on from
# the one before.
# rig: --long --kernels 6.1 --timeout 1800

load ../helpers/install

NEXT_VERSION=99.0

setup_file() {
	make_debs "$BATS_FILE_TMPDIR/share/first"
	make_debs "$BATS_FILE_TMPDIR/share/next" $NEXT_VERSION
	start_clean --kernel 6.1 --share "$BATS_FILE_TMPDIR/share"
}

# boot_into KERNEL: and the module must come from the initramfs.
boot_into() {
	machine_reboot
	assert_equal "$(machine_run uname -r)" "$(release "$1")"
	machine_run 'loaded_early; systemctl is-active perfkeep'
}

# upgrade_keeps ADDRESS PACKAGES: with no daemon, an error that only the module has is stored.
upgrade_keeps() {
	machine_run "systemctl disable --now perfkeep; inject $1; wait_for printed $1; ! kept $1"
	run -0 with_compiler "apt install --reinstall $2"
	machine_run "kept $1; ! systemctl is-active perfkeep"
	machine_run systemctl enable --now perfkeep
}

@test "the packages install, and errors are stored at once" {
	run -0 with_compiler 'apt install $SHARE/first/*.deb'
	run -0 machine_run module_status
	assert_output "ok: version $(<"$TOP/VERSION") is loaded"
	machine_run 'inject 0x1000; wait_for kept 0x1000'
	run -0 machine_run stat -c '%U:%G %a' /dev/perfkeep /var/lib/perfkeep
	assert_output $'root:perfkeep 660\nroot:perfkeep 2750'
	machine_run 'cc -xc - $(pkg-config --cflags --libs libperfkeep) -o /tmp/a <<<"
		#include <perfkeep/device.h>
		int main(void) { struct perfkeep_device *d; return perfkeep_device_open(&d); }"; /tmp/a'
}

@test "on 6.1, the module loads from the initramfs, and a fatal error is read after the crash" {
	machine_run perfkeep reserve --write
	boot_into 6.1
	assert_equal "$(machine_run stat -c '%U:%G %a' /dev/perfkeep)" "root:perfkeep 660"
	machine_crash 'sync; inject 0x2000 hw 0xb600000000000151'
	assert_equal "$(machine_run "listed '.addr, .severity, .origin'")" \
		"0x1000 corrected error-log 0x2000 fatal error-log"
	run -0 machine_run perfkeep boots
	assert_line --regexp '^ *-1 .*machine.check'
}

@test "on 6.1, an upgrade of the tool stores unread errors first" {
	upgrade_keeps 0x3000 '$SHARE/first/perfkeep_*.deb'
}

@test "DKMS and the initramfs follow a newer kernel" {
	run -0 with_compiler install_kernel "$(release 6.12)"
	boot_into 6.12
	machine_run shelve "$(release 6.1)"
}

@test "on 6.12, an upgrade stores unread errors, and leaves recorders running until the next boot" {
	machine_run perfkeep create sched -e sched:sched_switch
	upgrade_keeps 0x4000 '$SHARE/next/*.deb'
	run -0 machine_run 'perfkeep stat sched >/dev/null; module_status; dkms status'
	assert_line "note: version $(<"$TOP/VERSION") is loaded, and this program is $NEXT_VERSION"
	assert_line "perfkeep/$NEXT_VERSION, $(release 6.12), x86_64: installed"
	refute_line --partial "perfkeep/$(<"$TOP/VERSION")"

	boot_into 6.12
	assert_equal "$(machine_run module_status)" "ok: version $NEXT_VERSION is loaded"
	assert_equal "$(machine_run perfkeep boots --json | grep -c '"clean"')" 3
}

@test "a kernel that the module does not compile for installs and boots, and perfkeep is degraded" {
	machine_run 'rm /etc/dkms/perfkeep.conf
		sed -i "1i #include <changed.h>" /usr/src/linux-headers-7.3*-common/include/linux/compiler-version.h'
	run -0 machine_run install_kernel "$(release 7.3)"
	assert_line --partial "perfkeep: cannot build the module for $(release 7.3)"
	run -0 machine_run 'grep -q changed.h /var/lib/dkms/perfkeep/*/build/make.log; dpkg --audit'
	assert_output ""

	machine_reboot
	machine_run shelve "$(release 6.12)"
	run -0 machine_run module_status
	assert_line --regexp '^degraded: .*not built for this kernel'
	machine_run 'perfkeep metrics | grep -xF "perfkeep_check_level{check=\"module\"} 3"'
	machine_run 'inject 0x5000; wait_for kept 0x5000'
}

@test "without its headers, status names them; with them, the module is built and loaded" {
	machine_run 'sed -i 1d /usr/src/linux-headers-7.3*-common/include/linux/compiler-version.h
		use_remote_compiler'
	run -0 machine_run 'cd "/lib/modules/$(uname -r)"; mv build away; module_status; mv away build'
	assert_line --partial "apt install linux-headers-$(release 7.3)"

	run -0 with_compiler configure "linux-headers-$(release 7.3)"
	assert_equal "$(machine_run module_status)" "ok: version $NEXT_VERSION is loaded"
	boot_into 7.3
}

@test "on 7.3, an upgrade of the tool stores unread errors first" {
	upgrade_keeps 0x6000 '$SHARE/next/perfkeep_*.deb'
}

@test "removal stores unread errors, unloads the module and keeps the store" {
	machine_run 'systemctl stop perfkeep; inject 0x7000; wait_for printed 0x7000'
	run -0 machine_run apt remove libperfkeep0
	machine_run 'test ! -e /sys/module/perfkeep; test ! -e /usr/bin/perfkeep'
	run -0 machine_run 'dkms status; find /lib/modules/ -name "perfkeep.ko*"
		! lsinitramfs "/boot/initrd.img-$(uname -r)" | grep perfkeep.ko'
	assert_output ""
	run -0 machine_run sql "SELECT group_concat(printf('%x', addr), ' ') FROM errors"
	assert_output "1000 2000 3000 4000 5000 6000 7000"
	# The hooks are configuration files, and stay.
	machine_run '/etc/kernel/postinst.d/dkms-perfkeep "$(uname -r)"'
}

@test "purging leaves nothing but a mount point, and gives the reserved RAM back" {
	machine_run 'mkdir /var/lib/perfkeep/mounted; mount -t tmpfs none /var/lib/perfkeep/mounted'
	run -0 machine_run apt purge perfkeep perfkeep-dkms
	run -0 machine_run 'cd /var/lib; umount perfkeep/mounted; rmdir -p perfkeep/mounted; traces; ! grep memmap /boot/grub/grub.cfg'
	assert_output ""
}
