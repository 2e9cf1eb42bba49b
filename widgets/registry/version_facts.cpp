#include "registry/version_facts.h"

#include "client/model_requests.h"
#include "contract/model_reference.h"
#include "contract/run_labels.h"
#include "kit/text_table.h"

#include <QFormLayout>

namespace trainyard {
namespace {

QString listed(const Json& values, std::string_view separator = ", ")
{
    Strings texts;
    for (const auto& value : values)
        texts.push_back(plainText(value));
    return qs(shortened(join(texts, separator), 600));
}

QString originOf(const api::ModelVersion& version)
{
    QString from = qs(version.origin.from.value_or(""));
    switch (version.origin.kind) {
    case api::OriginKind::Folder:
        return from;
    case api::OriginKind::Import:
        return VersionFacts::tr("An archive of %1").arg(from);
    case api::OriginKind::Mlflow:
        return VersionFacts::tr("MLflow's client, in run %1").arg(qs(version.run));
    default:
        return VersionFacts::tr("Run %1").arg(qs(version.run));
    }
}

} // namespace

VersionFacts::VersionFacts()
    : m_facts(new QFormLayout),
      m_inputs(new TextTable(tr("Input schema"))),
      m_noSchema(
          makeParagraph(tr("Its folder does not say. A model.json with `inputs`, or an MLmodel file with a "
                           "signature, would show here."),
                        "muted"))
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 12, 12, 0);
    layout->addLayout(m_facts);
    layout->addWidget(makeLabel(tr("INPUTS"), "section"));
    layout->addWidget(m_noSchema, 1, Qt::AlignTop);
    layout->addWidget(m_inputs, 1);
    m_facts->setHorizontalSpacing(Theme::kMargin);
}

void VersionFacts::present(const api::VersionDetails& details)
{
    const api::ModelVersion& version = details.summary;
    const api::ModelSchema& schema = details.schema;
    const api::SchemaTarget target = schema.target.value_or(api::SchemaTarget());
    QStringList kind{qs(schema.kind.value_or("")), qs(schema.task.value_or(""))};
    kind.removeAll({});
    const QString classes = listed(target.classes);
    const QString author = qs(version.author);
    const QString created = dateTimeText(version.created);
    QStringList supplied;
    for (const auto& input : schema.inputs) {
        if (input.madeBy)
            supplied << tr("%1, which %2 made in training").arg(textOf(input.name), qs(*input.madeBy));
    }
    Strings derived;
    for (const auto& [name, expression] : schema.derived)
        derived.push_back(phrase("%1 = %2", name, expression));
    const QList<std::pair<QString, QString>> facts{
        {tr("Kind"), kind.join(", ")},
        {tr("Predicts"), textOf(target.name) + (classes.isEmpty() ? "" : ": " + classes)},
        {tr("Positive class"), qs(version.positive.value_or(""))},
        {tr("Threshold"), qs(thresholdText(version.threshold))},
        {tr("Labels"), qs(shortened(join(tagLabels(version.labels)), 600))},
        {tr("Registered"), author.isEmpty() ? created : tr("%1 by %2").arg(created, author)},
        {tr("From"), originOf(version)},
        {tr("Alias default"), contains(version.aliases, kDefaultAlias)
                                  ? tr("The name %1 alone means this version. The first version gets this "
                                       "alias, and keeps it until you move it.")
                                        .arg(qs(version.name))
                                  : QString()},
        {tr("Digest"), qs(version.digest).left(24)},
        {tr("Caller supplies"), qs(shortened(supplied.join('\n').toStdString(), 800))},
        {tr("Derives itself"), qs(shortened(join(derived, "\n"), 1200))}};
    while (m_facts->rowCount() > 0)
        m_facts->removeRow(0);
    for (const auto& [name, text] : facts) {
        if (!text.isEmpty())
            m_facts->addRow(makeLabel(name, "muted"), makeParagraph(text));
    }

    TextRows inputs{{tr("Name"), tr("Type"), tr("Known values or shape")}};
    for (const auto& input : schema.inputs)
        inputs.rows.push_back({textOf(input.name), textOf(input.type),
                               input.shape        ? listed(*input.shape, " × ")
                               : input.categories ? listed(*input.categories)
                                                  : QString()});
    m_inputs->setVisible(!inputs.rows.empty());
    m_noSchema->setVisible(inputs.rows.empty());
    m_inputs->present(std::move(inputs));
}

} // namespace trainyard
