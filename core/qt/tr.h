#pragma once

#include "base/text.h"

#include <QCoreApplication>

namespace trainyard {

// Translated text from code that is not a QObject, with its %1 to %9 filled in.
struct Tr {
    template <typename... Values>
    static std::string tr(const char* source, const Values&... values)
    {
        return phrase(QCoreApplication::translate("trainyard::Tr", source).toStdString(), values...);
    }
};

} // namespace trainyard
