#!/usr/bin/env bash
# Runs a command, and prints its exit status after all its output.
"$@" 2>&1
echo "exit $?"
