#include "model/text/typed_values.h"
#include "model/text/value_text.h"
#include "support/support.h"

namespace samplescope::test {

using namespace app;

TEST_CASE("a rect reads the same however it is typed", "[typed]") {
    for (const char* text : {"13,10,42,31", " 13, 10, 42, 31\r\n", "13 10 42 31", "13;10;42;31", "{13, 10, 42, 31}",
                             "[13,10,42,31]", "(13, 10) (42, 31)", "(13,10),(42,31)", "+13\t010 ,42,\u00a031"}) {
        CAPTURE(text);
        CHECK(must(parse_rect(text)) == Rect{13, 10, 42, 31});
    }
    CHECK(must(parse_point("(\u22123, -4)")) == Point{-3, -4});
}

TEST_CASE("a rect that is not four whole numbers is refused", "[typed]") {
    for (const char* text : {"", "()", "1,2,3", "1,2,3,4,5", "1,,2,3,4", "1,2,3,4,", "1.5,2,3,4", "1,2,3,4px",
                             "1-2-3-4", "0x10,2,3,4", "1,2,3,4294967300"}) {
        CAPTURE(text);
        CHECK(refusal(parse_rect(text)).message.contains("such as 13,10,42,31"));
    }
}

TEST_CASE("sizes, counts and numbers take their usual spellings", "[typed]") {
    for (const char* text : {"1920x1080", "1920 X 1080", "1920\u00d71080", "1920*1080", "1920, 1080"}) {
        CHECK(must(parse_size(text)) == Size{1920, 1080});
    }
    CHECK_FALSE(parse_size("0x10"));
    CHECK(must(parse_sample_count("4X")) == 4);
    CHECK(must(parse_number("1,5")) == 1.5);
    CHECK(must(parse_number(" +2.5e-1")) == 0.25);
    CHECK_FALSE(parse_number("1,000"));
    CHECK_FALSE(parse_number("nan"));
    CHECK(must(parse_points("(-2,-6) (6,-2)")) == std::vector<Point>{{-2, -6}, {6, -2}});
}

TEST_CASE("amounts of memory are read and written in powers of 1024", "[typed]") {
    CHECK(must(parse_byte_size("4096")) == 4096);
    CHECK(must(parse_byte_size("512mb")) == 536'870'912);
    CHECK(must(parse_byte_size("1.5 GiB")) == 1'610'612'736);
    for (const char* text : {"", "G", "-1G", "0", "3 apples", "1e30"}) {
        CHECK_FALSE(parse_byte_size(text));
    }
    CHECK(byte_size_text(512) == "512 B");
    CHECK(byte_size_text(33'177'600) == "31.6 MiB");
}

TEST_CASE("numbers are short, and keep what matters", "[typed]") {
    CHECK(number_text(0.89990234) == "0.8999");
    CHECK(number_text(50) == "50");
    CHECK(number_text(9999.6) == "10000");
    CHECK(number_text(65504) == "65504");
    CHECK(number_text(0.00006) == "6.0e-05");
    const TexelLayout& bgra = format_info(Format::b8g8r8a8_unorm).layout;
    CHECK(code_texts(bgra, {0x80FF0033}) == std::vector<std::string>{"FF", "00", "33", "80"});
    CHECK(value_texts(format_info(Format::r32_uint).layout, {0xF0000001}) == std::vector<std::string>{"4026531841"});
}

}  // namespace samplescope::test
