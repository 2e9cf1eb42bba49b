#pragma once

#include <QCoreApplication>

#include <functional>

class QWidget;

namespace trainyard {

// The window's own settings, which are the same for every workspace.
class SettingsDialog {
    Q_DECLARE_TR_FUNCTIONS(trainyard::SettingsDialog)

public:
    static constexpr auto kDarkSetting = "dark";

    // `reopen` is called after a change that only a new window can show.
    static void open(QWidget* parent, const std::function<void()>& reopen);
    static void chooseTheme(bool dark);
};

} // namespace trainyard
