#include "editor/template_dialog.h"

#include "editor/pipeline_document.h"
#include "editor/reading_preview.h"
#include "pipeline/model_name.h"
#include "pipeline/yaml_writer.h"

#include <QFileDialog>
#include <QRegularExpression>

namespace trainyard {

TemplateDialog::TemplateDialog(EngineLink& engine, std::string text, QWidget* parent)
    : QDialog(parent),
      m_reading(engine),
      m_text(std::move(text)),
      m_template(PipelineDocument({}, m_text).pipeline())
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("New pipeline"));
    setMinimumWidth(520);
    const bool trains = m_template.find("train") != nullptr;
    m_file->setAccessibleName(trains ? tr("Table") : tr("File"));
    m_file->setPlaceholderText(trains ? tr("A CSV, Parquet or JSON file") : QString());
    m_target->setAccessibleName(tr("Column to predict"));
    m_target->setEditable(true);
    m_name->setAccessibleName(tr("Model's name"));
    m_problem->setAccessibleName(tr("What is missing"));
    QPushButton* browse = makeButton(tr("Choose…"), [this] {
        if (const QString chosen =
                QFileDialog::getOpenFileName(this, m_file->accessibleName(), m_file->text());
            !chosen.isEmpty())
            m_file->setText(chosen);
    });
    QPushButton* start = makeButton(tr("Create and run"), [this] { finish(); }, "accent");
    QWidget* model = makeColumn(
        {makeLabel(m_target->accessibleName()), m_target, makeLabel(m_name->accessibleName()), m_name}, 0,
        Theme::kGap);
    fillWith(this,
             makeColumn({makeLabel(m_file->accessibleName()), makeRow({m_file, browse}), model, m_problem,
                         nullptr, makeRow({nullptr, makeButton(tr("Cancel"), [this] { reject(); }), start})},
                        Theme::kMargin, Theme::kGap));
    model->setVisible(trains);
    m_problem->hide();
    start->setDefault(true);
    m_file->setFocus();
    m_typing.setSingleShot(true);
    m_typing.callOnTimeout(this, &TemplateDialog::readColumns);
    if (trains)
        connect(m_file, &QLineEdit::textChanged, this, [this] { m_typing.start(150); });
}

void TemplateDialog::readColumns()
{
    constexpr std::uint64_t kLargestRead = std::uint64_t{200} << 20U;
    static const QRegularExpression unfit(QStringLiteral("[^A-Za-z0-9_-]+"));
    if (!m_name->isModified()) {
        const QString name = QFileInfo(qs(file())).baseName().replace(unfit, "-");
        m_name->setText(modelNameFault(name.toStdString()) ? qs(m_template.name) : name);
    }
    presentProblem({});
    m_target->clear();
    m_target->lineEdit()->setPlaceholderText(tr("Reading the columns…"));
    m_reading.perform(
        [table = file()](EngineClient& client) {
            return readThroughEngine(client, table, Json::object(), kLargestRead);
        },
        [this](const Result<std::optional<api::TriedReading>>& reading) {
            m_target->lineEdit()->setPlaceholderText(tr("The column's name"));
            if (!reading)
                presentProblem(reading.error().what());
            const auto table = reading ? *reading : std::nullopt;
            const QString typed = m_target->currentText();
            for (const auto& column : table ? table->page.columns : std::vector<api::PreviewColumn>())
                m_target->addItem(qs(column.name));
            // The target usually comes last.
            m_target->setCurrentIndex(m_target->count() - 1);
            if (!typed.isEmpty())
                m_target->setCurrentText(typed);
        });
}

void TemplateDialog::presentProblem(const QString& problem)
{
    m_problem->setText(problem.left(600).remove('`'));
    m_problem->setVisible(!problem.isEmpty());
    resize(width(), std::max(height(), heightForWidth(width())));
}

void TemplateDialog::finish()
{
    const std::string name = m_name->text().trimmed().toStdString();
    const QString target = m_target->currentText();
    try {
        if (std::error_code absent; !fs::exists(file(), absent))
            throw badInput(tr("Choose a file that exists.").toStdString());
        PipelineEditor editor(m_text, PipelineDocument({}, {}).source().file);
        editor.setValue({"steps", m_template.steps.front().id, "with", "path"},
                        yamlText(fs::absolute(file())));
        if (m_template.find("train")) {
            if (target.isEmpty() || (m_target->count() > 0 && m_target->findText(target) < 0))
                throw badInput(tr("Choose one of the table's columns to predict.").toStdString());
            if (const auto fault = modelNameFault(name))
                throw badInput(*fault);
            editor.setValue({"name"}, yamlText(name));
            editor.setValue({"steps", "train", "with", "target"}, yamlText(target.toStdString()));
            editor.setValue({"steps", "gate", "with", "beat"}, yamlText(name + "@champion"));
            editor.setValue({"steps", "register", "with", "name"}, yamlText(name));
        }
        emit filledIn(editor.text());
        accept();
    } catch (const Error& error) {
        presentProblem(error.what());
    }
}

} // namespace trainyard
