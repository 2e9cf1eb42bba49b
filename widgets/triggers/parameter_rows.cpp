#include "triggers/parameter_rows.h"

#include "triggers/form_rows.h"

#include <QLineEdit>

namespace trainyard {

void ParameterRows::present(const Json& declared, const TriggerKind& kind, const ParameterChoices& chosen)
{
    m_rows.clear();
    // A choice stays in sight even if the pipeline has lost that parameter, or cannot be read just now.
    Json all = declared.is_object() ? declared : Json::object();
    for (const auto& name : keysOf(chosen.params))
        all.emplace(name, nullptr);
    for (const auto& name : keysOf(chosen.pass))
        all.emplace(name, nullptr);
    QList<QWidget*> rows;
    for (const auto& [name, fallback] : all.items())
        rows << makeParameter(name, fallback, kind, chosen);
    if (rows.isEmpty())
        rows << makeParagraph(declared.is_object()
                                  ? tr("The pipeline has no parameters.")
                                  : tr("The pipeline's parameters appear once it is chosen."),
                              "help");
    replaceContent(this, makeColumn(rows, 0, Theme::kGap));
}

QWidget* ParameterRows::makeParameter(const std::string& name, const Json& fallback, const TriggerKind& kind,
                                      const ParameterChoices& chosen)
{
    const Json fixed = chosen.params.contains(name) ? chosen.params.at(name) : Json();
    const QString passed = chosen.pass.contains(name) ? qs(chosen.pass.at(name)) : QString();
    const bool callerChooses = kind.values.empty();
    const Row row =
        m_rows[name] = {new ComboBox, makeTextField(tr("Value of %1").arg(qs(name)), textOf(fixed)),
                        fixed.is_string() && textOf(fixed).isEmpty()};
    row.origin->setAccessibleName(tr("Origin of %1").arg(qs(name)));
    row.origin->setMinimumWidth(190);
    row.origin->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    row.origin->addItem(tr("A fixed value"), QString());
    for (const auto& value : kind.values)
        row.origin->addItem(tr("The event's %1").arg(qs(value.name)), qs(value.name));
    if (callerChooses)
        row.origin->addItem(tr("From the call's body"), passed.isEmpty() ? qs(name) : passed);
    row.origin->setCurrentIndex(std::max(0, row.origin->findData(passed)));

    const auto explain = [=, defaultText = textOf(fallback)] {
        const bool isPassed = row.origin->currentIndex() > 0;
        row.value->setEnabled(!isPassed || callerChooses);
        row.value->setPlaceholderText(!isPassed       ? defaultText
                                      : callerChooses ? tr("Needed in every call")
                                                      : tr("Set by each event"));
    };
    connect(row.origin, &QComboBox::currentIndexChanged, this, explain);
    explain();
    return makeFormRow(qs(name), makeRow({row.origin, row.value}));
}

ParameterChoices ParameterRows::choices() const
{
    ParameterChoices chosen;
    for (const auto& [name, row] : m_rows) {
        if (row.origin->currentIndex() > 0)
            chosen.pass[name] = row.origin->currentData().toString().toStdString();
        if (!row.value->text().isEmpty() || row.setToNothing)
            chosen.params[name] = row.value->text().toStdString();
    }
    return chosen;
}

} // namespace trainyard
