#include "shell/settings_dialog.h"

#include "editor/pipelines_page.h"
#include "kit/dialogs.h"
#include "shell/language.h"
#include "shell/notifier.h"

#include <QCheckBox>
#include <QSettings>

namespace trainyard {

void SettingsDialog::chooseTheme(bool dark)
{
    QSettings().setValue(kDarkSetting, dark);
    if (dark != Theme::instance().isDark())
        Theme::instance().apply(dark);
}

void SettingsDialog::open(QWidget* parent, const std::function<void()>& reopen)
{
    auto* theme = new ComboBox;
    theme->setAccessibleName(tr("Theme"));
    theme->addItems({tr("Light"), tr("Dark")});
    theme->setCurrentIndex(Theme::instance().isDark() ? 1 : 0);
    auto* language = new ComboBox;
    language->setAccessibleName(tr("Language"));
    for (const auto& [code, name] : Language::choices()) {
        language->addItem(name, code);
        if (code == QSettings().value(Language::kSetting).toString())
            language->setCurrentIndex(language->count() - 1);
    }
    const auto switchFor = [](const QString& text, const char* setting) {
        auto* box = new QCheckBox(text);
        box->setChecked(QSettings().value(setting, true).toBool());
        return box;
    };
    QCheckBox* notifies = switchFor(tr("Desktop notifications"), Notifier::kSetting);
    QCheckBox* reopens =
        switchFor(tr("Open the last tabs again at the start"), PipelinesPage::kReopenSetting);
    auto* resets = new QCheckBox(tr("Reset the panes"));
    QWidget* form = makeColumn({makeLabel(theme->accessibleName()), theme,
                                makeLabel(language->accessibleName()), language, notifies, reopens, resets,
                                makeParagraph(tr("For another language or a reset, the window opens "
                                                 "anew. Unsaved edits stay, and runs go on."),
                                              "help")},
                               0, Theme::kGap);
    openDialog(parent, tr("Settings"), form, [=, before = language->currentIndex()] {
        QSettings settings;
        settings.setValue(Language::kSetting, language->currentData());
        settings.setValue(Notifier::kSetting, notifies->isChecked());
        settings.setValue(PipelinesPage::kReopenSetting, reopens->isChecked());
        chooseTheme(theme->currentIndex() == 1);
        if (resets->isChecked()) {
            settings.remove("splitters");
            settings.remove("panes");
        }
        if (resets->isChecked() || language->currentIndex() != before)
            reopen();
    });
}

} // namespace trainyard
