# SPDX-License-Identifier: GPL-2.0
# What tests/abi records must not change. After adding to an interface, run "make abi".

load ../helpers/common

@test "programs built on the recorded library still work with this one" {
	"$TOP/tests/abi/describe" library >"$BATS_TEST_TMPDIR/now"
	abidiff --suppressions "$TOP/tests/abi/ignored.ini" \
		"$TOP/tests/abi/libperfkeep.xml" "$BATS_TEST_TMPDIR/now"
}

@test "constants and the layouts of uapi/ stay, have no holes, and are alike for 32-bit programs" {
	run -0 "$TOP/tests/abi/describe" numbers -m64
	assert_line "perfkeep_log_slot size 256"
	diff "$TOP/tests/abi/numbers.txt" - <<<"$output"
	"$TOP/tests/abi/describe" numbers -m32 | diff - <(echo "$output")
}
