#!/usr/bin/env bash
# %check-rule: tests the rule that the test's file is named after.
# check-rule.sh TEST TEMPORARY LLC [llc options]
set -euxo pipefail

test=$1 out=$2
shift 2
rule=$(basename "${test%.*}")

# With the rule, the code is as the test says, and a remark tells of it.
"$@" "$test" -o "$out.s" -pass-remarks-output="$out.yaml"
FileCheck "$test" <"$out.s"
grep -q "^Name: *$rule\$" "$out.yaml"
"$@" "$test" -filetype=obj -o "$out.o"

# It is an optimization, and so leaves alone a function that asks for none.
opt -passes=forceattrs -force-attribute=noinline -force-attribute=optnone "$test" |
  "$@" -o /dev/null -pass-remarks-output="$out.optnone.yaml"
not grep "^Name: *$rule\$" "$out.optnone.yaml"

"$@" "$test" -o "$out.off.s" -quadrille-disable-rule="$rule"
if FileCheck "$test" <"$out.off.s" 2>/dev/null; then
  echo "The checks pass without $rule too" >&2
  exit 1
fi
