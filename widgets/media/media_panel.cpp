#include "media/media_panel.h"

#include "charts/plot.h"
#include "client/media_requests.h"
#include "kit/saving.h"
#include "kit/text_table.h"
#include "media/media_pictures.h"

#include <QDesktopServices>
#include <QScrollBar>

namespace trainyard {
namespace {

constexpr int kCaptionHeight = 26;

// The largest tile with which that many fit without scrolling, unless that is too small to see.
QSize mediaTileFor(QSize room, std::size_t count)
{
    constexpr int kLeastSide = 64;
    const int items = std::max(1, static_cast<int>(count));
    QSize best(kLeastSide, kLeastSide);
    for (int columns = 1; columns <= items; ++columns) {
        const int rows = (items + columns - 1) / columns;
        const QSize tile(room.width() / columns - Theme::kGap, room.height() / rows - kCaptionHeight);
        if (std::min(tile.width(), tile.height()) > std::min(best.width(), best.height()))
            best = tile;
    }
    return best;
}

} // namespace

MediaPanel::MediaPanel(EngineLink& engine) : m_engine(engine)
{
    m_gallery->setAccessibleName(tr("Logged items"));
    m_gallery->setViewMode(QListView::IconMode);
    m_gallery->setMovement(QListView::Static);
    m_gallery->setResizeMode(QListView::Adjust);
    m_gallery->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(m_gallery, &QListWidget::itemActivated, this, &MediaPanel::open);
    m_text->setAccessibleName(tr("Logged text"));
    m_text->setReadOnly(true);
    m_text->setTabChangesFocus(true);
    m_facts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_pages->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    for (QWidget* page : std::initializer_list<QWidget*>{m_note, m_gallery, m_text})
        m_pages->addWidget(page);
    auto* footer = new QHBoxLayout;
    footer->addWidget(m_facts, 1);
    footer->addWidget(m_open);
    footer->addWidget(m_save);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_title, 0, Qt::AlignLeft);
    layout->addWidget(m_pages, 1);
    layout->addLayout(footer);
    setMinimumSize(230, 240);
    showNote({});
}

void MediaPanel::present(const ChartedRun& run, const QString& title, const api::ReadMedia& wanted)
{
    constexpr int kWidestTitle = 200;
    m_title->setText(withoutMnemonics(fontMetrics().elidedText(title, Qt::ElideMiddle, kWidestTitle)));
    m_title->setToolTip(plainTip(title));
    if (std::tie(wanted.run, wanted.step, wanted.name, wanted.kind) !=
        std::tie(m_wanted.run, m_wanted.step, m_wanted.name, m_wanted.kind))
        showNote({});
    m_wanted = wanted;
    m_colour = run.colour;
    m_loading.request();
}

void MediaPanel::resizeEvent(QResizeEvent* event)
{
    QWidget::resizeEvent(event);
    if (!m_wanted.run.empty() &&
        (m_wanted.kind == api::MediaKind::Image || m_wanted.kind == api::MediaKind::Audio))
        m_loading.request();
}

void MediaPanel::load()
{
    // There is room for the frame and a scroll bar.
    const QSize room = m_pages->size() - QSize(3 * Theme::kGap, Theme::kGap);
    const auto work = [asked = m_wanted, room, ratio = devicePixelRatioF(),
                       colour = Theme::seriesColour(m_colour)](EngineClient& client) {
        Loaded loaded{client.call(api::readMedia, asked)};
        if (asked.kind != api::MediaKind::Image && asked.kind != api::MediaKind::Audio)
            return loaded;
        loaded.tile = mediaTileFor(room, loaded.found.items.size());
        for (const auto& item : loaded.found.items) {
            const std::string bytes = fetchMedia(client, item);
            loaded.pictures.push_back(asked.kind == api::MediaKind::Image
                                          ? fittedImage(bytes, loaded.tile * ratio)
                                          : waveformOf(bytes, loaded.tile * ratio, colour));
            loaded.pictures.back().setDevicePixelRatio(ratio);
        }
        return loaded;
    };
    m_engine.perform(this, work, [this, asked = m_wanted](const Result<Loaded>& loaded) {
        // While the slider moves, a step that it has passed is better than none.
        if (std::tie(asked.run, asked.step, asked.name, asked.kind) ==
            std::tie(m_wanted.run, m_wanted.step, m_wanted.name, m_wanted.kind)) {
            if (loaded)
                showLoaded(*loaded);
            else
                showNote(loaded.error().what());
        }
        m_loading.finished();
    });
}

void MediaPanel::showNote(const QString& text)
{
    m_shown = {};
    m_gallery->clear();
    m_note->present(text);
    m_pages->setCurrentWidget(m_note);
    m_facts->clear();
    m_open->hide();
    m_save->setEnabled(false);
}

void MediaPanel::showLoaded(const Loaded& loaded)
{
    if (loaded.found.items.empty()) {
        showNote(tr("Nothing was logged up to this step."));
        return;
    }
    m_shown = loaded.found;
    const api::MediaItem& last = m_shown.items.back();
    QStringList facts{tr("Step %1").arg(m_shown.at.value_or(0))};
    const qsizetype count = last.table || last.histogram ? 1 : std::ssize(m_shown.items);
    if (m_shown.total > count)
        facts << tr("the last %1 of %2").arg(count).arg(m_shown.total);
    if (!last.fault.empty()) {
        m_note->present(tr("This cannot be shown. %1").arg(qs(last.fault)));
        m_pages->setCurrentWidget(m_note);
    } else if (last.table) {
        TextRows content;
        const auto textsOf = [](const Strings& cells) {
            QStringList texts;
            std::ranges::transform(cells, std::back_inserter(texts), qs);
            return texts;
        };
        content.titles = textsOf(last.table->columns);
        std::ranges::transform(last.table->rows, std::back_inserter(content.rows), textsOf);
        if (last.table->total > std::ssize(content.rows))
            facts << tr("%1 of %2 rows").arg(content.rows.size()).arg(last.table->total);
        if (!m_table) {
            m_table = new TextTable(tr("Logged table"));
            m_pages->addWidget(m_table);
        }
        m_table->present(std::move(content));
        m_pages->setCurrentWidget(m_table);
    } else if (last.histogram) {
        showHistogram(*last.histogram);
    } else if (last.text) {
        constexpr qsizetype kLongestText = 100'000;
        QStringList texts;
        for (const auto& item : m_shown.items)
            texts << qs(item.text.value_or(""));
        if (const QString text = texts.join("\n\n").left(kLongestText); text != m_text->toPlainText())
            m_text->setPlainText(text);
        m_pages->setCurrentWidget(m_text);
    } else {
        showPictures(loaded);
    }
    m_facts->setText(facts.join(QStringLiteral("  ·  ")));
    m_open->setText(m_wanted.kind == api::MediaKind::Audio ? tr("Play") : tr("Open"));
    m_open->setVisible(!loaded.pictures.empty());
    m_save->setEnabled(true);
}

void MediaPanel::showPictures(const Loaded& loaded)
{
    const int current = m_gallery->currentRow();
    const int scrolled = m_gallery->verticalScrollBar()->value();
    m_gallery->clear();
    m_gallery->setIconSize(loaded.tile);
    m_gallery->setGridSize(loaded.tile + QSize(Theme::kGap, kCaptionHeight));
    for (std::size_t number = 0; number < loaded.pictures.size(); ++number) {
        const QImage& picture = loaded.pictures[number];
        const QString caption = qs(m_shown.items[number].caption);
        auto* item = new QListWidgetItem(caption.simplified(), m_gallery);
        item->setToolTip(caption.isEmpty() ? caption : plainTip(caption));
        if (picture.isNull()) {
            item->setText(tr("No preview") + ' ' + item->text());
            continue;
        }
        // A selected image keeps its colours.
        const QPixmap pixmap = QPixmap::fromImage(picture);
        QIcon icon(pixmap);
        icon.addPixmap(pixmap, QIcon::Selected);
        item->setIcon(icon);
    }
    m_gallery->setCurrentRow(current);
    m_gallery->doItemsLayout();
    m_gallery->verticalScrollBar()->setValue(scrolled);
    m_pages->setCurrentWidget(m_gallery);
}

void MediaPanel::showHistogram(const api::MediaHistogram& histogram)
{
    if (!m_plot) {
        m_plot = new Plot(tr("Value"), tr("Count"));
        m_plot->setAccessibleName(tr("Logged histogram"));
        m_plot->addSeries({});
        m_plot->legend->setVisible(false);
        m_pages->addWidget(m_plot);
    }
    QVector<QCPGraphData> outline;
    for (std::size_t bin = 0; bin < histogram.counts.size(); ++bin) {
        const double left = histogram.edges[bin];
        const double right = histogram.edges[bin + 1];
        outline << QCPGraphData(left, 0) << QCPGraphData(left, histogram.counts[bin])
                << QCPGraphData(right, histogram.counts[bin]) << QCPGraphData(right, 0);
    }
    QColor colour = Theme::seriesColour(m_colour);
    QCPGraph* graph = m_plot->graph(0);
    graph->data()->set(outline, true);
    graph->setPen(colour);
    colour.setAlpha(90);
    graph->setBrush(colour);
    m_plot->fitAndReplot();
    m_pages->setCurrentWidget(m_plot);
}

const api::MediaItem* MediaPanel::currentItem() const
{
    const int row = m_pages->currentWidget() == m_gallery ? m_gallery->currentRow() : -1;
    return m_shown.items.empty() ? nullptr
           : row >= 0            ? &m_shown.items.at(static_cast<std::size_t>(row))
                                 : &m_shown.items.back();
}

void MediaPanel::open()
{
    const api::MediaItem* item = currentItem();
    if (!item)
        return;
    if (!m_opened)
        m_opened = std::make_shared<QTemporaryDir>();
    m_engine.perform(
        this,
        [item = *item, kind = m_wanted.kind, folder = m_opened](EngineClient& client) {
            const std::string bytes = fetchMedia(client, item);
            // A browser would run the scripts in an SVG file.
            const std::string extension = mediaExtension(kind, bytes);
            if (extension == "bin" || extension == "svg")
                return QString();
            QString file = folder->filePath(qs(phrase("%1.%2", randomHex(8), extension)));
            writeFile(file.toStdString(), bytes);
            return file;
        },
        [this](const Result<QString>& file) {
            if (!file)
                m_facts->setText(file.error().what());
            else if (file->isEmpty() || !QDesktopServices::openUrl(QUrl::fromLocalFile(*file)))
                m_facts->setText(tr("No program opens it. Save it instead."));
        });
}

void MediaPanel::save()
{
    const api::MediaItem* item = currentItem();
    if (!item)
        return;
    const QString name = qs(phrase("%1-%2", replaced(m_wanted.name, "/", "_"), m_shown.at.value_or(0)));
    const auto complain = [this](const Error& error) { m_facts->setText(error.what()); };
    m_engine.perform(
        this, [item = *item](EngineClient& client) { return fetchMedia(client, item); },
        [this, name, complain, kind = m_wanted.kind](const Result<std::string>& bytes) {
            if (!bytes) {
                complain(bytes.error());
                return;
            }
            // The dialog runs an event loop, in which the panel may go.
            const QPointer<MediaPanel> panel(this);
            const QString file = askWhereToSave(window(), name, qs(mediaExtension(kind, *bytes)));
            if (file.isEmpty() || !panel)
                return;
            runInBackground(
                this,
                [file, content = *bytes] {
                    replaceFile(file.toStdString(), content);
                    return true;
                },
                [complain](const Result<bool>& saved) {
                    if (!saved)
                        complain(saved.error());
                });
        });
}

} // namespace trainyard
