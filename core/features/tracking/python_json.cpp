#include "features/tracking/python_json.h"

#include "base/error.h"

namespace trainyard {

Json parsePythonJson(std::string_view text)
{
    constexpr int kDeepest = 100;
    try {
        return parseJson(quoteNonFiniteWords(text), "It", kDeepest);
    } catch (const Error&) {
        return {};
    }
}

} // namespace trainyard
