#include "triggers/source_fields.h"

#include "base/clock.h"
#include "base/error.h"
#include "pipeline/triggers/schedule.h"
#include "triggers/form_rows.h"
#include "triggers/trigger_looks.h"

#include <QCheckBox>
#include <QCompleter>
#include <QFileDialog>
#include <QLineEdit>

namespace trainyard {
namespace {

QCompleter* makeZoneCompleter(QObject* parent)
{
    QStringList zones{"UTC"};
    for (const QByteArray& id : QTimeZone::availableTimeZoneIds()) {
        if (id.contains('/'))
            zones << QString::fromUtf8(id);
    }
    auto* completer = new QCompleter(zones, parent);
    completer->setCaseSensitivity(Qt::CaseInsensitive);
    completer->setFilterMode(Qt::MatchContains);
    return completer;
}

QString localZone()
{
    const QString zone = QString::fromUtf8(QTimeZone::systemTimeZoneId());
    return zone.contains('/') && zone != "Etc/UTC" ? zone : QStringLiteral("UTC");
}

} // namespace

std::string typedPath(const QString& text)
{
    const QString path = text.trimmed();
    return (path.startsWith("~/") ? QDir::homePath() + path.mid(1) : path).toStdString();
}

void SourceFields::present(const TriggerKind& kind, const std::map<std::string, Json>& settings)
{
    m_readers.clear();
    m_preview = nullptr;
    QList<QWidget*> rows;
    for (const auto& setting : kind.settings) {
        QWidget* field = makeField(setting, settings.contains(setting.name) ? settings.at(setting.name)
                                                                            : setting.fallback);
        rows << makeFormRow(qs(setting.label), field,
                            setting.type == SettingType::Flag ? QString() : qs(setting.help));
    }
    if (kind.name == "schedule") {
        m_preview = makeParagraph();
        m_preview->setAccessibleName(tr("Next times"));
        rows << makeFormRow(tr("Next times"), m_preview);
    }
    replaceContent(this, makeColumn(rows, 0, Theme::kGap));
    setVisible(!rows.isEmpty());
    preview();
}

QWidget* SourceFields::makeField(const TriggerSetting& setting, const Json& value)
{
    if (setting.type == SettingType::Flag) {
        auto* box = new QCheckBox(withoutMnemonics(qs(setting.help)));
        box->setAccessibleName(qs(setting.label));
        box->setChecked(value == true);
        m_readers[setting.name] = [box] { return box->isChecked(); };
        return box;
    }
    if (setting.type != SettingType::Choice)
        return makeLine(setting, value);
    auto* choices = new ComboBox;
    choices->setAccessibleName(qs(setting.label));
    const QHash<QString, QString> words = {
        {"latest", tr("Run the latest")}, {"all", tr("Run them all")}, {"none", tr("Run none")}};
    for (const auto& choice : setting.choices)
        choices->addItem(words.value(qs(choice), qs(choice)), qs(choice));
    choices->setCurrentIndex(std::max(0, choices->findData(textOf(value))));
    m_readers[setting.name] = [choices] { return choices->currentData().toString().toStdString(); };
    return choices;
}

QWidget* SourceFields::makeLine(const TriggerSetting& setting, const Json& value)
{
    QLineEdit* line = makeTextField(qs(setting.label), textOf(value));
    if (setting.type == SettingType::Zone) {
        line->setCompleter(makeZoneCompleter(line));
        if (line->text().isEmpty())
            line->setText(localZone());
    }
    m_readers[setting.name] = [line, isNumber = setting.type == SettingType::Number] {
        return typedPath(isNumber ? line->text().replace(QLocale().decimalPoint(), ".") : line->text());
    };
    connect(line, &QLineEdit::textChanged, this, &SourceFields::preview);
    if (setting.type != SettingType::Folder)
        return line;
    return makeRow({line, makeIconButton("folder", tr("Choose a folder…"),
                                         [this, line] {
                                             if (const QString folder = QFileDialog::getExistingDirectory(
                                                     this, {}, line->text());
                                                 !folder.isEmpty())
                                                 line->setText(folder);
                                         })},
                   0, 4);
}

std::map<std::string, Json> SourceFields::settings() const
{
    std::map<std::string, Json> values;
    for (const auto& [name, read] : m_readers)
        values[name] = read();
    return values;
}

void SourceFields::preview()
{
    if (!m_preview)
        return;
    Json typed = settings();
    if (plainText(typed.at("cron")).empty()) {
        m_preview->setText(tr("They appear as you type."));
        return;
    }
    try {
        triggerKind("schedule").finish(typed, {});
        m_preview->setText(scheduledLines(Schedule(typed).upcoming(now())));
    } catch (const Error& error) {
        m_preview->setText(error.what());
    }
}

} // namespace trainyard
