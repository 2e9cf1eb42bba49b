#include "contract/health.h"

namespace trainyard::api {

std::string placeOf(const RankStack& stack)
{
    if (stack.frames.empty())
        return stack.program;
    const auto own = std::ranges::find_if(stack.frames, [](const StackFrame& frame) {
        return frame.file.find("/lib/python") == std::string::npos && !frame.file.starts_with("<frozen");
    });
    const StackFrame& frame = own == stack.frames.end() ? stack.frames.front() : *own;
    const std::string place = phrase("%1:%2", std::filesystem::path(frame.file).filename(), frame.line);
    const std::string& innermost = stack.frames.front().function;
    return innermost == "<module>" ? place : phrase("%1 (%2)", place, innermost);
}

} // namespace trainyard::api
