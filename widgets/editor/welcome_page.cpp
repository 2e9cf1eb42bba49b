#include "editor/welcome_page.h"

#include <QFileInfo>

namespace trainyard {
namespace {

QPushButton* makeCard(const QString& icon, const QString& title, const QString& text,
                      const std::function<void()>& clicked)
{
    QPushButton* card = makeButton({}, clicked, "card");
    card->setAccessibleName(title);
    card->setMinimumHeight(92);
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    card->setCursor(Qt::PointingHandCursor);
    QToolButton* glyph = makeIconButton(icon, {});
    glyph->setIcon(Theme::icon(icon, Tone::Accent));
    glyph->setIconSize({22, 22});
    glyph->setFocusPolicy(Qt::NoFocus);
    QLabel* heading = makeLabel(title);
    heading->setFont(Theme::font(Theme::kBodyText + 1, true));
    QLabel* explanation = makeParagraph(text, "help");
    explanation->setContentsMargins(6, 0, 0, 0);
    QWidget* content =
        makeColumn({makeRow({glyph, heading, nullptr}, 0, 2), explanation, nullptr}, Theme::kGap, 2);
    content->setAttribute(Qt::WA_TransparentForMouseEvents);
    fillWith(card, content);
    return card;
}

} // namespace

WelcomePage::WelcomePage()
{
    const auto sample = [this](const char* name) { return [this, name] { emit sampleChosen(name); }; };
    const auto blank = [this](const char* name) { return [this, name] { emit templateChosen(name); }; };
    QWidget* samples = makeRow({makeCard("model.gate", tr("Customer churn"),
                                         tr("5,000 telecom customers. A classifier is trained on two "
                                            "workers, gated on ROC AUC and registered."),
                                         sample("churn")),
                                makeCard("model.evaluate", tr("House prices"),
                                         tr("2,930 real sales in Ames, Iowa. SQL picks the columns, and a "
                                            "regression network is gated on R²."),
                                         sample("ames"))});
    QWidget* pretrained =
        makeRow({makeCard("finetune.text", tr("Dictionary definitions"),
                          tr("A pretrained text model learns to tell animals from foods and places."),
                          sample("definitions")),
                 makeCard("finetune.images", tr("Clothes"),
                          tr("A pretrained ResNet-18 learns ten kinds of clothing from a few photographs."),
                          sample("clothes")),
                 makeCard("finetune.language", tr("Table bookings"),
                          tr("A small language model is tuned with LoRA, gated against its base and served."),
                          sample("bookings"))});
    QWidget* templates =
        makeRow({makeCard("add", tr("Empty"), tr("Start from a blank canvas."), blank("empty")),
                 makeCard("table.split", tr("Classification"), tr("Choose a table and the class to predict."),
                          blank("classification")),
                 makeCard("runs", tr("Regression"), tr("Choose a table and the number to predict."),
                          blank("regression")),
                 makeCard("command", tr("Your own script"), tr("Run any program on a versioned file."),
                          blank("script"))});
    QWidget* retraining = makeCard("triggers", tr("Retrain on new files"),
                                   tr("From a folder, a column to predict and an endpoint's name: a trigger, "
                                      "a gate, a rollout and an endpoint."),
                                   [this] { emit retrainingWanted(); });
    retraining->setMinimumHeight(68);
    m_recent->setColumnCount(2);
    m_recent->setAccessibleName(tr("Recent files"));
    connect(m_recent, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { emit fileChosen(item->data(0, Qt::UserRole).toString()); });

    QWidget* column = makeColumn(
        {makeLabel(tr("Trainyard"), "title"),
         makeParagraph(tr("Build a pipeline, watch it train, and keep the models that pass."), "muted"),
         makeLabel(tr("NEW PIPELINE"), "section"), templates, retraining, makeLabel(tr("SAMPLES"), "section"),
         samples, pretrained,
         makeRow({makeLabel(tr("RECENT"), "section"), nullptr,
                  makeButton(tr("Open a file…"), [this] { emit browseWanted(); })}),
         m_recent},
        2 * Theme::kMargin, 10);
    column->setMaximumWidth(820);
    QWidget* centred = makeRow({nullptr, column, nullptr});
    static_cast<QBoxLayout*>(centred->layout())->setStretchFactor(column, 100);
    fillWith(this, centred);
}

void WelcomePage::setRecentFiles(const QStringList& files)
{
    m_recent->clear();
    for (const QString& file : files) {
        auto* item = new QTreeWidgetItem(m_recent, {QFileInfo(file).fileName(), QFileInfo(file).path()});
        item->setIcon(0, Theme::icon("pipelines", Tone::Muted));
        item->setData(0, Qt::UserRole, file);
    }
    if (files.isEmpty())
        (new QTreeWidgetItem(m_recent, {tr("The pipelines that you open will be listed here.")}))
            ->setFlags(Qt::NoItemFlags);
}

} // namespace trainyard
