#include "editor/field_editor.h"

#include "editor/formulas.h"
#include "kit/code_editor.h"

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
    setObjectName(qs(m_spec.option.name));
}

void FieldEditor::setVisible(bool visible)
{
    if (visible && !m_error) {
        build();
        setColumns(m_offered);
        refresh(m_problems);
    }
    QWidget::setVisible(visible);
}

void FieldEditor::build()
{
    m_error = makeParagraph({}, "error");
    const Option& option = m_spec.option;
    QWidget* control = makeControl();
    control->setAccessibleName(qs(option.name));
    control->setAccessibleDescription(qs(option.help));
    setFocusProxy(control);
    if (m_document.pipeline().translated)
        control->setProperty(m_choices ? "enabled" : "readOnly", m_choices == nullptr);

    m_pause.setSingleShot(true);
    m_pause.setInterval(700);
    connect(&m_pause, &QTimer::timeout, this, &FieldEditor::commit);

    // A trainer has another `target`.
    const bool isPlace = m_spec.path.size() == 4 && m_spec.path[2] == "compute" && option.name == "target";
    QList<QWidget*> heading{makeLabel(isPlace ? QStringLiteral("compute.target") : qs(option.name))};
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
        if (picksColumns()) {
            button->setText(m_code ? tr("Insert") : tr("Pick"));
            button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        }
        // Code needs the whole width.
        if (m_code)
            heading << button;
        else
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
    if (isSql(option.kind))
        return makeCodeControl();
    if (form == FieldForm::Lines || form == FieldForm::Arguments || form == FieldForm::MapLines ||
        form == FieldForm::CommandLine) {
        m_area = new QPlainTextEdit;
        m_area->setFont(Theme::codeFont());
        m_area->setTabChangesFocus(true);
        m_area->setPlaceholderText(form == FieldForm::CommandLine
                                       ? QStringLiteral("python3 train.py --epochs 3")
                                   : form == FieldForm::MapLines ? tr("name: value")
                                                                 : tr("one to a line"));
        m_area->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        m_area->installEventFilter(this);
        connect(m_area, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
        const auto fitHeight = [this] {
            m_area->setFixedHeight(std::clamp(static_cast<int>(m_area->document()->size().height()), 1, 16) *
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

QWidget* FieldEditor::makeCodeControl()
{
    m_code = new CodeEditor(CodeEditor::Language::Sql);
    m_code->setCompact(true);
    const auto fitHeight = [this] {
        const int least = m_spec.option.kind == OptionKind::Sql ? 7 : 4;
        m_code->setFixedHeight(std::clamp(2 * m_code->lines(), least, 16) * m_code->textHeight(0) + 8);
    };
    connect(m_code, &CodeEditor::textChanged, this, fitHeight);
    connect(m_code, &CodeEditor::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(m_code, &CodeEditor::editingFinished, this, &FieldEditor::commit);
    fitHeight();
    return m_code;
}

void FieldEditor::setColumns(OfferedColumns offered)
{
    m_offered = std::move(offered);
    QStringList names;
    for (const auto& column : m_offered.columns)
        names << qs(column.name);
    names.removeDuplicates();
    if (m_code)
        m_code->setCompletions(names);
}

bool FieldEditor::picksColumns() const
{
    const OptionKind kind = m_spec.option.kind;
    return isSql(kind) || kind == OptionKind::Column || kind == OptionKind::Columns ||
           (formOf(kind) == FieldForm::MapLines && kind != OptionKind::NumberByClass);
}

QString FieldEditor::typedText() const
{
    return m_line   ? m_line->text()
           : m_code ? m_code->text()
           : m_area ? m_area->toPlainText()
                    : m_choices->currentData().toString();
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
    } else if (text != typedText() && m_code) {
        m_code->setText(text);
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
    static const QRegularExpression unknownName(
        R"re((?:column|named|with name) "?([^"\n]+?)"?(?: not found| does not|$))re",
        QRegularExpression::MultilineOption);
    if (m_code)
        m_code->markWrong(unknownName.match(text).captured(1));
    if (QWidget* control = focusProxy(); control->property("invalid").toBool() == text.isEmpty()) {
        control->setProperty("invalid", !text.isEmpty());
        style()->polish(control);
    }
}

void FieldEditor::refresh(const QString& problems)
{
    m_problems = problems;
    if (!m_error)
        return;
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
    if (!m_error)
        return;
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
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (m_offered.columns.empty())
        menu->addAction(withoutMnemonics(m_offered.whyNone))->setEnabled(false);
    for (const auto& column : m_offered.columns)
        m_code ? offerFormulas(*menu, column) : offerColumn(*menu, column);
    menu->popup(focusProxy()->mapToGlobal(focusProxy()->rect().bottomLeft()));
}

void FieldEditor::offerColumn(QMenu& menu, const api::PreviewColumn& column)
{
    const YamlNode& value = m_document.valueAt(m_spec.path);
    YamlNode list =
        value.isList() ? value : yamlList(value.isNull() ? std::vector<YamlNode>() : std::vector{value});
    const bool chosen =
        std::erase_if(list.items, [&](const YamlNode& item) { return item.text == column.name; }) > 0;
    if (!chosen)
        list.items.push_back(yamlText(column.name));
    QAction* action = menu.addAction(withoutMnemonics(qs(column.name)), this, [=, this] {
        if (m_area) {
            m_area->appendPlainText(qs(flowYaml(yamlText(column.name)) + ": "));
            m_area->setFocus();
            return;
        }
        showText(qs(m_spec.form == FieldForm::Text ? column.name
                    : list.items.empty()           ? ""
                                                   : fieldText(m_spec.form, list)));
        commit();
    });
    action->setCheckable(!m_area);
    action->setChecked(chosen);
}

void FieldEditor::offerFormulas(QMenu& menu, const api::PreviewColumn& column)
{
    const Step* step = m_document.pipeline().find(m_spec.path.at(1));
    const auto formulas = formulasFor(step ? step->uses : "", column);
    const QString title = withoutMnemonics(qs(column.name));
    QMenu* choices = formulas.empty() ? &menu : menu.addMenu(title);
    choices->addAction(formulas.empty() ? title : tr("Its name"), this, [this, name = column.name] {
        m_code->replaceSelectedText(qs(quotedColumn(name)));
        m_code->setFocus();
    });
    for (const auto& formula : formulas) {
        choices->addAction(formula.title, this, [this, formula] {
            const QString before = typedText().trimmed();
            const bool isCondition = formula.name.empty();
            const QString added =
                qs(isCondition ? formula.sql
                               : fieldText(m_spec.form, yamlMap({{formula.name, yamlText(formula.sql)}})));
            const bool needsBrackets = isCondition && before.contains(QRegularExpression("(?i)\\bor\\b"));
            showText(before.isEmpty() ? added
                                      : QString(needsBrackets ? "(%1)\nAND %2"
                                                : isCondition ? "%1\nAND %2"
                                                              : "%1\n%2")
                                            .arg(before, added));
            commit();
            m_code->setFocus();
        });
    }
}

} // namespace trainyard
