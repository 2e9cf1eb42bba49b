#include "editor/parameter_dialog.h"

#include "kit/controls.h"
#include "pipeline/importers/importers.h"

#include <QFormLayout>
#include <QLineEdit>

namespace trainyard {

ParameterDialog::ParameterDialog(const PipelineDocument& document, RunSession& session, QWidget* parent)
    : QDialog(parent)
{
    setWindowTitle(tr("Run with parameters"));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(420);
    auto* fields = new QWidget;
    auto* form = new QFormLayout(fields);
    form->setContentsMargins({});
    std::map<std::string, QLineEdit*> lines;
    for (const auto& [key, value, merged] : document.valueAt({"params"}).entries) {
        auto* line = lines[key.text] = new QLineEdit(
            session.overrides().contains(key.text) ? qs(session.overrides().at(key.text)) : QString());
        line->setPlaceholderText(qs(value.isScalar() ? value.text : flowYaml(value)));
        line->setAccessibleName(qs(key.text));
        form->addRow(makeLabel(qs(key.text)), line);
    }
    QLabel* error = makeParagraph({}, "error");
    QPushButton* run = makeButton(
        tr("Run"),
        [&, this, lines, error] {
            Overrides overrides;
            for (const auto& [name, line] : lines) {
                if (!line->text().isEmpty())
                    overrides[name] = line->text().toStdString();
            }
            if (const Problems problems = readPipeline(document.source(overrides)).problems;
                !problems.empty()) {
                error->setText(qs(problems.front().message));
                return;
            }
            session.startWith(overrides);
            accept();
        },
        "accent");
    QString note =
        lines.empty()
            ? tr("This pipeline has no parameters. The button beside a field in the inspector makes one.")
            : tr("An empty field keeps the file's value. The file is not changed.");
    if (session.isBusy())
        note += ' ' + tr("The present run goes on beside the new one, and stays under Runs.");
    fillWith(this, makeColumn({fields, makeParagraph(note, "help"), error,
                               makeRow({nullptr, makeButton(tr("Cancel"), [this] { reject(); }), run})},
                              Theme::kMargin, Theme::kGap));
    run->setDefault(true);
}

} // namespace trainyard
