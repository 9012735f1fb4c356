# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
# Turns the options of machine_start into a running QEMU, whose files are in $MACHINE.

declare -gA CPU_MODELS=([intel]=Skylake-Server [amd]=EPYC)
INITRD_MODULES=(virtio_pci virtio_blk virtio_console ext4 9pnet_virtio 9p)

# Only what saves time or bears a slow host; "root" comes first for guest/init's sake.
BOOT_LINE=(root=/dev/vda1 rw init=/sbin/rig-init console=ttyS0 loglevel=5 panic=-1 oops=panic
	fsck.mode=skip mitigations=off cryptomgr.notests no_timer_check tsc=reliable init_on_alloc=0
	rcupdate.rcu_cpu_stall_timeout=240 systemd.show_status=error
	systemd.default_device_timeout_sec=600 systemd.default_timeout_start_sec=600)

# parse_options OPTION...: fills the caller's associative array "option".
parse_options() {
	option=([kernel]=${KERNEL:-$DEFAULT_KERNEL} [cpu]=${CPU:-amd} [smp]=2 [memory]=1024)
	while (($#)); do
		case $1 in
		--kernel | --cpu | --smp | --memory | --share)
			option[${1#--}]=$2
			shift
			;;
		--append | --qemu | --also | --add | --load)
			option[${1#--}]+="$2 "
			shift
			;;
		--systemd | --udev | --icount | --packaged | --aslr | --erst | --uefi | --grub | \
			--no-modules | --no-install | --no-reboot)
			option[${1#--}]=1
			;;
		*)
			say "unknown guest option '$1'"
			return 1
			;;
		esac
		shift
	done
}

# make_initrd KERNEL DIR
make_initrd() {
	local root module n=10

	root=$(kernel_entry "$1")/root
	mkdir -p "$2"/files/{bin,dev,modules,proc,root,sys}
	cp "$(tree)/root/usr/bin/busybox" "$2/files/bin"
	cp "$RIG/guest/initrd-init" "$2/files/init"
	# crc32c is what ext4 asks for by name, in the kernels that do not have it built in.
	for module in $(with_kernel "$1" modprobe -S "$(release "$1")" -qa --show-depends crc32c \
		"${INITRD_MODULES[@]}" |
		awk '$1 == "insmod" && !/crc32c-intel/ && !seen[$2]++ { print $2 }'); do
		cp "$root/usr${module#/usr}" "$2/files/modules/$((n++))-${module##*/}" || return
	done
	(cd "$2/files" && find . | cpio --quiet -o -H newc -R 0:0) >"$2/initrd" && rm -r "$2/files"
}

# initrd KERNEL: prints the path of the rig's initrd.
initrd() {
	local entry

	entry=initrd-$1-$({ kernel_entry "$1" && declare -f make_initrd && echo "${INITRD_MODULES[*]}"; } |
		digest - "$RIG/guest/initrd-init")
	entry=$(cached "$entry" make_initrd "$1") && echo "$entry/initrd"
}

# The second disk: a tar archive of what is under test.
make_payload() {
	local folders=(-C "$BUILD/guest/root" .) name

	[[ ! ${option[no-install]-} ]] ||
		folders=(-C "$BUILD/guest/root" ./opt ./etc/machine-id ./etc/systemd)
	for name in ${option[kernel]} ${option[also]-}; do
		[[ " ${RIG_PREPARED-} " == *" $name "* ]] || "$RIG/prepare" "$name" || return
		[[ ${option[no-modules]-}${option[no-install]-} ]] ||
			folders+=(-C "$BUILD/guest/$name/root" .)
	done
	for name in ${option[add]-}; do
		folders+=(-C "$(realpath "$name")" .)
	done
	locked "$BUILD/guest/lock" tar -cf "$MACHINE/payload" -b 512 --owner=0 --group=0 \
		--numeric-owner "${folders[@]}"
}

# Makes all that lasts from one QEMU to the next.
make_machine() {
	mkdir -p "$MACHINE" "${option[share]:-$MACHINE/share}" && make_payload || return
	[[ ! ${option[share]-} ]] || ln -s "$(realpath "${option[share]}")" "$MACHINE/share"
	[[ ! ${option[uefi]-} ]] || cp /usr/share/OVMF/OVMF_VARS_4M.fd "$MACHINE/uefi-variables"
	mkfifo "$MACHINE"/{agent,monitor}.{in,out}
	qemu-img create -q -f qcow2 -F raw -b "$(tree)/disk.img" "$MACHINE/disk"
}

# Each of the following adds to the caller's array "qemu".

add_processor() {
	local model=${CPU_MODELS[${option[cpu]}]:-${option[cpu]}}

	# See qemu/flags.patch.
	qemu+=(-cpu "$model,check=off${option[packaged]:+,cx16=off}" -m "${option[memory]}")
	if [[ ${option[icount]-} ]]; then
		qemu+=(-smp 1 -icount "shift=0,sleep=off")
	else
		qemu+=(-smp "${option[smp]}")
	fi
	[[ ! ${option[also]-} ]] || qemu+=(-M memory-backend=ram
		-object "memory-backend-file,id=ram,mem-path=ram,size=${option[memory]}M,share=on")
}

add_firmware() {
	[[ ! ${option[erst]-} ]] || qemu+=(-device "acpi-erst,memdev=erst"
		-object "memory-backend-file,id=erst,mem-path=erst,size=0x10000,share=on")
	[[ ! ${option[uefi]-} ]] || qemu+=(
		-drive "if=pflash,format=raw,readonly=on,file=/usr/share/OVMF/OVMF_CODE_4M.fd"
		-drive "if=pflash,format=raw,file=uefi-variables")
	[[ ! ${option[no-reboot]-} ]] || qemu+=(-no-reboot)
}

add_devices() {
	qemu+=(-drive "if=none,id=disk,file=disk,format=qcow2,cache=unsafe"
		-device "virtio-blk-pci,drive=disk,bootindex=1,num-queues=1,addr=0x10"
		-drive "if=none,id=payload,file=payload,format=raw,readonly=on"
		-device "virtio-blk-pci,drive=payload,serial=payload,num-queues=1,addr=0x11"
		-chardev "file,id=console,path=console,append=on" -serial chardev:console
		-chardev "pipe,id=monitor,path=monitor" -mon "monitor,mode=control"
		-device "virtio-serial-pci,max_ports=3,addr=0x12"
		-chardev "pipe,id=agent,path=agent" -device "virtserialport,chardev=agent,nr=1"
		-chardev "socket,id=loop,path=loop,server=on,wait=off" -mon "loop,mode=control"
		-chardev "socket,id=back,path=loop" -device "virtserialport,chardev=back,nr=2"
		-fsdev "local,id=share,path=share/,security_model=none"
		-device "virtio-9p-pci,fsdev=share,mount_tag=share,addr=0x13")
	[[ ! -d ${PERFKEEP_SAMPLES-} ]] || qemu+=(
		-fsdev "local,id=samples,path=$PERFKEEP_SAMPLES,security_model=none,readonly=on"
		-device "virtio-9p-pci,fsdev=samples,mount_tag=samples,addr=0x14")
}

add_kernel() {
	local release line=${BOOT_LINE[*]}

	release=$(release "${option[kernel]}") || return
	line+="${option[systemd]:+ rig.systemd}${option[udev]:+ rig.udev}"
	[[ ! -d ${PERFKEEP_SAMPLES-} ]] || line+=" rig.samples"
	# QEMU translates a program anew for each address that it is loaded at: ten times slower.
	[[ ${option[aslr]-} ]] || line+=" norandmaps"
	# Its idle clock leaps, so a wait for the host's disk can last minutes of the guest's time.
	line+=${option[icount]:+ sysctl.kernel.hung_task_timeout_secs=0}
	line+=${option[append]:+ ${option[append]% }}
	if [[ ${option[grub]-} ]]; then
		line=${line//\$/\\\$}
		qemu+=(-smbios "type=1,version=$release,serial=${line//,/,,}")
	else
		qemu+=(-kernel "$(kernel_entry "${option[kernel]}")/root/boot/vmlinuz-$release"
			-append "$line" -initrd "$(initrd "${option[kernel]}")")
	fi
}

# Starts QEMU, and returns when it has got a slot.
launch_qemu() {
	local qemu=(qemu-system-x86_64) extra

	[[ ${option[packaged]-} ]] || qemu=("$("$RIG/qemu/build")") || return
	qemu+=(-M q35 -accel tcg -nodefaults -display none)
	add_processor
	add_firmware
	add_devices
	add_kernel || return
	read -ra extra <<<"${option[qemu]-}"
	rm -f "$MACHINE"/{pid,ended}
	# bats waits for whoever holds its descriptors.
	(cd "$MACHINE" && setsid -f "$RIG/launch" . "${BATS_ROOT_PID:-$$}" "${qemu[@]}" "${extra[@]}") \
		</dev/null >"$MACHINE/qemu.log" 2>&1 3>&- 4>&-
	until [[ -s $MACHINE/pid || -e $MACHINE/ended ]]; do
		sleep 0.1
	done
}
