#include "preview/artifact_view.h"

#include "preview/evaluation_view.h"
#include "preview/table_preview.h"
#include "protocol/worker_job.h"

namespace trainyard {

ArtifactView::ArtifactView(EngineLink& engine)
    : m_engine(engine), m_table(new TablePreview(engine)), m_evaluation(new EvaluationView(engine, 4))
{
    m_image->setAlignment(Qt::AlignCenter);
    m_image->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_text->setReadOnly(true);
    m_text->setFont(Theme::codeFont());
    m_text->setProperty("role", "log");
    m_text->setAccessibleName(tr("Summary"));
    for (QWidget* page : QList<QWidget*>{m_empty, m_table, m_evaluation, m_image, m_text})
        addWidget(page);
}

void ArtifactView::presentNothing(const QString& why, const Choice& choice)
{
    m_shown = nullptr;
    m_empty->present(why, choice);
    setCurrentWidget(m_empty);
}

void ArtifactView::present(const QString& title, const Json& output)
{
    if (const Json subject = {title.toStdString(), output}; std::exchange(m_shown, subject) == subject)
        return;
    const std::string digest = output.at("digest");
    const QString heading = QStringLiteral("%1 · %2 · %3\n\n")
                                .arg(title, QLocale().formattedDataSize(output.at("size").get<qint64>()),
                                     qs(digest.substr(0, 12)));
    if (output.at("type") == "table") {
        m_table->present(title, digest);
        setCurrentWidget(m_table);
    } else if (output.at("type") == "evaluation") {
        m_evaluation->present(digest);
        setCurrentWidget(m_evaluation);
    } else if (output.at("type") == "model") {
        presentText(heading, {.path = {"artifacts", digest}, .query = {{"path", kModelManifestFile}}},
                    describeModel);
    } else {
        presentContent(title, heading, {.path = {"artifacts", digest}});
    }
}

void ArtifactView::presentFile(const QString& title, const Json& file, const ApiCall& call)
{
    if (const Json subject = {title.toStdString(), file}; std::exchange(m_shown, subject) != subject)
        presentContent(title,
                       QStringLiteral("%1 · %2\n\n")
                           .arg(title, QLocale().formattedDataSize(file.at("size").get<qint64>())),
                       call);
}

void ArtifactView::presentContent(const QString& title, const QString& heading, const ApiCall& call)
{
    constexpr int kLargestImage = 32'000'000;
    if (QStringList{"png", "jpg", "jpeg"}.contains(title.section('.', -1), Qt::CaseInsensitive) &&
        m_shown.at(1).at("size") < kLargestImage)
        presentImage(call);
    else
        presentText(heading, call, describeFile);
}

void ArtifactView::presentImage(const ApiCall& call)
{
    m_image->clear();
    setCurrentWidget(m_image);
    m_engine.perform(
        this,
        [call, room = size() * devicePixelRatioF()](EngineClient& client) {
            const QImage image = QImage::fromData(QByteArray::fromStdString(client.fetch(call)));
            return image.scaled(room.boundedTo(image.size()), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        },
        [this, subject = m_shown](const Result<QImage>& image) {
            if (subject != m_shown)
                return;
            QPixmap picture = QPixmap::fromImage(image ? *image : QImage());
            picture.setDevicePixelRatio(devicePixelRatioF());
            if (picture.isNull())
                m_image->setText(tr("The picture cannot be read."));
            else
                m_image->setPixmap(picture);
        });
}

void ArtifactView::presentText(const QString& heading, const ApiCall& call,
                               QString (*describe)(const std::string&))
{
    m_text->setPlainText(heading);
    setCurrentWidget(m_text);
    m_engine.perform(
        this,
        [call, describe](EngineClient& client) {
            const std::size_t wanted = describe == describeFile ? 16'384 : std::string::npos;
            std::string head;
            client.stream(call, [&](std::string_view bytes) { return head.append(bytes).size() < wanted; });
            return describe(head.substr(0, wanted));
        },
        [this, heading, subject = m_shown](const Result<QString>& text) {
            if (subject == m_shown)
                m_text->setPlainText(
                    heading +
                    (text ? *text : tr("It is stored at %1").arg(textOf(member(subject[1], "path")))));
        });
}

QString ArtifactView::describeModel(const std::string& manifest)
{
    const Json model = parseJson(manifest, kModelManifestFile);
    const Json& target = model.at("target");
    QStringList lines{
        tr("Task:     %1, predicting %2").arg(textOf(model.at("task")), textOf(target.at("name")))};
    if (target.contains("classes"))
        lines << tr("Classes:  %1").arg(qs(shortened(join(target.at("classes")), 300)));
    const Json& network = member(model, "network");
    if (member(network, "module") == true)
        lines << tr("Module:   fine-tuned from TorchScript");
    if (network.contains("hidden"))
        lines
            << tr("Network:  hidden layers %1").arg(qs(replaced(jsonText(network.at("hidden")), ",", ", ")));
    else if (!member(network, "layers").empty())
        lines << tr("Layers:   %1").arg(qs(join(network.at("layers"))));
    else if (model.at("kind") == "trees")
        lines << tr("Kind:     boosted trees");
    lines << tr("Columns:  %1").arg(model.at("inputs").size());
    for (const auto& input : model.at("inputs")) {
        const QString name = textOf(input.at("name")).leftJustified(30);
        if (input.at("type") == "image") {
            lines << tr("  %1 %2×%3 pixels").arg(name, textOf(input.at("width")), textOf(input.at("height")));
            continue;
        }
        lines << (input.contains("categories")
                      ? tr("  %1 %2 categories").arg(name, QString::number(input.at("categories").size()))
                      : tr("  %1 mean %2, deviation %3")
                            .arg(name, metricText(input.at("mean")), metricText(input.at("scale"))));
    }
    return lines.join('\n');
}

QString ArtifactView::describeFile(const std::string& head)
{
    return head.find('\0') == std::string::npos ? qs(head) : tr("It is not text.");
}

} // namespace trainyard
