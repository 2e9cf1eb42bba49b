#include "shell/language.h"

#include <QLibraryInfo>
#include <QLocale>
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

QList<std::pair<QString, QString>> Language::choices()
{
    // Each in its own words, for a reader who knows no other.
    return {{{}, tr("As the system")},
            {"en", "English"},
            {"de", "Deutsch (maschinell übersetzt)"},
            {"zh_CN", "简体中文（机器翻译）"}};
}

} // namespace trainyard
