#pragma once

#include "base/error.h"
#include "base/json.h"
#include "base/text.h"

#include <QTest>

namespace trainyard {

// Lets the event loop run until the condition holds. False after a minute.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);
// The message of the exception that the action throws; empty if it throws none.
std::string errorOf(const std::function<void()>& action);

bool checkEqual(const Json& actual, const Json& expected, const char* expression, const char* file, int line);
bool checkContains(const std::string& text, const std::string& part, const char* file, int line);

} // namespace trainyard

// Compares anything that converts to JSON, and prints both sides. Numbers compare by value, whatever their
// type.
#define CHECK_EQUAL(actual, ...)                                                                             \
    do {                                                                                                     \
        if (!trainyard::checkEqual(actual, __VA_ARGS__, #actual, __FILE__, __LINE__))                        \
            return;                                                                                          \
    } while (false)

#define CHECK_CONTAINS(text, part)                                                                           \
    do {                                                                                                     \
        if (!trainyard::checkContains(text, part, __FILE__, __LINE__))                                       \
            return;                                                                                          \
    } while (false)
