#include "editor/field_editor.h"

#include "editor/sql_highlighter.h"

#include <QAbstractTextDocumentLayout>
#include <QFileDialog>
#include <QMenu>
#include <QShortcut>
#include <QStyle>

#include <algorithm>

namespace trainyard {

FieldEditor::FieldEditor(PipelineDocument& document, FieldSpec spec)
    : m_document(document), m_spec(std::move(spec))
{
    const Option& option = m_spec.option;
    QWidget* control = makeControl();
    control->setAccessibleName(qs(option.name));
    control->setAccessibleDescription(qs(option.help));
    setFocusProxy(control);
    if (document.pipeline().translated)
        control->setProperty(m_choices ? "enabled" : "readOnly", m_choices == nullptr);

    m_pause.setSingleShot(true);
    m_pause.setInterval(700);
    connect(&m_pause, &QTimer::timeout, this, &FieldEditor::commit);

    QList<QWidget*> heading{makeLabel(qs(option.name))};
    if (option.required)
        heading << makeLabel(tr("required"), "help");
    heading << nullptr;
    if (option.kind == OptionKind::Path || picksColumns()) {
        auto* button =
            picksColumns()
                ? makeIconButton("table.read", tr("Pick columns (Alt+Down)"), [this] { pickColumn(); })
                : makeIconButton("folder", tr("Choose a file (Alt+Down)"), [this] { browse(); });
        button->setFocusPolicy(Qt::NoFocus);
        connect(new QShortcut(Qt::ALT | Qt::Key_Down, control, nullptr, nullptr, Qt::WidgetShortcut),
                &QShortcut::activated, button, &QToolButton::click);
        control = makeRow({control, button}, 0, 2);
    }
    if (m_spec.parameterisable) {
        heading << (m_parameter = makeIconButton("parameter", {}, [this] { toggleParameter(); }));
        m_parameter->setCheckable(true);
        m_parameter->setFocusPolicy(Qt::NoFocus);
        m_parameter->setFixedSize(24, 20);
        m_parameter->setStyleSheet("padding: 0");
        connect(new QShortcut(Qt::ALT | Qt::Key_P, this, nullptr, nullptr, Qt::WidgetWithChildrenShortcut),
                &QShortcut::activated, m_parameter, &QToolButton::click);
    }
    QLabel* help = makeParagraph(qs(option.help).remove('`'), "help");
    fillWith(this, makeColumn({makeRow(heading), control, m_error, help}, 0, 3));
    help->setVisible(!option.help.empty());
    m_error->hide();
}

QWidget* FieldEditor::makeControl()
{
    const Option& option = m_spec.option;
    const FieldForm form = m_spec.form;
    const QString fallback = qs(fieldText(form, yamlFrom(option.fallback)));
    if (option.kind == OptionKind::Boolean)
        m_spec.option.choices = {"true", "false"};
    if (option.kind == OptionKind::Boolean || option.kind == OptionKind::Choice) {
        m_choices = new ComboBox;
        m_choices->addItem(fallback.isEmpty() ? tr("not set") : tr("default: %1").arg(fallback), QString());
        connect(m_choices, &QComboBox::activated, this, &FieldEditor::commit);
        return m_choices;
    }
    if (form == FieldForm::Lines || form == FieldForm::Arguments || form == FieldForm::MapLines ||
        form == FieldForm::CommandLine || form == FieldForm::Sql) {
        m_area = new QPlainTextEdit;
        m_area->setFont(Theme::codeFont());
        m_area->setTabChangesFocus(true);
        m_area->setPlaceholderText(form == FieldForm::Sql ? tr("SELECT …")
                                   : form == FieldForm::CommandLine
                                       ? QStringLiteral("python3 train.py --epochs 3")
                                   : form == FieldForm::MapLines ? tr("name: value")
                                                                 : tr("one to a line"));
        m_area->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        m_area->installEventFilter(this);
        connect(m_area, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
        if (form == FieldForm::Sql)
            new SqlHighlighter(m_area->document());
        const auto fitHeight = [this, least = form == FieldForm::Sql ? 6 : 1] {
            m_area->setFixedHeight(
                std::clamp(static_cast<int>(m_area->document()->size().height()), least, 16) *
                    m_area->fontMetrics().lineSpacing() +
                20);
        };
        connect(m_area->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
                fitHeight);
        fitHeight();
        return m_area;
    }
    m_line = new QLineEdit;
    m_line->setPlaceholderText(fallback);
    connect(m_line, &QLineEdit::textEdited, &m_pause, qOverload<>(&QTimer::start));
    connect(m_line, &QLineEdit::editingFinished, this, &FieldEditor::commit);
    return m_line;
}

bool FieldEditor::picksColumns() const
{
    const OptionKind kind = m_spec.option.kind;
    return kind == OptionKind::Column || kind == OptionKind::Columns ||
           (formOf(kind) == FieldForm::MapLines && kind != OptionKind::NumberByClass);
}

QString FieldEditor::typedText() const
{
    return m_line ? m_line->text() : m_area ? m_area->toPlainText() : m_choices->currentData().toString();
}

void FieldEditor::showText(const QString& text)
{
    if (m_choices) {
        Strings choices = m_spec.option.choices;
        if (!text.isEmpty() && !contains(choices, text.toStdString()))
            choices.push_back(text.toStdString());
        while (m_choices->count() > 1)
            m_choices->removeItem(m_choices->count() - 1);
        for (const auto& choice : choices)
            m_choices->addItem(qs(choice), qs(choice));
        m_choices->setCurrentIndex(text.isEmpty() ? 0 : m_choices->findData(text));
    } else if (text != typedText() && m_line) {
        m_line->setText(text);
    } else if (text != typedText()) {
        m_area->setPlainText(text);
    }
}

void FieldEditor::showError(const QString& text)
{
    // The help stands right below, so a message need not repeat it.
    m_error->setText(qs(m_spec.option.help.empty() ? text.toStdString()
                                                   : replaced(text.toStdString(), m_spec.option.help, ""))
                         .remove('`'));
    m_error->setVisible(!text.isEmpty());
    if (QWidget* control = focusProxy(); control->property("invalid").toBool() == text.isEmpty()) {
        control->setProperty("invalid", !text.isEmpty());
        style()->polish(control);
    }
}

void FieldEditor::refresh(const QString& problems)
{
    const YamlNode& value = m_document.valueAt(m_spec.path);
    if (m_parameter) {
        const auto parameter = soleParameter(value);
        const QString current =
            parameter ? qs(flowYaml(m_document.valueAt({"params", *parameter}))) : QString();
        m_parameter->setChecked(parameter.has_value());
        m_parameter->setAccessibleName(
            parameter ? tr("Use the parameter's value, %1, in its place (Alt+P)").arg(current)
                      : tr("Make this a pipeline parameter (Alt+P)"));
        m_parameter->setToolTip(plainTip(m_parameter->accessibleName()));
    }
    if (const Strings& path = m_spec.path; m_line && path.size() == 4 && path[2] == "with") {
        const bool tuned = !m_document.valueAt({"steps", path[1], "tune", "space", path[3]}).isNull();
        m_line->setPlaceholderText(tuned ? tr("chosen by tuning")
                                         : qs(fieldText(m_spec.form, yamlFrom(m_spec.option.fallback))));
    }
    if (typedText() != m_shown || (m_choices && m_choices->view()->isVisible()))
        return;
    // Text that means the same is left as it was typed, with its cursor.
    if (m_choices || flowYaml(fieldValue(m_spec.form, m_shown.toStdString())) != flowYaml(value))
        showText(qs(fieldText(m_spec.form, value)));
    m_shown = typedText();
    showError(problems);
}

void FieldEditor::commit()
{
    const QString typed = typedText();
    // Emptying a parameter removes it, field and all, so that waits until the field is left.
    const bool midway = sender() == &m_pause && m_spec.path[0] == "params" && typed.trimmed().isEmpty();
    if (m_retired || typed == m_shown || midway)
        return;
    const QString before = std::exchange(m_shown, typed);
    const auto refusal =
        m_document.edit(tr("change %1").arg(qs(m_spec.option.name)), [&](PipelineEditor& editor) {
            editor.setValue(m_spec.path, fieldValue(m_spec.form, typed.toStdString()));
        });
    if (refusal) {
        // What was typed stays in the field, to be corrected.
        m_shown = before;
        showError(*refusal);
    }
}

bool FieldEditor::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::FocusOut)
        commit();
    return QWidget::eventFilter(watched, event);
}

void FieldEditor::toggleParameter()
{
    commit();
    const auto parameter = soleParameter(m_document.valueAt(m_spec.path));
    const auto refusal = m_document.edit(
        parameter ? tr("use a parameter's value") : tr("make a parameter"), [&](PipelineEditor& editor) {
            if (parameter)
                editor.setValue(m_spec.path, m_document.valueAt({"params", *parameter}));
            else
                editor.makeParameter(m_spec.path, yamlFrom(m_spec.option.fallback));
        });
    if (refusal)
        refresh(*refusal);
}

void FieldEditor::browse()
{
    const fs::path file = m_document.source().file;
    auto* dialog = new QFileDialog(this, tr("Choose a file"),
                                   m_document.file().empty() ? QDir::homePath() : qs(file.parent_path()));
    dialog->setFileMode(QFileDialog::ExistingFile);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QFileDialog::fileSelected, this, [this, file](const QString& chosen) {
        const QString path = qs(pathWrittenIn(file, chosen.toStdString()));
        showText(m_area ? (typedText() + '\n' + path).trimmed() : path);
        commit();
    });
    dialog->open();
}

void FieldEditor::pickColumn()
{
    commit();
    const YamlNode value = m_document.valueAt(m_spec.path);
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_columns.names.isEmpty())
        menu->addAction(withoutMnemonics(m_columns.whyNone))->setEnabled(false);
    for (const QString& name : m_columns.names) {
        YamlNode list =
            value.isList() ? value : yamlList(value.isNull() ? std::vector<YamlNode>() : std::vector{value});
        const bool chosen =
            std::erase_if(list.items, [&](const YamlNode& item) { return qs(item.text) == name; }) > 0;
        if (!chosen)
            list.items.push_back(yamlText(name.toStdString()));
        QAction* action = menu->addAction(withoutMnemonics(name), this, [=, this] {
            if (m_area) {
                m_area->appendPlainText(qs(flowYaml(yamlText(name.toStdString())) + ": "));
                m_area->setFocus();
                return;
            }
            showText(m_spec.form == FieldForm::Text ? name
                     : list.items.empty()           ? QString()
                                                    : qs(fieldText(m_spec.form, list)));
            commit();
        });
        action->setCheckable(!m_area);
        action->setChecked(chosen);
    }
    menu->popup(focusProxy()->mapToGlobal(focusProxy()->rect().bottomLeft()));
}

} // namespace trainyard
