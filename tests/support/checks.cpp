#include "support/checks.h"

namespace trainyard {

bool eventually(const std::function<bool()>& condition)
{
    bool held = false;
    return QTest::qWaitFor([&] { return held = held || condition(); }, 60'000);
}

std::string errorOf(const std::function<void()>& action)
{
    try {
        action();
    } catch (const std::exception& error) {
        return error.what();
    }
    return {};
}

bool checkEqual(const Json& actual, const Json& expected, const char* expression, const char* file, int line)
{
    const bool equal = actual == expected;
    const std::string sides = equal ? "" : phrase("is %1, expected %2", jsonText(actual), jsonText(expected));
    return QTest::qVerify(equal, expression, sides.c_str(), file, line);
}

bool checkContains(const std::string& text, const std::string& part, const char* file, int line)
{
    return QTest::qVerify(text.find(part) != std::string::npos, part.c_str(), ("is not in: " + text).c_str(),
                          file, line);
}

} // namespace trainyard
