#include "editor/inspector.h"

#include "contract/training_steps.h"
#include "editor/folded_form.h"
#include "editor/own_code_form.h"
#include "editor/reading_preview.h"
#include "pipeline/flow_reader.h"
#include "pipeline/images.h"
#include "pipeline/tuning/tune_options.h"
#include "tuning/tune_form.h"

#include <QCoreApplication>
#include <QScrollBar>

#include <algorithm>

namespace trainyard {
namespace {

bool concerns(const std::string& problemField, const FieldEditor& field)
{
    const Strings& path = field.spec().path;
    const std::string own = join({path.begin() + (path[0] == "steps" ? 2 : 0), path.end()}, ".");
    return problemField == own || problemField.starts_with(own + ".");
}

bool isTabStop(const QWidget& widget)
{
    return widget.isVisible() && widget.isEnabled() && (widget.focusPolicy() & Qt::TabFocus) != 0 &&
           !widget.focusProxy();
}

QList<QWidget*> tabStopsIn(const QLayout* layout)
{
    QList<QWidget*> stops;
    for (int place = 0; layout && place < layout->count(); ++place) {
        QLayoutItem* item = layout->itemAt(place);
        if (QWidget* widget = item->widget(); widget && isTabStop(*widget))
            stops << widget;
        else
            stops << tabStopsIn(widget ? widget->layout() : item->layout());
    }
    return stops;
}

} // namespace

Inspector::Inspector(PipelineDocument& document, RunSession& session, LivePreviews& previews)
    : m_document(document), m_session(session), m_previews(previews)
{
    // Forms come and go inside it, since a new parent would style all their fields again.
    setWidget(makeColumn({}));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(240);
    setFocusPolicy(Qt::NoFocus);
    setAccessibleName(tr("Inspector"));
    connect(&session, &RunSession::changed, this, &Inspector::refresh);
    connect(&previews, &LivePreviews::arrived, this, &Inspector::refresh);
    m_building.setInterval(50);
    connect(&m_building, &QTimer::timeout, this, &Inspector::present);
    refresh();
}

void Inspector::setStep(const std::string& step)
{
    if (std::exchange(m_step, step) != step)
        refresh();
}

void Inspector::focusField(const std::string& field)
{
    if (m_building.isActive())
        present();
    const auto found =
        std::ranges::find_if(m_fields, [&](const FieldEditor* editor) { return concerns(field, *editor); });
    QWidget* editor = found == m_fields.end() ? m_fields.value(0) : *found;
    if (m_tuning && TuneForm::concerns(field))
        editor = m_tuning;
    if (editor) {
        m_form->reveal(editor);
        editor->setFocus(Qt::TabFocusReason);
        // Once the new form has been laid out.
        QTimer::singleShot(0, editor, [this, editor] { ensureWidgetVisible(editor->focusProxy(), 0, 120); });
    }
}

bool Inspector::focusNextPrevChild(bool next)
{
    const QList<QWidget*> stops = tabStopsIn(m_form->layout());
    const qsizetype current = stops.indexOf(focusWidget());
    if (current < 0)
        return QScrollArea::focusNextPrevChild(next);
    QWidget* wanted = stops.value(current + (next ? 1 : -1));
    if (wanted)
        ensureWidgetVisible(wanted);
    // From either end, it leaves the form.
    for (QWidget* other = m_form; !wanted;) {
        other = next ? other->nextInFocusChain() : other->previousInFocusChain();
        if (other == m_form)
            return false;
        if (isTabStop(*other) && !isAncestorOf(other) && other->window() == window())
            wanted = other;
    }
    wanted->setFocus(next ? Qt::TabFocusReason : Qt::BacktabFocusReason);
    return true;
}

void Inspector::commitPending()
{
    emit committing();
    for (auto* field : QList(m_fields))
        field->commit();
    if (m_tuning)
        m_tuning->commit();
    if (m_name)
        emit m_name->editingFinished();
}

void Inspector::refresh()
{
    const Step* step = m_document.pipeline().find(m_step);
    const std::string subject =
        step ? phrase("%1 %2", m_document.problemName(step->id), step->uses)
             : join(keysOf(m_document.pipeline().params.get<Json::object_t>()), "\n") + "\n";
    if (std::exchange(m_builtFor, subject) != subject) {
        retireForm();
        m_building.start();
    }
    // An edit of a large pipeline takes a frame of its own, and its form comes in a later one.
    constexpr std::size_t kManySteps = 500;
    if (!m_building.isActive() || !m_form || m_document.pipeline().steps.size() < kManySteps)
        present();
}

void Inspector::present()
{
    if (m_building.isActive()) {
        m_building.stop();
        rebuild();
    }
    const Step* step = m_document.pipeline().find(m_step);

    std::map<const FieldEditor*, QStringList> messages;
    Problems ofTuning;
    Problems problems = m_session.problems();
    // Only a trial on the rows shows a wrong column. A reader shows its own doubts.
    if (step && LivePreviews::canPreview(*step) && step->uses != "table.read" &&
        findPort(step->outputs, "table")) {
        m_previews.at({step->id, "table", true});
        if (const auto found = m_previews.problemOf(step->id))
            problems.push_back(*found);
    }
    for (const auto& problem : problems) {
        if (problem.step != (step ? m_document.problemName(step->id) : ""))
            continue;
        if (m_tuning && TuneForm::concerns(problem.field)) {
            ofTuning.push_back(problem);
            continue;
        }
        const auto field = std::ranges::find_if(
            m_fields, [&](const FieldEditor* editor) { return concerns(problem.field, *editor); });
        messages[field == m_fields.end() ? nullptr : *field] << qs(problem.message);
    }
    if (m_tuning) {
        const YamlNode& tune = m_document.valueAt({"steps", m_step, "tune"});
        m_tuning->present(tune, ofTuning);
        m_form->setNotable(m_tuning, !tune.isNull());
    }
    m_otherProblems->setText(messages[nullptr].join('\n'));
    m_otherProblems->setVisible(!messages[nullptr].isEmpty());
    for (auto* field : m_fields) {
        const Strings& path = field->spec().path;
        // The canvas shows the wires.
        const bool isInput = path.size() > 2 && path[2] == "inputs";
        m_form->setNotable(field,
                           !messages[field].isEmpty() || (!isInput && !m_document.valueAt(path).isNull()));
        if (isInput && path.size() == 4)
            field->setChoices(outputsThatFit({path[1], path[3]}));
        if (step && field->picksColumns())
            field->setColumns(columnsFor(*step, path.back(), m_previews));
        field->refresh(messages[field].join('\n'));
    }
    if (!m_form->isHidden())
        return;
    // A new form is shown with all its fields and room for them, or the next frame would squeeze it.
    m_form->show();
    QEvent request(QEvent::LayoutRequest);
    QCoreApplication::sendEvent(this, &request);
}

void Inspector::retireForm()
{
    for (auto* field : std::exchange(m_fields, {}))
        field->retire();
    for (auto* line : m_form ? m_form->findChildren<QLineEdit*>() : QList<QLineEdit*>())
        line->blockSignals(true);
    m_name = nullptr;
    if (TuneForm* old = std::exchange(m_tuning, nullptr))
        old->blockSignals(true);
}

void Inspector::rebuild()
{
    // This may be running inside a signal of the old form.
    if (m_form) {
        m_form->hide();
        m_form->deleteLater();
    }
    m_form = new FoldedForm;
    m_otherProblems = makeParagraph({}, "error");
    if (const Step* step = m_document.pipeline().find(m_step))
        buildStepForm(*step);
    else
        buildPipelineForm();
    m_form->hide();
    widget()->layout()->addWidget(m_form);
    verticalScrollBar()->setValue(0);
}

void Inspector::buildStepForm(const Step& step)
{
    auto* name = m_name = new QLineEdit(qs(step.id));
    name->setProperty("role", "title");
    name->setAccessibleName(tr("Step name"));
    connect(name, &QLineEdit::editingFinished, this, [this, name, id = step.id] {
        const std::string wanted = name->text().trimmed().toStdString();
        name->setText(qs(id));
        if (wanted != id)
            emit renameWanted(id, wanted);
    });
    m_form->addHeading(name);
    m_form->addHeading(makeParagraph(step.type ? tr("%1: %2").arg(qs(step.uses), qs(step.type->summary))
                                               : tr("This step is kept as it is written."),
                                     "muted"));
    m_form->addHeading(m_otherProblems);
    name->setReadOnly(isBoundary(step) || m_document.pipeline().translated);
    if (!step.type)
        return;
    if (isBoundary(step)) {
        if (step.type->namedInputs)
            addPlain(step.id, "inputs", OptionKind::Text, FieldForm::MapLines,
                     tr("Drag a wire here, or write NAME: STEP.PORT."));
        return;
    }
    m_form->addSearch();
    if (step.group)
        addGroupFields(step.id);

    const auto at = [&](const std::string& key) { return Strings{"steps", step.id, key}; };
    if (step.type->runner == Runner::Command)
        m_form->addHeading(makeOwnCodeForm(m_document, m_session, step, *this));
    addStepOptions(step);
    if (step.uses == "command") {
        addPlain(step.id, "run", OptionKind::Texts, FieldForm::CommandLine,
                 tr("The command line. ${{ inputs.NAME }} and ${{ outputs.NAME }} give paths."));
        addPlain(step.id, "code", OptionKind::Path, FieldForm::Arguments,
                 tr("The files and folders that the program needs. It sees no others."));
        addPlain(step.id, "outputs", OptionKind::Text, FieldForm::MapLines,
                 tr("Each with its type: %1.").arg(qs(join(outputTypeNames()))));
        addPlain(step.id, "env", OptionKind::Text, FieldForm::MapLines, tr("Environment variables."));
        addPlain(step.id, "image", OptionKind::Text, FieldForm::Text,
                 tr("A container image to run in, or one of: %1.").arg(qs(join(keysOf(readyMadeImages())))));
    }
    if (step.type->runner == Runner::Command || isRecipe(step.uses)) {
        addPlain(step.id, "requirements", OptionKind::Texts, FieldForm::Arguments,
                 tr("Python packages, one on each line, or a requirements.txt, pyproject.toml or uv.lock."));
        addPlain(step.id, "secrets", OptionKind::Text, FieldForm::MapLines,
                 tr("VARIABLE: NAME, for a secret that was set with trainyard secrets set."));
    }
    if (canBeTuned(*step.type))
        addTuning(step);
    if (step.type->namedInputs || !step.type->inputs.empty())
        m_form->addSection("inputs", tr("INPUTS"));
    if (step.type->namedInputs)
        addPlain(step.id, "inputs", OptionKind::Text, FieldForm::MapLines,
                 tr("Drag a wire to the step, or write NAME: STEP.PORT."));
    for (const auto& port : step.type->inputs)
        addField({{"steps", step.id, "inputs", port.name},
                  {.name = port.name, .kind = OptionKind::Choice, .required = !port.optional},
                  FieldForm::Text,
                  false});
    addOrderFields(step.id);
    if (step.type->runner != Runner::Engine && step.type->runner != Runner::Flow) {
        m_form->addSection("compute", tr("COMPUTE"));
        auto compute = computeOptions();
        std::erase_if(compute, [&](const Option& option) {
            if (isRecipe(step.uses))
                return contains(Strings{"strategy", "servers", "asynchronous"}, option.name);
            return !step.type->distributed &&
                   (contains(Strings{"workers", "nodes", "strategy", "servers", "asynchronous"},
                             option.name) ||
                    (!step.type->usesGpu && option.name.starts_with("gpu")));
        });
        addOptions(at("compute"), compute);
        if (step.uses == "command")
            addField(
                {{"steps", step.id, "compute", "pools"},
                 {"pools", OptionKind::Text,
                  tr("In place of workers: primary, workers, servers and evaluator, each with its count.")
                      .toStdString()},
                 FieldForm::MapLines,
                 false});
        m_form->addSection("policy", tr("FAILURES AND CACHING"));
        auto policy = policyOptions();
        std::erase_if(policy, [](const Option& option) { return option.name == "always"; });
        addOptions({"steps", step.id}, policy);
    }
}

void Inspector::addPlain(const std::string& id, const std::string& key, OptionKind kind, FieldForm form,
                         const QString& help)
{
    addField({{"steps", id, key}, {key, kind, help.toStdString()}, form, false});
}

void Inspector::addGroupFields(const std::string& id)
{
    addField({{"steps", id, "for_each"},
              {"for_each", OptionKind::Data,
               tr("A list such as [1, 2], ${{ steps.STEP.PORT }} for a list that a step gives, or ${{ "
                  "inputs.PORT }} for a list of files. Its steps see ${{ item }}.")
                   .toStdString()},
              FieldForm::Yaml});
    addOptions({"steps", id}, {parallelismOption()});
    addPlain(id, "with", OptionKind::Text, FieldForm::MapLines,
             tr("Values that its steps see as ${{ params.NAME }}."));
}

void Inspector::addOrderFields(const std::string& id)
{
    m_form->addSection("order", tr("WHEN IT RUNS"));
    addPlain(id, "if", OptionKind::Text, FieldForm::Text,
             tr("Skipped unless this holds, as in steps.count.rows > 100 && params.mode == 'full'."));
    addPlain(id, "after", OptionKind::Texts, FieldForm::CommaList,
             tr("Steps to wait for, besides those that feed it."));
    addOptions({"steps", id}, {*std::ranges::find(policyOptions(), "always", &Option::name)});
}

void Inspector::buildPipelineForm()
{
    m_form->addHeading(makeLabel(tr("Pipeline"), "title"));
    m_form->addHeading(makeParagraph(tr("Select a step to edit it."), "muted"));
    m_form->addHeading(m_otherProblems);
    addField({{"name"},
              {"name", OptionKind::Text, tr("What its runs are listed under.").toStdString()},
              FieldForm::Text,
              false});
    m_form->addHeading(makeLabel(tr("PARAMETERS"), "section"));
    for (const auto& entry : m_document.valueAt({"params"}).entries)
        addField({{"params", entry.key.text}, {entry.key.text}, FieldForm::Yaml, false});

    auto* added = new QLineEdit;
    added->setPlaceholderText(tr("New parameter"));
    added->setAccessibleName(added->placeholderText());
    connect(added, &QLineEdit::returnPressed, this, [this, added] {
        const std::string name = added->text().trimmed().toStdString();
        const auto refusal = m_document.edit(tr("add a parameter"),
                                             [&](PipelineEditor& editor) { editor.addParameter(name); });
        m_otherProblems->setText(refusal.value_or(QString()));
        m_otherProblems->setVisible(refusal.has_value());
        if (!refusal)
            focusField("params." + name);
    });
    if (m_document.pipeline().translated) {
        delete added;
        return;
    }
    m_form->addHeading(added);
    m_form->addHeading(makeParagraph(tr("A step uses one as ${{ params.NAME }}, and each run can give it "
                                        "another value. Empty one to remove it."),
                                     "help"));
}

void Inspector::addTuning(const Step& step)
{
    m_form->addSection("tuning", tr("TUNING"));
    m_form->addField(m_tuning = new TuneForm(*step.type), "tune " + tr("TUNING"));
    connect(m_tuning, &TuneForm::edited, this, [this, id = step.id](Strings path, const YamlNode& value) {
        path.insert(path.begin(), {"steps", id});
        const auto change = [&](PipelineEditor& editor) { editor.setValue(path, value); };
        if (const auto refusal = m_document.edit(tr("change the tuning"), change)) {
            m_otherProblems->setText(*refusal);
            m_otherProblems->show();
        }
    });
}

void Inspector::addStepOptions(const Step& step)
{
    const Strings path{"steps", step.id, "with"};
    std::vector<Option> others;
    for (const auto& option : step.type->options) {
        if (!step.type->common.empty() && !contains(step.type->common, option.name)) {
            others.push_back(option);
            continue;
        }
        addOptions(path, {option});
        if (step.uses == "table.read" && option.name == "path") {
            auto* preview = new ReadingPreview(m_document, m_session, step.id);
            connect(preview, &ReadingPreview::fieldWanted, this, &Inspector::focusField);
            m_form->addField(preview, qs(option.name));
        }
    }
    if (!others.empty())
        m_form->addSection("more", tr("MORE OPTIONS"));
    addOptions(path, others);
}

void Inspector::addField(FieldSpec spec)
{
    // Nothing can be filled in there, so only what is set is worth the room.
    if (m_document.pipeline().translated && spec.path[0] == "steps" && m_document.valueAt(spec.path).isNull())
        return;
    spec.parameterisable = spec.parameterisable && !m_document.pipeline().translated;
    m_fields << new FieldEditor(m_document, std::move(spec));
    const FieldSpec& added = m_fields.last()->spec();
    m_form->addField(m_fields.last(), qs(added.option.name + " " + added.option.help));
    if (!m_form->isAddingFolded())
        m_fields.last()->build();
}

void Inspector::addOptions(const Strings& path, const std::vector<Option>& options)
{
    for (const auto& option : options) {
        FieldSpec spec{path, option, formOf(option.kind), !isSql(option.kind)};
        spec.path.push_back(option.name);
        addField(std::move(spec));
    }
}

Strings Inspector::outputsThatFit(const PortRef& input) const
{
    const ConnectionChecker judge(m_document.pipeline(), input);
    Strings outputs;
    for (const auto& step : m_document.pipeline().steps) {
        for (const auto& port : step.outputs) {
            if (const PortRef output{step.id, port.name, true}; !judge.fault(output))
                outputs.push_back(output.text());
        }
    }
    return outputs;
}

} // namespace trainyard
