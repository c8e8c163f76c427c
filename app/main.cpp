#include "app/command.h"

#include <iostream>

int main(int argc, char** argv)
{
    // Reachable to the end, and never destroyed.
    static auto* const leftovers = new std::vector<std::shared_ptr<const void>>();
    try {
        return static_cast<int>(sweepscope::runCommandLine({argv + 1, argv + argc}, {std::cout, std::cerr, leftovers}));
    } catch (const std::bad_alloc&) {
        std::cerr << "sweepscope: this needs more memory than there is\n";
        return static_cast<int>(sweepscope::ExitStatus::BadInput);
    } catch (const std::exception& error) {
        std::cerr << "sweepscope: " << error.what() << '\n';
        return static_cast<int>(sweepscope::ExitStatus::BadInput);
    }
}
