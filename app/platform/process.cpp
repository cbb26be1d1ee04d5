#include "platform/process.h"

#include <csignal>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace samplescope::app {

void prepare_process() {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
#ifdef __GLIBC__
    // Each thread's arena reserves 64 MiB, which uses up a limited address space on a machine with many cores.
    mallopt(M_ARENA_MAX, 2);
#endif
}

}  // namespace samplescope::app
