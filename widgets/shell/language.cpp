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
    const QLocale locale = chosen.isEmpty() ? QLocale::system() : QLocale(chosen);
    const auto load = [&](const QString& catalogue, const QString& folder) {
        auto* translator = new QTranslator(qApp);
        translator->setObjectName(kSetting);
        return translator->load(locale, catalogue, "_", folder) &&
               QCoreApplication::installTranslator(translator);
    };
    // Qt's own texts follow only a language that the window has too.
    if (load("trainyard", ":/translations"))
        load("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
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
