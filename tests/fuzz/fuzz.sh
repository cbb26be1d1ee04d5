# The body of `./run fuzz [dds|surface|workspace|all] [SECONDS] [LIBFUZZER_OPTION...]`, sourced by `run`.
# Each corpus grows in build-fuzz/corpus, and an input that fails is left in build-fuzz.
folder=$root/build-fuzz
corpus=$folder/corpus
parsers=("${1:-all}")
[[ ${parsers[0]} != all ]] || parsers=(dds surface workspace)

# Small files of every kind that the program writes, beside real exports.
make_seeds() {
    local program=$root/build/samplescope data=$root/tests/data format samples type
    mkdir -p "$corpus"/{dds,surface,workspace}
    cp "$data"/nvidia-h100/rgba8-4x*.dds "$data"/renderdoc/dds/{rgba8,d24s8}_resolved.dds "$corpus/dds"
    cp "$data"/surface/*.surface "$corpus/surface"
    cp "$root"/tests/fuzz/*.samplescope "$corpus/workspace"
    for format in R8_UINT R16G16B16A16_FLOAT D16_UNORM D24_UNORM_S8_UINT D32_FLOAT_S8X24_UINT; do
        for samples in 1 2 8 16; do
            for type in dds surface; do
                "$program" render showcase --size 27x10 --samples $samples --format $format \
                    -o "$corpus/$type/$format-$samples.$type" >/dev/null
            done
        done
    done
}

# clang uses the compiler's own C++ library and C headers.
gcc_folder=$(dirname "$("$tools/bin/g++" -print-libgcc-file-name)")
sysroot=$("$tools/bin/g++" -print-sysroot)
[[ -f $folder/build.ninja ]] || configure "$root/tests/fuzz" "$folder" "-DCMAKE_CXX_COMPILER=$env/lint/bin/clang++-22" \
    "-DCMAKE_CXX_FLAGS=--gcc-install-dir='$gcc_folder' --sysroot='$sysroot'" \
    "-DCMAKE_EXE_LINKER_FLAGS=-B'$tools/bin' -L'$tools/lib' -Wl,-rpath,'$tools/lib'"
"$tools/bin/ninja" -C "$folder" -j "$(nproc)" "${parsers[@]/#/fuzz_}" >&2
[[ -d $corpus ]] || make_seeds

use_addr2line
for parser in "${parsers[@]}"; do
    "$folder/fuzz_$parser" "$corpus/$parser" "-max_total_time=${2:-600}" -max_len=16384 -timeout=10 \
        -malloc_limit_mb=256 "-artifact_prefix=$folder/$parser-" -print_final_stats=1 "${@:3}"
done
