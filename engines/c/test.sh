#!/usr/bin/env bash
# Builds the library, installs it in a new folder, and tests that from C, C++ and C#. It needs Linux, gcc, mono and node.
# With --release it does so with the optimised library, which takes several times as long to build.
set -euo pipefail
cd "$(dirname "$0")/../.."
door=engines/c
build=(--quiet --locked --manifest-path "$door/Cargo.toml" "$@")
built=${CARGO_TARGET_DIR:-$door/target}/$([[ ${1:-} == --release ]] && echo release || echo debug)
prefix=$(mktemp -d)
trap 'rm -r "$prefix"' EXIT
# The sanitizer is an unstable flag. Some build scripts watch this variable, so it is the same for both builds.
export RUSTC_BOOTSTRAP=lite RUST_BACKTRACE=0

node "$door/bindings/generate.mjs" --check
cargo build "${build[@]}"
cp "$built"/liblite.{a,so} "$door/include/lite.h" "$prefix"
warnings=(-Wall -Wextra -Werror -pedantic -I"$prefix")
g++ "${warnings[@]}" -fsyntax-only -x c++ "$prefix/lite.h"

echo "the header declares just what the library exports"
diff <(grep -oP '^\w.*\b\Klite_\w+(?=\()' "$prefix/lite.h" | sort) \
    <(nm --dynamic --defined-only --just-symbols "$prefix/liblite.so" | sort)

# readme_example LANGUAGE
readme_example() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/{//!p}" "$door/README.md"; }

echo "the README's examples"
readme_example c >"$prefix/start.c"
gcc -std=c99 "${warnings[@]}" "$prefix/start.c" -L"$prefix" -llite -Wl,-rpath,"$prefix" -o "$prefix/shared"
gcc -std=c99 "${warnings[@]}" "$prefix/start.c" "$prefix/liblite.a" -lm -Wl,--gc-sections -o "$prefix/static"
readme_example csharp >"$prefix/Start.cs"
mcs -warnaserror "$prefix/Start.cs" "$door/csharp/Lite.cs" -out:"$prefix/start.exe"
for output in "$("$prefix/shared")" "$("$prefix/static")" "$(mono "$prefix/start.exe")"; do
    [[ $output == "the crate floats: 0.5 of it is under water" ]] || { echo "it printed: $output" && exit 1; }
done

echo "C#"
mcs -warnaserror "$door/tests/Test.cs" "$door/csharp/Lite.cs" -out:"$prefix/test.exe"
mono "$prefix/test.exe"

echo "C under the address sanitizer"
# This crate is instrumented too, with the generic code that it uses.
cargo rustc "${build[@]}" --crate-type staticlib -- -Zsanitizer=address -Zexternal-clangrt \
    -Cunsafe-allow-abi-mismatch=sanitizer
for test in goldens border overrun; do
    gcc -std=c11 "${warnings[@]}" -ffp-contract=off -fsanitize=address,undefined -fno-sanitize-recover=all \
        "$door/tests/$test.c" "$built/liblite.a" -lm -Wl,--gc-sections -o "$prefix/$test"
done
# The plain library takes the instrumented one's place again.
cargo build "${build[@]}"
node engines/npm/test/level.mjs >"$prefix/level.f32"
"$prefix/goldens" "$prefix/level.f32"
"$prefix/border"
[[ $("$prefix/overrun" 2>&1) == *heap-buffer-overflow* ]] || { echo "the sanitizer missed an overrun" && exit 1; }
