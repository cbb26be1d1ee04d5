#include "support/support.h"

#include <samplescope/format.h>

using namespace samplescope;
using namespace samplescope::test;

TEST_CASE("format names are read in any case, with or without the prefix") {
    CHECK(must(parse_format("R8G8B8A8_UNORM_SRGB")) == Format{29});
    CHECK(must(parse_format(" dxgi_format_r16g16b16a16_float ")) == Format{10});
    CHECK(must(parse_format("45")) == Format::d24_unorm_s8_uint);
    CHECK(refusal(parse_format("R8G8B8A8")).message.contains("R8G8B8A8_UNORM"));
}
