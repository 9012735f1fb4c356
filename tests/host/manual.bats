# SPDX-License-Identifier: GPL-2.0
# --help, and the man pages and the completion that are made of it.

load ../helpers/common

MAN=$TOP/build/man

commands() {
	perfkeep --help | awk '/^  / { print $1 }'
}

# shown PAGE: its text on one line, as man shows it.
shown() {
	mandoc -Tascii -Owidth=1000 "$MAN/$1" | sed 's/.\x08//g' | tr -s ' \n' ' '
}

# complete_line TEXT: what Tab offers at the end of it, sorted and on one line.
complete_line() {
	bash -c '. /usr/share/bash-completion/bash_completion
		. "$TOP/dist/root/usr/share/bash-completion/completions/perfkeep"
		COMP_LINE=$0 COMP_POINT=${#0}
		read -ra COMP_WORDS <<<"${0//=/ = }"
		[[ $0 != *" " ]] || COMP_WORDS+=("")
		COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
		compopt() { :; }
		_perfkeep "${COMP_WORDS[0]}"
		printf "%s\n" "${COMPREPLY[@]}"' "$1" | LC_ALL=C sort -u | xargs
}

@test "help COMMAND is that command's help" {
	assert_equal "$(perfkeep help boots)" "$(perfkeep boots --help)"
	run -2 perfkeep help boats
}

@test "the help of every command ends with examples of it" {
	for command in $(commands); do
		run -0 perfkeep "$command" --help
		assert_output --regexp $'\nExamples?:\n  .*'"perfkeep $command"
	done
}

@test "each command's man page has every word of its help, in order" {
	for command in $(commands); do
		help=$(perfkeep "$command" --help | sed -E 's/^Usage://; /^Examples?:$/d')
		page=$(shown "perfkeep-$command.1" | sed -E 's/.* SYNOPSIS| DESCRIPTION| EXAMPLES|SEE ALSO .*//g')
		assert_equal "${page% } " "$(tr -s ' \n' ' ' <<<"$help")"
	done
}

@test "every page is sound, and refers only to pages of ours that exist" {
	run -0 --separate-stderr env -C "$TOP" dist/man/generate build/perfkeep "$BATS_TEST_TMPDIR"
	assert_equal "$stderr" ""
	mandoc -Tlint -Werror "$MAN"/*.[1-8]
	for page in $(shown perfkeep.1 | cat - <(shown libperfkeep.3) | grep -oE '[a-z]*perfkeep[-_.a-z]*\([1-8]\)'); do
		page=${page%)}
		assert [ -s "$MAN/${page/(/.}" ]
	done
	assert_regex "$(shown perfkeep.conf.5)" 'hook-timeout Default: 1min Meaning: '
	assert_regex "$(shown perfkeep.4)" 'ENOTTY Unknown request'
}

@test "every call of the library has a page" {
	for call in $(nm -D --defined-only "$TOP/build/libperfkeep.so" | grep -o 'perfkeep_[a-z0-9_]*'); do
		grep -q "$call(" "$MAN/$call.3" || missing+=" $call"
	done
	assert_equal "${missing-}" ""
}

@test "the page for users of rasdaemon and mcelog names only options that exist" {
	grep -oE '`perfkeep [^`]*' "$TOP/docs/migrating.md" >"$BATS_TEST_TMPDIR/uses"
	while read -r _ command words; do
		run -0 perfkeep "$command" --help
		for word in $words; do
			[[ $word != --* ]] || assert_output --partial "$word"
		done
	done <"$BATS_TEST_TMPDIR/uses"
}

@test "bash completes commands, options, their values and files" {
	cd "$BATS_TEST_TMPDIR"
	touch crash.log
	assert_equal "$(complete_line 'perfkeep de')" "decode destroy"
	assert_equal "$(complete_line 'perfkeep errors --su')" --summary
	assert_equal "$(complete_line 'perfkeep boots --')" "--help --json --store"
	assert_equal "$(complete_line 'perfkeep decode --mcg')" "--mcgcap --mcgstatus"
	assert_equal "$(complete_line 'perfkeep errors --severity deferred,f')" deferred,fatal
	assert_equal "$(complete_line 'perfkeep errors --source=e')" edac
	assert_equal "$(complete_line 'perfkeep create p -e cpu-c')" cpu-clock
	assert_equal "$(complete_line 'perfkeep read -i c')" crash.log
	assert_equal "$(complete_line 'perfkeep errors --store=c')" crash.log
	assert_equal "$(complete_line 'perfkeep decode c')" crash.log
	assert_equal "$(complete_line 'perfkeep decode --bank ')" ""
	assert_equal "$(complete_line 'perfkeep nonsense --')" ""
}

@test "bash completes the names that perfkeep list prints" {
	tool=$BATS_TEST_TMPDIR/perfkeep
	printf '%s\n' '#!/bin/sh' '[ "$1" = list ] || exec perfkeep "$@"' \
		'printf "%s\n" "NAME STATE" "mce recording" "sched recording" "sched@-1 frozen"' >"$tool"
	chmod +x "$tool"
	assert_equal "$(complete_line "$tool read ")" "mce sched sched@-1"
	assert_equal "$(complete_line "$tool destroy mce s")" "sched sched@-1"
	assert_equal "$(complete_line "$tool create s")" ""
}
