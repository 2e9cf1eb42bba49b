#pragma once

#include <QCoreApplication>

namespace trainyard {

// The window's language: the user's choice, or else the system's.
class Language {
    Q_DECLARE_TR_FUNCTIONS(trainyard::Language)

public:
    static constexpr auto kSetting = "language";

    // Call it before any window is made.
    static void install();
    // The setting's values, each with its name.
    static QList<std::pair<QString, QString>> choices();
};

} // namespace trainyard
