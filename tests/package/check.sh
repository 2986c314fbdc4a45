#!/bin/sh
# Usage: check.sh BUILD_FOLDER HAS_COMMAND
# Installs a build, moves it, then builds and runs a project that knows only the moved copy.
set -eux

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$CMAKE" --install "$1" --prefix "$work/installed"
mv "$work/installed" "$work/moved"
cp -R "$(dirname "$0")/consumer" "$work"
cd "$work"

"$CMAKE" -S consumer -B build -DCMAKE_PREFIX_PATH="$work/moved"
"$CMAKE" --build build
test "$(build/consumer)" = "15 8 3"

if [ "$2" = 1 ]; then
  test "$(echo '{"264", "3LL"}' | moved/bin/gridwalk)" = 15
fi
