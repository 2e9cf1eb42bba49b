#include "shell/language.h"

#include <QActionGroup>
#include <QLibraryInfo>
#include <QMenu>
#include <QSettings>
#include <QTranslator>

namespace trainyard {

void Language::install()
{
    qDeleteAll(qApp->findChildren<QTranslator*>(kSetting));
    const QString chosen = QSettings().value(kSetting).toString();
    const QStringList wanted = chosen.isEmpty() ? QLocale::system().uiLanguages() : QStringList{chosen};
    const auto load = [](const QLocale& locale, const QString& catalogue, const QString& folder) {
        auto* translator = new QTranslator(qApp);
        translator->setObjectName(kSetting);
        return translator->load(locale, catalogue, "_", folder) &&
               QCoreApplication::installTranslator(translator);
    };
    for (const QString& name : wanted) {
        const QLocale locale(name);
        // English has no catalogue, so Qt would pass over it to the next language.
        if (locale.language() == QLocale::English)
            return;
        // Qt's own texts follow only a language that the window has too.
        if (load(locale, "trainyard", ":/translations")) {
            load(locale, "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
            return;
        }
    }
}

void Language::addMenu(QMenu& parent, const std::function<void()>& changed)
{
    QMenu* menu = parent.addMenu(tr("Language"));
    auto* choices = new QActionGroup(menu);
    const auto offer = [&](const QString& code, const QString& name) {
        QAction* choice = choices->addAction(menu->addAction(name, menu, [=] {
            QSettings().setValue(kSetting, code);
            changed();
        }));
        choice->setCheckable(true);
        choice->setChecked(QSettings().value(kSetting).toString() == code);
    };
    offer({}, tr("As the system"));
    // Each in its own words, for a reader who knows no other.
    offer("en", "English");
    offer("de", "Deutsch (maschinell übersetzt)");
    offer("zh_CN", "简体中文（机器翻译）");
}

} // namespace trainyard
