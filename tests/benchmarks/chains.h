#pragma once

#include "base/text.h"

namespace trainyard {

// Chains of ten, one below the other, so that the view is equally full at every size.
inline std::string chains(int steps)
{
    std::string text = "version: 1\nsteps:\n";
    std::string layout = "layout:\n";
    for (int step = 0; step < steps; ++step) {
        text += phrase(
            "  s%1:\n    uses: command\n    inputs: {%2}\n    outputs: {o: file}\n    run: [echo, %1]\n",
            step, step % 10 == 0 ? "" : phrase("i: s%1.o", step - 1));
        layout += phrase("  s%1: [%2, %3]\n", step, step % 10 * 224, step / 10 * 192);
    }
    return text + layout;
}

} // namespace trainyard
