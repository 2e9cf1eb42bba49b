#include "editor/script_form.h"

#include <QCheckBox>
#include <QLineEdit>

namespace trainyard {
namespace {

// A switch that is on reads as its name.
QString typedIn(const QWidget* control)
{
    if (const auto* box = qobject_cast<const QCheckBox*>(control))
        return box->isChecked() ? box->accessibleName() : QString();
    if (const auto* choices = qobject_cast<const QComboBox*>(control))
        return choices->currentData().toString();
    return static_cast<const QLineEdit*>(control)->text();
}

void showIn(QWidget* control, const QString& text)
{
    if (auto* box = qobject_cast<QCheckBox*>(control)) {
        box->setChecked(!text.isEmpty());
    } else if (auto* choices = qobject_cast<QComboBox*>(control)) {
        if (choices->findData(text) < 0)
            choices->addItem(text, text);
        choices->setCurrentIndex(choices->findData(text));
    } else if (text != typedIn(control)) {
        static_cast<QLineEdit*>(control)->setText(text);
    }
}

} // namespace

ScriptForm::ScriptForm(PipelineDocument& document, RunSession& session, std::string step)
    : m_document(document),
      m_step(std::move(step)),
      m_name(document.problemName(m_step)),
      m_supply(makeButton(tr("Add them"), [this] { supplyNeeds(m_document, m_step, m_needs); })),
      m_install(makeButton(tr("Add to the requirements"), [this] {
          const Step* shown = m_document.pipeline().find(m_step);
          m_document.edit(tr("change %1").arg("requirements"), [&](PipelineEditor& editor) {
              appendToList(editor, m_document, {"steps", m_step, "requirements"},
                           ScriptNeeds::packagesMissingFrom(*shown, m_needs.unknownImports));
          });
      }))
{
    fillWith(this, makeColumn({m_state, m_lacking, m_supply, m_unknown, m_install, m_flags}, 0, 6));
    m_flags->setLayout(new QVBoxLayout);
    m_flags->layout()->setContentsMargins({});
    m_flags->layout()->setSpacing(10);
    connect(&session, &RunSession::changed, this, &ScriptForm::refresh);
    QTimer::singleShot(0, this, &ScriptForm::refresh);
    hide();
}

std::optional<ScriptCall> ScriptForm::call() const
{
    const Step* step =
        m_document.problemName(m_step) == m_name ? m_document.pipeline().find(m_step) : nullptr;
    return step ? scriptCalledBy(*step, m_document.valueAt({"steps", m_step, "run"})) : std::nullopt;
}

void ScriptForm::refresh()
{
    const auto called = call();
    setVisible(called.has_value());
    if (!called)
        return;
    std::error_code absent;
    if (const auto version = std::pair(called->file, fs::last_write_time(called->file, absent));
        std::exchange(m_scanned, version) != version)
        scan(called->file);
    showValues(*called);
    showOffers(*called);
}

void ScriptForm::scan(const fs::path& script)
{
    m_state->setText(tr("Reading %1…").arg(qs(script.filename())));
    m_state->setVisible(m_fields.empty());
    runInBackground(
        this, [script, pipeline = m_document.source().file] { return ScriptNeeds::of(script, pipeline); },
        [this, version = m_scanned](const Result<ScriptNeeds>& needs) {
            if (version != m_scanned)
                return;
            m_state->setVisible(!needs);
            if (!needs) {
                m_state->setText(tr("Its flags cannot be read. %1").arg(needs.error().what()));
                return;
            }
            if (std::exchange(m_needs, *needs).flags != needs->flags)
                buildFields();
            refresh();
        },
        Lane::Waiting);
}

QWidget* ScriptForm::makeControl(const ScriptFlag& flag)
{
    if (flag.isSwitch) {
        auto* box = new QCheckBox(withoutMnemonics(qs(flag.names[0])));
        connect(box, &QCheckBox::clicked, this, &ScriptForm::commit);
        return box;
    }
    if (!flag.choices.empty() && !flag.many) {
        auto* choices = new ComboBox;
        choices->addItem(flag.fallback.empty() ? tr("not set") : tr("default: %1").arg(qs(flag.fallback)),
                         QString());
        for (const auto& choice : flag.choices)
            choices->addItem(qs(choice), qs(choice));
        connect(choices, &QComboBox::activated, this, &ScriptForm::commit);
        return choices;
    }
    auto* line = new QLineEdit;
    line->setPlaceholderText(qs(flag.fallback));
    connect(line, &QLineEdit::editingFinished, this, &ScriptForm::commit);
    return line;
}

void ScriptForm::buildFields()
{
    m_fields.clear();
    qDeleteAll(m_flags->findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
    for (const auto& flag : m_needs.flags) {
        const Field& field = m_fields.emplace_back(
            Field{flag, makeControl(flag), makeParagraph(tr("The script needs a value here."), "error")});
        field.control->setAccessibleName(qs(flag.names[0]));
        field.control->setAccessibleDescription(qs(flag.help));
        QList<QWidget*> parts{field.control, field.error};
        if (!flag.isSwitch)
            parts.prepend(makeRow({makeLabel(qs(flag.names[0])),
                                   makeLabel(flag.required ? tr("required") : QString(), "help"), nullptr}));
        if (!flag.help.empty())
            parts << makeParagraph(qs(flag.help), "help");
        m_flags->layout()->addWidget(makeColumn(parts, 0, 3));
    }
    // Fields that are made late would come last in the order of Tab.
    QWidget* before = m_install;
    for (const auto& field : m_fields)
        setTabOrder(std::exchange(before, field.control), field.control);
}

void ScriptForm::showValues(const ScriptCall& call)
{
    const ScriptArguments arguments(m_needs.flags, call.arguments);
    for (auto& [flag, control, error, shown] : m_fields) {
        const auto values = arguments.valuesOf(flag);
        error->setVisible(flag.required && !values);
        if (control->property("invalid").toBool() == error->isHidden()) {
            control->setProperty("invalid", !error->isHidden());
            style()->polish(control);
        }
        if (typedIn(control) != shown)
            continue;
        shown = !values ? QString()
                        : qs(flag.isSwitch ? flag.names[0]
                             : flag.many   ? commandLineOf(*values)
                                           : join(*values, " "));
        showIn(control, shown);
    }
}

void ScriptForm::showOffers(const ScriptCall& call)
{
    const Step& step = *m_document.pipeline().find(m_step);
    Strings lacking = ScriptNeeds::packagesMissingFrom(step, m_needs.packages);
    for (const fs::path file : m_needs.filesMissingFrom(step, call.file, m_document.source().file))
        lacking.push_back(file.filename());
    const Strings unknown = ScriptNeeds::packagesMissingFrom(step, m_needs.unknownImports);
    m_lacking->setText(tr("The script also uses %1.").arg(qs(shortened(join(lacking), 200))));
    m_unknown->setText(
        tr("It imports %1. Add that only if it is a package of the same name.").arg(qs(join(unknown))));
    const bool editable = !m_document.pipeline().translated;
    for (QWidget* part : QList<QWidget*>{m_lacking, m_supply})
        part->setVisible(editable && !lacking.empty());
    for (QWidget* part : QList<QWidget*>{m_unknown, m_install})
        part->setVisible(editable && !unknown.empty());
}

void ScriptForm::commit()
{
    for (auto& [flag, control, error, shown] : m_fields) {
        const QString typed = typedIn(control);
        auto called = call();
        if (!called || std::exchange(shown, typed) == typed)
            continue;
        std::optional<Strings> values;
        if (!typed.trimmed().isEmpty())
            values = flag.isSwitch ? Strings()
                     : flag.many   ? splitWords(typed.toStdString())
                                   : Strings{typed.toStdString()};
        ScriptArguments arguments(m_needs.flags, called->arguments);
        arguments.set(flag, values);
        called->arguments = arguments.words();
        m_document.edit(tr("change %1").arg(qs(flag.names[0])), [&](PipelineEditor& editor) {
            editor.setValue({"steps", m_step, "run"}, called->run());
        });
    }
}

} // namespace trainyard
