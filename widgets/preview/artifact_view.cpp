#include "preview/artifact_view.h"

#include "contract/artifacts.h"
#include "preview/evaluation_view.h"
#include "preview/table_preview.h"
#include "protocol/worker_job.h"

namespace trainyard {

// The parts of a model.json that its summary shows.
struct ManifestSummary {
    struct Predicted {
        api::Required<std::string> name;
        api::IfSet<Strings> classes;
    };

    struct Network {
        bool module = false;
        api::IfSet<std::vector<std::int64_t>> hidden; // in version 1, in place of `layers`
        Strings layers;
    };

    struct Input {
        api::Required<std::string> name;
        std::string type;
        int width = 0;
        int height = 0;
        api::IfSet<Strings> categories;
        std::optional<double> mean;
        std::optional<double> scale;
    };

    std::string kind;
    api::Required<std::string> task;
    api::Required<Predicted> target;
    Network network;
    api::Required<std::vector<Input>> inputs;
};

ArtifactView::ArtifactView(EngineLink& engine)
    : m_content(engine), m_table(new TablePreview(engine)), m_evaluation(new EvaluationView(engine, 4))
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
    m_title.clear();
    m_shown = {};
    m_content.cancel();
    m_empty->present(why, choice);
    setCurrentWidget(m_empty);
}

bool ArtifactView::switchTo(const QString& title, const api::Output& output)
{
    const auto identity = [](const api::Output& one) {
        return std::tuple(one.type, one.digest, one.size, std::string(one.path));
    };
    if (title == m_title && identity(m_shown) == identity(output))
        return false;
    m_title = title;
    m_shown = output;
    m_content.cancel();
    return true;
}

void ArtifactView::presentSample(const QString& title, const std::shared_ptr<const api::StepPreview>& sample,
                                 const std::string& target)
{
    const bool isAnother = switchTo(title, {.type = "sample"});
    if (std::exchange(m_sample, sample) == sample && !isAnother)
        return;
    m_table->presentSample(title, *sample, target);
    setCurrentWidget(m_table);
}

void ArtifactView::present(const QString& title, const api::Output& output, const std::string& target)
{
    const bool isAnother = switchTo(title, output);
    if (std::exchange(m_target, target) == target && !isAnother)
        return;
    const QString heading = QStringLiteral("%1 · %2 · %3\n\n")
                                .arg(title, QLocale().formattedDataSize(static_cast<qint64>(output.size)),
                                     qs(output.digest.substr(0, 12)));
    if (output.type == "table") {
        m_table->present(title, output.digest, target);
        setCurrentWidget(m_table);
    } else if (output.type == "evaluation") {
        m_evaluation->present(output.digest);
        setCurrentWidget(m_evaluation);
    } else if (output.type == "model") {
        presentText(heading, callOf(api::getArtifact, {output.digest, kModelManifestFile}), describeModel);
    } else {
        presentContent(heading, callOf(api::getArtifact, {output.digest}));
    }
}

void ArtifactView::presentFile(const QString& title, const api::Output& file, const ApiCall& call)
{
    if (switchTo(title, file))
        presentContent(QStringLiteral("%1 · %2\n\n")
                           .arg(title, QLocale().formattedDataSize(static_cast<qint64>(file.size))),
                       call);
}

void ArtifactView::presentContent(const QString& heading, const ApiCall& call)
{
    constexpr std::uint64_t kLargestImage = 32'000'000;
    if (QStringList{"png", "jpg", "jpeg"}.contains(m_title.section('.', -1), Qt::CaseInsensitive) &&
        m_shown.size < kLargestImage)
        presentImage(call);
    else
        presentText(heading, call, describeFile);
}

void ArtifactView::presentImage(const ApiCall& call)
{
    m_image->clear();
    setCurrentWidget(m_image);
    m_content.perform(
        [call, room = size() * devicePixelRatioF()](EngineClient& client) {
            const QImage image = QImage::fromData(QByteArray::fromStdString(client.fetch(call)));
            return image.scaled(room.boundedTo(image.size()), Qt::KeepAspectRatio, Qt::SmoothTransformation);
        },
        [this](const Result<QImage>& image) {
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
    m_content.perform(
        [call, describe](EngineClient& client) {
            const std::size_t wanted = describe == describeFile ? 16'384 : std::string::npos;
            std::string head;
            client.stream(call, [&](std::string_view bytes) { return head.append(bytes).size() < wanted; });
            return describe(head.substr(0, wanted));
        },
        [this, heading](const Result<QString>& text) {
            m_text->setPlainText(heading + (text ? *text : tr("It is stored at %1").arg(qs(m_shown.path))));
        });
}

QString ArtifactView::describeModel(const std::string& manifest)
{
    const auto model = api::decode<ManifestSummary>(parseJson(manifest, kModelManifestFile));
    QStringList lines{tr("Task:     %1, predicting %2").arg(qs(model.task), qs(model.target.name))};
    if (model.target.classes)
        lines << tr("Classes:  %1").arg(qs(shortened(join(*model.target.classes), 300)));
    if (model.network.module)
        lines << tr("Module:   fine-tuned from TorchScript");
    if (model.network.hidden)
        lines
            << tr("Network:  hidden layers %1").arg(qs(replaced(jsonText(*model.network.hidden), ",", ", ")));
    else if (!model.network.layers.empty())
        lines << tr("Layers:   %1").arg(qs(join(model.network.layers)));
    else if (model.kind == "trees")
        lines << tr("Kind:     boosted trees");
    else if (model.kind == "ensemble")
        lines << tr("Kind:     an ensemble of boosted trees and networks");
    else if (model.kind == "prepared")
        lines << tr("Kind:     takes raw rows, and derives further columns itself");
    lines << tr("Columns:  %1").arg(model.inputs.size());
    for (const auto& input : model.inputs) {
        const QString name = qs(input.name).leftJustified(30);
        if (input.type == "image") {
            lines << tr("  %1 %2×%3 pixels")
                         .arg(name, QString::number(input.width), QString::number(input.height));
            continue;
        }
        lines << (input.categories
                      ? tr("  %1 %2 categories").arg(name, QString::number(input.categories->size()))
                      : tr("  %1 mean %2, deviation %3")
                            .arg(name, metricText(input.mean), metricText(input.scale)));
    }
    return lines.join('\n');
}

QString ArtifactView::describeFile(const std::string& head)
{
    return head.find('\0') == std::string::npos ? qs(head) : tr("It is not text.");
}

} // namespace trainyard
