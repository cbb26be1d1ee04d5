#include "cli/command_line.h"
#include "platform/process.h"

int main(int argc, char** argv) {
    samplescope::app::prepare_process();
    return samplescope::app::cli::run_command_line(argc, argv);
}
