#include "app/command.h"

#include <iostream>

int main(int argc, char** argv)
{
    try {
        return static_cast<int>(sweepscope::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr}));
    } catch (const std::exception& error) {
        std::cerr << "sweepscope: " << error.what() << '\n';
        return static_cast<int>(sweepscope::ExitStatus::BadInput);
    }
}
