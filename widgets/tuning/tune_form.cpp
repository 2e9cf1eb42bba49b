#include "tuning/tune_form.h"

#include "pipeline/tuning/tune_options.h"

#include <QGridLayout>

#include <algorithm>

namespace trainyard {

TuneForm::TuneForm(const StepType& type) : m_type(type)
{
    m_adder = makeAdder();
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(10);
    layout->addLayout(m_list);
    for (QWidget* part : std::initializer_list<QWidget*>{m_adder, m_hint, m_problems, m_settings})
        layout->addWidget(part);
    setFocusProxy(m_adder);
    present({}, {});
}

QWidget* TuneForm::makeAdder()
{
    const QString name = tr("Tune a parameter");
    if (m_type.runner == Runner::Command) {
        auto* line = new QLineEdit;
        line->setAccessibleName(name);
        line->setPlaceholderText(tr("Name of a flag to tune"));
        connect(line, &QLineEdit::returnPressed, this, [this, line] {
            const std::string flag = line->text().trimmed().toStdString();
            line->clear();
            if (const auto start = flag.find_first_not_of('-'); start != std::string::npos)
                add(flag.substr(start));
        });
        return line;
    }
    auto* choices = new ComboBox;
    choices->setAccessibleName(name);
    choices->addItem(tr("Tune a parameter…"));
    for (const auto& tunable : tunableNames(m_type))
        choices->addItem(qs(tunable));
    connect(choices, &QComboBox::activated, this, [this, choices](int index) {
        choices->setCurrentIndex(0);
        if (index > 0)
            add(choices->itemText(index).toStdString());
    });
    return choices;
}

void TuneForm::makeSettings()
{
    auto* grid = new QGridLayout(m_settings);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(1, 1);
    int row = 0;
    for (Option option : tuneOptions(m_type)) {
        if (option.fallback.is_null())
            option.fallback = (option.required ? tr("required") : tr("automatic")).toStdString();
        auto* field = m_fields[option.name] = new TuneField(
            tr("tune %1").arg(qs(option.name)), option, formOf(option.kind),
            [this, key = option.name](const YamlNode& value) { emit edited({"tune", key}, value); });
        QLabel* label = makeLabel(qs(option.name));
        label->setToolTip(plainTip(qs(option.help)));
        grid->addWidget(label, row, 0);
        grid->addWidget(field, row++, 1);
    }
}

void TuneForm::add(const std::string& name)
{
    const auto editorOf = [&] {
        return std::ranges::find(m_editors, name, [](const auto& each) { return each.first; });
    };
    if (editorOf() == m_editors.end())
        emit edited({"tune", "space", name}, startingDimension(m_type.option(name)));
    if (const auto editor = editorOf(); editor != m_editors.end())
        editor->second->setFocus(Qt::TabFocusReason);
}

// Those that stay are kept, with the focus and what is being typed.
void TuneForm::matchEditors(const Strings& names)
{
    if (keysOf(m_editors) == names)
        return;
    std::map<std::string, DimensionEditor*> old(m_editors.begin(), m_editors.end());
    m_editors.clear();
    for (const auto& name : names) {
        const auto kept = old.extract(name);
        const auto edit = [this, name](const YamlNode& value) {
            const bool wasLast = value.isNull() && m_editors.size() == 1;
            emit edited(wasLast ? Strings{"tune"} : Strings{"tune", "space", name}, value);
        };
        DimensionEditor* editor = kept ? kept.mapped() : new DimensionEditor(name, m_type.option(name), edit);
        m_list->removeWidget(editor);
        m_list->addWidget(editor);
        m_editors.emplace_back(name, editor);
    }
    // This may be running inside a signal of theirs.
    for (const auto& [name, editor] : old) {
        editor->hide();
        editor->deleteLater();
    }
}

void TuneForm::present(const YamlNode& tune, const Problems& problems)
{
    Strings names;
    for (const auto& entry : tune["space"].entries)
        names.push_back(entry.key.text);
    matchEditors(names);

    std::map<std::string, QStringList> messages; // by dimension
    for (const auto& problem : problems) {
        const auto own =
            std::ranges::find(names, problem.field, [](const auto& name) { return "tune.space." + name; });
        if (concerns(problem.field))
            messages[own == names.end() ? "" : *own] << qs(problem.message);
    }
    for (const auto& [name, editor] : m_editors)
        editor->present(tune["space"][name], lowered(tune["search"].text) == "grid",
                        messages[name].join('\n'));
    if (m_fields.empty() && !tune.isNull())
        makeSettings();
    for (const auto& [key, field] : m_fields)
        field->present(tune[key]);
    m_problems->setText(messages[""].join('\n'));
    m_problems->setVisible(!messages[""].empty());
    m_hint->setVisible(names.empty());
    m_settings->setVisible(!tune.isNull());
}

void TuneForm::commit()
{
    for (const auto& editor : std::vector(m_editors))
        editor.second->commit();
    for (const auto& field : m_fields)
        field.second->commit();
}

} // namespace trainyard
