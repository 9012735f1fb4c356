# SPDX-License-Identifier: GPL-2.0
# Each file under dist/root/ is installed at the same path from /, with @NAME@ filled in.
# udev, systemd and kmod are told of us in /usr/lib whatever the prefix.

MANDIR ?= $(PREFIX)/share/man

SYSTEM_FILES := $(shell cd dist/root && find . -type f -printf '%P\n')
DKMS_FILES := VERSION $(shell find module uapi \( -name '*.[ch]' -o -name Kbuild \) \
	! -name '*.mod.c' ! -name features.h ! -path '*/probes/*.h')
FILL = sed -e 's|@VERSION@|$(VERSION)|g; s|@BINDIR@|$(BINDIR)|g; s|@LIBDIR@|$(LIBDIR)|g' \
	-e 's|@INCLUDEDIR@|$(INCLUDEDIR)|g'
# Each is marked by a dkms.conf with the version filled in, unlike a user's own copy of the source.
EARLIER_SOURCES = $(dir $(shell grep -ls '^PACKAGE_VERSION="\?[0-9]' \
	$(DESTDIR)$(dir $(DKMSDIR))perfkeep-*/dkms.conf))
SETUP_MODULE := /usr/libexec/perfkeep/setup-module
IF_BOOTED := test ! -d /run/systemd/system ||

# So that "make install" has nothing left to build as root.
all: $O/dist/perfkeep $O/man/made

$O/man/made: $O/perfkeep $(wildcard dist/man/* docs/*.md lib/include/perfkeep/*.h)
	rm -rf $(@D) && dist/man/generate $< $(@D) && touch $@

install: $O/dist/perfkeep $O/man/made
ifeq ($(DESTDIR),)
	test ! -x $(SETUP_MODULE) || $(SETUP_MODULE) forget
endif
	rm -f $(DESTDIR)$(LIBDIR)/$(SONAME).*
	install -D $< $(DESTDIR)$(BINDIR)/perfkeep
	install -D -m 644 $O/$(SONAME) $(DESTDIR)$(LIBDIR)/libperfkeep.so.$(VERSION)
	ln -sf libperfkeep.so.$(VERSION) $(DESTDIR)$(LIBDIR)/$(SONAME)
	ln -sf $(SONAME) $(DESTDIR)$(LIBDIR)/libperfkeep.so
	install -D -m 644 -t $(DESTDIR)$(INCLUDEDIR)/perfkeep lib/include/perfkeep/*.h
	install -D -m 644 -t $(DESTDIR)$(INCLUDEDIR)/linux uapi/linux/*.h
	$(FILL) lib/libperfkeep.pc.in | \
		install -D -m 644 /dev/stdin $(DESTDIR)$(LIBDIR)/pkgconfig/libperfkeep.pc
	@set -e; for n in 1 3 4 5 7; do install -D -m 644 -t $(DESTDIR)$(MANDIR)/man$$n $O/man/*.$$n; done
	@# The module is built from whatever sources are there, so none of an earlier install may stay.
	rm -rf $(DESTDIR)$(DKMSDIR) $(EARLIER_SOURCES)
	$(FILL) dkms.conf | install -D -m 644 /dev/stdin $(DESTDIR)$(DKMSDIR)/dkms.conf
	@set -e; for f in $(DKMS_FILES); do install -D -m 644 $$f $(DESTDIR)$(DKMSDIR)/$$f; done
	@set -e; for f in $(SYSTEM_FILES); do \
		$(FILL) dist/root/$$f | install -D -m $$(test -x dist/root/$$f && echo 755 || echo 644) \
			/dev/stdin $(DESTDIR)/$$f; \
	done
ifeq ($(DESTDIR),)
	ldconfig
	-systemd-sysusers perfkeep.conf
	-systemd-tmpfiles --create perfkeep.conf
	$(IF_BOOTED) systemctl daemon-reload
	$(SETUP_MODULE) install
	-systemctl enable perfkeep
	$(IF_BOOTED) systemctl restart perfkeep
endif

# The store, the group and the files of /etc/perfkeep stay.
uninstall:
ifeq ($(DESTDIR),)
	-$(IF_BOOTED) systemctl stop perfkeep 'perfkeep-respond.*'
	-systemctl disable perfkeep
	-$(IF_BOOTED) test ! -x $(BINDIR)/perfkeep || $(BINDIR)/perfkeep daemon --drain
	test ! -x $(SETUP_MODULE) || $(SETUP_MODULE) remove
	rm -f /var/lib/prometheus/node-exporter/perfkeep.prom
endif
	rm -f $(DESTDIR)$(BINDIR)/perfkeep $(DESTDIR)$(LIBDIR)/libperfkeep.so* \
		$(DESTDIR)$(LIBDIR)/pkgconfig/libperfkeep.pc \
		$(DESTDIR)$(MANDIR)/man?/perfkeep* $(DESTDIR)$(MANDIR)/man3/libperfkeep.3 \
		$(DESTDIR)$(INCLUDEDIR)/linux/perfkeep*.h $(addprefix $(DESTDIR)/,$(SYSTEM_FILES))
	rm -rf $(DESTDIR)$(INCLUDEDIR)/perfkeep $(DESTDIR)$(DKMSDIR) \
		$(DESTDIR)/usr/libexec/perfkeep $(DESTDIR)/usr/share/perfkeep
ifeq ($(DESTDIR),)
	ldconfig
	$(IF_BOOTED) systemctl daemon-reload
endif

# From a copy, since Debian's tools write into the source and beside it.
deb:
	rm -rf $O/deb && mkdir -p $O/deb/perfkeep
	tar -c --exclude=./build --exclude=./$O --exclude=.git --exclude-vcs-ignores . | \
		tar -x -C $O/deb/perfkeep
	cd $O/deb/perfkeep && env -u MAKEFLAGS -u MAKELEVEL -u O dpkg-buildpackage --no-sign
	rm -rf $O/deb/perfkeep
	@ls $O/deb/*.deb

.PHONY: install uninstall deb
