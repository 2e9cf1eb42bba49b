#include "registry/version_facts.h"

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

QString originOf(const Json& version)
{
    const Json& origin = version.at("origin");
    const Json& kind = member(origin, "kind");
    const QString from = textOf(member(origin, "from"));
    const QString run = textOf(member(version, "run"));
    return kind == "folder"   ? from
           : kind == "import" ? VersionFacts::tr("An archive of %1").arg(from)
           : kind == "mlflow" ? VersionFacts::tr("MLflow's client, in run %1").arg(run)
                              : VersionFacts::tr("Run %1").arg(run);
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

void VersionFacts::present(const Json& version)
{
    const Json& schema = version.at("schema");
    const Json& target = member(schema, "target");
    QStringList kind{textOf(member(schema, "kind")), textOf(member(schema, "task"))};
    kind.removeAll({});
    const QString classes = listed(member(target, "classes"));
    const QString author = textOf(version.at("author"));
    const QString created = dateTimeText(version.at("created"));
    const bool builtIn = member(schema, "kind") == "network" || member(schema, "kind") == "trees";
    const QString reference = qs(referenceOf(version));
    const QList<std::pair<QString, QString>> facts{
        {tr("Kind"), kind.join(", ")},
        {tr("Predicts"), textOf(member(target, "name")) + (classes.isEmpty() ? "" : ": " + classes)},
        {tr("Positive class"), textOf(version.at("positive"))},
        {tr("Labels"), qs(shortened(join(tagLabels(version.at("labels"))), 600))},
        {tr("Registered"), author.isEmpty() ? created : tr("%1 by %2").arg(created, author)},
        {tr("From"), originOf(version)},
        {tr("Digest"), textOf(version.at("digest")).left(24)},
        {tr("To score rows"),
         builtIn ? QStringLiteral("trainyard predict %1 FILE").arg(reference) : QString()}};
    while (m_facts->rowCount() > 0)
        m_facts->removeRow(0);
    for (const auto& [name, text] : facts) {
        if (!text.isEmpty())
            m_facts->addRow(makeLabel(name, "muted"), makeParagraph(text));
    }

    TextRows inputs{{tr("Name"), tr("Type"), tr("Known values or shape")}};
    for (const auto& input : schema.at("inputs"))
        inputs.rows.push_back({textOf(input.at("name")), textOf(input.at("type")),
                               input.contains("shape") ? listed(input.at("shape"), " × ")
                                                       : listed(member(input, "categories"))});
    m_inputs->setVisible(!inputs.rows.empty());
    m_noSchema->setVisible(inputs.rows.empty());
    m_inputs->present(std::move(inputs));
}

} // namespace trainyard
