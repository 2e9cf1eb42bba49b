#pragma once

#include "support/sandbox.h"

namespace trainyard {

// Runs Python with sklearn_reference.py imported as `reference`.
inline Json withScikitLearn(const Sandbox& box, const std::string& code, const Strings& arguments = {})
{
    return box.python(phrase("import json, sys\nsys.dont_write_bytecode = True\nsys.path.insert(0, "
                             "%1)\nimport sklearn_reference as reference\n",
                             jsonText((sourceFolder() / "tests/workers/training").native())) +
                          code,
                      arguments);
}

// The first place where two values differ by more than rounding; empty if there is none.
inline std::string firstDifference(const Json& actual, const Json& expected, double tolerance = 1e-11)
{
    const Json flat = actual.flatten();
    const Json wanted = expected.flatten();
    for (const auto& [place, value] : wanted.items()) {
        const double reference = decodeNumber(value);
        if (!(std::abs(decodeNumber(member(flat, place)) - reference) <=
              tolerance * std::max(1.0, std::abs(reference))))
            return phrase("%1 is %2, not %3", place, jsonText(member(flat, place)), jsonText(value));
    }
    return flat.size() == wanted.size() ? "" : "the sizes differ";
}

} // namespace trainyard
