#include "support/support.h"

#include <glad/glad.h>

TEST_CASE("a context with compute shaders opens without a display") {
    samplescope::test::use_gl_context();
    CHECK(GLAD_GL_VERSION_4_3 != 0);
}
