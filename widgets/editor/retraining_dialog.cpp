#include "editor/retraining_dialog.h"

#include "client/retraining_requests.h"
#include "kit/controls.h"
#include "kit/text.h"

#include <QFileDialog>
#include <QLineEdit>

namespace trainyard {

RetrainingDialog::RetrainingDialog(EngineLink& engine, QWidget* parent) : QDialog(parent)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Retrain on new files"));
    setMinimumWidth(520);
    const auto field = [](const QString& name, const QString& hint) {
        auto* edit = new QLineEdit;
        edit->setAccessibleName(name);
        edit->setPlaceholderText(hint);
        return edit;
    };
    QLineEdit* folder = field(tr("Folder"), tr("Where the files arrive"));
    QLineEdit* target = field(tr("Column to predict"), {});
    QLineEdit* endpoint = field(tr("Endpoint"), tr("It also names the model"));
    QLineEdit* ignore =
        field(tr("Columns to ignore"), tr("Optional: those that requests will not have, with commas"));
    QLineEdit* webhook = field(tr("Webhook"), tr("Optional: an address in Slack's format, for notices"));
    QLabel* problem = makeParagraph({}, "error");
    problem->hide();
    QPushButton* browse = makeButton(tr("Choose…"), [=, this] {
        if (const QString chosen = QFileDialog::getExistingDirectory(this, tr("Folder"), folder->text());
            !chosen.isEmpty())
            folder->setText(chosen);
    });
    QPushButton* start = makeButton(tr("Set it up"), [] {}, "accent");
    connect(start, &QPushButton::clicked, this, [=, &engine, this] {
        const auto typed = [](const QLineEdit* edit) { return edit->text().trimmed().toStdString(); };
        RetrainingSetup setup{.folder = typed(folder),
                              .target = typed(target),
                              .endpoint = typed(endpoint),
                              .webhook = typed(webhook)};
        for (const QString& column : ignore->text().split(',', Qt::SkipEmptyParts))
            setup.ignore.push_back(column.trimmed().toStdString());
        start->setEnabled(false);
        engine.perform(
            this, [setup](EngineClient& client) { return setUpRetraining(client, setup); },
            [=, this](const Result<RetrainingResult>& result) {
                start->setEnabled(true);
                if (result) {
                    emit made(qs(result->file), qs(result->trigger));
                    accept();
                } else {
                    problem->setText(result.error().what());
                    problem->show();
                }
            });
    });

    QList<QWidget*> parts{
        makeParagraph(tr("Each new file retrains a model. One that beats the champion gets a tenth of the "
                         "requests, and all of them once it has done well there."),
                      "help")};
    for (QLineEdit* edit : {folder, target, endpoint, ignore, webhook})
        parts << makeLabel(edit->accessibleName()) << (edit == folder ? makeRow({edit, browse}) : edit);
    parts << problem << makeRow({nullptr, makeButton(tr("Cancel"), [this] { reject(); }), start});
    fillWith(this, makeColumn(parts, Theme::kMargin, Theme::kGap));
    start->setDefault(true);
}

} // namespace trainyard
