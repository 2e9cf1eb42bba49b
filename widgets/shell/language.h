#pragma once

#include <QCoreApplication>

class QMenu;

namespace trainyard {

// The window's language: the user's choice, or else the system's.
class Language {
    Q_DECLARE_TR_FUNCTIONS(trainyard::Language)

public:
    static constexpr auto kSetting = "language";

    // Call it before any window is made.
    static void install();
    // `changed` is called when the user has chosen another.
    static void addMenu(QMenu& parent, const std::function<void()>& changed);
};

} // namespace trainyard
