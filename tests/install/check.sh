# `./run test-install` sources this after packaging. It uses the archive outside the checkout, and builds the
# manual's example against the library both ways.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
tar -xzf "$root/build/$release.tar.gz"
prefix="$scratch/moved here"
mv "$release" "$prefix"
program=$prefix/bin/samplescope

check() {
    local claim=$1
    shift
    if ! "$@" >"$scratch/log" 2>&1; then
        cat "$scratch/log"
        echo "FAILED: $claim"
        exit 1
    fi
    echo "passed: $claim"
}

holds_its_parts() {
    ls "$prefix"/share/{applications/samplescope.desktop,icons/hicolor/scalable/apps/samplescope.svg} \
        "$prefix"/share/licenses/samplescope/{imgui,glfw,glad,stb}/*
}

bundles_only_what_it_licenses() {
    local library owner
    for library in "$prefix"/lib*/samplescope/*; do
        owner=$(grep -l "\"lib/${library##*/}\"" "$tools"/conda-meta/*.json | head -1)
        owner=$(basename "${owner%-*-*}")
        [[ " ${shipped_packages[*]} libgcc libstdcxx " == *" $owner "* ]] || { echo "$library is of $owner" && return 1; }
    done
}

resolves_without_the_checkout() {
    cp "$root/tests/data/renderdoc/dds/rgba8_ms4.dds" "$root/tests/data/renderdoc/dds/rgba8_resolved.dds" . &&
        env -i LD_DEBUG=libs "$program" resolve rgba8_ms4.dds --samples 4 -o resolved.dds 2>libraries &&
        ! grep -F -e "$root" -e "$env" libraries &&
        env -i "$program" compare resolved.dds rgba8_resolved.dds --tolerance 1
}

searches_no_current_folder() {
    ! "$tools/bin/readelf" -d "$root/build/samplescope" "$program" | grep -E 'PATH.*(\[:|::|:\])'
}

draws_its_window() (
    use_software_gl
    LD_DEBUG=libs "$program" rgba8_ms4.dds --samples 4 --screenshot window.png 2>libraries &&
        ! grep -F "$tools" libraries &&
        "$program" info window.png
)

# example_works FOLDER [CMAKE_OPTION...]
example_works() (
    configure "$root/docs/example" "$@" -Wno-unused-cli \
        -DCMAKE_DISABLE_FIND_PACKAGE_{imgui,glfw3,Catch2,CLI11}=ON &&
        "$tools/bin/ninja" -C "$1" -j "$(nproc)" &&
        use_software_gl &&
        cd "$1" && ./capture &&
        "$program" info capture.surface | grep -E 'Samples +4' &&
        "$program" explain capture.surface resolved.dds --json | grep '"rule": "average"'
)

check "the archive holds a desktop entry, an icon and licences" holds_its_parts
check "every bundled library has its licence" bundles_only_what_it_licenses
check "the archive resolves a capture, and loads nothing from the checkout" resolves_without_the_checkout
check "no library is searched for in the current folder" searches_no_current_folder
check "the archive draws its window" draws_its_window
check "the example works through find_package" example_works found "-DCMAKE_PREFIX_PATH=$prefix;$tools"
check "the example works through FetchContent of the last commit" example_works fetched \
    "-DSAMPLESCOPE_GIT_URL=file://$root" "-DSAMPLESCOPE_GIT_TAG=$(git -C "$root" rev-parse HEAD)"
