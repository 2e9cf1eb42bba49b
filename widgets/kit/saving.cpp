#include "kit/saving.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <QSaveFile>

namespace trainyard {

QString askWhereToSave(QWidget* parent, QString name, const QString& extension)
{
    static const QRegularExpression unfit(QStringLiteral("[/,%° ]+"));
    const QString ending = extension.isEmpty() ? extension : "." + extension;
    QFileDialog dialog(parent, QCoreApplication::translate("trainyard::Saving", "Save as"),
                       name.replace(unfit, "_") + ending, "*" + ending);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    if (dialog.exec() != QDialog::Accepted)
        return {};
    const QString file = dialog.selectedFiles().front();
    return file.endsWith(ending, Qt::CaseInsensitive) ? file : file + ending;
}

void saveAnswer(EngineLink& engine, QObject* owner, const ApiCall& call, const QString& file,
                const std::function<void(const QString&)>& failed)
{
    engine.perform(
        owner,
        [call, file](EngineClient& client) {
            QSaveFile saved(file);
            if (saved.open(QIODevice::WriteOnly))
                client.stream(call, [&](std::string_view bytes) {
                    return saved.write(QByteArrayView(bytes).toByteArray()) >= 0;
                });
            if (!saved.isOpen() || !saved.commit())
                throw badInput(QCoreApplication::translate("trainyard::Saving", "Cannot write %1: %2")
                                   .arg(file, saved.errorString())
                                   .toStdString());
            return true;
        },
        [failed](const Result<bool>& saved) {
            if (!saved)
                failed(saved.error().what());
        });
}

} // namespace trainyard
