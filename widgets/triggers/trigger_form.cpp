#include "triggers/trigger_form.h"

#include "base/process.h"
#include "pipeline/importers/importers.h"
#include "pipeline/triggers/trigger.h"
#include "triggers/form_rows.h"
#include "triggers/parameter_rows.h"
#include "triggers/source_fields.h"

#include <QFileDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollArea>

namespace trainyard {
namespace {

void collectFields(const QLayout* layout, QList<QWidget*>& fields)
{
    for (int index = 0; layout && index < layout->count(); ++index) {
        QWidget* widget = layout->itemAt(index)->widget();
        if (const auto* scroller = qobject_cast<QScrollArea*>(widget))
            widget = scroller->widget();
        if (widget && (widget->focusPolicy() & Qt::TabFocus) != 0)
            fields << widget;
        else if (widget)
            collectFields(widget->layout(), fields);
    }
}

} // namespace

TriggerForm::TriggerForm(EngineLink& engine)
    : m_engine(engine),
      m_name(makeTextField(tr("Trigger name"))),
      m_file(makeTextField(tr("Pipeline file"))),
      m_source(new SourceFields),
      m_parameters(new ParameterRows),
      m_searchPath(makeTextField(tr("PATH"))),
      m_save(makeButton(tr("Save the trigger"), [this] { save(); }, "accent"))
{
    m_kind->setAccessibleName(tr("Starts"));
    for (const auto& offered : triggerKinds())
        m_kind->addItem(Theme::icon(qs(offered.icon), Tone::Muted), qs(offered.title), qs(offered.name));
    m_overlap->setAccessibleName(tr("While a run is going"));
    m_overlap->addItem(tr("Wait for it to end"), "queue");
    m_overlap->addItem(tr("Skip the event"), "skip");
    m_overlap->addItem(tr("Start another beside it"), "allow");
    m_error->setAccessibleName(tr("Why it was not saved"));

    QWidget* fields =
        makeColumn({makeFormRow(tr("Name"), m_name),
                    makeFormRow(tr("Pipeline"),
                                makeRow({m_file, makeIconButton("folder", tr("Choose a pipeline…"),
                                                                [this] { choosePipeline(); })},
                                        0, 4),
                                tr("Each run reads the file as it is then.")),
                    makeLabel(tr("EVENT"), "section"), makeFormRow(tr("Starts"), m_kind), m_source,
                    makeLabel(tr("PARAMETERS"), "section"), m_parameters, makeLabel(tr("RUNS"), "section"),
                    makeFormRow(tr("While one is going"), m_overlap),
                    makeFormRow(tr("PATH"), m_searchPath,
                                tr("Where its steps find programs. No other variable is recorded.")),
                    nullptr},
                   Theme::kMargin, Theme::kGap);
    fields->setMaximumWidth(780);
    auto* scroller = new QScrollArea;
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setWidget(fields);

    QWidget* heading = makeColumn(
        {makeRow({m_title, nullptr, makeButton(tr("Cancel"), [this] { emit cancelled(); }), m_save}),
         m_error},
        Theme::kMargin - 4, 4);
    heading->setObjectName("toolbar");
    heading->layout()->setContentsMargins(Theme::kMargin, Theme::kGap, Theme::kMargin, Theme::kGap);
    fillWith(this, makeColumn({heading, scroller}));

    connect(m_kind, &QComboBox::currentIndexChanged, this, &TriggerForm::changeKind);
    connect(m_file, &QLineEdit::editingFinished, this, &TriggerForm::readParameters);
}

void TriggerForm::present(const api::Trigger& trigger)
{
    const api::TriggerDefinition& definition = trigger.definition;
    m_original = trigger;
    m_newId = randomHex(16);
    m_declared = {};
    m_title->setText(trigger.id.empty() ? tr("New trigger") : tr("Edit %1").arg(qs(definition.name)));
    m_name->setText(qs(definition.name));
    m_file->setText(qs(definition.file));
    m_searchPath->setText(qs(definition.searchPath));
    m_searchPath->setCursorPosition(0);
    m_error->hide();
    m_save->setEnabled(true);
    {
        const QSignalBlocker quiet(m_kind);
        m_kind->setCurrentIndex(std::max(0, m_kind->findData(qs(definition.kind))));
    }
    m_parameters->present(m_declared, kind(), {definition.params, definition.pass});
    changeKind();
    readParameters();
    m_name->setFocus();
}

void TriggerForm::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape)
        emit cancelled();
    else
        QWidget::keyPressEvent(event);
}

const TriggerKind& TriggerForm::kind() const
{
    return triggerKind(m_kind->currentData().toString().toStdString());
}

void TriggerForm::changeKind()
{
    const api::TriggerDefinition& original = m_original.definition;
    const api::TriggerDefinition kept = original.kind == kind().name ? original : api::TriggerDefinition();
    m_source->present(kind(), kept.source);
    m_overlap->setCurrentIndex(m_overlap->findData(qs(kept.overlap.value_or(kind().overlap))));
    ParameterChoices chosen = m_parameters->choices();
    chosen.pass = kept.pass;
    m_parameters->present(m_declared, kind(), chosen);
    chainFocus();
}

void TriggerForm::choosePipeline()
{
    const QString file =
        QFileDialog::getOpenFileName(this, {}, m_file->text(), tr("Pipelines (*.yaml *.yml *.json)"));
    if (file.isEmpty())
        return;
    m_file->setText(file);
    readParameters();
}

void TriggerForm::readParameters()
{
    runInBackground(
        this,
        [file = typedPath(m_file->text())] { return readPipeline(loadPipelineFile(file)).pipeline.params; },
        [this, asked = m_file->text()](const Result<Json>& declared) {
            const Json found = declared ? *declared : Json();
            if (asked != m_file->text() || std::exchange(m_declared, found) == found)
                return;
            m_parameters->present(m_declared, kind(), m_parameters->choices());
            chainFocus();
        });
}

// Fields that were made later would otherwise come last.
void TriggerForm::chainFocus()
{
    QList<QWidget*> fields;
    collectFields(layout(), fields);
    std::ranges::rotate(fields, std::ranges::find(fields, m_name));
    for (qsizetype index = 1; index < fields.size(); ++index)
        setTabOrder(fields[index - 1], fields[index]);
}

void TriggerForm::save()
{
    const bool exists = !m_original.id.empty();
    const ParameterChoices chosen = m_parameters->choices();
    api::TriggerDefinition definition{.name = m_name->text().trimmed().toStdString(),
                                      .file = typedPath(m_file->text()),
                                      .kind = kind().name,
                                      .source = m_source->settings(),
                                      .params = chosen.params,
                                      .pass = chosen.pass,
                                      .overlap = m_overlap->currentData().toString().toStdString(),
                                      .searchPath = m_searchPath->text().toStdString()};
    if (exists && definition.file == m_original.definition.file)
        definition.callerFolder = m_original.definition.callerFolder;

    const auto done = [this](const Result<api::Trigger>& trigger) {
        m_save->setEnabled(true);
        m_error->setVisible(!trigger);
        if (trigger)
            emit saved(*trigger);
        else
            m_error->setText(qs(shortened(trigger.error().what(), 800)));
    };
    m_save->setEnabled(false);
    if (exists)
        m_engine.call(this, api::changeTrigger, {m_original.id, definition}, done);
    else
        m_engine.call(this, api::createTrigger, {{definition, m_newId}}, done);
}

} // namespace trainyard
